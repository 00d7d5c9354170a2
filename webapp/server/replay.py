"""A game as one HTML file: the table page with its code, its styles and every step inside it."""

import base64
import mimetypes
import posixpath
import re
from dataclasses import replace
from functools import cache

from flask import render_template

from webapp.engine import patches
from webapp.engine.fields import Json
from webapp.engine.game import Game
from webapp.engine.sitting import Sitting
from webapp.formats.assets import ASSETS
from webapp.server.scene import details_of
from webapp.server.table_page import page_data
from webapp.server.table_scene import table_scene

MOST_STEPS = 1000
_MOST_PANELS = 6000
"""Every piece's panels on every step are kept, unless that comes to more than this."""
_IMPORT = re.compile(r"""((?:from|import)\s*")(\.[^"]+\.js)(")""")
_TYPES_ONLY = re.compile(r"/\*\* @import .*?\*/")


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
        modules=_modules("replay.js"),
        inline=_data_url,
        styles=_styles,
        licences={name: _read(f"vendor/{name}/LICENSE").decode() for name in ("lit-html", "inter")},
    )


def _frame(sitting: Sitting, game: Game, keeps_panels: bool) -> Json:
    scene: Json = table_scene(sitting, game) | {"lesson": None, "photo": None, "line": 0, "what_ifs": []}
    pieces = [*scene["tokens"], *scene["markers"]] if keeps_panels else []
    return {"scene": scene, "details": {piece["id"]: details_of(game, piece["id"]) for piece in pieces}}


def _read(path: str) -> bytes:
    return (ASSETS / "static" / path).read_bytes()


def _beside(path: str, relative: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(path), relative))


def _data_url(path: str, content: bytes | None = None) -> str:
    kind = mimetypes.guess_type(path)[0] or "application/octet-stream"
    return f"data:{kind};base64,{base64.b64encode(content or _read(path)).decode()}"


@cache
def _modules(entry: str) -> dict[str, str]:
    """An import map. A module in a data URL cannot import by a relative path, so each gets a bare name."""
    found, waiting = dict[str, str](), [entry]
    while waiting:
        if (path := waiting.pop()) not in found:
            source, imported = _with_bare_imports(path)
            found[path] = _data_url(path, source.encode())
            waiting += imported
    return found


def _with_bare_imports(path: str) -> tuple[str, list[str]]:
    source = _TYPES_ONLY.sub("", _read(path).decode())
    imported = [_beside(path, found[2]) for found in _IMPORT.finditer(source)]
    return _IMPORT.sub(lambda found: f"{found[1]}{_beside(path, found[2])}{found[3]}", source), imported


@cache
def _styles(path: str) -> str:
    text = re.sub(
        r'url\("(.+?)"\)', lambda found: f'url("{_data_url(_beside(path, found[1]))}")', _read(path).decode()
    )
    return re.sub(r'@import "(.+?)";', lambda found: _styles(_beside(path, found[1])), text)
