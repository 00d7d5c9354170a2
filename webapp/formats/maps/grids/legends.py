"""A key to a grid's symbols, beside it or above or below."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, groupby

from webapp.formats.maps.entries import LEGEND_LINE, Entry, Row

_HEADING = r"(?i:legende?|légende|leyenda|(?:map |terrain )?key)\b:?"
_LINES = re.compile(rf"(?:{_HEADING}\s*)?(?:{LEGEND_LINE}[,;.]?\s*){{1,50}}")
_SPELT_OUT = re.compile(r"(?P<symbol>\S{1,2}) [-–—] (?P<name>[^\W\d_]{3}.*)")
_NAME_FIRST = re.compile(r"(?P<name>[^\W\d_]{3}[^=]*?) ?= ?(?P<symbol>\S{1,2})")


def without_legend(rows: Sequence[Row], has_columns: bool) -> tuple[list[Row], dict[str, str]]:
    """The rest of the sheet, and the name that the legend gives to each symbol."""
    entries = list(chain.from_iterable(rows))
    lines = {text: _pairs_in(text) for text in {entry.text for entry in entries}}
    legend = dict(pair for entry in entries for pair in lines[entry.text])
    entries = [entry for entry in entries if not lines[entry.text]]
    for line_of in (column_of, row_of) if has_columns else (row_of,):
        blocks = list(blocks_of(entries, line_of, starts_block=_is_heading))
        counts = Counter(entry.text.casefold() for entry in entries)
        entries, largest = [], max(blocks, key=len, default=[])
        for block in blocks:
            pairs = _pairs_of(block) if len(blocks) > 1 else {}
            if not (any(counts[symbol.casefold()] > 1 for symbol in pairs) or any(map(_is_heading, block))):
                pairs = {}  # The map uses none of them.
            is_headed = block is not largest and _is_heading(block[0]) and block[0].text.casefold() != "key"
            legend |= pairs
            entries += [] if pairs or is_headed else block
    return as_rows(entry for entry in entries if not (legend and _is_heading(entry))), legend


def row_of(entry: Entry) -> int:
    return entry.row


def column_of(entry: Entry) -> int:
    return entry.column


def as_rows(entries: Iterable[Entry]) -> list[Row]:
    return [list(row) for _, row in groupby(sorted(entries, key=lambda it: (it.row, it.column)), row_of)]


def blocks_of(
    entries: Sequence[Entry], line_of: Callable[[Entry], int], starts_block: Callable[[Entry], bool]
) -> Iterator[list[Entry]]:
    """The parts that blank rows, or blank columns, keep apart."""
    block: list[Entry] = []
    for number, found in groupby(sorted(entries, key=line_of), line_of):
        line = list(found)
        if block and (number > line_of(block[-1]) + 1 or starts_block(line[0])):
            yield block
            block = []
        block += line
    yield from [block] if block else []


def _is_heading(entry: Entry) -> bool:
    return len(entry.text) > 2 and bool(re.fullmatch(_HEADING, entry.text))


def _pairs_in(text: str) -> list[tuple[str, str]]:
    if len(text) > 1000:
        return []
    if found := _SPELT_OUT.fullmatch(text) or _NAME_FIRST.fullmatch(text):
        return [(found["symbol"], found["name"])]
    return re.findall(LEGEND_LINE, re.sub(f"^{_HEADING}", "", text)) if _LINES.fullmatch(text) else []


def _pairs_of(block: Sequence[Entry]) -> dict[str, str]:
    """If each of its rows, below any headings, is a symbol and a name."""
    rows = [[entry.text for entry in row] for row in as_rows(block)]
    headings = next((index for index, row in enumerate(rows[:3]) if min(map(len, row)) <= 2), len(rows))
    pairs = {}
    for row in rows[headings:]:
        symbol, *name = row if len(row[0]) <= 2 else row[::-1]
        name = name[1:] if name[1:] and name[0] in ("=", "-", ":") else name
        if len(symbol) > 2 or symbol in pairs or not (0 < len(name) < 3 and min(map(len, name)) > 2):
            return {}
        pairs[symbol] = " ".join(name)
    is_numbered_rows = all(map(str.isdigit, pairs)) and " " in "".join(pairs.values())
    is_telling = len(pairs) > 1 or any(map(_is_heading, block))
    return pairs if is_telling and not is_numbered_rows else {}
