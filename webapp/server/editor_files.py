"""The files that go into the editor and come out of it. An upload never makes the server open another."""

import json
import secrets
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import PureWindowsPath
from typing import Annotated

from flask import Blueprint, Response, abort, current_app, jsonify, request
from flask.typing import ResponseReturnValue
from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from webapp.editor import board_edits, map_import, rosters, token_edits
from webapp.editor.draft import Draft
from webapp.editor.game_upload import playing_a_game_file, replace_game
from webapp.editor.roster_preview import looks_like_a_roster, preview_roster
from webapp.engine.decisions.steps import Step
from webapp.engine.display.game_icons import CREDIT, PICTURE_WORDS, PICTURES
from webapp.engine.display.styling import COLOURS
from webapp.engine.history.game import LookingBack
from webapp.engine.model.errors import Refusal
from webapp.engine.model.terrain import Length
from webapp.formats import maps
from webapp.formats.games import game_file_name, read_game
from webapp.formats.held_photos import write_photos
from webapp.formats.model_files import BadFile, parse_file, reading_file
from webapp.formats.photos import LARGEST_PHOTO, Photo, clean_photo, token_photo
from webapp.formats.rosters import RosterChoices, write_roster
from webapp.formats.schema import game_schema, scenario_schema
from webapp.formats.sheets import Sheet, sheet_named
from webapp.formats.straightening import straightened
from webapp.formats.syntax import LARGEST_FILE
from webapp.formats.writing import Notation, write_game, write_scenario
from webapp.gamefiles.position import GamePosition
from webapp.hexes.grid import Layout
from webapp.rulesets import game_text
from webapp.server.browsers import tables
from webapp.server.downloads import download
from webapp.server.edits import UploadedEdit
from webapp.server.jobs import Job, in_thread
from webapp.server.table_page import access_by, hosted
from webapp.server.tables import Table, saving
from webapp.server.waiting_files import sheets_of
from webapp.study.lessons import is_asking
from webapp.words import printable

editor_files = Blueprint("files", __name__)

LATEST_PHOTOS_KEPT = 5
_CORNERS: TypeAdapter[dict[str, tuple[float, float]]] = TypeAdapter(
    Annotated[dict[str, tuple[Length, Length]], Field(min_length=4, max_length=4)]
)
"""Where each of four hexes is seen on the photo."""


def _table(key: str) -> Table:
    return tables().open(hosted(key))


def _uploads(most: int = 2 * LARGEST_FILE) -> dict[str, bytes]:
    """By base name."""
    return {PureWindowsPath(path).name: data for path, data in _uploads_by_path(most).items()}


def _uploads_by_path(most: int) -> dict[str, bytes]:
    request.max_content_length = most + 100_000
    with saving():  # A large upload goes to a temporary file.
        found = {one.filename or "file": one.read() for one in request.files.getlist("file")}
    if not found:
        raise Refusal("Choose a file first.")
    return found


def _shown(name: str) -> str:
    return printable(name)[:80]


def _edit(table: Table, maker: Callable[[Draft], Step]) -> Response:
    command = UploadedEdit(id=secrets.token_hex(8), seen=table.version, maker=maker)
    current_app.extensions["sockets"].apply(table, command, _shown(request.form.get("who", "Host")), Job())
    return jsonify(ok=True)


class _MapChoices(BaseModel):
    terrain: dict[str, Annotated[str, Field(max_length=1)]] = {}
    """A symbol for each kind of cell, or nothing for one that shows what lies under it."""
    layout: Layout | None = None
    sheet: str | None = None
    without_layers: list[str] = Field(default=[], max_length=1000)


def _imported_map(table: Table) -> tuple[str, maps.ImportedMap, dict[str, str]]:
    """With its name, and the terrain that the user assigned."""
    files, board = _uploads_by_path(2 * LARGEST_FILE), table.game.position.board
    try:
        chosen = _MapChoices.model_validate_json(request.form.get("choices", "{}"))
    except ValidationError:
        raise Refusal("Choose a terrain for each kind of tile, and a layout, sheet and layers.") from None
    name, find = maps.map_among(files)
    options = maps.MapOptions(board.legend, chosen.layout, board.layout, chosen.sheet, chosen.without_layers)
    shown = PureWindowsPath(name).name
    return _shown(shown), maps.read_map(files[name], shown, find, options), chosen.terrain


@editor_files.post("/t/<key>/map-preview")
def preview_map(key: str) -> Response:
    """The first half of importing a map: what it would make, for the user to change. Nothing is kept."""
    _, imported, assigned = _imported_map(table := _table(key))
    draft = Draft(table.game.ruleset, table.game.position)
    return jsonify(ok=True, **map_import.preview_map(draft, imported, assigned))


