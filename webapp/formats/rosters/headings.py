"""What a column's heading stands for: a key like ("hp",), or one further in like ("faces", 0, "hp")."""

import re
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from itertools import chain

from webapp.engine.model.errors import KeyPath
from webapp.formats.model_schema import Schema
from webapp.formats.rosters.entry_lists import RosterList, table_in
from webapp.formats.spelling import folded
from webapp.words import listing, name_from_id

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
_LIKELY = {
    "name": "unit monster creature enemy character hero model title nom nombre nome nazwa имя",
    "hp": "wounds hits hitpoints lives vitality stamina lp leben lebenspunkte pv vida",
    "move": "spd mv mp bewegung mouvement",
    "attack": "damage dmg att atq power strength str angriff attaque ataque",
    "defence": "shield arm block toughness verteidigung",
    "range": "reach reichweite portée alcance",
    "flying": "flight flies airborne",
    "side": "allegiance faction",
    "at": "start pos",
    "count": "amount",
}
"""These only suggest a key, as they may well mean something else."""
USUAL_HEADINGS = {
    *map(folded, ("id", *_LIKELY, *chain(*_ALIKE), *" ".join(_LIKELY.values()).split())),
}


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

    def likely_column(self, heading: str) -> KeyPath | None:
        """For a heading that is not known, but is like one: "Dmg", "Base move (hexes)" or "Helth"."""
        offered = self._entry_list.offered(self._entry_list.schema)
        known = {word: key for word, key in self._names.items() if key in offered and key != "id"}
        likely = {word: key for key in known.values() for word in _LIKELY.get(key, "").split()} | known
        words = re.findall(r"[^\W_]+", re.sub(r"[(\[].*", "", heading[:80]).casefold())
        plain = folded(
            "".join(it for it in words if it not in ("base", "starting", "current", "value", "points", "max"))
        )
        if heading.startswith("#"):
            return None
        if plain in likely:
            return (likely[plain],)
        if len(words) == 2 and words[-1] == "name" and "name" in known:
            return ("name",)
        close = get_close_matches(plain, known, n=1, cutoff=0.75)
        is_slip = close and (
            sorted(close[0]) == sorted(plain) or get_close_matches(plain, close, cutoff=0.85)
        )
        return (known[close[0]],) if is_slip else None

    def label(self, column: KeyPath) -> str:
        """As the editor's forms would say it."""
        words = [str(it + 1) if isinstance(it, int) else self._entry_list.label(it) or it for it in column]
        return name_from_id(" ".join(words).lower())

    def labels(self, more: Iterable[KeyPath]) -> dict[str, str]:
        """By heading, for each column that a person might have, and for `more`."""
        return {heading_of(column): self.label(column) for column in (*self._offered_columns(), *more)}

    def _offered_columns(self) -> Iterator[KeyPath]:
        offered = self._entry_list.offered(self._entry_list.schema)
        yield from ((name,) for name in offered)
        for name in offered:
            if table := table_in(self._keys[name]):
                for start in [(name, 0), (name, 1)] if self._keys[name].entry else [(name,)]:
                    yield from ((*start, inner) for inner in self._entry_list.offered(table))

    def listed(self) -> str:
        offered = self._entry_list.offered(self._entry_list.schema)
        return listing(offered, "or", most=len(offered))
