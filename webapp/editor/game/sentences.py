"""What a change to a game did, or why it was refused, in the words of its forms."""

from webapp.editor.game.fields import LABELS, with_stats_as_text
from webapp.editor.game.parts import PARTS, TOP_KEYS, name_of
from webapp.editor.sentences import change_in_words, without_notation
from webapp.engine.definition.editing import Section
from webapp.engine.model.errors import Fault
from webapp.engine.model.fields import Json
from webapp.formats.fault_locations import value_at
from webapp.words import capitalised, listing, name_from_id, uncapitalised


def setting_in_words(part: Section, fields: Json, table: Json, changes: Json) -> str:
    """The table is as it was before them. Of named values, such as stats, it tells those that differ."""
    key, given = next(iter(changes.items()))
    if len(changes) > 1 or fields[key]["kind"] != "named" or not isinstance(given, dict):
        return f"{part.title}: {uncapitalised(change_in_words('', fields, changes))}"
    before = with_stats_as_text({key: table.get(key, {})}, part)[key]
    told = [
        f"removed {name}" if given.get(name) is None else f"set {name} to {given[name]}"
        for name in before | given
        if given.get(name) != before.get(name)
    ]
    place = dict.fromkeys((part.title, fields[key]["label"]))
    return f"{', '.join(place).capitalize()}: {listing(told, most=3) or 'changed nothing'}."


def game_fault_in_words(game: Json, fault: Fault) -> str:
    """Such as "Charge, row 3, condition: …"."""
    path, place = fault.path[1:], []
    if (part := PARTS.get(str(path[0])) if path else None) and part.path[-1] not in TOP_KEYS:
        is_entry = bool(part.noun and path[1:])
        place.append(name_of(part, path[1], value_at(game, path[:2]) or {}) if is_entry else part.title)
        path = path[1 + is_entry :]
    if path[:1] == ("rows",) and path[1:]:
        place.append(f"row {int(path[1]) + 1}")
        path = path[2:]
    if path:
        place.append(uncapitalised(LABELS.get(str(path[0])) or name_from_id(str(path[0]))))
    place += [key for key in path[1:] if isinstance(key, str)]
    cause = without_notation(fault.cause, {}).rstrip(".")
    return f"{capitalised(', '.join(place)) or 'The game'}: {cause}{'' if cause.endswith('?') else '.'}"
