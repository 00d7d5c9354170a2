"""An enemy ship's routine: the approach (V15), the shot (V14), sailing on (V17) and banishment (V18)."""

from functools import partial

from webapp.engine import Explanation, Fit, Flow, Query, Step, Unfit, citing, marks, report
from webapp.hexes.search import NO_ROUTE
from webapp.mechanics import passing
from webapp.mechanics.plans import Weighed
from webapp.rulesets.voyage import damage, decks, dice, targeting
from webapp.rulesets.voyage.actor import ShipActor, tracing_rules
from webapp.rulesets.voyage.model import Sea, Ship, rules
from webapp.rulesets.voyage.routine import Attempt, Routine, follow, roll_row
from webapp.rulesets.voyage.sailing import Passage, sail_on
from webapp.words import count, hexes


def routine(actor: ShipActor) -> Routine:
    can_sail_on = actor.card.destination is not None and not actor.why_still
    return [
        roll_row(actor.position, actor.unit, None if can_sail_on else actor.unit.why_unable("cannot-attack")),
        ("Pick a target", partial(_try_spotting, actor)),
        ("Sail into position for a shot", partial(_try_approach, actor)),
        ("Fire", partial(_try_shot, actor)),
        ("Sail for its destination", partial(_try_sailing_on, actor)),
        ("Be banished on arriving", partial(_try_banishment, actor)),
    ]


def act(actor: ShipActor) -> Flow[Sea]:
    flow = follow(actor.position, actor.unit, routine(actor), partial(_stay, actor))
    return citing(flow, rules.LATE_BANISHMENT) if actor.card.destination == actor.unit.at else flow


def _target(actor: ShipActor) -> Ship | None:
    """The ship that it has yet to fire at, unless the players have since put it out of harm's way."""
    progress = actor.position.progress
    picked = None if progress.attacked else actor.position.by_id.get(progress.target or "")
    is_fair = picked and picked.side == "player" and passing([picked], targeting.target_filters(actor))
    return picked if is_fair else None


def _no_target(actor: ShipActor) -> Unfit:
    return Unfit("It has had its shot" if actor.position.progress.attacked else "It has no target")


def _try_spotting(actor: ShipActor) -> Attempt:
    progress = actor.position.progress
    if not progress.looked or (progress.target and not progress.attacked and not _target(actor)):
        return Fit(f"It looks out to {hexes(actor.engagement)}", targeting.pick_target(actor))
    if target := actor.position.by_id.get(progress.target or ""):
        return Unfit(f"It has picked {target.label}")
    return Unfit("Its target has sunk" if progress.target else "It found none")


def _try_approach(actor: ShipActor) -> Attempt:
    if not (target := _target(actor)):
        return _no_target(actor)
    if not actor.moves_to_aim(target):
        return Unfit("It is in position")
    field, purpose = actor.firing_field(target.at), f"toward a shot at {target.label}"
    return _try_sailing(Passage(actor, field, rules.APPROACH, target.at, purpose, "lines up the shot"))


def _try_sailing_on(actor: ShipActor) -> Attempt:
    if (destination := actor.card.destination) is None:
        return Unfit("It has none")
    if destination == actor.unit.at:
        return Unfit("It is there")
    if _target(actor):
        return Unfit("All its dice go on closing in")
    field, name = actor.field_to(destination), actor.position.hex_name(destination)
    if field.left(actor.unit.pose) == NO_ROUTE:
        return Unfit(f"No route leads to {name}")
    return _try_sailing(Passage(actor, field, rules.ONWARD, destination, f"toward its destination, {name}"))


def _try_sailing(passage: Passage) -> Attempt:
    if why := passage.actor.why_still:
        return Unfit(why)
    if not passage.moves:
        return Unfit("Its dice have no move left")
    if passage.start in passage.best_stops:
        explainer = partial(passage.explain, passage.start)
        return Weighed("A ship is on every hex that would bring it nearer", (explainer,))
    to_go = count(passage.field.left(passage.start), "move")
    return Fit(f"{to_go} to go, and its dice buy {passage.moves}", sail_on(passage))


def _try_shot(actor: ShipActor) -> Attempt:
    if not (target := _target(actor)):
        return _no_target(actor)
    if needed := actor.moves_to_aim(target):
        return Unfit(f"It is {count(needed, 'move')} short of a shot")
    return Fit(f"{target.label} is in its pattern, with nothing between", _fire(actor, target))


