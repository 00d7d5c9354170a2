"""What the primary button does next."""

from collections.abc import Iterable
from itertools import chain

from webapp.engine import Marker, Participant
from webapp.engine.definition.documents import plain
from webapp.engine.history.game import Game
from webapp.engine.history.presses import actor_of, is_action, press_after
from webapp.engine.turns.calls import ENEMY_TURN, find_procedure
from webapp.server.scene_types import Primary


def primary_of(game: Game) -> Primary:
    cursor, ruleset, position = game.cursor, game.ruleset, game.position
    if cursor.view != cursor.head:
        return {"does": "return", "label": "Back to now"}
    if game.view.bookmark:
        return {"does": "answer", "label": _usual_answer(game)}
    if len(game.chapter) > game.view.depth - game.view.chapter + 1:
        return {"does": "play", "label": _next_press(game)}
    if not game.is_under_way and ruleset.result_of(position):
        return {"does": "next-battle", "label": "Next battle"}
    if action := ruleset.next_action(position):
        plays_on = not action.disabled and find_procedure(ruleset, action.procedure).is_stepped
        return {"does": "run", "label": action.label, "action": plain(action), "plays_on": plays_on}
    return {"does": ENEMY_TURN, "label": "Enemy turn"}


def _usual_answer(game: Game) -> str:
    question = game.view.step["question"]
    if question["kind"] == "chance":
        return "Pick at random"
    if not (options := question["options"]):
        return "Confirm"
    usual = next((it for it in options if it["value"] == question["suggestion"]), options[0])
    is_bare = usual["label"].isdigit() or (usual["at"] and question["topic"] != "route")
    return f"Pick {usual['label']}" if is_bare else str(usual["label"])


def _next_press(game: Game) -> str:
    """It names whoever acts next, unless that would give away dice that are yet to be seen."""
    steps = press_after(game.chapter, game.view.depth - game.view.chapter)
    first = next((it for it in steps if it.throws_dice or it.bookmark or is_action(it)), None)
    if not game.position.turn:
        return "Carry on"
    if first is None or first.step["kind"] == "sleep":
        return "End the turn"
    return _naming(game, actor_of(first) or "")


def _naming(game: Game, actor: str) -> str:
    """A base or a boarder is named too, but not a hero on whom an effect works."""
    ruleset, position = game.ruleset, game.position
    if (unit := position.by_id.get(actor)) and unit.side == "enemy":
        return "Next enemy" if unit.at in ruleset.display.hidden_hexes(position) else f"Next: {unit.label}"
    members = (it for group in ruleset.acting_groups(position) for it in group.members)
    named: Iterable[Marker | Participant] = chain(ruleset.display.markers(position), members)
    return next((f"Next: {it.label}" for it in named if it.id == actor), "Carry on")
