"""E12: the enemy turn, level by level. What comes next follows from the turn's progress alone."""

from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from webapp.engine import (
    ActingGroup,
    Activation,
    Explanation,
    Flow,
    Reading,
    Rule,
    Step,
    citing,
    marks,
    read_rows,
)
from webapp.mechanics import Selection, criteria, turn_orders
from webapp.rulesets.pool import closing_in, engaging, moving, seeking
from webapp.rulesets.pool.actor import PoolActor
from webapp.rulesets.pool.deployment import refuse_during_deployment
from webapp.rulesets.pool.fields import LEVELS
from webapp.rulesets.pool.model import Battle, Fighter, PoolTurn, Tactic, rules
from webapp.rulesets.pool.why_not_in_turn import explain_foes, explain_staying, why_no_shot
from webapp.words import listing

RANKS = ("Objectives", *(f"Level {level}" for level in LEVELS))


def rank_of(unit: Fighter) -> int:
    """An index into `RANKS`."""
    return 0 if unit.objective else 1 + LEVELS.index(unit.level)


_HIGHEST_FIRST = criteria.least(
    "level", rules.ACTING_ORDER, rank_of, lambda n: f"is {RANKS[n].lower() if n else 'an objective'}"
)


def acting_groups(battle: Battle) -> list[ActingGroup]:
    ordered = sorted(battle.enemies, key=lambda unit: (rank_of(unit), unit.name, unit.number or 0))
    ranks = [(RANKS[rank], list(units)) for rank, units in groupby(ordered, rank_of)]
    return [ActingGroup.of(title, units, "in any order" * (len(units) > 1)) for title, units in ranks]


def begin(battle: Battle) -> Battle:
    """The last deployment's EP has been on show until now."""
    refuse_during_deployment(battle)
    return replace(battle, turn=PoolTurn(), purse=None)


def next_activation(battle: Battle) -> Activation[Battle] | None:
    turn = battle.turn
    assert turn is not None
    if (unit := battle.acting) is None:
        order = turn_orders.select_next(battle, battle.enemies, [_HIGHEST_FIRST], rules.ACTING_ORDER)
        # The runner skips these, so nobody need be asked when they go.
        if (unit := next((it for it in order.winners if it.why_unable("skips-turn")), None)) is None:
            return Activation(_call_up(battle, turn, order)) if order else None
    return Activation(_act(PoolActor(battle, unit), turn), unit.id, unit.label)


def _call_up(battle: Battle, turn: PoolTurn, order: Selection[Fighter]) -> Flow[Battle]:
    level = RANKS[rank].lower() if (rank := rank_of(order.winner)) else None
    equals = f"These {level} enemies" if level else "The objectives"
    order = yield from order.settle(f"{equals} act in any order. Which goes next?", [rules.ACTING_ORDER])
    unit, peers = order.winner, listing([peer.label for peer in order.winners[1:]], most=4)
    battle = battle.with_progress(acting=unit.id, has_moved=False, targets=(), rolled=())
    why = f"{level} is the highest yet to act" if level else "objectives go before any level"
    text = "is activated" if turn.absent else f"acts {'next' if turn.done else 'first'}: {why}"
    yield Step(
        "order",
        f"{unit.label} {text}.",
        battle,
        unit.id,
        rules=(rules.ACTING_ORDER,),
        reasons=(f"It ties with {peers}; equals go in any order.",) if peers else (),
        picks=(order.pick,),
        marks=(marks.badge(unit.at, "acts", "chosen"),),
        explainers=(order,),
    )
    return battle


def row_labels(unit: Fighter) -> list[str]:
    many = "" if unit.targets == 1 else f"{unit.targets} "
    engage = f"Engage {'all' if unit.targets == 'all' else f'the {many}{unit.priority}'} it can hit"
    return [engage, "Move toward a hex with a target", "Close in on the nearest adventurer"]


def _read(actor: PoolActor) -> Reading[Tactic]:
    """E14 to E16, as the rows that every enemy has."""
    attempts = engaging.engage, seeking.seek, closing_in.close_in
    rows = list(zip(row_labels(actor.unit), attempts, strict=True))
    return read_rows(rows, lambda row: row[0], lambda row, _above: row[1](actor))


@dataclass(frozen=True)
class _Situation:
    """A position has no hash, so it is known by its `id()`."""

    position: int
    actor: PoolActor = field(compare=False)


class _Plan(NamedTuple):
    reading: Reading[Tactic]
    defaults: list[Rule]
    """The house defaults behind it."""
    steps: int
    """The longest walk that bears on either."""


@lru_cache(maxsize=8)
def _plan(situation: _Situation) -> _Plan:
    """It is kept, as each answer runs the activation again."""

    def intent(variant: PoolActor) -> object:
        fit = (reading if variant is situation.actor else _read(variant)).fit
        walks.append(fit.plan.steps if fit else 0)
        return fit and fit.plan.hexes()

    reading = _read(situation.actor)
    walks = [reading.fit.plan.steps if reading.fit else 0]
    defaults = situation.actor.defaults_behind(intent)
    return _Plan(reading, defaults, max(walks))


def plan_of(actor: PoolActor) -> _Plan:
    return _plan(_Situation(id(actor.position), actor))


def _act(actor: PoolActor, turn: PoolTurn) -> Flow[Battle]:
    battle, unit, disarmed = actor.position, actor.unit, actor.unit.why_unable("cannot-attack")
    unable = Explanation(f"{disarmed}.", rules.CONDITIONS) if disarmed else None
    of_foes = explain_foes(actor, lambda foe: why_no_shot(actor, unit.at, foe) or unable)
    if turn.has_moved and (unable or not actor.targets):
        battle = battle.with_done(unit.id)
        if unable and actor.targets:
            yield Step("note", unable.text, battle, unit.id, rules=(rules.CONDITIONS,), explainers=(of_foes,))
        return battle
    reading, defaults, _ = plan_of(actor)
    if reading.fit:
        flow = reading.fit.plan.play(reading)
    else:
        rule = rules.SEEKING if actor.foes else rules.CLOSING_IN
        flow = moving.wait(
            actor, reading, _why_idle(actor), rule, explainers=[of_foes, explain_staying(actor)]
        )
    return (yield from citing(flow, *defaults))


def _why_idle(actor: PoolActor) -> str:
    if actor.foes:
        return "it has a target but cannot attack" if actor.targets else "it has no target and cannot move"
    return "no adventurer can be targeted" if actor.position.players else "no adventurer is on the board"
