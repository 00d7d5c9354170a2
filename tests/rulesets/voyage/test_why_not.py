import re
from collections import Counter

import pytest

from tests import invariants
from tests.rulesets.voyage.seas import brig, drowned, duel, foe, moves_from, random_sea, reaver, sea
from tests.support import lesson, play, while_asked, why_not_on
from webapp.hexes.headings import HEADINGS
from webapp.hexes.patterns import pattern_hexes
from webapp.hexes.sight import is_in_sight
from webapp.scenarios import samples


@pytest.mark.parametrize(
    ("subject", "answer"),
    [
        ("brig", "Brig is the one that was picked."),
        ("cog", "Brig is already in the line of fire; Cog takes 3 moves to aim at."),
        ("hoy", "Hoy is safe in port."),
        ("yawl", "Yawl is 6 hexes from Foe on D1, whose engagement range is 3."),
        ("G1", "A ship on G1 would be spotted: it is 3 hexes from D1, within range 3."),
        ("H1", "A ship on H1 is 4 hexes from Foe on D1, whose engagement range is 3."),
        ("I1", "I1 is land, where no ship can be."),
    ],
)
def test_spotting_answers_for_ships_and_hexes(subject, answer):
    ships = brig("F1"), brig("C1", name="cog"), brig("A1", name="hoy"), brig("J1", name="yawl")
    scenario = duel(foe("D1"), *ships, rolls="damage", rows="P . . . . . . . L .")
    assert why_not_on(scenario, subject, "spot").text == answer


def test_a_ship_in_the_pattern_is_told_what_blocks_the_shot():
    scenario = duel(foe("A1"), brig("B1"), brig("C1", name="cog"), rolls="damage")
    blocked = "C1 is in the pattern from A1 facing east, but the shot is blocked by Brig on B1."
    assert why_not_on(scenario, "cog", "attack").text.endswith(f"moves to aim at. {blocked}")
    assert why_not_on(scenario, "C1", "attack").text == blocked
    assert (
        why_not_on(scenario, "D1", "attack").text == "D1 is outside the firing pattern from A1 facing east."
    )


def test_the_loser_of_a_fate_roll_is_told_both_rolls():
    scenario = duel(foe("C1"), brig("B1"), brig("D1", name="cog"), rolls="damage 4 4 2 7", pattern=["0", "3"])
    text = why_not_on(scenario, "brig", "spot").text
    assert text.startswith(
        "Cog and Brig tie (each is already in the line of fire and rolls 4 on the Fate Die"
    )
    assert re.search("but Cog rolls 7 .*; Brig rolls 2 ", text)


@pytest.mark.parametrize("kind", ["helm", "move"])
@pytest.mark.parametrize(
    ("subject", "answer"),
    [
        ("F1", "F1 facing east is the one that was picked."),
        ("E1", "F1 facing east leaves 2 moves to go; E1 facing east leaves 3 moves to go."),
        ("G1", "G1 is 3 moves from D1 facing east, counting turns; the dice of Foe buy 2."),
        ("west", "F1 facing west is 5 moves from D1 facing east, counting turns; the dice of Foe buy 2."),
        ("C1", "Brig is already on C1."),
        ("B1", "Nothing moves into the land on B1."),
        ("A1", "Foe has no way by sea to A1."),
    ],
)
def test_every_leg_of_a_move_answers_from_where_the_move_began(subject, answer, kind):
    scenario = duel(foe("D1"), brig("C1"), rolls="move move", rows=". L P . . . . .", destination="H1")
    assert why_not_on(scenario, subject, kind).text == answer


def test_the_loser_of_a_tie_between_stops_is_told_so_on_the_last_leg_too():
    scenario = duel(foe("B2"), rolls="move move", rows=". . . . . / . . L . . / . . . . .", destination="E2")
    question = next(one for one in play(scenario).questions if one.kind == "choice")
    first, loser = (option.value for option in question.options)
    assert while_asked(scenario, loser).standing == "tied"
    assert f"so the players’ choice picks {first} facing" in why_not_on(scenario, loser, "move").text


def test_a_ship_that_stays_says_why():
    assert (
        why_not_on(duel(foe("A1"), rolls="move"), "B1", "wait").text
        == "Foe stays on A1. It has no destination to sail for."
    )
    hemmed_in = duel(foe("A1"), brig("B1"), rolls="move", rows=". P . .", destination="D1")
    assert why_not_on(hemmed_in, "B1", "wait").text == "Brig is already on B1."


def test_the_order_answers_on_a_roll_and_while_it_is_asked():
    scenario = sea(brig("A1", "one", "two"), foe("F1"), foe("H1", name="other"))
    assert why_not_on(scenario, "foe", "roll").text == "Drowned 1 is on deck; Foe is a ship."
    assert why_not_on(scenario, "two", "roll").text.endswith(
        "so the order on the ship boards picks Drowned 1."
    )
    assert why_not_on(scenario, "one", "roll", 3).text == "Drowned 1 has had its turn."
    assert (
        why_not_on(scenario, "other", "roll", 3).text
        == "Foe and Other tie (each is a ship), so the players’ choice picks Foe."
    )
    assert while_asked(scenario, "other").text == "Other is as good as Foe: no test parts them."


