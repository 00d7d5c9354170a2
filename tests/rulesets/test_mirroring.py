"""What every ruleset obeys, tried on each sample once its enemies are in play."""

from collections import Counter
from dataclasses import replace

import pytest

from tests.support import play
from webapp.engine.decisions.bookmarks import Call, Reply
from webapp.engine.turns.rounds import turn_order
from webapp.engine.turns.runner import Runner
from webapp.scenarios import samples

ROUNDS = ["enemy-turn"] * 4


@pytest.fixture(params=samples())
def scenario(request):
    sample = samples()[request.param]
    if "deploy" in sample.ruleset.procedures:
        reveals = [f"reveal:{tile.id}" for tile in sample.position.tiles if not tile.revealed]
        return replace(sample, position=play(sample, "deploy", *reveals).position)
    return sample


def actors(scenario):
    return [
        entry.subject
        for group in turn_order(scenario.ruleset, scenario.position, None)
        for entry in group.entries
    ]


def marked(scenario, units, condition):
    marks = [f"mark:{unit.id}:{condition}" for unit in units]
    if not getattr(scenario.position, "plays_rounds", False):
        return play(scenario, *marks, *ROUNDS)
    # There a condition ends with its bearer's turn, so it is given each round and the characters go last.
    resting = [f"initiative:{unit.id}:99" for unit in scenario.position.players]
    return play(scenario, *(call for turn in ROUNDS for call in (*marks, *resting, turn)))


def doers(played, *kinds):
    return {step["unit"] for step in played.of(*kinds)}


@pytest.mark.parametrize(
    ("condition", "kinds"),
    [("stunned", ("move", "attack")), ("rooted", ("move",)), ("disarmed", ("attack", "counter"))],
)
def test_an_enemy_obeys_its_condition(scenario, condition, kinds):
    enemies = {unit.id for unit in scenario.position.enemies}
    assert doers(play(scenario, *ROUNDS), *kinds) & enemies
    assert not doers(marked(scenario, scenario.position.enemies, condition), *kinds) & enemies


def test_a_unit_that_cannot_be_targeted_is_left_alone(scenario):
    assert not doers(marked(scenario, scenario.position.players, "hidden"), "attack") & set(
        scenario.position.by_id
    )


def test_enemies_activated_one_at_a_time_act_once_each_and_end_the_round(scenario):
    first, *rest = actors(scenario)
    alone = play(scenario, f"activate:{first}")
    assert not doers(alone, "move", "attack", "wait") & set(rest)
    assert alone.position.round == scenario.position.round
    afterwards = play(replace(scenario, position=alone.position))
    assert first not in doers(afterwards, "move", "attack", "wait")
    assert (afterwards.position.round, afterwards.position.acted) == (scenario.position.round + 1, ())


def test_a_squad_is_activated_or_skipped_together(scenario):
    squad = {entry.subject for entry in turn_order(scenario.ruleset, scenario.position, None)[0].entries}
    others = set(actors(scenario)) - squad
    assert not doers(play(scenario, f"activate-squad:{min(squad)}"), "move", "attack", "wait") & others
    assert (
        not doers(play(scenario, f"skip-squad:{min(squad)}", "enemy-turn"), "move", "attack", "wait") & squad
    )


def test_a_table_can_report_all_damage(scenario):
    def no_damage(question):
        if any(option.value == "miss" for option in question.options) and "modifier" in question.text:
            return Reply("miss")
        return Reply(0 if question.kind == "report" and not question.options else None)

    position, blows, poison = scenario.position, 0, Counter()
    for call in ROUNDS:
        steps = list(Runner(scenario.ruleset, no_damage).run(position, Call(call)))
        position, blows = steps[-1].position, blows + sum(step.kind == "attack" for step in steps)
        poison.update(step.unit for step in steps if step.kind == "poison")  # It is no blow to report.
    assert blows
    assert [it.hp + poison[it.id] for it in position.players] == [it.hp for it in scenario.position.players]
