"""What selecting a figure shows: its numbers, how a monster ranks the characters, and its card."""

from collections.abc import Iterator, Sequence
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
from webapp.rulesets.focus.cards import card_words, hand_set
from webapp.rulesets.focus.cards.card_lines import as_planned
from webapp.rulesets.focus.deciding import initiative
from webapp.rulesets.focus.deciding.focus import MonsterActor, actor_of
from webapp.rulesets.focus.display import card_faces, controls, overview
from webapp.rulesets.focus.fields import AFFLICTIONS, ALL
from webapp.rulesets.focus.model import ADJUSTED, LEAST, Dungeon, Figure, number_on
from webapp.rulesets.focus.monsters import Action as Line
from webapp.rulesets.focus.phrases import only_if
from webapp.rulesets.focus.playing import blows, corrections
from webapp.words import capitalised, count, listing

_FEWEST_RINGS = 3
_MOST_COMPARED = 12


def details(dungeon: Dungeon, subject: str) -> Details | None:
    if door := next((it for it in overview.markers(dungeon) if it.id == subject), None):
        rule = Text("Monsters treat it as a wall. A character who moves onto it opens it.")
        own = Panel(door.label, f"on {door.at}", controls.of_hex(dungeon, dungeon.board.grid.parse(door.at)))
        return Details(own, Panel("Doors", widgets=[rule]), _party_panel(dungeon, subject))
    if (figure := hand_set.figure_for(dungeon, subject)) is None:
        return None
    return _of_monster(dungeon, figure, subject) if figure.side == "enemy" else _of_ally(dungeon, figure)


def _of_ally(dungeon: Dungeon, figure: Figure) -> Details:
    party = _party_panel(dungeon, figure.id)
    if figure.owner:
        return Details(
            _figure_panel(dungeon, figure), _focus_panel(dungeon, as_planned(dungeon, figure)), party
        )
    if controls.is_choosing(dungeon):
        own = _figure_panel(dungeon, figure, controls.initiative_input(dungeon, figure, "Initiative"))
    else:
        counter = _counter(dungeon.as_played(figure), figure.id, "initiative")
        in_a_round = dungeon.plays_rounds
        more = [] if in_a_round else [counter, *_against_base(dungeon, figure, figure.id)]
        own = _figure_panel(dungeon, figure, *more, in_drawer=only_if(in_a_round, counter))
    advice = "Tap a monster to attack it." if dungeon.plays_rounds else "Resolve its attacks on the table."
    return replace(panels.player_details(dungeon, figure, own, advice=advice), squad=party)


def _of_monster(dungeon: Dungeon, figure: Figure, subject: str) -> Details:
    (members,) = (one.members for one in initiative.types(dungeon) if one.kind == kinds.kind_id(figure))
    note = f"this round, shared by {len(members)}" if len(members) > 1 else "this round"
    if has_deck := dungeon.deck_of(figure):
        shown: list[Widget] = [*card_faces.drawn_card(dungeon, members)] or [Text("It is not drawn yet.")]
    else:
        shown = [*_card(dungeon, figure, subject)]
    card = Panel(f"{kinds.kind_name(dungeon, figure)} card", note, shown)
    sharers = panels.peers(((it.id, it.label, "elite" * it.elite) for it in members), subject)
    focus, squad = (
        _focus_panel(dungeon, as_planned(dungeon, figure)),
        Panel("Who plays this card", "", [sharers]),
    )
    mates = [marks.outline((mate.at for mate in members if mate.id != subject), "mate")]
    if subject != figure.id:
        return Details(card, focus, squad, mates)
    # Between turns a card to set is what the players came for, and during one the focus is.
    first, second = (focus, card) if dungeon.turn and not has_deck else (card, focus)
    trait = replace(first, widgets=[*first.widgets, Heading(second.title, second.note), *second.widgets])
    return Details(
        _figure_panel(dungeon, figure, in_drawer=[*controls.other_cards(dungeon, figure)]),
        trait,
        squad,
        mates,
    )


def _traits(dungeon: Dungeon, figure: Figure) -> str:
    """What its numbers leave out."""
    own = (
        f"retaliate {n}" + f" at range {far}" * (far > 1) for n, far in blows.retaliations(dungeon, figure)
    )
    said = only_if(retaliates := listing([*own]), f"It has {retaliates}.")
    if stats := dungeon.stats_of(figure):
        line = Line(
            targets=stats.targets,
            pierce=stats.pierce,
            push=stats.push,
            pull=stats.pull,
            conditions=stats.conditions,
        )
        added = ", ".join(filter(None, [card_words.of_line(dungeon, line), "advantage" * stats.advantage]))
        immune = listing([AFFLICTIONS.get(it, it) for it in stats.immune])
        said += [
            *only_if(added, f"Its attacks have {added}."),
            *only_if(immune, f"It is immune to {immune}."),
            stats.text,
        ]
    return " ".join(said).strip()


