"""Where a figure can move and what it can hit, by this game's routes, range and sight."""

from dataclasses import dataclass, replace

from webapp.engine import Explanation, Geometry, Rule, marks
from webapp.hexes.lazy import cached_property
from webapp.hexes.proximity import Zone, proximity_on
from webapp.hexes.search import Route
from webapp.mechanics import Actor
from webapp.rulesets.focus.cards import card_lines
from webapp.rulesets.focus.deciding.movement import Routes
from webapp.rulesets.focus.deciding.sight import sightline
from webapp.rulesets.focus.deciding.targeting import Targeting
from webapp.rulesets.focus.model import Dungeon, Figure, rules
from webapp.words import hexes


@dataclass(frozen=True)
class FigureActor(Actor):
    position: Dungeon
    unit: Figure
    """With this round's card applied."""
    without: Rule | None = None
    """A house default, or a rule of a later edition, to read the other way."""

    @cached_property
    def routes(self) -> Routes:
        # Characters go where their players like, so harm does not steer them.
        return Routes(self.position, self.unit, not self.unit.is_character, self.without)

    @cached_property
    def targeting(self) -> Targeting:
        return Targeting(self.position, self.unit)

    @cached_property
    def stops(self) -> dict[int, int]:
        return self.routes.in_reach

    def route_to(self, end: int) -> Route | None:
        return self.routes.route(end) if self.routes.can_end_on(end) else None

    def why_out_of_reach(self, at: int) -> Explanation | None:
        """F1, F4."""
        routes, unit = self.routes, self.unit
        if (closed := routes.why_no_end(at)) or at in self.stops:
            return closed
        far = f"{self.position.hex_name(at)} is {routes.effort(at)}"
        text = f"By its best route {far}; {unit.label} has {routes.move}."
        return Explanation(text, rules.ROUTES, (marks.path(routes.route(at), unit, "alternative"),))

    def can_hit(self, start: int, end: int) -> bool:
        return self.targeting.can_hit(start, end)

    def why_no_attack(self, at: int, target: Figure) -> Explanation | None:
        """F5, F6, F10."""
        targeting, board = self.targeting, self.position.board
        label, name = target.label, board.grid.name(at)
        if self.can_hit(at, target.at):
            return None
        if at in targeting.zone(target.at):
            line, is_later = (
                sightline(self.position, at, target.at),
                rules.POINT_SIGHT in self.position.edition.changes,
            )
            ends, rule = ("the two hexes", rules.POINT_SIGHT) if is_later else ("their corners", rules.SIGHT)
            text = f"{name} has no sight of {label}: no line between {ends} clears {line.blocked_by}."
            return Explanation(text, rule, line.marks)
        far = proximity_on(board).between(at, target.at)
        gap = f"Walls part {label} from {name}" if far is None else f"{label} is {hexes(far)} from {name}"
        if targeting.area:
            text = f"{gap}, and no way of laying the area from there reaches {label}."
            return Explanation(text, rules.TARGETS)
        return Explanation(
            f"{gap}, and the range of {self.unit.label} is {targeting.range}.", rules.PROXIMITY
        )

    def attackable(self) -> set[int]:
        if not self.unit.has_attack:
            return set()
        board, start, stops = self.position.board, self.unit.at, Zone.of(self.stops)
        radius = max(board.grid.distances(start, self.stops)) + self.targeting.farthest
        return {
            target
            for target in board.grid.within(start, radius)
            if board.terrain(target).enter != "none"
            and any(at != target and self.can_hit(at, target) for at in stops & self.targeting.zone(target))
        }


def _actor(dungeon: Dungeon, figure: Figure) -> FigureActor:
    """A character can step into a closed door, and so open it."""
    board = dungeon.walled_at(dungeon.hidden) if figure.is_character else dungeon.walled_board
    return FigureActor(replace(dungeon, board=board), card_lines.as_planned(dungeon, figure))


def _route(dungeon: Dungeon, figure: Figure | None, start: int, end: int) -> Route | None:
    """Whoever stands on the last hex is overlooked. With no figure, it is a walker's on an empty board."""
    others = tuple(other for other in dungeon.units if figure and other.at != end)
    return _actor(
        replace(dungeon, units=others), figure or Figure(id="walker", side="player", at=start)
    ).route_to(end)


def stops_of(dungeon: Dungeon, figure: Figure) -> dict[int, int]:
    return _actor(dungeon, figure).stops


GEOMETRY: Geometry[Dungeon] = Geometry(
    reach=lambda dungeon, figure: {} if dungeon.goes_by_cards(figure) else stops_of(dungeon, figure),
    threat=lambda dungeon, figure: (
        set() if dungeon.goes_by_cards(figure) else _actor(dungeon, figure).attackable()
    ),
    distance=lambda dungeon, start, end: proximity_on(dungeon.walled_board).between(start, end),
    route=_route,
    sight=sightline,
)
