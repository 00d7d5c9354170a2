"""Checking a focus scenario, and R2 and R19: which monsters stand on the board."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from webapp.engine import Fault, KeyPath, checks, number_namesakes
from webapp.rulesets.focus import standees
from webapp.rulesets.focus.model import Dungeon, Figure
from webapp.rulesets.focus.monsters import Action

PARTY_SIZES = (2, 3, 4)


def rank_for(ranks: Sequence[str], party_size: int) -> str:
    return ranks[min(4, max(2, party_size)) - 2]


def rank_of(dungeon: Dungeon, monster: Figure) -> str:
    if monster.ranks:
        return rank_for(monster.ranks, dungeon.party_size)
    return "elite" if monster.elite else "normal"


def set_up(dungeon: Dungeon) -> Dungeon:
    if dungeon.monsters or dungeon.rooms or dungeon.waiting or any(it.ranks for it in dungeon.units):
        dungeon, _ = with_monsters_placed(dungeon)
    return replace(dungeon, units=(*number_namesakes(dungeon.units),))


def carry_over(fresh: Dungeon, _last: Dungeon) -> Dungeon:
    """Characters begin each scenario at full health."""
    units = (replace(it, hp=it.max_hp) if fresh.goes_by_cards(it) else it for it in fresh.units)
    return replace(fresh, units=(*units,), cards=None, sealed={})


def with_monsters_placed(dungeon: Dungeon) -> tuple[Dungeon, list[Figure]]:
    """Also those for whom no standee is left. Until play begins, the board follows the size of the party."""
    decks = {deck.id for deck in dungeon.decks}
    has_begun, inside = dungeon.has_begun and dungeon.party_size, dungeon.player_hexes
    dungeon = replace(
        dungeon,
        monsters=tuple(
            replace(it, deck=it.deck or (it.id if it.id in decks else None)) for it in dungeon.monsters
        ),
        party_size=dungeon.party_size if has_begun else len(dungeon.characters),
        rooms=tuple(replace(it, closed=it.closed and inside.isdisjoint(it.hexes)) for it in dungeon.rooms),
        kinds=tuple(replace(standees.with_stats(dungeon, it), kind=None) for it in dungeon.kinds),
        fallen=tuple(standees.with_stats(dungeon, it) for it in dungeon.fallen),
    )
    staying, coming, waiting = list[Figure](), list[Figure](), list[Figure]()
    for figure in (*dungeon.units, *dungeon.waiting):
        is_standing = figure.id in dungeon.by_id
        rank = rank_of(dungeon, replace(figure, ranks=()) if has_begun and is_standing else figure)
        figure = standees.with_stats(dungeon, replace(figure, elite=rank == "elite"))
        if figure.at in dungeon.hidden or rank == "none":
            waiting.append(figure)
        else:
            is_numbered = figure.number or not figure.monster or dungeon.types[figure.monster].boss
            (staying if is_standing and is_numbered else coming).append(figure)
    placed, left_out = _place(replace(dungeon, units=tuple(staying)), coming)
    order = {it.id: index for index, it in enumerate((*dungeon.units, *dungeon.waiting))}
    return replace(
        placed, units=tuple(sorted(placed.units, key=lambda it: order[it.id])), waiting=(*waiting, *left_out)
    ), left_out


def without_latecomers(dungeon: Dungeon) -> Dungeon:
    """Once play has begun, whoever was not placed when its room opened never comes."""
    return replace(dungeon, waiting=tuple(it for it in dungeon.waiting if it.at in dungeon.hidden))


def _place(dungeon: Dungeon, coming: list[Figure]) -> tuple[Dungeon, list[Figure]]:
    def precedence(monster: Figure) -> tuple[bool, int]:
        """It matters only where standees can run short."""
        if not (monster.monster and dungeon.types[monster.monster].standees):
            return False, 0
        nearest = min((dungeon.distance(monster.at, at) for at in dungeon.player_hexes), default=0)
        return dungeon.is_frosthaven and not monster.elite, nearest

    left_out = []
    for monster in sorted(coming, key=precedence):
        kind, at = dungeon.types.get(monster.monster or ""), _free_hex(dungeon, monster)
        if at is None or (kind and not standees.free_numbers(dungeon, kind)):
            left_out.append(monster)
        else:
            is_own_free = not kind or (
                monster.number
                and all((it.monster, it.number) != (kind.id, monster.number) for it in dungeon.enemies)
            )
            dungeon = dungeon.with_unit(
                replace(monster if is_own_free else standees.numbered(dungeon, monster), at=at)
            )
    return dungeon, left_out


def _free_hex(dungeon: Dungeon, monster: Figure) -> int | None:
    """Its own, or else the nearest."""
    if monster.at not in dungeon.by_hex:
        return int(monster.at)
    board = dungeon.walled_board
    free = (
        at for at in range(board.grid.size) if at not in dungeon.by_hex and board.terrain(at).enter == "all"
    )
    return min(free, key=lambda at: dungeon.distance(monster.at, at), default=None)


def _figure_faults(dungeon: Dungeon, path: KeyPath, figure: Figure) -> Iterator[Fault]:
    yield from checks.reference_faults(
        (*path, "monster"), figure.monster, [*dungeon.types], "there is no monster type"
    )
    characters = [it.id for it in (*dungeon.units, *dungeon.fallen) if it.is_character]
    yield from checks.reference_faults((*path, "owner"), figure.owner, characters, "there is no character")
    for key, side in (("monster", "enemy"), ("ranks", "enemy"), ("owner", "player")):
        if getattr(figure, key) and figure.side != side:
            yield Fault(
                (*path, key), f"is only for {'a monster' if side == 'enemy' else 'a character’s summon'}"
            )
    if len(figure.ranks) not in (0, 3):
        yield Fault((*path, "ranks"), "should have three entries: for two, three and four characters")
    if figure.at in dungeon.doors:
        yield Fault((*path, "at"), f"{dungeon.hex_name(figure.at)} is a closed door")


def _line_faults(dungeon: Dungeon, path: KeyPath, lines: tuple[Action, ...]) -> Iterator[Fault]:
    for index, line in enumerate(lines):
        yield from checks.reference_faults(
            (*path, index, "summon"), line.summon, [*dungeon.types], "there is no monster type"
        )
        if line.bonus and not index:
            yield Fault((*path, index, "bonus"), "a bonus adds to the line above, and this is the first line")
        elif len(own := line.main_keys) > 1 and not line.bonus:
            yield Fault(
                (*path, index, own[1]), f"this line already has {own[0]}; give {own[1]} a line of its own"
            )


def _type_faults(dungeon: Dungeon) -> Iterator[Fault]:
    for index, kind in enumerate(dungeon.monsters):
        yield from checks.reference_faults(
            ("monsters", index, "deck"), kind.deck, [it.id for it in dungeon.decks], "there is no deck"
        )
        holders = [(("monsters", index), kind), *checks.located(kind.levels, "monsters", index, "levels")]
        for at, key in enumerate(keys := [(it.level, it.characters) for it in kind.levels]):
            if key in keys[:at]:
                yield Fault(("monsters", index, "levels", at, "level"), f"level {key[0]} is given twice")
        for path, holder in holders:
            for rank in ("normal", "elite"):
                for number, lines in enumerate(stats.specials if (stats := getattr(holder, rank)) else ()):
                    yield from _line_faults(dungeon, (*path, rank, "specials", number), lines)
    for index, deck in enumerate(dungeon.decks):
        cards = checks.located(deck.cards, "decks", index, "cards")
        yield from checks.repeated_ids(cards) if cards else [Fault(("decks", index, "cards"), "needs a card")]
        for path, card in cards:
            yield from _line_faults(dungeon, (*path, "actions"), card.actions)


def faults(dungeon: Dungeon) -> Iterator[Fault]:
    yield from checks.unit_faults(
        replace(dungeon, units=tuple(standees.with_stats(dungeon, it) for it in dungeon.units))
    )
    for key in ("monsters", "decks", "rooms"):
        yield from checks.repeated_ids(checks.located(getattr(dungeon, key), key))
    yield from _type_faults(dungeon)
    units, waiting = checks.located(dungeon.units, "units"), checks.located(dungeon.waiting, "waiting")
    yield from (it for it in checks.repeated_ids([*units, *waiting]) if it.path[0] == "waiting")
    for path, figure in (*units, *waiting):
        yield from _figure_faults(dungeon, path, figure)
    for path, figure in waiting:
        cause = "is missing" if figure.at is None else checks.why_unstandable(dungeon.board, figure.at)
        yield from [Fault((*path, "at"), cause)] if cause else ()
    yield from checks.hex_faults(dungeon.board, checks.located(dungeon.doors, "doors"))
