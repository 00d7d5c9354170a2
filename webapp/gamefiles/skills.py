"""Skills, the effects that they leave, and what else happens as a side begins its turn."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from webapp.engine import Explainer, Explanation, Flow, Query, Step, conditions, marks
from webapp.engine.model.fields import LARGEST_NUMBER, Range
from webapp.gamefiles.actor import GameActor, whole
from webapp.gamefiles.model import GameFile
from webapp.gamefiles.position import Effect, GamePosition, GameUnit, Stronghold
from webapp.gamefiles.pushing import pushed
from webapp.gamefiles.stats import all_at_once, announce_fall, changes_in_words, with_stats
from webapp.mechanics import Filter
from webapp.mechanics.draw_piles import contents
from webapp.words import count, hexes

MOST_EFFECTS = 50
BESIDE = Range(1, 1)


def suits(actor: GameActor, key: str, span: Range = BESIDE) -> list[Filter[Any]]:
    """What a skill's target must be. At the usual least range, that may be the caster."""
    position, unit, rule = actor.position, actor.unit, actor.rules.SKILLS

    def is_in_range(it: Any) -> bool:
        far = max(1, position.distance(unit.at, it.at))
        return span.holds(far) and not position.board.has_wall(unit.at, it.at)

    def why_far(it: Any) -> str:
        if position.board.has_wall(unit.at, it.at):
            return f"A thin wall stands between {unit.label} and {it.label}."
        return f"{it.label} is {hexes(position.distance(unit.at, it.at))} away, and {key} reaches {span}."

    return [Filter(rule, is_in_range, why_far), of_its_side(actor, key)]


def of_its_side(actor: GameActor, key: str) -> Filter[Any]:
    unit, is_friendly = actor.unit, actor.file.skills[key].on == "friends"
    whom = "friends" if is_friendly else "foes that it can target"
    return Filter(
        actor.rules.SKILLS,
        lambda it: (it.side == unit.side) == is_friendly and (is_friendly or it.is_targetable),
        lambda _: f"{unit.label} uses {key} only on {whom}.",
    )


def without_effects(file: GameFile, unit: GameUnit, ended: Sequence[Effect]) -> GameUnit:
    """A condition goes with the last effect that brings it."""
    left = unit.ending(ended)
    before, after = ({file.skills[it.skill].condition for it in one.effects} for one in (unit, left))
    return replace(left, conditions=tuple(it for it in unit.conditions if it.name not in before - after))


def _affected(file: GameFile, key: str, target: GameUnit, amount: int) -> GameUnit:
    """With the skill's effect and condition."""
    skill = file.skills[key]
    unit = without_effects(file, target, [it for it in target.effects if it.skill in skill.removes])
    if skill.turns and len(unit.effects) < MOST_EFFECTS:
        changed = unit.adding(skill.adds)
        added = {stat: getattr(changed, stat) - getattr(unit, stat) for stat in skill.adds}
        effect = Effect(skill=key, amount=amount, turns=skill.turns, added=added)
        unit = replace(changed, effects=(*unit.effects, effect))
    if not (name := skill.condition):
        return unit
    own = conditions.Condition(name=name, means=skill.means)
    condition = own if skill.means else conditions.USUAL_CONDITIONS.get(name, own)
    return replace(unit, conditions=(*(it for it in unit.conditions if it.name != name), condition))


def used_on(
    actor: GameActor, key: str, target: GameUnit, position: GamePosition, own: Mapping[str, Any]
) -> tuple[GamePosition, list[Step]]:
    """`own` has the caster's new stats."""
    skill, unit = actor.file.skills[key], position.by_id.get(actor.unit.id, actor.unit)
    amount = whole(actor.setting(f"skills.{key}.amount", 0, target=target), -LARGEST_NUMBER)
    sets = actor.changes(f"skills.{key}.sets", skill.sets, target, target=target)
    affected = _affected(actor.file, key, target, amount)
    position = with_stats(position.with_unit(affected), unit.id, own)
    position = with_stats(position, target.id, sets) if target.id in position.by_id else position
    added = {stat: getattr(affected, stat) for stat in skill.adds}
    reasons = [*changes_in_words(target, sets), *changes_in_words(unit, own)]
    reasons += changes_in_words(target, added)
    reasons += [f"{target.label} is {skill.condition}."] if skill.condition else []
    if lost := contents(it.skill for it in target.effects if it.skill in skill.removes):
        reasons.append(f"{target.label} is rid of {lost}.")
    if skill.turns:
        lasts = f"lasts for {count(skill.turns, 'turn')}"
        lasts += ", but the change of stats stays" if sets.keys() - {"hp"} and not skill.each_turn else ""
        reasons.append(f"It is worth {amount:+}, and {lasts}." if amount else f"It {lasts}.")
    whom = "itself" if target.id == unit.id else target.label
    drawn = (
        marks.line((unit.at, target.at) if target.id != unit.id else (), "sight"),
        marks.badge(target.at, key, "chosen"),
    )
    steps = [
        Step(
            "cast",
            f"{unit.label} uses {key.replace('-', ' ')} on {whom}.",
            position,
            unit.id,
            {**own, "skill": key, "target": target.id},
            reasons=tuple(reasons or ["Nothing changes."] * (not skill.push)),
            marks=drawn,
        )
    ]
    if skill.push and target.id != unit.id and (standing := position.by_id.get(target.id)):
        position, step = pushed(actor, key, standing, position)
        steps.append(step)
        target = replace(target, at=position.board.grid.parse(step.facts["to"]))
    return position, [*steps, *announce_fall(position, target)]


