"""A card's lines in words, as printed or with their numbers worked out."""

from collections.abc import Iterator

from webapp.rulesets.focus.fields import AFFLICTIONS, ALL
from webapp.rulesets.focus.model import Dungeon
from webapp.rulesets.focus.monsters import Action, Card
from webapp.rulesets.focus.phrases import only_if
from webapp.words import count, hexes, listing

_WHOM = {"self": "self", "enemies": "enemies", "allies": "allies", "self-and-allies": "self or allies"}
_GAITS = {"jumping": "jump", "flying": "fly", "teleporting": "teleport"}
_FAR = 99
"""A range from here on stands for any range."""


def of_elements(choices: tuple[str, ...]) -> str:
    return listing([it.replace("any", "any element").replace("/", " or ") for it in choices])


def _number(line: Action, key: str) -> str:
    value = getattr(line, key)
    signed = f"{value:+}" if line.bonus and isinstance(value, int) else str(value)
    return f"{key} {signed.replace('-', '−')}"


def _parts(dungeon: Dungeon, line: Action) -> Iterator[str]:
    numbered = ("move", "attack", "heal", "shield", "retaliate", "suffer", "loot", "special")
    yield from (_number(line, key) for key in numbered if getattr(line, key) is not None)
    if line.summon:
        yield f"summon {'elite ' * line.elite}{dungeon.types[line.summon].name}"
    yield from only_if(line.infuse, f"infuse {of_elements(line.infuse)}")
    yield from (word for key, word in _GAITS.items() if getattr(line, key))
    yield from (_number(line, key) for key in ("pierce", "push", "pull") if getattr(line, key))
    yield from map(AFFLICTIONS.__getitem__, line.conditions)
    yield from _reach(line)
    yield from only_if(line.text, f"“{line.text.removesuffix('.')}”")


def _reach(line: Action) -> Iterator[str]:
    whom = _WHOM[line.on or "enemies"].replace(" or ", " and " if line.targets == ALL else " or ")
    is_adjacent = line.range in (None, 1) and not line.ranged and not line.bonus
    if line.targets == ALL:
        yield f"all {'adjacent ' * (line.range == 1 and is_adjacent)}{whom}".replace("all self", "self")
    elif line.targets not in (None, 1) or (line.bonus and line.targets):
        yield (
            _number(line, "targets")
            if line.bonus or isinstance(line.targets, str)
            else count(int(line.targets or 0), "target")
        )
    elif line.on == "allies" or (line.on == "self" and line.kind in ("heal", "afflict")):
        yield "an ally" if line.on == "allies" else "self"
    yield from only_if(line.same_target, "all on one target")
    if not is_adjacent and line.range not in (None, "+0") and int(line.range or 0) < _FAR:
        yield _number(line, "range")
    yield from only_if(line.area, f"area of {hexes(len(line.area))}")


def of_line(dungeon: Dungeon, line: Action) -> str:
    needs = only_if(line.only, f"{line.only} only") + only_if(
        line.consume, f"consume {of_elements(line.consume)}"
    )
    return ": ".join(filter(None, [", ".join(needs), ", ".join(_parts(dungeon, line))]))


def of_card(dungeon: Dungeon, card: Card) -> str:
    return "; ".join(of_line(dungeon, line) for line in card.actions) or "nothing"
