import re
from collections import Counter

import pytest

from tests import invariants
from tests.rulesets.voyage.seas import brig, drowned, duel, foe, moves_from, random_sea, reaver, sea
from tests.support import lesson, outcome, play, while_asked, why_not_on
from webapp.hexes.headings import HEADINGS
from webapp.hexes.patterns import pattern_hexes
from webapp.hexes.sight import is_in_sight
from webapp.scenarios import samples


@pytest.mark.parametrize(
    ("subject", "standing", "rule"),
    [
        ("brig", "picked", None),
        ("cog", "lost", "V12"),
        ("hoy", "barred", "V11"),
        ("yawl", "barred", "V11"),
        ("G1", "unconcerned", "V11"),
        ("H1", "barred", "V11"),
        ("I1", "barred", "V13"),
    ],
)
def test_spotting_answers_for_ships_and_hexes(subject, standing, rule, snapshot):
    ships = brig("F1"), brig("C1", name="cog"), brig("A1", name="hoy"), brig("J1", name="yawl")
    scenario = duel(foe("D1"), *ships, rolls="damage", rows="P . . . . . . . L .")
    explanation = why_not_on(scenario, subject, "spot")
    assert outcome(explanation) == (standing, rule)
    assert explanation.text == snapshot


def test_a_ship_in_the_pattern_is_told_what_blocks_the_shot():
    scenario = duel(foe("A1"), brig("B1"), brig("C1", name="cog"), rolls="damage")
    ship, its_hex, beyond = (why_not_on(scenario, it, "attack") for it in ("cog", "C1", "D1"))
    assert [*map(outcome, (ship, its_hex, beyond))] == [("lost", "V12"), ("barred", "V16"), ("barred", "V8")]
    assert "Brig on B1" in its_hex.text
    assert its_hex.text in ship.text


def test_the_loser_of_a_fate_roll_is_told_both_rolls():
    scenario = duel(foe("C1"), brig("B1"), brig("D1", name="cog"), rolls="damage 4 4 2 7", pattern=["0", "3"])
    explanation = why_not_on(scenario, "brig", "spot")
    assert outcome(explanation) == ("lost", "fate-ties")
    assert re.search("rolls 4 .*Cog rolls 7 .*Brig rolls 2 ", explanation.text)


@pytest.mark.parametrize(
    ("subject", "standing", "rule"),
    [
        ("F1", "picked", None),
        ("E1", "lost", "V17"),
        *((subject, "barred", "V13") for subject in ("G1", "west", "C1", "B1", "A1")),
    ],
)
def test_every_leg_of_a_move_answers_from_where_the_move_began(subject, standing, rule, snapshot):
    scenario = duel(foe("D1"), brig("C1"), rolls="move move", rows=". L P . . . . .", destination="H1")
    first, last = (why_not_on(scenario, subject, kind) for kind in ("helm", "move"))
    assert first == last
    assert outcome(last) == (standing, rule)
    assert last.text == snapshot


def test_the_loser_of_a_tie_between_stops_is_told_so_on_the_last_leg_too():
    scenario = duel(foe("B2"), rolls="move move", rows=". . . . . / . . L . . / . . . . .", destination="E2")
    assert [while_asked(scenario, it).standing for it in ("C1", "C3", "ne", "w")] == ["tied"] * 3 + ["barred"]
    explanation = why_not_on(scenario, "C3", "move")
    assert outcome(explanation) == ("tied", "V13")
    assert "went to C1" in explanation.text


def test_a_ship_that_stays_says_why():
    assert outcome(why_not_on(duel(foe("A1"), rolls="move"), "B1", "wait")) == ("barred", "no-destination")
    hemmed_in = duel(foe("A1"), brig("B1"), rolls="move", rows=". P . .", destination="D1")
    explanation = why_not_on(hemmed_in, "B1", "wait")
    assert (outcome(explanation), "Brig" in explanation.text) == (("barred", "V13"), True)


