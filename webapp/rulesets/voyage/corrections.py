"""Making the Act, the agenda and the cards match the real table."""

from dataclasses import replace

from webapp.engine import Flow, Refusal, Step, marks, suggest
from webapp.rulesets.voyage import decks
from webapp.rulesets.voyage.model import LAST_ACT, NUMERALS, Card, Sea, Ship
from webapp.rulesets.voyage.spawning import new_boarder, require_deck
from webapp.rulesets.voyage.undrawn import released
from webapp.words import count, listing


def set_act(sea: Sea, act: int) -> Flow[Sea]:
    """A repeat is refused, so that what the first call told the table stays on the screen."""
    if act not in NUMERALS:
        raise Refusal(f"There is no Act {act}; use 1 to {LAST_ACT}.")
    if act == sea.voyage.act:
        raise Refusal(f"It is already Act {NUMERALS[act]}.")
    if act > sea.voyage.act:
        return (yield from decks.begin_act(sea, act))
    sea = sea.with_voyage(act=act)
    is_released, piles = released(sea).admits, {"deck": sea.voyage.deck, "discards": sea.voyage.discards}
    later = {card.id for card in sea.cards if not is_released(card)}
    taken = [card_id for pile in piles.values() for card_id in pile if card_id in later]
    sea = sea.with_voyage(
        **{name: tuple(it for it in pile if it not in later) for name, pile in piles.items()}
    )
    staying = [enemy.label for enemy in sea.foes.values() if enemy.card in later]
    news = f" Take {count(len(taken), 'card')} out of the deck and discards." if taken else ""
    reasons = [f"They wait for their Act: {decks.contents(sea, taken)}."] if taken else []
    reasons += [f"Still in play: {listing(staying)}."] if staying else []
    text = f"It is Act {NUMERALS[act]} again.{news}"
    yield Step("act", text, sea, facts={"act": act}, reasons=tuple(reasons))
    return sea


def set_agenda(sea: Sea, agenda: int) -> Flow[Sea]:
    sea = sea.with_voyage(agenda=agenda)
    yield Step("note", f"The agenda is {agenda}.", sea)
    return sea


def _find_card(sea: Sea, card_id: str) -> Card:
    if card_id not in sea.card_by_id:
        raise Refusal(f'No card has the id "{card_id}"{suggest(card_id, sea.card_by_id)}')
    return sea.card_by_id[card_id]


def set_discards(sea: Sea, card_id: str, many: int) -> Flow[Sea]:
    """The difference comes out of the deck, or goes back in it: on top, if it is not shuffled."""
    card, deck, discards = _find_card(sea, card_id), list(sea.voyage.deck), list(sea.voyage.discards[::-1])
    if card.kind == "ship" and not decks.is_mixed(sea):
        raise Refusal("With two decks, a ship’s card goes straight back into its own.")
    more, loose = many - discards.count(card.id), deck.count(card.id) + discards.count(card.id)
    if many > loose:
        raise Refusal(f"The deck and the discards hold only {count(loose, 'copy', 'copies')} of {card.name}.")
    source, goal = (deck, discards) if more > 0 else (discards, deck)
    for _ in range(abs(more)):
        source.remove(card.id)
        goal.insert(0, card.id)
    sea = decks.deal(sea.with_voyage(deck=tuple(deck), discards=tuple(discards[::-1])))
    yield Step("note", f"{card.name}: {many} in the discards, and {loose - many} in the deck.", sea)
    return sea


def put_aboard(sea: Sea, word: str, host: Ship) -> Flow[Sea]:
    """`word` is the id of an enemy that has left a deck, or else of a card."""
    require_deck(host)
    if word in sea.foes and word not in sea.card_by_id:
        raise Refusal(f"{sea.foes[word].label} is already in play.")
    fallen = next((boarder for boarder in sea.fallen_on_deck if boarder.id == word), None)
    card = _find_card(sea, fallen.card if fallen else word)
    if card.kind == "ship":
        raise Refusal(f"{card.name} is a ship. Pick a hex, and add it there.")
    if decks.in_play(sea)[card.id] >= card.count:
        raise Refusal(f"Every copy of {card.name} is in play.")
    taken = decks.taking(sea, card.id, was_discarded=bool(fallen)) or sea
    is_discard = taken.voyage.discards != sea.voyage.discards
    source = "those that wait for their Act" if taken is sea else "the discards" if is_discard else "the deck"
    if fallen:
        sea = replace(taken, fallen_on_deck=tuple(it for it in sea.fallen_on_deck if it != fallen))
        boarder = replace(fallen, hp=card.health)
    else:
        sea, boarder = new_boarder(taken, card)
    sea = sea.with_unit(replace(host, on_deck=(*host.on_deck, boarder)))
    text = f"{boarder.label} is put aboard {host.label}. Its card comes from {source}."
    yield Step("add", text, sea, boarder.id, {"card": card.id}, marks=(marks.outline([host.at], "target"),))
    return sea
