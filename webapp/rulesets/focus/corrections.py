"""Correcting what lies on a hex, and moving a character over it."""

from dataclasses import replace

from webapp.engine import Flow, Refusal, Step, altered, amended, checks, marks, only, placing, terrain
from webapp.engine.display.widgets import Action, Actions, Heading, Widget
from webapp.rulesets.focus.actor import GEOMETRY
from webapp.rulesets.focus.model import HAZARD, ICE, TRAP, Dungeon, Figure, repainted, rules
from webapp.rulesets.focus.movement import Routes
from webapp.words import capitalised, terrain_on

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
    """Whether every way there in one move enters a trap or a hazard."""
    routes = Routes(dungeon, dungeon.as_played(character), shuns_harm=True)
    return to not in routes.in_reach or routes.efforts[to].harm > 0


def move_by_hand(dungeon: Dungeon, figure: Figure, to: int) -> Flow[Dungeon]:
    """As in every ruleset, but it says when a character is spared harm that it could not have gone round."""
    is_legal = to in GEOMETRY.reach(dungeon, figure)
    flow = placing.place_and_note(dungeon, figure, to, is_legal)
    if figure.side == "enemy" or not is_legal or not _must_cross_harm(dungeon, figure, to):
        return flow
    note = (
        "That move enters a trap or a hazard. Mark any damage yourself, and tap a sprung trap to take it off."
    )
    noted = {"rules": (rules.CHARACTER_HARM,), "reasons": (note,)}
    return amended(flow, lambda step: altered(step, **noted))
