"""What anyone at a table may ask. The answers go to the asker alone, and change nothing."""

from collections.abc import Callable, Mapping
from itertools import islice
from typing import Any

from webapp.editor.view import editor_view
from webapp.engine.decisions.bookmarks import Call
from webapp.engine.definition.ruleset import AnyRuleset
from webapp.engine.display import marks
from webapp.engine.history.differences import difference_rows
from webapp.engine.history.game import Game
from webapp.engine.history.secrets import secrets_of
from webapp.engine.model.errors import Refusal
from webapp.engine.model.fields import Json
from webapp.engine.turns.explaining import query_about
from webapp.engine.turns.outcomes import Outcome
from webapp.engine.turns.runner import Runner
from webapp.formats.picture import Framing, draw_position
from webapp.server.messages import AtStep, Compare, Forecast, Inspect, OpenEditor, Peek, ToolQuery
from webapp.server.scene import selection_of, unveiled_board
from webapp.server.table_scene import table_scene
from webapp.study import overlays
from webapp.study.comparison import Moment, like_moments, moment_differences
from webapp.study.forecast import forecast
from webapp.study.rerun import other_outcomes, why_not_at
from webapp.study.table_state import REAL, TableState
from webapp.study.tool_explanations import ToolExplanation

MOST_OUTCOMES_SHOWN = 24
_OVERLAYS = {
    "reach": overlays.reach,
    "sight": overlays.sight,
    "wake": overlays.wake,
}
_ACTION_KINDS = ("move", "attack", "deploy", "wait", "remove")


def inspect(state: TableState, message: Inspect) -> Json:
    return {"details": selection_of(state.seen_from(message.node), message.subject)}


def peek(state: TableState, message: Peek) -> Json:
    game = state.seen_from(state.game.cursor.view if message.node is None else message.node)
    if message.to is not None:
        game = state.seen_from(game.go(message.to).cursor.view)
    return {"scene": table_scene(state, game)}


def editor(state: TableState, message: OpenEditor) -> Json:
    game, path = state.seen_from(message.node), message.path
    return {
        "view": editor_view(game.ruleset, game.position, None if path is None else tuple(path)),
        "unveiled": unveiled_board(game.ruleset, game.position),
    }


def query(state: TableState, message: ToolQuery) -> Json:
    game = state.seen_from(message.node)
    return {"explanation": _explain(game, message).write(game.position)}


def _explain(game: Game, message: ToolQuery) -> ToolExplanation:
    ruleset, position = game.ruleset, game.position
    subjects = [query_about(ruleset, [position], subject) for subject in message.subjects]
    if message.tool == "threat":
        return overlays.threat(ruleset, position, next(iter(subjects), None))
    if message.tool in _OVERLAYS:
        return _OVERLAYS[message.tool](ruleset, position, next(iter(subjects), None))
    rings = [marks.outline([it.at for it in subjects if it.at is not None], "selected")]
    if message.tool == "ruler":
        if len(subjects) == 2:
            return overlays.ruler(ruleset, position, *subjects)
        return ToolExplanation(
            "Now tap where to measure to." if subjects else "Tap two units or hexes.", marks=rings
        )
    if not subjects:
        return ToolExplanation("Tap a unit or a hex to hear why this step did not pick it.")
    explanation = why_not_at(game.history, game.view, message.subjects[0])
    return ToolExplanation(explanation.text, marks=[*rings, *explanation.marks], rule=explanation.rule)


def forecast_turn(state: TableState, message: Forecast) -> Json:
    game = state.seen_from(message.node)
    ruleset, position = game.ruleset, game.position
    if message.unit and message.at:
        *_, placed = Runner(ruleset).run(position, Call("place", (message.unit, message.at)))
        if not secrets_of(ruleset, position) <= secrets_of(ruleset, placed.position):
            raise Refusal(f"There is no forecast, as standing on {message.at} uncovers something hidden.")
        position = placed.position
    return {"explanation": forecast(ruleset, position).write(position)}


def outcomes(state: TableState, message: AtStep) -> Json:
    game = state.seen_from(message.node)
    found = list(islice(other_outcomes(game.history, game.view), MOST_OUTCOMES_SHOWN + 1))
    shown = found[:MOST_OUTCOMES_SHOWN]
    secrets = game.history.secrets(game.view.id) & game.history.secrets(state.game.cursor.head)
    if any(not secrets <= secrets_of(game.ruleset, outcome.position) for outcome in shown):
        raise Refusal("The outcomes cannot be shown, as they would uncover something hidden.")
    around = {at for outcome in shown for step in outcome.steps for mark in step.marks for at in mark.hexes}
    return {
        "outcomes": [_write_outcome(game.ruleset, outcome, around) for outcome in shown],
        "has_more": len(found) > len(shown),
    }


def _write_outcome(ruleset: AnyRuleset, outcome: Outcome, around: set[int]) -> Json:
    steps = [step for step in outcome.steps if step.kind in _ACTION_KINDS] or outcome.steps[-1:]
    drawn = [mark for step in steps for mark in step.marks if mark.kind != "area"]
    picture = draw_position(
        ruleset, outcome.position, marks.write_marks(drawn, outcome.position), Framing(around)
    )
    return {
        "picture": picture,
        "lines": [step.text for step in steps]
        + ["What follows depends on dice or a draw."] * outcome.awaits_dice,
    }


def compare(state: TableState, message: Compare) -> Json:
    if len(set(message.lines)) < 2:
        raise Refusal("Pick two different lines to compare.")
    games, history = [*map(state.game_of, message.lines)], state.history
    moments, is_alike = like_moments(games, [line != REAL for line in message.lines])
    found = moment_differences(history, *moments)
    sides = [
        _write_moment(
            history.ruleset_for(moment.position), moment, {name for it in found for name in it.hexes[side]}
        )
        for side, moment in enumerate(moments)
    ]
    return {"sides": sides, "is_alike": is_alike, "differences": difference_rows(found)}


def _write_moment(ruleset: AnyRuleset, moment: Moment, unlike: set[str]) -> Json:
    position = moment.position
    rings = [marks.outline(sorted(map(position.board.grid.parse, unlike)), "target")]
    return {
        "when": moment.when,
        "is_cut_short": moment.is_cut_short,
        "goes_on": moment.goes_on,
        "picture": draw_position(ruleset, position, marks.write_marks(rings, position), Framing()),
    }


QUERIES: Mapping[str, tuple[type, Callable[[TableState, Any], Json]]] = {
    "inspect": (Inspect, inspect),
    "peek": (Peek, peek),
    "query": (ToolQuery, query),
    "outcomes": (AtStep, outcomes),
    "compare": (Compare, compare),
}
