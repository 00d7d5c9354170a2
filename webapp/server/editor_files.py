"""The files that go into the editor and come out of it. An upload never makes the server open another."""

import json
import secrets
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path, PureWindowsPath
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
from webapp.engine.model.fields import Json
from webapp.engine.model.terrain import Length, Underlay
from webapp.formats import maps
from webapp.formats.games import game_file_name, read_game
from webapp.formats.held_photos import write_photos
from webapp.formats.model_files import BadFile, parse_file, reading_file
from webapp.formats.photos import LARGEST_PHOTO, Photo, clean_photo, token_photo
from webapp.formats.rosters import RosterChoices, write_roster
from webapp.formats.scenario import load_scenario
from webapp.formats.schema import game_schema, scenario_schema
from webapp.formats.sheets import sheet_named
from webapp.formats.straightening import straightened
from webapp.formats.syntax import LARGEST_FILE
from webapp.formats.writing import Notation, write_game, write_scenario
from webapp.gamefiles.position import GamePosition
from webapp.hexes.grid import Layout
from webapp.rulesets import game_text
from webapp.server.browsers import tables
from webapp.server.downloads import download
from webapp.server.edits import UploadedEdit
from webapp.server.table_page import access_by, hosted
from webapp.server.tables import Photos, Table, saving
from webapp.server.waiting_files import sheets_of
from webapp.study.lessons import is_asking
from webapp.study.table_state import TableState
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


def _edit(table: Table, make: Callable[..., Step], *arguments: object) -> Response:
    """A worker runs `make(draft, *arguments)`, so that is where a file is read."""
    command = UploadedEdit(id=secrets.token_hex(8), seen=table.version, maker=make, arguments=arguments)
    current_app.extensions["sockets"].apply(table, command, _shown(request.form.get("who", "Host")))
    return jsonify(ok=True)


class _MapChoices(BaseModel):
    terrain: dict[str, Annotated[str, Field(max_length=1)]] = {}
    """A symbol for each kind of cell, or nothing for one that shows what lies under it."""
    layout: Layout | None = None
    sheet: str | None = None
    without_layers: list[str] = Field(default=[], max_length=1000)


def _uploaded_map() -> tuple[dict[str, bytes], _MapChoices]:
    files = _uploads_by_path(2 * LARGEST_FILE)
    try:
        return files, _MapChoices.model_validate_json(request.form.get("choices", "{}"))
    except ValidationError:
        raise Refusal("Choose a terrain for each kind of tile, and a layout, sheet and layers.") from None


def _read_map(draft: Draft, files: dict[str, bytes], chosen: _MapChoices) -> tuple[str, maps.ImportedMap]:
    """With its name."""
    board = draft.position.board
    options = maps.MapOptions(board.legend, chosen.layout, board.layout, chosen.sheet, chosen.without_layers)
    name, imported = maps.read_map_among(files, options)
    return _shown(name), imported


@editor_files.post("/t/<key>/map-preview")
def preview_map(key: str) -> Response:
    """The first half of importing a map: what it would make, for the user to change. Nothing is kept."""
    return jsonify(ok=True, **_table(key).ask(_preview_map, *_uploaded_map()))


def _preview_map(state: TableState, files: dict[str, bytes], chosen: _MapChoices) -> map_import.MapPreview:
    draft = Draft(state.game.ruleset, state.game.position)
    return map_import.preview_map(draft, _read_map(draft, files, chosen)[1], chosen.terrain)


@editor_files.post("/t/<key>/map")
def import_map(key: str) -> Response:
    return _edit(_table(key), _lay_map, *_uploaded_map())


def _lay_map(draft: Draft, files: dict[str, bytes], chosen: _MapChoices) -> Step:
    name, imported = _read_map(draft, files, chosen)
    return map_import.lay_map(draft, imported, chosen.terrain, name)


class _RosterForm(RosterChoices, frozen=True):
    sheet: str = ""
    path: str = ""


