"""What people put round a grid: a title, notes, and labels on its columns and rows."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, pairwise

from webapp.formats.maps.entries import Entry, Row, caption_note, quoted_entries
from webapp.formats.maps.grids.legends import as_rows, blocks_of, column_of
from webapp.formats.maps.grids.vocabulary import Vocabulary, is_number
from webapp.formats.syntax import Unreadable
from webapp.hexes.grid import column_letters, parse_column

_LABEL = re.compile(r"(?i)(?:row |col(?:umn)? )?(?:[rc]?(-?[0-9]{1,4})|([a-z]{1,2}))[.:|)]?")
_NOTES = re.compile(r"(?i)(?:note|remark|comment|description)s?:?")


@dataclass(frozen=True)
class Body:
    """The grid itself."""

    rows: list[Row]
    column_labels: Row
    row_labels: Row
    notes: list[str]


def without_margins(rows: list[Row], words: Vocabulary, has_columns: bool) -> Body:
    notes: list[str] = []
    if has_columns:
        rows = _without_side_notes(rows, words, notes)
    labels = {index: found for index in range(len(rows)) if (found := _column_labels(rows, index, words))}
    first = min(labels, default=len(rows))
    is_headed = first < len(rows) - 1 and all(_is_caption(row, words, 0) for row in rows[:first])
    start = first + 1 if is_headed else _count_captions(rows, words)
    end = next((index for index in labels if index > start), len(rows))
    if not all(_is_caption(row, words, 0) for row in rows[end + 1 :]):
        raise Unreadable(f"row {rows[end][0].row} labels the columns of a second grid; give one at a time")
    end -= _count_captions(rows[start:end][::-1], words)
    passed = [rows[index] for index in chain(range(start), range(end, len(rows))) if index not in labels]
    notes += map(caption_note, passed)
    if has_columns and not labels and start and words.is_numbers:
        _check_not_headings(rows[start - 1], rows[start])
    column_labels, rows = labels.get(first, []), rows[start:end]
    _check_one_grid(rows, words)
    if has_columns and column_labels:
        return _under_labels(rows, column_labels, words, notes)
    left = _row_labels(rows, column_labels, words)
    right = [row[-1] for row in rows if len(row) > 1 and row[-1].text == row[0].text]
    margins = {*left, *(right if len(right) == len(left) else ())}
    return Body(as_rows(it for row in rows for it in row if it not in margins), column_labels, left, notes)


def _without_side_notes(rows: list[Row], words: Vocabulary, notes: list[str]) -> list[Row]:
    """A last column that is headed as notes, and any text that a blank column keeps apart."""
    entries = list(chain.from_iterable(rows))
    last = max(map(column_of, entries), default=0)
    if last and _NOTES.fullmatch((remarks := [it for it in entries if it.column == last])[0].text):
        notes.append(_column_note(remarks))
        entries = [entry for entry in entries if entry.column < last]
    blocks = list(blocks_of(entries, column_of, lambda _: False))
    kept, largest = [], max(blocks, key=len, default=[])
    for block in blocks:
        if block is not largest and 2 * sum(words.is_strange(entry.text) for entry in block) > len(block):
            notes.append(_column_note(block))
        else:
            kept += block
    return as_rows(kept)


def _under_labels(rows: list[Row], labels: Row, words: Vocabulary, notes: list[str]) -> Body:
    """Cells to either side of the labelled columns are hexes only if they are terrain."""
    entries = list(chain.from_iterable(rows))
    left = [entry for entry in entries if entry.column < labels[0].column]
    right = [entry for entry in entries if entry.column > labels[-1].column]
    row_labels: Row = []
    margins: set[Entry] = set()
    for side in filter(None, (right, left)):
        if _is_run(side, surely_from=2):
            row_labels = side
        elif 2 * sum(map(words.fits, (entry.text for entry in side))) > len(side):
            continue
        else:
            notes.append(_column_note(side))
        margins.update(side)
    if not left and (row_labels := row_labels or _row_labels(rows, labels, words)):
        margins.update(row_labels)
        labels = [it._replace(column=it.column + 1) for it in labels]  # The corner's blank was left out.
    return Body(as_rows(entry for entry in entries if entry not in margins), labels, row_labels, notes)


def _column_note(entries: Sequence[Entry]) -> str:
    return f"Column {column_letters(entries[0].column)} was taken for notes: {quoted_entries(entries)}."


def _is_run(labels: Row, surely_from: int) -> bool:
    """Numbers or letters in order, up or down. A short run must reach 0, 1 or A."""
    found = [_LABEL.fullmatch(label.text) for label in labels]
    numbers = [int(it[1]) for it in found if it and it[1]]
    places = numbers or [parse_column(it[2].upper()) + 1 for it in found if it and it[2]]
    steps = {other - one for one, other in pairwise(places)}
    is_in_order = len(places) == len(labels) and (steps <= {1} or steps <= {-1})
    return is_in_order and (len(places) >= surely_from or min(places, default=2) <= 1)


def _column_labels(rows: list[Row], index: int, words: Vocabulary) -> Row:
    """Perhaps after a word in the corner. Among tile numbers, 1 2 3 are labels only if the rows have some."""
    row = rows[index]
    corner = row[0].text
    labels = row if _LABEL.fullmatch(corner) or (words.fits(corner) and corner != "#") else row[1:]
    if len(labels) < 2 or not _is_run(labels, surely_from=4):
        return []
    if not (words.is_numbers and is_number(labels[0].text)):
        return labels
    below = rows[index + 1 :]
    has_corner = bool(below) and len(labels) == max(map(len, below)) - 1
    return labels if has_corner and _is_run([row[0] for row in below], surely_from=4) else []


def _row_labels(rows: list[Row], column_labels: Row, words: Vocabulary) -> Row:
    """Where a hex takes two rows, only every other has one."""
    left = min((row[0].column for row in rows), default=0)
    firsts = [row[0] for row in rows if row[0].column == left]
    width = max(map(len, rows), default=0)
    if width < 2 or 2 * len(firsts) < len(rows) - 1 or not _is_run(firsts, surely_from=3):
        return []
    if column_labels and width > len(column_labels):
        return firsts
    if firsts[0].text[0].isdigit():
        return [] if words.is_numbers else firsts
    return firsts if len(firsts) > 2 or not words.is_symbols else []


def _is_caption(row: Row, words: Vocabulary, usual_width: int) -> bool:
    """Text: not as wide as the grid, or not made of what it is made of."""
    strange = sum(words.is_strange(entry.text) for entry in row)
    has_prose = any(words.is_strange(it.text) and not words.is_terrain(it.text) for it in row)
    if words.is_symbols and has_prose and 2 * sum(words.is_only_here(it.text) for it in row) > len(row):
        return True
    if len(row) == usual_width:
        return words.is_numbers and strange == usual_width
    return 2 * strange >= len(row) or (words.is_symbols and strange > 1)


def _count_captions(rows: Sequence[Row], words: Vocabulary) -> int:
    """How many of the first rows are text. So is a lone word, like "Forest", over rows that are all full."""
    widths = Counter(map(len, reversed(rows)))
    usual = max(widths, key=lambda width: widths[width] * width, default=0)
    is_full = usual > 2 and widths[usual] > 1 and widths[1] == 1 and len(widths) == 2

    def is_text(row: Row) -> bool:
        is_lone = is_full and len(row) == 1 and len(row[0].text) > 2 and words.is_only_here(row[0].text)
        return is_lone or _is_caption(row, words, usual)

    return next((index for index, row in enumerate(rows) if not is_text(row)), 0)


def _check_one_grid(rows: Sequence[Row], words: Vocabulary) -> None:
    for above, row in pairwise(rows):
        if len(row) == 1 < len(above) and row[0].row > above[0].row + 1 and words.is_strange(row[0].text):
            cause = f"row {row[0].row} holds {quoted_entries(row)}, like the title of a second grid"
            raise Unreadable(cause, advice="give one at a time")


def _check_not_headings(caption: Sequence[Entry], below: Row) -> None:
    if len(caption) >= len(below) > 1:
        cause = f"row {caption[0].row} heads its columns {quoted_entries(caption)}"
        raise Unreadable(f"this is a table of numbers, and not a grid of terrain: {cause}")
