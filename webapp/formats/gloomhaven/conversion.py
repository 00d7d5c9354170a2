"""Makes a Focus scenario of a board file, monsters and a party."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from webapp.engine.model.fields import LONGEST_NAME, Json
from webapp.engine.model.position import FORMAT
from webapp.engine.model.terrain import LONGEST_SIDE, OPEN
from webapp.formats.gloomhaven.action_words import spaced
from webapp.formats.gloomhaven.board_file import BoardFile
from webapp.formats.gloomhaven.coordinates import length, minus
from webapp.formats.gloomhaven.layout import Layout, lay_out
from webapp.formats.gloomhaven.monster_files import MonsterFiles
from webapp.formats.gloomhaven.monster_types import MonsterTypes
from webapp.formats.model_files import BadFile
from webapp.formats.scenario import Scenario, check_document
from webapp.hexes.board import NO_HEX
from webapp.hexes.grid import Axial, column_letters
from webapp.words import listing, printable

RULESET = "focus"
MOST_CHARACTERS = 6
_RULES = {"fh": "frosthaven", "jotl": "jaws"}
_SYMBOLS = {"wall": "#", "obstacle": "o", "trap": "t", "hazard": "z", "difficult-terrain": "r"}
"""Where overlays share a hex, the first counts."""
_START = "starting-location"
_NOT_IN_THE_FILE = "The goal, special rules, treasure and what each trap does are in the scenario book."


class Character(NamedTuple):
    name: str
    hp: int = 10


@dataclass(frozen=True)
class SetUp:
    party: Sequence[Character]
    level: int
    monsters: str
    """The edition of Secretariat's to take them from."""
    rules: str
    """Focus's edition."""


class Conversion(NamedTuple):
    scenario: Scenario
    notes: list[str]
    """What the files lack, or hold in vain."""


def usual_party(size: int) -> list[Character]:
    return [Character(f"Character {number}") for number in range(1, size + 1)]


def usual_rules(monsters: str) -> str:
    return _RULES.get(monsters, "first")


def _monster_names(board: BoardFile, layout: Layout) -> list[str]:
    return [*dict.fromkeys([*(it.name for it in layout.monsters), *board.additional_monsters])]


def likeliest_edition(board: BoardFile, files: MonsterFiles) -> str:
    """The one that has most of the scenario's monsters."""
    names = set(_monster_names(board, lay_out(board)))
    held = Counter(key.edition for key in files.texts if key.kind == "monster" and key.name in names)
    return max(files.editions, key=lambda it: (held[it], usual_rules(it) == "first"), default="")