@pytest.mark.parametrize(
    ("subject", "nth", "standing", "rule"),
    [
        ("foe", 1, "lost", "V9"),
        ("two", 1, "lost", "deck-order"),
        ("one", 3, "barred", "V9"),
        ("other", 3, "tied", "V9"),
    ],
)
def test_the_order_answers_on_a_roll(subject, nth, standing, rule, snapshot):
    scenario = sea(brig("A1", "one", "two"), foe("F1"), foe("H1", name="other"))
    explanation = why_not_on(scenario, subject, "roll", nth)
    assert outcome(explanation) == (standing, rule)
    assert explanation.text == snapshot


def test_the_order_of_the_ships_is_asked_by_the_printed_rule_alone():
    scenario = sea(brig("A1"), foe("F1"), foe("H1", name="other"))
    assert [rule.id for rule in play(scenario).questions[0].rationale.rules] == ["V9"]
    assert [while_asked(scenario, it).standing for it in ("other", "brig")] == ["tied", "barred"]


def test_an_enemy_on_deck_harms_only_its_own_ship():
    scenario = sea(brig("A1", "one"), brig("B1", name="cog"), rolls="damage damage")
    explanation = why_not_on(scenario, "cog", "attack")
    assert (outcome(explanation), "aboard Brig" in explanation.text) == (("barred", "V6"), True)


CARDS = [drowned("eel"), drowned("crab", count=2), drowned("squid"), drowned("siren", act=2), reaver()]


@pytest.mark.parametrize(
    ("subject", "standing", "rule"),
    [
        ("Eel", "picked", None),
        ("crab", "lost", "V2"),
        ("Squid", "barred", "V3"),
        ("Siren", "barred", "V2"),
        ("Reaver", "barred", "V1"),
        ("Troll", "barred", "V1"),
        ("cog", "lost", "V6"),
        ("E1", "barred", "V6"),
    ],
)
def test_a_draw_answers_for_every_card(subject, standing, rule, snapshot):
    scenario = sea(brig("A1"), brig("B1", name="cog"), cards=CARDS, voyage={"discards": ["squid"]})
    explanation = why_not_on(scenario, subject, "deploy", calls=["spawn-on-deck:brig"])
    assert outcome(explanation) == (standing, rule)
    assert explanation.text == snapshot


def test_an_answer_does_not_tell_the_order_of_a_deck():
    def answers(*deck):
        scenario = sea(brig("A1"), cards=CARDS, voyage={"deck": ["eel", *deck], "ship_deck": "mixed"})
        return [
            why_not_on(scenario, card["id"], "deploy", calls=["spawn-on-deck:brig"]).text for card in CARDS
        ]

    assert answers("crab", "crab", "squid", "reaver") == answers("reaver", "squid", "crab", "crab")


@pytest.mark.parametrize(("card", "standing"), [("eel", "barred"), ("siren", "picked"), ("horror", "barred")])
def test_a_new_act_answers_for_cards(card, standing, snapshot):
    explanation = why_not_on(sea(cards=[*CARDS, drowned("horror", act=3)]), card, "act", calls=["next-act"])
    assert outcome(explanation) == (standing, "V2")
    assert explanation.text == snapshot


@pytest.mark.parametrize(
    ("subject", "standing"), [("A1", "barred"), ("B1", "barred"), ("E1", "tied"), ("w", "lost")]
)
def test_a_new_ship_answers_for_hexes_and_headings(subject, standing, snapshot):
    scenario = sea(brig("A1"), cards=[reaver(destination="G1")], voyage={"spawns": ["A1", "C1", "E1"]})
    explanation = why_not_on(scenario, subject, "deploy", calls=["spawn-ship"])
    assert outcome(explanation) == (standing, "V19")
    assert explanation.text == snapshot


