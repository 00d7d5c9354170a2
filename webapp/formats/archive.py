"""A whole table, with its history, as one JSON file. Only a few of its steps are in memory at a time."""

import base64
import json
import sqlite3
from array import array
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain
from typing import IO, Annotated, Any, Generic, Literal, TypeVar

from pydantic import Base64Bytes, BaseModel, Field, ValidationError

from webapp.engine.decisions.bookmarks import Call
from webapp.engine.definition.documents import SeriesReader, adapter
from webapp.engine.definition.ruleset import AnyRuleset
from webapp.engine.history import patches
from webapp.engine.history.tree import WHOLE_AT_LEAST_EVERY, Cursor, History, Node
from webapp.engine.model.errors import Refusal
from webapp.engine.model.fields import Json, Name
from webapp.engine.model.position import AnyPosition
from webapp.formats.games import check_game, is_game_file_name
from webapp.formats.json_stream import JsonMembers
from webapp.formats.photos import clean_photo
from webapp.rulesets import ruleset_for, ruleset_names
from webapp.study.table_state import HEXES_IN_A_NOTE, REAL, SavedState

ARCHIVE_FORMAT = 4
FORMAT_KEY = "hexplain_table"
LISTS = ("nodes", "log", "photos")

T = TypeVar("T")


class _Fetched(Generic[T]):
    """A list whose items are fetched when they are asked for, and not kept."""

    def __init__(self, length: int, fetch: Callable[[int], T]) -> None:
        self._indices, self._fetch = range(length), fetch

    def __getitem__(self, index: int) -> T:
        return self._fetch(self._indices[index])

    def __iter__(self) -> Iterator[T]:
        return map(self._fetch, self._indices)


@dataclass(frozen=True)
class LogEntry:
    who: str
    text: str
    is_ruling: bool = False
    is_replaced: bool = False
    """Whether what it tells of has left the game, by an undo or a correction."""
    node: Annotated[int, Field(ge=0, lt=2**63)] | None = None
    """The first step that it put into the game."""


@dataclass(frozen=True)
class KeptPhoto:
    id: str
    media_type: str
    data: Base64Bytes


@dataclass(frozen=True)
class Heading:
    title: Name
    ruleset: str
    state: SavedState


Part = Heading | str | LogEntry | KeptPhoto


@dataclass(frozen=True)
class Archive(Heading):
    nodes: Iterable[str]
    """Each as JSON, in the order of their ids."""
    log: Iterable[LogEntry] = ()
    photos: Iterable[KeptPhoto] = ()

    def parts(self) -> Iterator[Part]:
        return chain([Heading(self.title, self.ruleset, self.state)], self.nodes, self.log, self.photos)


def read_node(body: str) -> Node:
    node: Node = adapter(Node).validate_json(body)
    return node


def to_json(value: object) -> str:
    return json.dumps(value, default=_plain, separators=(",", ":"))


def _plain(value: object) -> object:
    return base64.b64encode(value).decode() if isinstance(value, bytes) else vars(value)


def write_archive(archive: Archive) -> Iterator[str]:
    heading = Heading(archive.title, archive.ruleset, archive.state)
    yield to_json({FORMAT_KEY: ARCHIVE_FORMAT, **vars(heading)}).removesuffix("}")
    for key in LISTS:
        yield f',"{key}":['
        for index, item in enumerate(getattr(archive, key)):
            yield "," * (index > 0) + (item if key == "nodes" else to_json(item))
        yield "]"
    yield "}"


@contextmanager
def read_archive(file: IO[bytes]) -> Iterator[Archive]:
    """Every step is checked, so that a damaged file is refused now rather than found out mid-game."""
    with closing(sqlite3.connect("")) as scratch:  # A temporary file, which goes when it is closed.
        archive, nodes = _unpack(file, scratch)
        _check_history(archive, nodes)
        for _ in archive.log:  # Fetching an entry checks it.
            pass
        yield archive


def _unpack(file: IO[bytes], scratch: sqlite3.Connection) -> tuple[Archive, _Fetched[Node]]:
    """The keys may come in any order, so nothing can be checked until all have been read."""
    scratch.execute("CREATE TABLE items (list, number, body, PRIMARY KEY (list, number))")
    heading: Json = {}
    counts: Counter[str] = Counter()
    try:
        for key, value in JsonMembers(file, LISTS):
            if key in LISTS:
                scratch.execute("INSERT INTO items VALUES (?, ?, ?)", (key, counts[key], to_json(value)))
                counts[key] += 1
            elif key in (FORMAT_KEY, *Heading.__annotations__):
                heading[key] = value
    except ValueError as error:
        raise Refusal(f"the export is cut short or damaged: {error}") from None

    def fetched(key: str, model: type[T], then: Callable[[T], T] = lambda it: it) -> _Fetched[T]:
        def fetch(index: int) -> T:
            rows = scratch.execute("SELECT body FROM items WHERE list = ? AND number = ?", (key, index))
            return then(_validated(model, json.loads(rows.fetchone()[0]), key, index))

        return _Fetched(counts[key], fetch)

    if FORMAT_KEY not in heading:
        raise Refusal("this is not an exported table")
    # Each format only adds keys to the one before, and their defaults read the older ones.
    if (version := heading[FORMAT_KEY]) not in range(1, ARCHIVE_FORMAT + 1):
        if type(version) is not int:
            raise Refusal(f"the export is damaged at {FORMAT_KEY}: it should be a whole number")
        raise Refusal(f"this table is in export format {version!s:.20}, which needs a newer Hexplain")
    nodes = fetched("nodes", Node)
    archive = Archive(
        **vars(_validated(Heading, heading)),
        nodes=map(to_json, nodes),
        log=fetched("log", LogEntry),
        photos=fetched("photos", KeptPhoto, _encoded_afresh),
    )
    return archive, nodes


