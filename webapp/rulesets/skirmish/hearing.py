"""Answers "why not?" about one foe's action, as far as that has been decided."""

from dataclasses import dataclass, replace

from webapp.engine import Explanation, Query, Reading
from webapp.rulesets.skirmish.errands import Aim, Barred, Deed, Errand, Plan, is_by_route
from webapp.rulesets.skirmish.landing import Landing, pick_landing
from webapp.rulesets.skirmish.model import GOALS, Goal, rules
from webapp.rulesets.skirmish.movement import Mover
from webapp.rulesets.skirmish.objections import why_out_of_reach
from webapp.rulesets.skirmish.order import why_goal
from webapp.rulesets.skirmish.ties import Choice
from webapp.words import capitalised, hexes

_RULES_OF_REACH = (rules.SHOOT, rules.ENGAGE, rules.MOVE_POINTS)


@dataclass(frozen=True)
class Hearing:
    """A judge. The option that was taken speaks first, then those passed over, from the last."""

    mover: Mover
    goal: Goal
    reading: Reading[Plan]
    chosen_aim: Choice[Aim] | None = None
    landing: Landing | None = None

    def __call__(self, query: Query) -> Explanation | None:
        if query.is_word:
            return self._on_word(query.label.casefold())
        if query.id is None:
            return None if query.at is None else self._on_hex(query.at)
        return self._on_aim(query) or self._on_other_piece(query)

    @property
    def _plan(self) -> Plan | None:
        return self.reading.fit.plan if self.reading.fit else None

    def _aims(self, plan: Plan) -> Choice[Aim]:
        return self.chosen_aim or Choice(plan.aims)

    def _taken(self, consequence: str) -> Explanation:
        foe, goal = self.mover.unit.label, self.goal.title()
        if self.reading.fit is None:
            return Explanation(f"No option is possible, so {foe} picks nothing.", rules.FIRST_OPTION)
        option = self.reading.labels[len(self.reading.passed_over)]
        text = f"{foe} has the {goal} goal, and its first possible option is “{option}”, {consequence}."
        return Explanation(text, rules.FIRST_OPTION)

    def _on_word(self, word: str) -> Explanation | None:
        """A goal, or an option's name."""
        if word in GOALS:
            explanation = why_goal(self.mover.game, self.mover.unit)
            return replace(explanation, standing="picked" if word == self.goal else "barred")
        labels, passed = self.reading.labels, self.reading.passed_over
        index = next((index for index, label in enumerate(labels) if label.casefold() == word), None)
        if index is None:
            return None
        if index < len(passed):
            return Explanation(
                f"“{labels[index]}” is not possible. {passed[index].note}.", rules.FIRST_OPTION
            )
        if index == len(passed):
            return replace(self._taken("so it takes that"), standing="picked")
        return self._taken(f"so it never gets to “{labels[index]}”")

    def _on_aim(self, query: Query) -> Explanation | None:
        if (plan := self._plan) is None or query.id == self.mover.unit.id:
            return None
        own = [aim for aim in plan.aims.candidates if query.id in aim.pieces]
        if not own:
            return plan.why_out(query)
        explanation = self._standing_of(plan, own)
        # Of the target itself, the question is why the foe does no more to it.
        short = [one.text for one in self._objections(query) if one.rule in _RULES_OF_REACH]
        return (
            replace(explanation, text=" ".join([explanation.text, *short]))
            if explanation.standing == "picked"
            else explanation
        )

    def _objections(self, query: Query) -> list[Explanation]:
        """From the options that were passed over, in their order."""
        weighed = (one for one in self.reading.passed_over if isinstance(one, Barred))
        return [explanation for one in weighed if (explanation := one.why_out(query))]

    def _standing_of(self, plan: Plan, own: list[Aim]) -> Explanation:
        """K4 surprises people, so a loser that is nearer than the winner is told of it."""
        aims, game, foe = self._aims(plan), self.mover.game, self.mover.unit
        explanation = aims.standing_of(own)
        explanation = replace(explanation, rule=explanation.rule or plan.rules[-1])
        if explanation.standing == "picked" and len(aims.pick.winners) == 1 and aims.winner.pieces:
            return replace(explanation, text=f"{capitalised(aims.winner.label)} is {foe.label}’s target.")
        own_far, winner_far = (game.distance(foe.at, aim.at) for aim in (own[0], aims.winner))
        if is_by_route(plan) or aims.is_open or explanation.standing == "picked" or own_far >= winner_far:
            return explanation
        nearer = f"{capitalised(own[0].label)} is nearer, {hexes(own_far)} against {winner_far}"
        return replace(explanation, text=f"{explanation.text} {nearer}, but distance never picks.")

    def _on_other_piece(self, query: Query) -> Explanation | None:
        game, plan = self.mover.game, self._plan
        unit = game.by_id.get(query.id or "")
        if unit and unit.side == "enemy":
            return self._on_foe(query)
        earlier = next(reversed(self._objections(query)), None)
        if earlier and (unit is None or plan is None):
            return earlier
        kinds = {game.id_of(one): "that adventure" for one in game.adventures}
        kinds |= {game.id_of(one): "loot" for one in game.loot} | {one.id: "a hero" for one in game.players}
        if (kind := kinds.get(query.id or "")) is None:
            return None
        taken = self._taken(f"which does not go for {kind}")
        return replace(taken, text=f"{taken.text} {earlier.text}") if earlier else taken

    def _on_foe(self, query: Query) -> Explanation | None:
        """Where a hex is picked, a foe stands for the hex that it is on."""
        foe, plan = self.mover.unit, self._plan
        if isinstance(plan, Deed) and plan.kind == "shoot" and query.id != foe.id:
            return Explanation(f"{query.label} is on the same side as {foe.label}.", rules.TARGETS)
        return None if query.at is None else self._on_hex(query.at)

    def _on_hex(self, at: int) -> Explanation | None:
        plan, name = self._plan, self.mover.game.hex_name(at)
        if isinstance(plan, Errand):
            return self._on_rival_prize(plan, at) or self._on_destination(plan, at)
        if plan is None or plan.kind != "unleash":
            return self._taken("so it stays where it is")
        own = [aim for aim in plan.aims.candidates if aim.at == at]
        return self._standing_of(plan, own) if own else plan.why_out(Query(name, at=at))

    def _on_rival_prize(self, errand: Errand, at: int) -> Explanation | None:
        """A foe that moves onto one adventure or pile has passed over the hexes of the others."""
        game, aims = self.mover.game, self._aims(errand)
        if errand.outcome in (None, "engage") or (at == aims.winner.at and not aims.is_open):
            return None
        prize = game.loot_at(at) if errand.outcome == "loot" else game.adventure_at(at)
        return self(Query(game.hex_name(at), game.id_of(prize), at)) if prize else None

    def _on_destination(self, errand: Errand, at: int) -> Explanation | None:
        if not (aims := self._aims(errand)).is_open:
            return (self.landing or pick_landing(self.mover, errand, aims.winner)).explanation_of(at)
        name, foe = self.mover.game.hex_name(at), self.mover.unit.label
        undecided = (
            f"{foe} can reach {name}, but its hex is picked only once the players have picked its target."
        )
        return why_out_of_reach(self.mover, at) or Explanation(
            undecided, errand.rules[0], standing="unconcerned"
        )
