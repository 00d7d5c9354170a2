"""Making the position match the real board: its ground, and the figures on it."""

from dataclasses import replace

from webapp.engine import (
    Flow,
    Refusal,
    Step,
    altered,
    amended,
    checks,
    marks,
    only,
    placing,
    terrain,
    unit_corrections,
)
from webapp.engine.display.widgets import Action, Actions, Heading, Widget
from webapp.mechanics import actions
from webapp.rulesets.focus import scenario, standees
from webapp.rulesets.focus.deciding.actor import stops_of
from webapp.rulesets.focus.deciding.movement import Routes
from webapp.rulesets.focus.fields import AFFLICTIONS, CONDITIONS
from webapp.rulesets.focus.model import HARMFUL, HAZARD, ICE, TRAP, Dungeon, Figure, repainted, rules
from webapp.rulesets.focus.playing import conditions, harm, rooms
from webapp.words import capitalised, terrain_on

_CROSSES_HARM = (
    "That move enters a trap or a hazard. Mark any damage yourself, and tap a sprung trap to take it off."
)
_PASSES_HARM = "If it was pushed through a trap or a hazard, undo this and move it one hex at a time."
GROUNDS = {
    "open": terrain.OPEN,
    "trap": TRAP,
    "hazard": HAZARD,
    "obstacle": "o",
    "difficult": "r",
    "ice": ICE,
}


def set_ground(dungeon: Dungeon, at: int, what: str) -> Flow[Dungeon]:
    board, name = dungeon.board, dungeon.hex_name(at)
    if cause := checks.why_unstandable(board, at):
        raise Refusal(f"{cause}. Change walls in the editor.")
    if board.symbols[at] == GROUNDS[what]:
        raise Refusal(f"{name} is already {board.terrain(at).name} terrain.")
    dungeon = replace(dungeon, board=repainted(board, [at], GROUNDS[what]))
    added = f"{capitalised(terrain_on(dungeon.board, at))} is put in place."
    text = f"The {board.terrain(at).name} is taken off {name}." if what == "open" else added
    return only(Step("ground", text, dungeon, facts={"at": name}, marks=(marks.outline([at], "place"),)))


def ground_controls(dungeon: Dungeon, at: int) -> list[Widget]:
    if checks.why_unstandable(dungeon.board, at):
        return []
    name, symbol = dungeon.hex_name(at), dungeon.board.symbols[at]
    buttons = [
        Action(capitalised(what), "ground", (name, what), pressed=own == symbol, disabled=own == symbol)
        for what, own in GROUNDS.items()
    ]
    return [Heading(f"Ground on {name}"), Actions(buttons, "row")]


def _must_cross_harm(dungeon: Dungeon, character: Figure, to: int) -> bool:
    """Whether every way there in one move enters a trap or a hazard, other than one that is sprung there."""
    routes = Routes(dungeon, dungeon.as_played(character), shuns_harm=True)
    sprung = dungeon.plays_rounds and dungeon.board.symbols[to] in HARMFUL
    return to not in routes.in_reach or routes.effort(to).harm > sprung


def _passes_harm(dungeon: Dungeon, monster: Figure, to: int) -> bool:
    """Whether a push or a pull there could have gone through a trap or a hazard."""
    far = dungeon.distance(monster.at, to)
    return not monster.flying and any(
        symbol in HARMFUL
        and at not in (monster.at, to)
        and dungeon.distance(monster.at, at) + dungeon.distance(at, to) == far
        for at, symbol in enumerate(dungeon.walled_board.symbols)
    )


def place(dungeon: Dungeon, figure: Figure, to: int, reasons: tuple[str, ...] = ()) -> Flow[Dungeon]:
    """R19: a character who enters a door opens it."""
    if to not in dungeon.doors:
        return (yield from placing.place(dungeon, figure, to, reasons))
    if not figure.is_character:
        raise Refusal(f"The door on {dungeon.hex_name(to)} is closed, and only a character can open it.")
    (step,) = placing.place(dungeon, figure, to, reasons)
    assert isinstance(step, Step)
    return (yield from rooms.open_door(dungeon.with_unit(replace(figure, at=to)), to, step))


