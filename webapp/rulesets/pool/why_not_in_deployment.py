"""Why a deployment did not take some other level, chip or hex."""

import re
from collections.abc import Callable, Collection, Sequence

from webapp.engine import Explainer, Explanation, Query
from webapp.mechanics import Filter, first_failure
from webapp.rulesets.pool import bags
from webapp.rulesets.pool.fields import LEVELS
from webapp.rulesets.pool.hex_groups import HexGroup
from webapp.rulesets.pool.levels import Purchase
from webapp.rulesets.pool.model import Battle, Fighter, rules
from webapp.rulesets.pool.why_not_in_turn import led_by
from webapp.words import count, listing

_Faces = Sequence[tuple[int, Fighter]]
"""Namesakes, each with its index in `chips`."""


def _explain_words(
    battle: Battle, of_level: Callable[[int], Explanation], of_faces: Callable[[_Faces], Explanation]
) -> Explainer:
    """A piece that goes by a face's bare name is taken for that face."""

    def explainer(query: Query) -> Explanation | None:
        word = query.label.strip().casefold()
        faces = [
            (n, it) for n, chip in enumerate(battle.chips) for it in chip.faces if it.name.casefold() == word
        ]
        if faces and query.hex is None:
            return of_faces(faces)
        if not query.is_word:
            return None
        if not (number := re.fullmatch(r"(?:level\s*)?([0-9]{1,9})", word)):
            return Explanation(f"No chip has a face named “{query.label}”.", rules.CHIPS)
        if (level := int(number[1])) in LEVELS:
            return of_level(level)
        levels = listing([*map(str, LEVELS)], "or")
        return Explanation(f"There is no level {level}: an enemy is level {levels}.", rules.HIGHEST_LEVEL)

    return explainer


def _by_level(face: Fighter, of_level: Callable[[int], Explanation]) -> Explanation:
    return led_by(f"{face.name} is level {face.level}.", of_level(face.level))


def explain_draw(purchase: Purchase, drawn: Fighter) -> Explainer:
    """It tells only what the bags' panel shows, and never what would have come out next."""
    battle, require = purchase.group.battle, purchase.require

    def of_level(level: int) -> Explanation:
        if level == drawn.level:
            return Explanation(f"Level {level} is the one that was picked.", standing="picked")
        text = f"Level {drawn.level} comes before level {level}: the pool buys the highest level that it can."
        lost = Explanation(text, rules.HIGHEST_LEVEL, standing="lost")
        return first_failure(level, purchase.filters) or lost

    def of_faces(faces: _Faces) -> Explanation:
        if not (own := {index: face for index, face in faces if face.level == drawn.level}):
            return _by_level(max((face for _, face in faces), key=lambda face: face.level), of_level)
        face = drawn if drawn in own.values() else max(own.values(), key=require.is_met_by)
        if not require.is_met_by(face):
            kind = f"has the type “{face.type}”" if face.type else "has no type"
            fault = f"{kind}, and" if require.type else "does not match:"
            return Explanation(f"{face.name} {fault} {require} is required.", rules.REQUIREMENT)
        if face is drawn:
            return Explanation(f"{face.name} is the one that was drawn.", rules.CHIPS, standing="picked")
        if not (copies := sum(purchase.chips.get(index, 0) for index in own)):
            return Explanation(f"No {face.name} chip is in the bag{_whereabouts(battle, own)}.", rules.CHIPS)
        odds = f"{copies} of the {count(sum(purchase.chips.values()), 'chip')}"
        text = f"{face.name} was on {odds} in the draw, but {drawn.name} came out."
        return Explanation(text, rules.CHIPS, standing="lost")

    return _explain_words(battle, of_level, of_faces)


def _whereabouts(battle: Battle, chips: Collection[int]) -> str:
    out = bags.on_board(battle)
    places = {
        "on the board": sum(out[index] for index in chips),
        "set aside": sum(battle.chips[index].aside for index in chips),
        "defeated": sum(battle.chips[index].defeated for index in chips),
    }
    found = [f"{count(many, 'is', 'are')} {where}" for where, many in places.items() if many]
    return f": {listing(found)}" if found else ""


def explain_hexes(battle: Battle, of_hex: Explainer, newcomer: Fighter | None = None) -> Explainer:
    """`battle` is as it was before the newcomer. An adventurer matters only for the hex that it is on."""

    def explainer(query: Query) -> Explanation | None:
        if newcomer and query.id == newcomer.id:
            return Explanation(f"{query.label} is the one that was deployed.", standing="picked")
        if (unit := battle.by_id.get(query.id or "")) is None:
            return None if query.hex is None else of_hex(query)
        where = battle.hex_name(unit.at)
        if unit.side == "player" and (explanation := of_hex(Query(where, at=unit.at))):
            return led_by(f"Deploying does nothing to {unit.label}.", explanation)
        return Explanation(f"{unit.label} is already on the board, on {where}.")

    return explainer


def explain_closing(group: HexGroup, levels: Sequence[Filter[int]], why: str) -> tuple[Explainer, ...]:
    """For a group that takes no more enemies. `why` is a clause."""

    def of_level(level: int) -> Explanation:
        text = f"The pool could pay for level {level}, but {why}."
        return first_failure(level, levels) or Explanation(text, group.rule)

    def of_faces(faces: _Faces) -> Explanation:
        return _by_level(min((face for _, face in faces), key=lambda face: face.level), of_level)

    def of_hex(query: Query) -> Explanation | None:
        if query.at in group.next_hex.candidates:
            return Explanation(f"{query.label} is free, but {why}.", group.rule)
        return group.next_hex(query)

    return _explain_words(group.battle, of_level, of_faces), explain_hexes(group.battle, of_hex)
