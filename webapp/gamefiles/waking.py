"""Who wakes, and why not."""

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from webapp.engine import Explanation, Flow, Query, marks, only
from webapp.gamefiles.actor import GameActor
from webapp.gamefiles.compiling import game_of
from webapp.gamefiles.phrases import naming
from webapp.gamefiles.position import GamePosition, GameUnit, Stronghold
from webapp.hexes.sight import hexes_in_sight
from webapp.mechanics import Place, Target
from webapp.mechanics.waking import explain_sight, wake_step
from webapp.words import capitalised, hexes, listing, uncapitalised

Member = GameUnit | Stronghold


def member_of(position: GamePosition, member_id: str) -> Member | None:
    team = position.teams.get(member_id)
    return position.by_id.get(member_id) or (team if isinstance(team, Stronghold) else None)


def lookout(position: GamePosition, member: Member) -> GameActor:
    """A base sees as a unit on its hex would."""
    if isinstance(member, Stronghold):
        unit_type: Any = type(position).unit_type
        member = unit_type(
            id=member.id, name=member.name, side="enemy", at=member.at, squad=member.id, awake=member.awake
        )
    return game_of(position).actor(position, member)


def with_awake(position: GamePosition, member: Member, awake: bool) -> GamePosition:
    if isinstance(member, Stronghold):
        return position.with_base(replace(member, awake=awake))
    return position.with_unit(replace(member, awake=awake))


def _awake_mate(actor: GameActor) -> Member | None:
    team = actor.team
    mates: list[Member] = [it for it in actor.position.enemies if team and it.squad == team.id]
    mates += [team] if isinstance(team, Stronghold) and team.side == "enemy" else []
    return next((it for it in mates if it.awake), None)


def _nearest_seen(actor: GameActor, sought: Sequence[Target]) -> Target | None:
    distances = actor.position.board.grid.distances(actor.unit.at, [it.at for it in sought])
    horizon = actor.sight if actor.file.sight.by == "line" else math.inf
    near = [(far, it) for far, it in zip(distances, sought, strict=True) if far <= horizon]
    return next(
        (it for _, it in sorted(near, key=lambda pair: (pair[0], pair[1].at)) if actor.sees(it.at)), None
    )


def why_it_wakes(actor: GameActor) -> tuple[str, Any] | None:
    """A clause, and whoever wakes it."""
    game, unit, distance = game_of(actor.position), actor.unit, actor.position.distance
    wakings = game.wakings[actor.trait_key]
    for waking in wakings:
        if waking.sought and (seen := _nearest_seen(actor, waking.sought.find(actor))):
            return f"it sees {seen.label}, {hexes(distance(unit.at, seen.at))} away", seen
        if waking.when and not waking.when.why_false(actor):
            return waking.words, None
    by_squad = actor.is_base or any(not (it.sought or it.when) for it in wakings)
    if not (by_squad and (mate := _awake_mate(actor))):
        return None
    tie = "base" if isinstance(mate, Stronghold) else "member" if actor.is_base else "squadmate"
    return f"its {tie} {mate.label} is awake", mate


def wake(actor: GameActor, member: Member, why: str, waker: Any) -> Flow[GamePosition]:
    position = with_awake(actor.position, member, True).with_progress(acting=member.id)
    drawn, explainers = (
        [marks.line((member.at, waker.at) if waker else (), "sight")],
        (partial(why_asleep, actor),),
    )
    return only(wake_step(position, member, why, drawn, rules=(actor.rules.WAKING,), explainers=explainers))


def condition_in_words(actor: GameActor) -> str:
    if not actor.file.traits[actor.trait_key].wakes:
        return "Awake from the start."
    sight = actor.squad_stat("sight")
    limit = f" within {hexes(sight)}" if actor.file.sight.by == "line" else f" (its sight is {sight})"
    within = limit if sight < actor.position.board.grid.size else ""
    clauses = [
        it.words + (within if it.sought else "") for it in game_of(actor.position).wakings[actor.trait_key]
    ]
    return f"Wakes when {listing([*clauses, 'it is attacked'], 'or')}."


