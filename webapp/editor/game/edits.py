"""Edits to a position's own game. Each is checked as a whole file would be."""

import copy
from collections.abc import Callable
from typing import Any

from webapp.editor.draft import Draft, scenario_tables
from webapp.editor.entries import entry_at, free_name, free_symbol, update
from webapp.editor.game.fields import fields_of, with_stats_read
from webapp.editor.game.following import follow_gaits, follow_game
from webapp.editor.game.menus import Menus, suits
from webapp.editor.game.parts import TERRAIN, TOP_KEYS, TRAITS, is_rows, name_of, part_holding
from webapp.editor.game.references import Renaming
from webapp.editor.game.sentences import game_fault_in_words, setting_in_words
from webapp.editor.sentences import change_in_words, fault_in_words
from webapp.engine.decisions.steps import Step
from webapp.engine.definition.editing import Section
from webapp.engine.model.errors import Fault, KeyPath, Refusal
from webapp.engine.model.fields import LONGEST_NAME, Json
from webapp.engine.model.ids import IdMaker
from webapp.engine.model.terrain import STANDARD_TERRAIN
from webapp.formats.fault_locations import value_at
from webapp.formats.model_files import BadFile
from webapp.formats.model_schema import schema_of
from webapp.gamefiles.compiling import game_of
from webapp.gamefiles.position import GamePosition
from webapp.gamefiles.verbs import VERBS
from webapp.hexes.board import NO_HEX
from webapp.words import name_from_id

_MOST_FAULTS_TOLD = 2
_ABOUT_A_ROW = ("words", "rule", "text", "source")
_LONGEST_STEM = 36
"""Leaves room for a number within the longest word."""


def _menus(draft: Draft) -> Menus:
    if not isinstance(draft.position, GamePosition) or draft.position.game is None:
        raise Refusal("This table plays a built-in game. Copy it to change it.")
    return Menus(draft.position)


def _step(draft: Draft, text: str | Callable[[Any], str], lead: str = "") -> Step:
    """A sentence that needs the new position is a function of it."""

    def told(fault: Fault) -> str:
        if fault.path[:1] == ("game",):
            return game_fault_in_words(draft.document["game"], fault)
        return fault_in_words(draft.ruleset, draft.position, draft.document, fault)

    draft.tidy_with(follow_game)
    try:
        position = draft.checked().position
    except BadFile as error:
        raise Refusal(lead + " ".join(map(told, error.faults[:_MOST_FAULTS_TOLD]))) from None
    return draft.step_to(position, text if isinstance(text, str) else text(position))


def _entries(draft: Draft, part: Section) -> Any:
    if (entries := value_at(draft.document, part.path)) is None:
        raise Refusal("That trait is no longer there.")
    return entries


def fresh_entries(game: Json, part: Section) -> dict[str, tuple[str, Json]]:
    """By the label of the button that adds one, with the name that it starts with."""
    fresh = {label: (label, entry) for label, entry in part.fresh.items()}
    if part is TRAITS:
        names = {key: name_of(part, key, trait) for key, trait in game["traits"].items()}
        return fresh | {
            f"Copy {name}": (f"{name} copy", game["traits"][key] | {"name": ""})
            for key, name in names.items()
        }
    if part is TERRAIN:
        usual = {
            symbol: it for symbol, it in STANDARD_TERRAIN.items() if symbol not in (NO_HEX, *game["terrain"])
        }
        return fresh | {f"Change {it.name}": (symbol, {}) for symbol, it in usual.items()}
    return fresh


def _taken(menus: Menus, part: Section) -> set[str]:
    """The usual words too, as an entry of the same name would take their place."""
    usual = dict.fromkeys(("conditions", "targets"), menus.names_in_formulas)
    usual["preferences"] = menus.words.preference_words
    known = [*getattr(menus.file, part.path[-1]), *usual.get(part.path[-1], ())]
    return {*known, *(word.replace("_", "-") for word in known)}


def add_entry(draft: Draft, path: KeyPath, label: str) -> Step:
    menus, part = _menus(draft), part_holding(path)
    if (fresh := fresh_entries(draft.document["game"], part).get(label)) is None:
        raise Refusal(f"That cannot be added to {part.title.lower()}.")
    entries, (name, entry) = _entries(draft, part), copy.deepcopy(fresh)
    if is_rows(part):
        entries.append(entry)
        return _step(draft, f"Added row {len(entries)} to {menus.traits[part.path[-2]]}.")
    if part is TERRAIN and name in STANDARD_TERRAIN:
        key = name
    elif part is TERRAIN:
        key, entry["name"] = free_symbol(draft), free_name(draft, part, entry["name"])
    else:
        key = IdMaker(_taken(menus, part)).make(name[:_LONGEST_STEM])
    entries[key] = entry
    return _step(draft, f"Added the {part.noun} “{name_of(part, key, entry)}”.")


