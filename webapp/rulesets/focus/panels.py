"""What selecting a figure shows: its numbers, how a monster ranks the characters, and its card."""

from collections.abc import Iterator
from dataclasses import replace

from webapp.engine import Details, Panel, kinds, marks
from webapp.engine.display.widgets import (
    Action,
    Actions,
    Chart,
    Drawer,
    Heading,
    NumberInput,
    PatternGrid,
    Stats,
    Tap,
    Text,
    Widget,
)
from webapp.engine.model.fields import LARGEST_NUMBER
from webapp.hexes.areas import span_of, walk_to
from webapp.hexes.patterns import upright_offsets
from webapp.hexes.search import NO_ROUTE
from webapp.mechanics import panels, turn_orders
from webapp.rulesets.focus import cards, corrections, initiative
from webapp.rulesets.focus.focus import MonsterActor, actor_of
from webapp.rulesets.focus.model import ADJUSTED, ALL, LEAST, Dungeon, Figure, number_on
from webapp.rulesets.focus.phrases import only_if
from webapp.words import capitalised, count

_FEWEST_RINGS = 3
_MOST_COMPARED = 12


def details(dungeon: Dungeon, subject: str) -> Details | None:
    if (figure := cards.figure_for(dungeon, subject)) is None:
        return None
    if figure.side == "player":
        counter = _counter(dungeon.as_played(figure), subject, "initiative")
        own = _figure_panel(dungeon, figure, counter, *_against_base(dungeon, figure, subject))
        usual = panels.player_details(dungeon, figure, own, advice="Resolve its attacks on the table.")
        return replace(usual, squad=_party_panel(dungeon, figure))
    (members,) = (one.members for one in initiative.types(dungeon) if one.kind == kinds.kind_id(figure))
    note = f"this round, shared by {len(members)}" if len(members) > 1 else "this round"
    card = Panel(f"{kinds.kind_name(dungeon, figure)} card", note, [*_card(dungeon, figure, subject)])
    sharers = panels.peers(((it.id, it.label, "elite" * it.elite) for it in members), subject)
    focus, squad = (
        _focus_panel(dungeon, dungeon.as_played(figure)),
        Panel("Who plays this card", "", [sharers]),
    )
    mates = [marks.outline((mate.at for mate in members if mate.id != subject), "mate")]
    if subject != figure.id:
        return Details(card, focus, squad, mates)
    # Between turns the card is what the players came for, and during one the focus is.
    first, second = (focus, card) if dungeon.turn else (card, focus)
    trait = replace(first, widgets=[*first.widgets, Heading(second.title, second.note), *second.widgets])
    return Details(_figure_panel(dungeon, figure), trait, squad, mates)


def _figure_panel(dungeon: Dungeon, figure: Figure, *more: Widget) -> Panel:
    """A number that this round's card changes is shown after its base."""
    pairs = zip(Stats.of(figure).values, Stats.of(dungeon.as_played(figure)).values, strict=True)
    stats = Stats([(name, now if now == base else f"{base}→{now}") for (_, base), (name, now) in pairs])
    note = f"{'elite, ' * figure.elite}on {dungeon.hex_name(figure.at)}"
    return Panel(figure.label, note, [stats, *more, Drawer(corrections.ground_controls(dungeon, figure.at))])


def _party_panel(dungeon: Dungeon, character: Figure) -> Panel:
    party = sorted(map(dungeon.as_played, dungeon.players), key=lambda it: it.initiative)
    entries = panels.peers(((it.id, it.label, f"initiative {it.initiative}") for it in party), character.id)
    return Panel("The party", count(len(party), "character"), [entries])


def _chart_row(actor: MonsterActor, character: Figure) -> list[str]:
    """A route has a "!" for each harmful hex."""
    route, proximity = "–", actor.ranks[character.at].proximity
    if character.at in actor.best_attack_hexes:
        harm, cost = actor.effort(character)
        route = f"{cost}{'!' * harm if harm < 4 else f'!×{harm}'}"
    return [
        character.label,
        route,
        *only_if(actor.minds_proximity, "–" if proximity == NO_ROUTE else str(proximity)),
        str(character.initiative),
    ]


def _focus_panel(dungeon: Dungeon, monster: Figure) -> Panel:
    if not dungeon.players:
        return Panel("Focus", widgets=[Text("No character is on the board.")])
    actor, intent = actor_of(dungeon, monster), dungeon.intent_of(monster)
    able = turn_orders.in_order(actor.focus.candidates, [*actor.focus_criteria])
    unable = (it for it in actor.position.players if it.at not in actor.best_attack_hexes)
    shown = [*able, *sorted(unable, key=lambda it: it.at)][:_MOST_COMPARED]
    focus = [it for it in actor.focus.winners if it.id == intent.focus or not actor.focus.is_open]
    rows = [_chart_row(actor, it) for it in shown]
    notes = ["The lowest wins, from left to right. Route is the move to a hex it could attack from."]
    notes += only_if(any("!" in row[1] for row in rows), "Each ! is a harmful hex, which counts first.")
    notes += only_if(more := len(dungeon.players) - len(shown), f"It leaves out {more} more.")
    lit = next((row for row, it in enumerate(shown) if it in focus), None)
    headings = ["Character", "Route", *only_if(actor.minds_proximity, "Proximity"), "Initiative"]
    chart = Chart(headings, rows, lit, explains_step=bool(dungeon.turn))
    moved = f"from {dungeon.hex_name(actor.unit.at)}, before its move" * (actor.unit.at != monster.at)
    note = f"if {monster.label} acted now" if intent.stage == "begun" else moved
    return Panel("Focus", note, [chart, Text(" ".join(notes))])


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
        for key, (label, _, _) in cards.SWITCHES.items()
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
