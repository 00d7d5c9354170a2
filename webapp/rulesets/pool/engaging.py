"""E16: picking targets, rolling once, and the damage."""

from collections.abc import Generator, Sequence

from webapp.engine import (
    Answer,
    Explainer,
    Flow,
    Option,
    Pick,
    Question,
    Rationale,
    Reading,
    Step,
    chance,
    health,
    marks,
)
from webapp.engine.decisions.questions import confirm_damage
from webapp.engine.model.terrain import STANDARD_TERRAIN
from webapp.rulesets.pool.bags import with_defeated
from webapp.rulesets.pool.model import Battle, Fighter, PoolTurn, rules
from webapp.rulesets.pool.objections import explain_staying, explain_targets
from webapp.rulesets.pool.reach import Actor
from webapp.rulesets.pool.tactics import Plan, by_priority
from webapp.rulesets.pool.ties import choose_unit
from webapp.words import count, listing

DIE = (Option(0, "0"), Option(1, "1", weight=4), Option(2, "2"))


def engage(actor: Actor, turn: PoolTurn, reading: Reading[Plan]) -> Flow[Battle]:
    """The targets and each die are noted in the turn as they come, so that an edit loses none of them."""
    battle, unit = actor.battle, actor.unit
    targets = yield from _pick_targets(actor, turn.targets, reading)
    if (ids := tuple(target.id for target in targets)) != turn.targets:
        return battle.with_progress(targets=ids)
    if len(turn.rolled) < unit.dice:
        which = f"die {len(turn.rolled) + 1} of {unit.dice}" if unit.dice > 1 else "its die"
        text = f"{unit.label} attacks {listing([foe.label for foe in targets], most=4)}. Roll {which}."
        blows, explainers = (
            [marks.line((unit.at, foe.at), "attack") for foe in targets],
            _explainers_of_blow(actor, targets),
        )
        face = yield from chance(text, DIE, [rules.ENGAGING, rules.DIE], explainers, blows, reading)
        return battle.with_progress(rolled=(*turn.rolled, int(face)))
    return (yield from _strike(actor, targets, turn.rolled, reading))


def _pick_targets(
    actor: Actor, settled: Sequence[str], reading: Reading[Plan]
) -> Generator[Question, Answer, list[Fighter]]:
    unit, left = actor.unit, actor.targets
    room = len(left) if unit.targets == "all" else min(unit.targets, len(left))
    chosen: list[Fighter] = []
    while len(chosen) < room:
        tied = (pick := by_priority(actor, left)).winners
        if len(chosen) + len(tied) <= room:
            chosen += tied
        elif earlier := [foe for foe in tied if foe.id in settled]:
            chosen.append(min(earlier, key=lambda foe: settled.index(foe.id)))
        else:
            whom = "Whom else" if chosen else "Whom"
            text = f"These tie for {unit.priority}, at {tied[0].hp} health. {whom} does {unit.label} attack?"
            explainers = (
                explain_targets(actor, tuple(chosen), pick, is_open=True),
                *_explainers_of_hexes(actor),
            )
            chosen.append(
                (
                    yield from choose_unit(
                        actor.battle, text, tied, Rationale((rules.ENGAGING,)), explainers, reading
                    )
                )
            )
        left = [foe for foe in left if foe not in chosen]
    return chosen


def _explainers_of_hexes(actor: Actor) -> tuple[Explainer, ...]:
    """After a move, that step answers for the hexes."""
    turn = actor.battle.turn
    return () if turn and turn.has_moved else (explain_staying(actor),)


def _last_pick(actor: Actor, targets: Sequence[Fighter], verb: str = "has") -> Pick[Fighter]:
    """Of the last target, against those who were spared."""
    return by_priority(actor, [targets[-1], *(foe for foe in actor.targets if foe not in targets)], verb)


def _explainers_of_blow(actor: Actor, targets: Sequence[Fighter]) -> tuple[Explainer, ...]:
    return explain_targets(actor, targets, _last_pick(actor, targets), is_open=False), *_explainers_of_hexes(
        actor
    )


def _loss(target: Fighter, damage: int) -> int:
    return max(0, damage - target.defence)


def _is_in_cover(battle: Battle, unit: Fighter) -> bool:
    """As its hex would be in another ruleset."""
    usual = STANDARD_TERRAIN.get(battle.board.symbols[unit.at])
    return bool(battle.board.terrain(unit.at).cover or (usual and usual.cover))


def _strike(
    actor: Actor, targets: Sequence[Fighter], rolled: Sequence[int], reading: Reading[Plan]
) -> Flow[Battle]:
    unit, battle = actor.unit, actor.battle.with_done(actor.unit.id)
    deed = f"{unit.label} attacks {listing([foe.label for foe in targets], most=4)}"
    blows = [marks.line((unit.at, target.at), "attack") for target in targets]
    hint = " Give the roll before defence." if any(target.defence for target in targets) else ""
    explainers = _explainers_of_blow(actor, targets)
    damage = yield from confirm_damage(f"{deed}.{hint}", sum(rolled), blows, [rules.ENGAGING], explainers)
    for target in targets:
        battle = health.hurt(battle, target, _loss(target, damage), with_defeated)
    spared = [foe for foe in actor.targets if foe not in targets]
    yield Step(
        "attack",
        f"{deed} and rolls {_roll_words(rolled, damage)}.",
        battle,
        unit.id,
        {"targets": [target.id for target in targets], "damage": damage},
        rules=(
            rules.ENGAGING,
            rules.RANGE_AND_SIGHT,
            *([rules.DIE] if rolled and damage == sum(rolled) else []),
            *(
                [rules.NO_COVER]
                if any(_loss(foe, damage) and _is_in_cover(battle, foe) for foe in targets)
                else []
            ),
        ),
        reasons=(
            *(_outcome(target, damage) for target in targets),
            *_why_these(unit, targets, spared),
            *actor.overlooked(),
        ),
        picks=(_last_pick(actor, targets, "had"),),
        explainers=explainers,
        reading=reading,
        marks=(
            *blows,
            *(mark for target in targets for mark in health.harm_marks(target, _loss(target, damage))),
        ),
    )
    for target in targets:
        yield from health.announce_fall(battle, target, rules.ENGAGING)
    return battle


def _roll_words(rolled: Sequence[int], damage: int) -> str:
    if damage != sum(rolled):
        return f"{damage} on the table’s dice"
    return f"{' + '.join(map(str, rolled))} = {damage}" if len(rolled) > 1 else str(damage)


def _why_these(unit: Fighter, targets: Sequence[Fighter], spared: Sequence[Fighter]) -> list[str]:
    if not spared:
        return []
    tied = [foe.label for foe in spared if foe.hp == targets[-1].hp]
    tie = f", and {listing(tied, most=4)} tied with {targets[-1].label}" if tied else ""
    return [f"{unit.label} picks {count(len(targets), 'target')}, the {unit.priority} first{tie}."]


def _outcome(target: Fighter, damage: int) -> str:
    lost = _loss(target, damage)
    after = f" after defence {target.defence}" if target.defence and damage else ""
    if not lost:
        return f"{target.label} is unhurt{after}."
    return f"{target.label} takes {lost}{after}, {health.leaving(target, lost)}."