def _uploaded_roster() -> tuple[str, bytes, _RosterForm]:
    name, data = _uploads().popitem()
    try:
        form = _RosterForm.model_validate_json(request.form.get("choices", "{}"))
    except ValidationError:
        raise Refusal("Those are not choices for a roster. Reload the page.") from None
    return _shown(name), data, form


@editor_files.post("/t/<key>/roster-columns")
def roster_columns(key: str) -> Response:
    """The first half of importing a roster: what it would do. Nothing is kept."""
    reply = _table(key).ask(_preview_roster, *_uploaded_roster())
    return Response(json.dumps(reply), mimetype="application/json")  # Unlike jsonify, it keeps the order.


def _preview_roster(state: TableState, name: str, data: bytes, form: _RosterForm) -> Json:
    game, sheets = state.game, sheets_of(data, name)
    with reading_file(name):
        sheet = sheet_named(sheets, form.sheet or max(sheets, key=looks_like_a_roster).name)
    path = tuple(form.path.split(".")) if form.path else None
    preview = preview_roster(Draft(game.ruleset, game.position), path, sheet, name, form)
    return {"ok": True, "sheets": [it.name for it in sheets], "sheet": sheet.name, **preview}


@editor_files.post("/t/<key>/roster-<path>.csv")
def import_roster(key: str, path: str) -> Response:
    return _edit(_table(key), _import_roster, path, *_uploaded_roster())


def _import_roster(draft: Draft, path: str, name: str, data: bytes, form: _RosterForm) -> Step:
    with reading_file(name):
        sheet = sheet_named(sheets_of(data, name), form.sheet)
    return rosters.import_roster(draft, tuple(path.split(".")), sheet, name, form)


@editor_files.post("/t/<key>/waiting-files")
def take_waiting_files(key: str) -> Response:
    hosted(key)
    return jsonify(tables().waiting.pop(key, {}))


@editor_files.get("/t/<key>/roster-<path>.csv")
def export_roster(key: str, path: str) -> Response:
    table = _table(key)
    return download(table.ask(_write_roster, path), table.title, f"-{path.rpartition('.')[2]}.csv")


def _write_roster(state: TableState, path: str) -> str | bytes:
    return write_roster(state.game.position, tuple(path.split(".")))


@editor_files.post("/t/<key>/photo")
def import_photo(key: str) -> Response:
    table = _table(key)
    photo = table.ask(_read_photo, clean_photo, _uploads(LARGEST_PHOTO).popitem()[1])
    return _edit_with(table, photo, board_edits.lay_photo, photo.width, photo.height)


def _read_photo(_state: TableState, read: Callable[[bytes], Photo], data: bytes) -> Photo:
    return read(data)


@editor_files.post("/t/<key>/token-photo")
def import_token_photo(key: str) -> Response:
    table = _table(key)
    photo = table.ask(_read_photo, token_photo, _uploads(LARGEST_PHOTO).popitem()[1])
    return _edit_with(table, photo, _put_on_tokens, request.form.get("kind", ""))


def _put_on_tokens(draft: Draft, photo_id: str, kind: str) -> Step:
    return token_edits.style_tokens(draft, kind, {"photo": photo_id})


@editor_files.post("/t/<key>/photo-corners")
def straighten_photo(key: str) -> Response:
    table = _table(key)
    photo, lying, placed = table.ask(_straighten, table.photos, request.form.get("corners", ""))
    return _edit_with(table, photo, _replace_photo, lying, placed)


def _straighten(state: TableState, photos: Photos, taps: str) -> tuple[Photo, Underlay, Underlay]:
    """The new photo, where the old one lies, and where the new one is to."""
    lying, grid = state.game.position.photo, state.game.position.board.grid
    if lying is None or not (kept := photos.find([lying.id])):
        raise Refusal("This board has no photo.")
    try:
        corners = _CORNERS.validate_json(taps)
        hexes = [grid.parse(name) for name in corners]
    except ValidationError:
        raise Refusal("Name four different hexes, and tap each of them on the photo.") from None
    except ValueError as error:
        raise Refusal(f"{error}.") from None
    photo, placed = straightened(kept[0].data, lying, grid, hexes, [*corners.values()])
    return photo, lying, placed


