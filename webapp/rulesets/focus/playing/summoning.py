"""R16: a monster summons another."""

from dataclasses import replace

from webapp.engine import Explanation, Flow, IdMaker, kinds, terrain
from webapp.hexes.proximity import proximity_on
from webapp.hexes.search import NO_ROUTE
from webapp.mechanics import Filter, actions, criteria, filters, select_hex
from webapp.rulesets.focus import standees
from webapp.rulesets.focus.cards.card_lines import finish_line, pass_line
from webapp.rulesets.focus.model import Dungeon, Figure, rules
from webapp.rulesets.focus.monsters import Action
from webapp.words import hexes


def summon(dungeon: Dungeon, monster: Figure, line: Action) -> Flow[Dungeon]:
    kind, board, name = dungeon.types[line.summon or ""], dungeon.walled_board, dungeon.hex_name
    if not standees.free_numbers(dungeon, kind):
        return (
            yield from pass_line(dungeon, monster, f"no {kind.name} standee is left", rules=(rules.SUMMON,))
        )

    def to_an_enemy(at: int) -> int:
        counts = proximity_on(board).counts(at, frozenset(it.at for it in dungeon.targets_of(monster)))
        return min(counts.values(), default=NO_ROUTE)

    is_empty: Filter[int] = Filter(
        rules.SUMMON,
        lambda at: board.symbols[at] == terrain.OPEN,
        lambda at: f"{name(at)} is {board.terrain(at).name} terrain, and so is not empty.",
    )
    nearest = criteria.least(
        "nearest an enemy",
        rules.SUMMON,
        to_an_enemy,
        lambda far: "is near no enemy" if far == NO_ROUTE else f"is {hexes(far)} from an enemy",
    )

    def why_out(at: int) -> Explanation | None:
        is_near = board.is_adjacent(monster.at, at)
        return None if is_near else Explanation(f"{name(at)} is not next to {monster.label}.", rules.SUMMON)

    place = select_hex(
        dungeon,
        board.links[monster.at],
        [is_empty, filters.vacant(dungeon, rules.SUMMON)],
        [nearest],
        why_out,
    )
    if not place:
        return (
            yield from pass_line(
                dungeon, monster, "no hex next to it is empty", rules=(rules.SUMMON,), explainers=(place,)
            )
        )
    place = yield from place.settle(f"{monster.label} summons {kind.name}. On which hex?", [rules.SUMMON])
    fresh_id = IdMaker(it.id for it in kinds.units_in(dungeon)).make(f"{kind.id} summoned")
    newcomer = replace(standees.of_type(dungeon, kind), id=fresh_id, at=place.winner, elite=line.elite)
    newcomer = standees.numbered(dungeon, standees.with_stats(dungeon, newcomer))
    dungeon = finish_line(dungeon, monster, has_acted=True).with_acted([fresh_id]).with_done(fresh_id)
    text = f"{monster.label} summons {standees.full_label(newcomer)} on {name(place.winner)}."
    text += " It acts from next round."
    yield actions.deploy_step(
        dungeon, newcomer, text, rules=(rules.SUMMON,), picks=(place.shown,), explainers=(place,)
    )
    return dungeon.with_unit(newcomer)
