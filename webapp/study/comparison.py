"""How two lines of play came out, and where they differ."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile

from webapp.engine import marks
from webapp.engine.chores import compass_point
from webapp.engine.display import Token
from webapp.engine.game import Game
from webapp.engine.history import History, Node
from webapp.engine.marks import Mark
from webapp.engine.position import AnyPosition
from webapp.engine.words import listing


@dataclass(frozen=True)
class Ending:
    position: AnyPosition
    when: str
    is_cut_short: bool
    pieces: dict[str, tuple[str, str, list[str]]]
    """By id: a piece's label, its hex, and what there is to say of it."""


def matching_ends(one: Game, other: Game, tried: Sequence[bool]) -> tuple[Node, list[Node]]:
    """Where two lines part, and each after as many enemy turns as the what-ifs among them have all played."""
    history, pairs = one.history, list(zip((one, other), tried, strict=True))
    lasts = [game.cursor.tip if is_tried else game.foreseeable.id for game, is_tried in pairs]
    shared = {node.id for node in history.back_from(lasts[0])}
    fork = next(node for node in history.back_from(lasts[1]) if node.id in shared)
    lines = [history.between(fork.depth, last) for last in lasts]
    turns = min(_turns_begun(line[1:]) for line, is_tried in zip(lines, tried, strict=True) if is_tried)
    return fork, [_after_turns(line, turns) for line in lines]


def _turns_begun(line: Sequence[Node]) -> int:
    ends = sum(node.step["kind"] == "end" for node in line)
    return ends + any(node.is_stepped and node.step["kind"] != "end" for node in line[-1:])


def _after_turns(line: Sequence[Node], turns: int) -> Node:
    if not turns:
        return [line[0], *takewhile(lambda node: not node.is_stepped, line[1:])][-1]
    ends = [node for node in line[1:] if node.step["kind"] == "end"]
    return ends[turns - 1] if turns <= len(ends) else line[-1]


def ending(history: History, depth: int, last: Node) -> Ending:
    """Attacks count from `depth` on."""
    display, position = history.ruleset.display, history.position(last.id)
    tokens, first = display.tokens(position), history.between(depth, last.id)
    names = {token.id: token.label for token in (*display.tokens(history.position(first[0].id)), *tokens)}
    attacks = [node.step for node in first[1:] if node.step["kind"] == "attack"]
    pieces = {
        it.id: (it.label, it.at, [f"on {it.at}", it.side]) for it in display.markers(position) if it.is_piece
    }
    for token in tokens:
        targets = [
            names.get(key, "a unit") for it in attacks if it["unit"] == token.id for key in it["targets"]
        ]
        pieces[token.id] = token.label, token.at, [*_state(token), f"attacked {listing(targets) or 'nobody'}"]
    return Ending(position, _when(position, last), bool(last.bookmark or position.turn), pieces)


def _state(token: Token) -> Iterator[str]:
    yield f"on {token.at}"
    yield f"{token.hp} health"
    yield "asleep" if token.asleep else "awake"
    yield listing(token.conditions) or "no condition"
    yield f"facing {compass_point(token.heading)}"


def _when(position: AnyPosition, last: Node) -> str:
    if last.bookmark:
        return "Waiting for an answer"
    if last.step["kind"] == "end":
        return "After the enemy turn"
    return "In the middle of the enemy turn" if position.turn else "Before the enemy turn"


def differences(one: Ending, other: Ending) -> dict[str, tuple[str, ...]]:
    """By id: a piece's label, and what is different about it in each."""
    found: dict[str, tuple[str, ...]] = {}
    for key, (label, *_) in (one.pieces | other.pieces).items():
        own, theirs = (it.pieces[key][2] if key in it.pieces else None for it in (one, other))
        if own is None or theirs is None:
            found[key] = label, *(it[0] if it else "not on the board" for it in (own, theirs))
        elif unlike := [pair for pair in zip(own, theirs, strict=False) if pair[0] != pair[1]]:
            found[key] = label, *(", ".join(words) for words in zip(*unlike, strict=True))
    return found


def difference_marks(end: Ending, keys: Sequence[str]) -> list[Mark]:
    hexes = [end.pieces[key][1] for key in keys if key in end.pieces]
    return [marks.outline(map(end.position.board.grid.parse, hexes), "target")]
