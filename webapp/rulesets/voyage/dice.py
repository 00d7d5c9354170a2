"""The enemy die and the Fate Die, and V14 and V15: what a roll can buy."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import lru_cache

from webapp.engine.display.widgets import Face
from webapp.mechanics import Die
from webapp.rulesets.voyage.model import FaceName, RolledDie, Use
from webapp.words import count, listing

_FACE_COLOURS: Mapping[FaceName, str] = {"move": "#1d6fb0", "damage": "#bb3a27", "omen": "#6a3fc4"}


def die_face(name: FaceName, spent_on: str = "") -> Face:
    return Face(name, name, _FACE_COLOURS[name], spent_on)


FACES: tuple[FaceName, ...] = ("move", "damage", "omen")
ENEMY_DIE = Die(FACES * 2, die_face)
FATE_DIE = Die(range(10))

Roll = tuple[RolledDie, ...]

_MOVE_PRICES: Mapping[FaceName, int] = {"move": 1, "omen": 2, "damage": 2}
"""In the order in which they are spent."""
_DAMAGE_PRICES: Mapping[FaceName, int] = {"damage": 1, "move": 2, "omen": 2}


def tally(faces: Iterable[str]) -> str:
    counts = Counter(faces)
    return listing([f"{counts[face]} {face}" for face in FACES if counts[face]])


def showing(dice: Roll, face: FaceName) -> list[int]:
    return [index for index, die in enumerate(dice) if die.face == face]


def spend(dice: Roll, indexes: Collection[int], use: Use) -> Roll:
    return tuple(
        RolledDie(face=die.face, spent=use) if index in indexes else die for index, die in enumerate(dice)
    )


def _purchases(dice: Roll, prices: Mapping[FaceName, int]) -> list[list[int]]:
    """The dice that would pay for each move, or each point of damage."""
    purchases = []
    for face, price in prices.items():
        pile = [index for index, die in enumerate(dice) if die.face == face and not die.spent]
        purchases += [pile[n * price : (n + 1) * price] for n in range(len(pile) // price)]
    return purchases


@lru_cache(maxsize=256)
def moves_in(dice: Roll) -> int:
    return len(_purchases(dice, _MOVE_PRICES))


@lru_cache(maxsize=256)
def damage_in(dice: Roll) -> int:
    return len(_purchases(dice, _DAMAGE_PRICES))


def worth(dice: Roll) -> str:
    if not moves_in(dice) and not damage_in(dice):
        return "That buys no move and no damage."
    most = f"up to {count(moves_in(dice), 'move')} or {damage_in(dice)} damage"
    return f"A matching pair can stand in for another face, so that buys {most}."


@lru_cache(maxsize=256)
def pay_for_moves(dice: Roll, are_turns: tuple[bool, ...]) -> tuple[Roll, str]:
    return _pay(dice, _MOVE_PRICES, ["turn" if is_turn else "sail" for is_turn in are_turns])


def pay_for_shot(dice: Roll) -> tuple[Roll, str]:
    return _pay(dice, _DAMAGE_PRICES, ["shot" for _ in range(damage_in(dice))])


def _pay(dice: Roll, prices: Mapping[FaceName, int], uses: Sequence[Use]) -> tuple[Roll, str]:
    """The dice afterwards, and what was spent in words."""
    purchases = _purchases(dice, prices)[: len(uses)]
    for indexes, use in zip(purchases, uses, strict=True):
        dice = spend(dice, indexes, use)
    receipt = [
        f"{count(n, 'pair')} of {face} dice" if prices[face] > 1 else count(n, f"{face} die", f"{face} dice")
        for face, n in Counter(dice[indexes[0]].face for indexes in purchases).items()
    ]
    return dice, listing(receipt)
