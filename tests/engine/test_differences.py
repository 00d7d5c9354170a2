import copy
import re
from dataclasses import dataclass, replace
from itertools import combinations, pairwise

import pytest

from tests.rulesets.meddling import meddled_positions, reloaded
from tests.rulesets.squads.battles import battle, hero, orc
from tests.support import document, load, play
from webapp.engine.definition.documents import read_position, write_position
from webapp.engine.history.differences import board_changes, brought_up_to_date, difference_rows, differences
from webapp.engine.history.public_view import NOT_PLAY
from webapp.rulesets import ruleset_for
from webapp.rulesets.squads.model import Battle
from webapp.scenarios import samples

OWN_CALLS = {"pool": ["deploy", "reveal:gallery"], "voyage": ["spawn-ship", "next-act"]}
LEFT_OUT = {
    "format",
    "title",
    "description",
    "notes",
    "photo",
    "token_styles",
    "lesson",
    "seed",
    "thrown",
    "rolls",
    "real_until",
}
CODE = re.compile(r"[\[\]{}_\"']|\b(None|True|False)\b|[a-z]-\d")


def rows(scenario, one, other):
    return difference_rows(differences(ruleset_for, one, other))


def changes(scenario, *calls):
    return board_changes(differences(ruleset_for, scenario.position, play(scenario, *calls).position))


def in_play(position):
    """What is certainly play: the lists whose order may mean nothing are sorted."""
    written = {key: it for key, it in write_position(position).items() if key not in LEFT_OUT}
    for key in ("units", "fallen"):
        written[key] = {
            it["id"]: it | {"conditions": sorted(map(str, it["conditions"]))} for it in written.get(key, ())
        }
    return written | {"acted": sorted(written["acted"])}


def assert_told(scenario, one, other, where=None):
    found = differences(ruleset_for, one, other)
    assert found, where
    assert difference_rows(found), where
    for name, left, right in difference_rows(found):
        assert left != right, where
        assert not CODE.search(f"{name} | {left} | {right}"), where
    assert not any(map(CODE.search, board_changes(found))), where


def played(name, seed=0, moments=40):
    scenario = samples()[name]
    return scenario, [
        *meddled_positions(scenario, seed, OWN_CALLS.get(scenario.position.ruleset, []), moments)
    ]


def test_only_bookkeeping_is_left_out():
    assert set(NOT_PLAY) == LEFT_OUT
    scenario = samples()["the-ford"]
    other = replace(scenario.position, title="Mine", seed=99, thrown=4, rolls=(6,), real_until=2)
    assert rows(scenario, scenario.position, other) == []


@pytest.mark.parametrize("name", samples())
def test_positions_from_random_play_are_reported_as_the_same_only_if_they_are(name):
    scenario, positions = played(name)
    pairs = [*pairwise(positions), *combinations(positions[::6], 2)]
    unlike = [(one, other) for one, other in pairs if in_play(one) != in_play(other)]
    assert len(unlike) > 10
    for one, other in unlike:
        assert_told(scenario, one, other)
    for position in positions[::4]:
        assert rows(scenario, position, reloaded(position)) == []


@pytest.mark.parametrize("name", samples())
def test_the_list_names_every_piece_that_changed_and_is_never_stale(name):
    scenario, positions = played(name, seed=2, moments=30)
    ruleset, changed = scenario.ruleset, 0
    for start, end, now in zip(positions[::3], positions[4::3], positions[6::3], strict=False):
        found = differences(ruleset_for, start, end)
        named = {line.split(": ")[0] for line in board_changes(found)}
        old, new = (
            {(it.id, it.label, it.at, it.hp, it.heading) for it in ruleset.display.tokens(position)}
            for position in (start, end)
        )
        assert {label for _, label, *_ in new - old} <= named
        changed += len(new - old)
        touched = {(it.path, it.key) for it in found}
        afresh = {it.change for it in differences(ruleset_for, start, now) if (it.path, it.key) in touched}
        assert {it.change for it in brought_up_to_date(ruleset_for, found, start, end, now)} - {
            ""
        } == afresh - {""}
    assert changed


def leaves(value, path=()):
    yield path, value
    for key, inner in (
        value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    ):
        yield from leaves(inner, (*path, key))