def _figure_panel(dungeon: Dungeon, figure: Figure, *more: Widget, in_drawer: Sequence[Widget] = ()) -> Panel:
    """A number that changes for this round is shown after its base."""
    played = as_planned(dungeon, figure) if dungeon.drawn_card(figure) else dungeon.as_played(figure)
    pairs = zip(
        Stats.of(figure).values,
        Stats.of(replace(played, defence=blows.shield_of(dungeon, figure))).values,
        strict=True,
    )
    by_cards = ("move", "fly", "range", "attack") if dungeon.goes_by_cards(figure) else ()
    stats = Stats(
        [
            (name.replace("defence", "shield"), now if now == base else f"{base}→{now}")
            for (_, base), (name, now) in pairs
            if name not in by_cards
        ]
    )
    note, traits = f"{'elite, ' * figure.elite}on {dungeon.hex_name(figure.at)}", _traits(dungeon, figure)
    actions = controls.turn_actions(dungeon, figure)
    # A character's are many, and a tap on the board does the same.
    shown, put_away = (
        (actions, []) if figure.side == "enemy" else ([], [*only_if(actions, Heading("Its turn")), *actions])
    )
    health, ground = controls.heal_or_damage(dungeon, figure), corrections.ground_controls(dungeon, figure.at)
    inside = [
        *panels.buttons(health[1:]),
        *controls.of_figure(dungeon, figure),
        *in_drawer,
        *ground,
        *put_away,
    ]
    drawer = Drawer(inside, health[:1])
    return Panel(figure.label, note, [stats, *only_if(traits, Text(traits)), *more, *shown, drawer])


def _party_panel(dungeon: Dungeon, subject: str) -> Panel:
    def status(figure: Figure) -> str:
        is_known = not dungeon.plays_rounds or dungeon.card_of(figure).initiative is not None
        return (
            f"initiative {dungeon.initiative_of(figure)}"
            if is_known
            else f"{figure.hp}/{figure.max_hp} health"
        )

    party = sorted(dungeon.players, key=dungeon.initiative_of)
    entries = panels.peers(((it.id, it.label, status(it)) for it in party), subject)
    return Panel("The party", count(len(dungeon.characters), "character"), [entries])


def _chart_row(actor: MonsterActor, character: Figure) -> list[str]:
    """A route has a "!" for each harmful hex."""
    route, proximity = "–", actor.ranks[character.at].proximity
    if actor.has_attack_hex(character.at):
        harm, cost = actor.effort(character)
        route = f"{cost}{'!' * harm if harm < 4 else f'!×{harm}'}"
    return [
        character.label,
        route,
        *only_if(actor.minds_proximity, "–" if proximity == NO_ROUTE else str(proximity)),
        str(character.initiative),
    ]


def _focus_panel(dungeon: Dungeon, monster: Figure) -> Panel:
    foe = "monster" if monster.owner else "character"
    if not dungeon.foes_of(monster):
        return Panel("Focus", widgets=[Text(f"No {foe} is on the board.")])
    actor, intent = actor_of(dungeon, monster), dungeon.intent_of(monster)
    able = turn_orders.in_order(actor.focus_among_all.candidates, [*actor.focus_criteria])
    unable = (it for it in actor.position.players if not actor.has_attack_hex(it.at))
    shown = [*able, *sorted(unable, key=lambda it: it.at)][:_MOST_COMPARED]
    focus = [it for it in actor.focus.winners if it.id == intent.focus or not actor.focus.is_open]
    rows = [_chart_row(actor, it) for it in shown]
    notes = ["The lowest wins, from left to right. Route is the move to a hex it could attack from."]
    notes += only_if(any("!" in row[1] for row in rows), "Each ! is a harmful hex, which counts first.")
    notes += only_if(more := len(actor.position.players) - len(shown), f"It leaves out {more} more.")
    lit = next((row for row, it in enumerate(shown) if it in focus), None)
    headings = [foe.capitalize(), "Route", *only_if(actor.minds_proximity, "Proximity"), "Initiative"]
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
        for key, (label, _, _) in hand_set.SWITCHES.items()
        for is_on in [hand_set.is_on(monster, key)]
    ]
    everyone = Action("All targets", "card", (subject, "targets", "1" if hits_all else ALL), pressed=hits_all)
    yield Actions([*switches, everyone], "row")
    yield _area_grid(monster, subject)
    if monster.area:
        yield Actions([Action("Clear the area", "area", (subject, hand_set.NO_AREA))], "row")
    yield Text("A card lasts until the round ends. Base stats are set under Edit.")


def _area_grid(monster: Figure, subject: str) -> PatternGrid:
    """A melee area is laid from the monster, who stands in the middle. A ranged one has no such hex."""
    cells = upright_offsets(monster.area)
    rings = max([_FEWEST_RINGS, *map(span_of, cells)])
    span = range(-rings, rings + 1)
    free = [(q, r) for q in span for r in span if span_of((q, r)) <= rings and (monster.is_ranged or q or r)]
    taps = [Tap(cell, walk_to(cell) or hand_set.CENTRE) for cell in free]
    label = f"Tap hexes to draw its {'ranged' if monster.is_ranged else 'melee'} area"
    return PatternGrid(label, cells, None if monster.is_ranged else "monster", taps, "area", (subject,))
