"""E16: picking targets, rolling once, and the damage."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from webapp.engine import (
    Asking,
    Explainer,
    Explanation,
    Fit,
    Flow,
    Reading,
    Step,
    Unfit,
    health,
    marks,
    report,
    terrain,
)
from webapp.mechanics import Die, Selection, criteria, select_piece
from webapp.rulesets.pool.actor import PoolActor
from webapp.rulesets.pool.bags import with_defeated
from webapp.rulesets.pool.model import Battle, Fighter, Tactic, rules
from webapp.rulesets.pool.why_not_in_turn import explain_foes, explain_staying, overlooked, why_no_shot
from webapp.words import count, listing

DIE = Die([0, 1, 1, 1, 1, 2])


def engage(actor: PoolActor) -> Fit[Tactic] | Unfit:
    unit = actor.unit
    if why := unit.why_unable("cannot-attack"):
        return Unfit(why)
    if actor.targets:
        tactic = Tactic(partial(_attack, actor), partial(_hexes_at_risk, actor))
        return Fit(f"In range and sight: {_names(actor.targets)}", tactic)
    if unseen := [foe for foe in actor.foes_near(unit.at) if actor.is_in_range(unit.at, foe.at)]:
        return Unfit(f"{unseen[0].label} is in range, but not on its tile or one that touches it")
    return Unfit(f"No target is within range {unit.range}")


def by_priority(actor: PoolActor, foes: Sequence[Fighter], verb: str = "has") -> Selection[Fighter]:
    """`verb` is "had" where the sentence stands beside the damage."""
    priority = criteria.least(
        actor.unit.priority, rules.ENGAGING, actor.priority_of, lambda n: f"{verb} {abs(n)} health"
    )
    return select_piece(foes, (), [priority])


def _names(foes: Sequence[Fighter]) -> str:
    return listing([foe.label for foe in foes], most=4)


def _target_count(actor: PoolActor) -> int:
    return len(actor.targets[: None if actor.unit.targets == "all" else actor.unit.targets])


def _hexes_at_risk(actor: PoolActor) -> set[int]:
    last = sorted(map(actor.priority_of, actor.targets))[_target_count(actor) - 1]
    return {foe.at for foe in actor.targets if actor.priority_of(foe) <= last}


def _explainers(
    actor: PoolActor, chosen: Sequence[Fighter], last: Selection[Fighter], limit: str = ""
) -> tuple[Explainer, ...]:
    """`last` is for the last target, or for the next one while its tie is open."""

    def why_not(foe: Fighter) -> Explanation:
        if foe in chosen:
            text = f"{foe.label} is a target of {actor.unit.label}."
            return Explanation(text, rules.ENGAGING, standing="picked")
        if barred := why_no_shot(actor, actor.unit.at, foe):
            return barred
        spared = last.standing_of([foe])
        return replace(spared, text=f"{spared.text} {limit}".strip())

    return explain_foes(actor, why_not), explain_staying(actor)


def _pick_targets(
    actor: PoolActor, settled: Sequence[str], reading: Reading[Tactic]
) -> Asking[list[Fighter]]:
    unit, room, chosen = actor.unit, _target_count(actor), list[Fighter]()
    while len(chosen) < room:
        best = by_priority(actor, [foe for foe in actor.targets if foe not in chosen])
        if len(chosen) + len(best.winners) <= room:
            chosen += best.winners
        elif earlier := [foe for foe in best.winners if foe.id in settled]:
            chosen.append(min(earlier, key=lambda foe: settled.index(foe.id)))
        else:
            text = f"These tie for {unit.priority}. Whom{' else' * bool(chosen)} does {unit.label} attack?"
            explainers = _explainers(actor, tuple(chosen), best)
            best = yield from best.settle(text, [rules.ENGAGING], explainers, reading=reading)
            chosen.append(best.winner)
    return chosen


def _attack(actor: PoolActor, reading: Reading[Tactic]) -> Flow[Battle]:
    """The targets and each die are noted in the turn as they come, so that an edit loses none of them."""
    battle, unit, turn = actor.position, actor.unit, actor.position.turn
    assert turn is not None
    targets = yield from _pick_targets(actor, turn.targets, reading)
    if (ids := tuple(foe.id for foe in targets)) != turn.targets:
        return battle.with_progress(targets=ids)
    rivals = [targets[-1], *(foe for foe in actor.targets if foe.id not in ids)]
    limit = f"{unit.label} picks {count(len(targets), 'target')}, the {unit.priority} first"
    last = by_priority(actor, rivals).taking(targets[-1], rules.ENGAGING)
    explainers = _explainers(actor, targets, last, f"{limit}.")
    attacks = f"{unit.label} attacks {_names(targets)}"
    blows = [marks.line((unit.at, foe.at), "attack") for foe in targets]
    if len(rolled := turn.rolled) < unit.dice:
        which = f"die {len(rolled) + 1} of {unit.dice}" if unit.dice > 1 else "its die"
        text = f"{attacks}. Roll {which}."
        face = yield from DIE.roll(text, [rules.ENGAGING, rules.DIE], explainers, blows, reading)
        return battle.with_progress(rolled=(*rolled, face))

    hint = " Give the roll before defence." * any(foe.defence for foe in targets)
    text = f"{attacks}.{hint} How much damage?"
    damage = int((yield from report(text, sum(rolled), (), blows, [rules.ENGAGING], explainers, "damage")))
    losses = [(foe, max(0, damage - foe.defence)) for foe in targets]
    battle, by = battle.with_done(unit.id), [rules.ENGAGING, rules.RANGE_AND_SIGHT]
    for foe, lost in losses:
        battle = health.hurt(battle, foe, lost, with_defeated)
    by += [rules.DIE] if rolled and damage == sum(rolled) else []
    by += [rules.NO_COVER] if any(lost and _is_in_cover(battle, foe) for foe, lost in losses) else []
    tie = f", and {_names(last.winners[1:])} tied with {last.winner.label}" if last.winners[1:] else ""
    why_these = [f"{limit}{tie}."] if rivals[1:] else []
    yield Step(
        "attack",
        f"{attacks} and rolls {_roll_in_words(rolled, damage)}.",
        battle,
        unit.id,
        {"targets": list(ids), "damage": damage},
        tuple(by),
        (*(_outcome(foe, damage, lost) for foe, lost in losses), *why_these, *overlooked(actor)),
        (by_priority(actor, rivals, "had").pick,),
        reading,
        (*blows, *(mark for loss in losses for mark in health.harm_marks(*loss))),
        explainers=explainers,
    )
    for foe in targets:
        yield from health.announce_fall(battle, foe, rules.ENGAGING)
    return battle


def _is_in_cover(battle: Battle, unit: Fighter) -> bool:
    """As its hex would be in another ruleset."""
    usual = terrain.STANDARD_TERRAIN.get(battle.board.symbols[unit.at])
    return bool(battle.board.terrain(unit.at).cover or (usual and usual.cover))


def _roll_in_words(rolled: Sequence[int], damage: int) -> str:
    if damage != sum(rolled):
        return f"{damage} on the table’s dice"
    return f"{' + '.join(map(str, rolled))} = {damage}" if len(rolled) > 1 else str(damage)


def _outcome(target: Fighter, damage: int, lost: int) -> str:
    after = f" after defence {target.defence}" if target.defence and damage else ""
    if not lost:
        return f"{target.label} is unhurt{after}."
    return f"{target.label} takes {lost}{after}, {health.leaving(target, lost)}."
