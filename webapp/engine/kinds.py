"""Kinds of unit, which are put on the board by copying."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import count

from webapp.engine import marks
from webapp.engine.checks import repeated_ids
from webapp.engine.documents import write_position
from webapp.engine.errors import Fault, Refusal, suggest
from webapp.engine.fields import LONGEST_NAME, OFF_BOARD
from webapp.engine.position import MOST_UNITS, AnyPosition, Unit
from webapp.engine.procedures import require_free
from webapp.engine.ruleset import AnyRuleset
from webapp.engine.steps import Flow, P, Step


def kind_of(unit: Unit) -> str:
    """Wolf, for Wolf 1, whether its number is part of its name or not."""
    return re.sub(r"\s+\d+$", "", unit.name)


def _copyable(ruleset: AnyRuleset, position: AnyPosition) -> Mapping[str, Unit]:
    """By id, with the scenario's own kinds first."""
    hidden, found = ruleset.display.hidden_hexes(position), dict[str, Unit]()
    in_view = (unit for unit in position.units if unit.at not in hidden)
    for unit in (*position.kinds, *in_view, *ruleset.editing.more_kinds(position)):
        found.setdefault(unit.id, unit)
    return found


def palette(ruleset: AnyRuleset, position: AnyPosition) -> list[Unit]:
    """One of each kind that can be added."""
    own = {(kind.side, kind_of(kind)) for kind in position.kinds}
    others = {(unit.side, kind_of(unit)): unit for unit in _copyable(ruleset, position).values()}
    return [*position.kinds, *(unit for key, unit in others.items() if key not in own)]


def add(ruleset: AnyRuleset, position: P, like_id: str, at: int) -> Flow[P]:
    if (like := (known := _copyable(ruleset, position)).get(like_id)) is None:
        raise Refusal(f'No unit "{like_id}" is on the board{suggest(like_id, known)}')
    require_free(position, at)
    if len(position.units) >= MOST_UNITS:
        raise Refusal(f"The board already has {MOST_UNITS} units, which is the limit.")
    twin = replace(_numbered(position, like), at=at, hp=like.max_hp, conditions=())
    position = ruleset.set_up(ruleset.pieces.add(position, twin))  # This numbers the original too.
    text = f"{position.by_id[twin.id].label} now stands on {position.hex_name(at)}."
    yield Step("add", text, position, twin.id, marks=(marks.badge(at, "new", "chosen"),))
    return position


def _numbered(position: AnyPosition, like: Unit) -> Unit:
    name, stem = kind_of(like), re.sub(r"-?\d+$", "", like.id)[: LONGEST_NAME - 6]
    # Ids and names of units that wait off the board count too.
    written, labels = json.dumps(write_position(position)), {unit.label for unit in position.units}
    is_first = all(kind_of(unit) != name for unit in position.units)
    numbers = count(1 if is_first else 2)
    number = next(
        n for n in numbers if json.dumps(f"{stem}-{n}") not in written and f"{name} {n}" not in labels
    )
    return replace(
        like, id=f"{stem}-{number}", name=name, number=None if is_first and not like.number else number
    )


def kind_faults(ruleset: AnyRuleset, position: AnyPosition) -> Iterator[Fault]:
    """A kind must be able to stand on the board, but for its id and its hex."""
    located = [(("kinds", index), kind) for index, kind in enumerate(position.kinds)]
    yield from repeated_ids(located)
    yield from (Fault((*path, "at"), "a kind has no hex") for path, kind in located if kind.at != OFF_BOARD)
    first = len(position.units)
    for fault in (
        ruleset.faults(replace(position, units=(*position.units, *position.kinds))) if located else ()
    ):
        match fault.path:
            case ("units", int(index), key, *rest) if (
                index >= first and key not in ("at", "id") and rest[-1:] != ["id"]
            ):
                yield replace(fault, path=("kinds", index - first, key, *rest))
