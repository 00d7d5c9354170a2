"""What selecting a figure shows: its numbers, how a monster ranks the characters, and its card."""

from collections.abc import Iterator
from dataclasses import replace

from webapp.engine import Details, Panel, marks
from webapp.engine.display.widgets import (
    Action,
    Actions,
    Chart,
    Drawer,
    Entry,
    EntryList,
    Heading,
    NumberInput,
    PatternGrid,
    Stats,
    Tap,
    Text,
    Widget,
)
from webapp.engine.model.fields import LARGEST_NUMBER
from webapp.engine.model.kinds import kind_id, kind_name
from webapp.hexes.areas import span_of, walk_to
from webapp.hexes.patterns import upright_offsets
from webapp.rulesets.focus import cards, ground, order
from webapp.rulesets.focus.drawing import standing
from webapp.rulesets.focus.model import ADJUSTED, ALL, LEAST, Dungeon, Figure, number_on
from webapp.rulesets.focus.phrases import only_if
from webapp.rulesets.focus.thinking import hunt_of, outlook_of
from webapp.words import capitalised, count

_FEWEST_RINGS = 3
_MOST_COMPARED = 12


def details(dungeon: Dungeon, subject: str) -> Details | None:
    if (figure := cards.figure_for(dungeon, subject)) is None:
        return None
    note, underfoot = (
        f"{'elite, ' * figure.elite}on {dungeon.hex_name(figure.at)}",
        ground.controls(dungeon, figure.at),
    )
    if figure.side == "player":
        own = [
            _counter(dungeon.as_played(figure), subject, "initiative"),
            *_against_base(dungeon, figure, subject),
        ]
        return _character_details(
            dungeon, figure, Panel(figure.label, note, [_stats(dungeon, figure), *own, Drawer(underfoot)])
        )
    kin = cards.kin_of(dungeon, figure)
    shared = f", shared by {len(kin)}" if len(kin) > 1 else ""
    card = Panel(
        f"{kind_name(dungeon, figure)} card", f"this round{shared}", [*_card(dungeon, figure, subject)]
    )
    focus, squad = _focus_panel(dungeon, dungeon.as_played(figure)), _kin_panel(dungeon, figure, subject)
    mates = [marks.outline((mate.at for mate in kin if mate.id != subject), "mate")]
    if subject != figure.id:
        return Details(card, focus, squad, mates)
    # Between turns the card is what the players came for, and during one the focus is.
    first, second = (focus, card) if dungeon.turn else (card, focus)
    trait = replace(first, widgets=[*first.widgets, Heading(second.title, second.note), *second.widgets])
    return Details(
        Panel(figure.label, note, [_stats(dungeon, figure), Drawer(underfoot)]), trait, squad, mates
    )


def _kin_panel(dungeon: Dungeon, monster: Figure, subject: str) -> Panel:
    entries = [
        Entry(one.id, one.label, "elite" * one.elite, "acting" if one.id == subject else "plain")
        for own in order.types(dungeon)
        if own.kind == kind_id(monster)
        for one in own.members
    ]
    return Panel("Who plays this card", widgets=[EntryList(entries)])


def _stats(dungeon: Dungeon, figure: Figure) -> Stats:
    """A number that this round's card changes is shown after its base."""
    pairs = zip(Stats.of(figure).values, Stats.of(dungeon.as_played(figure)).values, strict=True)
    return Stats([(name, now if now == base else f"{base}→{now}") for (_, base), (name, now) in pairs])


def _character_details(dungeon: Dungeon, character: Figure, own: Panel) -> Details:
    party = [
        Entry(
            one.id, one.label, f"initiative {one.initiative}", "acting" if one.id == character.id else "plain"
        )
        for one in sorted(map(dungeon.as_played, dungeon.players), key=lambda one: one.initiative)
    ]
    advice = "Drag it, or tap it and then a hex, to move it. Resolve its attacks on the table."
    return Details(
        own,
        Panel("The players command it", widgets=[Text(advice)]),
        Panel("The party", count(len(party), "character"), [EntryList(party)]),
    )


