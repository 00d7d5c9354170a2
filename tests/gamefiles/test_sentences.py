"""What a game file's formulas and rows say to the players."""

import pytest

from tests.gamefiles.playing import battle, compile_game, game, game_faults, hero, orc
from tests.support import why_not_on
from webapp.engine.display import art
from webapp.formats.picture.ground import draw_ground
from webapp.gamefiles.compiling import game_of
from webapp.gamefiles.formulas import Context
from webapp.gamefiles.phrases import Phrases, naming

WORDS = {
    "stats": {"noise": 0, "gem": False, "loaded": False, "has_key": False},
    "terrain_stats": {"dark": False},
    "terrain": {"d": {"name": "alcove", "stats": {"dark": True}}},
    "tracks": {"panic": 9},
    "formulas": {"alarm": "sum(unit.noise for unit in units)", "din": "alarm + noise", "night": "round > 3"},
    "conditions": {
        "spotted": {"if": "sees(target) and not terrain.dark", "words": "in view"},
        "cornered": {"if": "any(distance(self, it) == 1 for it in foes)", "words": "a thief is next to it"},
    },
    "targets": {
        "noises": {"where": ["noise > 0"], "words": "a noise"},
        "exits": {"terrain": "d", "words": "the exit"},
        "alcoves": {"terrain": "d", "words": "an alcove"},
    },
    "skills": {"flash": {"condition": "dazzled", "turns": 1}},
}


def heist(*rows, **keys):
    return game(*rows, **WORDS, **keys)


@pytest.mark.parametrize(
    ("subject", "answer"),
    [
        ("near", "Near wakes Orc: a noise is at most 3 hexes from it."),
        ("far", "Far is 5 hexes from Orc, and the row asks for at most 3."),
        ("quiet", "Quiet has no noise."),
        ("B1", "Orc does not wake by sight. It wakes because a noise is at most 3 hexes from it."),
    ],
)
def test_why_not_on_waking_by_a_condition(subject, answer):
    file = heist(trait={"wakes": ["any(distance(self, it) <= 3 for it in noises)"]})
    thieves = hero("C1", "quiet"), hero("D1", "near", noise=1), hero("F1", "far", noise=1)
    assert why_not_on(battle(file, orc("A1"), *thieves), subject, "wake").text == answer


def test_a_unit_is_not_taken_for_the_hex_that_it_moved_to():
    answer = why_not_on(battle(game(), orc("A1", move=2), hero("H1")), "orc", "move")
    assert answer.text == "Orc is the one that moved, and it picked C1."


@pytest.mark.parametrize(
    ("last", "words"),
    [({"do": "advance", "on": "centre"}, "advance on the centre"), ({"do": "wait"}, "wait")],
)
def test_rows_passed_over_answer_for_one_that_the_fired_row_could_never_pick(last, words):
    seen = [{"do": verb, "where": ["spotted"]} for verb in ("attack", "advance")]
    file = heist(*seen, {"do": "advance", "on": "noises"}, last)
    scenario = battle(file, orc("A1"), hero("C1"), rows=". . d . . . . . .")
    assert why_not_on(scenario, "hero", "wait" if last["do"] == "wait" else "check").text == (
        "Rows 1 and 2: Hero is not in view: its terrain is dark. Row 3: Hero has no noise. "
        f"So it comes to row 4: {words}."
    )


@pytest.mark.parametrize(
    ("formula", "why"),
    [
        ("cornered", "No foe is 1 hex from it"),
        ("alarm >= 3", "The alarm is 1, and the row asks for at least 3"),
        ("side == 'player'", "It is not on the players’ side"),
    ],
)
def test_why_a_condition_fails(formula, why):
    position = battle(heist(), orc("A1"), hero("D1", noise=1)).position
    compiled = game_of(position)
    assert compiled.vocabulary.when(formula).why_false(compiled.actor(position, position.by_id["orc"])) == why


@pytest.mark.parametrize(
    ("formula", "words"),
    [
        ("any(it.unit.gem for it in exits)", "the unit on the exit is marked “gem”"),
        ("not any(it.unit.loaded for it in alcoves)", "no unit on any alcove is loaded"),
        ("alarm >= 6", "the alarm is at least 6"),
        ("panic >= 6", "the panic is at least 6"),
        ("din >= 6", "Fox’s din is at least 6"),
        ("not night", "“night” does not hold"),
        ("not has_key", "Fox has no key"),
        (
            "not any(it.side == 'enemy' for it in beside(self))",
            "none of the units next to Fox is on the enemy side",
        ),
        ("all(it.loaded for it in beside(self))", "each of the units next to Fox is loaded"),
        ("not effects(self, 'flash')", "Fox is not under the effect of flash"),
        ("effects(self, 'flash') < 2", "the number of flash effects on Fox is less than 2"),
    ],
)
def test_a_formula_as_a_clause(formula, words):
    words_of_the_game = compile_game(heist()).vocabulary
    tree = words_of_the_game.names.parse(formula)
    assert naming(Phrases(words_of_the_game.names, Context()).clause(tree), "Fox") == words


@pytest.mark.parametrize(
    ("prefer", "words", "answer"),
    [
        ("most loaded", "one that is loaded first", "Fox is loaded; Moth is not loaded."),
        ("least terrain.dark", "one whose terrain is not dark first", None),
        (
            "least count(beside(target))",
            "fewest units next to the target",
            "Fox has 0 units next to it; Moth has 1 unit next to it.",
        ),
    ],
)
def test_a_ranking_by_a_tag_or_a_count(prefer, words, answer):
    file = heist({"do": "advance", "prefer": [prefer]})
    assert compile_game(file).rows["own"][0].label == f"Advance on a foe ({words})"
    if answer:
        scenario = battle(file, orc("D1"), hero("A1", "fox", loaded=True), hero("E1", "moth"))
        assert why_not_on(scenario, "moth", "check").text == answer


@pytest.mark.parametrize(
    ("row", "hint"),
    [
        ({"if": "terrain.name != 'forrest'"}, 'did you mean "forest"?'),
        ({"if": "terrain.name in ['alcvoe']"}, 'did you mean "alcove"?'),
        ({"if": "has(self, 'stunnd')"}, 'did you mean "stunned"?'),
        ({"if": "has(self, 'dazled')"}, 'did you mean "dazzled"?'),
        ({"if": "!loaded"}, 'write "not" for !'),
        ({"if": "gem && hp != 1 || loaded"}, '; write "and" for &&, and write "or" for ||'),
        ({"if": "hp=1"}, "compare with =="),
        ({"prefer": ["gem"]}, 'write "most gem" or "least gem"'),
    ],
)
def test_a_slip_is_told_with_what_was_meant(row, hint):
    (fault,) = game_faults(heist({"do": "attack", **row})).values()
    assert fault.endswith(hint)


def test_a_scenario_may_have_its_own_terrain_and_conditions():
    assert not game_faults(heist({"do": "attack", "if": "terrain.name == 'lava' or has(self, 'routed')"}))


def test_a_picture_names_a_dark_hex_in_white():
    file = game(terrain={"d": {"name": "alcove", "colour": "#555577"}})
    board = battle(file, orc("A1"), rows=". d").position.board
    names = [it for it in draw_ground(board, [0, 1], art.GLYPHS, [0, 1]) if it.startswith("<text")]
    assert ["#ffffff" in it for it in names] == [False, True]
