"""Why a deployment did not take some other level, chip or hex."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from webapp.engine.doubts import Doubt, Finding, Gate, Judge, first_bar, standing_in
from webapp.engine.rules import Rule
from webapp.engine.words import count, listing
from webapp.rulesets.pool import bags, rules
from webapp.rulesets.pool.keys import LEVELS
from webapp.rulesets.pool.levels import Draw
from webapp.rulesets.pool.model import Battle, Fighter, Requirement

Faces = Sequence[tuple[int, Fighter]]
"""Namesakes, each with its index in `chips`."""


def meeting(require: Requirement) -> Gate[Fighter]:
    def says(face: Fighter) -> str:
        kind = f"has the type “{face.type}”" if face.type else "has no type"
        own = f" {kind}, and" if require.type else " does not match:"
        return f"{face.name}{own} {require} is required."

    return Gate(rules.REQUIREMENT, require.is_met_by, says)


def _judge_words(
    battle: Battle, of_level: Callable[[int], Finding], of_faces: Callable[[Faces], Finding]
) -> Judge:
    """A piece that goes by a face's bare name is heard as that face."""

    def judge(doubt: Doubt) -> Finding | None:
        word = doubt.label.strip().casefold()
        every = ((index, face) for index, chip in enumerate(battle.chips) for face in chip.faces)
        if (doubt.id or doubt.is_word) and (
            faces := [one for one in every if one[1].name.casefold() == word]
        ):
            return of_faces(faces)
        if not doubt.is_word:
            return None
        if not (number := re.fullmatch(r"(?:level\s*)?([0-9]{1,9})", word)):
            return Finding(f"No chip has a face named “{doubt.label}”.", rules.CHIPS)
        if (level := int(number[1])) in LEVELS:
            return of_level(level)
        levels = listing([*map(str, LEVELS)], "or")
        return Finding(f"There is no level {level}: an enemy is level {levels}.", rules.HIGHEST_LEVEL)

    return judge


def _by_its_level(face: Fighter, finding: Finding) -> Finding:
    return replace(finding, text=f"{face.name} is level {face.level}. {finding.text}")


def judge_draw(battle: Battle, draw: Draw, drawn: Fighter) -> Judge:
    """It tells only what the bags' panel shows, and never what would have come out next."""

    def of_level(level: int) -> Finding:
        finding = first_bar(level, draw.gates) or standing_in(draw.pick, [level])
        if finding.standing != "lost":
            return finding
        text = f"Level {draw.level} comes before level {level}: the pool buys the highest level that it can."
        return replace(finding, text=text)

    def of_faces(faces: Faces) -> Finding:
        if not (level := [(index, face) for index, face in faces if face.level == draw.level]):
            highest = max((face for _, face in faces), key=lambda face: face.level)
            return _by_its_level(highest, of_level(highest.level))
        gate = meeting(draw.require)
        face = drawn if drawn.name == level[0][1].name else max((face for _, face in level), key=gate.admits)
        return first_bar(face, [gate]) or _in_the_draw(battle, draw, drawn, level)

    return _judge_words(battle, of_level, of_faces)


def _in_the_draw(battle: Battle, draw: Draw, drawn: Fighter, faces: Faces) -> Finding:
    name = faces[0][1].name
    if name == drawn.name:
        return Finding(f"{name} is the one that was drawn.", rules.CHIPS, standing="picked")
    if not (copies := sum(draw.chips.get(index, 0) for index, _ in faces)):
        return Finding(f"No {name} chip is in the bag{_whereabouts(battle, faces)}.", rules.CHIPS)
    odds = f"{copies} of the {count(sum(draw.chips.values()), 'chip')}"
    return Finding(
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


def judge_placed(battle: Battle, of_hexes: Judge, newcomer: Fighter | None = None) -> Judge:
    """`battle` is as it was before the newcomer. An adventurer matters only for the hex that it is on."""

    def judge(doubt: Doubt) -> Finding | None:
        if newcomer and doubt.id == newcomer.id:
            return Finding(f"{newcomer.label} is the one that was deployed.", standing="picked")
        if (unit := battle.by_id.get(doubt.id or "")) is None:
            return None
        where = battle.hex_name(unit.at)
        if unit.side == "player" and (finding := of_hexes(Doubt(where, at=unit.at))):
            return replace(finding, text=f"Deploying does nothing to {unit.label}. {finding.text}")
        return Finding(f"{unit.label} is already on the board, on {where}.")

    return judge


def judge_closing(
    battle: Battle, of_hexes: Sequence[Gate[int]], of_levels: Sequence[Gate[int]], why: str, rule: Rule
) -> tuple[Judge, ...]:
    """For a group that takes no more enemies. `why` is a clause."""

    def of_level(level: int) -> Finding:
        return first_bar(level, of_levels) or Finding(
            f"The pool could pay for level {level}, but {why}.", rule
        )

    def of_faces(faces: Faces) -> Finding:
        cheapest = min((face for _, face in faces), key=lambda face: face.level)
        return _by_its_level(cheapest, of_level(cheapest.level))

    def of_hex(doubt: Doubt) -> Finding | None:
        if doubt.id or doubt.at is None:
            return None
        return first_bar(doubt.at, of_hexes) or Finding(f"{doubt.label} is free, but {why}.", rule)

    return _judge_words(battle, of_level, of_faces), judge_placed(battle, of_hex), of_hex
