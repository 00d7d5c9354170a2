"""Respells keys and keywords as the models spell them. Whatever is the user's own is left as it is."""

import re
import unicodedata
from collections.abc import Collection, Iterator
from functools import lru_cache
from typing import Any

from webapp.engine.model.errors import Fault, KeyPath
from webapp.engine.model.fields import Json
from webapp.formats.model_schema import Schema
from webapp.formats.syntax import Signed

_OTHER_SPELLINGS = {"grey": "gray", "defense": "defence", "color": "colour"}


@lru_cache(maxsize=1024)
def _folded(word: str) -> str:
    word = re.sub(r"[\s_-]+", "", unicodedata.normalize("NFKC", word).casefold())
    for other, ours in _OTHER_SPELLINGS.items():
        word = word.replace(other, ours)
    return word


def folded(word: str) -> str:
    """The same for every spelling of a word: "Max HP" and "max_hp", or "Grey" and "gray"."""
    return _folded(word[:200])


def spelled_as(word: str, known: Collection[str]) -> str:
    """The known word that this is a spelling of, or else the word itself."""
    if word in known:
        return word
    plain = folded(word)
    return next((other for other in known if folded(other) == plain), word)


def respell(value: Any, schema: Schema, faults: list[Fault], path: KeyPath = ()) -> Any:
    """A respelled copy. Adds a fault for each key that is given in two spellings."""
    if isinstance(value, Signed):
        return f"{value:+}" if schema.get("format") == "signed" else int(value)
    if isinstance(value, str):
        if schema.words:
            return spelled_as(value, schema.words)
        is_code = schema.get("pattern") and not schema.get("maxLength")  # Such as a colour.
        return value.strip() if is_code else value
    if (
        isinstance(value, float)
        and value.is_integer()
        and "integer" in schema.types
        and "number" not in schema.types
    ):
        return int(value)  # Some programs write every number as a decimal.
    if isinstance(value, list) and (entry := schema.entry):
        return [respell(inner, entry, faults, (*path, index)) for index, inner in enumerate(value)]
    if isinstance(value, dict) and (schema.keys or schema.member):
        return {
            key: respell(inner, schema.inside(key), faults, (*path, key))
            if isinstance(inner, str | float | Signed | list | dict)
            else inner
            for key, inner in with_keys_respelled(value, schema.keys, faults, path).items()
        }
    return value


def with_keys_respelled(table: Json, known: Collection[str], faults: list[Fault], path: KeyPath = ()) -> Json:
    if all(key in known for key in table):
        return table
    firsts: dict[str, str] = {}
    for key in table:
        if (first := firsts.setdefault(spelled_as(key, known), key)) != key:
            cause = f'is given twice, as "{first}" and as "{key}"; keep one of them'
            faults.append(Fault((*path, spelled_as(key, known)), cause))
    return {key: table[first] for key, first in firsts.items()}


class OwnNames:
    """The ids that a document gives to things, and the keys that are its own."""

    def __init__(self, document: Json, schema: Schema) -> None:
        self._spellings: dict[str, set[str]] = {}
        for name in _own_names(document, schema):
            self._spellings.setdefault(folded(name), set()).add(name)

    def own_spelling(self, name: str) -> str | None:
        """None unless the document has exactly one."""
        spellings = self._spellings.get(folded(name), set())
        return min(spellings) if len(spellings) == 1 else None

    def built_in_spelling(self, name: str) -> str | None:
        """None if it could as well mean several of the document's own."""
        if len(self._spellings.get(folded(name), ())) > 1:
            return None
        return "-".join(name.lower().replace("_", " ").split())


def _own_names(value: Any, schema: Schema) -> Iterator[str]:
    if isinstance(value, list) and schema.entry:
        for inner in value:
            yield from _own_names(inner, schema.entry)
    elif isinstance(value, dict):
        yield from value if schema.member else [str(value["id"])] if "id" in value else []
        for key, inner in value.items():
            yield from _own_names(inner, schema.inside(key))