def _fire(actor: ShipActor, target: Ship) -> Flow[Sea]:
    sea, ship = actor.position, actor.unit
    dealt = rolled = dice.damage_in(sea.progress.dice)
    spent, receipt = dice.pay_for_shot(sea.progress.dice)
    sea = sea.with_acting(dice=spent, attacked=True)
    pattern, shot = actor.pattern_mark(), marks.line((ship.at, target.at), "attack")
    explainers = (partial(_explain_shot, actor, target),)
    by = (rules.PAIRS, rules.LINE_OF_FIRE, *tracing_rules(sea, ship.at, target.at))
    by += damage.defence_rules(sea, target, rolled)
    if rolled:
        text = f"{ship.label} fires on {target.label}. How much damage?"
        dealt = int((yield from report(text, rolled, (), [shot], by, explainers, "damage")))
    if dealt:
        how = f"It spends {receipt}."
        return (yield from damage.hit(sea, ship, target, rolled, dealt, how, by, explainers, pattern, shot))
    lack = "the table reports no damage" if rolled else "no dice left that deal damage"
    text = f"{ship.label} has {target.label} in its pattern, but {lack}."
    yield Step("hold", text, sea, ship.id, rules=(rules.APPROACH,), marks=(pattern,), explainers=explainers)
    return sea


def _explain_shot(actor: ShipActor, target: Ship, query: Query) -> Explanation | None:
    """The other ships lost when it picked its target, and that step answers for them."""
    sea, pose = actor.position, actor.unit.pose
    if query.id == target.id or query.hex == target.at:
        return Explanation(f"{target.label} is the target, on {sea.hex_name(target.at)}.", standing="picked")
    if query.hex is None:
        return None
    if query.hex not in actor.pattern_from(pose):
        text = f"{query.label} is outside the firing pattern from {sea.pose_words(pose)}."
        return Explanation(text, rules.SHIP_CARD)
    text = f"{query.label} is in the line of fire, but the target is {target.label}."
    return targeting.why_blocked(actor, query.hex) or Explanation(text, rules.TARGET)


def _try_banishment(actor: ShipActor) -> Attempt:
    if actor.card.destination != actor.unit.at:
        return Unfit("It has not arrived")
    return Fit("It has arrived", _banish(actor.position, actor.unit))


def _banish(sea: Sea, ship: Ship) -> Flow[Sea]:
    agenda = sea.voyage.agenda + ship.hp
    sea = damage.taken_off(sea, ship).with_voyage(agenda=agenda).with_done(ship.id)
    text = f"{ship.label} is banished at {sea.hex_name(ship.at)}. The agenda rises by {ship.hp}, to {agenda}."
    reasons = (f"It reached its destination with {ship.hp} health.", decks.where_discarded(sea, ship))
    drawn = (marks.cross(ship), marks.badge(ship.at, f"agenda +{ship.hp}", "harm"))
    yield Step("remove", text, sea, ship.id, rules=(rules.BANISHMENT,), reasons=reasons, marks=drawn)
    return sea


def _stay(actor: ShipActor) -> Step:
    sea, ship = actor.position, actor.unit
    if _target(actor):
        unfit, rule = _try_approach(actor), rules.APPROACH
    elif actor.card.destination is None:
        unfit, rule = Unfit("It has no destination to sail for"), rules.NO_DESTINATION
    else:
        # With moves to spend, only a condition or the way that ships sail can keep it there.
        rule = rules.SAILING if dice.moves_in(sea.progress.dice) else rules.ONWARD
        unfit, rule = _try_sailing_on(actor), rules.CONDITIONS if actor.why_still else rule
    text = f"{ship.label} stays on {sea.hex_name(ship.at)}."
    whys = dict.fromkeys([ship.why_unable("cannot-attack"), actor.why_still, unfit.note])

    def explain(query: Query) -> Explanation | None:
        if query.hex is None:
            return None
        return Explanation(f"{text} {unfit.note}.", rule, (), "picked" if query.hex == ship.at else "barred")

    explainers = unfit.explainers if isinstance(unfit, Weighed) else (explain,)
    reasons = tuple(f"{why}." for why in whys if why)
    return Step("wait", text, sea, ship.id, rules=(rule,), reasons=reasons, explainers=explainers)