def among_those_hit(target: GameUnit, everyone: Sequence[GameUnit]) -> Explainer:
    """For the step on one of several targets. The row's own pick answers for the first, and for the rest."""

    def explain(query: Query) -> Explanation | None:
        if query.id == target.id == everyone[0].id or all(it.id != query.id for it in everyone):
            return None
        if query.id == target.id:
            return Explanation(f"{target.label} is hit along with {everyone[0].label}.", standing="picked")
        return Explanation(f"{query.label} is hit too, in a step of its own.", standing="tied")

    return explain


def cast(
    actor: GameActor, key: str, targets: Sequence[GameUnit], position: GamePosition
) -> Flow[GamePosition]:
    unit, steps = position.by_id[actor.unit.id], list[Step]()
    own = actor.changes("after.cast", actor.file.after.cast, unit, target=targets[0])
    for target in targets:
        if standing := position.by_id.get(target.id):
            position, more = used_on(actor, key, standing, position, {} if steps else own)
            steps += [replace(more[0], explainers=(among_those_hit(target, targets),)), *more[1:]]
    return all_at_once(position, steps)


def _counted_down(actor_type: type[GameActor], unit: GameUnit, side: str) -> GameUnit:
    skills = actor_type.file.skills

    def turns_left(effect: Effect) -> int:
        is_friendly = effect.skill in skills and skills[effect.skill].on == "friends"
        return effect.turns - ((unit.side == side) == is_friendly)

    if not (unit.effects or unit.passengers):
        return unit
    unit = without_effects(actor_type.file, unit, [it for it in unit.effects if turns_left(it) <= 0])
    return replace(
        unit,
        effects=tuple(replace(it, turns=turns_left(it)) for it in unit.effects),
        passengers=tuple(_counted_down(actor_type, it, side) for it in unit.passengers),
    )


def _worn_off(actor_type: type[GameActor], before: GamePosition, after: GamePosition) -> Iterator[Step]:
    """For what the players must take off a figure, or change back."""
    for was, unit in zip(before.units, after.units, strict=True):
        if len(was.effects) > len(unit.effects):
            stats = {
                stat: getattr(unit, stat) for it in was.effects for stat in it.added if hasattr(unit, stat)
            }
            rid = (
                f"{unit.label} is no longer {it.name}." for it in was.conditions if it not in unit.conditions
            )
            if reasons := (*changes_in_words(was, stats), *rid):
                text = f"An effect on {unit.label} wears off."
                yield Step("change", text, after, unit.id, stats, (actor_type.rules.EFFECTS,), reasons)


def _healed(actor_type: type[GameActor], base: Stronghold, side: str) -> Iterator[GameUnit]:
    heals = actor_type.file.bases_heal and base.side == side and base.home in (side, "neutral")
    for unit in base.reserves:
        hp = unit.max_hp if heals and unit in base.free_reserves else unit.hp
        yield replace(_counted_down(actor_type, unit, side), hp=hp)


def begin_side(
    actor_type: type[GameActor], position: GamePosition, side: str
) -> tuple[GamePosition, list[Step]]:
    rules, before = actor_type.rules, position
    bases = tuple(replace(base, reserves=tuple(_healed(actor_type, base, side))) for base in position.bases)
    position = replace(
        position, bases=bases, units=tuple(_counted_down(actor_type, it, side) for it in position.units)
    )
    steps = [*_worn_off(actor_type, before, position)]
    for unit in (it for it in position.units if it.side == side and it.effects):
        for key in dict.fromkeys(effect.skill for effect in unit.effects):
            position, stats = _each_turn(actor_type, position, unit.id, key)
            if reasons := changes_in_words(unit, stats):
                text = f"The {key.replace('-', ' ')} takes effect on {unit.label}."
                steps.append(Step(key, text, position, unit.id, stats, (rules.EFFECTS,), reasons))
        steps += announce_fall(position, unit)
    for old, new in zip(before.bases, bases, strict=True):
        for was, unit in zip(old.reserves, new.reserves, strict=True):
            if unit.hp != was.hp:
                text = f"{unit.label} heals to {unit.hp} health in {new.name}."
                steps.append(
                    Step("heal", text, position, unit.id, {"hp": unit.hp}, (rules.HEALING,), focus=new.id)
                )
    return position, steps


def _each_turn(
    actor_type: type[GameActor], position: GamePosition, unit_id: str, key: str
) -> tuple[GamePosition, dict[str, Any]]:
    stats: dict[str, Any] = {}
    sets = actor_type.file.skills[key].each_turn
    for effect in position.by_id[unit_id].effects if sets and unit_id in position.by_id else ():
        if effect.skill == key and (unit := position.by_id.get(unit_id)):
            stats = actor_type(position, unit).changes(f"skills.{key}.each_turn", sets, unit)
            position = with_stats(position, unit_id, stats)
    return position, stats
