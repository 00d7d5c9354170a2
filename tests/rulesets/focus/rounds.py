"""Tiny positions in which monsters have types and cards."""

from tests.rulesets.focus.dungeons import character, dungeon

ROW = ". . . . . . . ."
GUARD = {"normal": {"hp": 6, "move": 2, "attack": 2}, "elite": {"hp": 9, "move": 3, "attack": 3}}
MOVE, ATTACK = {"move": "+0"}, {"attack": "+0"}


def hero(at="A1", name="anna", **keys):
    return character(at, name, **{"initiative": 50} | keys)


def typed(at, name="guard", monster="guard", **keys):
    return {"id": name, "side": "enemy", "at": at, "monster": monster, **keys}


def kind(name="guard", *lines, initiative=30, **keys):
    """A type of monster with a deck of one card, which has its name."""
    deck = {"id": name, "cards": [{"id": name, "initiative": initiative, "actions": list(lines)}]}
    return {"id": name, "deck": name, **GUARD, **keys}, deck


def round_of(rows, kinds, *units, draws=("+0",) * 6, edition="first", level=0, **keys):
    """Every type on the board draws its one card, and then come these modifiers."""
    there = {unit.get("monster") for unit in units}
    rolls = [*(it["id"] for it, _ in kinds if it["id"] in there), *draws] if draws else []
    data = {"monsters": [it for it, _ in kinds], "decks": [deck for _, deck in kinds], "rolls": rolls}
    return dungeon(rows, *units, options={"edition": edition, "level": level}, **data | keys)


def duel(*lines, at="B1", guard=None, anna=None, rows=ROW, stats=None, **keys):
    """Anna on A1, and one guard with this card."""
    own = {"normal": GUARD["normal"] | stats} if stats else {}
    units = hero(**anna or {}), typed(at, **guard or {})
    return round_of(rows, [kind("guard", *lines, **own)], *units, **keys)


def hp(played, unit="anna"):
    return played.position.by_id[unit].hp


def conditions(played, unit="anna"):
    return {it.name for it in played.position.by_id[unit].conditions}
