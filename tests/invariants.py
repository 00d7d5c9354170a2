"""What must hold of every ruleset, on any position."""

import json
import re

from tests.support import MemoryGame, load
from webapp.engine.decisions.bookmarks import Call
from webapp.engine.definition.documents import write_position
from webapp.engine.turns.calls import unfinished_call
from webapp.engine.turns.explaining import why_not, write_explanation
from webapp.engine.turns.runner import Runner, answering
from webapp.server.scene import details_of, scene_of


def _steps(scenario, call):
    steps = list(Runner(scenario.ruleset).run(scenario.position, Call.parse(call)))
    assert steps
    return steps


def stepping_restores_each_position(scenario, call="enemy-turn"):
    positions = [scenario.position, *(step.position for step in _steps(scenario, call))]
    table = MemoryGame(scenario)
    seen = [table.game.position, table.run(call).position]
    seen += [table.go("next").position for _ in positions[2:]]
    assert seen == positions
    assert [table.go("previous").position for _ in positions[1:]] == positions[-2::-1]
    # A history that stays open takes over what it can from the position that it read last.
    nodes = [*range(len(positions))]
    nodes += nodes[::-3]
    assert [*map(table.game.history.position, nodes)] == [positions[node] for node in nodes]


def any_step_can_be_saved_and_carried_on_from(scenario, call="enemy-turn"):
    """This is what lets players overrule any step."""
    steps = _steps(scenario, call)
    for step in steps:
        position = load(write_position(step.position)).position
        assert position == step.position, step.text
        if rest := unfinished_call(scenario.ruleset, position):
            position = list(Runner(scenario.ruleset).run(position, rest))[-1].position
        assert position == steps[-1].position, step.text


def pausing_at_each_question_changes_nothing(scenario, call="enemy-turn"):
    steps = _steps(scenario, call)
    table, runner = MemoryGame(scenario), Runner(scenario.ruleset, answering(()))
    game = table.run(call, runner)
    while game.cursor.view != game.cursor.tip or game.view.bookmark:
        game = table.answer(None, runner) if game.view.bookmark else table.go("next")
    assert [node.step["text"] for node in game.chapter if not node.bookmark] == [step.text for step in steps]
    assert game.position == steps[-1].position


def every_step_can_be_shown(scenario, call="enemy-turn"):
    table, shown = MemoryGame(scenario), 0
    for number in range(len(table.run(call).chapter)):
        game = table.go(number + 1)
        scene = scene_of(game, ())
        assert scene["step"]["text"]
        assert not {"seed", "rolls", "thrown"} & _keys(json.loads(json.dumps(scene)))
        pieces = scene["tokens"] + scene["markers"]
        assert all(details_of(game, piece["id"]) for piece in pieces)
        shown += len(pieces)
    assert shown


def explanations(scenario, call="enemy-turn"):
    """For every piece and hex on every step: the steps so far, the subject, and why it was not picked."""
    ruleset, steps = scenario.ruleset, _steps(scenario, call)
    for count, step in enumerate(steps, 1):
        position = step.position
        pieces = [*ruleset.display.tokens(position), *ruleset.display.markers(position)]
        hexes = [f"hex:{position.hex_name(at)}" for at in range(position.board.grid.size)]
        for subject in [*(piece.id for piece in pieces), *hexes]:
            yield steps[:count], subject, why_not(ruleset, steps[:count], subject)


def every_unit_and_hex_gets_an_answer(scenario, call="enemy-turn"):
    """A move or a deployment must account for every hex, and an enemy's attack for every player unit.

    Returns which of those kinds of step it met. One position may have none, so the caller asserts on them.
    """
    met = set()
    for steps, subject, explanation in explanations(scenario, call):
        step, position = steps[-1], steps[-1].position
        assert re.fullmatch(r"[^a-z\s].*[.”]", explanation.text), explanation.text
        write_explanation(explanation, position)
        chosen, is_asked = [], False
        if step.kind in ("move", "deploy") and subject.startswith("hex:"):
            at = position.board.grid.parse(subject[4:])
            is_there = position.board.exists(at) and at not in scenario.ruleset.display.hidden_hexes(position)
            chosen = [f"hex:{step.facts[key]}" for key in ("to", "at") if key in step.facts]
            is_asked = is_there and chosen
        elif step.kind == "attack" and subject in [unit.id for unit in position.players]:
            chosen, is_asked = step.facts["targets"], position.turn is not None
        if is_asked:
            allowed = ("picked", "tied") if subject in chosen else ("barred", "lost", "tied")
            assert explanation.standing in allowed, (step.text, subject, explanation.text)
            met.add(step.kind)
    return met


def kinds_answered(scenarios, call="enemy-turn"):
    return set().union(*(every_unit_and_hex_gets_an_answer(scenario, call) for scenario in scenarios))


def _keys(value):
    inside = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return set(value if isinstance(value, dict) else ()).union(*map(_keys, inside))


ALL = (
    stepping_restores_each_position,
    any_step_can_be_saved_and_carried_on_from,
    pausing_at_each_question_changes_nothing,
    every_step_can_be_shown,
)
