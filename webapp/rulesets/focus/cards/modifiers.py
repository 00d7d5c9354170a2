"""R9 to R11: the monsters' attack modifier deck."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from webapp.engine import Asking, Explainer, Mark, Option, chance
from webapp.rulesets.focus.model import Dungeon, Modifiers, rules

_FRESH = Counter({"+0": 6, "+1": 5, "-1": 5, "+2": 1, "-2": 1, "miss": 1, "double": 1})
_STAND_INS = {"curse": ("miss", "curses"), "blessing": ("double", "blessings")}
"""The card that each acts as, and where it is counted."""
FACES = (*_FRESH, *_STAND_INS)


def cards_left(deck: Modifiers) -> Counter[str]:
    return _FRESH - Counter(deck.discards) + Counter(curse=deck.curses, blessing=deck.blessings)


def must_reshuffle(deck: Modifiers) -> bool:
    return "miss" in deck.discards or "double" in deck.discards


def in_words(face: str) -> str:
    return face.replace("-", "−") if face[0] in "+-" else f"a {face}"


def applied(face: str, attack: int) -> int:
    face = _STAND_INS[face][0] if face in _STAND_INS else face
    return 0 if face == "miss" else attack * 2 if face == "double" else max(0, attack + int(face))


def draw(
    dungeon: Dungeon, text: str, explainers: Sequence[Explainer], marks: Sequence[Mark]
) -> Asking[tuple[Dungeon, str]]:
    """The real deck is the truth, so the table may name a card that Hexplain's has run out of."""
    deck = dungeon.modifiers if cards_left(dungeon.modifiers) else replace(dungeon.modifiers, discards=())
    left = cards_left(deck)
    options = [
        Option(face, in_words(face).removeprefix("a ").capitalize(), weight=left[face]) for face in FACES
    ]
    face = str((yield from chance(text, options, [rules.MODIFIERS], explainers, marks)))
    face = next(
        (it for it, (like, _) in _STAND_INS.items() if like == face and left[it] and not left[face]), face
    )
    change: dict[str, Any] = {"discards": (*deck.discards, face)}
    if face in _STAND_INS:
        change = {_STAND_INS[face][1]: max(0, left[face] - 1)}
    return replace(dungeon, modifiers=replace(deck, **change)), face
