"""Setting a round's cards: one for all the monsters of a kind, and an initiative for each character."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from webapp.engine.errors import Refusal, suggest
from webapp.engine.fields import LARGEST_NUMBER, Range, parse_count
from webapp.engine.kinds import kind_name
from webapp.engine.steps import Flow, Step
from webapp.engine.words import hexes, listing, move_points
from webapp.hexes.areas import walk_to
from webapp.hexes.patterns import upright_offsets
from webapp.rulesets.focus.model import ALL, LARGEST_AREA, LONGEST_WALK, Dungeon, Figure

LEAST = {"initiative": 0, "move": 0, "attack": 0, "range": 1, "targets": 0}
SWITCHES = {
    "jumping": "Jump",
    "flying": "Fly",
    "teleporting": "Teleport",
    "muddled": "Muddle",
    "ranged": "Ranged",
}
CENTRE, NO_AREA = "centre", "none"

_SWITCHED = {
    "jumping": ("now jumps", "no longer jumps"),
    "flying": ("now flies", "no longer flies"),
    "teleporting": ("now teleports", "no longer teleports"),
    "muddled": ("is now muddled", "is no longer muddled"),
    "ranged": ("now attacks at range", "now attacks in melee"),
}
_OWN_TO_ELITES = ("move", "attack", "range")


def kin_of(dungeon: Dungeon, figure: Figure) -> list[Figure]:
    """Those who share its card."""
    if figure.side == "player":
        return [figure]
    return [monster for monster in dungeon.enemies if monster.kind == figure.kind]


def holders(dungeon: Dungeon) -> dict[str, Figure]:
    """Each card by name, with the monster whose numbers it shows: an ordinary one, if its kind has any."""
    found: dict[str, Figure] = {}
    for monster in sorted(dungeon.enemies, key=lambda monster: monster.elite):
        found.setdefault(f"{kind_name(dungeon, monster)} card", monster)
    return found


def figure_for(dungeon: Dungeon, word: str) -> Figure | None:
    """By its id, or by its card's name."""
    return dungeon.by_id.get(word) or holders(dungeon).get(word)


def _require_figure(dungeon: Dungeon, word: str) -> Figure:
    if (figure := figure_for(dungeon, word)) is None:
        raise Refusal(f'No unit "{word}" is on the board{suggest(word, dungeon.by_id)}')
    return figure


def number_on(figure: Figure, key: str) -> int:
    return figure.range.most if key == "range" else int(getattr(figure, key))


def is_on(figure: Figure, key: str) -> bool:
    return figure.is_ranged if key == "ranged" else bool(getattr(figure, key))


def set_card(dungeon: Dungeon, whose: str, key: str, value: str) -> Flow[Dungeon]:
    figure = _require_figure(dungeon, whose)
    if key in SWITCHES:
        if value not in ("on", "off"):
            raise Refusal(f'"{value}" does not fit {key}; use on or off.')
        return _deal(dungeon, figure, _SWITCHED[key][value == "off"], lambda _: {key: value == "on"})
    if key not in LEAST:
        raise Refusal(f'A card has no "{key}"{suggest(key, [*LEAST, *SWITCHES])}')
    if (key, value) == ("targets", ALL):
        return _deal(dungeon, figure, "now attacks all targets in range", lambda _: {key: ALL})
    try:
        number = parse_count(value)
    except ValueError as error:
        raise Refusal(f"{error}.") from None
    if number < LEAST[key]:
        raise Refusal(f"A card’s {key} is at least {LEAST[key]}.")
    return _set_number(dungeon, figure, key, number)


def _number_news(key: str, number: int) -> str:
    if key == "targets":
        return {0: "now has no attack", 1: "now attacks 1 target"}.get(
            number, f"now attacks up to {number} targets"
        )
    if key == "attack":
        return f"now attacks for {number} damage"
    return f"now has {move_points(number)}" if key == "move" else f"now has {key} {number}"


def _set_number(dungeon: Dungeon, figure: Figure, key: str, number: int) -> Flow[Dungeon]:
    def number_for(other: Figure) -> int:
        """Elites keep their edge over the rest."""
        if other.elite == figure.elite or key not in _OWN_TO_ELITES:
            return number
        return min(LARGEST_NUMBER, max(LEAST[key], number + number_on(other, key) - number_on(figure, key)))

    def change(other: Figure) -> dict[str, Any]:
        own = number_for(other)
        return {"range": Range(min(other.range.least, own), own)} if key == "range" else {key: own}

    apart = [
        f"{own} for {one.label}" for one in kin_of(dungeon, figure) if (own := number_for(one)) != number
    ]
    return _deal(
        dungeon, figure, _number_news(key, number) + (f" ({listing(apart, most=3)})" if apart else ""), change
    )


def toggle_area(dungeon: Dungeon, whose: str, walk: str) -> Flow[Dungeon]:
    figure = _require_figure(dungeon, whose)
    if walk not in (CENTRE, NO_AREA) and not re.fullmatch(f"[0-5]{{0,{LONGEST_WALK}}}", walk):
        raise Refusal(
            f'"{walk}" is no walk; use up to {LONGEST_WALK} digits from 0 to 5, {CENTRE} or {NO_AREA}.'
        )
    cells = (
        set()
        if walk == NO_AREA
        else {*upright_offsets(figure.area)} ^ {*upright_offsets([walk.replace(CENTRE, "")])}
    )
    if len(cells) > LARGEST_AREA:
        raise Refusal(f"An area has at most {hexes(LARGEST_AREA)}.")
    area = tuple(sorted(map(walk_to, cells)))
    return _deal(
        dungeon,
        figure,
        f"now attacks an area of {hexes(len(area))}" if area else "no longer attacks an area",
        lambda _: {"area": area},
    )


def _deal(
    dungeon: Dungeon, figure: Figure, news: str, change: Callable[[Figure], dict[str, Any]]
) -> Flow[Dungeon]:
    kin = {one.id: replace(one, **change(one)) for one in kin_of(dungeon, figure)}
    dungeon = replace(dungeon, units=tuple(kin.get(unit.id, unit) for unit in dungeon.units))
    who = f"Every {kind_name(dungeon, figure)}" if len(kin) > 1 else figure.label
    yield Step("card", f"{who} {news}.", dungeon, figure.id)
    return dungeon