def _focus_panel(dungeon: Dungeon, monster: Figure) -> Panel:
    outlook, hunt = outlook_of(dungeon, monster), hunt_of(dungeon, monster)
    shown, winners = outlook.standings[:_MOST_COMPARED], outlook.focus.winners
    if not shown:
        return Panel("Focus", widgets=[Text("No character is on the board.")])
    focus = hunt.focus if hunt else winners[0] if len(winners) == 1 else None
    rows = [[outlook.name(at), *standing(outlook, at)] for at in shown]
    notes = ["The lowest wins, from left to right. Route is the move to a hex it could attack from."]
    notes += only_if(any("!" in row[1] for row in rows), "Each ! is a harmful hex, which counts first.")
    notes += only_if(more := len(outlook.standings) - len(shown), f"It leaves out {more} more.")
    chart = Chart(
        ["Character", "Route", "Proximity", "Initiative"],
        rows,
        shown.index(focus) if focus in shown else None,
        explains_step=dungeon.turn is not None,
    )
    return Panel("Focus", _vantage(dungeon, monster, outlook.monster.at), [chart, Text(" ".join(notes))])


def _vantage(dungeon: Dungeon, monster: Figure, counted_from: int) -> str:
    if dungeon.plan_of(monster).stage == "begun":
        return f"if {monster.label} acted now"
    return "" if counted_from == monster.at else f"from {dungeon.hex_name(counted_from)}, before its move"


def _counter(played: Figure, subject: str, key: str) -> NumberInput:
    return NumberInput(
        capitalised(key), number_on(played, key), LEAST[key], LARGEST_NUMBER, "card", (subject, key)
    )


def _against_base(dungeon: Dungeon, figure: Figure, subject: str) -> Iterator[Widget]:
    """Its size never changes, so that the controls round it stay under the finger."""
    keys = ("initiative", *(ADJUSTED if figure.side == "enemy" else ()))
    numbers = ", ".join(f"{key}\N{NO-BREAK SPACE}{number_on(figure, key)}" for key in keys)
    yield Text(f"Base: {numbers}.")
    is_base = not dungeon.card_of(figure).given
    yield Actions([Action("Back to base", "clear-card", (subject,), disabled=is_base)], "row")


def _card(dungeon: Dungeon, base: Figure, subject: str) -> Iterator[Widget]:
    """Its controls name what is selected, so the page keeps it selected."""
    monster = dungeon.as_played(base)
    hits_all = monster.targets == ALL
    yield from (_counter(monster, subject, key) for key in LEAST if key != "targets" or not hits_all)
    yield from _against_base(dungeon, base, subject)
    switches = [
        Action(label, "card", (subject, key, "off" if is_on else "on"), pressed=is_on)
        for key, label in cards.SWITCHES.items()
        for is_on in [cards.is_on(monster, key)]
    ]
    everyone = Action("All targets", "card", (subject, "targets", "1" if hits_all else ALL), pressed=hits_all)
    yield Actions([*switches, everyone], "row")
    yield _area_grid(monster, subject)
    if monster.area:
        yield Actions([Action("Clear the area", "area", (subject, cards.NO_AREA))], "row")
    yield Text("A card lasts until the round ends. Base stats are set under Edit.")


def _area_grid(monster: Figure, subject: str) -> PatternGrid:
    """A melee area is laid from the monster, who stands in the middle. A ranged one has no such hex."""
    cells = upright_offsets(monster.area)
    rings = max([_FEWEST_RINGS, *map(span_of, cells)])
    span = range(-rings, rings + 1)
    free = [(q, r) for q in span for r in span if span_of((q, r)) <= rings and (monster.is_ranged or q or r)]
    taps = [Tap(cell, walk_to(cell) or cards.CENTRE) for cell in free]
    label = f"Tap hexes to draw its {'ranged' if monster.is_ranged else 'melee'} area"
    return PatternGrid(label, cells, None if monster.is_ranged else "monster", taps, "area", (subject,))
