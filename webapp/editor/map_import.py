"""Importing a map: what it would make of the board, and then making it."""

from collections.abc import Mapping

from typing_extensions import TypedDict

from webapp.editor.board_edits import lay_board
from webapp.editor.draft import Draft
from webapp.engine.decisions.steps import Step
from webapp.engine.model.errors import Refusal
from webapp.formats import maps
from webapp.formats.model_files import BadFile
from webapp.hexes.grid import Layout
from webapp.words import count, listing


class PreviewKind(TypedDict):
    key: str
    label: str
    count: int
    symbol: str | None
    """None if its name does not tell."""
    likely: str | None


class PreviewLayer(TypedDict):
    name: str
    is_hidden: bool
    is_left_out: bool


class PreviewUnit(TypedDict):
    name: str
    side: str
    at: str


class MapPreview(TypedDict):
    layout: Layout
    drawn_layout: Layout
    layouts: list[Layout]
    kinds: list[PreviewKind]
    stacks: list[list[int]]
    """Each is what lies on some hexes, the topmost first, by place in `kinds`."""
    rows: list[list[int]]
    """By place in `stacks`."""
    units: list[PreviewUnit]
    layers: list[PreviewLayer]
    missing_files: list[str]
    sheet: str
    sheets: list[str]
    notes: list[str]


def preview_map(draft: Draft, imported: maps.ImportedMap, assigned: Mapping[str, str]) -> MapPreview:
    """It uses the draft up."""
    legend, counts, rows = draft.position.board.legend, imported.counts, imported.rows
    guesses = maps.guess_terrain(imported, legend)
    kinds = {kind.key: index for index, (kind, _) in enumerate(counts)}
    stacks = {stack: index for index, stack in enumerate(dict.fromkeys(it for row in rows for it in row))}
    units, notes = _preview_objects(draft, imported, assigned) if imported.objects else ([], [])
    return {
        "layout": imported.layout,
        "drawn_layout": imported.drawn_layout,
        "layouts": list(imported.layouts),
        "kinds": [
            {
                "key": kind.key,
                "label": kind.label,
                "count": hexes,
                "symbol": guesses[kind.key],
                "likely": None if guesses[kind.key] else maps.likely_terrain(kind.name, legend),
            }
            for kind, hexes in counts
        ],
        "stacks": [[kinds[key] for key in stack] for stack in stacks],
        "rows": [[stacks[stack] for stack in row] for row in rows],
        "units": units,
        "layers": [
            PreviewLayer(name=it.name, is_hidden=it.is_hidden, is_left_out=it.is_left_out)
            for it in imported.layers
        ],
        "missing_files": list(imported.missing_files),
        "sheet": imported.sheet,
        "sheets": list(imported.sheets),
        "notes": [*imported.notes, *notes],
    }


def _preview_objects(
    draft: Draft, imported: maps.ImportedMap, assigned: Mapping[str, str]
) -> tuple[list[PreviewUnit], list[str]]:
    try:
        _lay_terrain(draft, imported, assigned, "")
        units, left_out = maps.units_from(imported.objects, draft.document)
    except (Refusal, BadFile) as refusal:  # Other terrain may mend it, so the map is still shown.
        return [], [str(refusal)]
    shown = [PreviewUnit(name=unit.get("name", ""), side=unit["side"], at=unit["at"]) for unit in units]
    return shown, [f"Left out: {listing(left_out, most=8)}."] if left_out else []


def lay_map(draft: Draft, imported: maps.ImportedMap, assigned: Mapping[str, str], file_name: str) -> Step:
    step = _lay_terrain(draft, imported, assigned, f"The board is now the map from {file_name}.")
    units, _ = maps.units_from(imported.objects, draft.document)
    if not units:
        return step
    draft.document["units"] += units
    return draft.step(f"{step.text} It came with {count(len(units), 'unit')}.")


def _lay_terrain(draft: Draft, imported: maps.ImportedMap, assigned: Mapping[str, str], text: str) -> Step:
    assignment = {**maps.guess_terrain(imported, draft.position.board.legend), **assigned}
    return lay_board(draft, maps.board_table(imported, assignment), text)
