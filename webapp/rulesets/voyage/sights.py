"""V11, V12 and V16: the tests that a target must pass, and why a ship or a hex failed them."""

from collections.abc import Sequence
from dataclasses import replace

from webapp.engine.doubts import Doubt, Finding, Gate, Judge, first_bar, standing_in
from webapp.engine.picks import Pick, narrow
from webapp.engine.words import hexes
from webapp.hexes.search import NO_ROUTE
from webapp.rulesets.voyage import rules
from webapp.rulesets.voyage.gunnery import covered, firing_field, is_in_port, line_of_fire, tracing
from webapp.rulesets.voyage.model import Sea, Ship


def in_range(sea: Sea, ship: Ship) -> Gate[Ship]:
    reach = sea.card_of(ship).engagement or 0

    def says(foe: Ship) -> str:
        far = f"{foe.label} is {hexes(sea.distance(ship.at, foe.at))} from {ship.label}"
        return f"{far} on {sea.hex_name(ship.at)}, whose engagement range is {reach}."

    return Gate(rules.SPOTTING, lambda foe: sea.distance(ship.at, foe.at) <= reach, says)


def spotting_gates(sea: Sea, ship: Ship) -> list[Gate[Ship]]:
    """For a player's ship within its range."""
    return [
        Gate(rules.CONDITIONS, lambda _: ship.can_attack, lambda _: f"{ship.why_not('cannot-attack')}."),
        Gate(
            rules.CONDITIONS,
            lambda foe: foe.is_targetable,
            lambda foe: f"{foe.why_not('cannot-be-targeted')}.",
        ),
        Gate(
            rules.SPOTTING, lambda foe: not is_in_port(sea, foe), lambda foe: f"{foe.label} is safe in port."
        ),
    ]


def moves_to_aim(sea: Sea, ship: Ship, foe: Ship) -> int:
    return firing_field(sea, ship, foe).left(ship.pose)


def target_gates(sea: Sea, ship: Ship) -> list[Gate[Ship]]:
    """For a player's ship within its range."""
    still = ship.why_not("cannot-move")
    return [
        *spotting_gates(sea, ship),
        Gate(
            rules.CONDITIONS,
            lambda foe: not (still and moves_to_aim(sea, ship, foe)),
            lambda foe: f"{still}, and has no shot at {foe.label} from where it is.",
        ),
        Gate(
            rules.OUT_OF_REACH,
            lambda foe: moves_to_aim(sea, ship, foe) != NO_ROUTE,
            lambda foe: f"No position that it can reach has a shot at {foe.label}.",
        ),
    ]


def _why_blocked(sea: Sea, ship: Ship, at: int) -> Finding | None:
    """For a hex in its pattern."""
    line = line_of_fire(sea, ship.at, at)
    where = f"{sea.hex_name(at)} is in the pattern from {sea.pose_words(ship.pose)}"
    text = f"{where}, but the shot is blocked by {line.blocked_by}."
    rule = (*tracing(sea, ship.at, at), rules.LINE_OF_FIRE)[0]
    return Finding(text, rule, line.marks) if line.blocked_by else None


def ship_on(sea: Sea, at: int) -> Ship:
    """A stand-in, for asking about an empty hex."""
    return Ship(id="anyone", name=f"A ship on {sea.hex_name(at)}", side="player", at=at)


def judge_lookout(sea: Sea, ship: Ship, picks: Sequence[Pick[Ship]]) -> Judge:
    """`picks` are the one by moves and those by the Fate Die, or none if it has no target."""

    def judge(doubt: Doubt) -> Finding | None:
        if doubt.id is None:
            return None if doubt.at is None else _would_spot(sea, ship, doubt.at)
        if doubt.id == ship.id:
            return Finding(f"{ship.label} is the ship that is acting.", standing="unconcerned")
        if doubt.id in sea.foes:
            return Finding(f"{doubt.label} is on the same side as {ship.label}.", rules.SPOTTING)
        foe = sea.by_id.get(doubt.id)
        return None if foe is None else _as_target(sea, ship, picks, foe)

    return judge


def _would_spot(sea: Sea, ship: Ship, at: int) -> Finding:
    other, terrain = ship_on(sea, at), sea.board.terrain(at)
    if not terrain.admits(True):
        return Finding(f"{sea.hex_name(at)} is {terrain.name}, where no ship can be.", rules.SAILING)
    if barred := first_bar(other, [in_range(sea, ship), *spotting_gates(sea, ship)]):
        return barred
    far, reach = hexes(sea.distance(ship.at, at)), sea.card_of(ship).engagement
    text = f"{other.label} would be spotted: it is {far} from {sea.hex_name(ship.at)}, within range {reach}."
    return Finding(text, rules.SPOTTING, standing="unconcerned")


def _as_target(sea: Sea, ship: Ship, picks: Sequence[Pick[Ship]], foe: Ship) -> Finding:
    if barred := first_bar(foe, [in_range(sea, ship), *target_gates(sea, ship)]):
        return barred
    criteria = [criterion for pick in picks for criterion in pick.criteria]
    finding = standing_in(narrow(picks[0].candidates, criteria, picks[0].label), [foe])
    if foe.at in covered(sea, ship, ship.pose) and (blocked := _why_blocked(sea, ship, foe.at)):
        rule = blocked.rule if blocked.rule == rules.GRAZING else finding.rule
        return replace(finding, text=f"{finding.text} {blocked.text}", rule=rule, marks=blocked.marks)
    return finding


def judge_shot(sea: Sea, ship: Ship, target: Ship) -> Judge:
    """The other ships lost when it picked its target, and that step answers for them."""

    def judge(doubt: Doubt) -> Finding | None:
        if doubt.id == target.id or (doubt.id is None and doubt.at == target.at):
            return Finding(f"{target.label} is the target, on {sea.hex_name(target.at)}.", standing="picked")
        if doubt.id or doubt.at is None:
            return None
        if doubt.at not in covered(sea, ship, ship.pose):
            text = f"{doubt.label} is outside the firing pattern from {sea.pose_words(ship.pose)}."
            return Finding(text, rules.SHIP_CARD)
        text = f"{doubt.label} is in the line of fire, but the target is {target.label}."
        return _why_blocked(sea, ship, doubt.at) or Finding(text, rules.TARGET)

    return judge
