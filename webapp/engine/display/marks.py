"""What a ruleset can draw on the board. The browser knows these kinds and tones, and no rules."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal, NotRequired

from typing_extensions import TypedDict

from webapp.engine.model.position import AnyPosition, Unit
from webapp.hexes.grid import Grid
from webapp.hexes.search import Route
from webapp.words import initials

AreaTone = Literal["reach", "threat", "watch", "option"]
PathTone = Literal["flight", "alternative"]
OutlineTone = Literal["mate", "target", "place", "selected", "blocker"]
LineTone = Literal["attack", "sight", "later", "blocked"]
BadgeTone = Literal["chosen", "plain", "harm", "heal"]
MarkKind = Literal[
    "area", "border", "outline", "path", "line", "ray", "badge", "ghost", "cross", "wall", "numbers"
]


class WrittenMark(TypedDict):
    kind: MarkKind
    tone: str
    hexes: list[str]
    text: NotRequired[str]
    costs: NotRequired[list[int]]
    unit: NotRequired[str]


@dataclass(unsafe_hash=True)
class Mark:
    kind: MarkKind
    tone: str
    hexes: tuple[int, ...]
    text: str = ""
    costs: tuple[int, ...] = ()
    unit: str = ""

    def write(self, grid: Grid) -> WrittenMark:
        written: WrittenMark = {
            "kind": self.kind,
            "tone": self.tone,
            "hexes": [*map(grid.names.__getitem__, self.hexes)],
        }
        if self.text:
            written["text"] = self.text
        if self.costs:
            written["costs"] = list(self.costs)
        if self.unit:
            written["unit"] = self.unit
        return written


def write_marks(marks: Iterable[Mark], position: AnyPosition) -> list[WrittenMark]:
    return [mark.write(position.board.grid) for mark in marks if mark.hexes]


def area(hexes: Iterable[int], tone: AreaTone, meaning: str) -> Mark:
    """Shaded hexes, with what they mean for the board's key."""
    return Mark("area", tone, tuple(sorted(hexes)), meaning)


def border(hexes: Iterable[int]) -> Mark:
    """One line round a group of hexes."""
    return Mark("border", "plain", tuple(sorted(hexes)))


def outline(hexes: Iterable[int], tone: OutlineTone) -> Mark:
    return Mark("outline", tone, tuple(sorted(hexes)))


def path(route: Route, mover: Unit, tone: PathTone | None = None) -> Mark:
    return Mark("path", tone or mover.side, route.path, costs=route.spent)


def line(hexes: Iterable[int], tone: LineTone) -> Mark:
    return Mark("line", tone, tuple(hexes))


def ray(
    ends: tuple[int, int],
    bearings: tuple[int, int],
    tone: Literal["sight", "blocked"],
    spans: Iterable[int] = (),
) -> Mark:
    """From a corner of one hex to one of another, each in degrees clockwise from the top of the board.

    With `spans`, an end need be no corner: it is that many hundredths of a corner's distance from the centre.
    """
    return Mark("ray", tone, ends, costs=(*bearings, *spans))


def badge(place: int, text: str, tone: BadgeTone = "plain") -> Mark:
    return Mark("badge", tone, (place,), text)


def ghost(unit: Unit) -> Mark:
    """A faint token where a unit was. It shows its picture, or once it has fallen, its letters."""
    return Mark("ghost", unit.side, (unit.at,), initials(unit.label), unit=unit.id)


def cross(unit: Unit) -> Mark:
    return Mark("cross", unit.side, (unit.at,))


def wall(one: int, other: int) -> Mark:
    """Picks out the side between two neighbours."""
    return Mark("wall", "blocker", (one, other))


def numbers(by_hex: Mapping[int, int]) -> Mark:
    return Mark("numbers", "plain", tuple(by_hex), costs=tuple(by_hex.values()))