WORDS = (
    "enemy",
    "player",
    "A1",
    "B2",
    "n",
    "s",
    "e",
    "w",
    "gray",
    "white",
    "attack",
    "special",
    "omen",
    "move",
)
WORDS += (
    "best",
    "least",
    "delve",
    "clash",
    "mixed",
    "strongest",
    "even-q",
    "even-r",
    "odd-q",
    "ship",
    "on-deck",
    "1",
)


def other_values(value):
    """Candidates, of which the first that the model accepts is used."""
    if isinstance(value, bool):
        return [not value]
    if isinstance(value, int):
        return [value + 1, value - 1, 5, 10]
    if isinstance(value, list):
        return [value[1:], ["stunned"], ["A1"], ["1"]]
    return [f"{value}x", *WORDS] if isinstance(value, str) else []


def mutations(scenario, position):
    """The position with each leaf changed in turn, each list shortened, and some hexes repainted."""
    written = write_position(position)
    for path, value in leaves({key: it for key, it in written.items() if key not in {*LEFT_OUT, "ruleset"}}):
        candidates = other_values(value)
        if path == ("board", "map"):
            candidates = [value.replace(".", "f", 1), value.replace("#", ".", 1)]
        for candidate in (it for it in candidates if it != value):
            holder = changed = copy.copy(written)
            for key in path[:-1]:
                holder[key] = holder = copy.copy(holder[key])
            holder[path[-1]] = candidate
            try:
                mutant = read_position(scenario.ruleset, changed)
                scenario.ruleset.display.tokens(mutant)
            except (ValueError, KeyError):
                continue
            if in_play(mutant) != in_play(position):
                yield path, mutant
                break


@pytest.mark.parametrize("name", samples())
def test_a_change_to_any_leaf_of_the_document_is_reported(name):
    scenario, positions = played(name, seed=1, moments=20)
    position = next((it for it in reversed(positions) if it.turn), positions[-1])
    tried = list(mutations(scenario, position))
    assert len(tried) > 60
    for path, mutant in tried:
        assert_told(scenario, position, mutant, path)
    hidden = [path for path, mutant in tried if rows(scenario, position, mutant)[0][0] == "Something hidden"]
    assert (
        bool(hidden)
        == bool(scenario.ruleset.display.hidden_hexes(position))
        == (name in ("the-salt-mine", "the-tallow-vault"))
    )


def test_a_key_that_a_ruleset_adds_is_compared():
    @dataclass(frozen=True, kw_only=True)
    class Stormy(Battle):
        wind_speed: int = 0

    scenario = battle(hero("A1"), orc("D1"))
    ruleset = replace(scenario.ruleset, position_type=Stormy)
    calm, gale = (
        read_position(ruleset, write_position(scenario.position) | {"wind_speed": n}) for n in (0, 9)
    )
    assert difference_rows(differences(lambda _: ruleset, calm, gale)) == [["Wind speed", "0", "9"]]


def delve(secret, revealed=False):
    """All that `secret` changes is on the tile of C1 to E1."""
    tile = {
        "id": f"vault{secret}",
        "hexes": ["C1", "D1", "E1"],
        "entry": "CD"[secret % 2] + "1",
        "revealed": revealed,
    }
    return load(
        document(
            "pool",
            f". . . . {'.qf'[secret]}",
            {"id": "hero", "side": "player", "at": "A1"},
            *[{"id": f"dragon{secret}", "side": "enemy", "at": "D1", "hp": 9 + secret}] * bool(secret),
            walls=[["C1", "D1"]] * (secret == 1),
            terrain={"q": {"name": f"lava{secret}", "cost": 2 + secret}},
            tiles=[tile | {"scale": {"1": [[1], [5], [10]][secret]}}],
            pool={
                "mode": "delve",
                "numbered": ["C1", "D1", "E1"][:secret],
                "special": [{"hexes": ["E1"], "ep": secret}],
                "objectives": [{"id": f"idol{secret}", "at": "C1"}],
            },
        )
    )


