"""Why an enemy did not go for some other adventurer, or to some other hex."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from webapp.engine import Explainer, Explanation, Pick, Query
from webapp.mechanics import first_failure
from webapp.mechanics.unported import explain_hexes, standing_in, why_closed
from webapp.rulesets.pool.model import Fighter, rules
from webapp.rulesets.pool.reach import TARGETABLE, Actor
from webapp.rulesets.pool.tactics import by_priority, separation, why_farther, why_it_stays
from webapp.rulesets.pool.ties import settled
from webapp.words import count, listing, uncapitalised


def explain_foes(actor: Actor, verdict: Callable[[Fighter], Explanation | None]) -> Explainer:
    """`verdict` is asked only about an adventurer who can be targeted."""

    def explainer(query: Query) -> Explanation | None:
        other, unit = actor.battle.by_id.get(query.id or ""), actor.unit
        if other is None:
            return None
        if other.id == unit.id:
            return Explanation(f"{unit.label} is the enemy that is acting.", standing="unconcerned")
        if other.side == unit.side:
            return Explanation(f"{other.label} is on the same side as {unit.label}.", rules.RANGE_AND_SIGHT)
        return first_failure(other, [TARGETABLE]) or verdict(other)

    return explainer


def explain_targets(actor: Actor, chosen: Sequence[Fighter], pick: Pick[Fighter], is_open: bool) -> Explainer:
    """`pick` is for the last target, or for the next one while its tie is open."""
    unit = actor.unit

    def verdict(foe: Fighter) -> Explanation:
        if foe in chosen:
            return Explanation(f"{foe.label} is a target of {unit.label}.", rules.ENGAGING, standing="picked")
        if barred := actor.why_no_shot(foe, unit.at):
            return barred
        explanation = standing_in(pick if is_open else settled(pick, chosen[-1], rules.ENGAGING), [foe])
        if is_open:
            return explanation
        limit = f"{unit.label} picks {count(len(chosen), 'target')}, the {unit.priority} first."
        return replace(explanation, text=f"{explanation.text} {limit}")

    return explain_foes(actor, verdict)


def explain_no_attack(actor: Actor) -> Explainer:
    disarmed = actor.unit.why_unable("cannot-attack")
    unable = Explanation(f"{disarmed}.", rules.CONDITIONS) if disarmed else None
    return explain_foes(actor, lambda foe: actor.why_no_shot(foe, actor.unit.at) or unable)


def explain_staying(actor: Actor) -> Explainer:
    """For an enemy that looks for no hex at all."""

    def explainer(query: Query) -> Explanation | None:
        if query.id or query.at is None or not (why := why_it_stays(actor)):
            return None
        unit = actor.unit
        why = why if why.startswith(f"{unit.label} is ") else uncapitalised(why)
        text = f"{unit.label} stays on {actor.battle.hex_name(unit.at)}: {why}."
        explanation = Explanation(text, rules.SEEKING, standing="picked" if query.at == unit.at else "barred")
        return actor.credited(explanation, lambda other: bool(why_it_stays(other)))

    return explainer


def explain_goals(actor: Actor, goals: Pick[int]) -> Explainer:
    return explain_hexes(goals, lambda at: _why_unreachable(actor, at) or _why_no_target_from(actor, at))


def _why_unreachable(actor: Actor, at: int) -> Explanation | None:
    if at in actor.whole_walk.spent:
        return None
    battle, unit = actor.battle, actor.unit
    shut_out = f"{unit.label} has no route to {battle.hex_name(at)}: terrain, walls or units close every way."
    return why_closed(battle, unit, at, rules.RANGE_AND_SIGHT) or Explanation(shut_out, rules.RANGE_AND_SIGHT)


def _why_no_target_from(actor: Actor, at: int) -> Explanation | None:
    """The nearest adventurer stands for them all."""
    barred = actor.why_no_shot(min(actor.foes, key=lambda foe: separation(actor, foe, at)), at)
    text = f"{actor.unit.label} would have no target on {actor.battle.hex_name(at)}."
    return barred and replace(barred, text=f"{text} {barred.text}")


def why_not_quarry(actor: Actor, quarry: Pick[Fighter], foe: Fighter) -> Explanation:
    at = actor.unit.at
    return why_farther(actor, standing_in(quarry, [foe]), (foe, at), (quarry.winner, at))


def why_not_sought(actor: Actor, goals: Pick[int], foe: Fighter) -> Explanation:
    """An adventurer fares as the best hex that has it as a target does."""
    places = [place for place in goals.candidates if actor.can_target(foe, place)]
    if not places:
        text = f"{actor.unit.label} cannot walk to any free hex that has {foe.label} in range and sight."
        return actor.credited(
            Explanation(text, rules.SEEKING),
            lambda other: any(other.can_target(foe, place) for place in actor.whole_walk.spent),
        )
    best = goals.among(places).winner
    if best not in goals.winners:
        lost = standing_in(goals, [best])
        return replace(
            lost, text=f"The best hex for attacking {foe.label} is {goals.label(best)}. {lost.text}"
        )
    targets = actor.targets_from(best)
    explanation = standing_in(by_priority(actor, targets), [foe])
    names = listing([target.label for target in targets], most=4)
    lead = f"From {goals.label(best)}, {actor.unit.label} would have {names} in range and sight."
    if len(goals.winners) > 1 and explanation.standing == "picked":
        return Explanation(f"{lead} That hex ties for the best.", rules.SEEKING, standing="tied")
    return replace(explanation, text=f"{lead} {explanation.text}")