def change_entry(draft: Draft, path: KeyPath, changes: Json) -> Step:
    """A key that is given as None, or as no text, goes back to its default."""
    menus, part = _menus(draft), part_holding(path)
    fields = {one["key"]: one for one in fields_of(menus, part)}
    if unknown := changes.keys() - fields.keys():
        raise Refusal(f'This form has no field "{min(unknown)[:LONGEST_NAME]}".')
    given = {key: None if it == "" and fields[key]["kind"] != "choice" else it for key, it in changes.items()}
    given, game = with_stats_read(given, part), draft.document["game"]
    if not part.noun:
        keeps_table = given.pop("has_victory", True)
        table = game if path[-1] in TOP_KEYS else game.setdefault(path[-1], {})
        text = setting_in_words(part, fields, table, changes)
        update(table, given)
        if not keeps_table:
            del game["victory"]
        if "gaits" in given and isinstance(gaits := given["gaits"] or [], list):
            follow_gaits([*menus.file.movement.gaits], gaits, draft.document)
        return _step(draft, text)
    key, entry = entry_at(draft.document, part, path)
    if isinstance(key, int):
        return _change_row(draft, menus, part.path[-2], key, given)
    text = change_in_words(name_of(part, key, entry), fields, changes)
    update(entry, given)
    if "name" in given and part is not TERRAIN:
        _rename(draft, menus, part, key, str(entry.pop("name", "")).strip())
    return _step(draft, text)


def _change_row(draft: Draft, menus: Menus, trait: str, index: int, changes: Json) -> Step:
    row = draft.document["game"]["traits"][trait]["rows"][index]
    is_new_verb = changes.get("do", row["do"]) != row["do"]
    if any(row.get(key) != value for key, value in changes.items() if key not in _ABOUT_A_ROW):
        row.pop("words", None)  # They told of what it used to do.
    update(row, changes)
    if is_new_verb and str(row.get("do")) in VERBS:
        _fit_to_verb(menus, row)
    if "roll" not in row:
        row.pop("die", None)
    return _step(
        draft,
        lambda after: (
            f"Row {index + 1} of {menus.traits[trait]} is now “{game_of(after).rows[trait][index].label}”."
        ),
    )


def _fit_to_verb(menus: Menus, row: Json) -> None:
    """Drops what the verb does not take, and gives it what it must have."""
    verb = VERBS[row["do"]]
    for key in {key for other in VERBS.values() for key in other.takes} - {*verb.takes}:
        row.pop(key, None)
    if (on := str(row.get("on"))) in menus.targets and not suits(verb, menus.words.selector(on).gives):
        del row["on"]
    kinds = [kind.id for kind in menus.position.kinds if kind.side == "enemy"]
    needed = {
        "says": ["{unit} shouts at {target}."],
        "kind": [*kinds, "minion"],
        "skill": [*menus.file.skills],
        "marker": [*menus.file.markers],
    }
    row |= {key: usual[0] for key, usual in needed.items() if usual and key in verb.takes and key not in row}


def _rename(draft: Draft, menus: Menus, part: Section, old: str, name: str) -> None:
    """Its key follows its name, so that the file reads as the page does."""
    if not any(letter.isalnum() for letter in name):
        raise Refusal(f"A {part.noun} needs a name, with a letter in it.")
    new = IdMaker().make(name[:_LONGEST_STEM])
    if new != old and new in _taken(menus, part):
        raise Refusal(f"The game already has the word “{new}”. Pick another name.")
    if part is TRAITS and name != name_from_id(new):
        draft.document["game"]["traits"][old]["name"] = name
    draft.document = Renaming(part.path[-1], old, new).of(draft.document, schema_of(type(draft.position)))


def move_row(draft: Draft, path: KeyPath, by: int) -> Step:
    menus, part = _menus(draft), part_holding(path)
    index, rows = entry_at(draft.document, part, path)[0], _entries(draft, part)
    if not isinstance(index, int) or not 0 <= index + by < len(rows):
        raise Refusal("That cannot be moved any further.")
    rows.insert(index + by, rows.pop(index))
    way = "up" if by < 0 else "down"
    return _step(draft, f"Moved row {index + 1} of {menus.traits[part.path[-2]]} {way}.")


def delete_entry(draft: Draft, path: KeyPath) -> Step:
    menus, part = _menus(draft), part_holding(path)
    if not part.noun:
        raise Refusal(f"{part.title} cannot be deleted.")
    (key, entry), entries = entry_at(draft.document, part, path), _entries(draft, part)
    name = name_of(part, key, entry)
    if part is TRAITS and len(entries) == 1:
        raise Refusal("A game needs at least one trait.")
    if part is TERRAIN and key not in STANDARD_TERRAIN and key in set(draft.position.board.symbols):
        raise Refusal(f"{name} is still on the board. Paint over it first.")
    del entries[key]
    if isinstance(key, int):
        return _step(draft, f"Deleted row {key + 1} of {menus.traits[part.path[-2]]}.")
    users = [it for it in scenario_tables(draft.document) if part is TRAITS and it.get("trait") == key]
    for user in users:
        del user["trait"]
    instead = " Whatever had it now has its squad’s trait, or else the usual one." * bool(users)
    return _step(draft, f"Deleted {name}.{instead}", f"{name} is still in use. ")
