"""After an edit to the chips: which chip each unit came from, and which faces are still of one kind."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import product

from pydantic import ValidationError

from webapp.engine import IdMaker, Json, adapter
from webapp.rulesets.pool.model import Fighter
from webapp.rulesets.pool.naming import named

_Edited = tuple[int, Json, Json]
"""A chip's number, and one of its faces before and after."""


def relink(before: Json, after: Json) -> None:
    successors = _successors(before["chips"], after.get("chips", []))
    _follow_chips(before, after, successors)
    by_kind: dict[str, list[_Edited]] = defaultdict(list)
    for number, old, new in _edited_faces(before, after, successors):
        if new.setdefault("kind", old["kind"]) == old["kind"]:
            by_kind[old["kind"]].append((number, old, new))
    with suppress(ValidationError):  # The check that follows puts that into words.
        for faces in by_kind.values():
            _part_unlike(after, faces)


def _of_faces(chip: Json, key: str) -> set[str]:
    return {face[key] for face in chip["faces"] if face.get(key)}


def _successors(old: Sequence[Json], new: Sequence[Json]) -> dict[int, int]:
    """A chip has no id, and a roster may change, drop and reorder many at once. Numbers count from 1."""
    likenesses: list[Callable[[Json, Json], object]] = [
        lambda one, other: one == other,
        lambda one, other: _of_faces(one, "id") == _of_faces(other, "id"),
        lambda one, other: _of_faces(one, "name") == _of_faces(other, "name"),
        lambda one, other: _of_faces(one, "name") & _of_faces(other, "name"),
    ]
    found = {n: n for n, (one, other) in enumerate(zip(old, new, strict=False), 1) if one == other}
    free = {n: chip for n, chip in enumerate(new, 1) if n not in found}
    for is_like, (number, chip) in product(likenesses, enumerate(old, 1)):
        if number not in found and (heir := next((n for n in free if is_like(chip, free[n])), None)):
            found[number] = heir
            del free[heir]
    renamed = (n for n in range(1, len(old) + 1) if n not in found and n in free)
    return found | {n: n for n in renamed if len(old) == len(new)}


def _units(document: Json) -> list[Json]:
    return [*document["units"], *document.get("fallen", ())]


def _follow_chips(before: Json, after: Json, successors: dict[int, int]) -> None:
    if successors == {n: n for n in range(1, len(before["chips"]) + 1)}:
        return
    was = {unit["id"]: unit for unit in _units(before)}
    links = [(was.get(unit["id"], {}), unit, "chip") for unit in _units(after)]
    links.append((before.get("deployment", {}), after.get("deployment", {}), "drawn"))
    for old, new, key in links:
        new.pop(key, None)
        if chip := successors.get(old.get(key, 0)):
            new[key] = chip


def _edited_faces(before: Json, after: Json, successors: dict[int, int]) -> Iterator[_Edited]:
    for was, number in successors.items():
        old, new = before["chips"][was - 1]["faces"], after["chips"][number - 1]["faces"]
        # A roster may list a chip's faces the other way round.
        is_turned = any(
            one[key] == other.get(key) != same.get(key)
            for key in ("id", "name")
            for one, other, same in zip(old, new[::-1], new, strict=False)
        )
        yield from ((number, *pair) for pair in zip(old, new[::-1] if is_turned else new, strict=False))


def _whole(face: Json) -> Json:
    """With every default, and without what only tells it from others."""
    model = adapter(Fighter)
    read = replace(named(model.validate_python({"side": "enemy", **face, "kind": None})), id="face")
    written: Json = model.dump_python(read, mode="json", exclude_none=True)
    return written


def _part_unlike(document: Json, faces: list[_Edited]) -> None:
    """New numbers reach every face of a kind. One that is renamed, or changed otherwise, parts from them."""
    if len(faces) == 1:
        return
    changed = [(number, face, _whole(old), _whole(face)) for number, old, face in faces]
    changed = [it for it in changed if it[2] != it[3]]
    shared = (new for *_, old, new in changed if new["name"] == old["name"] or len(changed) == len(faces))
    leading = next(shared, None)
    for number, face, old, new in changed:
        if new != leading:
            others = [*_units(document), *(it for chip in document["chips"] for it in chip["faces"])]
            taken = [*(it.get("kind", "") for it in others), *(it["id"] for it in document["kinds"])]
            drawn = [
                it for it in _units(document) if (it.get("chip"), it.get("kind")) == (number, face["kind"])
            ]
            face["kind"] = IdMaker(taken).make(new["name"])
            for unit in drawn:
                _become(unit, old | {"kind": unit["kind"]}, new | {"kind": face["kind"]})


def _become(unit: Json, old: Json, new: Json) -> None:
    if (full := unit.get("max_hp", unit["hp"])) == old["max_hp"]:
        unit |= {"max_hp": new["max_hp"], "hp": max(1, new["max_hp"] - full + unit["hp"])}
    own = ("id", "hp", "max_hp", "conditions")
    unit |= {key: value for key, value in new.items() if key not in own and unit.get(key) == old.get(key)}
