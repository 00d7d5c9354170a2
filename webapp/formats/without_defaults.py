"""A position as the plain data that a person would write: nothing that reading would fill in."""

from dataclasses import replace
from typing import Any

from webapp.engine.definition.documents import write_position
from webapp.engine.model.conditions import USUAL_CONDITIONS, Condition
from webapp.engine.model.fields import Json
from webapp.engine.model.position import AnyPosition
from webapp.formats.forms import Form, Key, form_of
from webapp.hexes.board import Board


def document_without_defaults(position: AnyPosition) -> Json:
    document: Json = _without_defaults(position, write_position(position), form_of(type(position)))
    return document


def _without_defaults(value: Any, written: Any, form: Form) -> Any:
    if isinstance(value, Board):
        return {key: inner for key, inner in written.items() if inner}
    if isinstance(value, Condition) and USUAL_CONDITIONS.get(value.name) == value:
        return value.name
    if form.model and isinstance(written, dict):
        return {
            name: _without_defaults(getattr(value, key.attribute), written[name], key.form)
            for name, key in form.keys.items()
            if name in written and not _goes_without_saying(value, key, form.implied.get(name, key.default))
        }
    if form.member and isinstance(written, dict):
        return {name: _without_defaults(value[name], inner, form.member) for name, inner in written.items()}
    if form.entry and isinstance(written, list):
        return [_without_defaults(*pair, form.entry) for pair in zip(value, written, strict=True)]
    return written


def _goes_without_saying(model: Any, key: Key, default: Any) -> bool:
    """Whether it is the default, or what the model makes of that, as a name is made from an id."""
    value = getattr(model, key.attribute)
    if value == default:
        return True
    if key.is_required or default not in ("", 0) or not hasattr(model, "__post_init__"):
        return False
    return bool(getattr(replace(model, **{key.attribute: default}), key.attribute) == value)
