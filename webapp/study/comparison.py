"""The moments at which two lines of play are compared, and how they differ there."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise, takewhile

from webapp.engine.history.differences import Difference, differences
from webapp.engine.history.game import Game
from webapp.engine.history.tree import History, Node
from webapp.engine.model.position import AnyPosition
from webapp.words import listing


@dataclass(frozen=True)
class Moment:
    """A line of play, as far as it is compared."""

    nodes: Sequence[Node]
    """From the last step that the two lines share."""
    position: AnyPosition
    goes_on: bool
    """Whether the line has been played further."""

    @property
    def is_cut_short(self) -> bool:
        return bool(self.nodes[-1].bookmark or self.position.turn)

    @property
    def when(self) -> str:
        if self.nodes[-1].bookmark:
            return "Waiting for an answer"
        if self.position.turn:
            return "In the middle of the enemy turn"
        if self.position.round_begun:
            return "Between two enemies’ turns"
        battle = takewhile(lambda node: node.step["kind"] != "battle", reversed(self.nodes[1:]))
        has_played = any(node.step["kind"] == "end" for node in battle)
        return "After the enemy turn" if has_played else "Before the enemy turn"


def like_moments(games: Sequence[Game], tried: Sequence[bool]) -> tuple[list[Moment], bool]:
    """The latest moments that are alike in two lines, and True. With none, the nearest, and False.

    The real game goes only as far as gives away no dice, and a what-if, which is `tried`, to its tip.
    """
    history, pairs = games[0].history, zip(games, tried, strict=True)
    lasts = [game.cursor.tip if is_tried else game.foreseeable.id for game, is_tried in pairs]
    shared = {node.id for node in history.back_from(lasts[0])}
    fork = next(node for node in history.back_from(lasts[1]) if node.id in shared)
    lines = [history.between(fork.depth, last) for last in lasts]
    one, other = (dict(_stages(games[0], line)) for line in lines)
    if alike := [stage for stage in one if stage in other]:
        lengths = [one[alike[-1]], other[alike[-1]]]
    else:
        lengths = [next(iter(stages.values())) for stages in (one, other)]
    moments = [
        Moment(line[:length], history.position(line[length - 1].id), length < len(line))
        for line, length in zip(lines, lengths, strict=True)
    ]
    return moments, bool(alike)


def _stages(game: Game, line: Sequence[Node]) -> Iterator[tuple[object, int]]:
    """Where a line stood just before each turn or battle, and at its end, with its length up to there."""
    battles = 0
    for length, (node, following) in enumerate(pairwise([*line, None]), 1):
        assert node is not None
        battles += length > 1 and node.step["kind"] == "battle"
        if following and not _begins_something(following):
            continue
        position = game.history.position(node.id)
        acted = len(position.acted) if position.round_begun else 0
        progress = position.turn and (frozenset(position.turn.done), _last_played(line[:length]))
        yield (battles, position.round, acted, progress), length


def _begins_something(node: Node) -> bool:
    return node.step["kind"] == "battle" or (node.is_stepped and node.depth == node.chapter)


def _last_played(line: Sequence[Node]) -> object:
    """Tells two points of one enemy's turn apart."""
    step = next((node for node in reversed(line) if node.step["kind"] != "what-if"), line[0]).step
    return step["kind"], step.get("focus"), step.get("question", {}).get("kind")


def moment_differences(history: History, one: Moment, other: Moment) -> list[Difference]:
    """With the attacks since the lines parted, as one that does no damage leaves no trace in the position."""
    found, names = differences(history.ruleset_for, one.position, other.position), dict[str, str]()
    attacks = [_attacks(history, moment, names) for moment in (one, other)]
    for attacker in attacks[0] | attacks[1]:
        targets = [sorted(it.get(attacker, ())) for it in attacks]
        if targets[0] != targets[1]:
            said = [f"attacked {listing([names[key] for key in own]) or 'nobody'}" for own in targets]
            at = [_where(moment.position, attacker) for moment in (one, other)]
            path = ("units", attacker)
            found.append(
                Difference(path, names[attacker], "attacks", (said[0], said[1]), hexes=(at[0], at[1]))
            )
    return found


def _attacks(history: History, moment: Moment, names: dict[str, str]) -> dict[str, list[str]]:
    """Each attacker's targets. Adds to `names` what each was called at the time, as it may have fallen."""
    attacks = defaultdict[str, list[str]](list)
    for before, node in pairwise(moment.nodes):
        if node.step["kind"] == "attack":
            attacker, targets = node.step["unit"], node.step["targets"]
            attacks[attacker] += targets
            if unnamed := {attacker, *targets} - names.keys():
                names |= dict.fromkeys(unnamed, "a unit") | _labels(history, history.position(before.id))
    return attacks


def _labels(history: History, position: AnyPosition) -> dict[str, str]:
    ruleset = history.ruleset_for(position)
    return ruleset.participants(position) | {it.id: it.label for it in ruleset.display.tokens(position)}


def _where(position: AnyPosition, unit_id: str) -> list[str]:
    return [position.hex_name(unit.at)] if (unit := position.by_id.get(unit_id)) else []
