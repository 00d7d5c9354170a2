"""V11, V12 and V16: whom a ship spots, from where it could hit them, and which it picks."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from webapp.engine import marks
from webapp.engine.marks import Mark
from webapp.engine.picks import Criterion, Pick, narrow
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


def why_no_target(sea: Sea, ship: Ship, foe: Ship) -> str | None:
    """For a player's ship within its range."""
    if why := ship.why_not("cannot-attack") or foe.why_not("cannot-be-targeted"):
        return why
    if is_in_port(sea, foe):
        return f"{foe.label} is safe in port"
    needed = firing_field(sea, ship, foe).left(ship.pose)
    if needed and (why := ship.why_not("cannot-move")):
        return f"{why}, and has no shot at {foe.label} from where it is"
    return f"No position that it can reach has a shot at {foe.label}" if needed == NO_ROUTE else None


def range_mark(sea: Sea, ship: Ship) -> Mark:
    near = sea.board.grid.within(ship.at, sea.card_of(ship).engagement or 0)
    return marks.area(filter(sea.board.exists, near), "watch", "Engagement range")


def pattern_mark(sea: Sea, ship: Ship) -> Mark:
    covered = pattern_hexes(sea.board.grid, sea.card_of(ship).pattern or (), *ship.pose)
    return marks.area(filter(sea.board.exists, covered), "threat", "Firing pattern")


def look_out(sea: Sea, ship: Ship) -> Flow[Sea]:
    reach = sea.card_of(ship).engagement or 0
    near = sorted((foe for foe in sea.players if sea.distance(ship.at, foe.at) <= reach), key=lambda s: s.at)
    whys = {foe: why_no_target(sea, ship, foe) for foe in near}
    moves = {foe: firing_field(sea, ship, foe).left(ship.pose) for foe in near if not whys[foe]}
    spotted = [foe for foe in near if ship.can_attack and foe.is_targetable and not is_in_port(sea, foe)]
    out_of_reach = (rules.OUT_OF_REACH, rules.LINE_OF_FIRE) if len(spotted) > len(moves) else ()
    step = Step(
        "spot",
        f"{ship.label} {'has no target' if near else 'spots no ship'} within {hexes(reach)}.",
        sea.noting(looked=True, target=None),
        ship.id,
        rules=(rules.SPOTTING, *out_of_reach),
        reasons=tuple(dict.fromkeys(f"{why}." for why in whys.values() if why)),
        marks=(range_mark(sea, ship), pattern_mark(sea, ship)),
    )
    if not moves:
        yield step
        return sea.noting(looked=True, target=None)
    picks = _pick_target(moves, sea.progress.fate)
    if len(picks[-1].winners) > 1:
        return (yield from _roll_for_tie(sea, ship, picks[-1].winners, len(picks)))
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


def _badge(foe: Ship, moves: int, target: Ship) -> Mark:
    return marks.badge(foe.at, count(moves, "move"), "chosen" if foe is target else "plain")


def _distance_words(moves: int) -> str:
    return f"takes {count(moves, 'move')} to aim at" if moves else "is already in the line of fire"


def _pick_target(moves: Mapping[Ship, int], fate: Mapping[str, Sequence[int]]) -> list[Pick[Ship]]:
    """The pick by moves, then one for each round of the Fate Die that has been rolled in full."""
    fewest = Criterion("fewest moves", rules.TARGET, moves.__getitem__, _distance_words)
    picks = [narrow(moves, [fewest], _label)]
    while len(tied := picks[-1].winners) > 1 and all(len(fate.get(foe.id, ())) >= len(picks) for foe in tied):
        rolls = {foe: -fate[foe.id][len(picks) - 1] for foe in tied}
        highest = Criterion("the Fate Die", rules.FATE_TIES, rolls.__getitem__, _fate_words)
        picks.append(narrow(tied, [highest], _label))
    return picks


def _roll_for_tie(sea: Sea, ship: Ship, tied: Sequence[Ship], attempt: int) -> Flow[Sea]:
    """One roll, so that an edit made while the table is tapping them in loses none."""
    fate = sea.progress.fate
    foe = next(foe for foe in tied if len(fate.get(foe.id, ())) < attempt)
    tie = f"{listing([*map(_label, tied)])} tie{' again' if attempt > 1 else ''} as {ship.label}’s target."
    roll = yield from roll_fate(f"{tie} What does the Fate Die show for {foe.label}?")
    return sea.noting(fate={**fate, foe.id: (*fate.get(foe.id, ()), roll)})


def _fate_words(negated: int) -> str:
    return f"rolls {-negated} on the Fate Die to break the tie"


def _label(ship: Ship) -> str:
    return ship.label
