"""What a browser is sent about a game: things to draw, and never the position itself."""

from collections.abc import Collection
from dataclasses import replace
from functools import lru_cache
from itertools import takewhile
from weakref import ref

from webapp.engine.corrections.panels import hex_panel, with_corrections
from webapp.engine.decisions.questions import Topic
from webapp.engine.decisions.steps import credit
from webapp.engine.definition.documents import plain
from webapp.engine.definition.ruleset import AnyRuleset
from webapp.engine.display.game_icons import PICTURES
from webapp.engine.display.marks import area, outline, write_marks
from webapp.engine.history.differences import Difference, board_changes, brought_up_to_date, differences
from webapp.engine.history.game import Game
from webapp.engine.history.presses import ends_a_press
from webapp.engine.history.tree import History, Node
from webapp.engine.model.copying import altered
from webapp.engine.model.fields import Json
from webapp.engine.model.position import AnyPosition
from webapp.engine.turns.explaining import HEX_PREFIX
from webapp.engine.turns.rounds import turn_order
from webapp.formats import manual
from webapp.hexes.board import Board
from webapp.server.instructions import instruction_of
from webapp.server.primary import primary_of
from webapp.server.scene_types import (
    GameScene,
    ShownStep,
    Timeline,
    UnveiledBoard,
    WrittenBoard,
    WrittenDetails,
    WrittenRuleset,
)


def scene_of(game: Game, automatic: Collection[Topic]) -> GameScene:
    ruleset, position = _with_its_order_kept(game.ruleset, game.position), game.position
    display, focus = ruleset.display, game.view.step.get("focus")
    tokens = ruleset.tokens(position)
    return {
        "title": position.title,
        "ruleset": _ruleset(ruleset, position),
        "is_what_if": position.real_until is not None,
        "round": position.round,
        "board": _board(ruleset.visible_board(position)),
        "photo": vars(position.photo) if position.photo else None,
        "marks": write_marks(display.marks(position), position),
        "panels": [plain(panel) for panel in display.panels(position)],
        "automatic": {topic: topic in automatic for topic in ruleset.asks},
        "tokens": [vars(token) for token in tokens],
        "pictures": {token.picture: PICTURES[token.picture] for token in tokens if token.picture},
        "markers": [vars(marker) for marker in ruleset.markers(position)],
        "order": [
            vars(group) | {"entries": [*map(vars, group.entries)]}
            for group in turn_order(ruleset, position, focus)
        ],
        "step": _step(game),
        "timeline": _timeline(game),
        "primary": primary_of(game),
        "result": None if game.is_under_way or not (result := ruleset.result_of(position)) else vars(result),
        "focus": focus and (_details(game, ruleset, focus) or _last_details(game, focus)),
    }


def _with_its_order_kept(ruleset: AnyRuleset, position: AnyPosition) -> AnyRuleset:
    """Several parts of a scene ask who acts in this position, and that sorts every enemy."""
    groups = ruleset.acting_groups(position)
    return altered(ruleset, acting_groups=lambda it: groups if it is position else ruleset.acting_groups(it))


def unveiled_board(ruleset: AnyRuleset, position: AnyPosition) -> UnveiledBoard | None:
    """Only for the host. None if it would add nothing."""
    whole, marks = ruleset.editing.unveiled(position), ruleset.editing.marks(position)
    if whole is position and not marks:
        return None
    tokens = [it for it in ruleset.tokens(whole) if it.id not in position.by_id]
    known = {it.id for it in ruleset.display.markers(position)}
    return {
        "board": _board(ruleset.visible_board(whole)),
        "tokens": [vars(token) for token in tokens],
        "pictures": {token.picture: PICTURES[token.picture] for token in tokens if token.picture},
        "markers": [vars(marker) for marker in ruleset.markers(whole) if marker.id not in known],
        "marks": write_marks(marks, position),
    }


def _ruleset(ruleset: AnyRuleset, position: AnyPosition) -> WrittenRuleset:
    attack = ruleset.procedures.get("attack")
    return {
        "title": ruleset.title,
        "manual_page": position.ruleset if position.ruleset in manual.page_names() else None,
        "rules": manual.rule_texts(ruleset.rules),
        "works_out_attacks": attack is not None and len(attack.parameters) == 2,
        "asks_for_attacks": "ask-attack" in ruleset.procedures,
    }


def details_of(game: Game, subject: str) -> WrittenDetails | None:
    return _details(game, game.ruleset, subject)


def _details(game: Game, ruleset: AnyRuleset, subject: str) -> WrittenDetails | None:
    position = game.position
    own = (node.step for node in reversed(_so_far(game)) if node.step.get("unit") == subject)
    rows = next((step["rows"] for step in own if "rows" in step), None)
    if (details := ruleset.display.details(position, subject, rows)) is None:
        return _hex_details(game, subject)
    return {
        "subject": subject,
        "unit": plain(with_corrections(ruleset, position, subject, details.unit)),
        "trait": plain(details.trait),
        "squad": plain(details.squad),
        "marks": write_marks(details.marks, position),
    }


