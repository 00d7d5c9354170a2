"""Making the ships, the Act, the agenda and the cards match the real table."""

from collections.abc import Callable
from dataclasses import replace

from webapp.engine import Flow, Refusal, Ruleset, Step, look_up, marks, only, placing, unit_corrections
from webapp.hexes.headings import parse_heading
from webapp.mechanics.actions import correction
from webapp.rulesets.voyage import damage, decks, sailing
from webapp.rulesets.voyage.actor import ShipActor
from webapp.rulesets.voyage.model import LAST_ACT, NUMERALS, Boarder, EnemyCard, Sea, Ship, rules
from webapp.rulesets.voyage.scenario import set_up
from webapp.rulesets.voyage.spawning import numbered, require_deck
from webapp.words import count, listing


def by_id(run: Callable[..., Flow[Sea]]) -> Callable[..., Flow[Sea]]:
    """The engine looks up only units, and these procedures take an enemy on deck too."""

    def find_and_run(sea: Sea, piece_id: str, *arguments: object) -> Flow[Sea]:
        piece = look_up(piece_id, {**sea.by_id, **sea.all_enemies}, "No ship or enemy {} is in play")
        return run(sea, piece, *arguments)

    return find_and_run


def move(sea: Sea, ship: Ship, to: int) -> Flow[Sea]:
    """An enemy is only put there: it keeps its heading, and in its turn the dice that it has left."""
    actor = ShipActor(sea, ship)
    if to not in actor.stops:
        too_far = f"That is beyond its {count(actor.most_moves, 'move')}, so it keeps its heading"
        return placing.place(sea, ship, to, (f"{actor.why_still or too_far}.",))
    if ship.side == "enemy":
        return placing.place(sea, ship, to)
    _, stop = min((moves, pose) for pose, moves in actor.poses_in_reach.items() if pose.at == to)
    route, arrived = actor.steering.route(actor.steering.course(ship.pose, stop)), ship.posed(stop)
    way = f"{sea.hex_name(ship.at)} → {sea.pose_words(stop)}"
    text = f"{ship.label} sails {way}, for {route.cost} of its {count(ship.move, 'move')}."
    facts, drawn = sailing.sailing_facts(sea, arrived, route), (marks.path(route, ship),)
    by = (rules.SAILING, *sailing.terrain_rules(sea, route.path[1:]))
    return only(Step("move", text, sea.with_unit(arrived), ship.id, facts, by, marks=drawn))


def face(sea: Sea, ship: Ship, direction: str) -> Flow[Sea]:
    try:
        heading = parse_heading(sea.board.grid, direction)
    except ValueError as error:
        raise Refusal(f"{error}.") from None
    text = f"{ship.label} {sailing.turn_words(sea, ship.facing, heading)}."
    reasons = (f"{why}.",) if (why := ship.why_unable("cannot-move")) else ()
    return only(Step("face", text, sea.with_unit(replace(ship, facing=heading)), ship.id, reasons=reasons))


def remove(ruleset: Ruleset[Sea], sea: Sea, piece: Ship | Boarder) -> Flow[Sea]:
    if isinstance(piece, Boarder):
        text = (
            f"{piece.label} is taken off {sea.host_of(piece).label}. Its card is discarded, with no spoils."
        )
        sea = damage.taken_off(sea, piece)
        yield Step("remove", text, sea, piece.id)
        return sea
    sea = yield from unit_corrections.remove(ruleset, sea, piece)
    yield from damage.lost_with(sea, piece)
    return sea


def add(sea: Sea, twin: Ship) -> Sea:
    """An enemy takes a copy of its card from the deck or the discards, if they have one."""
    with_card = decks.taking(sea, twin.card) if twin.card else sea
    return set_up((with_card or sea).with_unit(replace(twin, on_deck=(), extra=with_card is None)))


def restore(sea: Sea, ship: Ship) -> Sea:
    """An enemy's card comes back out of the discards, or the deck. An extra ship never had one."""
    if not ship.card or ship.extra:
        return sea.with_unit(ship)
    with_card = decks.taking(sea, ship.card, was_discarded=True)
    return (with_card or sea).with_unit(replace(ship, extra=with_card is None))


def set_act(sea: Sea, act: int) -> Flow[Sea]:
    """A repeat is refused, so that what the first call told the table stays on the screen."""
    if act not in NUMERALS:
        raise Refusal(f"There is no Act {act}; use 1 to {LAST_ACT}.")
    if act == sea.voyage.act:
        raise Refusal(f"It is already Act {NUMERALS[act]}.")
    if act > sea.voyage.act:
        return decks.begin_act(sea, act)
    sea = sea.with_voyage(act=act)
    later = {card.id for card in sea.cards if not decks.is_released(sea, card.id)}
    piles = sea.voyage.deck, sea.voyage.discards
    taken = [card_id for pile in piles for card_id in pile if card_id in later]
    deck, discards = (tuple(card_id for card_id in pile if card_id not in later) for pile in piles)
    staying = [enemy.label for enemy in sea.all_enemies.values() if enemy.card in later]
    news = f" Take {count(len(taken), 'card')} out of the deck and discards." if taken else ""
    reasons = [f"They wait for their Act: {decks.contents(sea, taken)}."] if taken else []
    reasons += [f"Still in play: {listing(staying)}."] if staying else []
    sea, text = sea.with_voyage(deck=deck, discards=discards), f"It is Act {NUMERALS[act]} again.{news}"
    return only(Step("act", text, sea, facts={"act": act}, reasons=tuple(reasons)))


def set_agenda(sea: Sea, agenda: int) -> Flow[Sea]:
    return correction(sea.with_voyage(agenda=agenda), None, f"The agenda is {agenda}.")


def _find_card(sea: Sea, card_id: str) -> EnemyCard:
    return look_up(card_id, sea.card_by_id, "No card has the id {}")


def set_discards(sea: Sea, card_id: str, many: int) -> Flow[Sea]:
    """The difference comes out of the deck, or goes back in it: on top, if it is not shuffled."""
    card, deck, discards = _find_card(sea, card_id), list(sea.voyage.deck), list(sea.voyage.discards[::-1])
    if decks.in_ship_deck(sea, card.kind):
        raise Refusal("With two decks, a ship’s card goes straight back into its own.")
    more, loose = many - discards.count(card.id), deck.count(card.id) + discards.count(card.id)
    if many > loose:
        raise Refusal(f"The deck and the discards hold only {count(loose, 'copy', 'copies')} of {card.name}.")
    source, goal = (deck, discards) if more > 0 else (discards, deck)
    for _ in range(abs(more)):
        source.remove(card.id)
        goal.insert(0, card.id)
    sea = decks.deal(sea.with_voyage(deck=tuple(deck), discards=tuple(discards[::-1])))
    return correction(sea, None, f"{card.name}: {many} in the discards, and {loose - many} in the deck.")


def put_aboard(sea: Sea, word: str, host: Ship) -> Flow[Sea]:
    """`word` is the id of an enemy that has left a deck, or else of a card."""
    require_deck(host)
    if word in sea.all_enemies and word not in sea.card_by_id:
        raise Refusal(f"{sea.all_enemies[word].label} is already in play.")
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
        sea, boarder = numbered(taken, Boarder.of(card))
    sea = sea.with_unit(replace(host, on_deck=(*host.on_deck, boarder)))
    text = f"{boarder.label} is put aboard {host.label}. Its card comes from {source}."
    drawn = (marks.outline([host.at], "target"),)
    return only(Step("add", text, sea, boarder.id, {"card": card.id}, marks=drawn))