def test_nothing_on_a_hidden_tile_is_told():
    plain, *others = (delve(secret) for secret in range(3))
    for other in others:
        assert rows(plain, plain.position, other.position) == [["Something hidden", "one way", "another way"]]
    for seen in (play(plain, "move:hero:B1").position, delve(0, revealed=True).position):
        told = [differences(ruleset_for, seen, other.position) for other in (plain, *others)]
        assert told[0] == told[1] == told[2] != []


def test_a_unit_on_a_tile_that_only_one_side_has_revealed_is_not_said_to_be_absent():
    seen, unseen = delve(2, revealed=True), delve(2)
    assert rows(seen, seen.position, unseen.position) == [
        ["Dragon2", "on D1", "not in view"],
        ["C1, D1 and E1", "revealed", "hidden"],
    ]


def test_the_order_of_a_deck_is_never_told():
    scenario = samples()["the-lantern-strait"]
    deck = scenario.position.voyage.deck
    orders = [deck[turn:] + deck[:turn] for turn in range(1, len(deck))]
    for cut, drawn in ((deck, 0), (deck[1:], 1)):
        one = scenario.position.with_voyage(deck=cut)
        told = {str(rows(scenario, one, scenario.position.with_voyage(deck=order))) for order in orders}
        assert len(told) == 1
        assert ("order" in told.pop()) != drawn


def test_the_list_says_what_to_do_to_units_and_not_that_they_woke(snapshot):
    scenario = battle(hero("A1"), orc("D1"), orc("F1", "imp", hp=1, move=4), trait="swarm")
    found = changes(scenario, "remove:imp", "enemy-turn", "add:orc:H1", "mark:hero:rooted")
    assert [line.partition(":")[0] for line in found] == ["Hero", "Orc 1", "Orc 2", "Imp"]
    assert found == snapshot


def test_a_sprung_trap_is_taken_off(snapshot):
    units = {"id": "hero", "side": "player", "at": "A1"}, {"id": "orc", "side": "enemy", "at": "D1", "hp": 9}
    scenario = load(document("focus", ". . t . / . # # #", *units))
    assert changes(scenario, "enemy-turn") == snapshot


def test_the_agenda_the_act_the_deck_and_enemies_on_deck_are_listed(snapshot):
    scenario = samples()["the-lantern-strait"]
    sea = scenario.position
    boarder = next(it for ship in sea.players for it in ship.on_deck)

    def listed(other):
        return board_changes(differences(ruleset_for, sea, other))

    assert listed(sea.with_voyage(agenda=3, act=2)) == snapshot(name="act")
    assert listed(sea.replacing(boarder)) == snapshot(name="removed")
    assert listed(sea.replacing(boarder, replace(boarder, hp=boarder.hp + 1))) == snapshot(name="healed")
    assert changes(scenario, "spawn-ship") == snapshot(name="spawned")


def test_gold_loot_adventures_and_a_bases_owner_are_told_in_words(snapshot):
    market, raid = samples()["dome-market"], samples()["night-raid"]

    def told(scenario, *names):
        compared = rows(scenario, scenario.position, play(scenario).position)
        listed = [line for line in changes(scenario) if line.partition(":")[0] in names]
        return [row for row in compared if row[0] in names], listed

    assert told(market, "Guild hall", "Buyer", "Loot on L2") == snapshot(name="market")
    assert told(raid, "Well") == snapshot(name="raid")


def test_an_adventure_that_changes_hands_is_not_called_open():
    market = samples()["dome-market"]
    stall = market.position.adventures[0]
    free, foes, heroes = (
        market.position.with_adventure(stall.held_by(it)) for it in ("open", "foes", "heroes")
    )
    assert rows(market, free, heroes) == [[stall.name, "open", "captured by the heroes"]]
    assert "open" not in str(rows(market, foes, heroes))


def test_a_rounds_card_is_told_with_its_zeros_and_signs_and_is_nothing_to_do_when_it_ends(snapshot):
    cistern = samples()["the-frozen-cistern"]
    slowed = play(cistern, "card:hexer:move:0", "card:lurker-1:move:-1").position
    ((_, without, told),) = rows(cistern, cistern.position, slowed)
    assert [without, told] == snapshot
    assert board_changes(differences(ruleset_for, slowed, cistern.position)) == []
