"""What selecting a hero, a foe, an adventure or loot shows."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from webapp.engine import Details, Json, Mark, Panel, marks
from webapp.engine.display.widgets import Action, Actions, Entry, EntryList, RuleList, Stats, Text, Widget
from webapp.engine.model.checks import why_unstandable
from webapp.rulesets.skirmish import controls
from webapp.rulesets.skirmish.adventure_goal import why_invalid
from webapp.rulesets.skirmish.goals import TABLE_OF, options_of
from webapp.rulesets.skirmish.model import HOLDERS, ROWS, Adventure, Fighter, Loot, Skirmish, worth
from webapp.rulesets.skirmish.overview import markers
from webapp.rulesets.skirmish.prizes import holdings
from webapp.rulesets.skirmish.rows import acting_in, acting_order, goal_of
from webapp.words import capitalised, hexes, listing

_LOOT_RULE = Text(
    "A foe with the Special goal takes the richest loot in reach. A gold counts 1, and a card 2."
)


def details(game: Skirmish, subject: str, rows: Sequence[Json] | None) -> Details | None:
    if unit := game.by_id.get(subject):
        return _hero(game, unit) if unit.side == "player" else _foe(game, unit, rows)
    for adventure in game.adventures:
        if subject == game.id_of(adventure):
            return _adventure(game, adventure)
    return next((_loot(game, loot) for loot in game.loot if subject == game.id_of(loot)), None)


def _facts(game: Skirmish, unit: Fighter) -> Iterator[str]:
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


def _unit_panel(game: Skirmish, unit: Fighter) -> Panel:
    widgets: list[Widget] = [Stats.of(unit)]
    widgets += [Text(facts)] if (facts := " ".join(_facts(game, unit))) else []
    if unit.side == "player" and (loot := game.loot_at(unit.at)):
        widgets.append(Actions([Action("Take the loot", "take-loot", [unit.id], holdings(loot))]))
    return Panel(unit.label, f"on {game.hex_name(unit.at)}", [*widgets, controls.unit_controls(game, unit)])


def _peers_panel(title: str, peers: Sequence[Entry], subject: str) -> Panel:
    lit = [replace(peer, tone="acting") if peer.subject == subject else peer for peer in peers]
    return Panel(title, widgets=[EntryList(lit)])


def _with_health(units: Sequence[Fighter]) -> list[Entry]:
    return [Entry(unit.id, unit.label, f"{unit.hp}/{unit.max_hp} health") for unit in units]


def _prizes_panel(game: Skirmish, subject: str) -> Panel:
    peers = [Entry(marker.id, marker.label, f"on {marker.at}") for marker in markers(game)]
    return _peers_panel("Adventures and loot", peers, subject)


def _hero(game: Skirmish, hero: Fighter) -> Details:
    advice = "Drag it, or tap it and then a hex, to move it. When it hurts a foe, lower that foe’s health."
    return Details(
        _unit_panel(game, hero),
        Panel("The players command it", widgets=[Text(advice)]),
        _peers_panel("The heroes", _with_health(game.players), hero.id),
    )


def _foe(game: Skirmish, foe: Fighter, rows: Sequence[Json] | None) -> Details:
    row = next(row for row in ROWS if foe in acting_in(game, row))
    drawn: list[Mark] = [marks.outline([mate.at for mate in acting_in(game, row) if mate is not foe], "mate")]
    if foe.aura:
        around = filter(game.board.exists, game.board.grid.within(foe.at, foe.aura.radius))
        drawn.append(marks.area(around, "watch", f"{foe.label}’s aura"))
    squad = _peers_panel(f"{row.title()} row", _with_health(acting_in(game, row)), foe.id)
    return Details(_unit_panel(game, foe), _goal_panel(game, foe, rows), squad, drawn)


def _goal_panel(game: Skirmish, foe: Fighter, rows: Sequence[Json] | None) -> Panel:
    if (goal := goal_of(game, foe)) is None:
        return Panel(
            "No goal yet",
            widgets=[Text("The Luck drawn at the start of the foes’ turn gives each row a goal.")],
        )
    if rows is None:
        rows = RuleList.unread([option.label for option in options_of(foe, goal, game.is_dome(foe.at))]).rows
    widgets: list[Widget] = []
    for name, grouped in groupby(rows, lambda row: TABLE_OF.get(row["label"], "Then")):
        group = list(grouped)
        is_fallback = name == "Attack" != goal.title()
        if is_fallback and group[0]["state"] == "unread":
            widgets.append(Text("With none of these, it uses the Attack goal."))
            continue
        if widgets or name != goal.title():
            widgets.append(Text("", "So it uses the Attack goal:" if is_fallback else f"{name}:"))
        widgets.append(RuleList(group))
    source = "as a minion" if foe.is_minion else f"by Luck {game.skirmish.luck}"
    return Panel(f"{goal.title()} goal", source, widgets)


def _adventure(game: Skirmish, adventure: Adventure) -> Details:
    state = f"{capitalised(HOLDERS[adventure.holder])}."
    values = [("rating", str(adventure.rating)), ("gold to pay", str(adventure.pay))]
    odds = [
        Entry(foe.id, foe.label, why_invalid(game, adventure, foe) or f"skill {foe.skill}")
        for foe in acting_order(game)
        if not foe.is_minion
    ]
    rule = Text("A foe passes over it if its skill is more than 2 below the rating, or if it cannot pay.")
    return Details(
        Panel(
            capitalised(adventure.name or "adventure"),
            f"on {game.hex_name(adventure.at)}",
            [Stats(values), Text("", state), controls.adventure_controls(game, adventure)],
        ),
        Panel("Who could take it", widgets=[rule, EntryList(odds)]),
        _prizes_panel(game, game.id_of(adventure)),
    )


def _loot(game: Skirmish, loot: Loot) -> Details:
    return Details(
        Panel(
            "Loot",
            f"on {game.hex_name(loot.at)}",
            [
                Text(f"{capitalised(holdings(loot))}, worth {worth(loot)}."),
                *controls.loot_controls(game, loot),
            ],
        ),
        Panel("Who wants it", widgets=[_LOOT_RULE]),
        _prizes_panel(game, game.id_of(loot)),
    )


def open_hex(game: Skirmish, at: int, usual: Panel) -> Details:
    """The panel that every ruleset has for a hex, with a way to put loot down."""
    is_free = not (game.loot_at(at) or why_unstandable(game.board, at))
    put = [Actions([controls.put_loot(game.hex_name(at))], "row")] if is_free else []
    return Details(
        replace(usual, widgets=[*put, *usual.widgets]),
        Panel("Loot", widgets=[_LOOT_RULE]),
        _prizes_panel(game, ""),
        [marks.outline([at], "selected")],
    )
