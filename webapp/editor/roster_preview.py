"""What importing a roster would do, with a guess at each column for the user to change."""

from collections.abc import Iterator, Sequence

from webapp.editor.draft import Draft
from webapp.editor.roster_stats import can_keep_stats, stat_holding, stat_in_words
from webapp.editor.rosters import import_roster
from webapp.editor.sections import KINDS, section_holding, sections_of
from webapp.editor.view_types import RosterColumn, RosterNeed, RosterPreview
from webapp.engine.model.errors import KeyPath, Refusal
from webapp.formats.model_files import BadFile, reading_file
from webapp.formats.rosters import BadRoster, RosterChoices, roster_paths
from webapp.formats.rosters.entry_lists import RosterList
from webapp.formats.rosters.headings import USUAL_HEADINGS, Headings, heading_of
from webapp.formats.rosters.layout import RosterLayout
from webapp.formats.sheets import Sheet
from webapp.formats.spelling import folded
from webapp.words import capitalised

_MOST_EXAMPLES = 3
_MOST_FAULTS = 20
_AT, _NAME, _ID, _HP, _MAX_HP = ("at",), ("name",), ("id",), ("hp",), ("max_hp",)
_OWN_TO_A_ROW = (_AT, _NAME, _ID)
_OF_A_MAP = {"terrain", "tile", "biome"}


def looks_like_a_roster(sheet: Sheet) -> bool:
    """Rather than a map, whose headings, if it has any, name little but a hex and its terrain."""
    for cells in _likely_headings(sheet):
        words = {folded(cell) for cell in cells}
        known = len(words & USUAL_HEADINGS)
        if known > 3 or (words.isdisjoint(_OF_A_MAP) and (known > 1 or "name" in words)):
            return True
    return _has_names_and_numbers(sheet) and _OF_A_MAP.isdisjoint(
        folded(it) for row in sheet.rows[:30] for it in row.cells[:200]
    )


def _has_names_and_numbers(sheet: Sheet) -> bool:
    """As a roster has in any language: most rows start with a word of their own, and hold a number."""
    rows = [[cell for cell in row.cells if cell] for row in sheet.rows[:30]]
    names = {
        name for name, *rest in rows if name[:3].isalpha() and len(name) > 2 and any(map(str.isdigit, rest))
    }
    return 2 * len(names) >= len(rows)


def _likely_headings(sheet: Sheet) -> list[list[str]]:
    """Each row near the top, and the first column."""
    top = sheet.rows[:30]
    return [*(row.cells[:200] for row in top), [row.cells[0] for row in top]]


def _likeliest_list(draft: Draft, sheet: Sheet) -> KeyPath:
    """The one that it has the most headings of. Units on the board need hexes."""

    def fit(path: KeyPath) -> int:
        headings = Headings(RosterList(draft.ruleset, draft.position, path))
        lines = ({*map(headings.column, cells)} - {None} for cells in _likely_headings(sheet))
        known = max(lines, key=len)
        return len(known) - (path == KINDS.path and _AT in known)

    return max(_listed_paths(draft), key=fit)


def _listed_paths(draft: Draft) -> list[KeyPath]:
    return [
        it.path
        for it in sections_of(draft.ruleset)
        if it.has_roster and it.path in roster_paths(draft.position)
    ]


