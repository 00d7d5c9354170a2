"""Putting markers on the board, moving units about, and taking either off."""

import copy
from collections.abc import Collection
from typing import Any

from webapp.editor.draft import Draft
from webapp.editor.entries import append_entry
from webapp.editor.form_fields import fields_of
from webapp.editor.sections import section_holding, sections_of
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
    section, names = section_holding(draft.ruleset, path), [*map(draft.position.hex_name, draft.hexes(names))]
    if not section.is_marker:
        raise Refusal(f"{section.title} are not put on the board.")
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


def erase_markers(draft: Draft, names: Collection[str], out_of_areas: Collection[str]) -> int:
    """Takes off those on some hexes, and cuts others out of those that cover an area. Returns how many."""
    touched = 0
    for section in sections_of(draft.ruleset):
        listed = value_at(draft.document, section.path) if section.is_marker else []
        left = [_without(entry, names, out_of_areas) for entry in listed]
        touched += sum(one != other for one, other in zip(listed, left, strict=True))
        listed[:] = filter(None, left)
    return touched


def _without(entry: Any, names: Collection[str], out_of_areas: Collection[str]) -> Any:
    if isinstance(entry, dict) and "hexes" in entry:
        hexes = [name for name in entry["hexes"] if name not in out_of_areas]
        return entry | {"hexes": hexes} if hexes else None
    return None if (entry["at"] if isinstance(entry, dict) else entry) in names else entry


def erase(draft: Draft, names: Collection[str]) -> Step:
    """A unit on a marker goes first."""
    erased, position = draft.hexes(names), draft.position
    units = [unit for unit in position.units if unit.at in erased]
    bare = {position.hex_name(at) for at in erased if at not in position.by_hex}
    draft = draft.without(units)
    draft.touch(erased)
    markers = erase_markers(draft, bare, bare)
    if not (gone := [unit.label for unit in units] + [count(markers, "marker")] * bool(markers)):
        raise Refusal("There is no piece there to take off.")
    return draft.step(f"Took {listing(gone, most=5)} off the board.")


def stamp(draft: Draft, kind: str, name: str) -> Step:
    """As the procedure `add` does, but as part of setting the board up."""
    (added,) = adding.add(draft.ruleset, draft.position, kind, *draft.hexes([name]))
    assert isinstance(added, Step)
    stamped = Draft(draft.ruleset, added.position)
    stamped.touch(draft.hexes([name]))
    return stamped.step(added.text)


def shift(draft: Draft, unit_id: str, name: str) -> Step:
    """Unlike a move, it says where the unit starts."""
    if (unit := draft.position.by_id.get(unit_id)) is None:
        raise Refusal("That unit is no longer on the board.")
    draft.touch([unit.at])
    require_free(draft.position, at := draft.hexes([name])[0])
    draft.document["units"][draft.position.units.index(unit)]["at"] = name = draft.position.hex_name(at)
    return draft.step(f"{unit.label} now stands on {name}.")
