import re
from dataclasses import replace
from itertools import islice, pairwise
from random import Random

import pytest

from tests import invariants
from tests.rulesets.focus.dungeons import (
    character,
    dungeon,
    ending,
    field,
    in_edition,
    monster,
    outcomes,
    random_card,
    random_dungeon,
)
from tests.rulesets.focus.oracle import Oracle
from tests.rulesets.focus.rounds import kind, round_of, typed
from tests.rulesets.meddling import meddled_positions
from tests.support import play
from webapp.engine.decisions.bookmarks import Call
from webapp.engine.decisions.steps import write_step
from webapp.engine.turns.explaining import why_not
from webapp.engine.turns.outcomes import every_outcome
from webapp.engine.turns.search import ATTACKS
from webapp.hexes.grid import grid_of
from webapp.rulesets.focus.deciding.attack_choice import AttackChoice
from webapp.rulesets.focus.deciding.focus import MonsterActor
from webapp.rulesets.focus.model import EDITIONS, repainted


def oracle_of(scenario):
    return Oracle(scenario.position, scenario.position.by_id["ogre"])


@pytest.mark.parametrize("first", range(0, 240, 30))
def test_the_outcomes_are_those_that_brute_force_finds(first):
    for seed in range(first, first + 30):
        scenario = random_dungeon(seed)
        assert {ending(outcome) for outcome in outcomes(scenario)} == oracle_of(scenario).endings(), seed


@pytest.mark.parametrize("edition", ["frosthaven", "jaws"])
def test_a_later_editions_outcomes_are_those_that_brute_force_finds(edition):
    for seed in range(240, 300):
        scenario = in_edition(random_dungeon(seed), edition)
        assert {ending(outcome) for outcome in outcomes(scenario)} == oracle_of(scenario).endings(), seed


@pytest.mark.parametrize("edition", EDITIONS)
@pytest.mark.parametrize(
    "card", [{"targets": 2}, {"targets": 3, "area": ["", "0", "1"]}, {"area": ["", "0"]}]
)
def test_trying_only_the_cheapest_hexes_changes_no_step(edition, card, monkeypatch):
    grid = grid_of("odd-r", 9, 7)

    def written(seed):
        rng = Random(seed)
        start, *places = rng.sample(range(grid.size), 16)
        crowd = [character(grid.name(at), f"hero-{at}", initiative=rng.randint(1, 9)) for at in places[:7]]
        symbols = ["#" if at in places[7:] else "." for at in range(grid.size)]
        rows = " / ".join(" ".join(symbols[row::7]) for row in range(7))
        scenario = dungeon(rows, monster(grid.name(start), move=4, range=3, **card), *crowd)
        return [[*map(write_step, it.steps)] for it in islice(outcomes(in_edition(scenario, edition)), 3)]

    seeds = range(8)  # More than the actors that are kept, so each is worked out again.
    quick = [*map(written, seeds)]
    monkeypatch.setattr("webapp.rulesets.focus.deciding.attack_choice.MOST_RUNNERS_UP", grid.size)
    monkeypatch.setattr(AttackChoice, "_shows_runners_up", lambda *_: True)
    assert [*map(written, seeds)] == quick


@pytest.mark.parametrize("edition", ["frosthaven", "jaws"])
def test_a_later_edition_answers_for_every_unit_and_hex(edition):
    scenarios = (in_edition(random_dungeon(seed), edition) for seed in range(12))
    assert invariants.kinds_answered(scenarios) == {"move", "attack"}


def test_why_not_names_just_the_editions_in_which_the_turn_would_end_otherwise():
    named = 0
    for seed in range(90):
        played = {key: in_edition(random_dungeon(seed), key) for key in EDITIONS}
        ends = {key: {ending(outcome) for outcome in outcomes(it)} for key, it in played.items()}
        scenario = played[own := [*EDITIONS][seed % 3]]
        foci = {key: oracle_of(it).foci() for key, it in played.items()}
        if any(len(it) != 1 for it in foci.values()):
            continue
        steps = next(outcomes(scenario)).steps[:-1]
        text = why_not(scenario.ruleset, steps, scenario.position.by_hex[foci[own][0]].id).text
        for key, edition in EDITIONS.items():
            differs = (foci[key], ends[key]) != (foci[own], ends[own])
            assert (edition.name in text) == differs, (seed, text)
            named += differs
    assert named > 10


def test_a_card_plays_as_the_same_base_stats_would():
    calls = ["card:ogre:move:2", "card:ogre:range:3", "card:ogre:targets:2", "card:hero-0:initiative:5"]
    for seed in range(30):
        scenario = random_dungeon(seed)
        extra = f"card:ogre:{['flying', 'jumping', 'muddled'][seed % 3]}:on"
        dealt = play(scenario, *calls, extra).position
        printed = replace(dealt, units=tuple(map(dealt.as_played, dealt.units)), cards=None)
        found = {ending(outcome) for outcome in outcomes(replace(scenario, position=dealt))}
        assert found == oracle_of(replace(scenario, position=printed)).endings(), seed


