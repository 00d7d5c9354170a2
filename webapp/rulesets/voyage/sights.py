"""V11, V12 and V16: the tests that a target must pass, and why a ship or a hex failed them."""

from collections.abc import Sequence
from dataclasses import replace

from webapp.engine import Explainer, Explanation, Pick, Query, pick_best
from webapp.hexes.search import NO_ROUTE
from webapp.mechanics import Filter, first_failure
from webapp.mechanics.unported import standing_in
from webapp.rulesets.voyage.gunnery import covered, firing_field, is_in_port, line_of_fire, tracing
from webapp.rulesets.voyage.model import Sea, Ship, rules
from webapp.words import hexes


def in_range(sea: Sea, ship: Ship) -> Filter[Ship]:
    reach = sea.card_of(ship).engagement or 0

    def says(foe: Ship) -> str:
        far = f"{foe.label} is {hexes(sea.distance(ship.at, foe.at))} from {ship.label}"
        return f"{far} on {sea.hex_name(ship.at)}, whose engagement range is {reach}."

    return Filter(rules.SPOTTING, lambda foe: sea.distance(ship.at, foe.at) <= reach, says)


def spotting_filters(sea: Sea, ship: Ship) -> list[Filter[Ship]]:
    """For a player's ship within its range."""
    return [
        Filter(rules.CONDITIONS, lambda _: ship.can_attack, lambda _: f"{ship.why_unable('cannot-attack')}."),
        Filter(
            rules.CONDITIONS,
            lambda foe: foe.is_targetable,
            lambda foe: f"{foe.why_unable('cannot-be-targeted')}.",
        ),
        Filter(
            rules.SPOTTING, lambda foe: not is_in_port(sea, foe), lambda foe: f"{foe.label} is safe in port."
        ),
    ]


def moves_to_aim(sea: Sea, ship: Ship, foe: Ship) -> int:
    return firing_field(sea, ship, foe).left(ship.pose)


def target_filters(sea: Sea, ship: Ship) -> list[Filter[Ship]]:
    """For a player's ship within its range."""
    still = ship.why_unable("cannot-move")
    return [
        *spotting_filters(sea, ship),
        Filter(
            rules.CONDITIONS,
            lambda foe: not (still and moves_to_aim(sea, ship, foe)),
            lambda foe: f"{still}, and has no shot at {foe.label} from where it is.",
        ),
        Filter(
            rules.OUT_OF_REACH,
            lambda foe: moves_to_aim(sea, ship, foe) != NO_ROUTE,
            lambda foe: f"No position that it can reach has a shot at {foe.label}.",
        ),
    ]


def _why_blocked(sea: Sea, ship: Ship, at: int) -> Explanation | None:
    """For a hex in its pattern."""
    line = line_of_fire(sea, ship.at, at)
    where = f"{sea.hex_name(at)} is in the pattern from {sea.pose_words(ship.pose)}"
    text = f"{where}, but the shot is blocked by {line.blocked_by}."
    rule = (*tracing(sea, ship.at, at), rules.LINE_OF_FIRE)[0]
    return Explanation(text, rule, line.marks) if line.blocked_by else None


def ship_on(sea: Sea, at: int) -> Ship:
    """A stand-in, for asking about an empty hex."""
    return Ship(id="anyone", name=f"A ship on {sea.hex_name(at)}", side="player", at=at)


def explain_lookout(sea: Sea, ship: Ship, picks: Sequence[Pick[Ship]]) -> Explainer:
    """`picks` are the one by moves and those by the Fate Die, or none if it has no target."""

    def explainer(query: Query) -> Explanation | None:
        if query.id is None:
            return None if query.at is None else _would_spot(sea, ship, query.at)
        if query.id == ship.id:
            return Explanation(f"{ship.label} is the ship that is acting.", standing="unconcerned")
        if query.id in sea.foes:
            return Explanation(f"{query.label} is on the same side as {ship.label}.", rules.SPOTTING)
        foe = sea.by_id.get(query.id)
        return None if foe is None else _as_target(sea, ship, picks, foe)

    return explainer


def _would_spot(sea: Sea, ship: Ship, at: int) -> Explanation:
    other, terrain = ship_on(sea, at), sea.board.terrain(at)
    if not terrain.admits(True):
        return Explanation(f"{sea.hex_name(at)} is {terrain.name}, where no ship can be.", rules.SAILING)
    if barred := first_failure(other, [in_range(sea, ship), *spotting_filters(sea, ship)]):
        return barred
    far, reach = hexes(sea.distance(ship.at, at)), sea.card_of(ship).engagement
    text = f"{other.label} would be spotted: it is {far} from {sea.hex_name(ship.at)}, within range {reach}."
    return Explanation(text, rules.SPOTTING, standing="unconcerned")


def _as_target(sea: Sea, ship: Ship, picks: Sequence[Pick[Ship]], foe: Ship) -> Explanation:
    if barred := first_failure(foe, [in_range(sea, ship), *target_filters(sea, ship)]):
        return barred
    criteria = [criterion for pick in picks for criterion in pick.criteria]
    explanation = standing_in(pick_best(picks[0].candidates, criteria, picks[0].label), [foe])
    if foe.at in covered(sea, ship, ship.pose) and (blocked := _why_blocked(sea, ship, foe.at)):
        rule = blocked.rule if blocked.rule == rules.GRAZING else explanation.rule
        return replace(explanation, text=f"{explanation.text} {blocked.text}", rule=rule, marks=blocked.marks)
    return explanation


def explain_shot(sea: Sea, ship: Ship, target: Ship) -> Explainer:
    """The other ships lost when it picked its target, and that step answers for them."""

    def explainer(query: Query) -> Explanation | None:
        if query.id == target.id or (query.id is None and query.at == target.at):
            return Explanation(
                f"{target.label} is the target, on {sea.hex_name(target.at)}.", standing="picked"
            )
        if query.id or query.at is None:
            return None
        if query.at not in covered(sea, ship, ship.pose):
            text = f"{query.label} is outside the firing pattern from {sea.pose_words(ship.pose)}."
            return Explanation(text, rules.SHIP_CARD)
        text = f"{query.label} is in the line of fire, but the target is {target.label}."
        return _why_blocked(sea, ship, query.at) or Explanation(text, rules.TARGET)

    return explainer
