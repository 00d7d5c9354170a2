"""K6 and K8: unleashing a minion, and what becomes of minions when a unit joins the board or leaves it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import dropwhile

from webapp.engine import MOST_UNITS, Explainer, Flow, IdMaker, Unfit, Unit, kinds, only
from webapp.mechanics import Selection, actions, filters, select_hex
from webapp.rulesets.skirmish.actor import IN_A_DOME, SkirmishActor, footing
from webapp.rulesets.skirmish.model import Figure, RowColour, Skirmish, rules
from webapp.rulesets.skirmish.options import Attempt, StandingPlan, possible
from webapp.rulesets.skirmish.rows import seated_in


@dataclass
class NoRoom(Unfit):
    note: str = "No empty hex beside it can take a minion"


AT_THE_LIMIT = f"The board already has {MOST_UNITS} units, which is the limit"


def free_beside(game: Skirmish, owner: Figure) -> Selection[int]:
    rule = rules.UNLEASHING
    tests = [filters.beside(game, owner, rule), footing(game, rules.MINION_HEX), filters.vacant(game, rule)]
    return select_hex(game, game.board.links[owner.at], tests)


def next_minion(game: Skirmish, owner: Figure, at: int) -> tuple[Skirmish, Figure]:
    """The game once the owner has let go of it, and the minion with its hex."""
    minion = replace(owner.minions[0], at=at, owner=owner.id)
    return game.with_unit(replace(owner, minions=owner.minions[1:])), minion


def unleash(actor: SkirmishActor) -> Attempt:
    game, foe, board = actor.position, actor.unit, actor.position.board
    if game.is_dome(foe.at):
        return Unfit(IN_A_DOME)
    if len(game.units) >= MOST_UNITS:
        return Unfit(AT_THE_LIMIT)
    if not (free := free_beside(game, foe)):
        is_full = all(at in game.by_hex for at in board.links[foe.at] if board.exists(at))
        return Unfit("No hex beside it is empty") if is_full else NoRoom()
    # A minion must not take the last hex that a newcomer could be pushed back to.
    open_hexes = (board.terrain(at).enter != "none" for at in range(board.grid.size))
    if game.progress.stacks and sum(open_hexes) <= len(game.units):
        return NoRoom()
    by, label = (rules.UNLEASHING, rules.MINION_HEX), foe.minions[0].label

    def place(chosen: Selection[int], explainer: Explainer) -> Flow[Skirmish]:
        after, minion = next_minion(game.with_done(foe.id), foe, chosen.winner)
        text = f"{foe.label} unleashes {label} on {game.hex_name(minion.at)}."
        why = ("It acts right after its owner, this turn too.",)
        return only(actions.deploy_step(after, minion, text, rules=by, reasons=why, explainers=(explainer,)))

    return possible(StandingPlan(by, free, place, f"{foe.label} unleashes {label}. On which hex?"), label)


def add(game: Skirmish, twin: Figure) -> Skirmish:
    """A copy of a kind starts with what the kind holds. A copy of a unit holds nothing."""
    special = twin.special and replace(twin.special, used=False)
    twin = replace(twin, special=special, fallen_owner=None, fallen_seat=None)
    if kind := next((kind for kind in game.kinds if kind.id == twin.kind), None):
        ids = IdMaker([twin.id, *(unit.id for unit in kinds.units_in(game))])
        twin = replace(twin, gold=kind.gold, cards=kind.cards, minions=_copies(kind.minions, ids))
    else:
        twin = replace(twin, gold=0, cards=0, minions=(), owner=twin.owner or _holder(game, twin))
    return game.with_unit(_owned_from_the_board(game, twin))


def _copies(minions: Sequence[Figure], ids: IdMaker) -> tuple[Figure, ...]:
    return tuple(replace(it, id=ids.make(it.name), minions=_copies(it.minions, ids)) for it in minions)


def _holder(game: Skirmish, twin: Figure) -> str | None:
    """For a kind that is met only as someone's minion."""
    everyone = (*game.units, *game.fallen)
    if twin.side == "player" or any(unit.kind == twin.kind for unit in everyone):
        return None
    return next((unit.id for unit in everyone if any(it.kind == twin.kind for it in unit.minions)), None)


def _owned_from_the_board(game: Skirmish, unit: Figure) -> Figure:
    if unit.owner is None or any(foe.id == unit.owner for foe in game.enemies):
        return unit
    row = next((fallen.row for fallen in game.fallen if fallen.id == unit.owner), unit.row)
    return replace(unit, owner=None, ownerless=True, fallen_owner=unit.owner, row=row)


def _row_with_fallen(game: Skirmish, row: RowColour) -> list[str]:
    """Ids. A fallen owner stands for its minions."""
    ids = [foe.id for foe in seated_in(game, row) if foe.fallen_owner is None]
    fallen = ((it.fallen_seat, it.id) for it in game.fallen if it.row == row and it.fallen_seat is not None)
    for seat, foe_id in sorted(fallen):
        ids.insert(seat, foe_id)
    return ids


def restore(game: Skirmish, unit: Figure) -> Skirmish:
    """It takes back its minions and its place in its row."""
    if any(foe.id == unit.fallen_owner for foe in game.enemies):
        unit = replace(unit, owner=unit.fallen_owner, ownerless=False, fallen_owner=None)
    unit = replace(_owned_from_the_board(game, unit), fallen_seat=None)
    later = set(dropwhile(unit.id.__ne__, _row_with_fallen(game, unit.row)))
    wards = [foe for foe in game.enemies if foe.fallen_owner == unit.id and unit.side == "enemy"]
    behind = wards or [it for it in seated_in(game, unit.row) if (it.fallen_owner or it.id) in later]
    place = game.units.index(behind[0]) if behind else len(game.units)
    for ward in wards:
        game = game.with_unit(replace(ward, owner=unit.id, ownerless=False, fallen_owner=None))
    return replace(game.with_unit(unit), units=(*game.units[:place], unit, *game.units[place:]))


def lift(game: Skirmish, owner: Figure) -> Skirmish:
    """Off the board, without having fallen. Its minions take its place in the acting order."""
    orphans = [
        replace(
            unit,
            owner=owner.owner,
            ownerless=owner.owner is None,
            fallen_owner=unit.fallen_owner or owner.id,
            row=owner.row,
        )
        for unit in game.units
        if unit.owner == owner.id
    ]
    others = (unit for unit in game.units if unit.owner != owner.id)
    return replace(
        game, units=tuple(it for unit in others for it in (orphans if unit.id == owner.id else [unit]))
    )


def remove(game: Skirmish, fallen: Unit) -> Skirmish:
    unit = game.by_id[fallen.id]
    row = _row_with_fallen(game, unit.row)
    noted = game.with_unit(replace(unit, fallen_seat=row.index(unit.id) if unit.id in row else None))
    return replace(noted.without_unit(unit), units=lift(game, unit).units)
