"""What selecting a hero, a foe, an adventure or loot shows."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from webapp.engine import Details, Json, Panel, marks
from webapp.engine.display.widgets import Action, Actions, Entry, EntryList, RuleList, Stats, Text, Widget
from webapp.mechanics import panels
from webapp.rulesets.skirmish import controls
from webapp.rulesets.skirmish.adventure_goal import why_invalid
from webapp.rulesets.skirmish.goals import TABLES, options_of
from webapp.rulesets.skirmish.model import HOLDERS, Adventure, Figure, Loot, Skirmish, worth
from webapp.rulesets.skirmish.overview import markers
from webapp.rulesets.skirmish.prizes import holdings
from webapp.rulesets.skirmish.rows import acting_in, acting_order, goal_of, row_of
from webapp.words import capitalised, hexes, listing

_TABLE_OF = {label: table for table, options in TABLES.items() for label in options}
"""Rows that a foe has read are stored with only their labels."""
_HEADINGS = {"first": "Whatever its goal", "last": "In any case", "": "Then"}


def details(game: Skirmish, subject: str, rows: Sequence[Json] | None) -> Details | None:
    if (unit := game.by_id.get(subject)) and unit.side == "player":
        return panels.player_details(game, unit, _unit_panel(game, unit))
    if unit:
        return _foe(game, unit, rows)
    prizes: list[Adventure | Loot] = [*game.adventures, *game.loot]
    if (prize := next((it for it in prizes if game.id_of(it) == subject), None)) is None:
        return None
    peers = panels.peers(((it.id, it.label, f"on {it.at}") for it in markers(game)), subject)
    own = _loot(game, prize) if isinstance(prize, Loot) else _adventure(game, prize)
    return Details(*own, Panel("Adventures and loot", widgets=[peers]))


def _facts(game: Skirmish, unit: Figure) -> Iterator[str]:
    if unit.side == "enemy":
        yield f"Skill {unit.skill}."
    if worth(unit):
        yield f"It holds {holdings(unit)}."
    if game.is_dome(unit.at):
        yield "In a Dome it is unseen, and next to nothing."
    if unit.minions:
        yield f"It can unleash {listing([minion.label for minion in unit.minions])}."
    if unit.aura:
        yield f"Its {'helpful' if unit.aura.helpful else 'harmful'} aura reaches {hexes(unit.aura.radius)}."
    if unit.special:
        used = " (used)" if unit.special.used else ""
        yield f"Once a game{used}, within {hexes(unit.special.radius)}: {unit.special.text or 'its ability.'}"


def _unit_panel(game: Skirmish, unit: Figure) -> Panel:
    loot = game.loot_at(unit.at) if unit.side == "player" else None
    take = [Actions([Action("Take the loot", "take-loot", [unit.id], holdings(loot))])] if loot else []
    return panels.unit_panel(game, unit, _facts(game, unit), *take, controls.unit_controls(game, unit))


def _foe(game: Skirmish, foe: Figure, rows: Sequence[Json] | None) -> Details:
    mates = acting_in(game, row := row_of(game, foe))
    drawn = [marks.outline([mate.at for mate in mates if mate is not foe], "mate")]
    if foe.aura:
        drawn.append(marks.area(game.around(foe.at, foe.aura.radius), "watch", f"{foe.label}’s aura"))
    squad = Panel(f"{row.title()} row", widgets=[panels.with_health(mates, foe.id)])
    return Details(_unit_panel(game, foe), _goal_panel(game, foe, rows), squad, drawn)


def _goal_panel(game: Skirmish, foe: Figure, rows: Sequence[Json] | None) -> Panel:
    if (goal := goal_of(game, foe)) is None:
        wait = Text("The Luck drawn at the start of the foes’ turn gives each row a goal.")
        return Panel("No goal yet", widgets=[wait])
    rows = panels.rows_widget(rows, [label for _, label in options_of(game, foe, goal)]).rows
    widgets: list[Widget] = []
    for table, grouped in groupby(rows, lambda row: _TABLE_OF.get(row["label"], "")):
        group, is_fallback = list(grouped), table == "attack" != goal
        if is_fallback and group[0]["state"] == "unread":
            widgets.append(Text("With none of these, it uses the Attack goal."))
            continue
        if widgets or table != goal:
            heading = "So it uses the Attack goal" if is_fallback else _HEADINGS.get(table, table.title())
            widgets.append(Text("", f"{heading}:"))
        widgets.append(RuleList(group))
    source = "as a minion" if foe.is_minion else f"by Luck {game.skirmish.luck}"
    return Panel(f"{goal.title()} goal", source, widgets)


def _adventure(game: Skirmish, adventure: Adventure) -> tuple[Panel, Panel]:
    state = f"{capitalised(HOLDERS[adventure.holder])}."
    values = [("rating", str(adventure.rating)), ("gold to pay", str(adventure.pay))]
    odds = [
        Entry(foe.id, foe.label, why_invalid(game, adventure, foe) or f"skill {foe.skill}")
        for foe in acting_order(game)
        if not foe.is_minion
    ]
    rule = Text("A foe passes over it if its skill is more than 2 below the rating, or if it cannot pay.")
    widgets = [Stats(values), Text("", state), controls.adventure_controls(game, adventure)]
    own = Panel(capitalised(adventure.name or "adventure"), f"on {game.hex_name(adventure.at)}", widgets)
    return own, Panel("Who could take it", widgets=[rule, EntryList(odds)])


def _loot(game: Skirmish, loot: Loot) -> tuple[Panel, Panel]:
    widgets = [
        Text(f"{capitalised(holdings(loot))}, worth {worth(loot)}."),
        *controls.loot_controls(game, loot),
    ]
    rule = Text("A foe with the Special goal takes the richest loot in reach. A gold counts 1, and a card 2.")
    return Panel("Loot", f"on {game.hex_name(loot.at)}", widgets), Panel("Who wants it", widgets=[rule])
