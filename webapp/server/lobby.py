"""The lobby: starting tables, and looking after the ones that a browser hosts."""

import errno
import io
import secrets
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from functools import cache

import gevent
from flask import Blueprint, Response, abort, current_app, jsonify, redirect, render_template, request
from flask.typing import ResponseReturnValue
from gevent.lock import Semaphore
from pydantic import BaseModel, ValidationError

from webapp.editor.board_edits import blank_scenario
from webapp.engine.model.errors import Refusal
from webapp.engine.model.fields import LONGEST_NAME
from webapp.engine.model.position import AnyPosition
from webapp.engine.model.terrain import LAYOUT_WORDS, LONGEST_SIDE
from webapp.formats.archive import Archive, write_archive
from webapp.formats.gloomhaven import conversion
from webapp.formats.model_files import BadFile
from webapp.formats.picture import draw_position
from webapp.formats.scenario import Scenario
from webapp.formats.uploads import MOST_FILES
from webapp.hexes.grid import Layout
from webapp.rulesets import load_ruleset, ruleset_names
from webapp.scenarios import lessons, samples
from webapp.server import browsers
from webapp.server.browsers import held_keys, remember, tables
from webapp.server.chosen_files import Unanswered
from webapp.server.commands import AskAgain, RenameTable
from webapp.server.downloads import download
from webapp.server.edits import Extent
from webapp.server.gloomhaven_import import game_name
from webapp.server.jobs import Job
from webapp.server.keys import Access
from webapp.server.links import go_to, link
from webapp.server.opening import read_uploads
from webapp.server.sockets import NO_TABLE
from webapp.server.store import TableRecord
from webapp.server.table_page import hosted
from webapp.server.tables import first_archive, saving, with_own_dice
from webapp.server.threads import in_thread
from webapp.server.worker import Remote
from webapp.study.lessons import standing_grade
from webapp.words import count, printable

lobby = Blueprint("lobby", __name__)

_BYTES_A_SECOND = 200_000
"""An upload is allowed a second more for each of these, as an export may be of any size."""


_loading = Semaphore()


def _load_built_ins() -> None:
    """The first time, that loads every ruleset, which must not hold up the tables that are playing."""
    with _loading:
        for load in (samples, lessons):
            if not load.cache_info().currsize:
                in_thread(load)


def _held_tables() -> list[tuple[Access, TableRecord]]:
    held = [(access, tables().store.record(access.table_id)) for access in held_keys()]
    return sorted(held, key=lambda pair: -pair[1].updated)


def _by_ruleset(scenarios: Mapping[str, Scenario]) -> dict[str, dict[str, AnyPosition]]:
    return {
        ruleset: {name: it.position for name, it in scenarios.items() if it.position.ruleset == ruleset}
        for ruleset in ruleset_names()
    }


@cache
def _pictured() -> dict[str, str]:
    """For each ruleset's card, its first sample with no hidden rooms, which would be plain grey."""
    shown = ((name, it) for name, it in samples().items() if not it.ruleset.display.hidden_hexes(it.position))
    return {it.position.ruleset: name for name, it in reversed([*shown])}


def _page(faults: Sequence[str] = ()) -> str:
    _load_built_ins()
    held = _held_tables()
    return render_template(
        "lobby.html",
        samples=_by_ruleset(samples()),
        pictured=_pictured(),
        lessons=_by_ruleset(lessons()),
        tried={record.saved.lesson for _, record in held if record.saved.verdict},
        tables=[(access, record) for access, record in held if record.saved.lesson not in lessons()],
        rulesets={name: load_ruleset(name) for name in ruleset_names()},
        importing_ruleset=conversion.RULESET,
        layouts=LAYOUT_WORDS,
        longest_side=LONGEST_SIDE,
        faults=faults,
        kept_monsters=[(it, game_name(it), n) for it, n in tables().store.monsters.counts().items()],
        may_start=browsers.may_start_tables(),
        owners_link=_owners_link() if browsers.is_owner() else None,
    )


def _owners_link() -> str:
    lobby = next(iter(browsers.addresses().public), request.host_url)
    return f"{lobby}?owner={tables().store.keys.owner}"


