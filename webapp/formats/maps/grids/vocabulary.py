"""Tells what a grid is made of from other text, and a grid from other tables."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import chain

from webapp.formats.maps.entries import Entry, Row, quoted_entries
from webapp.formats.maps.imported_map import MOST_CELL_TYPES, Legend, quoted
from webapp.formats.maps.terrain_names import guess_symbol, is_only_terrain, likely_terrain
from webapp.formats.syntax import Unreadable

_WESNOTH_ONLY = re.compile(r"[A-Z_]\S{1,3}\^[A-Z_]\S{1,3}|\d K[a-z]{1,3}")
_WESNOTH_COMMON = {"Gg", "Gs", "Gd", "Ww", "Wo", "Hh", "Mm", "Re", "Rr", "Ss", "Ch", "Xu", "Uu", "Aa", "Dd"}
_SEVERAL_HEXES = re.compile(r"(?:[A-Z]{1,2}[0-9]{1,3}|[0-9]{4})(?:[ ,;]+(?:[A-Z]{1,2}[0-9]{1,3}|[0-9]{4}))+")
_AS_EMOJI = "\N{VARIATION SELECTOR-16}"
_ADVICE = "a map has a terrain in each cell, or the columns hex and terrain"


def is_number(text: str) -> bool:
    return bool(re.fullmatch(r"-?[0-9]+(?:[.,][0-9]+)?", text))


class Vocabulary:
    def __init__(self, rows: Sequence[Row], legend: Legend) -> None:
        middle = rows[1:-1] if len(rows) > 3 else rows  # The first and last may be text.
        texts = [entry.text for row in middle for entry in row]
        inner = [entry.text for row in rows[1:] or rows for entry in row[1:]]
        self.is_symbols = 2 * sum(len(text) == 1 for text in texts) > len(texts)
        self.is_numbers = 2 * sum(map(is_number, inner)) > len(inner)
        self._rows_holding = Counter(text for row in rows for text in {it.text.casefold() for it in row})
        self._legend, self._is_varied = legend, len(self._rows_holding) > 2 * MOST_CELL_TYPES
        self.is_known = cache(self._is_known)

    def _is_known(self, text: str) -> bool:
        return not self._is_varied and bool(guess_symbol(text[:80], self._legend))

    def is_only_here(self, text: str) -> bool:
        """No other row holds it."""
        return self._rows_holding[text.casefold()] == 1

    def is_usual(self, text: str) -> bool:
        """A symbol, a number, or something that comes again."""
        return len(text.rstrip(_AS_EMOJI)) == 1 or is_number(text) or not self.is_only_here(text)

    def is_terrain(self, text: str) -> bool:
        """A title like "The forest road" has terrain in it, but is none."""
        return (
            is_only_terrain(text[:80], self._legend)
            if " " in text and self.is_known(text)
            else self.is_known(text)
        )

    def fits(self, text: str) -> bool:
        """It is the sort of thing that this grid's hexes hold."""
        if is_number(text):
            return self.is_numbers
        return (len(text) == 1 and self.is_symbols) or self.is_terrain(text)

    def is_strange(self, text: str) -> bool:
        return not self.is_usual(text) and (self.is_symbols or not self.is_terrain(text))

    def check_is_grid(self, rows: Sequence[Row]) -> None:
        """Refuses a roster, a page of text or another game's file, which would make a board of nonsense."""
        entries = list(chain.from_iterable(rows))
        counts = Counter(entry.text for entry in entries)
        common = _WESNOTH_COMMON.intersection(counts)
        is_wesnoth = len(common) > 1 and 2 * sum(counts[code] for code in common) > len(entries)
        if is_wesnoth or any(map(_WESNOTH_ONLY.fullmatch, counts)):
            raise Unreadable("this is not a grid of terrain, but a Battle for Wesnoth map")
        strange = [it for it in entries if counts[it.text] == 1 and not self._could_be_terrain(it, counts)]
        if 2 * len(strange) > len(entries):
            cause = (
                f"row {strange[0].row} holds {quoted(strange[0].text)}, and most cells are no terrain either"
            )
            raise Unreadable(f"this is not a grid of terrain: {cause}", advice=_ADVICE)
        if listed := next(
            (it for it in entries if len(it.text) > 4 and _SEVERAL_HEXES.fullmatch(it.text)), None
        ):
            cause = f"row {listed.row} names several hexes in one cell"
            raise Unreadable(f"this is not a grid of terrain: {cause}", advice=_ADVICE)
        self._check_columns(rows, set(strange))
        is_headed = len(rows) > 2 and len(rows[0]) == max(map(len, rows)) and set(strange).issuperset(rows[0])
        if is_headed and any(map(self.is_known, counts)):
            cause = f"row {rows[0][0].row} heads its columns {quoted_entries(rows[0])}"
            raise Unreadable(f"this is a table, and not a grid of terrain: {cause}", advice=_ADVICE)

    def _could_be_terrain(self, entry: Entry, counts: Counter[str]) -> bool:
        if self.is_usual(entry.text) or (len(entry.text.split()) < 4 and self.is_known(entry.text)):
            return True
        return len(counts) < 20 and bool(likely_terrain(entry.text, self._legend))

    def _check_columns(self, rows: Sequence[Row], strange: set[Entry]) -> None:
        """A table's columns each hold one sort of thing, such as names or numbers. A map's are all alike."""
        by_column = defaultdict(list)
        for entry in chain.from_iterable(rows):
            by_column[entry.column].append(entry)
        full = [column for column in by_column.values() if 2 * len(column) > len(rows)]
        numbers = [column for column in full if all(is_number(entry.text) for entry in column)]
        words = [column for column in full if 2 * sum(not is_number(it.text) for it in column) > len(column)]
        names = [column for column in full if strange.issuperset(column)]
        is_mixed = any(len(column) > 2 or min(len(it.text) for it in column) > 1 for column in words)
        if odd := (numbers if is_mixed and len(rows) > 1 else []) or (names if len(rows) > 2 else []):
            cause = f"one column holds {quoted_entries(odd[0][:4])}, unlike the others"
            raise Unreadable(f"this is a table, and not a grid of terrain: {cause}", advice=_ADVICE)
