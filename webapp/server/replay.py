"""A game as one HTML file: the table page with its code, its styles and every step inside it."""

from dataclasses import replace

from flask import render_template

from webapp.engine import patches
from webapp.engine.fields import Json
from webapp.engine.game import Game
from webapp.server.bundles import data_url, modules, read_static, styles
from webapp.server.scene import details_of
from webapp.server.table_page import page_data
from webapp.server.table_scene import table_scene
from webapp.study.sitting import Sitting

MOST_STEPS = 1000
_MOST_PANELS = 6000
"""Every piece's panels on every step are kept, unless that comes to more than this."""


def replay(sitting: Sitting, game: Game, title: str) -> str:
    first = max(0, min(game.view.depth, game.head.depth - MOST_STEPS + 1))
    nodes = game.history.between(first, game.cursor.head)[:MOST_STEPS]
    keeps_panels = len(nodes) * len(game.position.units) <= _MOST_PANELS
    frames, before = [], dict[str, object]()
    for node in nodes:
        frame = _frame(sitting, replace(game, cursor=replace(game.cursor, view=node.id)), keeps_panels)
        frames.append(patches.diff(before, frame))
        before = frame
        sitting.breathe()
    data = page_data(game) | {"recording": {"frames": frames, "opens_at": game.view.depth - first}}
    return render_template(
        "replay.html",
        title=title,
        data=data,
        modules=modules("replay.js"),
        inline=data_url,
        styles=styles,
        licences={name: read_static(f"vendor/{name}/LICENSE").decode() for name in ("lit-html", "inter")},
    )


def _frame(sitting: Sitting, game: Game, keeps_panels: bool) -> Json:
    scene: Json = table_scene(sitting, game) | {"lesson": None, "photo": None, "line": 0, "what_ifs": []}
    pieces = [*scene["tokens"], *scene["markers"]] if keeps_panels else []
    return {"scene": scene, "details": {piece["id"]: details_of(game, piece["id"]) for piece in pieces}}