@lobby.before_request
def _check_who_starts_tables() -> ResponseReturnValue | None:
    """Before the request's body is read, since a large one would go to the disk."""
    is_starting = request.endpoint in ("lobby.start", "lobby.start_blank", "lobby.start_lesson")
    if is_starting and not browsers.may_start_tables():
        return _refusal(["Only whoever runs this Hexplain can start a table or a lesson here."], 403)
    return None


@lobby.after_request
def _never_keep_the_page(response: Response) -> Response:
    """Or the browser's Back would show the tables as they were."""
    if response.mimetype == "text/html":
        response.cache_control.no_store = True
    return response


def _sample(name: str) -> Scenario:
    _load_built_ins()
    return samples().get(name) or abort(404, "There is no sample of that name.")


@lobby.get("/")
def index() -> str:
    return _page()


@lobby.get("/samples/<name>.svg")
def sample_picture(name: str) -> Response:
    return Response(_draw_sample(name), mimetype="image/svg+xml")


@cache
def _draw_sample(name: str) -> str:
    sample = _sample(name)
    return draw_position(sample.ruleset, sample.position)


@lobby.post("/tables")
def start() -> ResponseReturnValue:
    request.max_content_length = sys.maxsize  # An export may be of any size.
    request.max_form_parts = MOST_FILES + 20
    with saving():  # A large upload goes to a temporary file.
        name = request.form.get("sample")
    if name is None:
        return _open_files()
    sample = _in_variant(_sample(name), request.form.get("variant"))
    return go_to("table.page", key=tables().start(with_own_dice(sample)))


def _in_variant(scenario: Scenario, variant: str | None) -> Scenario:
    if not (variant and (variants := scenario.ruleset.editing.variants)):
        return scenario
    if variant not in variants.names:
        raise Refusal(f"Pick the {variants.label.lower()}.")
    return replace(scenario, position=variants.apply(scenario.position, variant))


class _NewBoard(BaseModel):
    ruleset: str
    layout: Layout
    columns: Extent
    rows: Extent
    variant: str | None = None


@lobby.post("/boards")
def start_blank() -> ResponseReturnValue:
    try:
        wanted = _NewBoard.model_validate(request.form.to_dict())
    except ValidationError:
        raise Refusal(f"A new board needs a layout, and 1 to {LONGEST_SIDE} columns and rows.") from None
    if wanted.ruleset not in ruleset_names():
        raise Refusal("Pick one of the rulesets.")
    key = tables().add(tables().workers.run(_blank, wanted))
    return redirect(f"{link('table.page', key=key)}#edit", 303)


def _blank(wanted: _NewBoard) -> Archive:
    blank = blank_scenario(wanted.ruleset, wanted.layout, wanted.columns, wanted.rows)
    return first_archive(with_own_dice(_in_variant(blank, wanted.variant)))


@lobby.post("/lessons/<name>")
def start_lesson(name: str) -> ResponseReturnValue:
    """A browser has one table for each lesson, and comes back to its question."""
    _load_built_ins()
    lesson = lessons().get(name) or abort(404, "There is no lesson of that name.")
    own = (
        access.key
        for access, record in _held_tables()
        if record.saved.lesson == name and access.role == "host"
    )
    key = next(own, None) or tables().start(lesson, name)
    if (table := tables().open(hosted(key))).ask(standing_grade):
        again = AskAgain(id=secrets.token_hex(8), seen=table.version, do="ask-again")
        current_app.extensions["sockets"].apply(table, again, "Host")
    return go_to("table.page", key=key)


def _open_files() -> ResponseReturnValue:
    files = [it for it in request.files.getlist("file") if it]
    job = Job(extra_seconds=sum(it.seek(0, io.SEEK_END) for it in files) / _BYTES_A_SECOND)
    store = tables().store
    given = [it.filename for it in files], request.form.to_dict(), Remote(store.monsters), *map(Remote, files)
    read = tables().workers.stream(read_uploads, *given, job=job)
    with saving(), closing(read), browsers.stopped_by_hanging_up(job):
        if (opened := next(read)).monsters:
            store.monsters.keep(opened.monsters)
        key = "" if opened.parts is None else store.create(read)
    if opened.waiting:
        tables().keep_waiting(key, opened.waiting)
    address = link("table.page", key=key) + opened.fragment if key else f"{link('.index')}?kept"
    return jsonify(link=address) if _wants_json() else redirect(address, 303)


