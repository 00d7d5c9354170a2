"""Respells keys and keywords as the models spell them. Whatever is the user's own is left as it is."""

import re
import unicodedata
from collections.abc import Collection, Iterator
from functools import lru_cache
from typing import Any

from webapp.engine.model.errors import Fault, KeyPath
from webapp.engine.model.fields import Json
from webapp.formats.forms import Form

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


def respell(value: Any, form: Form, faults: list[Fault], path: KeyPath = ()) -> Any:
    """A respelled copy. Adds a fault for each key that is given in two spellings."""
    if isinstance(value, str):
        return value.strip() if form.is_code else spelled_as(value, form.words) if form.words else value
    if isinstance(value, list) and (entry := form.entry):
        return [respell(inner, entry, faults, (*path, index)) for index, inner in enumerate(value)]
    if isinstance(value, dict) and (form.model or form.member):
        return {
            key: respell(inner, form.inside(key), faults, (*path, key))
            if isinstance(inner, str | list | dict)
            else inner
            for key, inner in with_keys_respelled(value, form.keys, faults, path).items()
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

    def __init__(self, document: Json, form: Form) -> None:
        self._spellings: dict[str, set[str]] = {}
        for name in _own_names(document, form):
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


def _own_names(value: Any, form: Form) -> Iterator[str]:
    if isinstance(value, list) and form.entry:
        for inner in value:
            yield from _own_names(inner, form.entry)
    elif isinstance(value, dict):
        yield from value if form.member else [str(value["id"])] if "id" in value else []
        for key, inner in value.items():
            yield from _own_names(inner, form.inside(key))
