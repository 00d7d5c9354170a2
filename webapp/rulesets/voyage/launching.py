"""V19: the hex and the heading of a new ship, and why no other."""

from collections.abc import Generator
from functools import partial

from webapp.engine import (
    Answer,
    Criterion,
    Explainer,
    Explanation,
    Pick,
    Query,
    Question,
    Rationale,
    pick_best,
)
from webapp.engine.decisions.questions import choose_hex
from webapp.hexes.search import NO_ROUTE
from webapp.hexes.steering import Pose, poses_on
from webapp.mechanics import Filter, first_failure, passing
from webapp.mechanics.unported import as_chosen, explain_hexes, standing_in
from webapp.rulesets.voyage.headings import choose_heading, heading_in
from webapp.rulesets.voyage.model import Sea, Ship, rules
from webapp.rulesets.voyage.stops import destination_field
from webapp.words import count


def _spawn_filters(sea: Sea) -> list[Filter[int]]:
    name, spawns = sea.hex_name, frozenset(sea.voyage.spawns)
    return [
        Filter(rules.NEW_SHIP, spawns.__contains__, lambda at: f"{name(at)} is not a spawn hex."),
        Filter(
            rules.NEW_SHIP,
            lambda at: at not in sea.by_hex,
            lambda at: f"{name(at)} is a spawn hex, but {sea.by_hex[at].label} is on it.",
        ),
    ]


def free_spawns(sea: Sea) -> list[int]:
    return passing(sorted(set(sea.voyage.spawns)), _spawn_filters(sea))


def explain_spawns(sea: Sea, chosen: int | None = None) -> Explainer:
    pick = pick_best(free_spawns(sea), (), sea.hex_name)
    pick = pick if chosen is None else as_chosen(pick, [chosen], rules.NEW_SHIP)
    return explain_hexes(pick, lambda at: first_failure(at, _spawn_filters(sea)))


def _best_headings(sea: Sea, ship: Ship, place: int) -> tuple[Pick[Pose], str]:
    """And why they are."""
    poses, destination = sorted(poses_on(place)), sea.card_of(ship).destination
    if destination is None:
        return pick_best(poses, (), sea.pose_words), "It has no destination, so any heading will do."
    field, name = destination_field(sea, ship, destination), sea.hex_name(destination)

    def says(moves: int) -> str:
        return f"has no route to {name}" if moves == NO_ROUTE else f"is {count(moves, 'move')} from {name}"

    pick = pick_best(poses, [Criterion("fewest moves", rules.NEW_SHIP, field.left, says)], sea.pose_words)
    if (fewest := field.left(pick.winner)) == NO_ROUTE:
        return pick, f"No route leads to its destination, {name}, so any heading will do."
    return pick, f"No heading gets it to {name} in fewer than {count(fewest, 'move')}."


def _explain_heading(sea: Sea, pick: Pick[Pose], query: Query) -> Explanation | None:
    heading = heading_in(sea, query)
    return None if heading is None else standing_in(pick, [Pose(pick.winner.at, heading)])


def launch(
    sea: Sea, ship: Ship, of_cards: Explainer
) -> Generator[Question, Answer, tuple[Pose, str, tuple[Explainer, ...]]]:
    """Where the ship starts, why it faces that way, and the judges of all that was picked."""
    destination = sea.card_of(ship).destination
    bound = "" if destination is None else f", bound for {sea.hex_name(destination)}"
    text = f"You drew {ship.name}{bound}. Where does it appear?"
    rationale = Rationale((rules.NEW_SHIP,), ("Any free spawn hex will do.",))
    place = yield from choose_hex(
        sea.board.grid, text, free_spawns(sea), rationale, explainers=[of_cards, explain_spawns(sea)]
    )
    (headings, why), others = _best_headings(sea, ship, place), (of_cards, explain_spawns(sea, place))
    text = (
        f"{ship.label} appears on {sea.hex_name(place)}. These headings are equally good: which does it take?"
    )
    explainers = (partial(_explain_heading, sea, headings), *others)
    pose = yield from choose_heading(
        sea, text, headings.winners, Rationale((rules.NEW_SHIP,), (why,)), explainers
    )
    return pose, why, (partial(_explain_heading, sea, as_chosen(headings, [pose], rules.NEW_SHIP)), *others)