def test_an_enemy_on_deck_harms_only_its_own_ship():
    scenario = sea(brig("A1", "one"), brig("B1", name="cog"), rolls="damage damage")
    explanation = why_not_on(scenario, "cog", "attack")
    assert (explanation.standing, explanation.text) == (
        "barred",
        "Drowned is aboard Brig, and acts against that ship alone.",
    )


CARDS = [drowned("eel"), drowned("crab", count=2), drowned("squid"), drowned("siren", act=2), reaver()]


@pytest.mark.parametrize(
    ("subject", "answer"),
    [
        ("Eel", "Eel is the card that was drawn."),
        ("crab", "Crab was 2 of the 3 on-deck enemy cards in the deck, but Eel came up."),
        ("Squid", "No Squid is in the deck: 1 copy is in the discards, which wait until it runs out."),
        ("Siren", "Siren joins the deck in Act II; this is Act I."),
        ("Reaver", "Reaver is no on-deck enemy, and the draw is for one."),
        ("Troll", "No card is named “Troll”."),
        ("cog", "The players drew this card for Brig."),
        ("E1", "An on-deck enemy goes on a ship board, never on a hex."),
    ],
)
def test_a_draw_answers_for_every_card(subject, answer):
    scenario = sea(brig("A1"), brig("B1", name="cog"), cards=CARDS, voyage={"discards": ["squid"]})
    assert why_not_on(scenario, subject, "deploy", calls=["spawn-on-deck:brig"]).text == answer


def test_an_answer_does_not_tell_the_order_of_a_deck():
    def answers(*deck):
        scenario = sea(brig("A1"), cards=CARDS, voyage={"deck": ["eel", *deck], "ship_deck": "mixed"})
        return [
            why_not_on(scenario, card["id"], "deploy", calls=["spawn-on-deck:brig"]).text for card in CARDS
        ]

    assert answers("crab", "crab", "squid", "reaver") == answers("reaver", "squid", "crab", "crab")


def test_a_new_act_answers_for_cards():
    scenario = sea(cards=[*CARDS, drowned("horror", act=3)])
    assert [
        why_not_on(scenario, card, "act", calls=["next-act"]).text for card in ("eel", "siren", "horror")
    ] == [
        "Eel was in the game before Act II, and stays in it.",
        "Siren joins the deck now.",
        "Horror joins the deck in Act III; this is Act II.",
    ]


@pytest.mark.parametrize(
    ("subject", "answer"),
    [
        ("A1", "A1 is a spawn hex, but Brig is on it."),
        ("B1", "B1 is not a spawn hex."),
        ("E1", "C1 and E1 tie, so the players’ choice picks C1."),
        ("w", "C1 facing east is 4 moves from G1; C1 facing west is 7 moves from G1."),
    ],
)
def test_a_new_ship_answers_for_hexes_and_headings(subject, answer):
    scenario = sea(brig("A1"), cards=[reaver(destination="G1")], voyage={"spawns": ["A1", "C1", "E1"]})
    assert why_not_on(scenario, subject, "deploy", calls=["spawn-ship"]).text == answer


def test_the_hex_ahead_stands_for_a_heading_while_headings_tie():
    explanation = while_asked(sea(voyage={"spawns": ["C1"]}), "B1", "spawn-ship")
    assert (explanation.standing, explanation.text.partition(" is ")[0]) == ("tied", "C1 facing west")


@pytest.mark.parametrize("call", ["enemy-turn", "spawn-ship", "spawn-on-deck:cog"])
@pytest.mark.parametrize("seed", range(6))
def test_every_unit_and_hex_gets_an_answer(seed, call):
    invariants.every_unit_and_hex_gets_an_answer(random_sea(seed), call)


@pytest.mark.parametrize("call", ["enemy-turn", "spawn-ship", "spawn-on-deck:petrel"])
def test_every_unit_and_hex_of_the_sample_gets_an_answer(call):
    invariants.every_unit_and_hex_gets_an_answer(samples()["the-lantern-strait"], call)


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
    ("name", "answer", "wrong", "why"),
    [
        ("act-decks", "Bilge creeper", "Kelp widow", "Kelp widow joins the deck in Act II; this is Act I."),
        (
            "firing-patterns",
            "Marigold",
            "petrel",
            "Marigold is already in the line of fire; Petrel takes 1 move to aim at.",
        ),
    ],
)
def test_each_lesson_has_its_answer_and_explains_the_tempting_one(name, answer, wrong, why):
    worked_out, mark = lesson(name)
    assert (worked_out, mark(wrong).is_right, mark(wrong).explanation.text) == (answer, False, why)