@editor_files.post("/t/<key>/map")
def import_map(key: str) -> Response:
    name, imported, assigned = _imported_map(table := _table(key))
    return _edit(table, lambda draft: map_import.lay_map(draft, imported, assigned, name))


class _RosterForm(RosterChoices, frozen=True):
    sheet: str = ""
    path: str = ""


def _uploaded_roster() -> tuple[str, list[Sheet], _RosterForm]:
    name, data = _uploads().popitem()
    try:
        form = _RosterForm.model_validate_json(request.form.get("choices", "{}"))
    except ValidationError:
        raise Refusal("Those are not choices for a roster. Reload the page.") from None
    return _shown(name), sheets_of(data, _shown(name)), form


@editor_files.post("/t/<key>/roster-columns")
def roster_columns(key: str) -> Response:
    """The first half of importing a roster: what it would do. Nothing is kept."""
    game, (name, sheets, form) = _table(key).game, _uploaded_roster()
    with reading_file(name):
        sheet = sheet_named(sheets, form.sheet or max(sheets, key=looks_like_a_roster).name)
    path = tuple(form.path.split(".")) if form.path else None
    preview = preview_roster(Draft(game.ruleset, game.position), path, sheet, name, form)
    reply = {"ok": True, "sheets": [it.name for it in sheets], "sheet": sheet.name, **preview}
    return Response(json.dumps(reply), mimetype="application/json")  # Unlike jsonify, it keeps the order.


@editor_files.post("/t/<key>/roster-<path>.csv")
def import_roster(key: str, path: str) -> Response:
    table, (name, sheets, form) = _table(key), _uploaded_roster()
    with reading_file(name):
        sheet = sheet_named(sheets, form.sheet)
    return _edit(table, lambda draft: rosters.import_roster(draft, tuple(path.split(".")), sheet, name, form))


@editor_files.post("/t/<key>/waiting-files")
def take_waiting_files(key: str) -> Response:
    hosted(key)
    return jsonify(tables().waiting.pop(key, {}))


@editor_files.get("/t/<key>/roster-<path>.csv")
def export_roster(key: str, path: str) -> Response:
    table = _table(key)
    roster = write_roster(table.game.position, tuple(path.split(".")))
    return download(roster, table.title, f"-{path.rpartition('.')[2]}.csv")


@editor_files.post("/t/<key>/photo")
def import_photo(key: str) -> Response:
    table = _table(key)
    photo = in_thread(clean_photo, _uploads(LARGEST_PHOTO).popitem()[1])
    return _edit_with(
        table, photo, lambda draft, it: board_edits.lay_photo(draft, it, photo.width, photo.height)
    )


@editor_files.post("/t/<key>/token-photo")
def import_token_photo(key: str) -> Response:
    table = _table(key)
    photo, kind = in_thread(token_photo, _uploads(LARGEST_PHOTO).popitem()[1]), request.form.get("kind", "")
    return _edit_with(table, photo, lambda draft, it: token_edits.style_tokens(draft, kind, {"photo": it}))


@editor_files.post("/t/<key>/photo-corners")
def straighten_photo(key: str) -> Response:
    table = _table(key)
    lying, grid = table.game.position.photo, table.game.position.board.grid
    if lying is None or (kept := tables().store.photo(table.id, lying.id)) is None:
        raise Refusal("This board has no photo.")
    try:
        corners = _CORNERS.validate_json(request.form.get("corners", ""))
        hexes = [grid.parse(name) for name in corners]
    except ValidationError:
        raise Refusal("Name four different hexes, and tap each of them on the photo.") from None
    except ValueError as error:
        raise Refusal(f"{error}.") from None
    photo, placed = in_thread(
        lambda data: straightened(data, lying, grid, hexes, [*corners.values()]), kept.data
    )
    return _edit_with(
        table, photo, lambda draft, it: board_edits.replace_photo(draft, lying, replace(placed, id=it))
    )


def _edit_with(table: Table, photo: Photo, maker: Callable[[Draft, str], Step]) -> Response:
    """Keeps a photo, and gives its id to the edit that uses it."""
    store = tables().store
    with saving():
        photo_id = store.add_photo(table.id, photo)
        try:
            reply = _edit(table, lambda draft: maker(draft, photo_id))
        except Refusal:
            store.drop_photos(table.id, [photo_id])
            raise
        store.drop_photos(table.id, _spare_photos(table))
    return reply