def _replace_photo(draft: Draft, photo_id: str, lying: Underlay, placed: Underlay) -> Step:
    return board_edits.replace_photo(draft, lying, replace(placed, id=photo_id))


def _edit_with(table: Table, photo: Photo, make: Callable[..., Step], *arguments: object) -> Response:
    """Keeps a photo, for the edit `make(draft, photo_id, *arguments)`."""
    store = tables().store
    with saving():
        photo_id = store.add_photo(table.id, photo)
        try:
            reply = _edit(table, make, photo_id, *arguments)
        except Refusal:
            store.drop_photos(table.id, [photo_id])
            raise
        store.drop_photos(table.id, _spare_photos(table))
    return reply


def _photos_in_use(state: TableState) -> set[str]:
    heads = (state.game_of(line).cursor.head for line in state.lines)
    return {it for head in heads for it in state.history.position(head).photo_ids}


def _spare_photos(table: Table) -> list[str]:
    """The latest few stay, for Undo, and so does any that a line of play has now."""
    in_use = table.ask(_photos_in_use)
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
    watched.changed = None
    return _edit(table, _reload, watched.path, table.ask(_first_ruleset), tables().store.photo_ids(table.id))


def _first_ruleset(state: TableState) -> str:
    return state.history.position(0).ruleset


def _reload(draft: Draft, path: Path, first_ruleset: str, photo_ids: list[str]) -> Step:
    position = load_scenario(path).position.with_only_photos(photo_ids)
    if draft.position.real_until is not None:
        raise Refusal("Go back to the real game first.")
    # An open page has the art of the first ruleset, and that of game files.
    if position.ruleset != first_ruleset and not isinstance(position, GamePosition):
        raise Refusal("The file now has another ruleset. Start a new table from it.")
    with_photos = {kind: it for kind, it in draft.position.token_styles.items() if it.photo}
    styles = {**position.token_styles, **with_photos}
    return Step(
        "edit",
        f"Reloaded {_shown(path.name)}.",
        replace(position, photo=draft.position.photo, token_styles=styles, real_until=None),
    )


@editor_files.get("/t/<key>/position-<int:node>.<any(toml, json):notation>")
def position(key: str, node: int, notation: Notation) -> Response:
    table = _table(key)
    text = table.ask(_write_position, table.photos, table.title, node, notation)
    return download(text, table.title, f".{notation}")


def _write_position(state: TableState, kept: Photos, title: str, node: int, notation: Notation) -> str:
    shown = state.seen_from(node).position
    lesson = shown.lesson if node == 0 or is_asking(state) else None  # Once played, it asks nothing.
    photos = {it.id: it.data for it in kept.find(shown.photo_ids)}
    shown = replace(shown.with_only_photos(photos), title=title, lesson=lesson)
    text = write_scenario(shown, notation)
    if not photos:
        return text
    return write_scenario(
        shown, notation, photos=write_photos(photos, room=LARGEST_FILE - len(text.encode()) - 100)
    )


@editor_files.get("/t/<key>/game-<int:node>.toml")
def export_game(key: str, node: int) -> Response:
    return download(*_table(key).ask(_write_game, node), ".toml")


def _write_game(state: TableState, node: int) -> tuple[str, str]:
    """With its name. A built-in game keeps its own text, comments and all."""
    shown = playing_a_game_file(state.seen_from(node).position)
    text = write_game(shown.game) if shown.game else game_text(shown.ruleset)
    return text, PureWindowsPath(shown.ruleset).stem


@editor_files.post("/t/<key>/game")
def import_game(key: str) -> Response:
    return _edit(_table(key), _replace_game, *_uploads().popitem())


def _replace_game(draft: Draft, name: str, data: bytes) -> Step:
    return replace_game(draft, game_file_name(name), read_game(parse_file(data, _shown(name))))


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
    return Response(json.dumps(tables().workers.run(game_schema)), mimetype="application/schema+json")


@editor_files.get("/scenario.schema.json")
def schema() -> Response:
    return Response(json.dumps(tables().workers.run(scenario_schema)), mimetype="application/schema+json")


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
