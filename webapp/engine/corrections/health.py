"""Damage and healing that the players resolve on the real table."""

from collections.abc import Callable
from dataclasses import replace

from webapp.engine.corrections.placing import fall
from webapp.engine.decisions.rules import Rule
from webapp.engine.decisions.steps import Flow, Step
from webapp.engine.display import marks
from webapp.engine.model.copying import altered
from webapp.engine.model.errors import Refusal
from webapp.engine.model.position import P, Unit

Removal = Callable[[P, Unit], P]


def _take_off(position: P, unit: Unit) -> P:
    return position.without_unit(unit)


def hurt(position: P, unit: Unit, amount: int, remove: Removal[P] = _take_off) -> P:
    """A unit that falls leaves at once, so that no position holds one at 0 health."""
    return (
        position.with_unit(altered(unit, hp=unit.hp - amount)) if amount < unit.hp else remove(position, unit)
    )


def leaving(unit: Unit, amount: int) -> str:
    return f"leaving {max(0, unit.hp - amount)} of {unit.max_hp} health"


def harm_marks(unit: Unit, amount: int) -> tuple[marks.Mark, ...]:
    loss = marks.badge(unit.at, f"−{amount}", "harm") if amount else marks.badge(unit.at, "no damage")
    return (loss,) if amount < unit.hp else (loss, marks.ghost(unit))


def announce_fall(position: P, unit: Unit, *rules: Rule) -> Flow[P]:
    if unit.id not in position.by_id:
        yield fall(position, unit, *rules)
    return position


def wound(position: P, unit: Unit, amount: int, remove: Removal[P] = _take_off) -> Flow[P]:
    position = hurt(position, unit, amount, remove)
    text = f"{unit.label} takes {amount} damage, {leaving(unit, amount)}."
    yield Step("wound", text, position, unit.id, {"damage": amount}, marks=harm_marks(unit, amount))
    return (yield from announce_fall(position, unit))


def heal(position: P, unit: Unit, amount: int) -> Flow[P]:
    if unit.hp == unit.max_hp:
        raise Refusal(f"{unit.label} is already at full health.")
    healed = replace(unit, hp=min(unit.max_hp, unit.hp + amount))
    position = position.with_unit(healed)
    gain = marks.badge(unit.at, f"+{healed.hp - unit.hp}", "heal")
    yield Step(
        "heal",
        f"{unit.label} heals to {healed.hp} of {unit.max_hp} health.",
        position,
        unit.id,
        marks=(gain,),
    )
    return position
