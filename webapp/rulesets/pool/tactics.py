"""E14 to E16 as the rows that every enemy reads: engage, seek a target, or close in."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from webapp.engine import Criterion, Explanation, Fit, Pick, Reading, Rule, Unfit, pick_best, read_rows
from webapp.hexes.search import NO_ROUTE, Reach
from webapp.rulesets.pool.model import Fighter, rules
from webapp.rulesets.pool.reach import Actor
from webapp.words import count, hexes, listing


@dataclass(frozen=True)
class Engage:
    pass


@dataclass(frozen=True)
class Seek:
    walk: Reach
    goals: Pick[int]


@dataclass(frozen=True)
class CloseIn:
    quarry: Pick[Fighter]


Plan = Engage | Seek | CloseIn
Verdict = Fit[Plan] | Unfit


def row_labels(unit: Fighter) -> list[str]:
    whom = "all" if unit.targets == "all" else f"the {unit.priority}"
    if unit.targets not in (1, "all"):
        whom = f"the {unit.targets} {unit.priority}"
    return [
        f"Engage {whom} it can hit",
        "Move toward a hex with a target",
        "Close in on the nearest adventurer",
    ]


def read_tactics(actor: Actor) -> Reading[Plan]:
    rows = list(zip(row_labels(actor.unit), (_engage, _seek, _close_in), strict=True))
    return read_rows(rows, lambda row: row[0], lambda row, _above: row[1](actor))


def why_it_stays(actor: Actor) -> str | None:
    if actor.targets:
        return "It has a target where it stands"
    if not actor.unit.move_now:
        return actor.unit.why_unable("cannot-move") or "It cannot move"
    return None if actor.foes else "There is no adventurer to target"


def _engage(actor: Actor) -> Verdict:
    if why := actor.unit.why_unable("cannot-attack"):
        return Unfit(why)
    if actor.targets:
        return Fit(f"In range and sight: {listing([foe.label for foe in actor.targets], most=4)}", Engage())
    if unseen := [foe for foe in actor.foes if actor.spans(foe.at, actor.unit.at)]:
        return Unfit(f"{unseen[0].label} is in range, but not on its tile or one that touches it")
    return Unfit(f"No target is within range {actor.unit.range}")


def shortest_walk(walk: Reach, rule: Rule) -> Criterion[int]:
    return Criterion(
        "shortest walk", rule, walk.spent.__getitem__, lambda far: f"is {count(far, 'step')} away"
    )


def by_priority(actor: Actor, foes: Sequence[Fighter], verb: str = "has") -> Pick[Fighter]:
    """`verb` is "had" where the sentence stands beside the damage."""
    priority: Criterion[Fighter] = Criterion(
        actor.unit.priority, rules.ENGAGING, actor.appeal, lambda appeal: f"{verb} {abs(appeal)} health"
    )
    return pick_best(foes, [priority], lambda foe: foe.label)


def favourite_from(actor: Actor, place: int) -> Fighter:
    return by_priority(actor, actor.targets_from(place)).winner


def best_vantage(actor: Actor, walk: Reach) -> Pick[int]:
    """It has no winner if no hex of `walk` has a target."""
    priority: Criterion[int] = Criterion(
        actor.unit.priority,
        rules.SEEKING,
        lambda place: actor.appeal(favourite_from(actor, place)),
        lambda appeal: f"has a target with {abs(appeal)} health",
    )
    criteria = [shortest_walk(walk, rules.SEEKING), priority]
    return pick_best(actor.vantage_points(walk), criteria, actor.battle.hex_name)


def _seek(actor: Actor) -> Verdict:
    if why := why_it_stays(actor):
        return Unfit(why)
    gaps = (actor.battle.distance(actor.unit.at, foe.at) for foe in actor.foes)
    steps = max(0, min(gaps) - actor.unit.range.most) + 3
    # The search widens until it finds a hex or runs out of board, so a near target costs little.
    while not (goals := best_vantage(actor, walk := actor.walk(steps))).winners:
        if max(walk.spent.values()) < steps:
            return Unfit("It cannot walk to any free hex that has a target")
        steps *= 2
    names = listing([actor.battle.hex_name(place) for place in goals.winners], "or", most=4)
    return Fit(f"{names}, {count(walk.spent[goals.winner], 'step')} away", Seek(walk, goals))


def separation(actor: Actor, foe: Fighter, place: int) -> tuple[bool, int]:
    """Whether range finds no way round, and then the range or else the plain distance."""
    counted = actor.range_to(foe, place)
    return (True, actor.battle.distance(place, foe.at)) if counted == NO_ROUTE else (False, counted)


def why_farther(
    actor: Actor, lost: Explanation, loser: tuple[Fighter, int], winner: tuple[Fighter, int]
) -> Explanation:
    """Credits the house default, if any, that left one adventurer and hex farther apart than two others."""
    if separation(actor, *loser) <= separation(actor, *winner):
        return lost
    if separation(actor, *winner)[0]:
        return replace(lost, rule=rules.CUT_OFF)
    return actor.credited(lost, lambda other: separation(other, *loser) > separation(other, *winner))


def closest_to(actor: Actor, foe: Fighter) -> Pick[int]:
    nearest: Criterion[int] = Criterion(
        f"nearest to {foe.label}",
        rules.CLOSING_IN,
        lambda place: separation(actor, foe, place),
        lambda gap: f"is {hexes(gap[1])} from {foe.label}",
    )
    walk = actor.whole_walk
    return pick_best(
        sorted(walk.spent), [nearest, shortest_walk(walk, rules.CLOSING_IN)], actor.battle.hex_name
    )


def intent(actor: Actor) -> object:
    """The hexes that it would attack or head for, before the players settle any tie."""
    if (fit := read_tactics(actor).fit) is None:
        return None
    if isinstance(fit.plan, Seek):
        return fit.plan.goals.winners
    if isinstance(fit.plan, CloseIn):
        return tuple(at for foe in fit.plan.quarry.winners for at in closest_to(actor, foe).winners)
    appeals = sorted(map(actor.appeal, actor.targets))
    last = appeals[: None if actor.unit.targets == "all" else actor.unit.targets][-1]
    return {foe.at for foe in actor.targets if actor.appeal(foe) <= last}


def _close_in(actor: Actor) -> Verdict:
    if why := why_it_stays(actor):
        return Unfit(why)
    nearest: Criterion[Fighter] = Criterion(
        "nearest",
        rules.CLOSING_IN,
        lambda foe: separation(actor, foe, actor.unit.at),
        lambda gap: f"is {hexes(gap[1])} away{', with no way round' if gap[0] else ''}",
        floors=lambda foes: sorted(
            ((False, actor.battle.distance(actor.unit.at, foe.at)), index) for index, foe in enumerate(foes)
        ),
    )
    quarry = pick_best(actor.foes, [nearest], lambda foe: foe.label)
    names = listing([foe.label for foe in quarry.winners], most=4)
    return Fit(f"{names} {'is' if len(quarry.winners) == 1 else 'are'} nearest", CloseIn(quarry))
