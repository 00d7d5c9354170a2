"""Skills, the effects that they leave, and what else happens as a side begins its turn."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from webapp.engine import Flow, Step, conditions, marks
from webapp.engine.model.fields import LARGEST_NUMBER
from webapp.gamefiles.actor import GameActor, whole
from webapp.gamefiles.combat import announce_fall
from webapp.gamefiles.position import Effect, GamePosition, GameUnit, Stronghold
from webapp.gamefiles.stats import changes_in_words, with_stats
from webapp.mechanics import Filter
from webapp.mechanics.draw_piles import contents
from webapp.words import count, hexes

MOST_EFFECTS = 50


def suits(actor: GameActor, key: str, reach: int) -> list[Filter[Any]]:
    """What a skill's target must be."""
    position, unit, rule = actor.position, actor.unit, actor.rules.SKILLS
    is_friendly = actor.file.skills[key].on == "friends"

    def why_far(it: Any) -> str:
        if position.board.has_wall(unit.at, it.at):
            return f"A thin wall stands between {unit.label} and {it.label}."
        return f"{it.label} is {hexes(position.distance(unit.at, it.at))} away, and {key} reaches {reach}."

    return [
        Filter(
            rule,
            lambda it: (
                position.distance(unit.at, it.at) <= reach and not position.board.has_wall(unit.at, it.at)
            ),
            why_far,
        ),
        Filter(
            rule,
            lambda it: (it.side == unit.side) == is_friendly and (is_friendly or it.is_targetable),
            lambda it: (
                f"{unit.label} uses {key} only on {'friends' if is_friendly else 'foes that it can target'}."
            ),
        ),
    ]


def cast(
    actor: GameActor, key: str, target_id: str, position: GamePosition, **more: Any
) -> Flow[GamePosition]:
    skill, unit, target = actor.file.skills[key], position.by_id[actor.unit.id], position.by_id[target_id]
    effects = [it for it in target.effects if it.skill not in skill.removes]
    lost = contents(it.skill for it in target.effects if it.skill in skill.removes)
    amount = whole(actor.setting(f"skills.{key}.amount", 0, target=target), -LARGEST_NUMBER)
    if skill.turns and len(effects) < MOST_EFFECTS:
        effects.append(Effect(skill=key, amount=amount, turns=skill.turns))
    marked = [it for it in target.conditions if it.name != skill.condition]
    if skill.condition:
        marked.append(
            conditions.USUAL_CONDITIONS.get(skill.condition, conditions.Condition(name=skill.condition))
        )
    own = actor.changes("after.cast", actor.file.after.cast, unit, target=target)
    sets = actor.changes(f"skills.{key}.sets", skill.sets, target, target=target)
    sets |= {"hp": min(sets["hp"], sets.get("max_hp", target.max_hp))} if "hp" in sets else {}
    position = with_stats(
        position.with_unit(replace(target, effects=tuple(effects), conditions=tuple(marked))), unit.id, own
    )
    position = with_stats(position, target.id, sets) if target.id in position.by_id else position
    reasons = [*changes_in_words(target, sets), *changes_in_words(unit, own)]
    reasons += [f"{target.label} is {skill.condition}."] if skill.condition else []
    reasons += [f"{target.label} is rid of {lost}."] if lost else []
    lasts = f"lasts for {count(skill.turns, 'turn')}"
    reasons += [f"It is worth {amount:+}, and {lasts}." if amount else f"It {lasts}."] if skill.turns else []
    text = (
        f"{unit.label} uses {key.replace('-', ' ')} on {'itself' if target.id == unit.id else target.label}."
    )
    drawn = (
        marks.line((unit.at, target.at) if target.id != unit.id else (), "sight"),
        marks.badge(target.at, key, "chosen"),
    )
    yield Step(
        "cast",
        text,
        position,
        unit.id,
        {**own, "skill": key, "target": target.id},
        reasons=tuple(reasons),
        marks=drawn,
        **more,
    )
    yield from announce_fall(position, target)
    return position


def _counted_down(actor_type: type[GameActor], unit: GameUnit, side: str) -> GameUnit:
    skills = actor_type.file.skills

    def turns_left(effect: Effect) -> int:
        is_friendly = effect.skill in skills and skills[effect.skill].on == "friends"
        return effect.turns - ((unit.side == side) == is_friendly)

    if not (unit.effects or unit.passengers):
        return unit
    effects = tuple(replace(it, turns=turns_left(it)) for it in unit.effects if turns_left(it) > 0)
    before, after = ({skills[it.skill].condition for it in some} for some in (unit.effects, effects))
    return replace(
        unit,
        effects=effects,
        conditions=tuple(it for it in unit.conditions if it.name not in before - after),
        passengers=tuple(_counted_down(actor_type, it, side) for it in unit.passengers),
    )


def _healed(actor_type: type[GameActor], base: Stronghold, side: str) -> Iterator[GameUnit]:
    heals = actor_type.file.bases_heal and base.side == side and base.home in (side, "neutral")
    for unit in base.reserves:
        hp = unit.max_hp if heals and unit in base.free_reserves else unit.hp
        yield replace(_counted_down(actor_type, unit, side), hp=hp)


def begin_side(
    actor_type: type[GameActor], position: GamePosition, side: str
) -> tuple[GamePosition, list[Step]]:
    steps, rules, before = [], actor_type.rules, position
    bases = tuple(replace(base, reserves=tuple(_healed(actor_type, base, side))) for base in position.bases)
    position = replace(
        position, bases=bases, units=tuple(_counted_down(actor_type, it, side) for it in position.units)
    )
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
