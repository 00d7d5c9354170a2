"""Why an enemy did not go for some other adventurer, or to some other hex."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from webapp.engine.doubts import Doubt, Finding, Judge, first_bar, judge_hexes, standing_in, why_closed
from webapp.engine.picks import Pick
from webapp.engine.words import count, listing, uncapitalised
from webapp.rulesets.pool import rules
from webapp.rulesets.pool.model import Fighter
from webapp.rulesets.pool.reach import TARGETABLE, Actor
from webapp.rulesets.pool.tactics import by_priority, separation, why_farther, why_it_stays
from webapp.rulesets.pool.ties import settled


def judge_foes(actor: Actor, verdict: Callable[[Fighter], Finding | None]) -> Judge:
    """`verdict` is asked only about an adventurer who can be targeted."""

    def judge(doubt: Doubt) -> Finding | None:
        other, unit = actor.battle.by_id.get(doubt.id or ""), actor.unit
        if other is None:
            return None
        if other.id == unit.id:
            return Finding(f"{unit.label} is the enemy that is acting.", standing="unconcerned")
        if other.side == unit.side:
            return Finding(f"{other.label} is on the same side as {unit.label}.", rules.RANGE_AND_SIGHT)
        return first_bar(other, [TARGETABLE]) or verdict(other)

    return judge


def judge_targets(actor: Actor, chosen: Sequence[Fighter], pick: Pick[Fighter], is_open: bool) -> Judge:
    """`pick` is for the last target, or for the next one while its tie is open."""
    unit = actor.unit

    def verdict(foe: Fighter) -> Finding:
        if foe in chosen:
            return Finding(f"{foe.label} is a target of {unit.label}.", rules.ENGAGING, standing="picked")
        if barred := actor.why_no_shot(foe, unit.at):
            return barred
        finding = standing_in(pick if is_open else settled(pick, chosen[-1], rules.ENGAGING), [foe])
        if is_open:
            return finding
        limit = f"{unit.label} picks {count(len(chosen), 'target')}, the {unit.priority} first."
        return replace(finding, text=f"{finding.text} {limit}")

    return judge_foes(actor, verdict)


def judge_no_attack(actor: Actor) -> Judge:
    disarmed = actor.unit.why_not("cannot-attack")
    unable = Finding(f"{disarmed}.", rules.CONDITIONS) if disarmed else None
    return judge_foes(actor, lambda foe: actor.why_no_shot(foe, actor.unit.at) or unable)


def judge_staying(actor: Actor) -> Judge:
    """For an enemy that looks for no hex at all."""

    def judge(doubt: Doubt) -> Finding | None:
        if doubt.id or doubt.at is None or not (why := why_it_stays(actor)):
            return None
        unit = actor.unit
        why = why if why.startswith(f"{unit.label} is ") else uncapitalised(why)
        text = f"{unit.label} stays on {actor.battle.hex_name(unit.at)}: {why}."
        finding = Finding(text, rules.SEEKING, standing="picked" if doubt.at == unit.at else "barred")
        return actor.credited(finding, lambda other: bool(why_it_stays(other)))

    return judge


def judge_goals(actor: Actor, goals: Pick[int]) -> Judge:
    return judge_hexes(goals, lambda at: _why_unreachable(actor, at) or _why_no_target_from(actor, at))


def _why_unreachable(actor: Actor, at: int) -> Finding | None:
    if at in actor.whole_walk.spent:
        return None
    battle, unit = actor.battle, actor.unit
    shut_out = f"{unit.label} has no route to {battle.hex_name(at)}: terrain, walls or units close every way."
    return why_closed(battle, unit, at, rules.RANGE_AND_SIGHT) or Finding(shut_out, rules.RANGE_AND_SIGHT)


def _why_no_target_from(actor: Actor, at: int) -> Finding | None:
    """The nearest adventurer stands for them all."""
    barred = actor.why_no_shot(min(actor.foes, key=lambda foe: separation(actor, foe, at)), at)
    text = f"{actor.unit.label} would have no target on {actor.battle.hex_name(at)}."
    return barred and replace(barred, text=f"{text} {barred.text}")


def why_not_quarry(actor: Actor, quarry: Pick[Fighter], foe: Fighter) -> Finding:
    at = actor.unit.at
    return why_farther(actor, standing_in(quarry, [foe]), (foe, at), (quarry.winner, at))


def why_not_sought(actor: Actor, goals: Pick[int], foe: Fighter) -> Finding:
    """An adventurer fares as the best hex that has it as a target does."""
    places = [place for place in goals.candidates if actor.can_target(foe, place)]
    if not places:
        text = f"{actor.unit.label} cannot walk to any free hex that has {foe.label} in range and sight."
        return actor.credited(
            Finding(text, rules.SEEKING),
            lambda other: any(other.can_target(foe, place) for place in actor.whole_walk.spent),
        )
    best = goals.among(places).winner
    if best not in goals.winners:
        lost = standing_in(goals, [best])
        return replace(
            lost, text=f"The best hex for attacking {foe.label} is {goals.label(best)}. {lost.text}"
        )
    targets = actor.targets_from(best)
    finding = standing_in(by_priority(actor, targets), [foe])
    names = listing([target.label for target in targets], most=4)
    lead = f"From {goals.label(best)}, {actor.unit.label} would have {names} in range and sight."
    if len(goals.winners) > 1 and finding.standing == "picked":
        return Finding(f"{lead} That hex ties for the best.", rules.SEEKING, standing="tied")
    return replace(finding, text=f"{lead} {finding.text}")
