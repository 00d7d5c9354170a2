"""V9: who acts next, and why nobody else."""

from webapp.engine import Criterion, Explainer, Explanation, Pick, Query, Rule, pick_best
from webapp.mechanics import Filter, first_failure, passing
from webapp.mechanics.unported import as_chosen, standing_in
from webapp.rulesets.voyage.model import Boarder, Enemy, Sea, Ship, rules

_ON_DECK_FIRST: Criterion[Enemy] = Criterion(
    "on deck first",
    rules.ACTING_ORDER,
    lambda enemy: isinstance(enemy, Ship),
    lambda is_ship: "is a ship" if is_ship else "is on deck",
)

_SKIPPERS_FIRST: Criterion[Enemy] = Criterion(
    "skipping first",
    rules.CONDITIONS,
    lambda enemy: (0, enemy.at) if isinstance(enemy, Ship) and enemy.why_unable("skips-turn") else (1, 0),
    None,
)
"""Nobody need be asked when a ship skips its turn."""


def _yet_to_act(sea: Sea) -> Filter[Enemy]:
    assert sea.turn is not None
    done, absent = set(sea.turn.done), sea.turn.absent
    return Filter(
        rules.ACTING_ORDER,
        lambda enemy: enemy.id not in done,
        lambda enemy: f"{enemy.label} {'was not activated' if enemy.id in absent else 'has had its turn'}.",
    )


def next_up(sea: Sea) -> Pick[Enemy]:
    """It has no winner once all have acted."""
    places = {enemy_id: place for place, enemy_id in enumerate(sea.foes)}
    as_laid_out: Criterion[Enemy] = Criterion(
        "the order on the ship boards",
        rules.DECK_ORDER,
        lambda enemy: 0 if isinstance(enemy, Ship) else places[enemy.id],
        None,
    )
    waiting = passing(sea.foes.values(), [_yet_to_act(sea)])
    return pick_best(waiting, [_ON_DECK_FIRST, as_laid_out, _SKIPPERS_FIRST], lambda enemy: enemy.label)


def deck_order(sea: Sea) -> tuple[Rule, ...]:
    """The house default, if another enemy on deck could have gone next."""
    waiting = [
        enemy for enemy in passing(sea.foes.values(), [_yet_to_act(sea)]) if isinstance(enemy, Boarder)
    ]
    return (rules.DECK_ORDER,) if len(waiting) > 1 else ()


def only_against_host(sea: Sea, boarder: Boarder) -> str:
    return f"{boarder.label} is aboard {sea.host_of(boarder).label}, and acts against that ship alone."


def _on_players_ship(sea: Sea, acting: Enemy | None, query: Query) -> Explanation:
    """Once an enemy is acting, the question is why it does not go for that ship."""
    if acting is None:
        return Explanation(
            f"{query.label} is a player’s ship, and this is the enemies’ turn.", rules.ACTING_ORDER
        )
    if isinstance(acting, Boarder):
        is_host = query.id == sea.host_of(acting).id
        return Explanation(
            only_against_host(sea, acting), rules.ON_DECK, standing="picked" if is_host else "barred"
        )
    text = f"{acting.label} rolls first. Whether it goes for {query.label} is settled after that."
    return Explanation(text, rules.SPOTTING, standing="unconcerned")


def explain_order(sea: Sea, acting: Enemy | None = None) -> Explainer:
    """Nobody is acting while the players are asked who does."""

    def explainer(query: Query) -> Explanation | None:
        if (enemy := sea.foes.get(query.id or "")) is None:
            return _on_players_ship(sea, acting, query) if query.id in sea.by_id else None
        if barred := first_failure(enemy, [_yet_to_act(sea)]):
            return barred
        pick = next_up(sea)
        if acting and acting not in pick.winners:  # The players have changed the position since.
            text = f"{acting.label} has begun its turn, and finishes it first."
            return Explanation(text, rules.ACTING_ORDER, standing="picked" if enemy == acting else "lost")
        return standing_in(as_chosen(pick, [acting], rules.ACTING_ORDER) if acting else pick, [enemy])

    return explainer
