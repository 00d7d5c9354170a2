"""One unit's turn by a priority list: a first pass through its rows and, if it moved, a second."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, cast

from webapp.engine import (
    Explainer,
    Explanation,
    Fit,
    Flow,
    P,
    Query,
    Reading,
    Rule,
    Step,
    Turn,
    altered,
    amended,
    marks,
)
from webapp.engine.model.fields import Id
from webapp.mechanics import actions
from webapp.mechanics.actor import Actor
from webapp.mechanics.plans import Act, Attack, Move, Plan, Stuck, Weighed
from webapp.mechanics.priorities import Priority, PriorityList
from webapp.mechanics.selection import as_picked, first_answer
from webapp.words import capitalised, listing, uncapitalised


@dataclass(frozen=True, kw_only=True)
class PriorityTurn(Turn):
    moved: Id | None = None
    """The unit that moved last, whose second pass is due unless it is done."""
    chosen: Mapping[Id, tuple[str, ...]] | None = None
    """For each unit, the targets that ties went to."""


def _reasons(plan: Plan) -> tuple[str, ...]:
    return (*plan.reasons, *(plan.targets.tie_reasons if plan.targets else ()))


@dataclass
class Pass:
    """One reading of a unit's rows, and the steps that follow from it."""

    actor: Actor
    priorities: PriorityList
    reading: Reading[Plan]

    @classmethod
    def read(cls, actor: Actor, priorities: PriorityList) -> "Pass":
        return cls(actor, priorities, priorities.read(actor))

    @property
    def plan(self) -> Plan | None:
        return self.reading.fit.plan if self.reading.fit else None

    def play(self, position: P) -> Flow[P]:
        """`position` is the actor's, with any changes that must wait until the row is announced."""
        plan = self.plan
        if plan and plan.targets is not None and plan.targets.is_open:
            return (yield from self._settle_target(position, plan))
        if isinstance(plan, Move | Attack) and not self.actor.has_moved:
            yield self._check_step(plan)
        if isinstance(plan, Move):
            return (yield from self._move(position, plan))
        if isinstance(plan, Attack):
            return (yield from self._attack(position, plan))
        if isinstance(plan, Act):
            if plan.is_about_another:
                yield self._check_step(plan)
            flow: Flow[P] = plan.flow(position)
            return (yield from amended(flow, partial(self._with_reading, plan)))
        return (yield from (self._stand_down if self.actor.has_moved else self._wait)(position))

    def _main_rules(self, *usual: Rule) -> tuple[Rule, ...]:
        """A row that has a rule of its own needs no other to say what it does."""
        own = self.priorities.rows[len(self.reading.passed_over)].rule if self.plan else None
        return (own,) if own else usual

    def _with_reading(self, plan: Act, event: Any) -> Any:
        reading = None if plan.is_about_another else self.reading
        event = replace(event, reading=reading, explainers=(*event.explainers, *self._explainers()))
        if not isinstance(event, Step):
            return event
        if plan.targets:
            reasons = (*plan.targets.tie_reasons, *event.reasons)
            event = replace(event, picks=(plan.targets.shown, *event.picks), reasons=reasons)
        return replace(event, rules=(*self._main_rules(plan.rule), *event.rules))

    def _cited(self) -> Iterator[Rule]:
        """The rules behind the verdicts on its rows, from the last row read."""
        rows = reversed(self.priorities.rows[: len(self.reading.passed_over) + 1])
        yield from (getattr(self.actor.rules, name) for row in rows for name in row.cites)
        if any(isinstance(verdict, Stuck) for verdict in self.reading.passed_over):
            yield self.actor.rules.SPENT_MOVE

    def _explainers(self, *first: Explainer) -> tuple[Explainer, ...]:
        """The row that fired speaks, or else those passed over from the last, and then the list itself."""
        if (plan := self.plan) is None:
            weighed = (it for it in reversed(self.reading.passed_over) if isinstance(it, Weighed))
            return (*(explainer for it in weighed for explainer in it.explainers), self._by_the_rows)
        own = (plan.targets, getattr(plan, "hexes", None))
        return (*first, self._by_rows_above, *(it for it in own if it is not None), self._by_the_rows)

    def _by_rows_above(self, query: Query) -> Explanation | None:
        """About one that the row which fired could never pick, those that weighed it speak."""
        rows, passed = self.priorities.rows, self.reading.passed_over
        targets = self.plan.targets if self.plan else None

        def could_pick(row: Priority) -> bool:
            return any(it.id == query.id for it in row.on.among(self.actor))

        if query.id in (None, self.actor.unit.id):
            return None
        if targets is not None and (targets.subjects_of(query) or could_pick(rows[len(passed)])):
            return None
        numbers: dict[str, list[str]] = {}
        rule = None
        for number, (row, verdict) in enumerate(zip(rows, passed, strict=False), 1):
            if not (isinstance(verdict, Weighed) and could_pick(row)):
                continue
            if answer := first_answer(*verdict.explainers)(query):
                text = answer.text if answer.standing in ("barred", "lost") else f"{verdict.note}."
                numbers.setdefault(text, []).append(str(number))
                rule = rule or answer.rule
        said = [f"Row{'s' * (len(them) > 1)} {listing(them)}: {text}" for text, them in numbers.items()]
        instead = f"So it comes to row {len(passed) + 1}: {uncapitalised(self.reading.fired)}."
        return Explanation(" ".join([*said, instead]), rule or self.actor.rules.FIRST_ROW) if said else None

    def _by_the_rows(self, query: Query) -> Explanation | None:
        unit, rule = self.actor.unit, self.actor.rules.FIRST_ROW
        if query.is_word or query.id == unit.id or (self.actor.has_moved and query.id is None):
            return None
        if self.plan is None:
            return Explanation(f"No row fits, so {unit.label} picks nothing.", rule)
        if query.id and self.plan.targets is not None:
            return Explanation(f"{capitalised(query.label)} is no target for “{self.reading.fired}”.", rule)
        what = "target" if query.id else "hex"
        return Explanation(
            f"The first row that fits is “{self.reading.fired}”, and it picks no {what}.", rule
        )

    def _settle_target(self, position: P, plan: Plan) -> Flow[P]:
        """The answer is noted in the turn, and the rows are then read again with it."""
        actor, unit = self.actor, self.actor.unit
        assert plan.targets is not None
        text = f"These tie as {unit.label}’s target. Which does it go for?"
        by = [actor.rules.TIES]
        tied = Fit(capitalised(plan.targets.either(lambda it: it.label)), plan)
        reading = replace(self.reading, fit=tied)
        targets = yield from plan.targets.settle(text, by, self._explainers(), (), reading, actor.ties)
        chosen = getattr(position.turn, "chosen", None) or {}
        return position.with_progress(
            chosen={**chosen, unit.id: (*chosen.get(unit.id, ()), targets.winner.id)}
        )

    def _check_step(self, plan: Plan) -> Step:
        unit, row = self.actor.unit, f"row {len(self.reading.passed_over) + 1} of {self.priorities.name}"
        return Step(
            "check",
            f"{unit.label} follows {row}: {uncapitalised(self.reading.fired)}.",
            self.actor.position,
            unit.id,
            rules=(*self._main_rules(self.actor.rules.FIRST_ROW, plan.rule), *self._cited()),
            reasons=_reasons(plan),
            picks=(plan.targets.shown,) if plan.targets else (),
            reading=self.reading,
            marks=plan.weighed,
            explainers=self._explainers(),
        )

    def _wait(self, position: P) -> Flow[P]:
        rules, passed = self.actor.rules, self.reading.passed_over
        why = f"no row of {self.priorities.name} fits" if self.priorities.rows else self.priorities.name
        return actions.wait(
            position,
            self.actor.unit,
            f"row {len(passed) + 1} of {self.priorities.name} says so" if self.plan else why,
            rules=(*self._main_rules(rules.FIRST_ROW, rules.BUILT_IN_ROWS), *self._cited()),
            reasons=tuple(
                f"{it.note}." for it in [it for it in passed if isinstance(it, Stuck)] or passed[-1:]
            ),
            reading=self.reading,
            explainers=self._explainers(),
        )

    def _stand_down(self, position: P) -> Flow[P]:
        """After a move, only a foe in range that goes unharmed needs explaining."""
        unit, rules = self.actor.unit, self.actor.rules
        position = position.with_done(unit.id)
        if self.actor.foe_hexes_in_range:
            text = f"{unit.label} reads its rows again after moving, but none lets it attack."
            by = (rules.SECOND_PASS, rules.BUILT_IN_ROWS)
            yield Step(
                "check", text, position, unit.id, {}, by, reading=self.reading, explainers=self._explainers()
            )
        return position

    def _move(self, position: P, plan: Move) -> Flow[P]:
        actor, unit = self.actor, self.actor.unit
        text = f"{unit.label} moves {plan.purpose}, and these hexes tie. Where does it stop?"
        stops = yield from plan.hexes.settle(text, [actor.rules.TIES], (), (), self.reading, actor.ties)
        position = actor.noting_move(position, stops.winner)
        unit = position.by_id[unit.id]
        if stops.winner == unit.at:
            return position
        route, later = actor.reach.route(stops.winner), plan.later(stops.winner)
        is_cut_short = actor.has_zone_of_control and later[1:] and route.cost < unit.move
        beside = actor.foes_beside(stops.winner) if is_cut_short else []

        itself = f"{unit.label} is the one that moved, and it picked {position.hex_name(stops.winner)}."
        step = actions.move_step(
            position,
            unit,
            route,
            plan.purpose,
            rules=(*self._main_rules(plan.rule), actor.rules.MOVING, *self._cited()),
            reasons=(
                *stops.tie_reasons,
                *(f"Coming next to {foe.label} ends its move." for foe in beside[:1]),
            ),
            picks=(stops.shown,),
            reading=self.reading,
            # The badges give distances from where it stood, which the step before has shown.
            marks=[
                *(it for it in plan.weighed if it.kind != "badge"),
                marks.line(later if later[1:] else (), "later"),
            ],
            explainers=self._explainers(as_picked(unit, itself), stops),
        )
        yield step
        return cast(P, step.position)

    def _attack(self, position: P, plan: Attack) -> Flow[P]:
        actor, rules = self.actor, self.actor.rules
        target = position.by_id[plan.targets.winner.id]

        def with_reading(step: Step) -> Step:
            step = altered(step, reading=self.reading)
            if not self.actor.has_moved:  # The check step before it has explained the target.
                return step
            reasons, by = (
                (*_reasons(plan), *step.reasons),
                (*step.rules, *self._main_rules(rules.SECOND_PASS, plan.rule)),
            )
            return replace(step, picks=(plan.targets.shown,), reasons=reasons, rules=by)

        return actor.strike(position, target, explainers=self._explainers(), amend=with_reading, **plan.more)
