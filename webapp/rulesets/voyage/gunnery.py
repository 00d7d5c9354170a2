"""V11, V12 and V16: whom a ship spots, from where it could hit them, and which it picks."""

from collections.abc import Generator, Mapping
from dataclasses import replace

from webapp.engine import marks
from webapp.engine.fields import Answer
from webapp.engine.marks import Mark
from webapp.engine.picks import Criterion, Pick, narrow
from webapp.engine.questions import Question
from webapp.engine.steps import Flow, Step
from webapp.engine.words import count, hexes, listing
from webapp.hexes.headings import HEADINGS
from webapp.hexes.patterns import origins_covering, pattern_hexes
from webapp.hexes.search import NO_ROUTE
from webapp.hexes.sight import is_in_sight
from webapp.hexes.steering import Pose, PoseField, steering_for
from webapp.rulesets.voyage import rules
from webapp.rulesets.voyage.art import PORT
from webapp.rulesets.voyage.dice import roll_fate
from webapp.rulesets.voyage.model import Sea, Ship


def is_in_port(sea: Sea, ship: Ship) -> bool:
    return sea.board.symbols[ship.at] == PORT


def is_free_for(sea: Sea, ship: Ship, place: int) -> bool:
    return sea.by_hex.get(place, ship).id == ship.id


def has_line_of_fire(sea: Sea, ship: Ship, start: int, end: int) -> bool:
    """As for sight, but other ships block it too."""
    return is_in_sight(sea.board, start, end, sea.by_hex.keys() - {ship.at})


def firing_field(sea: Sea, ship: Ship, target: Ship) -> PoseField:
    """The moves that it takes to bring the target into the pattern, with a clear line of fire."""
    steering, pattern = steering_for(sea.board, ship.flying), sea.card_of(ship).pattern or ()
    poses = [
        Pose(place, heading)
        for heading in HEADINGS
        for place in origins_covering(sea.board.grid, pattern, target.at, heading)
    ]
    stations = {
        place
        for place in {pose.at for pose in poses}
        if (steering.is_open[place] or place == ship.at)
        and is_free_for(sea, ship, place)
        and has_line_of_fire(sea, ship, place, target.at)
    }
    return steering.field(frozenset(pose for pose in poses if pose.at in stations))


def range_mark(sea: Sea, ship: Ship) -> Mark:
    near = sea.board.grid.within(ship.at, sea.card_of(ship).engagement or 0)
    return marks.area(filter(sea.board.exists, near), "watch", "Engagement range")


def pattern_mark(sea: Sea, ship: Ship) -> Mark:
    covered = pattern_hexes(sea.board.grid, sea.card_of(ship).pattern or (), *ship.pose)
    return marks.area(filter(sea.board.exists, covered), "threat", "Firing pattern")


def look_out(sea: Sea, ship: Ship) -> Flow[Sea]:
    reach = sea.card_of(ship).engagement or 0
    near = sorted((foe for foe in sea.players if sea.distance(ship.at, foe.at) <= reach), key=lambda s: s.at)
    spotted = {foe: firing_field(sea, ship, foe).left(ship.pose) for foe in near if not is_in_port(sea, foe)}
    moves = {foe: needed for foe, needed in spotted.items() if needed != NO_ROUTE}
    step = Step(
        "spot",
        f"{ship.label} {'has no target' if near else 'spots no ship'} within {hexes(reach)}.",
        sea.noting(looked=True, target=None),
        ship.id,
        rules=(rules.SPOTTING, *((rules.OUT_OF_REACH, rules.LINE_OF_FIRE) if spotted != moves else ())),
        reasons=tuple(_why_no_target(sea, foe) for foe in near if foe not in moves),
        marks=(range_mark(sea, ship), pattern_mark(sea, ship)),
    )
    if not moves:
        yield step
        return sea.noting(looked=True, target=None)
    picks = yield from _pick_target(ship, moves)
    target = picks[-1].winner
    sea = sea.noting(looked=True, target=target.id)
    badges = (_badge(foe, needed, target) for foe, needed in moves.items())
    yield replace(
        step,
        text=f"{ship.label} targets {target.label}, which {_distance_words(moves[target])}.",
        position=sea,
        rules=(rules.TARGET, *step.rules),
        picks=tuple(picks),
        marks=(*step.marks, marks.outline([target.at], "target"), *badges),
    )
    return sea


def _why_no_target(sea: Sea, foe: Ship) -> str:
    if is_in_port(sea, foe):
        return f"{foe.label} is safe in port."
    return f"No position that it can reach has a shot at {foe.label}."


def _badge(foe: Ship, moves: int, target: Ship) -> Mark:
    return marks.badge(foe.at, count(moves, "move"), "chosen" if foe is target else "plain")


def _distance_words(moves: int) -> str:
    return f"takes {count(moves, 'move')} to aim at" if moves else "is already in the line of fire"


def _pick_target(ship: Ship, moves: Mapping[Ship, int]) -> Generator[Question, Answer, list[Pick[Ship]]]:
    """The pick by moves, then one for each round of the Fate Die."""
    fewest = Criterion("fewest moves", rules.TARGET, moves.__getitem__, _distance_words)
    picks = [narrow(moves, [fewest], _label)]
    while len(tied := picks[-1].winners) > 1:
        names = listing([foe.label for foe in tied])
        tie = f"{names} tie{' again' if len(picks) > 1 else ''} as {ship.label}’s target."
        fate = {}
        for foe in tied:
            fate[foe] = -(yield from roll_fate(f"{tie} What does the Fate Die show for {foe.label}?"))
        highest = Criterion("the Fate Die", rules.FATE_TIES, fate.__getitem__, _fate_words)
        picks.append(narrow(tied, [highest], _label))
    return picks


def _fate_words(negated: int) -> str:
    return f"rolls {-negated} on the Fate Die to break the tie"


def _label(ship: Ship) -> str:
    return ship.label
