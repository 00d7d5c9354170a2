"""K9, K11, K12 and K16: where a unit can end its move, on foot or in the air, and what it threatens."""

from dataclasses import replace
from functools import cached_property
from itertools import takewhile

from webapp.engine import Explanation, Rule, Sightline, centre_to_centre, marks, over_terrain
from webapp.hexes.ground import NOWHERE, Ground, ground_for
from webapp.hexes.search import NO_ROUTE, Route
from webapp.mechanics import Actor, Filter, first_failure, passing
from webapp.rulesets.skirmish.model import Figure, Skirmish, SkirmishTurn, rules
from webapp.rulesets.skirmish.rows import acting_order
from webapp.words import move_points, terrain_on

IN_A_DOME = "It is in a Dome, and must leave"
NO_RANGED_WEAPON = "It has no ranged weapon"


def footing(game: Skirmish, rule: Rule) -> Filter[int]:
    def says(at: int) -> str:
        if game.is_dome(at):
            return f"{game.hex_name(at)} is a Dome, which nothing moves into."
        why = "No move can end in" if game.board.terrain(at).enter == "fliers" else "Nothing moves into"
        return f"{why} {terrain_on(game.board, at)}."

    return Filter(rule, lambda at: game.board.terrain(at).admits(flying=False), says)


def sight(game: Skirmish, start: int, end: int) -> Sightline:
    """K16: nothing sees into a Dome or out of one."""
    dome = next(filter(game.is_dome, (end, start)), None)
    if dome is None or start == end:
        return centre_to_centre(game, start, end)
    drawn = (marks.outline([dome], "blocker"), marks.line((start, end), "blocked"))
    return Sightline(f"the Dome on {game.hex_name(dome)}", drawn)


