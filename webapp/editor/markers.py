"""Putting markers on the board, moving units about, and taking either off."""

import copy
from collections.abc import Collection, Iterable
from typing import Any

from webapp.editor.draft import Draft
from webapp.editor.entries import append_entry, entry_at
from webapp.editor.form_fields import fields_of
from webapp.editor.sections import UNITS, following_unit, section_holding
from webapp.engine.corrections import adding
from webapp.engine.corrections.placing import require_free
from webapp.engine.decisions.steps import Step
from webapp.engine.definition.editing import Section
from webapp.engine.definition.ruleset import AnyRuleset
from webapp.engine.model.errors import KeyPath, Refusal
from webapp.engine.model.position import AnyPosition
from webapp.formats.fault_locations import value_at
from webapp.words import count, listing


def spread_of(ruleset: AnyRuleset, position: AnyPosition, section: Section) -> str:
    """How a marker's entry holds its place: in "at", in "hexes", or with "" by being a hex itself."""
    return next(
        (one["key"] for one in fields_of(ruleset, position, section) if one["key"] in ("at", "hexes")), ""
    )


def put_markers(draft: Draft, path: KeyPath, names: Collection[str]) -> Step:
    section, hexes = section_holding(draft.ruleset, path), draft.hexes(names)
    if not section.is_marker:
        raise Refusal(f"{section.title} are not put on the board.")
    if len(hexes) == 1:
        hexes = sorted(draft.ruleset.editing.fill(draft.position, section, hexes[0]))
    names = [*map(draft.position.hex_name, hexes)]
    fresh = next(iter(section.fresh.values()), {})
    match spread_of(draft.ruleset, draft.position, section):
        case "hexes":
            append_entry(draft, section, copy.deepcopy(fresh) | {"hexes": names})
        case "at":
            for name in names:
                append_entry(draft, section, copy.deepcopy(fresh) | {"at": name})
        case _:
            listed = value_at(draft.document, section.path)
            listed += [name for name in names if name not in listed]
    return draft.step(f"New {section.noun}: {listing(names, most=5)}.")


def erase_markers(
    draft: Draft, sections: Iterable[Section], names: Collection[str], out_of_areas: Collection[str]
) -> int:
    """Takes off those on some hexes, and cuts others out of those that cover an area. Returns how many."""
    touched = 0
    for section in sections:
        listed = value_at(draft.document, section.path)
        left = [_without(entry, names, out_of_areas) for entry in listed]
        touched += sum(one != other for one, other in zip(listed, left, strict=True))
        listed[:] = filter(None, left)
    return touched


def placed_sections(ruleset: AnyRuleset) -> list[Section]:
    """Those of markers, and of units that wait."""
    return [it for it in ruleset.editing.sections if it.is_marker or it.holds == "units"]


def _covered(draft: Draft, section: Section) -> set[str]:
    entries = (it if isinstance(it, dict) else {"at": it} for it in value_at(draft.document, section.path))
    return {name for entry in entries for name in entry.get("hexes", [entry.get("at")])}


def _without(entry: Any, names: Collection[str], out_of_areas: Collection[str]) -> Any:
    if isinstance(entry, dict) and "hexes" in entry:
        hexes = [name for name in entry["hexes"] if name not in out_of_areas]
        return entry | {"hexes": hexes} if hexes else None
    return None if (entry["at"] if isinstance(entry, dict) else entry) in names else entry


def erase(draft: Draft, names: Collection[str]) -> Step:
    """One thing from each hex: a unit before a marker, and a door before the room that it is in."""
    erased, position = draft.hexes(names), draft.position
    units = [unit for unit in position.units if unit.at in erased]
    bare = {position.hex_name(at) for at in erased if at not in position.by_hex}
    draft = draft.without(units)
    draft.touch(erased)
    gone = [unit.label for unit in units]
    for section in sorted(
        placed_sections(draft.ruleset), key=lambda it: (it.is_marker, len(_covered(draft, it)))
    ):
        here, bare = bare & _covered(draft, section), bare - _covered(draft, section)
        if taken := erase_markers(draft, [section], here, here):
            gone.append(count(taken, section.noun if section.holds else "marker"))
    if not gone:
        raise Refusal("There is no piece there to take off.")
    return draft.step(f"Took {listing(gone, most=5)} off the board.")


def stamp(draft: Draft, kind: str, name: str) -> Step:
    """As the procedure `add` does, but as part of setting the board up."""
    require_free(draft.ruleset.editing.unveiled(draft.position), *draft.hexes([name]))
    (added,) = adding.add(draft.ruleset, draft.position, kind, *draft.hexes([name]))
    assert isinstance(added, Step)
    stamped = Draft(draft.ruleset, added.position)
    stamped.touch(draft.hexes([name]))
    return stamped.step(added.text)


def shift(draft: Draft, unit_id: str, name: str) -> Step:
    """Unlike a move, it says where the unit starts."""
    unveiled = draft.ruleset.editing.unveiled(draft.position)
    if (unit := unveiled.by_id.get(unit_id)) is None:
        raise Refusal("That unit is no longer on the board.")
    draft.touch([unit.at])
    require_free(unveiled, at := draft.hexes([name])[0])
    path = following_unit(draft.ruleset, draft.document, (*UNITS.path, unit_id))
    _, entry = entry_at(draft.document, section_holding(draft.ruleset, path), path)
    entry["at"] = name = draft.position.hex_name(at)
    return draft.step(f"{unit.label} now stands on {name}.")
