"""V9: who acts next, and why nobody else."""

from webapp.engine.doubts import Doubt, Finding, Gate, Judge, first_bar, sift, standing_in
from webapp.engine.picks import Criterion, Pick, as_chosen, narrow
from webapp.engine.rules import Rule
from webapp.rulesets.voyage import rules
from webapp.rulesets.voyage.model import Boarder, Enemy, Sea, Ship

_ON_DECK_FIRST: Criterion[Enemy] = Criterion(
    "on deck first",
    rules.ACTING_ORDER,
    lambda enemy: isinstance(enemy, Ship),
    lambda is_ship: "is a ship" if is_ship else "is on deck",
)

_SKIPPERS_FIRST: Criterion[Enemy] = Criterion(
    "skipping first",
    rules.CONDITIONS,
    lambda enemy: (0, enemy.at) if isinstance(enemy, Ship) and enemy.why_not("skips-turn") else (1, 0),
    None,
)
"""Nobody need be asked when a ship skips its turn."""


def _yet_to_act(sea: Sea) -> Gate[Enemy]:
    assert sea.turn is not None
    done, absent = set(sea.turn.done), sea.turn.absent
    return Gate(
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
    waiting = sift(sea.foes.values(), [_yet_to_act(sea)])
    return narrow(waiting, [_ON_DECK_FIRST, as_laid_out, _SKIPPERS_FIRST], lambda enemy: enemy.label)


def deck_order(sea: Sea) -> tuple[Rule, ...]:
    """The house default, if another enemy on deck could have gone next."""
    waiting = [enemy for enemy in sift(sea.foes.values(), [_yet_to_act(sea)]) if isinstance(enemy, Boarder)]
    return (rules.DECK_ORDER,) if len(waiting) > 1 else ()


def only_against_host(sea: Sea, boarder: Boarder) -> str:
    return f"{boarder.label} is aboard {sea.host_of(boarder).label}, and acts against that ship alone."


def _on_players_ship(sea: Sea, acting: Enemy | None, doubt: Doubt) -> Finding:
    """Once an enemy is acting, the question is why it does not go for that ship."""
    if acting is None:
        return Finding(
            f"{doubt.label} is a player’s ship, and this is the enemies’ turn.", rules.ACTING_ORDER
        )
    if isinstance(acting, Boarder):
        is_host = doubt.id == sea.host_of(acting).id
        return Finding(
            only_against_host(sea, acting), rules.ON_DECK, standing="picked" if is_host else "barred"
        )
    text = f"{acting.label} rolls first. Whether it goes for {doubt.label} is settled after that."
    return Finding(text, rules.SPOTTING, standing="unconcerned")


def judge_order(sea: Sea, acting: Enemy | None = None) -> Judge:
    """Nobody is acting while the players are asked who does."""

    def judge(doubt: Doubt) -> Finding | None:
        if (enemy := sea.foes.get(doubt.id or "")) is None:
            return _on_players_ship(sea, acting, doubt) if doubt.id in sea.by_id else None
        if barred := first_bar(enemy, [_yet_to_act(sea)]):
            return barred
        pick = next_up(sea)
        if acting and acting not in pick.winners:  # The players have changed the position since.
            text = f"{acting.label} has begun its turn, and finishes it first."
            return Finding(text, rules.ACTING_ORDER, standing="picked" if enemy == acting else "lost")
        return standing_in(as_chosen(pick, [acting], rules.ACTING_ORDER) if acting else pick, [enemy])

    return judge