def preview_roster(
    draft: Draft, path: KeyPath | None, sheet: Sheet, file_name: str, choices: RosterChoices
) -> RosterPreview:
    path = path or _likeliest_list(draft, sheet)
    entry_list = RosterList(draft.ruleset, draft.position, section_holding(draft.ruleset, path).path)
    headings = Headings(entry_list)
    with reading_file(file_name):
        layout = RosterLayout(sheet, headings, choices)
    spare_rows = layout.totals | layout.captions | layout.other_tables
    skipped = spare_rows if choices.skipped_rows is None else choices.skipped_rows
    columns = layout.columns(skipped)
    uses = _guessed_uses(layout, columns, headings, path) if choices.uses is None else choices.uses

    def attempt() -> str | BadFile | Refusal:
        settled = {"uses": uses, "skipped_rows": skipped}
        try:
            fresh = Draft(draft.ruleset, draft.position)
            return import_roster(fresh, path, sheet, file_name, choices.model_copy(update=settled)).text
        except (BadFile, Refusal) as error:
            return error

    result, doubts = attempt(), {}
    if (
        choices.uses is None
        and isinstance(result, BadRoster)
        and (doubts := _misfits(result, columns, uses, headings))
    ):
        uses = {column: use for column, use in uses.items() if column not in doubts}
        result = attempt()
    faulty_rows = _faulty_rows(result) if isinstance(result, BadRoster) else set()
    faults = result.messages if isinstance(result, BadFile) else [str(result)] * isinstance(result, Refusal)
    has_stats = can_keep_stats(draft, path)
    return {
        "path": ".".join(map(str, path)),
        "lists": {
            ".".join(map(str, it)): section_holding(draft.ruleset, it).title for it in _listed_paths(draft)
        },
        "is_sideways": layout.is_sideways,
        "header_row": layout.header.number,
        "options": headings.labels(filter(None, map(headings.column, uses.values()))),
        "copies_game": has_stats and "game" not in draft.document,
        "columns": [
            RosterColumn(
                index=column,
                name=capitalised(layout.column_name(column)),
                examples=[cell[:40] for cell in dict.fromkeys(cells)][:_MOST_EXAMPLES],
                use=uses.get(column, ""),
                as_stat=stat_in_words(stat_holding(cells)) if has_stats and cells else "",
                doubt=doubts.get(column, ""),
            )
            for column, cells in columns.items()
        ],
        "rows": [
            {"number": number, "text": ", ".join(filter(None, cells))[:60], "is_skipped": number in skipped}
            for number, cells in layout.rows
            if number in spare_rows or number in skipped or number in faulty_rows
        ],
        "needs": list(_needs(entry_list, headings, result, choices)),
        "faults": [fault.removeprefix(file_name).lstrip(",: ") for fault in faults[:_MOST_FAULTS]],
        "more_faults": len(faults[_MOST_FAULTS:]),
        "outcome": result if isinstance(result, str) else "",
    }


def _guessed_uses(
    layout: RosterLayout, columns: dict[int, list[str]], headings: Headings, path: KeyPath
) -> dict[int, str]:
    """Known headings come first, and then those that are like one. A key gets one column at most."""
    guesses: dict[KeyPath, int] = {}
    for guess in (headings.column, headings.likely_column):
        for column in columns:
            if column not in guesses.values() and (key := guess(layout.heading(column))):
                guesses.setdefault(key, column)
    if path == KINDS.path and _MAX_HP in guesses and _HP not in guesses:
        guesses[_HP] = guesses.pop(_MAX_HP)
    if _NAME not in guesses and headings.column("name"):
        free = (column for column, cells in columns.items() if _could_be_names(cells, len(layout.rows)))
        first = next((column for column in free if column not in guesses.values()), None)
        if first is not None and (_ID not in guesses or all(map(str.isdigit, columns[guesses[_ID]]))):
            guesses[_NAME] = first
    return {column: heading_of(key) for key, column in guesses.items()}


def _could_be_names(cells: Sequence[str], rows: int) -> bool:
    is_varied = 2 * len(set(cells)) > len(cells) >= rows / 2
    return is_varied and all(len(cell) <= 60 and any(map(str.isalpha, cell)) for cell in cells)


def _misfits(
    error: BadRoster, columns: dict[int, list[str]], uses: dict[int, str], headings: Headings
) -> dict[int, str]:
    """Columns that only share a heading with a key, as when Speed is Fast or Slow. Each with why."""
    doubts = {}
    for column, use in uses.items():
        causes = [it.cause.removeprefix(f"{use}: ") for it in error.cells if it.column == column]
        if len(causes) >= len(columns[column]) > 0:
            doubts[column] = f"Not {headings.label(headings.column(use) or ())}: {causes[0]}"
    return doubts


def _faulty_rows(error: BadRoster) -> set[int]:
    """Those to offer to leave out. A lack that one value can make up for is no reason to."""
    lacking = (row for key, rows in error.lacking.items() if (key,) in _OWN_TO_A_ROW for row in rows)
    return set(sorted({*lacking, *(fault.row for fault in error.cells)})[:_MOST_FAULTS])


def _needs(
    entry_list: RosterList, headings: Headings, result: object, choices: RosterChoices
) -> Iterator[RosterNeed]:
    lacking = result.lacking if isinstance(result, BadRoster) else ()
    for key in dict.fromkeys([*choices.missing, *lacking]):
        if (schema := entry_list.schema.keys.get(key)) and (key,) not in _OWN_TO_A_ROW:
            options = entry_list.choices((key,)) or {word: capitalised(word) for word in schema.words}
            yield {
                "key": key,
                "label": headings.label((key,)),
                "options": {str(value): label for value, label in options.items()},
            }
