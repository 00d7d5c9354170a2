"""What a file may hold at each key, worked out from the models' types so that no format names a field."""

import dataclasses
import types
import typing
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Annotated, Any, Literal, TypeVar

from pydantic import BeforeValidator, PlainValidator, StringConstraints

from webapp.engine.model.conditions import USUAL_CONDITIONS, Condition
from webapp.engine.model.errors import KeyPath
from webapp.engine.model.fields import Json, Matching


@dataclass(frozen=True)
class Form:
    """Every shape that one value may take. `range`, for one, has both `plain` and `entry`."""

    plain: frozenset[type] = frozenset()
    """Of `str`, `int` and `bool`."""
    words: tuple[str, ...] = ()
    entry: "Form | None" = None
    """As a list, its entries."""
    member: "Form | None" = None
    """As a table whose keys are the user's, its values."""
    model: type | None = None
    """As a table with fixed keys."""
    implied: Json = field(default_factory=dict)
    """The model's keys that have another default here, such as a held unit's `side`."""
    is_code: bool = False
    """Text of a fixed pattern, such as a colour, in which a space at either end means nothing."""

    @property
    def keys(self) -> Mapping[str, "Key"]:
        return _keys_of(self.model) if self.model else {}

    def inside(self, key: str | int) -> "Form":
        if isinstance(key, int):
            return self.entry or Form()
        return self.keys[key].form if key in self.keys else self.member or Form()

    def at(self, path: KeyPath) -> "Form":
        return self.inside(path[0]).at(path[1:]) if path else self


@dataclass(frozen=True)
class Key:
    attribute: str
    form: Form
    default: Any

    @property
    def is_required(self) -> bool:
        return self.default is dataclasses.MISSING


def implied_by(prepare: Callable[..., Any]) -> Json:
    """The keys that a model's `BeforeValidator` adds to a table, found by giving it an empty one."""
    try:
        prepared = prepare({})
    except ValueError:
        return {}
    return prepared if isinstance(prepared, dict) else {}


def form_of(hint: Any) -> Form:
    origin, arguments = typing.get_origin(hint), typing.get_args(hint)
    if origin is Annotated:
        return _annotated_form(arguments[0], arguments[1:])
    if origin in (typing.Union, types.UnionType):
        return _either([form_of(option) for option in arguments if option is not type(None)])
    if origin is Literal:
        words = tuple(word for word in arguments if isinstance(word, str))
        return Form(plain=frozenset(map(type, arguments)) - {str}, words=words)
    if origin in (tuple, list):
        return Form(entry=form_of(arguments[0]))
    if origin in (Mapping, dict):
        return Form(member=form_of(arguments[1]))
    if isinstance(hint, TypeVar):
        return form_of(hint.__bound__)
    if isinstance(hint, type) and dataclasses.is_dataclass(hint):
        return Form(model=hint, words=tuple(USUAL_CONDITIONS) if hint is Condition else ())
    return Form(plain=frozenset({hint}))


def _annotated_form(hint: Any, notes: tuple[Any, ...]) -> Form:
    implied: Json = {}
    for note in notes:
        if isinstance(note, PlainValidator):
            hint = note.json_schema_input_type
        elif isinstance(note, BeforeValidator):
            implied |= implied_by(note.func)
    kinds = set(map(type, notes))
    return replace(
        form_of(hint), implied=implied, is_code=Matching in kinds and StringConstraints not in kinds
    )


def _either(options: list[Form]) -> Form:
    if len(options) == 1:
        return options[0]
    return Form(
        plain=frozenset(kind for option in options for kind in option.plain),
        words=tuple(word for option in options for word in option.words),
        entry=next((option.entry for option in options if option.entry), None),
        member=next((option.member for option in options if option.member), None),
        model=next((option.model for option in options if option.model), None),
    )


@cache
def _keys_of(model: type) -> Mapping[str, Key]:
    hints = typing.get_type_hints(model, include_extras=True)
    keys = {}
    for declared in dataclasses.fields(model):
        hint, factory = hints[declared.name], declared.default_factory
        aliases = (getattr(note, "alias", None) for note in getattr(hint, "__metadata__", ()))
        default = declared.default if factory is dataclasses.MISSING else factory()
        keys[next(filter(None, aliases), declared.name)] = Key(declared.name, form_of(hint), default)
    return keys
