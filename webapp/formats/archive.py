"""A whole table, with its history, as one JSON file."""

import base64
import json
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Any, Literal

from pydantic import Base64Bytes, BaseModel, Field, ValidationError

from webapp.engine.documents import adapter
from webapp.engine.errors import Refusal
from webapp.engine.fields import OFF_BOARD, Name
from webapp.engine.history import WHOLE_EVERY, Cursor, History, Node
from webapp.formats.photos import clean_photo
from webapp.formats.syntax import has_broken_character
from webapp.rulesets import load_ruleset, ruleset_names
from webapp.study.sitting import HEXES_IN_A_NOTE, MOST_WHAT_IFS, REAL, TableState

ARCHIVE_FORMAT = 2
LATEST_PHOTOS_KEPT = 5
LARGEST_ARCHIVE = 50_000_000
_FORMAT_KEY = "hexplain_table"


@dataclass(frozen=True)
class LogEntry:
    who: str
    text: str
    is_ruling: bool = False


@dataclass(frozen=True)
class KeptPhoto:
    id: str
    media_type: str
    data: Base64Bytes


@dataclass(frozen=True)
class Archive:
    title: Name
    ruleset: str
    state: TableState
    nodes: Annotated[Sequence[Node], Field(min_length=1)]
    log: Sequence[LogEntry] = ()
    photos: Annotated[Sequence[KeptPhoto], Field(max_length=LATEST_PHOTOS_KEPT + 1 + MOST_WHAT_IFS)] = ()


def to_json(value: object) -> str:
    return json.dumps(value, default=_plain, separators=(",", ":"))


def _plain(value: object) -> object:
    return base64.b64encode(value).decode() if isinstance(value, bytes) else vars(value)


def write_archive(archive: Archive) -> str:
    return to_json({_FORMAT_KEY: ARCHIVE_FORMAT, **vars(archive)})


def is_archive(data: bytes) -> bool:
    """A tool may have reordered its keys, or saved it as UTF-16."""
    return re.search(rb'"%b"\s*:' % _FORMAT_KEY.encode(), data.replace(b"\0", b"")) is not None


def read_archive(data: bytes, breathe: Callable[[], None] = lambda: None) -> Archive:
    """Every step is checked, so that a damaged file is refused now rather than found out mid-game."""
    try:
        document = json.loads(data)
        # Each format only adds keys to the one before, and their defaults read the older ones.
        if (version := document.pop(_FORMAT_KEY)) not in range(1, ARCHIVE_FORMAT + 1):
            raise Refusal(f"this table is in export format {version}, which needs a newer Hexplain")
        if has_broken_character(document):
            raise ValueError("it holds half of a character")
        archive: Archive = adapter(Archive).validate_python(document)
    except ValidationError as failure:
        error = failure.errors()[0]
        raise Refusal(
            f"the export is damaged at {'.'.join(map(str, error['loc']))}: {error['msg']}"
        ) from None
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise Refusal(f"the export is cut short or damaged: {error}") from None
    if archive.ruleset not in ruleset_names():
        raise Refusal(f'this table uses the ruleset "{archive.ruleset}", which this Hexplain does not have')
    history = History(load_ruleset(archive.ruleset), archive.nodes.__getitem__)
    for index, node in enumerate(archive.nodes):
        try:
            _check_node(history, index, node)
        except Exception as error:  # A position can be wrong in any way at all.
            raise Refusal(f"the export is damaged at step {index} of its history") from error
        breathe()
    if not all(_is_on_one_line(archive.nodes, cursor) for cursor in _cursors(archive)):
        raise Refusal("the export is damaged: it points to steps that are not in its history")
    try:
        _check_extras(history, archive.state)
    except (ValueError, LookupError) as error:
        raise Refusal("the export is damaged in its what-ifs, its notes or its lesson") from error
    return replace(archive, photos=[_encoded_afresh(photo) for photo in archive.photos])


def _encoded_afresh(kept: KeptPhoto) -> KeptPhoto:
    photo = clean_photo(kept.data)
    return KeptPhoto(kept.id, photo.media_type, photo.data)


class _Mark(BaseModel):
    kind: str
    tone: str
    hexes: Annotated[list[str], Field(min_length=1)]


class _Step(BaseModel):
    kind: str
    text: str
    reasons: list[str] = []
    marks: list[_Mark] = []
    focus: str | None = None


class _Change(BaseModel):
    op: Literal["add", "remove", "replace"]
    path: str
    value: Any = None


def _check_node(history: History, index: int, node: Node) -> None:
    _Step.model_validate(node.step)
    adapter(list[_Change]).validate_python(node.change)
    adapter(list[_Change]).validate_python(node.bookmark["start"] if node.bookmark else [])
    parent = history.node(node.parent) if node.parent is not None and 0 <= node.parent < index else None
    depth, chapters = (parent.depth + 1, (parent.chapter, parent.depth + 1)) if parent else (0, (0,))
    is_placed = (
        (node.id, node.depth) == (index, depth)
        and node.chapter in chapters
        and node.parent == (parent and parent.id)
    )
    if not is_placed or (index and not parent) or (depth % WHOLE_EVERY == 0 and node.whole is None):
        raise ValueError("the node is out of place")
    if any(unit.at == OFF_BOARD for unit in history.position(index).units):
        raise ValueError("a unit has no hex")
    if node.bookmark:
        history.bookmark(node)
    if node.origin:
        history.origin(node)


class _Finding(BaseModel):
    text: str
    marks: list[_Mark]


def _check_extras(history: History, state: TableState) -> None:
    if state.line not in (REAL, *(one.number for one in state.what_ifs)):
        raise ValueError("no such line")
    for note in state.notes:
        if len(note.hexes) not in HEXES_IN_A_NOTE[note.kind]:
            raise ValueError("the note has too few or too many hexes")
        for name in note.hexes:
            history.position(note.node).board.grid.parse(name)
    if state.verdict and state.verdict.why_not:
        _Finding.model_validate(state.verdict.why_not)


def _cursors(archive: Archive) -> Iterable[Cursor]:
    state = archive.state
    yield from {state.cursor, *state.redo, *(node.undo for node in archive.nodes if node.undo)}
    for what_if in state.what_ifs:
        yield from (what_if.cursor, *what_if.redo, replace(what_if.cursor, view=what_if.fork))
    if state.verdict:
        yield Cursor(state.verdict.shown_at, state.verdict.asked_at, state.verdict.shown_at)


def _is_on_one_line(nodes: Sequence[Node], cursor: Cursor) -> bool:
    at: int | None = cursor.tip
    for wanted in (cursor.head, cursor.view):
        while at is not None and wanted < at < len(nodes):
            at = nodes[at].parent
        if at != wanted or not 0 <= wanted < len(nodes):
            return False
    return True