def test_a_move_follows_a_best_route_hex_by_hex():
    moves = 0
    for seed in range(120):
        scenario = random_dungeon(seed)
        board, played = scenario.position.board, play(scenario, "activate:ogre")
        for step in played.of("move"):
            path, moves = [*map(board.grid.parse, step["path"])], moves + 1
            assert all(board.is_adjacent(*pair) for pair in pairwise(path)), seed
            assert (len(played.of("harm")), step["cost"]) == oracle_of(scenario).best[path[-1]], seed
    assert moves > 40


@pytest.mark.parametrize("invariant", invariants.ALL)
def test_what_every_ruleset_promises(invariant):
    for seed in range(20):
        invariant(random_dungeon(seed))


def test_every_unit_and_hex_gets_an_answer():
    assert invariants.kinds_answered(map(random_dungeon, range(20))) == {"move", "attack"}


def claims(oracle, position):
    """Each kind of sentence with a number in it, and the true number for the names in it."""
    at = position.board.grid.parse
    who = {unit.label: unit.at for unit in position.units}
    hero, place = r"(Hero \d)", r"([A-Z]\d)"
    return {
        rf"{hero} takes (\d+) move points? to attack": lambda one: oracle.route_to_attack(who[one])[1],
        rf"{hero} can be attacked through (\d+|no) harmful": lambda one: oracle.route_to_attack(who[one])[0],
        rf"{hero} is (\d+) hex(?:es)? away": lambda one: oracle.rank(who[one])[0],
        rf"{hero} has initiative (\d+)": lambda one: oracle.rank(who[one])[1],
        rf"{hero} is (?=\d+ hex(?:es)? from {place})(\d+)": lambda one, to: oracle.proximity(
            at(to), who[one]
        ),
        rf"{place},? costs (\d+)": lambda name: oracle.best[at(name)][1],
        rf"best route {place} is (\d+)": lambda name: oracle.best[at(name)][1],
        rf"{place},? is reached through (\d+|no) harmful": lambda name: oracle.best[at(name)][0],
        rf"{place} leaves (?=\d+ move points? to {place})(\d+)": lambda name, to: oracle.routes(at(name))[
            at(to)
        ][1],
    }


def test_the_numbers_in_answers_are_true():
    checked = set()
    for seed in range(70):
        scenario = random_dungeon(seed)
        truths = claims(oracle_of(scenario), scenario.position)
        for text in {
            explanation.text for _, _, explanation in invariants.explanations(scenario, "activate:ogre")
        }:
            for pattern, truth in truths.items():
                for *names, number in re.findall(pattern, text):
                    assert int(number.replace("no", "0")) == truth(*names), (seed, text)
                    checked.add(pattern)
    assert checked == truths.keys()


def test_what_answers_say_of_sight_and_targets_is_true():
    blind = counted = 0
    for seed in range(70):
        scenario = random_dungeon(seed)
        position, oracle = scenario.position, oracle_of(scenario)
        for steps, _, explanation in invariants.explanations(scenario, "activate:ogre"):
            focus = position.by_id.get(steps[0].facts.get("target"))
            for name in re.findall(r"([A-Z]\d) has no sight", explanation.text):
                assert not oracle.sees(position.board.grid.parse(name), focus.at), seed
                blind += 1
            for name, number in re.findall(r"([A-Z]\d) hits (\d+)", explanation.text):
                groups = oracle.groups(position.board.grid.parse(name))
                assert int(number) == max(len(group) for group in groups if focus.at in group), seed
                counted += 1
    assert blind
    assert counted


def test_a_threatened_hex_is_one_where_a_character_could_be_hit_this_turn():
    threatened = 0
    for seed in range(40):
        scenario = random_dungeon(seed)
        position, oracle = scenario.position, oracle_of(scenario)
        stops = [at for at in oracle.ends if oracle.best[at][1] <= oracle.me.move and oracle.me.targets]
        hit = {one for at in stops for group in oracle.groups(at) for one in group}
        threat = scenario.ruleset.geometry.threat(position, oracle.me)
        assert set(threat) & set(oracle.characters) == hit, seed
        threatened += len(hit)
    assert threatened > 20


