"""Putting a unit on the board by hand: a fresh one of some kind, or one that has fallen."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import count

from webapp.engine.corrections.placing import require_free
from webapp.engine.decisions.steps import Flow, Step
from webapp.engine.definition.documents import write_position
from webapp.engine.definition.ruleset import AnyRuleset
from webapp.engine.display import marks
from webapp.engine.model.checks import repeated_ids
from webapp.engine.model.errors import Fault, Refusal, suggest
from webapp.engine.model.fields import LONGEST_NAME
from webapp.engine.model.kinds import kind_id, kind_name, units_in, with_kinds
from webapp.engine.model.position import MOST_UNITS, AnyPosition, P, Unit


def templates(ruleset: AnyRuleset, position: AnyPosition) -> list[Unit]:
    """The kinds, and the cards or chips that stand for kinds."""
    return [*position.kinds, *ruleset.editing.more_kinds(position)]


def _copyable(ruleset: AnyRuleset, position: AnyPosition) -> list[Unit]:
    """The best example of a kind comes first, and the fallen last."""
    hidden = ruleset.display.hidden_hexes(position)
    others = (*position.units, *units_in(replace(position, fallen=())), *position.fallen)
    return [*templates(ruleset, position), *(unit for unit in others if unit.at not in hidden)]


def palette(ruleset: AnyRuleset, position: AnyPosition) -> list[Unit]:
    """One of each kind that can be added."""
    found: dict[str, Unit] = {}
    for unit in _copyable(ruleset, position):
        found.setdefault(kind_id(unit), unit)
    return list(found.values())


def known_palette(ruleset: AnyRuleset, position: AnyPosition) -> list[Unit]:
    """For players: without the kinds that only lie in wait on hidden hexes."""
    hidden, units = ruleset.display.hidden_hexes(position), [*units_in(replace(position, kinds=()))]
    secret = {kind_id(it) for it in units if it.at in hidden} - {
        kind_id(it) for it in units if it.at not in hidden
    }
    return [unit for unit in palette(ruleset, position) if kind_id(unit) not in secret]


def add(ruleset: AnyRuleset, position: P, like_id: str, at: int) -> Flow[P]:
    in_view = (unit for unit in position.units if unit.at not in ruleset.display.hidden_hexes(position))
    known = {it.id: it for it in reversed([*position.kinds, *in_view, *_copyable(ruleset, position)])}
    if like_id not in known:
        offered = (it.id for it in known_palette(ruleset, position))
        raise Refusal(f'No unit "{like_id}" is on the board{suggest(like_id, offered)}')
    require_free(position, at)
    if len(position.units) >= MOST_UNITS:
        raise Refusal(f"The board already has {MOST_UNITS} units, which is the limit.")
    if unit := next((fallen for fallen in position.fallen if fallen.id == like_id), None):
        position = (ruleset.unit_hooks.restore or ruleset.unit_hooks.add)(position, replace(unit, at=at))
    else:
        unit = _numbered(position, like := known[like_id])
        position = ruleset.unit_hooks.add(position, replace(unit, at=at, hp=like.max_hp, conditions=()))
    place = ("units", [*position.by_id].index(unit.id))
    if fault := next((it for it in ruleset.faults(position) if it.path[:2] == place), None):
        raise Refusal(f"{unit.label} does not fit this board any more: {fault.cause}.")
    position = with_kinds(ruleset.set_up(position))  # This numbers the original too.
    text = f"{position.by_id.get(unit.id, unit).label} now stands on {position.hex_name(at)}."
    yield Step("add", text, position, unit.id, marks=(marks.badge(at, "new", "chosen"),))
    return position


def _numbered(position: AnyPosition, like: Unit) -> Unit:
    stem = (like.id if like.kind is None else re.sub(r"-?\d+$", "", like.id))[: LONGEST_NAME - 6]
    name = kind_name(position, like)
    twin = replace(like, kind=kind_id(like), name=name if like.name.startswith(name) else like.name)
    others = [*position.units, *position.fallen]
    # Ids of units that wait off the board count too.
    written, labels = json.dumps(write_position(position)), {unit.label for unit in others}
    is_first = all(unit.kind != twin.kind for unit in others)
    number = next(
        n
        for n in count(1 if is_first else 2)
        if json.dumps(f"{stem}-{n}") not in written and replace(twin, number=n).label not in labels
    )
    return replace(twin, id=f"{stem}-{number}", number=None if is_first and not like.number else number)


def kind_faults(ruleset: AnyRuleset, position: AnyPosition) -> Iterator[Fault]:
    """A kind must be able to stand on the board, but for its id and its hex."""
    located = [(("kinds", index), kind) for index, kind in enumerate(position.kinds)]
    yield from repeated_ids(located)
    yield from (Fault((*path, "at"), "a kind has no hex") for path, kind in located if kind.at is not None)
    first = len(position.units)
    for fault in (
        ruleset.faults(replace(position, units=(*position.units, *position.kinds))) if located else ()
    ):
        match fault.path:
            case ("units", int(index), key, *rest) if (
                index >= first and key not in ("at", "id") and rest[-1:] != ["id"]
            ):
                yield replace(fault, path=("kinds", index - first, key, *rest))