def _spare_photos(table: Table) -> list[str]:
    """The latest few stay, for Undo, and so does any that a line of play has now."""
    heads = (table.state.game_of(line).cursor.head for line in table.state.lines)
    in_use = {it for head in heads for it in table.state.history.position(head).photo_ids}
    return [it for it in tables().store.photo_ids(table.id)[:-LATEST_PHOTOS_KEPT] if it not in in_use]


@editor_files.get("/t/<key>/photo-<photo_id>")
def photo(key: str, photo_id: str) -> Response:
    found = tables().store.photo(access_by(key).table_id, photo_id) or abort(404, "There is no such photo.")
    return Response(
        found.data, mimetype=found.media_type, headers={"Cache-Control": "private, max-age=31536000"}
    )


@editor_files.post("/t/<key>/reload")
def reload(key: str) -> Response:
    table = _table(key)
    if (watched := tables().watched.get(table.id)) is None:
        raise Refusal("This table was not started from a file.")
    position = watched.load().position.with_only_photos(tables().store.photo_ids(table.id))

    def make(draft: Draft) -> Step:
        if draft.position.real_until is not None:
            raise Refusal("Go back to the real game first.")
        # An open page has the art of the first ruleset, and that of game files.
        if position.ruleset != table.state.history.position(0).ruleset and not isinstance(
            position, GamePosition
        ):
            raise Refusal("The file now has another ruleset. Start a new table from it.")
        with_photos = {kind: it for kind, it in draft.position.token_styles.items() if it.photo}
        styles = {**position.token_styles, **with_photos}
        return Step(
            "edit",
            f"Reloaded {_shown(watched.path.name)}.",
            replace(position, photo=draft.position.photo, token_styles=styles, real_until=None),
        )

    return _edit(table, make)


@editor_files.get("/t/<key>/position-<int:node>.<any(toml, json):notation>")
def position(key: str, node: int, notation: Notation) -> Response:
    table = _table(key)
    shown = table.state.seen_from(node).position
    lesson = shown.lesson if node == 0 or is_asking(table.state) else None  # Once played, it asks nothing.
    found = (tables().store.photo(table.id, photo_id) for photo_id in sorted(shown.photo_ids))
    photos = {it.id: it.data for it in found if it}
    shown = replace(shown.with_only_photos(photos), title=table.title, lesson=lesson)
    text = write_scenario(shown, notation)
    if photos:
        held = in_thread(partial(write_photos, room=LARGEST_FILE - len(text.encode()) - 100), photos)
        text = write_scenario(shown, notation, photos=held)
    return download(text, table.title, f".{notation}")


@editor_files.get("/t/<key>/game-<int:node>.toml")
def export_game(key: str, node: int) -> Response:
    """A built-in game keeps its own text, comments and all."""
    shown = playing_a_game_file(_table(key).state.seen_from(node).position)
    text = write_game(shown.game) if shown.game else game_text(shown.ruleset)
    return download(text, PureWindowsPath(shown.ruleset).stem, ".toml")


@editor_files.post("/t/<key>/game")
def import_game(key: str) -> Response:
    table, (name, data) = _table(key), _uploads().popitem()
    game = read_game(parse_file(data, _shown(name)))
    return _edit(table, lambda draft: replace_game(draft, game_file_name(name), game))


@editor_files.get("/token-choices.json")
def token_choices() -> Response:
    """All the pictures are too much to send with a page, so the editor asks when it needs them."""
    pictures = [
        {"name": name, "path": path, "words": [word for word, it in PICTURE_WORDS.items() if it == name]}
        for name, path in PICTURES.items()
    ]
    return jsonify(ok=True, pictures=pictures, colours=COLOURS, credit=CREDIT)


@editor_files.get("/game.schema.json")
def schema_of_games() -> Response:
    return Response(json.dumps(game_schema()), mimetype="application/schema+json")


@editor_files.get("/scenario.schema.json")
def schema() -> Response:
    return Response(json.dumps(scenario_schema()), mimetype="application/schema+json")


@editor_files.errorhandler(BadFile)
@editor_files.errorhandler(Refusal)
def refused(error: Exception) -> ResponseReturnValue:
    faults = error.messages if isinstance(error, BadFile) else [str(error)]
    return jsonify(
        ok=False, faults=faults + ["Press Back to now first."] * isinstance(error, LookingBack)
    ), 400


@editor_files.errorhandler(413)
def too_large(_error: Exception) -> ResponseReturnValue:
    limits = f"{LARGEST_FILE // 10**6} MB for a file of text, and {LARGEST_PHOTO // 10**6} MB for a picture"
    return jsonify(ok=False, faults=[f"That file is too large. The limit is {limits}."]), 413
