"""Putting a unit on a hex and taking one off, as several procedures do."""

from dataclasses import replace

from webapp.engine.decisions.rules import Rule
from webapp.engine.decisions.steps import Flow, Step
from webapp.engine.display import marks
from webapp.engine.model.checks import why_unstandable
from webapp.engine.model.errors import Refusal
from webapp.engine.model.position import AnyPosition, P, Unit


def fall(position: AnyPosition, unit: Unit, *rules: Rule) -> Step:
    """Announces a unit that `position` no longer holds."""
    text = f"{unit.label} falls. Take it off {position.hex_name(unit.at)}."
    return Step("remove", text, position, unit.id, rules=rules, marks=(marks.ghost(unit), marks.cross(unit)))


def require_free(position: AnyPosition, at: int) -> None:
    if cause := why_unstandable(position.board, at):
        raise Refusal(f"{cause}.")
    if holder := position.by_hex.get(at):
        raise Refusal(f"{holder.label} is already on {position.hex_name(at)}.")


def place_and_note(position: P, unit: Unit, to: int, is_legal: bool) -> Flow[P]:
    """The real board is the truth, so a move that the rules forbid is noted and made all the same."""
    return place(
        position,
        unit,
        to,
        () if is_legal or is_overruled(position, unit) else why_illegal(position, unit, to),
    )


def why_illegal(position: AnyPosition, unit: Unit, to: int) -> tuple[str]:
    terrain = position.board.terrain(to)
    obstacle = "get there in one move" if terrain.admits(unit.flying) else f"move into the {terrain.name}"
    return (f"{unit.why_unable('cannot-move') or f'By the rules it cannot {obstacle}'}.",)


def is_overruled(position: AnyPosition, unit: Unit) -> bool:
    """Moving an enemy during its side's turn says where it ends up, and is no move of its own."""
    return unit.side == "enemy" and position.turn is not None


def place(position: P, unit: Unit, to: int, reasons: tuple[str, ...] = ()) -> Flow[P]:
    start, end = position.hex_name(unit.at), position.hex_name(to)
    if to == unit.at:
        yield Step("place", f"{unit.label} stays on {end}.", position, unit.id, {"to": end})
        return position
    require_free(position, to)
    position = position.with_unit(replace(unit, at=to))
    text, drawn = (
        f"{unit.label} is moved {start} → {end}.",
        (marks.ghost(unit), marks.line((unit.at, to), "later")),
    )
    yield Step("place", text, position, unit.id, {"to": end}, reasons=reasons, marks=drawn)
    return position
