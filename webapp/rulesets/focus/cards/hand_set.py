"""R6: setting this round's cards, one for all the monsters of a kind and one for each character."""

import re
from dataclasses import replace
from typing import Any

from webapp.engine import Flow, Refusal, Rule, Step, kinds, only, suggest
from webapp.engine.model.fields import parse_count
from webapp.hexes.areas import walk_to
from webapp.hexes.patterns import upright_offsets
from webapp.rulesets.focus.fields import ALL, LARGEST_AREA, LONGEST_WALK, SIGNED
from webapp.rulesets.focus.model import (
    ADJUSTED,
    LEAST,
    NO_CARD,
    Dungeon,
    Figure,
    RoundCard,
    number_on,
    rules,
)
from webapp.words import hexes, listing, move_points

SWITCHES = {
    "jumping": ("Jump", "jumps", "does not jump"),
    "flying": ("Fly", "flies", "does not fly"),
    "teleporting": ("Teleport", "teleports", "does not teleport"),
    "muddled": ("Muddle", "is muddled", "is not muddled"),
    "ranged": ("Ranged", "attacks at range", "attacks in melee"),
}
"""Each one's button, and its words when on and when off."""
CENTRE, NO_AREA = "centre", "none"


def sharing_card(dungeon: Dungeon, figure: Figure) -> list[Figure]:
    if figure.side == "player":
        return [figure]
    return [monster for monster in dungeon.enemies if kinds.kind_id(monster) == kinds.kind_id(figure)]


def holders(dungeon: Dungeon) -> dict[str, Figure]:
    """Each card by name, with the monster whose numbers it shows: an ordinary one, if its kind has any."""
    by_kind: dict[str, Figure] = {}
    for monster in sorted(dungeon.enemies, key=lambda monster: monster.elite):
        by_kind.setdefault(kinds.kind_id(monster), monster)
    found: dict[str, Figure] = {}
    for kind, monster in sorted(by_kind.items()):
        name = f"{kinds.kind_name(dungeon, monster)} card"
        found[f"{name} ({kind})" if name in found else name] = monster
    return found


def figure_for(dungeon: Dungeon, word: str) -> Figure | None:
    """By its id, or by its card's name."""
    return dungeon.by_id.get(word) or holders(dungeon).get(word)


def _require_figure(dungeon: Dungeon, word: str) -> Figure:
    if (figure := figure_for(dungeon, word)) is None:
        raise Refusal(f'No unit "{word}" is on the board{suggest(word, dungeon.by_id)}')
    return figure


def is_on(figure: Figure, key: str) -> bool:
    return figure.is_ranged if key == "ranged" else bool(getattr(figure, key))


def set_card(dungeon: Dungeon, whose: str, key: str, value: str) -> Flow[Dungeon]:
    figure = _require_figure(dungeon, whose)
    if key in SWITCHES:
        if value not in ("on", "off"):
            raise Refusal(f'"{value}" does not fit {key}; use on or off.')
        return _set(dungeon, figure, key, value == "on")
    if key not in LEAST:
        raise Refusal(f'A card has no "{key}"{suggest(key, [*LEAST, *SWITCHES])}')
    if (key, value) == ("targets", ALL) or (key in ADJUSTED and re.fullmatch(SIGNED, value)):
        return _set(dungeon, figure, key, value)
    try:
        number = parse_count(value)
    except ValueError as error:
        raise Refusal(f"{error}.") from None
    if number < LEAST[key]:
        raise Refusal(f"A card’s {key} is at least {LEAST[key]}.")
    # Kept as an adjustment, so that elites keep their edge. But move 0 is a card with no move at all.
    is_adjusted = key in ADJUSTED and (key, number) != ("move", 0)
    return _set(dungeon, figure, key, f"{number - number_on(figure, key):+}" if is_adjusted else number)


def toggle_area(dungeon: Dungeon, whose: str, walk: str) -> Flow[Dungeon]:
    figure = _require_figure(dungeon, whose)
    if walk not in (CENTRE, NO_AREA) and not re.fullmatch(f"[0-5]{{0,{LONGEST_WALK}}}", walk):
        usage = f"up to {LONGEST_WALK} digits from 0 to 5, {CENTRE} or {NO_AREA}"
        raise Refusal(f'"{walk}" is no walk; use {usage}.')
    drawn = set(upright_offsets(dungeon.as_played(figure).area))
    cells = set() if walk == NO_AREA else drawn ^ set(upright_offsets([walk.replace(CENTRE, "")]))
    if len(cells) > LARGEST_AREA:
        raise Refusal(f"An area has at most {hexes(LARGEST_AREA)}.")
    return _set(dungeon, figure, "area", tuple(sorted(map(walk_to, cells))))


def clear_card(dungeon: Dungeon, whose: str) -> Flow[Dungeon]:
    return _deal(dungeon, _require_figure(dungeon, whose), NO_CARD, "is back to its base stats")


def _set(dungeon: Dungeon, figure: Figure, key: str, value: Any) -> Flow[Dungeon]:
    sharers, change = sharing_card(dungeon, figure), RoundCard(**{key: value})
    played = change.applied_to(figure)
    apart = [
        f"{own} for {one.label}"
        for one in (sharers if key in ADJUSTED else ())
        if (own := number_on(change.applied_to(one), key)) != number_on(played, key)
    ]
    words = f"{_in_words(played, key)} this round" + (f" ({listing(apart, most=3)})" if apart else "")
    is_floored = key in ADJUSTED and any(change.total(one, key) < LEAST[key] for one in sharers)
    # What only repeats the base stats is left off, so that the panel shows what really differs.
    kept: Any = None if all(change.applied_to(one) == one for one in sharers) and not is_floored else value
    card = replace(dungeon.card_of(figure), **{key: kept})
    return _deal(dungeon, figure, card, words, *((rules.FLOOR, rules.CARD) if is_floored else ()))


def _in_words(played: Figure, key: str) -> str:
    if key in SWITCHES:
        _, on, off = SWITCHES[key]
        return on if is_on(played, key) else off
    if key == "area":
        return f"attacks an area of {hexes(len(played.area))}" if played.area else "attacks no area"
    if key == "targets":
        usual = {0: "has no attack", 1: "attacks 1 target", ALL: "attacks all targets in range"}
        return usual.get(played.targets, f"attacks up to {played.targets} targets")
    number = number_on(played, key)
    if key == "attack":
        return f"attacks for {number} damage"
    return f"has {move_points(number)}" if key == "move" else f"has {key} {number}"


def summary(dungeon: Dungeon, figure: Figure) -> str:
    """What this round's card changes, as a real card would say it. Empty if nothing."""
    played = dungeon.as_played(figure)
    parts = (
        f"{key} {str(value).replace('-', '−')}" if key in LEAST else _in_words(played, key)
        for key, value in dungeon.card_of(figure).given.items()
    )
    return ", ".join(parts)


def _deal(dungeon: Dungeon, figure: Figure, card: RoundCard, words: str, *cited: Rule) -> Flow[Dungeon]:
    is_shared = len(sharing_card(dungeon, figure)) > 1
    who = f"Every {kinds.kind_name(dungeon, figure)}" if is_shared else figure.label
    return only(Step("card", f"{who} {words}.", dungeon.with_card(figure, card), figure.id, rules=cited))
