"""How two lines of play came out, and where they differ."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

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
    pieces: dict[str, tuple[str, str, list[str]]]
    """By id: a piece's label, its hex, and what there is to say of it."""


def matching_end(real: Game, fork: Node, what_if: Game) -> Node:
    """The real game after as many enemy turns as the what-if has played, if it has come that far."""
    tried = what_if.history.between(fork.depth + 1, what_if.cursor.tip)
    if not any(node.is_stepped for node in tried):
        return fork
    turns = max(1, sum(node.step["kind"] == "end" for node in tried))
    ends = [
        it for it in real.history.between(fork.depth + 1, real.foreseeable.id) if it.step["kind"] == "end"
    ]
    return ends[turns - 1] if turns <= len(ends) else real.foreseeable


def ending(history: History, depth: int, last: Node) -> Ending:
    """Attacks count from `depth` on."""
    display, position = history.ruleset.display, history.position(last.id)
    tokens, first = display.tokens(position), history.between(depth, last.id) or [last]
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
    return Ending(position, _when(position, last), pieces)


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
