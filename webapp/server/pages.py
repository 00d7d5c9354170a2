"""The lobby, the table page and their pictures."""

import time
from collections.abc import Sequence

from flask import Blueprint, Response, abort, current_app, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

from webapp.engine import art
from webapp.engine.errors import Refusal
from webapp.engine.words import count
from webapp.formats.picture import draw_position
from webapp.formats.scenario import BadScenario, Scenario, read_scenario
from webapp.formats.syntax import TOO_LARGE
from webapp.scenarios import samples
from webapp.server.tables import Table, Tables

pages = Blueprint("pages", __name__)


def _tables() -> Tables:
    tables: Tables = current_app.extensions["tables"]
    return tables


def _table(key: str) -> Table:
    return _tables().open(key) or abort(404, "There is no table at this link.")


def _sample(name: str) -> Scenario:
    return samples().get(name) or abort(404, "There is no sample of that name.")


def _lobby(faults: Sequence[str] = ()) -> str:
    return render_template(
        "lobby.html", samples=samples(), tables=_tables().store.latest_first(), faults=faults
    )


@pages.get("/")
def lobby() -> str:
    return _lobby()


@pages.post("/tables")
def start_table() -> ResponseReturnValue:
    try:
        key = _tables().start(_chosen_scenario())
    except BadScenario as error:
        return _lobby(error.messages), 400
    except Refusal as refusal:
        return _lobby([str(refusal)]), 400
    return redirect(url_for(".table", key=key), 303)


def _chosen_scenario() -> Scenario:
    if "sample" in request.form:
        return _sample(request.form["sample"])
    if upload := request.files.get("file"):
        return read_scenario(upload.read(), upload.filename or "The file")
    raise Refusal("Choose a scenario file first.")


@pages.get("/t/<key>")
def table(key: str) -> str:
    opened = _table(key)
    shapes = {
        "radius": art.HEX_RADIUS,
        "glyphs": opened.game.history.ruleset.glyphs,
        "tokens": art.TOKEN_SHAPES,
    }
    return render_template("table.html", table=opened, art=shapes)


@pages.get("/t/<key>/picture.svg")
def table_picture(key: str) -> Response:
    game = _table(key).game
    picture = draw_position(game.history.ruleset, game.history.position(game.cursor.head))
    return Response(picture, mimetype="image/svg+xml")


@pages.get("/samples/<name>.svg")
def sample_picture(name: str) -> Response:
    sample = _sample(name)
    return Response(draw_position(sample.ruleset, sample.position), mimetype="image/svg+xml")


@pages.errorhandler(413)
def too_large(_error: HTTPException) -> ResponseReturnValue:
    return _lobby([TOO_LARGE]), 413


@pages.app_errorhandler(404)
def not_found(error: HTTPException) -> ResponseReturnValue:
    cause = error.description if request.endpoint else "There is no page at this address."
    return render_template("missing.html", cause=cause), 404


@pages.app_template_filter()
def ago(moment: float) -> str:
    minutes = int(time.time() - moment) // 60
    for unit, length in (("day", 1440), ("hour", 60), ("minute", 1)):
        if minutes >= length:
            return f"{count(minutes // length, unit)} ago"
    return "just now"