def move_by_hand(dungeon: Dungeon, figure: Figure, to: int) -> Flow[Dungeon]:
    """In a round, a character's cards say how far it goes, and whoever is moved onto harm suffers it."""
    is_legal, is_own_move = to in stops_of(dungeon, figure), dungeon.plays_rounds and not dungeon.turn
    is_free = is_own_move and (figure.side == "enemy" or figure.move_now)
    is_noted = not (is_legal or is_free or placing.is_overruled(dungeon, figure))
    flow = place(dungeon, figure, to, placing.why_illegal(dungeon, figure, to) if is_noted else ())
    is_crossing = figure.side == "player" and is_legal and _must_cross_harm(dungeon, figure, to)
    if is_crossing or (figure.side == "enemy" and is_own_move and _passes_harm(dungeon, figure, to)):
        noted = {
            "rules": (rules.CHARACTER_HARM,),
            "reasons": (_CROSSES_HARM if is_crossing else _PASSES_HARM,),
        }
        flow = amended(flow, lambda event: altered(event, **noted) if event.kind == "place" else event)
    dungeon = yield from flow
    springs = is_own_move and dungeon.round_begun and to != figure.at and not figure.flying
    return (yield from harm.enter(dungeon, dungeon.by_id[figure.id], to)) if springs else dungeon


def mark(dungeon: Dungeon, figure: Figure, name: str) -> Flow[Dungeon]:
    """As in every ruleset, but it knows immunities, curses and blessings, and that a repeat renews."""
    if name not in AFFLICTIONS or not (dungeon.plays_rounds or name not in CONDITIONS):
        return unit_corrections.mark(dungeon, figure, name)
    if conditions.is_immune(dungeon, figure, name):
        raise Refusal(f"{figure.label} is immune to {AFFLICTIONS[name]}.")
    dungeon, said, shuffled = conditions.afflict(dungeon, figure, [name])
    return only(Step("mark", " ".join(said + shuffled), dungeon, figure.id))


def _require_type(monster: Figure) -> None:
    if not monster.monster:
        raise Refusal(f"{monster.label} has no type of monster. Change it in the editor.")


def set_rank(dungeon: Dungeon, monster: Figure, rank: str) -> Flow[Dungeon]:
    _require_type(monster)
    monster = standees.with_stats(dungeon, replace(monster, elite=rank == "elite", ranks=()))
    return actions.correction(dungeon.with_unit(monster), monster.id, f"{monster.label} is now {rank}.")


def set_standee(dungeon: Dungeon, monster: Figure, number: int) -> Flow[Dungeon]:
    """It swaps with whoever has that number."""
    _require_type(monster)
    if not number:
        raise Refusal("Standees are numbered from 1.")
    for other in (it for it in dungeon.enemies if (it.monster, it.number) == (monster.monster, number)):
        dungeon = dungeon.with_unit(replace(other, number=monster.number))
    dungeon = dungeon.with_unit(replace(monster, number=number))
    return actions.correction(
        dungeon, monster.id, f"The {monster.name} on {dungeon.hex_name(monster.at)} is number {number}."
    )


def grant(dungeon: Dungeon, figure: Figure, key: str, amount: int) -> Flow[Dungeon]:
    """A shield or retaliate from a character's card or item, for the rest of the round."""
    gained = amount if key == "shield" else ((amount, 1),) * bool(amount)
    text = f"{figure.label} has {f'{key} {amount}' if amount else f'no added {key}'} until the round ends."
    return actions.correction(dungeon.with_bonus(figure, **{key: gained}), figure.id, text)


def add(dungeon: Dungeon, figure: Figure) -> Dungeon:
    """R20, R21: a monster acts in this round, and a character's summon in the next."""
    if figure.monster and figure.at in dungeon.hidden:  # It gets its standee when it is revealed.
        return dungeon.with_unit(replace(figure, ranks=(), number=None))
    if figure.monster:
        return dungeon.with_unit(standees.numbered(dungeon, replace(figure, ranks=())))
    return restore(dungeon, figure)


def restore(dungeon: Dungeon, figure: Figure) -> Dungeon:
    if figure.monster and any(it.label == figure.label for it in dungeon.enemies):
        return add(dungeon, figure)
    dungeon = dungeon.with_unit(replace(figure, ranks=()))
    is_late = figure.owner and (dungeon.round_begun or dungeon.turn)
    return dungeon.with_acted([figure.id]).with_done(figure.id) if is_late else dungeon


def remove(dungeon: Dungeon, figure: Figure) -> Dungeon:
    """R2: before play begins, the monsters follow the size of the party."""
    dungeon = dungeon.without_unit(figure)
    return scenario.set_up(dungeon) if figure.is_character and not dungeon.has_begun else dungeon
