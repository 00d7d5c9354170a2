"""The filled cells of a sheet, or the words of a map that was typed with spaces between."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import compress, islice
from typing import NamedTuple

from webapp.engine.model.terrain import LONGEST_SIDE, STANDARD_TERRAIN
from webapp.formats.maps.imported_map import quoted
from webapp.formats.maps.terrain_names import TWO_WORD_NAMES, guess_symbol
from webapp.formats.sheets import SheetRow

LONGEST_ROW = 2 * LONGEST_SIDE + 50
"""With room for labels, and for two cells to a hex."""
LEGEND_LINE = r"([^\s=:]{1,2}) ?[=:] ?([^\W\d_]{3,30}(?: [^\W\d_]{2,30}\b(?! ?[=:])){0,4})"
"""Like "f = light forest"."""

_WORD = re.compile(
    rf'"(?P<quoted>[^"]{{1,80}})"|(?![A-Za-z][0-9]:){LEGEND_LINE}[,;.]?(?!\S)|{TWO_WORD_NAMES}|\S+'
)


class Entry(NamedTuple):
    text: str
    row: int
    """From 1."""
    column: int
    """From 0. In typed text, it counts words."""
    start: int = 0
    """In typed text, how many characters are before it. In a sheet, how far its line is indented."""


Row = Sequence[Entry]
"""Never empty."""


def is_typed(rows: Sequence[SheetRow]) -> bool:
    """Whether its spaces make more of a grid than its columns do, as a title may well hold a comma."""
    parted = [len(row.cells) for row in rows[:LONGEST_ROW] if len(row.cells) > 1]
    words = Counter(len(row.cells[0].split()) for row in rows[:LONGEST_ROW] if len(row.cells) == 1)
    return sum(parted) * len(parted) < max((width * count**2 for width, count in words.items()), default=0)


def sheet_entries(rows: Iterable[SheetRow], lines: Sequence[str]) -> Iterator[Row]:
    """A row longer than any map's is cut short, to be refused."""
    for row in rows:
        line = lines[row.number - 1] if lines else ""
        indent = len(line) - len(line.lstrip(" "))
        filled = islice(compress(enumerate(row.cells), row.cells), LONGEST_ROW + 1)
        yield [Entry(_plain(text), row.number, column, indent) for column, text in filled]


def typed_entries(lines: Sequence[str]) -> Iterator[Row]:
    width = _run_together_width(list(islice(filter(None, map(str.strip, lines)), LONGEST_ROW)))
    for number, line in enumerate(lines, 1):
        line = line.expandtabs()
        is_run_together = len(line.split(maxsplit=1)) == 1 and (
            width == len(line.strip()) or _is_symbols(line)
        )
        words = islice(re.finditer(r"(?P<quoted>\S)" if is_run_together else _WORD, line), LONGEST_ROW + 1)
        if row := [
            Entry(_plain(it["quoted"] or it[0]), number, column, it.start())
            for column, it in enumerate(words)
        ]:
            yield row


def _plain(text: str) -> str:
    """Without full-width letters and digits, or a printer's minus."""
    return text if text.isascii() else unicodedata.normalize("NFKC", text).replace("−", "-").strip() or text


def whole_number(text: str) -> str:
    """3 for 3.0 or 3.00E+00, as a spreadsheet may show it. Other text stays as it is."""
    if found := re.fullmatch(r"(-?[0-9]{1,10})[.,]00?|-?[0-9](?:\.[0-9]{1,9})?[Ee]\+0?[0-9]", text):
        return found[1] or f"{float(text):.10g}"
    return text


def _is_symbols(line: str) -> bool:
    return set(line.strip()) <= set(STANDARD_TERRAIN) and not line.strip().isalpha()


def _run_together_width(lines: list[str]) -> int:
    """How long the rows are, if most are like "..T#". Otherwise 0."""
    widths = Counter(
        len(line)
        for line in lines
        if re.fullmatch(r"(?=.*[.#~])\S+", line[:LONGEST_ROW])
        and not guess_symbol(line[:80], STANDARD_TERRAIN)
    )
    return next((width for width, count in widths.most_common(1) if 2 * count >= len(lines)), 0)


def caption_note(row: Row) -> str:
    return f"Row {row[0].row} was taken for a title or a note: {quoted_entries(row)}."


def quoted_entries(entries: Iterable[Entry]) -> str:
    return quoted(" ".join(entry.text for entry in islice(entries, 60)))
