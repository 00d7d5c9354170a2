"""R3: drawing each type's ability card, and asking for what a type's data leaves out."""

from dataclasses import replace

from webapp.engine import Answer, Asking, Flow, Option, Refusal, Step, chance, only, report, suggest
from webapp.engine.model.fields import Json
from webapp.rulesets.focus import scenario, standees
from webapp.rulesets.focus.cards import card_words, modifiers
from webapp.rulesets.focus.model import Drawn, Dungeon, Figure, rules
from webapp.rulesets.focus.monsters import Card, Deck, MonsterType, Stats
from webapp.rulesets.focus.phrases import only_if
from webapp.words import listing

_ASKED = {"hp": "health", "move": "move", "attack": "attack", "range": "range (0 for melee)"}
_USUAL_INITIATIVE = 50
_ADJUSTMENTS, _NONE = ("-2", "-1", "+0", "+1", "+2", "+3"), "none"


def roll_results(dungeon: Dungeon) -> list[Answer]:
    cards = [card.id for deck in dungeon.decks for card in deck.cards]
    return [*cards, *modifiers.FACES] if dungeon.monsters else []


def _lacking_stats(dungeon: Dungeon) -> Figure | None:
    return next((it for it in dungeon.enemies if it.monster and not dungeon.stats_of(it)), None)


def _lacking_cards(dungeon: Dungeon) -> list[Figure]:
    """One of each type, in the order of the types. R16: only in Frosthaven does a newcomer's type draw."""
    able = {it.monster: it for it in dungeon.enemies if dungeon.is_frosthaven or it.id not in dungeon.acted}
    return [
        able[kind.id]
        for kind in dungeon.monsters
        if kind.id in able
        and (
            kind.id not in dungeon.this_round.drawn
            if kind.deck
            else dungeon.card_of(able[kind.id]).initiative is None
        )
    ]


def is_unprepared(dungeon: Dungeon) -> bool:
    return dungeon.plays_rounds and bool(_lacking_stats(dungeon) or _lacking_cards(dungeon))


def prepare(dungeon: Dungeon) -> Flow[Dungeon]:
    """So that every monster on the board has stats and a card."""
    dungeon = scenario.without_latecomers(dungeon)
    while monster := _lacking_stats(dungeon):
        dungeon = yield from _ask_stats(dungeon, monster)
    said, traits, cards = [], [], {}
    for monster in _lacking_cards(dungeon):
        kind = dungeon.types[monster.monster or ""]
        if deck := dungeon.deck_of(monster):
            card = yield from _draw(dungeon, kind, deck)
            dungeon, cards[kind.id] = dungeon.with_drawn(kind.id, Drawn(card=card.id)), card.id
            said.append(f"{kind.name} draws {card.initiative}: {card_words.of_card(dungeon, card)}.")
        else:
            dungeon = yield from _ask_card(dungeon, monster, kind)
            said.append(f"{kind.name} acts on {dungeon.card_of(monster).initiative}.")
        traits += only_if(
            (stats := dungeon.stats_of(monster)) and stats.text, f"{kind.name}: “{stats and stats.text}”"
        )
    if said:
        cited = (rules.DRAW, *only_if(len(cards) < len(said), rules.NO_DECK))
        yield Step(
            "draw", " ".join(said), dungeon, facts={"cards": cards}, rules=cited, reasons=tuple(traits)
        )
    return dungeon


def _draw(dungeon: Dungeon, kind: MonsterType, deck: Deck) -> Asking[Card]:
    """The real deck is the truth, so the table may name a card that is among Hexplain's discards."""
    by_id = {card.id: card for card in deck.cards}
    out = [
        it.card
        for key, it in dungeon.this_round.drawn.items()
        if key in dungeon.types and dungeon.types[key].deck == deck.id
    ]
    if dungeon.is_frosthaven and out and out[0] in by_id:
        return by_id[out[0]]
    left = by_id.keys() - {*out, *dungeon.discards.get(deck.id, ())} or by_id.keys() - set(out) or set(by_id)
    options = [
        Option(card.id, f"{card.initiative}: {card_words.of_card(dungeon, card)}", weight=card.id in left)
        for card in sorted(deck.cards, key=lambda card: card.initiative)
    ]
    return by_id[str((yield from chance(f"Which card does {kind.name} draw?", options, [rules.DRAW])))]


