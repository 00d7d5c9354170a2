"""Gives a position a game of its own: a copy of the built-in one, or a new one."""

from webapp.editor.draft import WHILE_EMPTY, Draft
from webapp.editor.game.parts import PLAIN_TRAIT
from webapp.engine.decisions.steps import Step
from webapp.engine.definition.documents import write_position
from webapp.engine.definition.editing import usual_kinds
from webapp.engine.model.errors import Refusal
from webapp.engine.model.fields import Json
from webapp.formats.scenario import check_document

_OF_THE_TABLE = ("format", "seed", "thrown", "real_until")
_PIECES: list[Json] = [
    {"id": "hero-1", "kind": "hero", "number": 1, "at": "C2"},
    {"id": "hero-2", "kind": "hero", "number": 2, "at": "C6", "hp": 7, "max_hp": 10},
    {"id": "grunt-1", "kind": "grunt", "at": "F4"},
    {"id": "archer-1", "kind": "archer", "at": "H2"},
]
_MAP = """
. . . . . . . . . .
. . . . f . . . . .
. . . . f . . . . .
. . . . . . . . . .
. . . . . # . . . .
. . . . . # . . . .
. . . . . . . . . .
"""


def copy_game(draft: Draft) -> Step:
    title, as_game = draft.ruleset.title, draft.ruleset.editing.as_game
    if as_game is None or "game" in draft.document:
        raise Refusal(f"{title} is not a built-in game that can be copied.")
    if draft.position.turn:
        raise Refusal("Step to the end of the enemies’ turn first.")
    document = as_game(draft.position)
    if document["description"] == WHILE_EMPTY:
        del document["description"]
    copied = check_document(document)
    return Step(
        "edit", f"Copied {title} as {copied.ruleset.title}, which this table now plays.", copied.position
    )


def new_game(draft: Draft) -> Step:
    """With a few pieces, so that there is a turn to forecast from the first edit."""
    kinds = {kind["id"]: kind for kind in usual_kinds()}
    units = [{"side": "enemy", **kinds[it["kind"]], "name": it["kind"].title(), **it} for it in _PIECES]
    document = {key: it for key, it in write_position(draft.position).items() if key in _OF_THE_TABLE} | {
        "title": "First battle",
        "ruleset": "my-game.toml",
        "game": {"game": 1, "title": "My game", "traits": {"fighter": PLAIN_TRAIT}},
        "board": {"layout": draft.position.board.layout, "map": _MAP},
        "kinds": [*kinds.values()],
        "units": units,
    }
    return Step("edit", "Started a new game, on a fresh board.", check_document(document).position)
