"""Correcting what lies on a hex, and moving a character over it."""

from dataclasses import replace

from webapp.engine import Details, Flow, Panel, Refusal, Step, amended, marks, suggest
from webapp.engine.corrections.panels import hex_panel
from webapp.engine.corrections.placing import place_and_note
from webapp.engine.definition.ruleset import AnyRuleset
from webapp.engine.display.widgets import Action, Actions, Heading, Text, Widget
from webapp.engine.model.checks import why_unstandable
from webapp.engine.model.terrain import OPEN
from webapp.engine.turns.explaining import HEX_PREFIX
from webapp.rulesets.focus import geometry
from webapp.rulesets.focus.model import HAZARD, ICE, TRAP, Dungeon, Figure, repainted, rules
from webapp.words import capitalised, terrain_on

_SYMBOLS = {"open": OPEN, "trap": TRAP, "hazard": HAZARD, "obstacle": "o", "difficult": "r", "ice": ICE}


def set_ground(dungeon: Dungeon, at: int, what: str) -> Flow[Dungeon]:
    if what not in _SYMBOLS:
        raise Refusal(f'There is no ground "{what}"{suggest(what, _SYMBOLS)}')
    if cause := why_unstandable(dungeon.board, at):
        raise Refusal(f"{cause}. Change walls in the editor.")
    before, name = dungeon.board, dungeon.hex_name(at)
    if before.symbols[at] == _SYMBOLS[what]:
        raise Refusal(f"{name} is already {before.terrain(at).name} terrain.")
    dungeon = replace(dungeon, board=repainted(before, [at], _SYMBOLS[what]))
    text = (
        f"The {before.terrain(at).name} is taken off {name}."
        if what == "open"
        else f"{capitalised(terrain_on(dungeon.board, at))} is put in place."
    )
    yield Step("ground", text, dungeon, facts={"at": name}, marks=(marks.outline([at], "place"),))
    return dungeon


def controls(dungeon: Dungeon, at: int) -> list[Widget]:
    if why_unstandable(dungeon.board, at):
        return []
    name, symbol = dungeon.hex_name(at), dungeon.board.symbols[at]
    buttons = [
        Action(capitalised(what), "ground", (name, what), pressed=own == symbol, disabled=own == symbol)
        for what, own in _SYMBOLS.items()
    ]
    return [Heading(f"Ground on {name}"), Actions(buttons, "row")]


def hex_details(ruleset: AnyRuleset, dungeon: Dungeon, subject: str) -> Details | None:
    """The panel that every ruleset has for a hex, with the ground added."""
    name = subject.removeprefix(HEX_PREFIX)
    if name == subject or name not in dungeon.board.grid.names:
        return None
    panel = hex_panel(ruleset, dungeon, at := dungeon.board.grid.parse(name))
    own = replace(panel, widgets=[*panel.widgets, *controls(dungeon, at)])
    hint = Panel("", widgets=[Text("Pick a figure to see this.")])
    return Details(own, hint, hint, [marks.outline([at], "selected")])


def move_by_hand(dungeon: Dungeon, figure: Figure, to: int) -> Flow[Dungeon]:
    """As in every ruleset, but it says when a character is spared harm that it could not have gone round."""
    is_legal = to in geometry.reach(dungeon, figure)
    is_spared = figure.side == "player" and is_legal and geometry.must_cross_harm(dungeon, figure, to)
    note = (
        "That move enters a trap or a hazard. Mark any damage yourself, and tap a sprung trap to take it off."
    )
    flow = place_and_note(dungeon, figure, to, is_legal)
    if not is_spared:
        return flow
    return amended(
        flow,
        lambda step: (
            replace(step, rules=(rules.CHARACTER_HARM,), reasons=(note,)) if isinstance(step, Step) else step
        ),
    )
