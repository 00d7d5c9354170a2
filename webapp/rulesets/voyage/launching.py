"""V19: the hex and the heading of a new ship, and why no other."""

from collections.abc import Generator
from functools import partial

from webapp.engine.doubts import Doubt, Finding, Gate, Judge, first_bar, judge_hexes, sift, standing_in
from webapp.engine.fields import Answer
from webapp.engine.picks import Criterion, Pick, as_chosen, narrow
from webapp.engine.questions import Grounds, Question, choose_hex
from webapp.engine.words import count
from webapp.hexes.search import NO_ROUTE
from webapp.hexes.steering import Pose, poses_on
from webapp.rulesets.voyage import rules
from webapp.rulesets.voyage.headings import choose_heading, heading_in
from webapp.rulesets.voyage.model import Sea, Ship
from webapp.rulesets.voyage.stops import destination_field


def _spawn_gates(sea: Sea) -> list[Gate[int]]:
    name, spawns = sea.hex_name, frozenset(sea.voyage.spawns)
    return [
        Gate(rules.NEW_SHIP, spawns.__contains__, lambda at: f"{name(at)} is not a spawn hex."),
        Gate(
            rules.NEW_SHIP,
            lambda at: at not in sea.by_hex,
            lambda at: f"{name(at)} is a spawn hex, but {sea.by_hex[at].label} is on it.",
        ),
    ]


def free_spawns(sea: Sea) -> list[int]:
    return sift(sorted(set(sea.voyage.spawns)), _spawn_gates(sea))


def judge_spawns(sea: Sea, chosen: int | None = None) -> Judge:
    pick = narrow(free_spawns(sea), (), sea.hex_name)
    pick = pick if chosen is None else as_chosen(pick, [chosen], rules.NEW_SHIP)
    return judge_hexes(pick, lambda at: first_bar(at, _spawn_gates(sea)))


def _best_headings(sea: Sea, ship: Ship, place: int) -> tuple[Pick[Pose], str]:
    """And why they are."""
    poses, destination = sorted(poses_on(place)), sea.card_of(ship).destination
    if destination is None:
        return narrow(poses, (), sea.pose_words), "It has no destination, so any heading will do."
    field, name = destination_field(sea, ship, destination), sea.hex_name(destination)

    def says(moves: int) -> str:
        return f"has no route to {name}" if moves == NO_ROUTE else f"is {count(moves, 'move')} from {name}"

    pick = narrow(poses, [Criterion("fewest moves", rules.NEW_SHIP, field.left, says)], sea.pose_words)
    if (fewest := field.left(pick.winner)) == NO_ROUTE:
        return pick, f"No route leads to its destination, {name}, so any heading will do."
    return pick, f"No heading gets it to {name} in fewer than {count(fewest, 'move')}."


def _judge_heading(sea: Sea, pick: Pick[Pose], doubt: Doubt) -> Finding | None:
    heading = heading_in(sea, doubt)
    return None if heading is None else standing_in(pick, [Pose(pick.winner.at, heading)])


def launch(
    sea: Sea, ship: Ship, of_cards: Judge
) -> Generator[Question, Answer, tuple[Pose, str, tuple[Judge, ...]]]:
    """Where the ship starts, why it faces that way, and the judges of all that was picked."""
    destination = sea.card_of(ship).destination
    bound = "" if destination is None else f", bound for {sea.hex_name(destination)}"
    text = f"You drew {ship.name}{bound}. Where does it appear?"
    grounds = Grounds((rules.NEW_SHIP,), ("Any free spawn hex will do.",))
    place = yield from choose_hex(
        sea.board.grid, text, free_spawns(sea), grounds, judges=[of_cards, judge_spawns(sea)]
    )
    (headings, why), others = _best_headings(sea, ship, place), (of_cards, judge_spawns(sea, place))
    text = (
        f"{ship.label} appears on {sea.hex_name(place)}. These headings are equally good: which does it take?"
    )
    judges = (partial(_judge_heading, sea, headings), *others)
    pose = yield from choose_heading(sea, text, headings.winners, Grounds((rules.NEW_SHIP,), (why,)), judges)
    return pose, why, (partial(_judge_heading, sea, as_chosen(headings, [pose], rules.NEW_SHIP)), *others)
