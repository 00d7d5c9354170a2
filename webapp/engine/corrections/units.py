"""Making the position match the real board. Nothing here applies a rule."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, cast

from pydantic import ValidationError

from webapp.engine.corrections.placing import place_and_note
from webapp.engine.decisions.steps import Flow, Step
from webapp.engine.definition.documents import adapter
from webapp.engine.definition.ruleset import AnyRuleset
from webapp.engine.display import marks
from webapp.engine.model.conditions import EFFECT_WORDS, USUAL_CONDITIONS, Condition
from webapp.engine.model.errors import Refusal, look_up, suggest
from webapp.engine.model.fields import LONGEST_NAME
from webapp.engine.model.position import AnyPosition, P, Unit
from webapp.words import listing

REMINDER = "reminder"
MOST_CONDITIONS = 12


def move(ruleset: AnyRuleset, position: P, unit: Unit, to: int) -> Flow[P]:
    return place_and_note(position, unit, to, to in ruleset.geometry.reach(position, unit))


def remove(ruleset: AnyRuleset, position: P, unit: Unit) -> Flow[P]:
    position = cast(P, ruleset.unit_hooks.remove(position, unit))
    text = f"{unit.label} is taken off {position.hex_name(unit.at)}."
    yield Step("remove", text, position, unit.id, marks=(marks.ghost(unit),))
    return position


def known_conditions(position: AnyPosition, *off_board: Any) -> Mapping[str, Condition]:
    """The usual ones, and the table's own that some unit has."""
    units = (*position.units, *off_board)
    return {
        **next((unit.CONDITIONS for unit in position.units), USUAL_CONDITIONS),
        **{one.name: one for unit in units for one in unit.conditions},
    }


def mark(position: P, unit: Unit, name: str) -> Flow[P]:
    condition = look_up(name, known_conditions(position, unit), "There is no condition {}")
    return _put_on(position, unit, condition)


def mark_as(position: P, unit: Unit, name: str, effect: str) -> Flow[P]:
    if effect not in (effects := [*EFFECT_WORDS, REMINDER]):
        raise Refusal(f'A condition cannot mean "{effect}"{suggest(effect, effects)}')
    try:
        condition = adapter(Condition).validate_python(
            {"name": name, "means": [] if effect == REMINDER else [effect]}
        )
    except ValidationError:
        raise Refusal(f"A condition’s name is 1 to {LONGEST_NAME} characters, with no colon.") from None
    return _put_on(position, unit, condition)


def _without(unit: Unit, name: str) -> tuple[Condition, ...]:
    return tuple(condition for condition in unit.conditions if condition.name != name)


def _put_on(position: P, unit: Unit, condition: Condition) -> Flow[P]:
    if len(others := _without(unit, condition.name)) >= MOST_CONDITIONS:
        raise Refusal(f"{unit.label} already has {MOST_CONDITIONS} conditions, which is the limit.")
    position = position.with_unit(replace(unit, conditions=(*others, condition)))
    meaning = (
        f": it {listing([EFFECT_WORDS[effect] for effect in condition.means])}" if condition.means else ""
    )
    yield Step("mark", f"{unit.label} is {unit.word_for(condition.name)}{meaning}.", position, unit.id)
    return position


def unmark(position: P, unit: Unit, name: str) -> Flow[P]:
    if (others := _without(unit, name)) == unit.conditions:
        raise Refusal(f"{unit.label} is not {unit.word_for(name)}.")
    position = position.with_unit(replace(unit, conditions=others))
    yield Step("mark", f"{unit.label} is no longer {unit.word_for(name)}.", position, unit.id)
    return position
