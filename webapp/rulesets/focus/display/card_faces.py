"""A drawn card as the page shows it, worked out for each rank."""

from dataclasses import replace
from itertools import zip_longest

from webapp.engine.display.widgets import DrawnCard, Entry
from webapp.rulesets.focus import standees
from webapp.rulesets.focus.cards import card_lines, card_words
from webapp.rulesets.focus.model import Dungeon, Figure
from webapp.rulesets.focus.phrases import only_if
from webapp.words import capitalised


def _lines(dungeon: Dungeon, monster: Figure) -> list[str]:
    consumed = dungeon.this_round.drawn[monster.monster or ""].consumed
    return [
        capitalised(card_words.of_line(dungeon, replace(shown, only=None))) + " ✓" * (index in consumed)
        if line.only != ("normal" if monster.elite else "elite")
        else "–"
        for index, line in enumerate(card_lines.printed_lines(dungeon, monster))
        for shown in [line if line.bonus else card_lines.worked_out(dungeon, monster, line)]
    ]


def drawn_card(dungeon: Dungeon, members: list[Figure]) -> list[DrawnCard]:
    """Nothing, if their type has drawn none."""
    if (card := dungeon.drawn_card(members[0])) is None:
        return []
    kind = dungeon.types[members[0].monster or ""]
    ranks = (
        standees.with_stats(dungeon, replace(standees.of_type(dungeon, kind), elite=it))
        for it in (False, True)
    )
    known = [it for it in ranks if dungeon.stats_of(it) and not (kind.boss and it.elite)]
    rows = zip_longest(*(_lines(dungeon, it) for it in known), fillvalue="–")
    done = {*dungeon.acted, *(dungeon.turn.done if dungeon.turn else ())}
    is_acting = any(it.id in dungeon.this_round.acting for it in members)
    note = " · ".join([card.name, *only_if(card.reshuffle, "reshuffle")])
    entry = Entry(
        members[0].id,
        kind.name,
        note,
        "acting" if is_acting else "quiet" if all(it.id in done for it in members) else "plain",
    )
    columns = ["Elite" if it.elite else "Normal" for it in known]
    return [
        DrawnCard(entry, dungeon.initiative_of(members[0]), columns, [[*dict.fromkeys(row)] for row in rows])
    ]
