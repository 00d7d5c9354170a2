"""The target words and preferences that every game file has."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from typing import Any, Literal

from webapp.gamefiles import markers
from webapp.gamefiles.actor import GameActor
from webapp.gamefiles.model import GameFile
from webapp.gamefiles.sorts import Sort
from webapp.hexes.board import Board
from webapp.mechanics import (
    PREFERENCES,
    SELECTORS,
    Filter,
    Place,
    Preference,
    Selector,
    Target,
    passing,
    turn_orders,
)
from webapp.mechanics.places import PLACE_SELECTORS
from webapp.mechanics.selectors import SAFE


@dataclass(frozen=True)
class GameSelector(Selector):
    gives: Literal["foes", "units", "places"] = "foes"
    clauses: Sequence[str] = ()
    """What a row's `where` asks of a target."""

    @property
    def sort(self) -> Sort:
        return Sort.PLACE if self.gives == "places" else Sort.UNIT

    def find(self, actor: GameActor, among: Sequence[Target] | None = None) -> Sequence[Target]:
        if among is None:
            return actor.remembered(
                ("find", self.among, *self.filters), lambda: self.find(actor, self.among(actor))
            )
        if not (among and self.filters):
            return among
        return passing(among, [actor.remembered(make, lambda: make(actor)) for make in self.filters])  # noqa: B023

    def why_none_in_range(self, actor: GameActor) -> str:
        """Without finding them all, as a formula may be slow."""
        if not actor.foe_hexes_in_range:
            sight = " and in sight" if actor.needs_sight and actor.unit.range.most > 1 else ""
            return f"No foe is within range {actor.unit.range}{sight}"
        if self.clauses or self.words == "a foe":
            return "No foe in range suits this row"
        return f"No foe in range is {self.words}"


def _allies(actor: GameActor) -> list[Any]:
    return actor.position.enemies if actor.unit.side == "enemy" else actor.position.players


def _in_range(actor: GameActor) -> list[Any]:
    near = actor.foe_hexes_in_range
    return [it for it in actor.position.targets_of(actor.unit) if it.at in near] if near else []


@lru_cache(maxsize=32)
def hexes_of(board: Board, symbol: str) -> list[Place]:
    names, terrain = board.grid.names, board.legend[symbol].name
    return [
        Place(names[at], f"the {terrain} on {names[at]}", at)
        for at, it in enumerate(board.symbols)
        if it == symbol
    ]


def _centre(actor: GameActor) -> list[Place]:
    grid = actor.position.board.grid
    at = (grid.columns - 1) // 2 * grid.rows + (grid.rows - 1) // 2
    return [Place(grid.name(at), f"the centre on {grid.name(at)}", at)]


def _harmable(actor: GameActor) -> Filter[Any]:
    return Filter(
        actor.rules.HARM, actor.can_harm, lambda foe: f"{actor.unit.label} cannot harm {foe.label}."
    )


def _shared(selector: Selector, foes: GameSelector) -> GameSelector:
    own = GameSelector(**vars(selector))
    return (
        replace(own, filters=(*foes.filters, *own.filters))
        if own.among is foes.among
        else replace(own, gives="places")
    )


def _marked(word: str) -> GameSelector:
    words = markers.marker_word(word)
    return GameSelector(
        f"a {words}", f"There is no {words}", among=partial(markers.places_of, word), gives="places"
    )


def usual_targets(file: GameFile) -> Mapping[str, GameSelector]:
    foes = GameSelector("a foe")
    if file.combat.can_harm:
        foes = replace(foes, none="There is no foe that it can harm", filters=(_harmable,))

    def units(words: str, among: Callable[[GameActor], Sequence[Target]]) -> GameSelector:
        return GameSelector(words, f"It cannot find {words}", among=among, gives="units")

    return {
        "foes": foes,
        "all-foes": GameSelector(
            "any foe", among=lambda actor: actor.position.foes_of(actor.unit), gives="units"
        ),
        "foes-in-range": GameSelector("a foe in range", "No foe is in range", foes.filters, _in_range),
        "last-attacker": GameSelector(
            "its last attacker",
            "It has no attacker to go after",
            foes.filters,
            lambda actor: [it for it in foes.among(actor) if it.id == actor.unit.last_attacker],
        ),
        "friends": units("a friend", lambda actor: [it for it in _allies(actor) if it.id != actor.unit.id]),
        "allies": units("a friend or itself", _allies),
        "itself": units("itself", lambda actor: [actor.position.by_id.get(actor.unit.id, actor.unit)]),
        "units": units("a unit", lambda actor: actor.position.units),
        "players": units("a player unit", lambda actor: actor.position.players),
        "enemies": units("an enemy", lambda actor: actor.position.enemies),
        **{
            word: _shared(it, foes) for word, it in {**SELECTORS, **PLACE_SELECTORS}.items() if word != "foes"
        },
        "centre": GameSelector("the centre", among=_centre, gives="places"),
        **{word: _marked(word) for word in file.markers},
    }


USUAL_PREFERENCES: Mapping[str, Preference] = {
    **PREFERENCES,
    "nearest": Preference("nearest", GameActor.nearest),
    "safe": SAFE,
    "closest-to-a-foe": Preference(
        "closest to a foe",
        lambda actor: turn_orders.closest_first(actor.position, actor.rules.ACTING_ORDER)[0],
    ),
}
PREFERENCE_MEANINGS = {
    "lethal": "Those that one attack would fell.",
    "fewest-hp": "Those with the least health.",
    "nearest": "By the plain count of hexes.",
    "safe": "Those that would not strike back if it attacked from where it stands.",
    "closest-to-a-foe": "For the turn order: the enemy that is nearest to a player unit.",
}
TARGET_MEANINGS = {
    "foes": "The other side's units that it can target and harm.",
    "all-foes": "All of the other side's units.",
    "foes-in-range": "The foes that it could attack from where it stands.",
    "last-attacker": "The foe that attacked it last.",
    "friends": "The other units of its side.",
    "allies": "Its friends, and itself.",
    "itself": "The unit.",
    "units": "Every unit on the board.",
    "players": "The players' units.",
    "enemies": "The enemies.",
    "prey": "The foes with the lowest `defence`.",
    "most-wounded": "The foes that have lost the largest share of their health.",
    "lethal": "The foes that one attack would fell.",
    "blockers": "The foes in its way to the nearest base of another side.",
    "foes-near-post": "The foes within its `sight` of its post, by distance.",
    "post": "Its `post`, or else the hex from which it first moved.",
    "waypoint": "The next of its squad's `waypoints`.",
    "own-bases": "Its side's bases.",
    "other-bases": "The other side's bases, and neutral ones.",
    "centre": "The middle hex of the map.",
}
FOR_UNITS = ("lethal", "fewest-hp", "safe")
"""The usual preferences that a place cannot be ranked by."""
COMBAT_NEEDS = {"foes": ["can_harm"], "lethal": ["damage"], "safe": ["counters", "damage"]}
"""The formulas of the game that these words work out."""
