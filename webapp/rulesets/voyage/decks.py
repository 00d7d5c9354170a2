"""V1 to V5: where the cards are, and how they are drawn, discarded and added by Act."""

from collections import Counter
from collections.abc import Generator, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from webapp.engine import Answer, Explainer, Explanation, Flow, Option, Question, Refusal, Rule, Step, chance
from webapp.mechanics import first_failure
from webapp.rulesets.voyage.model import (
    KIND_WORDS,
    LAST_ACT,
    NUMERALS,
    Card,
    Enemy,
    Kind,
    Sea,
    holds_card,
    rules,
)
from webapp.rulesets.voyage.undrawn import explain_cards, released, wanted, why_not_in_deck
from webapp.words import count, listing


@dataclass(frozen=True)
class Draw:
    sea: Sea
    card: Card
    reasons: tuple[str, ...]
    rules: tuple[Rule, ...]
    explainer: Explainer


def is_mixed(sea: Sea) -> bool:
    return sea.voyage.ship_deck == "mixed"


def of_kind(sea: Sea, pile: Iterable[str], kind: Kind) -> list[str]:
    is_wanted = wanted(kind).admits
    return [card_id for card_id in pile if is_wanted(sea.card_by_id[card_id])]


def deck_for(sea: Sea, kind: Kind) -> Sequence[str]:
    return sea.voyage.deck if is_mixed(sea) else of_kind(sea, sea.voyage.deck, kind)


def in_play(sea: Sea) -> Counter[str]:
    return Counter(enemy.card for enemy in sea.foes.values() if enemy.card and holds_card(enemy))


def waiting(sea: Sea) -> list[str]:
    """V2: the cards that are not in the game yet, as listed."""
    placed = in_play(sea) + Counter(sea.voyage.deck) + Counter(sea.voyage.discards)
    return [card.id for card in sea.cards for _ in range(card.count - placed[card.id])]


def contents(sea: Sea, pile: Iterable[str]) -> str:
    """By name, so that it never tells what comes next."""
    names = Counter(sea.card_by_id[card_id].name for card_id in pile)
    return listing(
        [f"{name}\N{NO-BREAK SPACE}×{n}" if n > 1 else name for name, n in sorted(names.items())], most=8
    )


def _shuffle_in(sea: Sea, card_ids: Iterable[str]) -> Sea:
    """A shuffled deck has no order, so equal decks are written alike."""
    deck = (*sea.voyage.deck, *card_ids)
    return sea.with_voyage(deck=tuple(sorted(deck)) if sea.voyage.shuffle else deck)


def deal(sea: Sea) -> Sea:
    """V2, V4: puts into the deck whatever belongs there by now."""
    is_released = released(sea).admits
    due = [card_id for card_id in waiting(sea) if is_released(sea.card_by_id[card_id])]
    if is_mixed(sea):
        return _shuffle_in(sea, due)
    ships, others = of_kind(sea, sea.voyage.discards, "ship"), of_kind(sea, sea.voyage.discards, "on-deck")
    return _shuffle_in(sea.with_voyage(discards=tuple(others)), [*due, *ships])


def discard(sea: Sea, card: Card) -> Sea:
    if card.kind == "ship" and not is_mixed(sea):
        return _shuffle_in(sea, [card.id])
    return sea.with_voyage(discards=(*sea.voyage.discards, card.id))


def taking(sea: Sea, card_id: str, was_discarded: bool = False) -> Sea | None:
    """With one copy out of the deck or the discards, the likelier first. None if neither has one."""
    piles = [("deck", sea.voyage.deck), ("discards", sea.voyage.discards)]
    for name, pile in reversed(piles) if was_discarded else piles:
        if card_id in pile:
            place = pile.index(card_id) if name == "deck" else len(pile) - 1 - pile[::-1].index(card_id)
            return sea.with_voyage(**{name: pile[:place] + pile[place + 1 :]})
    return None


def where_discarded(sea: Sea, enemy: Enemy) -> str:
    if not holds_card(enemy):
        return "It was an extra ship, with no card to discard."
    if sea.card_of(enemy).kind == "ship" and not is_mixed(sea):
        return "Its card is shuffled back into the ship deck."
    return "Its card is discarded."


def can_draw(sea: Sea, kind: Kind) -> bool:
    return bool(of_kind(sea, (*sea.voyage.deck, *sea.voyage.discards), kind))


