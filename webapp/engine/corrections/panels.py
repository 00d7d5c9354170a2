"""The controls for corrections, which are the same in every ruleset."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import takewhile
from typing import Any

from webapp.engine.corrections.adding import known_palette
from webapp.engine.corrections.units import REMINDER, known_conditions
from webapp.engine.definition.ruleset import AnyRuleset
from webapp.engine.display.views import Panel
from webapp.engine.display.widgets import Action, Actions, Drawer, Heading, Naming, Text, Widget
from webapp.engine.model.conditions import EFFECT_WORDS, Effect
from webapp.engine.model.kinds import kind_name
from webapp.engine.model.position import AnyPosition, Unit
from webapp.words import capitalised, listing


def with_corrections(ruleset: AnyRuleset, position: AnyPosition, subject: str, panel: Panel) -> Panel:
    """A ruleset's own corrections go in a drawer in its panel, and the common ones join them there."""
    unit = position.by_id.get(subject)
    own = next((widget for widget in panel.widgets if isinstance(widget, Drawer)), Drawer([]))
    # What the ruleset puts under a heading is needed less often than a condition is.
    first = [*takewhile(lambda it: not isinstance(it, Heading), own.widgets)]
    inside = [
        *first,
        *(condition_controls(position, unit, EFFECT_WORDS) if unit else ()),
        *_turn_buttons(ruleset, position, subject),
        *own.widgets[len(first) :],
        *([Actions([Action("Remove from the board", "remove", [subject])], "row")] if unit else ()),
    ]
    widgets = [widget for widget in panel.widgets if widget is not own]
    if inside:
        widgets.append(Drawer(inside, beside=[*own.beside, *(_health_buttons(unit) if unit else ())]))
    if unit and unit.conditions:
        widgets.append(Text("", f"It is {listing([unit.word_for(it.name) for it in unit.conditions])}."))
    return replace(panel, widgets=widgets)


def _health_buttons(unit: Unit) -> list[Action]:
    return [
        Action("−1 health", "wound", (unit.id, "1")),
        Action("+1 health", "heal", (unit.id, "1"), disabled=unit.hp == unit.max_hp),
    ]


def _turn_buttons(ruleset: AnyRuleset, position: AnyPosition, actor: str) -> Iterator[Widget]:
    if (squad := ruleset.group_of(position, actor)) is None:
        return
    is_busy, has_acted = position.turn is not None, actor in position.acted
    yield Actions(
        [
            Action("Activate", "activate", [actor], disabled=is_busy),
            Action("Skip", "skip", [actor], disabled=has_acted),
        ],
        "row",
    )
    if len(squad.members) > 1:
        activate = Action(f"Activate {squad.title}", "activate-squad", [actor], disabled=is_busy)
        yield Actions([activate, Action("Skip them all", "skip-squad", [actor])], "row")


def condition_controls(position: AnyPosition, piece: Any, effects: Collection[Effect]) -> Iterator[Widget]:
    """For a unit, or another piece that only some `effects` bear on."""
    own, toggles = {condition.name for condition in piece.conditions}, []
    for name, condition in known_conditions(position, piece).items():
        meaning = listing([EFFECT_WORDS[effect] for effect in condition.means if effect in effects])
        if meaning or name in own or not condition.means:
            call = "unmark" if name in own else "mark"
            word = piece.word_for(name)
            toggles.append(Action(capitalised(word), call, (piece.id, name), meaning, pressed=name in own))
    yield Actions(toggles, "grid")
    meanings = [(REMINDER, "is a reminder"), *((effect, EFFECT_WORDS[effect]) for effect in effects)]
    yield Naming("Another condition", "mark-as", [piece.id], meanings)


def hex_panel(ruleset: AnyRuleset, position: AnyPosition, at: int) -> Panel:
    board, name = ruleset.visible_board(position), position.hex_name(at)
    own = ruleset.display.hex_widgets(position, at)
    if at in position.by_hex or board.terrain(at).enter == "none":
        return Panel(name, board.terrain(at).name, own)
    fallen = {unit.id: unit.label for unit in sorted(position.fallen, key=lambda it: it.side != "player")}
    kinds = {it.id: kind_name(position, it) for it in known_palette(ruleset, position) if it.id not in fallen}
    fresh, back = (
        Actions([Action(f"Add {label}", "add", (like, name)) for like, label in labels.items()], "row")
        for labels in (kinds, fallen)
    )
    return Panel(
        name, board.terrain(at).name, [*own, fresh, *([Heading("The fallen"), back] if fallen else [])]
    )
