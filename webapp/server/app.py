"""Puts the Flask application together."""

import mimetypes
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import urlsplit

from flask import Flask, Response, abort, request
from flask_socketio import SocketIO

from webapp.formats.syntax import LARGEST_FILE
from webapp.server.pages import pages
from webapp.server.sockets import TableSockets
from webapp.server.tables import Tables

LARGEST_MESSAGE = 64_000
_FORM_OVERHEAD = 10_000


def _asset_root() -> Path:
    """Inside the package once installed, and beside it in a checkout."""
    package = Path(__file__).resolve().parent.parent
    return package if (package / "templates").is_dir() else package.parent


def create_app(tables: Tables, trusted_hosts: Sequence[str] | None = None) -> Flask:
    mimetypes.add_type("text/javascript", ".js")  # Windows may say text/plain, which stops modules loading.
    root = _asset_root()
    app = Flask(__name__, static_folder=root / "static", template_folder=root / "templates")
    app.config.update(MAX_CONTENT_LENGTH=LARGEST_FILE + _FORM_OVERHEAD, TRUSTED_HOSTS=trusted_hosts)
    app.extensions["tables"] = tables
    app.register_blueprint(pages)
    app.before_request(_refuse_foreign_forms)
    app.after_request(_add_safety_headers)
    # Handlers run in order on each connection; run concurrently, they would reorder one player's commands.
    socketio = SocketIO(app, async_mode="gevent", async_handlers=False, max_http_buffer_size=LARGEST_MESSAGE)
    socketio.on_namespace(TableSockets(tables))
    return app


def _refuse_foreign_forms() -> None:
    if request.method == "POST" and request.origin and urlsplit(request.origin).netloc != request.host:
        abort(403, "Another site cannot start a table here.")


def _add_safety_headers(response: Response) -> Response:
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "same-origin"
    return response