def draw(sea: Sea, kind: Kind) -> Generator[Question, Answer, Draw]:
    """V3, V5. There must be a card of this kind to be had."""
    passed: list[str] = []
    was_remade = False
    # Had the discards been shuffled as the deck ran out, those discarded since would not be in this draw.
    late = (rules.LATE_RESHUFFLE,) if not deck_for(sea, kind) and len(set(sea.voyage.discards)) > 1 else ()
    while True:
        news = f"{sea.card_by_id[passed[-1]].name} is no {KIND_WORDS[kind]}: discard it. " if passed else ""
        if not deck_for(sea, kind):
            sea, was_remade = _shuffle_in(sea.with_voyage(discards=()), sea.voyage.discards), True
            news += "Shuffle the discards into a new deck. "
        card = yield from _top_card(sea, kind, news, late)
        before, sea = sea, taking(sea, card.id) or sea
        if wanted(kind).admits(card):
            explainer = explain_cards(before, partial(_in_the_draw, before, card))
            drawn = _explained(sea, card, passed, was_remade, explainer)
            return replace(drawn, rules=(*drawn.rules, *late))
        sea = discard(sea, card)
        passed.append(card.id)


def _top_card(sea: Sea, kind: Kind, news: str, late: Sequence[Rule]) -> Generator[Question, Answer, Card]:
    deck = deck_for(sea, kind)
    copies = Counter(deck)
    if not sea.voyage.shuffle or len(copies) == 1:
        return sea.card_by_id[deck[0]]
    name = "ship deck" if kind == "ship" and not is_mixed(sea) else "enemy deck"
    options = [Option(card.id, card.name, weight=copies[card.id]) for card in sea.cards if copies[card.id]]
    text = f"{news}Draw from the {name}. Which card is it?"
    by = rules.SHIP_DECK if kind == "ship" and not is_mixed(sea) else rules.ACTS
    by = rules.DRAWING if len(of_kind(sea, deck, kind)) < len(deck) else by
    return sea.card_by_id[str((yield from chance(text, options, [by, *late])))]


def _in_the_draw(sea: Sea, drawn: Card, card: Card) -> Explanation:
    deck = of_kind(sea, sea.voyage.deck, drawn.kind)
    if card == drawn:
        return Explanation(f"{card.name} is the card that was drawn.", standing="picked")
    if card.id not in deck:
        return why_not_in_deck(sea, card, drawn.kind)
    odds = f"{deck.count(card.id)} of the {len(deck)} {KIND_WORDS[drawn.kind]} cards"
    return Explanation(
        f"{card.name} was {odds} in the deck, but {drawn.name} came up.", rules.ACTS, standing="lost"
    )


def _explained(sea: Sea, card: Card, passed: list[str], was_remade: bool, explainer: Explainer) -> Draw:
    notes = {
        rules.DRAWING: passed and f"Drawn first and discarded: {contents(sea, passed)}.",
        rules.EMPTY_DECK: was_remade and "The deck ran out and was remade from the discards.",
    }
    given = {rule: str(note) for rule, note in notes.items() if note}
    return Draw(sea, card, tuple(given.values()), tuple(given), explainer)


def next_act(sea: Sea) -> Flow[Sea]:
    if sea.voyage.act == LAST_ACT:
        yield Step("note", "Act III is the last, so nothing changes.", sea, rules=(rules.ACTS,))
        return sea
    return (yield from begin_act(sea, sea.voyage.act + 1))


def begin_act(sea: Sea, act: int) -> Flow[Sea]:
    after = deal(sea.with_voyage(act=act))
    added = list((Counter(after.voyage.deck) - Counter(sea.voyage.deck)).elements())
    news = f"Shuffle its {count(len(added), 'card')} into the enemy deck." if added else "It adds no cards."
    yield Step(
        "act",
        f"Act {NUMERALS[after.voyage.act]} begins. {news}",
        after,
        facts={"act": after.voyage.act},
        rules=(rules.ACTS,),
        reasons=(f"New: {contents(sea, added)}.",) if added else (),
        explainers=(explain_cards(after, partial(_in_the_act, after, added)),),
    )
    return after


def _in_the_act(sea: Sea, added: Sequence[str], card: Card) -> Explanation:
    if card.id in added:
        return Explanation(f"{card.name} joins the deck now.", rules.ACTS, standing="picked")
    text = f"{card.name} was in the game before Act {NUMERALS[sea.voyage.act]}, and stays in it."
    return first_failure(card, [released(sea)]) or Explanation(text, rules.ACTS)


def set_ship_deck(sea: Sea, mode: str) -> Flow[Sea]:
    texts = {
        "separate": "The ship cards, with any that were discarded, now make a deck of their own.",
        "mixed": "The ship cards are now shuffled in with the on-deck enemies.",
    }
    if mode not in texts:
        raise Refusal(f'"{mode}" is no way to keep the ship cards; use separate or mixed.')
    sea = deal(sea.with_voyage(ship_deck=mode))
    yield Step("note", texts[mode], sea, rules=(rules.SHIP_DECK,))
    return sea