def _ask_card(dungeon: Dungeon, monster: Figure, kind: MonsterType) -> Asking[Dungeon]:
    """What is not set by hand already. Its range, its targets and the like are set on its card's panel."""
    text = f"{kind.name} has no deck here. Draw its real card: what is the initiative?"
    initiative = int((yield from report(text, _USUAL_INITIATIVE, rules=[rules.NO_DECK])))
    card = replace(dungeon.card_of(monster), initiative=initiative)
    for key in (it for it in ("move", "attack") if getattr(card, it) is None):
        options = [Option(it, it.replace("-", "−")) for it in _ADJUSTMENTS] + [Option(_NONE, f"No {key}")]
        asked = f"What {key} does {kind.name}’s card give?"
        given = yield from report(asked, "+0", options, rules=[rules.NO_DECK], about="table")
        change: Json = {key: given} if given != _NONE else {"move" if key == "move" else "targets": 0}
        card = replace(card, **change)
    return dungeon.with_card(monster, card)


def _ask_stats(dungeon: Dungeon, monster: Figure) -> Flow[Dungeon]:
    kind = dungeon.types[monster.monster or ""]
    rank = "elite" if monster.elite and not kind.boss else "normal"
    lack, given = f"Hexplain has no stats for {rank} {kind.name} at level {dungeon.options.level}", {}
    for key, word in _ASKED.items():
        text = f"{lack}. What is its {word}?"
        given[key] = int((yield from report(text, getattr(standees.UNTIL_GIVEN, key))))
    stats = Stats(hp=max(1, given["hp"]), move=given["move"], attack=given["attack"], range=given["range"])
    known = replace(kind, elite=stats) if rank == "elite" else replace(kind, normal=stats)
    dungeon = replace(dungeon, monsters=tuple(known if it is kind else it for it in dungeon.monsters))
    units, waiting = (
        tuple(standees.with_stats(dungeon, it) for it in some) for some in (dungeon.units, dungeon.waiting)
    )
    dungeon = replace(dungeon, units=units, waiting=waiting)
    numbers = listing([f"{word.split()[0]} {getattr(stats, key)}" for key, word in _ASKED.items()])
    yield Step("stats", f"{rank.capitalize()} {kind.name} has {numbers}.", dungeon, monster.id)
    return dungeon


def set_card(dungeon: Dungeon, monster: Figure, card_id: str) -> Flow[Dungeon]:
    """For when the real deck gave another card."""
    if (deck := dungeon.deck_of(monster)) is None:
        raise Refusal(f"{monster.label} has no deck.")
    if (card := next((it for it in deck.cards if it.id == card_id), None)) is None:
        raise Refusal(f'Its deck has no card "{card_id}"{suggest(card_id, (it.id for it in deck.cards))}')
    kind = dungeon.types[monster.monster or ""]
    sharing = {kind.id} | {
        key
        for key in dungeon.this_round.drawn
        if dungeon.is_frosthaven and key in dungeon.types and dungeon.types[key].deck == deck.id
    }
    for key in sorted(sharing):
        dungeon = dungeon.with_drawn(key, Drawn(card=card.id))
    for member in (it for it in dungeon.enemies if it.monster in sharing and dungeon.bonus_of(it).lines):
        dungeon = dungeon.with_bonus(member, lines=())
    text = f"{kind.name} plays {card.initiative}: {card_words.of_card(dungeon, card)}."
    return only(Step("draw", text, dungeon, monster.id, {"cards": dict.fromkeys(sorted(sharing), card.id)}))


def discard(dungeon: Dungeon) -> tuple[Dungeon, list[str]]:
    """At the round's end. Also the names of the decks that are shuffled."""
    discards, shuffled = dict(dungeon.discards), []
    for deck in dungeon.decks:
        played = {
            it.card
            for key, it in dungeon.this_round.drawn.items()
            if key in dungeon.types and dungeon.types[key].deck == deck.id
        }
        earlier = discards.pop(deck.id, ())
        # One that was already among them shows that the real deck has been shuffled since.
        used = played if played.intersection(earlier) else played.union(earlier)
        if any(card.reshuffle for card in deck.cards if card.id in played) or used >= {
            card.id for card in deck.cards
        }:
            shuffled.append(deck.name)
        elif used:
            discards[deck.id] = tuple(sorted(used))
    return replace(dungeon, discards=discards), shuffled