def _wants_json() -> bool:
    """The page's script does, so that it can keep hold of the files while it asks about them."""
    return request.accept_mimetypes.best == "application/json"


def _refusal(faults: Sequence[str], status: int) -> ResponseReturnValue:
    return jsonify(faults=faults) if _wants_json() else _page(faults), status


@lobby.post("/monsters/forget")
def forget_monsters() -> ResponseReturnValue:
    if not browsers.may_start_tables():
        abort(403, "Only whoever runs this Hexplain can do that.")
    with saving():
        tables().store.monsters.forget(request.form.get("edition", ""))
    return go_to(".index")


@lobby.post("/owner")
def replace_owner() -> ResponseReturnValue:
    if not browsers.is_owner():
        abort(403, "Only whoever runs this Hexplain can do that.")
    with saving():
        hosted_tables = tables().store.keys.replace_owner()
    browsers.start_afresh_as_owner()
    for table_id in hosted_tables:
        current_app.extensions["sockets"].kick(table_id, NO_TABLE, "host")
    return redirect(f"{link('.index')}?replaced#owner", 303)


@lobby.post("/t/<key>/rename")
def rename(key: str) -> ResponseReturnValue:
    table, title = tables().open(hosted(key)), " ".join(request.form.get("title", "").split())
    if not 0 < len(title) <= LONGEST_NAME or printable(title) != title:
        raise Refusal(f"A table’s name is 1 to {LONGEST_NAME} printable characters.")
    renaming = RenameTable(id=secrets.token_hex(8), seen=table.version, title=title)
    current_app.extensions["sockets"].apply(table, renaming, "Host")
    return go_to(".index")


@lobby.post("/t/<key>/copy")
def copy(key: str) -> ResponseReturnValue:
    archive, ending = tables().store.archive(hosted(key)), " (copy)"
    remember(tables().add(replace(archive, title=archive.title[: LONGEST_NAME - len(ending)] + ending)))
    return go_to(".index")


@lobby.post("/t/<key>/delete")
def delete(key: str) -> ResponseReturnValue:
    table_id = hosted(key)
    with saving():
        tables().store.delete(table_id)
    current_app.extensions["sockets"].kick(table_id, "The host has deleted this table.")
    return go_to(".index")


@lobby.get("/t/<key>/export")
def export(key: str) -> Response:
    table = tables().open(hosted(key))
    archive = tables().store.archive(table.id)

    def parts() -> Iterator[str]:
        """Stored text is only passed on, so this needs no worker."""
        with table.stoppable(Job()) as job:
            for part in write_archive(archive):
                if job.is_stopped:  # The browser then sees a failed download, and not a short file.
                    raise ConnectionResetError(errno.ECONNRESET, "The export was stopped.")
                yield part
                gevent.sleep(0)  # Sending never waits for a browser on the same computer.

    naming = download("", archive.title, ".hexplain.json").headers["Content-Disposition"]
    return Response(parts(), mimetype="application/json", headers={"Content-Disposition": naming})


@lobby.errorhandler(BadFile)
@lobby.errorhandler(Refusal)
def refused(error: Exception) -> ResponseReturnValue:
    if isinstance(error, Unanswered) and _wants_json():
        questions = [it._asdict() | {"options": list(it.options.items())} for it in error.questions]
        return jsonify(title=error.title, questions=questions, notes=error.notes, more_files=error.more_files)
    return _refusal(error.messages if isinstance(error, BadFile) else [str(error)], 400)


@lobby.errorhandler(413)
def too_large(_error: Exception) -> ResponseReturnValue:
    return _refusal(["That was too much for this form."], 413)


@lobby.app_template_filter()
def ago(moment: float) -> str:
    minutes = int(time.time() - moment) // 60
    for unit, length in (("day", 1440), ("hour", 60), ("minute", 1)):
        if minutes >= length:
            return f"{count(minutes // length, unit)} ago"
    return "just now"
