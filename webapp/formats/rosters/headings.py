"""What a column's heading stands for: a key like ("hp",), or one further in like ("faces", 0, "hp")."""

import re
from difflib import get_close_matches

from webapp.engine.model.errors import KeyPath
from webapp.formats.model_schema import Schema
from webapp.formats.rosters.entry_lists import RosterList, table_in
from webapp.formats.spelling import folded
from webapp.words import listing

_ALIKE = (
    ("hp", "health", "hit points", "life"),
    ("max_hp", "max health", "maximum health", "maximum hp", "full hp", "max hit points"),
    ("move", "movement", "speed", "mov"),
    ("attack", "atk"),
    ("defence", "def", "armour", "armor"),
    ("range", "rng"),
    ("at", "position", "location"),
    ("side", "team"),
    ("flying", "fly", "flier", "flyer"),
    ("count", "copies", "quantity", "qty"),
)
"""Each word may head the column of any other in its group."""


def heading_of(column: KeyPath) -> str:
    return " ".join(str(part + 1) if isinstance(part, int) else part for part in column)


class Headings:
    def __init__(self, entry_list: RosterList) -> None:
        self._entry_list = entry_list
        self._keys = entry_list.schema.keys
        self._names = self._names_in(entry_list.schema)
        self._inner_names = {
            name: self._names_in(table) for name, key in self._keys.items() if (table := table_in(key))
        }
        self._stems = [
            (stem, key)
            for word, key in self._names.items()
            if key in self._inner_names or self._keys[key].member
            for stem in (word, re.sub("ies$", "y", word).removesuffix("s"))
        ]

    def _words_in(self, table: Schema) -> list[tuple[str, str]]:
        """Each word with its key. Real keys come first, then labels, then other words."""
        labels = [(label, key) for key in table.keys if (label := self._entry_list.label(key))]
        others = [(word, key) for group in _ALIKE for key in group if key in table.keys for word in group]
        return [*((key, key) for key in table.keys), *labels, *others]

    def _names_in(self, table: Schema) -> dict[str, str]:
        return {folded(word): key for word, key in reversed(self._words_in(table))}

    def column(self, heading: str) -> KeyPath | None:
        plain = re.sub(r"[.:#]", "", folded(heading))
        if heading.startswith("#"):
            return None
        if plain in self._names:
            return (self._names[plain],)
        inside = (
            self._inside(key, plain[len(stem) :]) for stem, key in self._stems if plain.startswith(stem)
        )
        return next(filter(None, inside), None)

    def _inside(self, key: str, rest: str) -> KeyPath | None:
        schema = self._keys[key]
        if schema.member:
            return (key, rest) if rest.isdecimal() else None
        word = rest.lstrip("0123456789")
        number, inner = int(rest.removesuffix(word) or 0), self._inner_names[key].get(word)
        if inner and schema.entry:
            return (key, number - 1, inner) if number else None
        return (key, inner) if inner and word == rest else None

    def hint(self, heading: str) -> str:
        """The end of the message about an unknown column."""
        known = self._offered_words(self._entry_list.schema)
        number = found[0] if (found := re.search("[1-9][0-9]?", heading)) else "1"
        for name in self._entry_list.offered(self._entry_list.schema):
            if table := table_in(schema := self._keys[name]):
                start = f"{name} {number}" if schema.entry else name
                known += [f"{start} {word}" for word in self._offered_words(table)]
        by_spelling = {folded(word): word for word in reversed(known)}
        if close := get_close_matches(folded(heading[:80]), by_spelling, n=1, cutoff=0.7):
            return f'; did you mean "{by_spelling[close[0]]}"?'
        return f"; use {self.listed()}, or put # before it to skip it"

    def _offered_words(self, table: Schema) -> list[str]:
        offered = self._entry_list.offered(table)
        return [word for word, key in self._words_in(table) if key in offered]

    def listed(self) -> str:
        offered = self._entry_list.offered(self._entry_list.schema)
        return listing(offered, "or", most=len(offered))
