"""Units from a map's objects, as far as the game accepts them."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from webapp.engine.model.errors import Fault
from webapp.engine.model.fields import Json
from webapp.engine.model.ids import IdMaker
from webapp.formats.fault_locations import tables_in
from webapp.formats.maps.imported_map import MapObject
from webapp.formats.model_files import BadFile
from webapp.formats.rosters.cells import read_cell
from webapp.formats.rosters.entry_lists import RosterList
from webapp.formats.rosters.headings import Headings
from webapp.formats.scenario import check_document
from webapp.gamefiles.model import GameFile
from webapp.words import listing

_FROM_THE_MAP = ("id", "side", "at")


@dataclass
class _Candidate:
    placed: MapObject
    unit: Json = field(default_factory=dict)
    properties: dict[str, str] = field(default_factory=dict)
    """The name of the property that gave each key."""
    unused: list[str] = field(default_factory=list)
    why_left_out: str | None = None


def units_from(
    objects: Sequence[MapObject], document: Json, game: GameFile | None = None
) -> tuple[list[Json], list[str]]:
    """The units to add to a sound scenario, and a line on each object or property that is left out."""
    candidates = [_Candidate(placed, why_left_out=_why_no_unit(placed)) for placed in objects]
    if wanted := [one for one in candidates if one.why_left_out is None]:
        _fill_in(wanted, document, game)
    old = document.get("units", [])
    while wanted := [one for one in candidates if one.why_left_out is None]:
        try:
            check_document(document | {"units": [*old, *(one.unit for one in wanted)]}, game)
            break
        except BadFile as error:
            faults = {
                it.path[1]: it for it in error.faults[::-1] if it.path[:1] == ("units",) and it.path[1:]
            }
            at_fault = [(one, faults[index]) for index, one in enumerate(wanted, len(old)) if index in faults]
            if not at_fault:
                raise
        for one, fault in at_fault:
            _mend(one, fault, document.get("kinds", []))
    return [one.unit for one in wanted], [line for one in candidates if (line := _left_out(one))]


def _why_no_unit(placed: MapObject) -> str | None:
    if placed.side and placed.is_hidden:
        return "it is hidden"
    return None if placed.side and placed.at else ""


def _fill_in(candidates: list[_Candidate], document: Json, game: GameFile | None) -> None:
    """A property is read like a roster's column of that name."""
    scenario = check_document(document, game)
    roster = RosterList(scenario.ruleset, scenario.position, ("units",))
    headings = Headings(roster)
    ids = IdMaker(table[key] for table in tables_in(document) for key in ("id", "kind") if key in table)
    for one in candidates:
        label, side, at = one.placed.label, one.placed.side, one.placed.at
        one.unit = {"id": ids.make(label), "name": label, "side": side, "at": at}
        for name, text in one.placed.properties.items():
            key, *inner = headings.column(name.rpartition(".")[2]) or ("id",)
            if inner or key in _FROM_THE_MAP:
                one.unused.append(name)
                continue
            try:
                one.unit[str(key)], one.properties[str(key)] = (
                    read_cell(text, roster.schema.inside(key)),
                    name,
                )
            except ValueError as error:
                one.unused.append(f"{name} ({error})")


def _mend(one: _Candidate, fault: Fault, kinds: Sequence[Json]) -> None:
    """A bad property goes. A key that is needed, such as a squad, comes from the kinds if they all agree."""
    key = str(fault.path[2]) if fault.path[2:] else ""
    usual = [kind[key] for kind in kinds if kind.get(key) and kind.get("side", "enemy") == one.placed.side]
    if key in one.properties:
        one.unused.append(f"{one.properties.pop(key)} ({fault.cause})")
        del one.unit[key]
    elif key not in one.unit and usual and all(value == usual[0] for value in usual):
        one.unit[key] = usual[0]
    else:
        one.why_left_out = fault.cause if key in ("", "at") else f"{key}: {fault.cause}"


def _left_out(one: _Candidate) -> str:
    label = f'"{one.placed.label}" on {one.placed.at or "no hex"}'
    if one.why_left_out is None:
        return f"{listing(one.unused)} of {label}" if one.unused else ""
    return label + (f" ({one.why_left_out})" if one.why_left_out else "")
