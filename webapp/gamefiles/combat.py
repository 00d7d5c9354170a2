"""An attack, with any blow that is struck back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from webapp.engine import Asking, Explainer, Flow, Step, health, marks, report
from webapp.gamefiles import skills
from webapp.gamefiles.actor import GameActor, NeedsRoll
from webapp.gamefiles.position import GamePosition, GameUnit
from webapp.gamefiles.stats import all_at_once, announce_fall, changes_in_words, taken_off, with_stats
from webapp.mechanics import Die
from webapp.mechanics.waking import wake_step
from webapp.words import listing


@dataclass(frozen=True)
class _Blow:
    kind: str
    striker: GameActor
    target: GameUnit
    damage: int
    reasons: tuple[str, ...]
    stats: dict[str, Any]

    def step(self, position: GamePosition, **more: Any) -> Step:
        unit, target, rules = self.striker.unit, self.target, self.striker.rules
        left = health.leaving(target, self.damage)
        return Step(
            self.kind,
            f"{_sentence(self.kind, unit, target)} for {self.damage} damage, {left}.",
            position,
            unit.id,
            {**self.stats, "targets": [target.id], "damage": self.damage},
            (rules.DAMAGE,) if self.kind == "attack" else (rules.COUNTER, rules.DAMAGE),
            (*self.reasons, *changes_in_words(unit, self.stats)),
            marks=(marks.line((unit.at, target.at), "attack"), *health.harm_marks(target, self.damage)),
            **more,
        )


def _sentence(kind: str, unit: GameUnit, target: GameUnit) -> str:
    return f"{unit.label} {'attacks' if kind == 'attack' else 'strikes back at'} {target.label}"


def _blow(kind: str, actor: GameActor, target: GameUnit, explainers: Sequence[Explainer]) -> Asking[_Blow]:
    blow, by, rolls = _sentence(kind, actor.unit, target), [actor.rules.DAMAGE], dict[str, int]()
    line = [marks.line((actor.unit.at, target.at), "attack")]
    while True:
        try:
            worked_out = actor.damage_with(target, rolls)
            break
        except NeedsRoll as need:
            die = Die(range(1, actor.file.dice[need.die] + 1))
            rolls[need.die] = yield from die.roll(
                f"{blow}. Roll a d{len(die.results)}. What does it show?", by, explainers, line
            )
    is_fixed = "combat.damage" in actor.formulas
    asking = report(
        f"{blow}. How much damage?", worked_out, (), line, by, explainers, "damage" if is_fixed else None
    )
    damage = int((yield from asking))
    reasons = [f"It rolls {listing([*map(str, rolls.values())])}."] if rolls else []
    reasons += actor.with_rolls(rolls).damage_sum(target)
    reasons = ["The table reported the damage."] if is_fixed and damage != worked_out else reasons * is_fixed
    names = {"target": target, "kill": damage >= target.hp}
    stats = actor.changes(
        f"after.{kind}", getattr(actor.file.after, kind), actor.position.by_id[actor.unit.id], **names
    )
    return _Blow(kind, actor, target, damage, tuple(reasons), stats)


def _landed(position: GamePosition, blow: _Blow) -> GamePosition:
    if (target := position.by_id.get(blow.target.id)) is None:
        return position
    target = (
        replace(target, last_attacker=blow.striker.unit.id, awake=True) if blow.kind == "attack" else target
    )
    return health.hurt(position.with_unit(target), target, blow.damage, taken_off)


def after_action(actor: GameActor, position: GamePosition) -> GamePosition:
    """Its attack is spent, and with it its turn unless it may move on."""
    moves_on = bool(actor.setting("movement.moves_after_attack", False))
    position = position.noting(actor.unit.id, attacked=True, may_move=moves_on)
    return position if moves_on else position.with_done(actor.unit.id)


def strike(
    actor: GameActor,
    position: GamePosition,
    target: GameUnit,
    explainers: Sequence[Explainer] = (),
    amend: Callable[[Step], Step] = lambda step: step,
    others: Sequence[GameUnit] = (),
    on_hit: str | None = None,
) -> Flow[GamePosition]:
    """It also hits `others`, who do not strike back."""
    unit, hits = position.by_id[actor.unit.id], list[_Blow]()
    for one in (target, *others):
        blow = yield from _blow("attack", actor, one, explainers)
        hits.append(replace(blow, stats={}) if hits else blow)
    blows = [*hits]
    hurt = actor if actor.file.combat.simultaneous else replace(actor, position=_landed(position, hits[0]))
    if (survivor := hurt.position.by_id.get(target.id)) and (defender := hurt.acting_as(survivor)).counters(
        unit
    ):
        blows.append((yield from _blow("counter", defender, unit, ())))
    for blow in blows:
        position = with_stats(position, blow.striker.unit.id, blow.stats)
    for blow in blows:
        position = _landed(position, blow)
    steps = []
    for blow in hits:
        first = (skills.among_those_hit(blow.target, (target, *others)),) if others else ()
        steps.append(blow.step(position, explainers=(*first, *explainers), focus=unit.id))
    steps = [amend(steps[0]), *steps[1:], *(it.step(position, focus=unit.id) for it in blows[len(hits) :])]
    steps += [step for one in (target, *others, unit) for step in announce_fall(position, one)]
    for blow in hits:
        if on_hit and blow.damage and (standing := position.by_id.get(blow.target.id)):
            position, more = skills.used_on(actor, on_hit, standing, position, {})
            steps += [replace(it, rules=it.rules or (actor.rules.ON_HIT,)) for it in more]
    woken = (it for it in (target, *others) if it.id in position.by_id and not it.awake)
    steps += [wake_step(position, it, "it was attacked", rules=(actor.rules.WAKING,)) for it in woken]
    return (
        yield from all_at_once(after_action(actor, position) if unit.side == "enemy" else position, steps)
    )
