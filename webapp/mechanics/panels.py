"""The Unit, Trait and Squad panels that most games fill in the same way."""

from collections.abc import Iterable, Sequence

from webapp.engine import AnyPosition, Details, Json, Panel, Unit, marks
from webapp.engine.display.widgets import Entry, EntryList, RuleList, Stats, Text, Widget
from webapp.words import count

LOWER_ITS_HEALTH = "When it hurts an enemy, lower that enemy’s health."


def unit_panel(position: AnyPosition, unit: Unit, facts: Iterable[str] = (), *more: Widget) -> Panel:
    text = " ".join(facts)
    widgets = [Stats.of(unit), Text(text), *more] if text else [Stats.of(unit), *more]
    return Panel(unit.label, f"on {position.hex_name(unit.at)}", widgets)


def rows_widget(read: Sequence[Json] | None, labels: Sequence[str]) -> RuleList:
    """With the verdicts that the unit last gave them in this turn, if any."""
    return RuleList(read) if read else RuleList.unread(labels)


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
    advice: str = LOWER_ITS_HEALTH,
) -> Details:
    return Details(
        panel,
        Panel(
            "The players command it", "", [Text(f"Drag it, or tap it and then a hex, to move it. {advice}")]
        ),
        Panel("The party", count(len(position.players), "unit"), [with_health(position.players, unit.id)]),
        [marks.outline(targets, "target")],
    )