def _as_conditions_find(actor: GameActor, query: Query) -> Iterator[Explanation]:
    """How a piece fares in each of its `wakes` that looks for one among some targets."""
    words, name, rule = game_of(actor.position).vocabulary, actor.unit.label, actor.rules.WAKING
    for text in actor.file.traits[actor.trait_key].wakes:
        if text in ("squadmate", "attacked") or (
            text.startswith("sees-") and text not in words.condition_words
        ):
            continue
        if (selector := words.sought_by(text)) is None:
            continue
        if any(it.id == query.id for it in selector.find(actor)):
            why = naming(words.test(text).clause)
            yield Explanation(f"{capitalised(query.label)} wakes {name}: {why}.", rule, standing="picked")
        elif any(it.id == query.id for it in selector.among(actor)) and (
            why_out := selector.select(actor, ())(query)
        ):
            yield replace(why_out, rule=rule)


def why_asleep(actor: GameActor, query: Query) -> Explanation | None:
    """Why another enemy is asleep, or whether a foe, or one on some hex, would wake this one."""
    position, unit, rule = actor.position, actor.unit, actor.rules.WAKING
    if (other := member_of(position, query.id or "")) and other.side == "enemy":
        if other.awake or why_it_wakes(lookout(position, other)):
            return Explanation(
                f"{other.label} is awake, or wakes when its turn comes.", rule, standing="picked"
            )
        condition = uncapitalised(condition_in_words(lookout(position, other)))
        return Explanation(f"{other.label} sleeps on. It {condition}", rule)
    if query.at is None:
        return None
    game = game_of(position)
    tested = [*_as_conditions_find(actor, query)] if query.id else []
    if met := next((it for it in tested if it.standing == "picked"), None):
        return met
    if not (sought := [it.sought for it in game.wakings[actor.trait_key] if it.sought]):
        woken = why_it_wakes(actor)
        how = f"wakes because {woken[0]}." if woken else uncapitalised(condition_in_words(actor))
        return tested[0] if tested else Explanation(f"{unit.label} does not wake by sight. It {how}", rule)
    if query.id in position.by_id and not any(it.id == query.id for one in sought for it in one.find(actor)):
        return sought[0].select(actor, ())(query)
    return _explain_sight(actor, Place("", query.label, query.at))


def _explain_sight(actor: GameActor, seen: Place) -> Explanation:
    name, rule, why = actor.unit.label, actor.rules.SEEING, "it faces another way"
    if actor.faces(seen.at):
        if actor.file.sight.by == "line":
            return explain_sight(actor.position, actor.unit, actor.sight, seen, rule)
        if actor.sees(seen.at):
            return Explanation(f"{name} can see {seen.label}.", rule, standing="picked")
        cost, sight = actor.sight_cost(seen.at), actor.squad_stat("sight")
        why = "the line is blocked" if cost == math.inf else f"the line costs {cost:g}, and it sees {sight}"
    return Explanation(f"{name} cannot see {seen.label}: {why}.", rule)


def wake_zone(position: GamePosition, member_id: str) -> Collection[int]:
    if (member := member_of(position, member_id)) is None or member.awake:
        return ()
    actor, board = lookout(position, member), position.board
    if not any(it.sought for it in game_of(position).wakings[actor.trait_key]):
        return ()
    sight = actor.squad_stat("sight")
    if actor.file.sight.by == "line":
        return [*filter(actor.faces, hexes_in_sight(board, member.at, sight))]
    is_free = any(dict(it.stats).get("sight") == 0 for it in board.legend.values())
    return [
        at
        for at in (range(board.grid.size) if is_free else board.grid.within(member.at, sight))
        if actor.sees(at)
    ]
