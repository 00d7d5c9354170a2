"""What a browser is sent about a game: things to draw, and never the position itself."""

from dataclasses import asdict
from functools import lru_cache

from webapp.engine.fields import Json
from webapp.engine.game import Game
from webapp.engine.history import Node
from webapp.engine.steps import credit
from webapp.hexes.board import Board


def scene_of(game: Game) -> Json:
    display, position = game.history.ruleset.display, game.position
    focus = game.view.step.get("focus")
    return {
        "round": position.round,
        "board": _board(position.board),
        "tokens": [vars(token) for token in display.tokens(position)],
        "markers": [vars(marker) for marker in display.markers(position)],
        "order": [asdict(group) for group in display.turn_order(position, focus)],
        "step": _step(game),
        "timeline": _timeline(game),
        "focus": focus and details_of(game, focus),
    }


def details_of(game: Game, subject: str) -> Json | None:
    position = game.position
    own = (node.step for node in reversed(_so_far(game)) if node.step.get("unit") == subject)
    rows = next((step["rows"] for step in own if "rows" in step), None)
    if (details := game.history.ruleset.display.details(position, subject, rows)) is None:
        return None
    return {
        "subject": subject,
        "unit": asdict(details.unit),
        "trait": asdict(details.trait),
        "squad": asdict(details.squad),
        "marks": [mark.write(position.board.grid) for mark in details.marks if mark.hexes],
    }


@lru_cache(maxsize=64)
def _board(board: Board) -> Json:
    return {
        "layout": board.layout,
        "rows": list(board.rows),
        "legend": {symbol: asdict(terrain) for symbol, terrain in board.legend.items()},
        "walls": [[board.grid.name(place) for place in wall] for wall in sorted(board.walls)],
    }


def _so_far(game: Game) -> list[Node]:
    return game.chapter[: game.view.depth - game.view.chapter + 1]


def _is_turn(game: Game) -> bool:
    return game.position.turn is not None or game.view.step["kind"] == "end"


def _step(game: Game) -> Json:
    """A player's action is shown with all that followed from it, since nobody steps through one."""
    first, *rest = [game.view.step] if _is_turn(game) else [node.step for node in _so_far(game)]
    return {
        "node": game.view.id,
        "kind": first["kind"],
        "text": first["text"],
        "reasons": [*first.get("reasons", ()), *(step["text"] for step in rest)],
        "source": first.get("source"),
        "credit": credit(first),
        "marks": [mark for step in (first, *rest) for mark in step.get("marks", ())],
    }


def _timeline(game: Game) -> Json:
    view, cursor = game.view, game.cursor
    return {
        "number": view.depth - view.chapter + 1,
        "reached": min(len(game.chapter), game.head.depth - view.chapter + 1),
        "count": len(game.chapter),
        "is_turn": _is_turn(game),
        "has_previous": view.parent is not None,
        "has_next": cursor.view != cursor.tip,
        "is_looking_back": cursor.view != cursor.head,
        "can_undo": game.head.undo is not None,
        "can_start_turn": not game.is_mid_turn,
    }
