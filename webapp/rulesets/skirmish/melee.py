"""K17 and K18: who fights in the melee and whom it strikes, and what any hit does."""

from collections.abc import Sequence
from functools import partial

from webapp.engine import Explainer, Explanation, Flow, Query, Rule, Step, altered
from webapp.mechanics import Filter, Selection, about, actions, first_answer, first_failure, passing
from webapp.mechanics.filters import why_not_beside
from webapp.rulesets.skirmish.model import Figure, Skirmish, rules
from webapp.rulesets.skirmish.options import select_hero, settle
from webapp.rulesets.skirmish.rows import acting_order, order_rule, seat_in_words
from webapp.words import listing, ordinal


def _targets_beside(game: Skirmish, foe: Figure) -> list[Figure]:
    return [hero for hero in game.heroes_beside(foe.at) if hero.is_targetable and foe.can_attack]


def _engaged_by(game: Skirmish, foe: Figure) -> Figure | None:
    """The hero that it engaged this turn, if it can still strike that one."""
    return next((it for it in _targets_beside(game, foe) if it.id == game.progress.engaged.get(foe.id)), None)


def _can_fight(game: Skirmish) -> list[Filter[Figure]]:
    done = set(game.progress.done)
    return [
        Filter(
            rules.ROWS,
            lambda foe: foe.id not in done,
            lambda foe: (
                (foe.why_unable("skips-turn") or f"{foe.label} has no further part in this turn") + "."
            ),
        ),
        Filter(
            rules.STRAY_MELEE,
            lambda foe: foe.id not in game.progress.shot,
            lambda foe: f"{foe.label} shot this turn, so it takes no part in the melee.",
        ),
        Filter(
            rules.MELEE,
            lambda foe: _targets_beside(game, foe),
            lambda foe: (
                (foe.why_unable("cannot-attack") or f"{foe.label} is next to no hero that it could strike")
                + "."
            ),
        ),
    ]


def yet_to_fight(game: Skirmish) -> list[Figure]:
    return passing(acting_order(game), _can_fight(game))


def begin(game: Skirmish) -> Flow[Skirmish]:
    game = game.with_progress(phase="melee", done=game.sitting_out)
    if fighters := yet_to_fight(game):
        text = f"All foes have acted. Now the melee: {listing([foe.label for foe in fighters], most=6)}."
        near = (foe for foe in game.enemies if foe.id not in game.sitting_out and _targets_beside(game, foe))
        by = [rules.MELEE]
        by += [] if all(_engaged_by(game, foe) for foe in near) else [rules.STRAY_MELEE]
        by += [rules.MINION_HEX] if len(fighters) > 1 and any(foe.is_minion for foe in fighters) else []
        explainer = about(game.units, partial(_why_in_order, game, fighters))
        yield Step("melee", text, game, rules=tuple(by), explainers=(explainer,))
    return game


def _why_in_order(game: Skirmish, fighters: Sequence[Figure], unit: Figure) -> Explanation | None:
    if unit.side == "player":
        return first_failure(unit, game.target_filters()) or _who_could_strike(game, fighters, unit)
    if unit not in fighters:
        return first_failure(unit, _can_fight(game))
    place, rule = fighters.index(unit), rules.MELEE if _engaged_by(game, unit) else rules.STRAY_MELEE
    text = f"{unit.label} strikes {ordinal(place + 1)}, as the melee keeps the acting order."
    if not place:
        return Explanation(text, rule, standing="picked")
    text += f" {seat_in_words(game, fighters[place - 1])}; {seat_in_words(game, unit)}."
    return Explanation(text, order_rule(rule, fighters[place - 1], unit), standing="lost")


def _who_could_strike(game: Skirmish, fighters: Sequence[Figure], hero: Figure) -> Explanation:
    if not (names := [foe.label for foe in fighters if hero in _targets_beside(game, foe)]):
        return Explanation(f"No foe that fights in this melee is next to {hero.label}.", rules.MELEE)
    text = f"{hero.label} could be struck by {listing(names)}. Each foe picks its target when it strikes."
    return Explanation(text, rules.MELEE, standing="unconcerned")


def fight(game: Skirmish, foe: Figure) -> Flow[Skirmish]:
    near, engaged = _targets_beside(game, foe), _engaged_by(game, foe)
    filters: list[Filter[Figure]] = [
        Filter(rules.MELEE, near.__contains__, lambda hero: why_not_beside(game, hero.at, hero.label, foe))
    ]
    if engaged:
        loyal = f"{foe.label} engaged {engaged.label} and is still next to it, so it strikes nobody else."
        filters.append(Filter(rules.MELEE, lambda hero: hero is engaged, lambda _: loyal))

    def otherwise(query: Query) -> Explanation | None:
        if query.id != foe.id and any(ally.id == query.id for ally in game.enemies):
            return Explanation(f"{query.label} is on the same side as {foe.label}.", rules.TARGETS)
        text = f"In the melee nobody moves: {foe.label} only picks a hero to strike."
        return None if query.is_word else Explanation(text, rules.MELEE)

    heroes, by = select_hero(game, *filters), (rules.MELEE,) if engaged else (rules.MELEE, rules.STRAY_MELEE)
    text = f"These heroes tie. Whom does {foe.label} strike?"
    heroes = yield from settle(heroes, text, by, first_answer(heroes, otherwise))
    return (yield from hit(game, foe, heroes, "strikes", by, first_answer(heroes, otherwise)))


def hit(
    game: Skirmish,
    foe: Figure,
    heroes: Selection[Figure],
    verb: str,
    by: Sequence[Rule],
    explainer: Explainer,
) -> Flow[Skirmish]:
    game, by, with_pick = game.with_done(foe.id), (*by, rules.HITS), partial(altered, picks=(heroes.shown,))
    return actions.attack(game, foe, heroes.winner, foe.attack, by, verb, [explainer], amend=with_pick)
