"""A step, a turn or a whole game as a file to keep. None holds the seed, a hidden tile or dice to come."""

from collections.abc import Callable, Iterable
from functools import partial
from io import BytesIO
from typing import IO, NamedTuple
from unicodedata import category

from flask import Blueprint, Response, abort, send_file

from webapp.engine.history.game import Game
from webapp.engine.history.tree import Node
from webapp.engine.model.errors import Refusal
from webapp.engine.model.fields import Json
from webapp.formats.markdown import markdown
from webapp.formats.photos import photo_url
from webapp.formats.picture import draw_step
from webapp.formats.picture.raster import rasterise
from webapp.server.browsers import tables
from webapp.server.replay import replay
from webapp.server.table_page import access_by
from webapp.server.tables import Photos
from webapp.study.table_state import Note, TableState

downloads = Blueprint("downloads", __name__)


def download(content: str | bytes | IO[bytes], title: str, ending: str) -> Response:
    data = content.encode() if isinstance(content, str) else content
    file = BytesIO(data) if isinstance(data, bytes) else data
    return send_file(file, as_attachment=True, download_name=f"{_file_name(title)}{ending}")


def _file_name(title: str) -> str:
    """Letters of any script stay, with their accents. A file system allows a name 255 bytes."""
    kept = "".join(char if category(char)[0] in "LMN" or char in "-." else " " for char in title)
    return "_".join(kept.split()).encode()[:200].decode(errors="ignore").strip("._") or "table"


class File(NamedTuple):
    content: str | bytes
    title: str
    ending: str


def _made_by(make: Callable[..., File], key: str, node: int, *arguments: object) -> Response:
    table = tables().open(access_by(key).table_id)
    return download(*table.ask(_make, make, table.title, node, table.photos, *arguments))


def _make(state: TableState, make: Callable[..., File], title: str, node: int, *arguments: object) -> File:
    try:
        game = state.seen_from(node)
    except Refusal as refusal:
        abort(404, str(refusal))
    return make(
        state, game, title if game.position.real_until is None else f"{title} (a what-if)", *arguments
    )


def _photo_urls(photos: Photos, ids: Iterable[str]) -> dict[str, str]:
    """For a file that holds its photos."""
    return {it.id: photo_url(it.media_type, it.data) for it in photos.find([*ids])}


def _round_of(game: Game) -> int:
    """A turn's last step already holds the next round."""
    return game.history.position(game.chapter[0].id).round


def _written_notes(state: TableState, node: Node) -> list[str]:
    notes = (note for note in state.notes_on(node.id) if note.text)
    return [f"{note.who}{''.join(f' on {name}' for name in note.hexes)}: {note.text}" for note in notes]


def _mark_of(note: Note) -> Json:
    return {"kind": "line" if note.kind == "arrow" else "outline", "tone": "note", "hexes": note.hexes}


@downloads.get("/t/<key>/step-<int:node>.<any(svg, png):ending>")
def step(key: str, node: int, ending: str) -> Response:
    return _made_by(_picture, key, node, ending)


def _picture(state: TableState, game: Game, title: str, photos: Photos, ending: str) -> File:
    marks = [*game.view.step.get("marks", ()), *map(_mark_of, state.notes_on(game.view.id))]
    shown = game.view.step | {"marks": marks}
    where = f"{title}, round {_round_of(game)}"
    urls = _photo_urls(photos, (token.photo for token in game.ruleset.tokens(game.position) if token.photo))
    svg = draw_step(game.ruleset, game.position, shown, [*_written_notes(state, game.view), where], urls)
    picture = svg if ending == "svg" else rasterise(svg)
    number = game.view.depth - game.view.chapter + 1
    return File(picture, title, f"-round-{_round_of(game)}-step-{number}.{ending}")


@downloads.get("/t/<key>/turn-<int:node>.md")
def turn(key: str, node: int) -> Response:
    return _made_by(_write_turn, key, node)


def _write_turn(state: TableState, game: Game, title: str, _photos: Photos) -> File:
    nodes = state.to_the_end(game).chapter
    number = _round_of(game)
    notes = [_written_notes(state, one) for one in nodes]
    return File(
        markdown(f"{title}, round {number}", [one.step for one in nodes], notes), title, f"-round-{number}.md"
    )


@downloads.get("/t/<key>/replay-<int:node>.html")
def whole_game(key: str, node: int) -> Response:
    return _made_by(_write_replay, key, node)


def _write_replay(state: TableState, game: Game, title: str, photos: Photos) -> File:
    page = replay(state, state.to_the_end(game), title, partial(_photo_urls, photos))
    return File(page, title, "-replay.html")
