"""A game as one HTML file: the table page with its code, its styles and every step inside it."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from webapp.engine.definition.documents import plain
from webapp.engine.display import game_icons
from webapp.engine.display.views import Panel
from webapp.engine.display.widgets import Text
from webapp.engine.history import patches
from webapp.engine.history.game import Game
from webapp.engine.history.tree import Cursor
from webapp.engine.model.fields import Json
from webapp.server.bundles import REPLAY_ROOT, data_url, read_static, replay_modules, replay_styles
from webapp.server.fragments import render_without_links
from webapp.server.scene import details_of
from webapp.server.scene_types import WrittenDetails
from webapp.server.table_page import page_data
from webapp.server.table_scene import table_scene
from webapp.study.table_state import TableState
from webapp.words import count, listing

MOST_STEPS = 1000
MOST_PANELS = 20_000
"""Pieces times steps, as each piece's panels are worked out afresh on each step."""
_NO_PANELS = Text("This replay is too long to hold this piece’s panels on this step.")


def replay(
    state: TableState, game: Game, title: str, photo_urls: Callable[[set[str]], dict[str, str]]
) -> str:
    first = max(0, min(game.view.depth, game.head.depth - MOST_STEPS + 1))
    nodes = game.history.between(first, game.cursor.head)[:MOST_STEPS]
    opens_at, last = game.view.depth - first, nodes[-1].id
    affordable = MOST_PANELS // max(1, len(_pieces(table_scene(state, game))))
    panels_from, panels_left = min(opens_at, len(nodes) - affordable), MOST_PANELS
    frames, before, with_panels = [], dict[str, object](), []
    photos = set[str]()
    for index, node in enumerate(nodes):
        seen = replace(game, cursor=Cursor(last, node.id, last))
        scene: Json = table_scene(state, seen) | {"lesson": None, "photo": None, "line": 0, "what_ifs": []}
        scene["timeline"]["has_previous"] = index > 0
        photos.update(token["photo"] for token in scene["tokens"] if token["photo"])
        if keeps_panels := index >= panels_from and panels_left > 0:
            panels_left -= len(_pieces(scene))
            with_panels.append(_moment(scene))
        frame: Json = {"scene": scene, "details": dict(_details(seen, scene, keeps_panels))}
        frames.append(patches.diff(before, frame))
        before = frame
    left_out = [*_steps_left_out(first, game.head.depth - nodes[-1].depth)]
    if len(with_panels) < len(nodes):
        left_out.append(
            f"Every unit has its panels from {with_panels[0]} to {with_panels[-1]}. "
            "Elsewhere, only the one that acts has."
        )
    recording = {"frames": frames, "opens_at": opens_at, "left_out": " ".join(left_out)}
    data = page_data(state) | {"recording": recording, "photos": photo_urls(photos)}
    return render_without_links(
        "replay.html",
        title=title,
        data=data,
        modules=replay_modules(),
        root=REPLAY_ROOT,
        inline=data_url,
        styles=replay_styles(),
        licences={name: read_static(f"vendor/{name}/LICENSE").decode() for name in ("lit-html", "inter")}
        | {"game-icons": game_icons.LICENCE},
    )


def _pieces(scene: Json) -> list[Json]:
    return [*scene["tokens"], *scene["markers"]]


def _details(game: Game, scene: Json, keeps_panels: bool) -> Iterator[tuple[str, WrittenDetails | None]]:
    for piece in _pieces(scene):
        if keeps_panels or piece["id"] == game.view.step.get("focus"):
            yield piece["id"], details_of(game, piece["id"])
        else:
            panel = plain(Panel(piece["label"], widgets=[_NO_PANELS]))
            yield piece["id"], {"subject": piece["id"], "unit": panel, "marks": []}


def _moment(scene: Json) -> str:
    timeline = scene["timeline"]
    when = f"step {timeline['number']}" if timeline["is_stepped"] else "the players’ move"
    return f"{when} of round {timeline['round']}"


def _steps_left_out(before: int, after: int) -> Iterator[str]:
    ends = [f"{end} {count(many, 'step')}" for end, many in (("first", before), ("last", after)) if many]
    if ends:
        yield f"This replay leaves out the game’s {listing(ends)}."
