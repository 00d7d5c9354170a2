"""V11 to V18: an enemy ship's activation."""

from dataclasses import dataclass, replace
from functools import cached_property, partial

from webapp.engine import Explainer, Explanation, Fit, Flow, Query, Rule, Step, Unfit, citing, marks
from webapp.engine.decisions.questions import confirm_damage
from webapp.hexes.search import NO_ROUTE
from webapp.mechanics import first_failure
from webapp.rulesets.voyage import decks, dice, gunnery, harm, lookout, sailing, sights
from webapp.rulesets.voyage.model import Sea, Ship, rules
from webapp.rulesets.voyage.routine import Row, Verdict, follow, roll_row
from webapp.rulesets.voyage.stops import Aim, Passage, destination_field
from webapp.words import count, hexes


@dataclass(frozen=True)
class HemmedIn(Unfit):
    """It weighed the stops in reach, and its own won."""

    explainer: Explainer


@dataclass(frozen=True)
class Captain:
    """Reads one ship's rows on one position."""

    sea: Sea
    ship: Ship

    def rows(self) -> list[Row]:
        return [
            roll_row(self.sea, self.ship, self._why_dice_are_futile()),
            Row("Pick a target", self._try_spotting),
            Row("Sail into position for a shot", self._try_approach),
            Row("Fire", self._try_shot),
            Row("Sail for its destination", self._try_sailing_on),
            Row("Be banished on arriving", self._try_banishment),
        ]

    def act(self) -> Flow[Sea]:
        has_arrived = self.sea.card_of(self.ship).destination == self.ship.at
        flow = follow(self.sea, self.ship, self.rows(), self._idle)
        return citing(flow, rules.LATE_BANISHMENT) if has_arrived else flow

    def _why_dice_are_futile(self) -> str | None:
        can_sail_on = self.sea.card_of(self.ship).destination is not None and not self._why_still
        return None if can_sail_on else self.ship.why_unable("cannot-attack")

    @property
    def _why_still(self) -> str | None:
        return self.ship.why_unable("cannot-move")

    @cached_property
    def _target(self) -> Ship | None:
        """The ship that it has yet to fire at."""
        target = self.sea.by_id.get(self.sea.progress.target or "")
        return target if target and target.side == "player" and not self.sea.progress.attacked else None

    @cached_property
    def _approach(self) -> Aim | None:
        """None also if the players have since put the target out of harm's way."""
        if self._target is None or first_failure(self._target, sights.target_filters(self.sea, self.ship)):
            return None
        field = gunnery.firing_field(self.sea, self.ship, self._target)
        purpose = f"toward a shot at {self._target.label}"
        return Aim(field, rules.APPROACH, purpose, self._target.at, "lines up the shot")

    def _try_spotting(self) -> Verdict:
        progress = self.sea.progress
        if not progress.looked or (progress.target and not progress.attacked and not self._approach):
            return Fit(
                f"It looks out to {hexes(self.sea.card_of(self.ship).engagement or 0)}",
                lookout.look_out(self.sea, self.ship),
            )
        if target := self.sea.by_id.get(progress.target or ""):
            return Unfit(f"It has picked {target.label}")
        return Unfit("Its target has sunk" if progress.target else "It found none")

    @property
    def _no_target(self) -> Unfit:
        return Unfit("It has had its shot" if self.sea.progress.attacked else "It has no target")

    def _try_approach(self) -> Verdict:
        if self._approach is None:
            return self._no_target
        if self._approach.field.left(self.ship.pose) == 0:
            return Unfit("It is in position")
        return self._try_sailing(self._approach)

    def _try_sailing(self, aim: Aim) -> Verdict:
        if self._why_still:
            return Unfit(self._why_still)
        moves = dice.moves_in(self.sea.progress.dice)
        if not moves:
            return Unfit("Its dice have no move left")
        passage = Passage.onward(self.sea, self.ship, aim)
        if passage.stops.winner == self.ship.pose:
            explainer = partial(passage.explainer, passage.stops.winners)
            return HemmedIn("A ship is on every hex that would bring it nearer", explainer)
        note = f"{count(aim.field.left(self.ship.pose), 'move')} to go, and its dice buy {moves}"
        return Fit(note, sailing.sail_on(passage))

    def _try_shot(self) -> Verdict:
        if self._target is None or self._approach is None:
            return self._no_target
        if needed := self._approach.field.left(self.ship.pose):
            return Unfit(f"It is {count(needed, 'move')} short of a shot")
        return Fit(
            f"{self._target.label} is in its pattern, with nothing between",
            _fire(self.sea, self.ship, self._target),
        )

    def _try_sailing_on(self) -> Verdict:
        destination = self.sea.card_of(self.ship).destination
        if destination is None:
            return Unfit("It has none")
        if destination == self.ship.at:
            return Unfit("It is there")
        if self._target:
            return Unfit("All its dice go on closing in")
        field = destination_field(self.sea, self.ship, destination)
        if field.left(self.ship.pose) == NO_ROUTE:
            return Unfit(f"No route leads to {self.sea.hex_name(destination)}")
        purpose = f"toward its destination, {self.sea.hex_name(destination)}"
        return self._try_sailing(Aim(field, rules.ONWARD, purpose, destination))

    def _try_banishment(self) -> Verdict:
        if self.sea.card_of(self.ship).destination != self.ship.at:
            return Unfit("It has not arrived")
        return Fit("It has arrived", _banish(self.sea, self.ship))

    def _why_idle(self) -> tuple[Verdict, Rule]:
        if self._target:
            return self._try_approach(), rules.APPROACH
        if self.sea.card_of(self.ship).destination is None:
            return Unfit("It has no destination to sail for"), rules.NO_DESTINATION
        if self._why_still:
            return self._try_sailing_on(), rules.CONDITIONS
        # With moves to spend, only the way that ships sail can keep it there.
        return self._try_sailing_on(), rules.SAILING if dice.moves_in(
            self.sea.progress.dice
        ) else rules.ONWARD

    def _idle(self) -> Step:
        verdict, rule = self._why_idle()
        text = f"{self.ship.label} stays on {self.sea.hex_name(self.ship.at)}."
        whys = filter(None, [self.ship.why_unable("cannot-attack"), self._why_still, verdict.note])
        reasons = tuple(f"{why}." for why in dict.fromkeys(whys))

        def staying(query: Query) -> Explanation | None:
            if query.id or query.at is None:
                return None
            is_own = query.at == self.ship.at
            return Explanation(f"{text} {verdict.note}.", rule, standing="picked" if is_own else "barred")

        explainer = verdict.explainer if isinstance(verdict, HemmedIn) else staying
        return Step(
            "wait", text, self.sea, self.ship.id, rules=(rule,), reasons=reasons, explainers=(explainer,)
        )


