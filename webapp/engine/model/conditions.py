"""Conditions that players put on a unit, and that every ruleset obeys."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, WithJsonSchema

from webapp.engine.model.errors import suggest
from webapp.engine.model.fields import Id, Model

Effect = Literal["skips-turn", "cannot-move", "cannot-attack", "cannot-be-targeted"]

EFFECT_WORDS: Mapping[Effect, str] = {
    "skips-turn": "skips its turn",
    "cannot-move": "cannot move",
    "cannot-attack": "cannot attack",
    "cannot-be-targeted": "cannot be targeted",
}


@dataclass(frozen=True, kw_only=True)
class Condition(Model):
    name: Id
    means: tuple[Effect, ...] = ()
    """With none, it is only a reminder."""


USUAL_CONDITIONS: Mapping[str, Condition] = {
    "stunned": Condition(name="stunned", means=("skips-turn",)),
    "rooted": Condition(name="rooted", means=("cannot-move",)),
    "disarmed": Condition(name="disarmed", means=("cannot-attack",)),
    "hidden": Condition(name="hidden", means=("cannot-be-targeted",)),
}


def _by_name(given: Any) -> Any:
    if not isinstance(given, str):
        return given
    if given not in USUAL_CONDITIONS:
        raise ValueError(f'unknown condition "{given}"{suggest(given, USUAL_CONDITIONS)}')
    return USUAL_CONDITIONS[given]


_Usual = Annotated[str, WithJsonSchema({"type": "string", "enum": list(USUAL_CONDITIONS)})]
ConditionField = Annotated[Condition, BeforeValidator(_by_name, json_schema_input_type=_Usual | Condition)]


def why_unable(label: str, conditions: Iterable[Condition], effect: Effect) -> str | None:
    """If a condition has this effect on whoever has them, a sentence that says so, with no full stop."""
    names = (condition.name for condition in conditions if effect in condition.means)
    return next((f"{label} is {name} and {EFFECT_WORDS[effect]}" for name in names), None)
