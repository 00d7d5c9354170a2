"""Why a deployment did not take some other level, chip or hex."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from webapp.engine import Explainer, Explanation, Query, Rule
from webapp.mechanics import Filter, first_failure
from webapp.mechanics.unported import standing_in
from webapp.rulesets.pool import bags
from webapp.rulesets.pool.keys import LEVELS
from webapp.rulesets.pool.levels import Draw
from webapp.rulesets.pool.model import Battle, Fighter, Requirement, rules
from webapp.words import count, listing

Faces = Sequence[tuple[int, Fighter]]
"""Namesakes, each with its index in `chips`."""


def meeting(require: Requirement) -> Filter[Fighter]:
    def says(face: Fighter) -> str:
        kind = f"has the type “{face.type}”" if face.type else "has no type"
        own = f" {kind}, and" if require.type else " does not match:"
        return f"{face.name}{own} {require} is required."

    return Filter(rules.REQUIREMENT, require.is_met_by, says)


def _explain_words(
    battle: Battle, of_level: Callable[[int], Explanation], of_faces: Callable[[Faces], Explanation]
) -> Explainer:
    """A piece that goes by a face's bare name is heard as that face."""

    def explainer(query: Query) -> Explanation | None:
        word = query.label.strip().casefold()
        every = ((index, face) for index, chip in enumerate(battle.chips) for face in chip.faces)
        if (query.id or query.is_word) and (
            faces := [one for one in every if one[1].name.casefold() == word]
        ):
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


def _by_its_level(face: Fighter, explanation: Explanation) -> Explanation:
    return replace(explanation, text=f"{face.name} is level {face.level}. {explanation.text}")


def explain_draw(battle: Battle, draw: Draw, drawn: Fighter) -> Explainer:
    """It tells only what the bags' panel shows, and never what would have come out next."""

    def of_level(level: int) -> Explanation:
        explanation = first_failure(level, draw.filters) or standing_in(draw.pick, [level])
        if explanation.standing != "lost":
            return explanation
        text = f"Level {draw.level} comes before level {level}: the pool buys the highest level that it can."
        return replace(explanation, text=text)

    def of_faces(faces: Faces) -> Explanation:
        if not (level := [(index, face) for index, face in faces if face.level == draw.level]):
            highest = max((face for _, face in faces), key=lambda face: face.level)
            return _by_its_level(highest, of_level(highest.level))
        filter_ = meeting(draw.require)
        face = (
            drawn
            if drawn.name == level[0][1].name
            else max((face for _, face in level), key=draw.require.is_met_by)
        )
        return first_failure(face, [filter_]) or _in_the_draw(battle, draw, drawn, level)

    return _explain_words(battle, of_level, of_faces)


def _in_the_draw(battle: Battle, draw: Draw, drawn: Fighter, faces: Faces) -> Explanation:
    name = faces[0][1].name
    if name == drawn.name:
        return Explanation(f"{name} is the one that was drawn.", rules.CHIPS, standing="picked")
    if not (copies := sum(draw.chips.get(index, 0) for index, _ in faces)):
        return Explanation(f"No {name} chip is in the bag{_whereabouts(battle, faces)}.", rules.CHIPS)
    odds = f"{copies} of the {count(sum(draw.chips.values()), 'chip')}"
    return Explanation(
        f"{name} was on {odds} in the draw, but {drawn.name} came out.", rules.CHIPS, standing="lost"
    )


def _whereabouts(battle: Battle, faces: Faces) -> str:
    out = bags.on_board(battle)
    places = {
        "on the board": sum(out[index] for index, _ in faces),
        "set aside": sum(battle.chips[index].aside for index, _ in faces),
        "defeated": sum(battle.chips[index].defeated for index, _ in faces),
    }
    found = [f"{count(many, 'is', 'are')} {where}" for where, many in places.items() if many]
    return f": {listing(found)}" if found else ""


def explain_placed(battle: Battle, of_hexes: Explainer, newcomer: Fighter | None = None) -> Explainer:
    """`battle` is as it was before the newcomer. An adventurer matters only for the hex that it is on."""

    def explainer(query: Query) -> Explanation | None:
        if newcomer and query.id == newcomer.id:
            return Explanation(f"{newcomer.label} is the one that was deployed.", standing="picked")
        if (unit := battle.by_id.get(query.id or "")) is None:
            return None
        where = battle.hex_name(unit.at)
        if unit.side == "player" and (explanation := of_hexes(Query(where, at=unit.at))):
            return replace(explanation, text=f"Deploying does nothing to {unit.label}. {explanation.text}")
        return Explanation(f"{unit.label} is already on the board, on {where}.")

    return explainer


def explain_closing(
    battle: Battle, of_hexes: Sequence[Filter[int]], of_levels: Sequence[Filter[int]], why: str, rule: Rule
) -> tuple[Explainer, ...]:
    """For a group that takes no more enemies. `why` is a clause."""

    def of_level(level: int) -> Explanation:
        return first_failure(level, of_levels) or Explanation(
            f"The pool could pay for level {level}, but {why}.", rule
        )

    def of_faces(faces: Faces) -> Explanation:
        cheapest = min((face for _, face in faces), key=lambda face: face.level)
        return _by_its_level(cheapest, of_level(cheapest.level))

    def of_hex(query: Query) -> Explanation | None:
        if query.id or query.at is None:
            return None
        return first_failure(query.at, of_hexes) or Explanation(f"{query.label} is free, but {why}.", rule)

    return _explain_words(battle, of_level, of_faces), explain_placed(battle, of_hex), of_hex