class _Frame:
    """The smallest odd-r board that holds some hexes."""

    def __init__(self, hexes: set[Axial]) -> None:
        top = min(r for _, r in hexes)
        left = min(q + (r - top) // 2 for q, r in hexes)
        self.spots = {(q, r): (q + (r - top) // 2 - left, r - top) for q, r in hexes}
        """Each hex's column and row."""
        self.columns, self.rows = (1 + max(along) for along in zip(*self.spots.values(), strict=True))

    def name(self, at: Axial) -> str:
        column, row = self.spots[at]
        return f"{column_letters(column)}{row + 1}"

    def in_order(self, hexes: set[Axial]) -> list[Axial]:
        return sorted(hexes, key=self.spots.__getitem__)

    def names(self, hexes: set[Axial]) -> list[str]:
        return [self.name(at) for at in self.in_order(hexes)]


def _symbol(layout: Layout, at: Axial) -> str:
    return next((symbol for kind, symbol in _SYMBOLS.items() if at in layout.overlays[kind]), OPEN)


def _board_table(layout: Layout, frame: _Frame) -> Json:
    symbols = {spot: _symbol(layout, at) for at, spot in frame.spots.items()}
    rows = (" ".join(symbols.get((x, y), NO_HEX) for x in range(frame.columns)) for y in range(frame.rows))
    walls = [
        frame.names({at, near})
        for at in frame.in_order(layout.hexes)
        for near in layout.around(at)
        if at < near and layout.is_walled(at, near)
    ]
    return {"layout": "odd-r", "map": "\n".join(rows) + "\n", "walls": walls}


def _party_hexes(layout: Layout, frame: _Frame, rooms: list[set[Axial]], size: int) -> list[Axial]:
    """Starting hexes, and if those run out, the nearest floor."""
    starts = layout.overlays[_START] - layout.doors or {next(iter(layout.tiles))}
    taken = {it.at for it in layout.monsters}
    floor = {at for room in rooms if room & starts for at in room - taken if _symbol(layout, at) == OPEN}
    if len(floor) < size:
        raise BadFile([f"its first room has no space for {size} characters"])
    return sorted(frame.in_order(floor), key=lambda at: min(length(minus(at, it)) for it in starts))[:size]


def _monster_entries(layout: Layout, frame: _Frame) -> Iterator[tuple[str, Json]]:
    """Each with the key that lists it. A second on one hex waits, and set-up finds it a free one."""
    taken, numbers = set[Axial](), Counter[str]()
    for at, name, ranks in layout.monsters.elements():
        numbers[name] += 1
        entry = {"id": f"{name[:70]}-{numbers[name]}", "side": "enemy", "monster": name, "ranks": [*ranks]}
        yield "waiting" if at in taken else "units", entry | {"at": frame.name(at)}
        taken.add(at)


def _notes(layout: Layout, types: MonsterTypes) -> Iterator[str]:
    kinds = types.types.values()
    if names := [it["name"] for it in kinds if not it.get("levels")]:
        yield f"There is no data for {listing(names)}, so Hexplain will ask for stats and initiatives."
    if names := [it["name"] for it in kinds if it.get("levels") and "deck" not in it]:
        yield f"There is no deck for {listing(names)}, so Hexplain will ask for initiatives."
    if names := [f"{name} from “{edition}”" for name, edition in types.borrowed.items()]:
        yield f"Taken from another set of monsters: {listing(names)}."
    if names := [
        spaced(it) for it, at in layout.overlays.items() if at and it not in (*_SYMBOLS, _START, "treasure")
    ]:
        yield f"These overlays are left as plain floor: {listing(names)}."


def scenario_from(board: BoardFile, files: MonsterFiles, set_up: SetUp, file_name: str) -> Conversion:
    """Raises `BadFile`."""
    layout = lay_out(board)
    types = MonsterTypes(files, set_up.monsters, set_up.level, len(set_up.party))
    types.add(_monster_names(board, layout))
    try:
        scenario = check_document(_document(board, layout, types, set_up))
    except BadFile as error:
        raise BadFile([f"{file_name}: {message}" for message in error.messages]) from None
    return Conversion(scenario, [*map(printable, _notes(layout, types))])


def _document(board: BoardFile, layout: Layout, types: MonsterTypes, set_up: SetUp) -> Json:
    frame, starts = _Frame(layout.hexes), layout.overlays[_START]
    if max(frame.columns, frame.rows) > LONGEST_SIDE:
        raise BadFile(
            [f"its map is {frame.columns}×{frame.rows}; the limit is {LONGEST_SIDE}×{LONGEST_SIDE}"]
        )
    # A door with a monster in it is open.
    doors, rooms = (
        layout.doors - {it.at for it in layout.monsters} - layout.overlays["wall"],
        list(layout.rooms()),
    )
    party = zip(set_up.party, _party_hexes(layout, frame, rooms, len(set_up.party)), strict=True)
    figures: dict[str, list[Json]] = {"waiting": []}
    figures["units"] = [
        {"id": f"character-{number}", "name": it.name, "side": "player", "at": frame.name(at), "hp": it.hp}
        for number, (it, at) in enumerate(party, 1)
    ]
    for key, entry in _monster_entries(layout, frame):
        figures[key].append(entry)
    where = f"Characters may start on {listing(frame.names(starts), 'or', most=30)}. " * bool(starts)
    return {
        "format": FORMAT,
        "ruleset": RULESET,
        "title": printable(board.title)[:LONGEST_NAME],
        "description": where + _NOT_IN_THE_FILE,
        "options": {"edition": set_up.rules, "level": set_up.level},
        "board": _board_table(layout, frame),
        "doors": frame.names(doors),
        "rooms": [
            {"id": f"room-{number}", "hexes": frame.names(room), "closed": not room & starts}
            for number, room in enumerate(sorted(rooms, key=lambda room: not room & starts), 1)
        ],
        "monsters": [*types.types.values()],
        "decks": [*types.decks.values()],
        **figures,
    }