def _last_details(game: Game, subject: str) -> WrittenDetails | None:
    """For a unit that has just left the board: the panels that it last had, with nothing to press."""
    for node in takewhile(lambda node: _concerns(node, game, subject), reversed(_so_far(game))):
        if node.parent is None:
            break
        if details := details_of(replace(game, cursor=replace(game.cursor, view=node.parent)), subject):
            return {
                "subject": subject,
                "unit": _without_controls(details["unit"]) | {"note": "fallen"},
                "trait": _without_controls(details["trait"]),
                "squad": _without_controls(details["squad"]),
                "marks": [],
            }
    return None


def _concerns(node: Node, game: Game, subject: str) -> bool:
    return not game.view.is_stepped or subject in (node.step.get("focus"), *node.step.get("targets", ()))


def _without_controls(panel: Json) -> Json:
    return panel | {"widgets": [widget for widget in panel["widgets"] if not _is_control(widget)]}


def _is_control(part: object) -> bool:
    if isinstance(part, dict):
        return bool(part.get("procedure")) or any(map(_is_control, part.values()))
    return isinstance(part, list) and any(map(_is_control, part))


def selection_of(game: Game, subject: str) -> WrittenDetails | None:
    """A unit that was picked by hand also shows where it can move."""
    details, position = details_of(game, subject), game.position
    if details and (unit := position.by_id.get(subject)):
        reach = game.ruleset.geometry.reach(position, unit)
        details["marks"] += write_marks([area(reach, "reach", f"Where {unit.label} can move")], position)
    return details


def _hex_details(game: Game, subject: str) -> WrittenDetails | None:
    if not subject.startswith(HEX_PREFIX):
        return None
    try:
        at = game.position.board.grid.parse(subject.removeprefix(HEX_PREFIX))
    except ValueError:
        return None
    panel = hex_panel(game.ruleset, game.position, at)
    return {
        "subject": subject,
        "unit": plain(panel),
        "marks": write_marks([outline([at], "selected")], game.position),
    }


@lru_cache(maxsize=64)
def _board(board: Board) -> WrittenBoard:
    return {
        "layout": board.layout,
        "rows": list(board.rows),
        "legend": {symbol: plain(terrain) for symbol, terrain in board.legend.items()},
        "walls": [[board.grid.name(place) for place in wall] for wall in sorted(board.walls)],
    }


def _so_far(game: Game) -> list[Node]:
    return game.chapter[: game.view.depth - game.view.chapter + 1]


def _step(game: Game) -> ShownStep:
    """A player's action is shown with all that followed from it, since nobody steps through one."""
    step = game.view.step
    earlier = [] if game.view.is_stepped else [node.step for node in _so_far(game)[:-1] if not node.bookmark]
    first, *rest = [step, *earlier] if game.view.bookmark else [*earlier, step]
    return {
        "node": game.view.id,
        "kind": first["kind"],
        "text": first["text"],
        "reasons": first.get("reasons", []),
        "sequel": " ".join(step["text"] for step in rest),
        "source": "ruling" if first.get("ruling") else first.get("source"),
        "credit": credit(first),
        "rules": first.get("rules", []),
        "marks": [mark for step in (first, *rest) for mark in step.get("marks", ())],
        "board_changes": _board_changes(game),
        "instruction": instruction_of(game),
        "undone": game.just_undone(),
        "aside": first.get("aside"),
        "question": first.get("question"),
    }


def _board_changes(game: Game) -> list[str]:
    """What the last turn changed on the real board. It stays while the players take their own."""
    history = game.history
    earlier = history.back_from(game.view.id)
    end = next((node for node in earlier if node.is_stepped or node.step["kind"] == "battle"), None)
    if end is None or not end.is_stepped or (end.id == game.view.id and (end.bookmark or game.is_under_way)):
        return []
    start, finish, found = _turn_differences(ref(history), end.id)
    if end.id != game.view.id:
        found = brought_up_to_date(history.ruleset_for, found, start, finish, game.position)
    return board_changes(found)


@lru_cache(maxsize=8)
def _turn_differences(weak: ref[History], end: int) -> tuple[AnyPosition, AnyPosition, list[Difference]]:
    """The positions before and after the turn that ends here, and how they differ."""
    history = weak()  # The cache must not keep the history of a table that has been left.
    assert history is not None
    first = history.node(end).chapter
    before = next(node.id for node in history.back_from(end) if node.depth < first)
    start, finish = history.position(before), history.position(end)
    return start, finish, differences(history.ruleset_for, start, finish)


def _timeline(game: Game) -> Timeline:
    view, cursor = game.view, game.cursor
    ends_a_round = view.step["kind"] == "end" and any(change["path"] == "/round" for change in view.change)
    return {
        "round": game.position.round - ends_a_round,  # The step's own. Its position is already in the next.
        "number": view.depth - view.chapter + 1,
        "reached": min(len(game.chapter), game.head.depth - view.chapter + 1),
        "count": len(game.chapter),
        "is_stepped": view.is_stepped,
        "is_under_way": game.is_under_way,
        "is_open_ended": game.chapter[-1].bookmark is not None,
        "before_turn": game.chapter[0].parent if view.is_stepped else None,
        "has_previous": view.parent is not None,
        "has_next": cursor.view != cursor.tip,
        "ends_a_press": ends_a_press(game.chapter, view.depth - view.chapter),
        "is_looking_back": cursor.view != cursor.head,
        "can_undo": game.head.undo is not None,
        "can_redo": bool(game.undone),
        "can_start_turn": not game.is_mid_turn,
    }
