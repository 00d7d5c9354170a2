"""The enemy die and the Fate Die, and V14 and V15: what a roll can buy."""

from collections import Counter
from collections.abc import Collection, Generator, Iterable, Sequence
from dataclasses import replace
from typing import cast

from webapp.engine import Answer, Explainer, Flow, Option, Question, Rule, Step, chance
from webapp.rulesets.voyage.art import die_face
from webapp.rulesets.voyage.model import Die, Enemy, FaceName, Sea, Ship, Use, rules
from webapp.rulesets.voyage.order import deck_order, explain_order
from webapp.words import capitalised, count, listing

FACES: tuple[FaceName, ...] = ("move", "damage", "omen")
FATE = range(10)
_ENEMY_DIE = [Option(face, capitalised(face), weight=2, face=die_face(face)) for face in FACES]

Dice = tuple[Die, ...]

_MOVE_PRICES: tuple[tuple[FaceName, int], ...] = (("move", 1), ("omen", 2), ("damage", 2))
"""In the order in which they are spent."""
_DAMAGE_PRICES: tuple[tuple[FaceName, int], ...] = (("damage", 1), ("move", 2), ("omen", 2))


def roll_fate(text: str, rule: Rule, *explainers: Explainer) -> Generator[Question, Answer, int]:
    return int(
        (yield from chance(text, [Option(number, str(number)) for number in FATE], [rule], explainers))
    )


def roll_next(sea: Sea, enemy: Enemy) -> Flow[Sea]:
    """One die, so that an edit made while the table is tapping in a roll loses none of it."""
    dice, total = sea.progress.dice, sea.card_of(enemy).dice
    which = f"die {len(dice) + 1}" if total > 1 else "it"
    text = f"{enemy.label} rolls {count(total, 'die', 'dice')}. What does {which} show?"
    is_ship, explainers = isinstance(enemy, Ship), (explain_order(sea, enemy),)
    by = (rules.SPOTTING, rules.DIE) if is_ship else (rules.ON_DECK_ROLL, *deck_order(sea))
    face = yield from chance(text, _ENEMY_DIE, by, explainers)
    dice += (Die(face=cast(FaceName, face)),)
    sea = sea.noting(dice=dice)
    if len(dice) == total:
        faces = [die.face for die in dice]
        yield Step(
            "roll",
            f"{enemy.label} rolls {tally(faces)}.",
            sea,
            enemy.id,
            {"faces": faces},
            rules=by,
            reasons=(_worth(dice),) if is_ship else (),
            explainers=explainers,
        )
    return sea


def _worth(dice: Dice) -> str:
    if not moves_in(dice) and not damage_in(dice):
        return "That buys no move and no damage."
    most = f"up to {count(moves_in(dice), 'move')} or {damage_in(dice)} damage"
    return f"A matching pair can stand in for another face, so that buys {most}."


def tally(faces: Iterable[str]) -> str:
    counts = Counter(faces)
    return listing([f"{counts[face]} {face}" for face in FACES if counts[face]])


def unspent(dice: Dice, face: FaceName) -> list[int]:
    return [index for index, die in enumerate(dice) if die.face == face and not die.spent]


def spend(dice: Dice, indexes: Collection[int], use: Use) -> Dice:
    return tuple(replace(die, spent=use) if index in indexes else die for index, die in enumerate(dice))


def _purchases(dice: Dice, prices: Sequence[tuple[FaceName, int]]) -> list[list[int]]:
    """The dice that would pay for each move, or each point of damage."""
    piles = [(unspent(dice, face), price) for face, price in prices]
    return [pile[n * price : (n + 1) * price] for pile, price in piles for n in range(len(pile) // price)]


def moves_in(dice: Dice) -> int:
    return len(_purchases(dice, _MOVE_PRICES))


def damage_in(dice: Dice) -> int:
    return len(_purchases(dice, _DAMAGE_PRICES))


def pay_for_moves(dice: Dice, uses: Sequence[Use]) -> tuple[Dice, str]:
    """The dice afterwards, and what was spent in words."""
    purchases = _purchases(dice, _MOVE_PRICES)[: len(uses)]
    for indexes, use in zip(purchases, uses, strict=True):
        dice = spend(dice, indexes, use)
    return dice, _receipt(dice, purchases)


def pay_for_shot(dice: Dice) -> tuple[Dice, str]:
    purchases = _purchases(dice, _DAMAGE_PRICES)
    spent = [index for indexes in purchases for index in indexes]
    return spend(dice, spent, "shot"), _receipt(dice, purchases)


def _receipt(dice: Dice, purchases: list[list[int]]) -> str:
    kinds = Counter((dice[indexes[0]].face, len(indexes) > 1) for indexes in purchases)
    return listing(
        [
            f"{count(number, 'pair')} of {face} dice"
            if is_pair
            else count(number, f"{face} die", f"{face} dice")
            for (face, is_pair), number in kinds.items()
        ]
    )
