"""Keeps a roster's columns as new stats of the table's own game."""

import re
import unicodedata
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from typing import Any

from webapp.editor.draft import Draft, editable_document
from webapp.editor.game.starting import copy_game
from webapp.editor.sections import KINDS, UNITS
from webapp.engine.model.errors import KeyPath, Refusal
from webapp.formats.model_files import BadFile
from webapp.formats.model_schema import Schema, schema_of
from webapp.formats.rosters.cells import is_blank_mark, read_cell
from webapp.formats.scenario import check_document
from webapp.formats.spelling import folded
from webapp.hexes.grid import column_letters

_DEFAULTS = {"integer": 0, "number": 0.0, "boolean": False}
_LIKE_A_NUMBER = re.compile(r"(?i)\d|^#|^-?(nan|inf|infinity)$")
_NO_WORD = "none"
_LONGEST_WORD = 40


def can_keep_stats(draft: Draft, path: KeyPath) -> bool:
    return path in (KINDS.path, UNITS.path) and draft.ruleset.editing.as_game is not None


def stat_holding(cells: Sequence[str]) -> Any:
    """As a game file declares one that can hold all of these. None if it cannot, as with sentences."""
    cells = [cell for cell in cells if not is_blank_mark(cell)]
    misfits = {json_type: _misfits(cells, Schema({"type": json_type}, {})) for json_type in _DEFAULTS}
    for json_type, default in _DEFAULTS.items():
        if not misfits[json_type]:
            return default
    # Among numbers, "2d6" or "1,250" is a fault to point out, and should not turn them all into words.
    if 2 * len(misfits["number"]) <= len(cells) and all(map(_LIKE_A_NUMBER.search, misfits["number"])):
        return 0 if misfits["integer"] == misfits["number"] else 0.0
    words: dict[str, str] = {}
    for word in (_NO_WORD, *cells):
        words.setdefault(folded(word), word)
    return list(words.values()) if all(len(word) <= _LONGEST_WORD for word in cells) else None


def _misfits(cells: Sequence[str], schema: Schema) -> list[str]:
    fitting = set()
    for cell in set(cells):
        with suppress(ValueError):
            read_cell(cell, schema)
            fitting.add(cell)
    return [cell for cell in cells if cell not in fitting]


def stat_in_words(stat: Any) -> str:
    return {int: "number", float: "decimal", bool: "yes or no", list: "word"}.get(type(stat), "")


def with_stats(
    draft: Draft, columns: Mapping[int, tuple[str, Sequence[str]]]
) -> tuple[Draft, dict[int, str]]:
    """Takes each column's heading and cells, and gives its stat's name. A built-in game is copied first."""
    position = draft.position if "game" in draft.document else copy_game(draft).position
    document, keys = editable_document(position), schema_of(type(position)).at((*UNITS.path, 0)).keys
    stats, names = document["game"].setdefault("stats", {}), {}
    for column, (heading, cells) in columns.items():
        if (stat := stat_holding(cells)) is None:
            raise Refusal(f"“{heading}” holds text of over {_LONGEST_WORD} letters, so it cannot be a stat.")
        names[column] = _free_name(heading, column, [*stats, *keys])
        stats[names[column]] = stat
    try:
        scenario = check_document(document)
    except BadFile as error:  # The game's formulas may already have a use for a word, such as "round".
        taken = {fault.path[-1] for fault in error.faults if fault.path}
        for column, name in names.items():
            if name in taken:
                names[column] = _free_name(f"own {name}", column, stats)
                stats[names[column]] = stats.pop(name)
        scenario = check_document(document)
    return Draft(scenario.ruleset, scenario.position), names


def _free_name(heading: str, column: int, taken: Collection[str]) -> str:
    """Formulas use it, so it is in plain letters."""
    plain = unicodedata.normalize("NFKD", heading.casefold()).encode("ascii", "ignore").decode()
    name = "_".join(re.findall("[a-z0-9]+", plain))[:30] or column_letters(column).lower()
    name = name if re.match("[a-z]", plain.strip()) else f"stat_{name}"
    while folded(name) in map(folded, taken):
        name = f"own_{name}"
    return name
