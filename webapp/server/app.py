"""Puts the Flask application together."""

import mimetypes
from tempfile import SpooledTemporaryFile
from typing import IO, Any

import gevent
from flask import Flask, Request, Response, render_template, request
from flask.typing import ResponseReturnValue
from flask_compress import Compress
from flask_socketio import SocketIO
from socketio.packet import Packet
from werkzeug.exceptions import HTTPException

from webapp.engine.model.errors import Refusal
from webapp.formats.assets import ASSETS
from webapp.server import browsers
from webapp.server.addresses import Addresses
from webapp.server.downloads import downloads
from webapp.server.editor_files import editor_files
from webapp.server.lesson_form import lesson_form
from webapp.server.links import go_to, link
from webapp.server.lobby import lobby
from webapp.server.manual_pages import manual_pages
from webapp.server.next_map import next_map
from webapp.server.sockets import TableSockets
from webapp.server.table_page import table_page
from webapp.server.tables import Tables


class _UploadedFile(SpooledTemporaryFile[bytes]):
    def write(self, data: Any) -> int:
        gevent.sleep(0)  # Receiving never waits for a browser on the same computer.
        return super().write(data)


class _Request(Request):
    def _get_file_stream(self, *_arguments: Any, **_named: Any) -> IO[bytes]:
        return _UploadedFile(max_size=500_000)


class _TextPacket(Packet):  # type: ignore[misc]
    uses_binary_events = False
    """Or every message would be searched for bytes, which takes longer than writing it."""


def create_app(tables: Tables, addresses: Addresses) -> Flask:
    mimetypes.add_type("text/javascript", ".js")  # Windows may say text/plain, which stops modules loading.
    app = Flask(__name__, static_folder=ASSETS / "static", template_folder=ASSETS / "templates")
    app.request_class = _Request
    # A route that takes files raises this, once it has checked the key.
    app.config["MAX_CONTENT_LENGTH"] = 100_000
    # Pages hold keys, which compressing them beside text of someone else's choosing could give away.
    app.config.update(COMPRESS_MIMETYPES=["text/css", "text/javascript", "image/svg+xml"])
    Compress(app)
    app.add_template_global(link)
    for pages in (lobby, table_page, downloads, editor_files, next_map, lesson_form, manual_pages):
        app.register_blueprint(pages)
    app.before_request(_take_owner_key)
    app.after_request(browsers.keep_cookie)
    app.after_request(_add_safety_headers)
    for status in (403, 404):
        app.register_error_handler(status, _error_page)
    app.register_error_handler(Refusal, _refusal_page)
    # Handlers run concurrently, so that long work cannot hold up a pong. Each seat keeps its own in order.
    # The empty list turns off Socket.IO's own check of origins, which the guard makes for every request.
    socketio = SocketIO(  # type: ignore[call-arg]
        app,
        async_mode="gevent",
        async_handlers=True,
        cors_allowed_origins=[],
        serializer=_TextPacket,
        manage_session=False,
    )
    app.extensions.update(
        tables=tables, addresses=addresses, sockets=TableSockets(socketio, tables, addresses)
    )
    app.wsgi_app = addresses.guard(app.wsgi_app)  # type: ignore[assignment]
    return app


def _take_owner_key() -> ResponseReturnValue | None:
    """The key leaves the address bar at once, so that it is not passed on with a copied link."""
    if "owner" not in request.args or request.endpoint not in ("lobby.index", "table.page"):
        return None
    browsers.remember_owner()
    return go_to(request.endpoint, **(request.view_args or {}))


def _error_page(error: HTTPException) -> ResponseReturnValue:
    cause = error.description if request.blueprint else "There is no page at this address."
    return render_template("missing.html", cause=cause), error.code or 404


def _refusal_page(refusal: Refusal) -> ResponseReturnValue:
    return render_template("missing.html", cause=str(refusal)), 400


def _add_safety_headers(response: Response) -> Response:
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "same-origin"
    return response
