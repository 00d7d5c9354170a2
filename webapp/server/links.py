"""Links between pages. They are relative, so they hold under whatever path a proxy serves them."""

import posixpath
from typing import Any

from flask import redirect, request, url_for
from werkzeug.wrappers import Response


def link(endpoint: str, **values: Any) -> str:
    target = url_for(endpoint, **values)
    relative = posixpath.relpath(target, request.path.rpartition("/")[0] or "/")
    return f"{relative}/" if target.endswith("/") else relative


def go_to(endpoint: str, **values: Any) -> Response:
    return redirect(link(endpoint, **values), 303)
