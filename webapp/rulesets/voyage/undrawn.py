"""Why some other card was not drawn. It tells what the decks' panel shows, and never what comes next."""

from collections.abc import Callable

from webapp.engine import Explainer, Explanation, Query
from webapp.mechanics import Filter, first_failure
from webapp.rulesets.voyage.model import KIND_WORDS, NUMERALS, Card, Kind, Sea, rules
from webapp.words import count


def wanted(kind: Kind) -> Filter[Card]:
    return Filter(
        rules.GROUPS,
        lambda card: card.kind == kind,
        lambda card: f"{card.name} is no {KIND_WORDS[kind]}, and the draw is for one.",
    )


def released(sea: Sea) -> Filter[Card]:
    act = sea.voyage.act
    return Filter(
        rules.ACTS,
        lambda card: (card.act or 1) <= act,
        lambda card: (
            f"{card.name} joins the deck in Act {NUMERALS[card.act or 1]}; this is Act {NUMERALS[act]}."
        ),
    )


def explain_cards(sea: Sea, verdict: Callable[[Card], Explanation]) -> Explainer:
    """An enemy in play that goes by its card's bare name is heard as that card."""

    def explainer(query: Query) -> Explanation | None:
        if not (query.is_word or query.id in sea.foes):
            return None
        word = query.label.strip().casefold()
        explanations = [
            verdict(card) for card in sea.cards if word in (card.name.casefold(), card.id.casefold())
        ]
        if explanations:
            return min(explanations, key=lambda explanation: explanation.standing != "picked")
        if query.is_word:
            return Explanation(f"No card is named “{query.label}”.", rules.GROUPS)
        return Explanation(f"{query.label} is already in play.", rules.GROUPS)

    return explainer


def why_not_in_deck(sea: Sea, card: Card, kind: Kind) -> Explanation:
    if barred := first_failure(card, [wanted(kind), released(sea)]):
        return barred
    if discarded := sea.voyage.discards.count(card.id):
        copies = count(discarded, "copy is", "copies are")
        text = f"No {card.name} is in the deck: {copies} in the discards, which wait until it runs out."
        return Explanation(text, rules.EMPTY_DECK)
    return Explanation(f"No {card.name} is in the deck: every copy is in play.", rules.GROUPS)
