"""What the page always shows: tokens, doors, the round's cards, the elements and the turn order."""

from dataclasses import replace

from webapp.engine import ActingGroup, Marker, Panel, Participant, Token, kinds
from webapp.engine.display.widgets import (
    Action,
    Entry,
    EntryList,
    Gauge,
    Gauges,
    NumberInput,
    Text,
    Widget,
)
from webapp.engine.model.fields import LARGEST_NUMBER
from webapp.rulesets.focus.cards import hand_set, modifiers
from webapp.rulesets.focus.deciding import initiative
from webapp.rulesets.focus.display import card_faces, controls
from webapp.rulesets.focus.fields import ELEMENTS
from webapp.rulesets.focus.model import Dungeon, Figure
from webapp.rulesets.focus.phrases import only_if
from webapp.rulesets.focus.playing import rounds
from webapp.words import count, listing

_MOST_LISTED = 8
_ELEMENT_COLOURS = ("#c8401a", "#1479b0", "#667085", "#3f7d20", "#a87900", "#35245e")
DOOR = "door:"
"""Begins a door's id, before its hex."""


def _token(dungeon: Dungeon, figure: Figure) -> Token:
    kind = dungeon.types.get(figure.monster or "")
    rank = "boss" if kind and kind.boss else "elite" if figure.elite else "normal"
    conditions = [figure.word_for(it.name) for it in figure.conditions]
    return Token.of(dungeon, figure, rank=rank, conditions=conditions)


def tokens(dungeon: Dungeon) -> list[Token]:
    return [_token(dungeon, dungeon.as_played(figure)) for figure in dungeon.units]


def markers(dungeon: Dungeon) -> list[Marker]:
    names = (dungeon.hex_name(at) for at in dungeon.doors if at not in dungeon.hidden)
    return [Marker(DOOR + name, "Closed door", name, "closed-door", "neutral") for name in names]


def table_panels(dungeon: Dungeon) -> list[Panel]:
    if not dungeon.plays_rounds:
        by_hand = _cards_set_by_hand(dungeon)
        return [
            *only_if(by_hand, Panel("Monster cards", widgets=by_hand, on_tv=True)),
            *_initiative_panel(dungeon),
            Panel("Edition", dungeon.edition.name),
        ]
    inputs = [controls.initiative_input(dungeon, it, it.label) for it in dungeon.characters[:_MOST_LISTED]]
    drawn = [it for one in initiative.types(dungeon) for it in card_faces.drawn_card(dungeon, one.members)]
    edition = f"{dungeon.edition.name}, level {dungeon.options.level}."
    played = [*drawn, *_cards_set_by_hand(dungeon)]
    return [
        *only_if(controls.is_choosing(dungeon), Panel("Initiative", widgets=inputs)),
        *only_if(played, Panel("Monster cards", widgets=[*played, _modifier_deck(dungeon)], on_tv=True)),
        Panel("Elements", widgets=[_elements(dungeon)], on_tv=True),
        *only_if(not played, Panel("Edition", widgets=[Text(edition)])),
    ]


def _cards_set_by_hand(dungeon: Dungeon) -> list[Widget]:
    entries = [
        Entry(name, name, hand_set.summary(dungeon, one) or "base stats")
        for name, one in sorted(hand_set.holders(dungeon).items())
        if not dungeon.deck_of(one)
    ]
    hint = [] if dungeon.turn else [Text("Pick a card to set it for this round.")]
    return [EntryList(entries), *hint] if entries else []


def _elements(dungeon: Dungeon) -> Gauges:
    """A tap infuses an inert one, and consumes any other."""
    gauges = []
    for element, colour in zip(ELEMENTS, _ELEMENT_COLOURS, strict=True):
        state = dungeon.elements.get(element)
        action = Action(
            element.capitalize(), "element", (element, "inert" if state else "strong"), state or "inert"
        )
        gauges.append(
            Gauge(element, colour, "full" if state == "strong" else "half" if state else "empty", action)
        )
    return Gauges(gauges)


def _modifier_deck(dungeon: Dungeon) -> Text:
    deck = dungeon.modifiers
    added = [
        count(many, noun) for many, noun in ((deck.curses, "curse"), (deck.blessings, "blessing")) if many
    ]
    left = count(modifiers.cards_left(deck).total(), "modifier")
    return Text(f"The monsters have {left} left{f', with {listing(added)}' * bool(added)}.")


def _initiative_panel(dungeon: Dungeon) -> list[Panel]:
    if len(dungeon.players) > _MOST_LISTED:
        return [Panel("Initiative", widgets=[Text("Pick a character to set its initiative for this round.")])]
    counters = [
        NumberInput(one.label, one.initiative, 0, LARGEST_NUMBER, "card", (one.id, "initiative"))
        for one in map(dungeon.as_played, dungeon.players)
    ]
    return only_if(counters, Panel("Initiative", widgets=[*counters, Text("A change lasts for this round.")]))


def acting_groups(dungeon: Dungeon) -> list[ActingGroup]:
    """Those whose initiative is not known yet come last."""
    begun, types = dungeon.turn.kind if dungeon.turn else None, initiative.types(dungeon)
    open_on = [one.initiative for one in types if one.waiting and one.kind != begun]

    def of_party(group: list[Figure]) -> tuple[int | None, ActingGroup]:
        owner = dungeon.by_id[group[0].owner or group[0].id]
        is_asked = dungeon.plays_rounds and (dungeon.turn is None or dungeon.turn.stops)
        number = dungeon.card_of(owner).initiative if is_asked else dungeon.initiative_of(owner)
        return number, ActingGroup.of(owner.label, group, "" if number is None else f"initiative {number}")

    def of_type(one: initiative.Type) -> tuple[int | None, ActingGroup]:
        first = one.members[0]
        is_known = not first.monster or dungeon.drawn_card(first) or one.initiative
        is_tied = one.waiting and one.kind != begun and open_on.count(one.initiative) > 1
        note = f"initiative {one.initiative}{', tied' if is_tied else ''}" if is_known else ""
        members = [Participant(it.id, it.label, "elite" * it.elite) for it in one.members]
        return one.initiative if is_known else None, ActingGroup(
            kinds.kind_name(dungeon, first), members, note
        )

    groups = [*map(of_party, initiative.party(dungeon)), *map(of_type, types)]
    ordered = [group for _, group in sorted(groups, key=lambda it: (it[0] is None, it[0] or 0))]
    return ordered if dungeon.turn or not dungeon.this_round.acting else _with_whose_turn(dungeon, ordered)


def _with_whose_turn(dungeon: Dungeon, groups: list[ActingGroup]) -> list[ActingGroup]:
    """The engine marks who acts and who is next only in the enemies' turns."""
    if (character := rounds.acting_character(dungeon)) is None:
        return groups
    waiting = (
        it.id for group in groups for it in group.members if it.id not in (*dungeon.acted, character.id)
    )
    notes = {character.id: "acting", next(waiting, ""): "next"}
    return [
        replace(group, members=[it._replace(note=notes.get(it.id, it.note)) for it in group.members])
        for group in groups
    ]
