"""The table page and its picture."""

from flask import Blueprint, Response, abort, render_template, request

from webapp.engine.display import art
from webapp.engine.model.fields import Json
from webapp.engine.model.terrain import LAYOUT_WORDS, LONGEST_SIDE
from webapp.formats.picture import draw_position
from webapp.server.browsers import remember, tables
from webapp.server.bundles import table_modules, table_styles
from webapp.server.keys import Access, at_least
from webapp.server.scene_types import Art
from webapp.study.table_state import TableState

table_page = Blueprint("table", __name__)


def access_by(key: str) -> Access:
    return tables().store.keys.find(key) or abort(404, "This link does not open a table.")


def hosted(key: str) -> int:
    """The table's id, for its host alone."""
    if (access := access_by(key)).role != "host":
        abort(403, "Only the host can do that.")
    return access.table_id


def page_data(state: TableState) -> Json:
    """What the page needs that never changes. Game files use only the glyphs that every ruleset has."""
    glyphs = state.history.ruleset_at(0).glyphs
    return {
        "art": Art(
            radius=art.HEX_RADIUS, glyphs=dict(glyphs), tokens=art.TOKEN_SHAPES, parts=art.TOKEN_PARTS
        ),
        "layouts": LAYOUT_WORDS,
        "longestSide": LONGEST_SIDE,
    }


@table_page.get("/t/<key>")
def page(key: str) -> str:
    access = access_by(key)
    remember(key)
    table = tables().open(access.table_id)
    data = table.ask(page_data) | {"key": key, "isTv": "tv" in request.args}
    return render_template("table.html", title=table.title, data=data, modules=table_modules())


@table_page.get("/table.css")
def stylesheet() -> Response:
    response = Response(table_styles(), mimetype="text/css")
    response.add_etag()
    response.make_conditional(request)
    return response


@table_page.get("/t/<key>/picture.svg")
def picture(key: str) -> Response:
    return Response(tables().open(access_by(key).table_id).ask(_draw_head), mimetype="image/svg+xml")


def _draw_head(state: TableState) -> str:
    head = state.saved.cursor.head
    return draw_position(state.history.ruleset_at(head), state.history.position(head))


@table_page.post("/t/<key>/stop")
def stop(key: str) -> Json:
    """Not a socket message, which would wait behind the very turn that it is to stop."""
    if not at_least((access := access_by(key)).role, "player"):
        abort(403, "A watcher cannot stop a turn.")
    tables().open(access.table_id).stop_work()
    return {"ok": True}