class SkirmishActor(Actor):
    position: Skirmish
    unit: Figure
    rules = rules
    needs_sight = True

    def ground_by(self, flying: bool) -> Ground:
        return ground_for(self.position.board, flying, self.unit.move)

    def blocked_by(self, flying: bool) -> frozenset[int]:
        return NOWHERE if flying else self.blocked

    @cached_property
    def stop_filters(self) -> tuple[Filter[int], ...]:
        """For any hex but its own. A foe may end on one ally that has yet to act; nobody else shares."""
        game, unit = self.position, self.unit

        def has_room(at: int) -> bool:
            if at not in game.by_hex:
                return True
            first, *others = (it for it in game.units if it.at == at)
            is_ally = first.side == unit.side == "enemy"
            return bool(is_ally and not others and game.turn and first.id not in game.turn.done)

        def why_full(at: int) -> str:
            name, (first, *others) = game.hex_name(at), (it for it in game.units if it.at == at)
            if others:
                return f"{first.label} and {others[0].label} already share {name}, and a third cannot."
            if first.side != unit.side:
                return f"{first.label} is already on {name}."
            rule = "a foe may stop only on an ally yet to act"
            return f"{first.label} is on {name} with no action left, and {rule}."

        room: Filter[int] = Filter(rules.STACKING, has_room, why_full)
        return footing(game, rules.FLYING if unit.flying else rules.MOVING), room

    def _stops_by(self, flying: bool) -> dict[int, int]:
        start = self.unit.at
        spent = self.ground_by(flying).reach(start, self.budget, self.blocked_by(flying)).spent
        stops = {to: spent[to] for to in passing(spent, self.stop_filters) if to != start}
        return stops if self.position.is_dome(start) else {start: 0, **stops}

    @cached_property
    def on_foot(self) -> dict[int, int]:
        return self._stops_by(flying=False)

    @cached_property
    def stops(self) -> dict[int, int]:
        """The cost of each hex where it may end: on foot where it can walk, and otherwise by air."""
        return self._stops_by(flying=True) | self.on_foot if self.unit.flying else self.on_foot

    @cached_property
    def newcomer(self) -> Figure | None:
        """The ally that has moved onto its hex."""
        return next(
            (it for it in self.position.enemies if it.at == self.unit.at and it.id != self.unit.id), None
        )

    def route_to(self, end: int) -> Route | None:
        """The other side blocks a walk, and a flier flies if one move on foot falls short."""
        game, unit = self.position, self.unit
        walk = over_terrain(game, None, unit.at, end, self.blocked - {end})
        is_walked = not unit.flying or (walk and walk.cost <= unit.move)  # rules.WALK_FIRST
        return walk if is_walked else over_terrain(game, unit, unit.at, end)

    def why_no_shot(self) -> str | None:
        if self.unit.range.most < 2:
            return NO_RANGED_WEAPON
        return self.unit.why_unable("cannot-attack") or (
            IN_A_DOME if self.position.is_dome(self.unit.at) else None
        )

    def attackable(self) -> set[int]:
        """A shot from where it stands, or a melee after its move. A foe may stack on those after it."""
        game, unit, board = self.position, self.unit, self.position.board
        if not unit.can_attack or unit.why_unable("skips-turn"):
            return set()
        earlier = tuple(foe.id for foe in takewhile(lambda foe: foe.id != unit.id, acting_order(game)))
        stops = SkirmishActor(replace(game, turn=SkirmishTurn(done=earlier)), unit).stops
        struck = {near for stop in stops for near in board.links[stop]}
        shot = () if self.why_no_shot() else self.hexes_in_range(unit.at)
        return {at for at in struck.union(shot) if board.terrain(at).admits(flying=True)}

    def why_cut_off(self, where: str) -> str:
        cause = "terrain or walls" if self.unit.flying else "terrain, walls or heroes"
        return f"{self.unit.label} has no route to {where}: {cause} close every way."

    def too_far(self, cost: int) -> str:
        unit = self.unit
        return f"is {move_points(cost)} away{', even by air' * unit.flying}; {unit.label} has {unit.move}."

    def why_out_of_reach(self, at: int) -> Explanation | None:
        game, unit, name = self.position, self.unit, self.position.hex_name(at)
        if at == unit.at and game.is_dome(at):
            return Explanation(f"{name} is a Dome, and {unit.label} has to leave it.", rules.DOMES)
        answer, holder = super().why_out_of_reach(at), game.by_hex.get(at)
        if answer and holder and holder.id in game.progress.absent and holder.id not in game.acted:
            return Explanation(f"{holder.label} is on {name}, and sits this turn out.", rules.ONE_AT_A_TIME)
        return replace(answer, rule=rules.DOMES) if answer and game.is_dome(at) else answer

    def can_get_beside(self, rule: Rule) -> Filter[Figure]:
        links, stops = self.position.board.links, self.stops.keys()
        return Filter(rule, lambda hero: not stops.isdisjoint(links[hero.at]), self._why_not_beside)

    def _why_not_beside(self, hero: Figure) -> str:
        game, unit = self.position, self.unit
        if why := unit.why_unable("cannot-move"):
            return f"{why}, so it cannot get next to {hero.label}."
        costs = self.ground_within(NO_ROUTE).reach(unit.at, NO_ROUTE, self.blocked_by(unit.flying)).spent
        around = game.board.links[hero.at]
        by_cost = sorted((at for at in around if at in costs), key=costs.__getitem__)
        if free := passing(by_cost, self.stop_filters):
            name = game.hex_name(free[0])
            text = f"The nearest free hex next to {hero.label}, {name}, {self.too_far(costs[free[0]])}"
        elif passing(around, self.stop_filters):
            text = self.why_cut_off(f"a free hex next to {hero.label}")
        else:
            text = f"No hex next to {hero.label} is free for {unit.label} to stand on."
        # The nearest hex beside the hero is the one that players look at, so an ally on it is named.
        is_held = any(ally.at in by_cost[:1] and ally.id != unit.id for ally in game.enemies)
        taken = first_failure(by_cost[0], self.stop_filters) if is_held else None
        return f"{taken.text} {text}" if taken else text
