"""Answers "why not?" about one foe's action, as far as that has been decided."""

from dataclasses import dataclass, replace

from webapp.engine import Explanation, Query, Reading
from webapp.mechanics import Selection, criteria
from webapp.mechanics.plans import Weighed
from webapp.rulesets.skirmish.actor import SkirmishActor
from webapp.rulesets.skirmish.model import GOALS, Goal, rules
from webapp.rulesets.skirmish.options import MovePlan, OptionPlan
from webapp.rulesets.skirmish.rows import why_goal
from webapp.words import capitalised, hexes

_RULES_OF_REACH = (rules.SHOOT, rules.ENGAGE, rules.MOVING)


@dataclass(frozen=True)
class ActionExplainer:
    """The option that was taken speaks first, then those passed over, from the last."""

    actor: SkirmishActor
    goal: Goal
    reading: Reading[OptionPlan]
    plan: OptionPlan | None
    """With any tie among its targets as it stands now."""
    stops: Selection[int] | None = None

    def __call__(self, query: Query) -> Explanation | None:
        if query.is_word:
            return self._on_word(query.label.casefold())
        if query.hex is not None:
            return self._on_hex(query.hex)
        is_other = query.id != self.actor.unit.id
        return (self._on_target(self.plan, query) if self.plan and is_other else None) or self._on_piece(
            query
        )

    def _taken(self, consequence: str) -> Explanation:
        foe = self.actor.unit.label
        if self.plan is None:
            return Explanation(f"No option is possible, so {foe} picks nothing.", rules.FIRST_OPTION)
        text = f"{foe} has the {self.goal.title()} goal, and its first possible option is"
        return Explanation(f"{text} “{self.reading.fired}”, {consequence}.", rules.FIRST_OPTION)

    def _on_word(self, word: str) -> Explanation | None:
        """A goal, or an option's name."""
        if word in GOALS:
            explanation = why_goal(self.actor.position, self.actor.unit)
            return replace(explanation, standing="picked" if word == self.goal else "barred")
        labels, passed = self.reading.labels, self.reading.passed_over
        if (index := next((i for i, label in enumerate(labels) if label.casefold() == word), None)) is None:
            return None
        if index < len(passed):
            return Explanation(
                f"“{labels[index]}” is not possible. {passed[index].note}.", rules.FIRST_OPTION
            )
        if index == len(passed):
            return replace(self._taken("so it takes that"), standing="picked")
        return self._taken(f"so it never gets to “{labels[index]}”")

    def _from_earlier_options(self, query: Query) -> list[Explanation]:
        weighed = (it for it in self.reading.passed_over if isinstance(it, Weighed))
        return [answer for it in weighed for explainer in it.explainers if (answer := explainer(query))]

    def _on_target(self, plan: OptionPlan, query: Query) -> Explanation | None:
        game, foe, targets = self.actor.position, self.actor.unit, plan.targets
        if (answer := targets(query)) is None or answer.standing in ("barred", "unconcerned"):
            return answer
        text, winner = answer.text, targets.winner
        if answer.standing == "picked" and query.id:
            # Of the target itself, the question is why the foe does no more to it.
            text = text if targets.winners[1:] else f"{capitalised(winner.label)} is {foe.label}’s target."
            short = (it.text for it in self._from_earlier_options(query) if it.rule in _RULES_OF_REACH)
            text = " ".join([text, *short])
        elif query.id and not targets.is_open and rules.MINIONS not in targets.rules:
            # K4 surprises people, so a loser that is nearer than the winner is told of it.
            loser = targets.subjects_of(query)[0]
            far, winner_far = (game.distance(foe.at, criteria.hex_of(it)) for it in (loser, winner))
            if far < winner_far:
                text += f" {capitalised(loser.label)} is nearer, {hexes(far)} against {winner_far}"
                text += ", but distance never picks."
        return replace(answer, text=text, rule=answer.rule or plan.rules[-1])

    def _on_piece(self, query: Query) -> Explanation | None:
        game, foe, plan = self.actor.position, self.actor.unit, self.plan
        unit = game.by_id.get(query.id or "")
        if unit and unit.side == "enemy":
            if plan and rules.SHOOT in plan.rules and unit.id != foe.id:
                return Explanation(f"{unit.label} is on the same side as {foe.label}.", rules.TARGETS)
            return None if query.at is None else self._on_hex(query.at)
        earlier = next(reversed(self._from_earlier_options(query)), None)
        if earlier and (unit is None or plan is None):
            return earlier
        kinds = {game.id_of(it): "that adventure" for it in game.adventures}
        kinds |= {game.id_of(it): "loot" for it in game.loot} | {it.id: "a hero" for it in game.players}
        if (kind := kinds.get(query.id or "")) is None:
            return None
        taken = self._taken(f"which does not go for {kind}")
        return replace(taken, text=f"{taken.text} {earlier.text}") if earlier else taken

    def _on_hex(self, at: int) -> Explanation | None:
        game, plan, name = self.actor.position, self.plan, self.actor.position.hex_name(at)
        if not isinstance(plan, MovePlan):
            return (plan and self._on_target(plan, Query(name, at=at))) or self._taken(
                "so it stays where it is"
            )
        targets = plan.targets
        # A foe that moves onto one adventure or pile has passed over the hexes of the others.
        if plan.outcome not in (None, "engage") and (targets.is_open or at != targets.winner.at):
            prize = game.loot_at(at) if plan.outcome == "loot" else game.adventure_at(at)
            if prize and (answer := self(Query(name, game.id_of(prize), at))):
                return answer
        if not targets.is_open:
            stops = self.stops or plan.destination(targets.winner if targets else None).select(self.actor)
            return stops(Query(name, at=at))
        text = f"{self.actor.unit.label} can reach {name}, but its hex is picked only once"
        undecided = Explanation(
            f"{text} the players have picked its target.", plan.rules[0], (), "unconcerned"
        )
        return self.actor.why_out_of_reach(at) or undecided
