"""Importing a roster, with all that follows from making the same changes in the forms."""

from collections import Counter
from functools import partial

from webapp.editor.draft import Draft, editable_document
from webapp.editor.entries import hexes_of
from webapp.editor.sections import entries_of, entry_name, section_holding
from webapp.engine.decisions.steps import Step
from webapp.engine.definition.editing import Section
from webapp.engine.model.errors import KeyPath
from webapp.engine.model.fields import Json
from webapp.formats.model_files import BadFile
from webapp.formats.model_schema import schema_of
from webapp.formats.rosters import read_roster
from webapp.formats.scenario import Scenario, check_document
from webapp.words import listing


def import_roster(draft: Draft, path: KeyPath, data: bytes, file_name: str) -> Step:
    section = section_holding(draft.ruleset, path)
    old, scenario = _by_identity(draft.document, section), Scenario(draft.ruleset, draft.position)
    position = read_roster(
        scenario, section.path, data, file_name, partial(_settled, draft, section)
    ).position
    new = _by_identity(editable_document(position), section)
    changes = {
        "added": [new[key] for key in new if key not in old],
        "changed": [new[key] for key in new if key in old and new[key] != old[key]],
        "removed": [old[key] for key in old if key not in new],
    }
    for one, other in ((old, new), (new, old)):
        draft.touch(at for key in one if one[key] != other.get(key) for at in hexes_of(draft, one[key][1]))
    told = [f"{verb} {listing([name for name, _ in done], most=4)}" for verb, done in changes.items() if done]
    return draft.step_to(position, f"Importing {file_name} {', and '.join(told) or 'changed nothing'}.")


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