@pytest.mark.parametrize("seed", range(8))
def test_a_table_can_correct_the_board_at_any_moment(seed):
    cards = [
        "card:ogre:range:3",
        "card:ogre:targets:2",
        "card:ogre:move:1",
        "area:ogre:0",
        "clear-card:ogre",
        "ground:C3:trap",
    ]
    positions = list(meddled_positions(random_dungeon(seed), seed, cards))
    assert all(len(position.by_hex) == len(position.units) for position in positions)
    assert any(position.turn for position in positions)


def test_a_tie_among_more_groups_than_could_be_listed_is_settled_one_target_at_a_time():
    grid = grid_of("odd-r", 15, 15)
    ring = [at for at in range(grid.size) if grid.distance(at, grid.parse("H8")) == 7]
    crowd = [character(grid.name(at), f"hero-{at}") for at in ring]
    scenario = dungeon(field(15, 15), monster("H8", move=0, range=7, targets=20), *crowd)
    first = [ending(outcome).split() for outcome in islice(outcomes(scenario), 30)]
    assert (len(ring), {len(words) for words in first}, len({*map(tuple, first)})) == (42, {21}, 30)


def test_every_target_in_a_crowd_on_a_large_board_is_hit():
    grid = grid_of("odd-r", 80, 80)
    places = Random(1).sample(range(1, grid.size), 150)
    crowd = [character(grid.name(at), f"hero-{at}") for at in places]
    ogre = monster("A1", range=200, targets="all", area=["", "0", "1"])
    assert len(play(dungeon(field(80, 80), ogre, *crowd)).targets) == 150


def test_the_edition_can_be_changed_at_any_step():
    finished = 0
    for seed in range(25):
        scenario = in_edition(random_dungeon(seed), [*EDITIONS][seed % 3])
        for step in next(outcomes(scenario)).steps[:-1]:
            changed = in_edition(replace(scenario, position=step.position), [*EDITIONS][(seed + 1) % 3])
            played = play(changed, "enemy-turn")
            assert played.position.turn is None, seed
            assert len({it["text"] for it in played.of("move") if it["unit"] == "ogre"}) <= 1, seed
            finished += 1
    assert finished > 50


def among_equals(seed):
    """A monster with several tied foci. It may have traps to cross, rock to leave, or a card."""
    rng, grid = Random(seed), grid_of("odd-r", 7, 6)
    start, *places = rng.sample(range(grid.size), rng.randint(4, 9))
    symbols = ["." if at in (start, *places) else rng.choice("........#t") for at in range(grid.size)]
    crowd = [character(grid.name(at), f"hero-{at}", hp=rng.choice([2, 9])) for at in places]
    rows = " / ".join(" ".join(symbols[row::6]) for row in range(6))
    if seed % 3:
        scenario = dungeon(rows, monster(grid.name(start), **random_card(rng)), *crowd)
    else:
        lines = [{"move": 2}, {"attack": 1, "range": 3, "targets": 2}, {"attack": 1, "range": 3}]
        scenario = round_of(
            rows, [kind("guard", *lines[: rng.randint(1, 3)])], typed(grid.name(start)), *crowd
        )
    board = repainted(scenario.position.board, [start] * (seed % 8 == 0), "#")
    return replace(scenario, position=replace(scenario.position, board=board))


@pytest.mark.parametrize("edition", EDITIONS)
def test_leaving_out_tied_foci_that_end_alike_changes_no_outcome(edition):
    def search(scenario, interest):
        played = []
        calls = [Call("enemy-turn")]
        found = every_outcome(scenario.ruleset, scenario.position, calls, lambda: played.append(1), interest)
        return [([*map(write_step, it.steps)], it.position) for it in found], len(played)

    spared = 0
    for seed in range(60):
        scenario = in_edition(among_equals(seed), edition)
        (found, few), (wanted, many) = search(scenario, ATTACKS), search(scenario, replace(ATTACKS))
        assert found == wanted, seed
        spared += few < many
    assert spared >= 5


@pytest.mark.parametrize("edition", EDITIONS)
def test_in_a_crowd_the_focus_is_picked_as_if_every_route_were_known(edition, monkeypatch):
    grid = grid_of("odd-q", 12, 8)

    def first_step(seed):
        rng = Random(seed)
        start, *places = rng.sample(range(grid.size), 12)
        crowd = [character(grid.name(at), f"hero-{at}", initiative=rng.randint(1, 3)) for at in places]
        symbols = ["." if at in (start, *places) else rng.choice("......##r") for at in range(grid.size)]
        rows = " / ".join(" ".join(symbols[row::8]) for row in range(8))
        scenario = dungeon(rows, monster(grid.name(start), **random_card(rng)), *crowd)
        return write_step(next(outcomes(in_edition(scenario, edition))).steps[0])

    quick = [*map(first_step, range(25))]
    monkeypatch.setattr(MonsterActor, "_contenders", lambda actor: actor.position.players)
    assert [*map(first_step, range(25))] == quick
