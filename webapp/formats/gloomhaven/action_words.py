"""Secretariat's actions in words, for a player who has the real card in hand."""

import re
from collections.abc import Iterable

from webapp.formats.gloomhaven.formulas import formula_in_words
from webapp.formats.gloomhaven.monster_files import Action
from webapp.words import capitalised, hexes, listing, name_from_id, printable

ALL_TARGETS = "%game.target.all%"
LAYOUT = ("box", "boxFhSubActions", "forceBox", "concatenation", "grid", "extra", "fontSize", "nonCalc")
"""Types that only arrange the actions under them."""
SPACERS = ("concatenationSpacer", "card")
_SIGNS = {"plus": "+", "add": "+", "minus": "−", "subtract": "−"}
_SMALL_WORDS = ("of", "the", "in", "for")
_UNREAD = "as its text says"


def is_label(value: str) -> bool:
    """It stands for words that are not in the file."""
    return bool(re.search(r"%\S+%", value))


def monster_name(name: str) -> str:
    first, *rest = name_from_id(name).split() or [name]
    return " ".join([first, *(word if word in _SMALL_WORDS else capitalised(word) for word in rest)])


def spaced(word: str) -> str:
    """ "sufferDamage" is "suffer damage"."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])|:", " ", word).lower().strip()


def _summoned(entry: object) -> str:
    """One entry of a summon's `valueObject`."""
    given = entry if isinstance(entry, dict) else {}
    figure = given.get("monster") or given.get("objective")
    if not isinstance(figure, dict) or is_label(name := str(figure.get("name", "%a%"))):
        return "what its text names"
    ranks = [
        f"{figure[key]} for {key[-1]} characters"
        for key in ("player2", "player3", "player4")
        if key in figure
    ]
    health = [f"health {formula_in_words(figure['health'])}"] if figure.get("health") else []
    words = [formula_in_words(given.get("count", "")), str(figure.get("type", "")), monster_name(name)]
    return " ".join(filter(None, words)) + f" ({', '.join(ranks + health)})" * bool(ranks or health)


def _own_words(action: Action) -> str:  # noqa: C901  (a flat list of the types)
    value = action.value
    match action.type:
        case "target" if value == ALL_TARGETS:
            return "target all"
        case "custom" | "hint" | "grant" | "nonCalc" if is_label(value):
            return _UNREAD
        case kind if is_label(value):
            return f"{spaced(kind)} {_UNREAD}"
        case kind if kind in (*LAYOUT, *SPACERS):
            return ""
        case "custom" | "hint" | "condition":
            return value
        case "area":
            return f"the area shown, of {hexes(value.count('target'))}"
        case "specialTarget":
            return f"target: {spaced(value)}".replace(
                "target: focus enemy farthest", "focus on the farthest enemy"
            )
        case "monsterType":
            return f"{value} only"
        case "element" | "elementHalf":
            elements = listing(
                value.replace("wild", "any element").split(":"), "and" if action.type == "element" else "or"
            )
            return f"{'consume' if action.value_type == 'minus' else 'infuse'} {elements}"
        case "summon" | "spawn":
            entries = action.value_object if isinstance(action.value_object, list) else []
            return f"{action.type} {listing([*map(_summoned, entries)]) or monster_name(value)}"
    return f"{spaced(action.type)} {_SIGNS.get(action.value_type, '')}{formula_in_words(value)}".strip()


def in_words(actions: Iterable[Action]) -> str:
    def one(action: Action) -> str:
        own, under = _own_words(action), in_words(action.sub_actions)
        return f"{own} ({under})" if own and under else own or under

    return ", ".join(filter(None, (one(it) for it in actions if not it.hidden or it.type != "specialTarget")))


def hand_over(action: Action, source: str) -> str:
    """A sentence. `source` is where the action is printed, such as "card 12"."""
    if _own_words(action) == _UNREAD:
        under = in_words(action.sub_actions)
        return printable(f"Read the text on {source}." + f" Under it: {under}." * bool(under))
    return printable(f"See {source}: {in_words([action]).rstrip('.:')}.")
