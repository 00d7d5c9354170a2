"""The table page's scripts and styles, to be sent ahead or put inside a replay."""

import base64
import mimetypes
from fnmatch import fnmatch
from functools import cache

from webapp.formats.assets import ASSETS

_STATIC = ASSETS / "static"
_NOT_ON_THE_TABLE_PAGE = ("lobby.js", "editor/*")
"""The editor is fetched when it is first opened."""
_ONLY_LIVE = ("table.js", "net/connection.js", "net/reconnector.js", "vendor/socket.io/*")
_ONLY_IN_A_REPLAY = ("replay.js", "net/recording.js")
_STYLES = (
    *("table", "stepper", "board", "tokens", "marks", "widgets/*"),
    *("panels", "tools", "editor", "form-lines", "roster-import", "game-tab", "dialogs"),
    *("scrolling", "phone", "phone-short", "tv"),
)
"""In the order of the cascade."""
_FONT = "vendor/inter/inter-latin-wght-normal.woff2"
REPLAY_ROOT = "https://replay.invalid/"
"""Where a replay's modules seem to be. Its import map answers for each, so nothing is fetched."""


def read_static(path: str) -> bytes:
    return (_STATIC / path).read_bytes()


def data_url(path: str, content: bytes | None = None) -> str:
    kind = mimetypes.guess_type(path)[0] or "application/octet-stream"
    return f"data:{kind};base64,{base64.b64encode(content or read_static(path)).decode()}"


def _modules_except(*patterns: str) -> list[str]:
    paths = sorted(file.relative_to(_STATIC).as_posix() for file in _STATIC.rglob("*.js"))
    return [path for path in paths if not any(fnmatch(path, pattern) for pattern in patterns)]


@cache
def table_modules() -> list[str]:
    return _modules_except(*_NOT_ON_THE_TABLE_PAGE, *_ONLY_IN_A_REPLAY)


@cache
def replay_modules() -> dict[str, str]:
    """An import map. A module in a data URL has no folder, so its relative paths get one in front."""
    modules = {}
    for path in _modules_except(*_NOT_ON_THE_TABLE_PAGE, *_ONLY_LIVE):
        folder = (REPLAY_ROOT + path).rpartition("/")[0]
        source = read_static(path).decode().replace('"./', f'"{folder}/').replace('"../', f'"{folder}/../')
        modules[REPLAY_ROOT + path] = data_url(path, source.encode())
    return modules


@cache
def table_styles() -> str:
    files = (file for name in _STYLES for file in sorted(_STATIC.glob(f"css/{name}.css")))
    return "\n".join(file.read_text("utf-8") for file in files)


def replay_styles() -> str:
    return read_static("css/base.css").decode().replace(f"../{_FONT}", data_url(_FONT)) + table_styles()
