"""The words of a trait's rows: the usual ones, and Squads' own for bases, posts and waypoints."""

from collections.abc import Mapping
from functools import lru_cache, partial

from webapp.engine import Unfit
from webapp.hexes.search import NO_ROUTE
from webapp.mechanics import (
    CONDITIONS,
    PREFERENCES,
    SELECTORS,
    VERBS,
    Filter,
    Place,
    Preference,
    Priority,
    PriorityList,
    Selector,
    Verb,
    criteria,
)
from webapp.mechanics.plans import Verdict
from webapp.mechanics.verbs import move_onto
from webapp.rulesets.squads.actor import SquadActor
from webapp.rulesets.squads.model import Fighter, rules
from webapp.rulesets.squads.traits import Trait
from webapp.words import hexes


def _bases(actor: SquadActor, own: bool) -> list[Place]:
    return [
        Place(it.id, it.name, it.at) for it in actor.position.bases if (it.side == actor.unit.side) == own
    ]


def _place(actor: SquadActor, what: str, at: int) -> Place:
    return Place(actor.position.hex_name(at), f"its {what} at {actor.position.hex_name(at)}", at)


def _waypoint(actor: SquadActor) -> list[Place]:
    waypoints = actor.position.band_of(actor.unit).waypoints
    return [_place(actor, "waypoint", waypoints[actor.unit.waypoint % len(waypoints)])] if waypoints else []


def _near_its_post(actor: SquadActor) -> Filter[Fighter]:
    battle, unit, sight = actor.position, actor.unit, actor.position.band_of(actor.unit).sight

    def says(foe: Fighter) -> str:
        far, post = hexes(battle.distance(unit.post, foe.at)), battle.hex_name(unit.post)
        return f"{foe.label} is {far} from the post at {post}; {unit.label} guards up to {sight}."

    return Filter(rules.POST, lambda foe: battle.distance(unit.post, foe.at) <= sight, says)


def _in_its_way(actor: SquadActor) -> Filter[Fighter]:
    """Foes that, as the only wall among units, make the route to the nearest base of another side dearer."""
    ground, unit = actor.ground, actor.unit
    routes = [
        (ground.field(frozenset({base.at})).left(unit.at), actor.position.distance(unit.at, base.at), base.at)
        for base in _bases(actor, own=False)
    ]
    cost, _, base_hex = min(routes, default=(NO_ROUTE, 0, 0))
    goal = frozenset({base_hex})
    corridor = () if cost == NO_ROUTE else ground.field(goal).corridor(unit.at)
    return Filter(
        rules.BLOCKERS,
        lambda foe: foe.at in corridor and ground.field(goal, frozenset({foe.at})).left(unit.at) > cost,
        lambda foe: f"{foe.label} does not make the way to the nearest base any dearer for {unit.label}.",
    )


TARGETS: Mapping[str, Selector] = {
    **SELECTORS,
    "blockers": Selector(
        "a foe in its way",
        "No foe blocks its way to a base",
        [_in_its_way],
        reason="blocks its way to the nearest base",
        cites="BLOCKERS",
    ),
    "foes-near-post": Selector(
        "a foe near its post",
        "No foe is near its post",
        [_near_its_post],
        reason="is near its post",
        cites="POST",
    ),
    "post": Selector("its post", among=lambda actor: [_place(actor, "post", actor.unit.post)], cites="POST"),
    "waypoint": Selector(
        "its next waypoint", "Its squad has no waypoints", among=_waypoint, cites="WAYPOINTS"
    ),
    "own-bases": Selector("a base of its own", "Its side holds no base", among=partial(_bases, own=True)),
    "other-bases": Selector(
        "another side’s base", "No other side holds a base", among=partial(_bases, own=False)
    ),
}


def _capture(actor: SquadActor, _selector: Selector) -> Verdict:
    if not actor.unit.captures:
        return Unfit("It cannot capture")
    return move_onto(actor, TARGETS["other-bases"], rules.CAPTURING, "to take {}")


_VERBS = {**VERBS, "capture": Verb("capture a base", _capture)}
_SAFE = Preference(
    "safe",
    lambda actor: criteria.preferring(
        "safe to attack", rules.TARGETS, actor.is_safe_from, "could not strike back", "would strike back"
    ),
    "A safe target could not strike back.",
)


@lru_cache(maxsize=256)
def priorities_of(trait: Trait | None) -> PriorityList:
    if trait is None:
        return PriorityList("its base has no trait to follow", ())
    preferences = {**PREFERENCES, "safe": _SAFE}
    rows = [
        Priority(
            _VERBS[row.do],
            TARGETS[row.on].preferring(*(preferences[word] for word in row.prefer)),
            CONDITIONS.get(row.condition or ""),
        )
        for row in trait.rows
    ]
    return PriorityList(trait.name, rows)
