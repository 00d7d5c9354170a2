"""V1 to V5: where the cards are, and how they are drawn, discarded and added by Act.

No answer tells more than the decks' panel shows, and so never what comes next.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import partial

from webapp.engine import Asking, Explainer, Explanation, Flow, Query, Rationale, Step, only
from webapp.mechanics import DrawPile, draw_piles
from webapp.rulesets.voyage.model import (
    LAST_ACT,
    NUMERALS,
    CardKind,
    Enemy,
    EnemyCard,
    Sea,
    holds_card,
    rules,
)
from webapp.words import count

_KIND_WORDS: dict[CardKind, str] = {"on-deck": "on-deck enemy", "ship": "ship"}


def of_kind(sea: Sea, pile: Iterable[str], kind: CardKind) -> list[str]:
    return [card_id for card_id in pile if sea.card_by_id[card_id].kind == kind]


def deck_for(sea: Sea, kind: CardKind) -> Sequence[str]:
    return of_kind(sea, sea.voyage.deck, kind) if sea.voyage.has_ship_deck else sea.voyage.deck


def in_ship_deck(sea: Sea, kind: CardKind) -> bool:
    """V4: such cards are never among the discards."""
    return kind == "ship" and sea.voyage.has_ship_deck


def is_released(sea: Sea, card_id: str) -> bool:
    return (sea.card_by_id[card_id].act or 1) <= sea.voyage.act


def in_play(sea: Sea) -> Counter[str]:
    return Counter(enemy.card or "" for enemy in sea.all_enemies.values() if holds_card(enemy))


def waiting(sea: Sea) -> list[str]:
    """V2: the cards that are not in the game yet, as listed."""
    placed = in_play(sea) + Counter(sea.voyage.deck) + Counter(sea.voyage.discards)
    return [card.id for card in sea.cards for _ in range(card.count - placed[card.id])]


def contents(sea: Sea, pile: Iterable[str]) -> str:
    return draw_piles.contents(sea.card_by_id[card_id].name for card_id in pile)


def _shuffle_in(sea: Sea, card_ids: Iterable[str]) -> Sea:
    """A shuffled deck has no order, so equal decks are written alike."""
    deck = (*sea.voyage.deck, *card_ids)
    return sea.with_voyage(deck=tuple(sorted(deck)) if sea.voyage.shuffle else deck)


def deal(sea: Sea) -> Sea:
    """V2, V4: puts into the deck whatever belongs there by now."""
    due = [card_id for card_id in waiting(sea) if is_released(sea, card_id)]
    if sea.voyage.has_ship_deck:
        due += of_kind(sea, sea.voyage.discards, "ship")
        sea = sea.with_voyage(discards=tuple(of_kind(sea, sea.voyage.discards, "on-deck")))
    return _shuffle_in(sea, due)


def discard(sea: Sea, card: EnemyCard) -> Sea:
    if in_ship_deck(sea, card.kind):
        return _shuffle_in(sea, [card.id])
    return sea.with_voyage(discards=(*sea.voyage.discards, card.id))


def where_discarded(sea: Sea, enemy: Enemy) -> str:
    if not holds_card(enemy):
        return "It was an extra ship, with no card to discard."
    goes_back = in_ship_deck(sea, sea.card_of(enemy).kind)
    return f"Its card is {'shuffled back into the ship deck' if goes_back else 'discarded'}."


def taking(sea: Sea, card_id: str, was_discarded: bool = False) -> Sea | None:
    """With one copy out of the deck or the discards, the likelier first. None if neither has one."""
    piles = [("deck", sea.voyage.deck), ("discards", sea.voyage.discards)]
    for name, pile in reversed(piles) if was_discarded else piles:
        if card_id in pile:
            place = pile.index(card_id) if name == "deck" else len(pile) - 1 - pile[::-1].index(card_id)
            return sea.with_voyage(**{name: pile[:place] + pile[place + 1 :]})
    return None


def none_to_draw(sea: Sea, kind: CardKind) -> Step | None:
    """V5: the step that says so, if there is none."""
    if of_kind(sea, (*sea.voyage.deck, *sea.voyage.discards), kind):
        return None
    text = f"No {_KIND_WORDS[kind]} is left in the deck or the discards, so nothing changes."
    explainer = partial(_explain_cards, sea, partial(_why_not_in_deck, sea, kind))
    return Step("note", text, sea, rules=(rules.DRAWING,), explainers=(explainer,))


def draw(sea: Sea, kind: CardKind) -> Asking[tuple[Sea, EnemyCard, Rationale, Explainer]]:
    """V3, V5. There must be a card of this kind to be had."""
    options, is_apart = {it.id: (it.id, it.name) for it in sea.cards}, in_ship_deck(sea, kind)
    passed, was_remade, news = list[str](), False, ""
    # Had the discards been shuffled as the deck ran out, those discarded since would not be in this draw.
    late = [rules.LATE_RESHUFFLE] if not deck_for(sea, kind) and len(set(sea.voyage.discards)) > 1 else []
    while True:
        if not deck_for(sea, kind):
            sea, was_remade = _shuffle_in(sea.with_voyage(discards=()), sea.voyage.discards), True
            news += "Shuffle the discards into a new deck. "
        copies = Counter(deck_for(sea, kind))
        is_pure = len(of_kind(sea, copies, kind)) == len(copies)
        by = rules.SHIP_DECK if is_apart else rules.ACTS if is_pure else rules.DRAWING
        text = f"{news}Draw from the {'ship' if is_apart else 'enemy'} deck. Which card is it?"
        pile = DrawPile(copies, options, sea.voyage.shuffle)
        card = sea.card_by_id[(yield from pile.draw(text, [by, *late]))]
        before, sea = sea, taking(sea, card.id) or sea
        if card.kind == kind:
            break
        sea, news = discard(sea, card), f"{card.name} is no {_KIND_WORDS[kind]}: discard it. "
        passed.append(card.id)
    notes = {rules.DRAWING: f"Drawn first and discarded: {contents(sea, passed)}."} if passed else {}
    notes |= {rules.EMPTY_DECK: "The deck ran out and was remade from the discards."} if was_remade else {}
    explainer = partial(_explain_cards, before, partial(_in_the_draw, before, card))
    return sea, card, Rationale((*notes, *late), (*notes.values(),)), explainer


def next_act(sea: Sea) -> Flow[Sea]:
    if sea.voyage.act == LAST_ACT:
        return only(Step("note", "Act III is the last, so nothing changes.", sea, rules=(rules.ACTS,)))
    return begin_act(sea, sea.voyage.act + 1)


def begin_act(before: Sea, act: int) -> Flow[Sea]:
    sea, by = deal(before.with_voyage(act=act)), (rules.ACTS,)
    added = list((Counter(sea.voyage.deck) - Counter(before.voyage.deck)).elements())

    def explain(card: EnemyCard) -> Explanation:
        if card.id in added:
            return Explanation(f"{card.name} joins the deck now.", rules.ACTS, standing="picked")
        text = f"{card.name} was in the game before Act {NUMERALS[act]}, and stays in it."
        return _why_waiting(sea, card) or Explanation(text, rules.ACTS)

    news = f"Shuffle its {count(len(added), 'card')} into the enemy deck." if added else "It adds no cards."
    text, explainers = f"Act {NUMERALS[act]} begins. {news}", (partial(_explain_cards, sea, explain),)
    reasons = (f"New: {contents(sea, added)}.",) if added else ()
    return only(Step("act", text, sea, None, {"act": act}, by, reasons, explainers=explainers))


def set_ship_deck(sea: Sea, mode: str) -> Flow[Sea]:
    text = {
        "separate": "The ship cards, with any that were discarded, now make a deck of their own.",
        "mixed": "The ship cards are now shuffled in with the on-deck enemies.",
    }[mode]
    return only(Step("note", text, deal(sea.with_voyage(ship_deck=mode)), rules=(rules.SHIP_DECK,)))


def _explain_cards(sea: Sea, explain: Callable[[EnemyCard], Explanation], query: Query) -> Explanation | None:
    """An enemy in play that goes by its card's bare name stands for that card."""
    if not (query.is_word or query.id in sea.all_enemies):
        return None
    word = query.label.strip().casefold()
    answers = (explain(card) for card in sea.cards if word in (card.name.casefold(), card.id.casefold()))
    text = f"No card is named “{query.label}”." if query.is_word else f"{query.label} is already in play."
    return min(answers, key=lambda it: it.standing != "picked", default=Explanation(text, rules.GROUPS))


