"""Kinds of unit. A unit holds its kind's id, whether or not `kinds` has an entry for it."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import fields, replace
from functools import lru_cache
from typing import Any, TypeVar

from webapp.engine.model.fields import Model
from webapp.engine.model.ids import IdMaker
from webapp.engine.model.position import AnyPosition, P, Unit

T = TypeVar("T")
_NUMBERED = re.compile(r"(.*?)(?:\s+([1-9]\d{0,3}))?", re.DOTALL)
_NEVER_SHARED = ("id", "kind", "name", "number", "at", "hp", "max_hp", "conditions")


@lru_cache(maxsize=1024)
def _split_number(name: str) -> tuple[str, str | None]:
    found = _NUMBERED.fullmatch(name)
    assert found is not None
    return found[1], found[2]


def kind_id(unit: Unit) -> str:
    """An entry of `kinds` has no `kind`: it is one."""
    return unit.kind or unit.id


def kind_name(position: AnyPosition, unit: Unit) -> str:
    """For sentences. A kind with no entry is called after its unit: Wolf, for Wolf 1."""
    for kind in position.kinds:
        if kind.id == kind_id(unit):
            return str(kind.name)
    return unit.name if unit.number else _split_number(unit.name)[0]


def _parts(value: object) -> Sequence[Any]:
    if isinstance(value, Model):
        return [getattr(value, key.name) for key in fields(value)]  # type: ignore[arg-type]
    return value if type(value) is tuple and value and isinstance(value[0], Model) else ()


def units_in(value: object) -> Iterator[Unit]:
    """On the board or held off it, at any depth: reserves, minions and a chip's faces too."""
    if isinstance(value, Unit):
        yield value
    for part in _parts(value):
        if isinstance(part, Model | tuple):
            yield from units_in(part)


def _map_units(value: T, change: Callable[[Unit], Unit]) -> T:
    """Whatever holds no changed unit stays the same object."""
    old = _parts(value)
    new = [_map_units(part, change) if isinstance(part, Model | tuple) else part for part in old]
    mapped: Any = value
    if any(one is not other for one, other in zip(old, new, strict=True)):
        if isinstance(value, tuple):
            return tuple(new)  # type: ignore[return-value]
        mapped = replace(mapped, **{key.name: part for key, part in zip(fields(mapped), new, strict=True)})
    return change(mapped) if isinstance(mapped, Unit) else mapped  # type: ignore[return-value]


def unit_keys(position: AnyPosition) -> set[str]:
    """They include its game's own stats. With no unit anywhere, there are none."""
    return {
        key.name for unit in (*position.units, *position.kinds, *position.fallen)[:1] for key in fields(unit)
    }


def with_kinds(position: P) -> P:
    """Gives a kind to each unit that a file or an old table left without. Only here does a name count."""
    linked = [unit for unit in units_in(position) if unit.kind]
    ids = IdMaker([*(kind.id for kind in position.kinds), *map(kind_id, linked)])
    known = {(unit.side, _split_number(unit.name)[0]): kind_id(unit) for unit in reversed(linked)}
    entries = {(kind.side, kind.name): kind.id for kind in reversed(position.kinds)}
    # Store 2 cut a number off a kind's own name when it stamped one.
    cut_short = {(kind.side, _split_number(kind.name)[0], kind.max_hp): kind.id for kind in position.kinds}

    def link(unit: Unit) -> Unit:
        if unit.kind:
            return unit
        family = unit.side, _split_number(unit.name)[0]
        kind = (
            entries.get((unit.side, unit.name))
            or entries.get(family)
            or cut_short.get((unit.side, unit.name, unit.max_hp))
            or known.get(family)
            or known.setdefault(family, ids.make(family[1]))
        )
        return replace(unit, kind=kind)

    position = _map_units(position, link)
    return replace(
        position,
        kinds=tuple(replace(kind, kind=None) for kind in position.kinds),
        fallen=tuple(unit for unit in position.fallen if unit.id not in position.by_id),
    )


def without_implied_kinds(position: P) -> P:
    """For a file that people will read: with no `kind` keys, if the names give the same ones."""
    bare = _map_units(position, lambda unit: replace(unit, kind=None))
    return bare if with_kinds(bare) == position else position


def follow_kinds(position: P, before: Sequence[Unit], after: Sequence[Unit]) -> P:
    """Passes each change to a template on to the units of its kind. Templates are paired by id."""
    earlier = {template.id: template for template in before}
    changed = {
        kind_id(old): (old, new)
        for new in after
        if new not in before and (old := earlier.get(new.id)) is not None
    }
    if not changed:
        return position
    return _map_units(
        position, lambda unit: _following(unit, *changed[unit.kind]) if unit.kind in changed else unit
    )


def _following(unit: Unit, old: Unit, new: Unit) -> Unit:
    """What was set on the unit itself stays, and so do its wounds."""
    shared: dict[str, Any] = {
        key.name: getattr(new, key.name)
        for key in fields(unit)
        if key.name not in _NEVER_SHARED
        and key.name in vars(old).keys() & vars(new).keys()  # The game's stats may have changed too.
        and getattr(unit, key.name) == getattr(old, key.name)
        and not any(units_in(getattr(new, key.name)))  # Two holders cannot share the units that they hold.
    }
    if unit.max_hp == old.max_hp:
        shared |= {"max_hp": new.max_hp, "hp": max(1, new.max_hp - (unit.max_hp - unit.hp))}
    stem, number = _split_number(unit.name)
    if unit.name == old.name:
        shared["name"] = new.name
    elif number and stem == old.name != new.name:
        shared |= {"name": new.name, "number": int(number)}
    return replace(unit, **shared)