def _validated(model: type[T], value: Any, *place: str | int) -> T:
    try:
        valid: T = adapter(model).validate_python(value)
    except ValidationError as failure:
        error = failure.errors()[0]
        where = ".".join(map(str, (*place, *error["loc"])))
        raise Refusal(f"the export is damaged at {where}: {error['msg']}") from None
    return valid


def _encoded_afresh(kept: KeptPhoto) -> KeptPhoto:
    photo = clean_photo(kept.data)
    return KeptPhoto(kept.id, photo.media_type, photo.data)


def _check_history(archive: Archive, nodes: _Fetched[Node]) -> None:
    if archive.ruleset not in ruleset_names() and not is_game_file_name(archive.ruleset):
        raise Refusal(
            f'this table uses the ruleset "{archive.ruleset:.80}", which this Hexplain does not have'
        )
    parents, reader = array("q"), SeriesReader(_checked_ruleset_for)
    for index, node in enumerate(nodes):
        if index % WHOLE_AT_LEAST_EVERY == 0:  # A history holds on to thousands of the nodes it reads.
            history = History(_checked_ruleset_for, nodes.__getitem__)
        try:
            _check_node(history, reader, index, node)
        except sqlite3.Error:
            raise
        except Exception as error:  # A position can be wrong in any way at all.
            raise Refusal(f"the export is damaged at step {index} of its history") from error
        parents.append(-1 if node.parent is None else node.parent)
        if node.undo:
            _check_cursor(parents, node.undo)
    for cursor in _cursors(archive.state):
        _check_cursor(parents, cursor)
    try:
        _check_extras(history, archive.state)
    except (ValueError, LookupError) as error:
        raise Refusal("the export is damaged in its what-ifs, its notes or its lesson") from error


def _checked_ruleset_for(position: AnyPosition | Json) -> AnyRuleset:
    if not isinstance(position, dict):
        return ruleset_for(position)
    if "game" not in position and position["ruleset"] in ruleset_names():
        return ruleset_for(position)
    if not is_game_file_name(position["ruleset"]):
        raise ValueError("the ruleset is unknown")
    _check_game_text(position["game"])
    return ruleset_for(position)


@lru_cache(maxsize=2)
def _check_game_text(text: str) -> None:
    check_game(json.loads(text))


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


class _Origin(BaseModel):
    start: list[_Change]
    call: str | None
    replies: list[Any]
    steps_seen: int


def _check_node(history: History, reader: SeriesReader, index: int, node: Node) -> None:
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
    if not is_placed or (index and not parent) or (depth % WHOLE_AT_LEAST_EVERY == 0 and node.whole is None):
        raise ValueError("the node is out of place")
    if any(unit.at is None for unit in reader.read(history.document(index)).units):
        raise ValueError("a unit has no hex")
    if node.bookmark:
        history.bookmark(node)
    if node.origin:
        # Unlike `history.origin`, the reader passes over the units that it has checked, nearly all.
        assert parent
        if call := _Origin.model_validate(node.origin).call:
            Call.parse(call)
        reader.read(patches.apply(history.document(parent.id), node.origin["start"]))


class _Explanation(BaseModel):
    text: str
    marks: list[_Mark]


def _check_extras(history: History, state: SavedState) -> None:
    if state.line not in (REAL, *(one.number for one in state.what_ifs)):
        raise ValueError("no such line")
    for note in state.notes:
        if len(note.hexes) not in HEXES_IN_A_NOTE[note.kind]:
            raise ValueError("the note has too few or too many hexes")
        for name in note.hexes:
            history.position(note.node).board.grid.parse(name)
    if state.verdict and state.verdict.why_not:
        _Explanation.model_validate(state.verdict.why_not)


def _cursors(state: SavedState) -> Iterable[Cursor]:
    yield from (state.cursor, *state.redo)
    for what_if in state.what_ifs:
        yield from (what_if.cursor, *what_if.redo, replace(what_if.cursor, view=what_if.fork))
    if state.verdict:
        yield Cursor(state.verdict.shown_at, state.verdict.asked_at, state.verdict.shown_at)


def _check_cursor(parents: Sequence[int], cursor: Cursor) -> None:
    at = cursor.tip
    for wanted in (cursor.head, cursor.view):
        while 0 <= wanted < at < len(parents):
            at = parents[at]
        if at != wanted or not 0 <= wanted < len(parents):
            raise Refusal("the export is damaged: it points to steps that are not in its history")