def _in_the_draw(sea: Sea, drawn: EnemyCard, card: EnemyCard) -> Explanation:
    if card == drawn:
        return Explanation(f"{card.name} is the card that was drawn.", standing="picked")
    if card.id not in (deck := of_kind(sea, sea.voyage.deck, drawn.kind)):
        return _why_not_in_deck(sea, drawn.kind, card)
    odds = f"{deck.count(card.id)} of the {len(deck)} {_KIND_WORDS[drawn.kind]} cards in the deck"
    return Explanation(f"{card.name} was {odds}, but {drawn.name} came up.", rules.ACTS, standing="lost")


def _why_waiting(sea: Sea, card: EnemyCard) -> Explanation | None:
    if is_released(sea, card.id):
        return None
    acts = f"Act {NUMERALS[card.act or 1]}; this is Act {NUMERALS[sea.voyage.act]}"
    return Explanation(f"{card.name} joins the deck in {acts}.", rules.ACTS)


def _why_not_in_deck(sea: Sea, kind: CardKind, card: EnemyCard) -> Explanation:
    if card.kind != kind:
        return Explanation(f"{card.name} is no {_KIND_WORDS[kind]}, and the draw is for one.", rules.GROUPS)
    where, rule = "every copy is in play", rules.GROUPS
    if discarded := sea.voyage.discards.count(card.id):
        copies = count(discarded, "copy is", "copies are")
        where, rule = f"{copies} in the discards, which wait until it runs out", rules.EMPTY_DECK
    return _why_waiting(sea, card) or Explanation(f"No {card.name} is in the deck: {where}.", rule)
