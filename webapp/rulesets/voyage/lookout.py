"""V11 and V12: a ship looks out, and picks its target."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from webapp.engine import Criterion, Flow, Mark, Pick, Step, marks, pick_best
from webapp.mechanics import first_failure, passing
from webapp.rulesets.voyage import sights
from webapp.rulesets.voyage.dice import roll_fate
from webapp.rulesets.voyage.gunnery import covered, pattern_mark, range_mark, tracing
from webapp.rulesets.voyage.model import Sea, Ship, rules
from webapp.words import count, hexes, listing


def look_out(sea: Sea, ship: Ship) -> Flow[Sea]:
    reach = sea.card_of(ship).engagement or 0
    near = sorted(passing(sea.players, [sights.in_range(sea, ship)]), key=lambda foe: foe.at)
    filters = sights.target_filters(sea, ship)
    bars = {foe: first_failure(foe, filters) for foe in near}
    moves = {foe: sights.moves_to_aim(sea, ship, foe) for foe in near if not bars[foe]}
    barring = [bar.rule for bar in bars.values() if bar and bar.rule]
    barring += [rules.LINE_OF_FIRE] if rules.OUT_OF_REACH in barring else []
    step = Step(
        "spot",
        f"{ship.label} {'has no target' if near else 'spots no ship'} within {hexes(reach)}.",
        sea.noting(looked=True, target=None),
        ship.id,
        rules=(rules.SPOTTING, *barring),
        reasons=tuple(dict.fromkeys(bar.text for bar in bars.values() if bar)),
        marks=(range_mark(sea, ship), pattern_mark(sea, ship)),
        explainers=(sights.explain_lookout(sea, ship, ()),),
    )
    if not moves:
        yield step
        return sea.noting(looked=True, target=None)
    picks = _pick_target(moves, sea.progress.fate)
    if len(picks[-1].winners) > 1:
        return (yield from _roll_for_tie(sea, ship, picks))
    target = picks[-1].winner
    sea = sea.noting(looked=True, target=target.id)
    badges = (_badge(foe, needed, target) for foe, needed in moves.items())
    in_pattern = covered(sea, ship, ship.pose)
    traced = [rule for foe in moves if foe.at in in_pattern for rule in tracing(sea, ship.at, foe.at)]
    yield replace(
        step,
        text=f"{ship.label} targets {target.label}, which {_distance_words(moves[target])}.",
        position=sea,
        rules=(rules.TARGET, *traced, *step.rules),
        picks=tuple(picks),
        marks=(*step.marks, marks.outline([target.at], "target"), *badges),
        explainers=(sights.explain_lookout(sea, ship, picks),),
    )
    return sea


def _badge(foe: Ship, moves: int, target: Ship) -> Mark:
    return marks.badge(foe.at, count(moves, "move"), "chosen" if foe is target else "plain")


def _distance_words(moves: int) -> str:
    return f"takes {count(moves, 'move')} to aim at" if moves else "is already in the line of fire"


def _pick_target(moves: Mapping[Ship, int], fate: Mapping[str, Sequence[int]]) -> list[Pick[Ship]]:
    """The pick by moves, then one for each round of the Fate Die that has been rolled in full."""
    # Which of two ships is fewer moves off depends on what a move is, unless one takes none.
    rule = rules.MOVES_TO_AIM if min(moves.values()) else rules.TARGET
    fewest = Criterion("fewest moves", rule, moves.__getitem__, _distance_words)
    picks = [pick_best(moves, [fewest], _label)]
    while len(tied := picks[-1].winners) > 1 and all(len(fate.get(foe.id, ())) >= len(picks) for foe in tied):
        rolls = {foe: -fate[foe.id][len(picks) - 1] for foe in tied}
        highest = Criterion("the Fate Die", rules.FATE_TIES, rolls.__getitem__, _fate_words)
        picks.append(pick_best(tied, [highest], _label))
    return picks


def _roll_for_tie(sea: Sea, ship: Ship, picks: Sequence[Pick[Ship]]) -> Flow[Sea]:
    """One roll, so that an edit made while the table is tapping them in loses none."""
    fate, tied, attempt = sea.progress.fate, picks[-1].winners, len(picks)
    foe = next(foe for foe in tied if len(fate.get(foe.id, ())) < attempt)
    tie = f"{listing([*map(_label, tied)])} tie{' again' if attempt > 1 else ''} as {ship.label}’s target."
    explainer = sights.explain_lookout(sea, ship, picks)
    roll = yield from roll_fate(
        f"{tie} What does the Fate Die show for {foe.label}?", rules.FATE_TIES, explainer
    )
    return sea.noting(fate={**fate, foe.id: (*fate.get(foe.id, ()), roll)})


def _fate_words(negated: int) -> str:
    return f"rolls {-negated} on the Fate Die to break the tie"


def _label(ship: Ship) -> str:
    return ship.label
