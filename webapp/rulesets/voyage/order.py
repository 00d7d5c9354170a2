"""V9: who acts next, and why nobody else."""

from webapp.engine import Criterion, Explanation, Query, Rule
from webapp.mechanics import Selection, criteria, turn_orders
from webapp.rulesets.voyage.model import Boarder, Enemy, Sea, Ship, rules


def _skipping_first(enemy: Enemy) -> tuple[int, int]:
    """Nobody need be asked when a ship skips its turn."""
    return (0, enemy.at) if isinstance(enemy, Ship) and enemy.why_unable("skips-turn") else (1, 0)


def next_up(sea: Sea) -> Selection[Enemy]:
    enemies, rule = list(sea.all_enemies.values()), rules.ACTING_ORDER
    places = {it.id: place for place, it in enumerate(enemies) if isinstance(it, Boarder)}
    order: list[Criterion[Enemy]] = [
        criteria.preferring("on deck first", rule, lambda it: it.id in places, "is on deck", "is a ship"),
        Criterion("the order on the ship boards", rules.DECK_ORDER, lambda it: places.get(it.id, 0), None),
        Criterion("skipping first", rules.CONDITIONS, _skipping_first, None),
    ]
    return turn_orders.select_next(sea, enemies, order, rule)


def deck_order_rules(sea: Sea) -> list[Rule]:
    """The house default, if another enemy on deck could have gone next."""
    waiting = [it for it in next_up(sea).candidates if isinstance(it, Boarder)]
    return [rules.DECK_ORDER] * (len(waiting) > 1)


def explain_host(sea: Sea, boarder: Boarder, query: Query) -> Explanation:
    host = sea.host_of(boarder)
    text = f"{boarder.label} is aboard {host.label}, and acts against that ship alone."
    return Explanation(text, rules.ON_DECK, standing="picked" if query.at == host.at else "barred")


def explain(sea: Sea, acting: Enemy, query: Query) -> Explanation | None:
    """Of a player's ship, the question is why the acting enemy does not go for it."""
    if query.id not in sea.all_enemies and query.id in sea.by_id:
        text = f"{acting.label} rolls first. Whether it goes for {query.label} is settled after that."
        undecided = Explanation(text, rules.SPOTTING, standing="unconcerned")
        return undecided if isinstance(acting, Ship) else explain_host(sea, acting, query)
    if acting in (order := next_up(sea)).winners:
        return order.taking(acting, rules.ACTING_ORDER)(query)
    # The players have changed the position since it began.
    if (answer := order(query)) is None or answer.standing == "barred":
        return answer
    text = f"{acting.label} has begun its turn, and finishes it first."
    return Explanation(text, rules.ACTING_ORDER, standing="picked" if query.id == acting.id else "lost")
