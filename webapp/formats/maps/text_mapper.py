"""Reads a Text Mapper map, where a line is a hex: `0203 forest "Old oak"`."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import islice

from webapp.formats.maps.hex_lists import UNSTATED, check_length, listed_map
from webapp.formats.maps.imported_map import Cell, ImportedMap, MapOptions, quoted
from webapp.formats.maps.terrain_names import TWO_WORD_NAMES
from webapp.formats.syntax import Unreadable
from webapp.words import count, listing

_PLACE = r"(?:(-?[0-9]{2})(-?[0-9]{2})([0-9]{2})?|(-?[0-9]{2,4})\.(-?[0-9]{2,4})(?:\.([0-9]{2}))?)"
_HEX = re.compile(rf'{_PLACE}(?: +(?P<words>[^\W\d][^"“<\t]*)?(?P<label>["“<].*)?)?')
_LINE = re.compile(r"(?:-?[0-9.]{2,12}){2}(?:-[-0-9.]{4,})+ +(?P<kind>\S+).*")
_DEFINITION = re.compile(
    r"#|<|(?:include|license|text|glow|label|url|other|option)\s|\S+\s+(?:attributes|lib|xml|path)\s"
)


def is_text_mapper(lines: Sequence[str]) -> bool:
    """Most of its lines, definitions aside, are hexes."""
    stated = list(islice((it for it in map(str.strip, lines) if it and not _DEFINITION.match(it)), 200))
    hexes = [found for line in stated if (found := _HEX.fullmatch(line))]
    hexes = [
        found for found in hexes if not re.search(r"\b[0-9]{4}\b", found["words"] or "")
    ]  # A row of them.
    others = [line for line in stated if not _LINE.fullmatch(line[:500])]
    is_sheet = any(re.fullmatch(r"(?i)hex\s+terrain\b.*", line) for line in stated[:5])
    return any(found["words"] for found in hexes) and 2 * len(hexes) > len(others) and not is_sheet


def read_text_mapper(lines: Sequence[str], options: MapOptions) -> ImportedMap:
    """An `include` is never followed. It would only say how the words are drawn."""
    written: dict[Cell, list[str]] = defaultdict(list)
    levels, paths, labels, passed = set(), [], 0, []
    check_length(len(lines))
    for number, line in enumerate(map(str.strip, lines), 1):
        if found := _HEX.fullmatch(line):
            x, y, level = found.groups()[:3] if found[1] else found.groups()[3:6]
            words = re.sub(r"\b(?:scale|rotate)\([^)]*\)|\s#.*", "", (found["words"] or "")[:400])
            written[int(x), int(y)] += re.findall(rf"{TWO_WORD_NAMES}|\S+", words)[-8:]
            levels.add(int(level or 0))
            labels += bool(found["label"])
        elif path := _LINE.fullmatch(line[:500]):
            paths.append(quoted(path["kind"]))
        elif re.fullmatch(r"include\s.*gridmapper\.txt", line):
            raise Unreadable("this Text Mapper map is of squares, and not of hexes", number)
        elif re.match(r"-?[0-9]", line):
            raise Unreadable(f"{quoted(line)} is not a hex", number, 'write one like 0203 forest "Old oak"')
        elif line and not _DEFINITION.match(line):
            passed.append(f"Line {number} was taken for a title or a note: {quoted(line)}.")
    if len(levels) > 1:
        raise Unreadable(f"the map has {len(levels)} levels, and a board has one")
    notes = passed[:10]
    notes += [f"Lines through hexes are left out: {listing(list(dict.fromkeys(paths)))}."] if paths else []
    notes += [f"The board leaves out {count(labels, 'label')}."] if labels else []
    return listed_map(
        {cell: words or [UNSTATED] for cell, words in written.items()},
        options.layout or "odd-q",
        options.legend,
        notes,
    )