def _fire(sea: Sea, ship: Ship, target: Ship) -> Flow[Sea]:
    damage = worked_out = dice.damage_in(sea.progress.dice)
    rolled, receipt = dice.pay_for_shot(sea.progress.dice)
    sea = sea.noting(dice=rolled, attacked=True)
    pattern, shot = gunnery.pattern_mark(sea, ship), marks.line((ship.at, target.at), "attack")
    explainers = (sights.explain_shot(sea, ship, target),)
    by = (
        rules.PAIRS,
        rules.LINE_OF_FIRE,
        *gunnery.tracing(sea, ship.at, target.at),
        *harm.unshielded(sea, target, worked_out),
    )
    if worked_out:
        damage = yield from confirm_damage(
            f"{ship.label} fires on {target.label}.", worked_out, [shot], by, explainers
        )
    if not damage:
        lack = "the table reports no damage" if worked_out else "no dice left that deal damage"
        text = f"{ship.label} has {target.label} in its pattern, but {lack}."
        yield Step(
            "hold", text, sea, ship.id, rules=(rules.APPROACH,), marks=(pattern,), explainers=explainers
        )
        return sea
    sea = harm.damaged(sea, target, damage)
    step = harm.attack_step(sea, ship, "fires on", target, damage)
    changed = f" The table made it {damage}." if damage != worked_out else ""
    yield replace(
        step,
        rules=by,
        reasons=(f"It spends {receipt}.{changed}",),
        marks=(pattern, shot, *step.marks),
        explainers=explainers,
    )
    yield from harm.sinking(sea, target)
    return sea


def _banish(sea: Sea, ship: Ship) -> Flow[Sea]:
    agenda = sea.voyage.agenda + ship.hp
    sea = harm.discarded(sea, ship).with_voyage(agenda=agenda).with_done(ship.id)
    yield Step(
        "remove",
        f"{ship.label} is banished at {sea.hex_name(ship.at)}. The agenda rises by {ship.hp}, to {agenda}.",
        sea,
        ship.id,
        rules=(rules.BANISHMENT,),
        reasons=(f"It reached its destination with {ship.hp} health.", decks.where_discarded(sea, ship)),
        marks=(marks.cross(ship), marks.badge(ship.at, f"agenda +{ship.hp}", "harm")),
    )
    return sea
