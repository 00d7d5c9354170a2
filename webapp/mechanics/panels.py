"""The Unit, Trait and Squad panels that most games fill in the same way."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal

from webapp.engine import AnyPosition, Details, Json, Panel, Unit, marks
from webapp.engine.display.widgets import Action, Actions, Entry, EntryList, RuleList, Stats, Text, Widget
from webapp.words import count

TAP_TO_ATTACK = "To attack, tap it and then an enemy, and give the damage that you rolled."
DROP_TO_ATTACK = "Drop it on an enemy in range to attack."


def unit_panel(position: AnyPosition, unit: Unit, facts: Iterable[str] = (), *more: Widget) -> Panel:
    text = " ".join(facts)
    widgets = [Stats.of(unit), Text(text), *more] if text else [Stats.of(unit), *more]
    return Panel(unit.label, f"on {position.hex_name(unit.at)}", widgets)


def rows_widget(read: Sequence[Json] | None, labels: Sequence[str]) -> RuleList:
    """With the verdicts that the unit last gave them in this turn, if any."""
    return RuleList(read) if read else RuleList.unread(labels)


def buttons(actions: Iterable[Action], layout: Literal["list", "row"] = "row") -> list[Widget]:
    """Nothing, if there are none."""
    return [Actions(offered, layout)] if (offered := list(actions)) else []


def switch(
    labels: Mapping[Any, str], current: object, procedure: str, *arguments: str, **more: Any
) -> Actions:
    """A button for each value of a setting, which becomes the procedure's last argument."""
    each = [
        Action(labels[it], procedure, (*arguments, str(it)), pressed=it == current, **more) for it in labels
    ]
    return Actions(each, "row")


def toggle(label: str, is_on: bool, procedure: str, subject: str) -> Action:
    return Action(label, procedure, (subject, "no" if is_on else "yes"), pressed=is_on)


def peers(entries: Iterable[tuple[str, str, str]], subject: str) -> EntryList:
    """Takes the id, label and status of each, and lights the one that is selected."""
    return EntryList([Entry(*it, "acting" if it[0] == subject else "plain") for it in entries])


def with_health(units: Iterable[Unit], subject: str) -> EntryList:
    return peers(((it.id, it.label, f"{it.hp}/{it.max_hp} health") for it in units), subject)


def player_details(
    position: AnyPosition,
    unit: Unit,
    panel: Panel,
    targets: Iterable[int] = (),
    advice: str = TAP_TO_ATTACK,
) -> Details:
    return Details(
        panel,
        Panel(
            "The players command it", "", [Text(f"Drag it, or tap it and then a hex, to move it. {advice}")]
        ),
        Panel("The party", count(len(position.players), "unit"), [with_health(position.players, unit.id)]),
        [marks.outline(targets, "target")],
    )
