"""Conditions that players put on a unit, and that every ruleset obeys."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any, Literal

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


def condition_field(known: Mapping[str, Condition]) -> Any:
    """A condition in a file, where those that are known can be given by name."""

    def by_name(given: Any) -> Any:
        if isinstance(given, str) and given not in known:
            raise ValueError(f'unknown condition "{given}"{suggest(given, known)}')
        return known[given] if isinstance(given, str) else given

    name = Annotated[str, WithJsonSchema({"type": "string", "enum": list(known)})]
    return Annotated[Condition, BeforeValidator(by_name, json_schema_input_type=name | Condition)]


if TYPE_CHECKING:
    ConditionField = Condition
else:
    ConditionField = condition_field(USUAL_CONDITIONS)


def why_unable(
    label: str, conditions: Iterable[Condition], effect: Effect, word_for: Callable[[str], str] = str
) -> str | None:
    """If a condition has this effect on whoever has them, a sentence that says so, with no full stop."""
    names = (word_for(condition.name) for condition in conditions if effect in condition.means)
    return next((f"{label} is {name} and {EFFECT_WORDS[effect]}" for name in names), None)
