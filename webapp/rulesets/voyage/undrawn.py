"""Why some other card was not drawn. It tells what the decks' panel shows, and never what comes next."""

from collections.abc import Callable

from webapp.engine.doubts import Doubt, Finding, Gate, Judge, first_bar
from webapp.engine.words import count
from webapp.rulesets.voyage import rules
from webapp.rulesets.voyage.model import KIND_WORDS, NUMERALS, Card, Kind, Sea


def wanted(kind: Kind) -> Gate[Card]:
    return Gate(
        rules.GROUPS,
        lambda card: card.kind == kind,
        lambda card: f"{card.name} is no {KIND_WORDS[kind]}, and the draw is for one.",
    )


def released(sea: Sea) -> Gate[Card]:
    act = sea.voyage.act
    return Gate(
        rules.ACTS,
        lambda card: (card.act or 1) <= act,
        lambda card: (
            f"{card.name} joins the deck in Act {NUMERALS[card.act or 1]}; this is Act {NUMERALS[act]}."
        ),
    )


def judge_cards(sea: Sea, verdict: Callable[[Card], Finding]) -> Judge:
    """An enemy in play that goes by its card's bare name is heard as that card."""

    def judge(doubt: Doubt) -> Finding | None:
        if not (doubt.is_word or doubt.id in sea.foes):
            return None
        word = doubt.label.strip().casefold()
        findings = [verdict(card) for card in sea.cards if word in (card.name.casefold(), card.id.casefold())]
        if findings:
            return min(findings, key=lambda finding: finding.standing != "picked")
        if doubt.is_word:
            return Finding(f"No card is named “{doubt.label}”.", rules.GROUPS)
        return Finding(f"{doubt.label} is already in play.", rules.GROUPS)

    return judge


def why_not_in_deck(sea: Sea, card: Card, kind: Kind) -> Finding:
    if barred := first_bar(card, [wanted(kind), released(sea)]):
        return barred
    if discarded := sea.voyage.discards.count(card.id):
        copies = count(discarded, "copy is", "copies are")
        text = f"No {card.name} is in the deck: {copies} in the discards, which wait until it runs out."
        return Finding(text, rules.EMPTY_DECK)
    return Finding(f"No {card.name} is in the deck: every copy is in play.", rules.GROUPS)