def test_the_hex_ahead_stands_for_a_heading_while_headings_tie():
    explanation = while_asked(sea(voyage={"spawns": ["C1"]}), "B1", "spawn-ship")
    assert (explanation.standing, explanation.text.partition(" is ")[0]) == ("tied", "C1 facing west")


# An enemy on deck is put on no hex.
ANSWERED = {"enemy-turn": {"move", "attack"}, "spawn-ship": {"deploy"}, "spawn-on-deck:{}": set()}


@pytest.mark.parametrize(("call", "kinds"), ANSWERED.items())
def test_every_unit_and_hex_gets_an_answer(call, kinds):
    assert invariants.kinds_answered(map(random_sea, range(6)), call.format("cog")) == kinds


@pytest.mark.parametrize(("call", "kinds"), ANSWERED.items())
def test_every_unit_and_hex_of_the_sample_gets_an_answer(call, kinds):
    assert invariants.kinds_answered([samples()["the-lantern-strait"]], call.format("petrel")) == kinds


def _moves_to_aim(position, ship, target):
    pattern, others = position.card_of(ship).pattern, position.by_hex.keys() - {ship.at}
    return min(
        moves
        for (at, heading), moves in moves_from(position, ship.pose).items()
        if at not in others
        and target.at in pattern_hexes(position.board.grid, pattern, at, heading)
        and is_in_sight(position.board, at, target.at, others)
    )


def _false_claims(position, ship, text, checked):
    parse, ships = position.board.grid.parse, {one.label: one for one in position.units}
    headings = {position.facing_word(heading): heading for heading in HEADINGS}

    def fewest(start, facing, end):
        reach = moves_from(position, (parse(start), headings[facing]))
        return min(moves for (at, _), moves in reach.items() if at == parse(end))

    claims = {
        r"^(\w\d) is (\d+) moves? from (\w\d) facing ([\w-]+),": lambda end, n, *start: (
            fewest(*start, end) == int(n)
        ),
        r"no way by sea to (\w\d)": lambda end: (
            parse(end) not in {at for at, _ in moves_from(position, ship.pose)}
        ),
        r"(Brig|Cog) takes (\d+) moves? to aim": lambda name, n: (
            _moves_to_aim(position, ship, ships[name]) == int(n)
        ),
        r"on (\w\d) is (\d+) hex.* on (\w\d),": lambda at, n, own: (
            position.distance(parse(at), parse(own)) == int(n)
        ),
    }
    if "toward its destination" in text:
        destination = position.hex_name(position.card_of(ship).destination)
        claims[r"(\w\d) facing ([\w-]+) leaves (\d+) move"] = lambda at, way, n: (
            fewest(at, way, destination) == int(n)
        )
    for pattern, is_true in claims.items():
        for match in re.finditer(pattern, text):
            checked[pattern] += 1
            if not is_true(*match.groups()):
                yield match[0]


def test_the_numbers_in_every_answer_are_true():
    checked = Counter()
    for seed in range(6, 20):
        for steps, subject, explanation in invariants.explanations(random_sea(seed)):
            step = steps[-1]
            if step.kind == "spot" or (step.kind == "move" and subject.startswith("hex:")):
                ship, text = step.position.by_id[step.unit], f"{explanation.text} {step.text}"
                assert not [*_false_claims(step.position, ship, text, checked)], text
    assert len(checked) == 5, checked


@pytest.mark.parametrize(
    ("name", "answer", "wrong", "standing", "rule"),
    [
        ("act-decks", "Bilge creeper", "Kelp widow", "barred", "V2"),
        ("firing-patterns", "Marigold", "petrel", "lost", "V12"),
    ],
)
def test_each_lesson_has_its_answer_and_explains_the_tempting_one(
    name, answer, wrong, standing, rule, snapshot
):
    worked_out, grade = lesson(name)
    assert (worked_out, grade(wrong).is_right) == (answer, False)
    assert outcome(grade(wrong).explanation) == (standing, rule)
    assert grade(wrong).explanation.text == snapshot
