"""A position as the plain data that a person would write: nothing that reading would fill in."""

from dataclasses import replace
from typing import Any

from webapp.engine.definition.documents import adapter
from webapp.engine.model.fields import Json
from webapp.engine.model.position import AnyPosition, Unit
from webapp.formats.model_schema import Schema, schema_of
from webapp.hexes.board import Board


def document_without_defaults(position: AnyPosition) -> Json:
    changed = adapter(type(position)).dump_python(
        position, mode="json", by_alias=True, exclude_none=True, exclude_defaults=True, context=position.board
    )
    document: Json = _shortened(position, changed, schema_of(type(position)))
    return document


def _shortened(value: Any, written: Any, schema: Schema) -> Any:
    """Mends what pydantic cannot know: defaults that depend on the place, or on other keys."""
    if isinstance(value, Board):
        return {key: inner for key, inner in written.items() if inner}
    if isinstance(value, Unit) and "conditions" in written:
        pairs = zip(value.conditions, written["conditions"], strict=True)
        written["conditions"] = [
            it.name if value.CONDITIONS.get(it.name) == it else full for it, full in pairs
        ]
    if schema.keys and isinstance(written, dict):
        written = {name: getattr(value, name) for name in schema.implied} | written
        return {
            name: _shortened(getattr(value, name, None), written[name], inner)
            for name, inner in schema.keys.items()
            if name in written and not _goes_without_saying(value, name, schema.implied)
        }
    if schema.member and isinstance(written, dict):
        return {name: _shortened(value[name], inner, schema.member) for name, inner in written.items()}
    if schema.entry and isinstance(written, list):
        return [_shortened(*pair, schema.entry) for pair in zip(value, written, strict=True)]
    return written


def _goes_without_saying(model: Any, name: str, implied: Json) -> bool:
    """Whether its place implies it, or the model makes it from a blank, as a name is made from an id."""
    if name in implied:
        return bool(getattr(model, name) == implied[name])
    blank = getattr(type(model), name, None)
    if blank not in ("", 0) or not hasattr(model, "__post_init__"):
        return False
    return bool(getattr(replace(model, **{name: blank}), name) == getattr(model, name))
