"""Importing a roster, with all that follows from making the same changes in the forms."""

from collections import Counter
from functools import partial

from webapp.editor.draft import Draft, editable_document
from webapp.editor.entries import hexes_of
from webapp.editor.roster_stats import can_keep_stats, with_stats
from webapp.editor.sections import entries_of, entry_name, section_holding
from webapp.engine.decisions.steps import Step
from webapp.engine.definition.editing import Section
from webapp.engine.model.errors import KeyPath, Refusal
from webapp.engine.model.fields import Json
from webapp.formats.model_files import BadFile, reading_file
from webapp.formats.model_schema import schema_of
from webapp.formats.rosters import NEW_STAT, RosterChoices, read_roster
from webapp.formats.rosters.entry_lists import RosterList
from webapp.formats.rosters.headings import Headings
from webapp.formats.rosters.layout import RosterLayout
from webapp.formats.scenario import Scenario, check_document
from webapp.formats.sheets import Sheet
from webapp.gamefiles.stats import stat_word
from webapp.words import count, listing


def import_roster(draft: Draft, path: KeyPath, sheet: Sheet, file_name: str, choices: RosterChoices) -> Step:
    section = section_holding(draft.ruleset, path)
    draft, choices, of_stats = _with_new_stats(draft, section, sheet, file_name, choices)
    old, scenario = _by_identity(draft.document, section), Scenario(draft.ruleset, draft.position)
    read = read_roster(scenario, section.path, sheet, file_name, choices, partial(_settled, draft, section))
    position = read.scenario.position
    new = _by_identity(editable_document(position), section)
    changes = {
        "added": [new[key] for key in new if key not in old],
        "changed": [new[key] for key in new if key in old and new[key] != old[key]],
        "removed": [old[key] for key in old if key not in new],
    }
    for one, other in ((old, new), (new, old)):
        draft.touch(at for key in one if one[key] != other.get(key) for at in hexes_of(draft, one[key][1]))
    secret = {*draft.ruleset.editing.secret_ids(draft.position), *draft.ruleset.editing.secret_ids(position)}
    told = [f"{verb} {_named(done, secret, section)}" for verb, done in changes.items() if done]
    text = f"Importing {file_name} {', and '.join(told) or 'changed nothing'}."
    return draft.step_to(position, text + of_stats + _left_out(read.columns_left_out, read.rows_left_out))


def _named(entries: list[tuple[str, Json]], secret: set[str], section: Section) -> str:
    names = [name for name, entry in entries if entry.get("id") not in secret]
    unnamed = len(entries) - len(names)
    return listing(names + [count(unnamed, section.noun)] * bool(unnamed), most=4)


def _with_new_stats(
    draft: Draft, section: Section, sheet: Sheet, file_name: str, choices: RosterChoices
) -> tuple[Draft, RosterChoices, str]:
    """The draft with a stat for each column to be kept, the choices that name them, and a sentence."""
    if not choices.uses or NEW_STAT not in choices.uses.values():
        return draft, choices, ""
    if not can_keep_stats(draft, section.path):
        raise Refusal("Only the units of a game file can have stats of your own.")
    with reading_file(file_name):
        layout = RosterLayout(
            sheet, Headings(RosterList(draft.ruleset, draft.position, section.path)), choices
        )
    cells = layout.columns(layout.totals if choices.skipped_rows is None else choices.skipped_rows)
    kept = {at: (layout.column_name(at), cells[at]) for at in cells if choices.uses.get(at) == NEW_STAT}
    own, names = with_stats(draft, kept)
    whose = "The game" if "game" in draft.document else f"Your own copy of {draft.ruleset.title}"
    stats = listing([stat_word(name) for name in names.values()], most=6)
    named = {
        "uses": choices.uses | names,
        "header_row": layout.header.number,
        "is_sideways": layout.is_sideways,
    }
    return (
        own,
        choices.model_copy(update=named),
        f" {whose} now has the stat{'s' * (len(names) > 1)} {stats}.",
    )


def _left_out(columns: list[str], rows: list[int]) -> str:
    told = [listing([f"“{name}”" for name in columns], most=8)] * bool(columns)
    told += [f"row{'s' * (len(rows) > 1)} {listing(list(map(str, rows)), most=8)}"] * bool(rows)
    return f" It left out {', and '.join(told)}." if told else ""


def _by_identity(document: Json, section: Section) -> dict[object, tuple[str, Json]]:
    """Each entry with its name. One that has no id goes by its name, and namesakes by their order."""
    found: dict[object, tuple[str, Json]] = {}
    seen: Counter[str] = Counter()
    for key, entry in entries_of(document, section):
        seen[name := entry_name(section, key, entry)] += 1
        found[entry.get("id", (name, seen[name]))] = name, entry
    return found


def _settled(draft: Draft, section: Section, document: Json) -> Scenario:
    """A fault outside the list may be one that tidying mends, such as a deck with too many of a card."""
    if "id" not in schema_of(type(draft.position)).at((*section.path, 0)).keys:
        draft.tidy(document)  # Others refer to such entries by number, and the rows may have moved.
    try:
        position = check_document(document).position
    except BadFile as error:
        if not error.sound_part or any(
            it.path[: len(section.path)] in (section.path, ()) for it in error.faults
        ):
            raise
        position = error.sound_part
    draft.document = editable_document(position)
    return draft.checked()
