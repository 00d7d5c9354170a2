"""An open question says which rules led to it, and answers "why not?" about its own subject."""

import pytest

from tests.rulesets.focus.dungeons import character, dungeon, field, monster
from tests.rulesets.pool.encounters import adventurer, encounter, enemy
from tests.rulesets.skirmish.skirmishes import foe, hero, skirmish
from tests.rulesets.voyage.seas import brig, sea
from tests.support import MemoryGame, outcome
from webapp.engine.turns.runner import Runner, answering
from webapp.scenarios import samples
from webapp.study.rerun import why_not_at

ASKING = [name for name, sample in samples().items() if sample.position.ruleset != "squads"]


def questions(scenario, calls=("enemy-turn",)):
    """The game at each question, with nothing answering itself."""
    table, runner = MemoryGame(scenario), Runner(scenario.ruleset, answering(()))
    for call in calls:
        game = table.run(call, runner)
        while game.cursor.view != game.cursor.tip or game.view.bookmark:
            if game.view.bookmark:
                yield game
            game = table.answer(None, runner) if game.view.bookmark else table.go("next")


def asked(scenario, words):
    return next(game for game in questions(scenario) if words in game.view.step["text"])


def why_not(game, subject):
    return why_not_at(game.history, game.view, subject)


@pytest.mark.parametrize("name", ASKING)
def test_every_question_has_a_rule_and_can_be_found_again(name):
    scenario = samples()[name]
    calls = ["deploy"] * ("deploy" in scenario.ruleset.procedures)
    calls += [f"reveal:{tile.id}" for tile in getattr(scenario.position, "tiles", ()) if not tile.revealed]
    seen = 0
    for game in questions(scenario, [*calls, "enemy-turn"]):
        seen += 1
        assert game.view.step["source"] in ("printed", "house")
        answer = why_not(game, game.position.players[0].id).text
        assert "corrected" not in answer
        assert "earlier Hexplain" not in answer
    assert seen


def test_a_tie_between_hexes_says_what_they_share(snapshot):
    step = asked(
        skirmish(hero("C2"), foe("A2"), rows=". . . . / . ~ . . / . . . ."), "Where does it stop?"
    ).view.step
    assert (step["source"], step["rules"][0]["id"]) == ("printed", "attack-2")
    assert step["reasons"] == snapshot


def test_a_tie_between_routes_draws_no_costs_and_explains_a_hex_as_part_of_a_route(snapshot):
    game = asked(skirmish(hero("D1"), foe("A1"), rows=". f . . / . . - -"), "equal routes")
    step = game.view.step
    assert step["rules"][0]["id"] == why_not(game, "B1").rule.id == "K13"
    assert [mark["kind"] for mark in step["marks"]] == ["line", "outline"]
    assert [option["label"] for option in step["question"]["options"]] == ["As drawn", "A2", "B1", "B2"]
    assert [*step["reasons"], why_not(game, "B1").text] == snapshot


def test_a_hex_beyond_a_foes_move_cites_the_rule_on_moving(snapshot):
    game = asked(skirmish(hero("D1"), foe("A1", move=3), rows=". f . . . / . . . . ."), "equal routes")
    explanation = why_not(game, "E2")
    assert outcome(explanation) == ("barred", "move-points")
    assert explanation.text == snapshot


@pytest.mark.parametrize("words", ["What does die 1 show?", "How much does Brig take?"])
def test_a_boarders_questions_say_why_another_ship_is_spared(words, snapshot):
    scenario = sea(brig("A1", "sailor"), brig("C1", name="sloop"), rolls="damage damage")
    answer = why_not(asked(scenario, words), "sloop")
    assert outcome(answer) == ("barred", "V6")
    assert answer.text == snapshot


@pytest.mark.parametrize("words", ["Roll its die", "How much damage?"])
def test_a_pool_attacks_questions_say_why_another_adventurer_is_spared(words, snapshot):
    scenario = encounter(adventurer("A1", hp=3), enemy("B1"), adventurer("C1", "tank"))
    answer = why_not(asked(scenario, words), "tank")
    assert outcome(answer) == ("lost", "E16")
    assert answer.text == snapshot


def test_a_focus_tie_says_what_the_characters_share(snapshot):
    scenario = dungeon(field(5, 1), character("A1"), monster("C1"), character("E1", "bo"))
    assert asked(scenario, "Which is the focus").view.step["reasons"] == snapshot


def test_the_hex_that_an_enemy_heads_for_is_named_in_the_key_and_covers_nothing(snapshot):
    scenario = encounter(adventurer("F5"), enemy("A1"), rows=field(6, 5))
    outline, area = asked(scenario, "Where does it stop?").view.step["marks"]
    assert (outline["kind"], outline.get("text"), area["kind"]) == ("outline", None, "area")
    assert area["text"] == snapshot
