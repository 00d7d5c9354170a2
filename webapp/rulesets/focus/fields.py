"""The kinds of value that figures and cards share."""

import re
from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated, Literal, get_args

from pydantic import BeforeValidator, Field, PlainValidator

from webapp.engine import conditions
from webapp.engine.model.fields import LARGEST_NUMBER, matching

ALL: Literal["all"] = "all"
LONGEST_WALK = 8
LARGEST_AREA = 61
SIGNED = r"[+-][0-9]{1,4}"


def _parse_targets(given: object) -> object:
    if given != ALL and not (type(given) is int and 0 <= given <= LARGEST_NUMBER):
        raise ValueError(f'should be a whole number from 0 to {LARGEST_NUMBER}, or "all"')
    return given


def _parse_change(given: object) -> object:
    if isinstance(given, str) or (type(given) is int and given < 0):
        given = re.sub("[−–]", "-", "".join(str(given).split()))
    is_signed = isinstance(given, str) and re.fullmatch(SIGNED, given)
    if not (is_signed or (type(given) is int and 0 <= given <= LARGEST_NUMBER)):
        raise ValueError(f'should be a whole number from 0 to {LARGEST_NUMBER}, or a signed one like "+1"')
    return given


_KEEPS_SIGN = Field(json_schema_extra={"format": "signed"})
"""So that a file's +1 needs no quotes."""
Change = Annotated[int | str, PlainValidator(_parse_change, json_schema_input_type=int | str), _KEEPS_SIGN]
"""A signed string adjusts a base stat, and a number replaces it."""
Targets = Annotated[int | Literal["all"], PlainValidator(_parse_targets, json_schema_input_type=int | str)]
TargetChange = Annotated[
    int | str,
    PlainValidator(
        lambda given: given if given == ALL else _parse_change(given), json_schema_input_type=int | str
    ),
    _KEEPS_SIGN,
]
Walk = Annotated[
    str,
    matching(f"[0-5]{{0,{LONGEST_WALK}}}", f'should be up to {LONGEST_WALK} digits from 0 to 5, like "12"'),
]
Area = Annotated[tuple[Walk, ...], Field(max_length=LARGEST_AREA)]
Level = Annotated[int, Field(strict=True, ge=0, le=7)]

Element = Literal["fire", "ice", "air", "earth", "light", "dark"]
ELEMENTS: tuple[Element, ...] = get_args(Element)
ElementChoice = Annotated[
    str,
    matching(
        "any|({0})(/({0}))?".format("|".join(ELEMENTS)),
        f'should be one of {", ".join(ELEMENTS)}; "any"; or either of two, like "ice/air"',
    ),
]

ConditionName = Literal[
    "stunned",
    "rooted",
    "disarmed",
    "hidden",
    "poisoned",
    "wounded",
    "muddled",
    "strengthened",
    "regenerating",
    "warded",
    "brittle",
    "baned",
    "impaired",
]
AFFLICTIONS = {
    "stunned": "stun",
    "rooted": "immobilize",
    "disarmed": "disarm",
    "hidden": "invisible",
    "poisoned": "poison",
    "wounded": "wound",
    "muddled": "muddle",
    "strengthened": "strengthen",
    "regenerating": "regenerate",
    "warded": "ward",
    "brittle": "brittle",
    "baned": "bane",
    "impaired": "impair",
    "cursed": "curse",
    "blessed": "bless",
}
"""As a card names them."""
_OTHER_WORDS = {"immobilized": "rooted", "immobilised": "rooted", "regenerated": "regenerating"}
_BY_WORD = {word: name for name, word in AFFLICTIONS.items()} | _OTHER_WORDS


def condition_name(word: object) -> object:
    """People write what their cards say."""
    return _BY_WORD.get(word.strip().casefold(), word) if isinstance(word, str) else word


_AS_ON_CARDS = BeforeValidator(condition_name)
Affliction = Annotated[Literal[ConditionName, "cursed", "blessed"], _AS_ON_CARDS]
"""A curse or a blessing goes into a modifier deck, and not onto a figure."""
Immunity = Annotated[Literal[ConditionName, "cursed", "blessed", "push", "pull"], _AS_ON_CARDS]
CONDITIONS: Mapping[str, conditions.Condition] = {
    name: conditions.USUAL_CONDITIONS.get(name, conditions.Condition(name=name))
    for name in get_args(ConditionName)
}
if TYPE_CHECKING:
    FigureCondition = conditions.Condition
else:
    FigureCondition = Annotated[conditions.condition_field(CONDITIONS), _AS_ON_CARDS]
