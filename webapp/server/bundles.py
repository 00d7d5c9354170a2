"""Follows the imports of the page's scripts and styles, so that they can be sent ahead or as one."""

import base64
import mimetypes
import posixpath
import re
from functools import cache

from webapp.formats.assets import ASSETS

_IMPORT = re.compile(r"""((?:from|import)\s*")(\.[^"]+\.js)(")""")
_TYPES_ONLY = re.compile(r"/\*\* @import .*?\*/")


def read_static(path: str) -> bytes:
    return (ASSETS / "static" / path).read_bytes()


def _beside(path: str, relative: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(path), relative))


def data_url(path: str, content: bytes | None = None) -> str:
    kind = mimetypes.guess_type(path)[0] or "application/octet-stream"
    return f"data:{kind};base64,{base64.b64encode(content or read_static(path)).decode()}"


@cache
def modules(entry: str) -> dict[str, str]:
    """An import map. A module in a data URL cannot import by a relative path, so each gets a bare name."""
    found, waiting = dict[str, str](), [entry]
    while waiting:
        if (path := waiting.pop()) not in found:
            source, imported = _with_bare_imports(path)
            found[path] = data_url(path, source.encode())
            waiting += imported
    return found


def _with_bare_imports(path: str) -> tuple[str, list[str]]:
    source = _TYPES_ONLY.sub("", read_static(path).decode())
    imported = [_beside(path, found[2]) for found in _IMPORT.finditer(source)]
    return _IMPORT.sub(lambda found: f"{found[1]}{_beside(path, found[2])}{found[3]}", source), imported


@cache
def styles(path: str) -> str:
    text = re.sub(
        r'url\("(.+?)"\)',
        lambda found: f'url("{data_url(_beside(path, found[1]))}")',
        read_static(path).decode(),
    )
    return re.sub(r'@import "(.+?)";', lambda found: styles(_beside(path, found[1])), text)
