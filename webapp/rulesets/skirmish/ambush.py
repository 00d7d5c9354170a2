"""Attack option 4: lying in wait at an adventure."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial

from webapp.engine import Explanation, Query, Unfit, marks
from webapp.mechanics import Filter, Place, Target, first_answer, passing, select_piece
from webapp.mechanics.plans import Weighed
from webapp.rulesets.skirmish.actor import NO_RANGED_WEAPON, SkirmishActor
from webapp.rulesets.skirmish.model import Adventure, Figure, rules
from webapp.rulesets.skirmish.options import Attempt, Destination, MovePlan, possible, select_hero
from webapp.words import capitalised, listing


def _hiding_place(actor: SkirmishActor, bait: Adventure) -> list[Filter[int]]:
    game = actor.position

    def crowded(at: int) -> str:
        heroes = listing([hero.label for hero in game.heroes_beside(at)])
        return f"{game.hex_name(at)} is next to {heroes}, and an ambush is laid next to no hero."

    is_clear: Filter[int] = Filter(rules.AMBUSH_HEX, lambda at: not game.heroes_beside(at), crowded)
    return [is_clear, actor.covering(bait.at, game.adventure_label(bait), rules.AMBUSH_HEX)]


def _no_cover(actor: SkirmishActor, some: list[Adventure]) -> str:
    names = listing([*map(actor.position.adventure_label, some)], "or")
    return f"{actor.unit.label} can reach no hex, clear of heroes, with {names} in range and sight."


def _why_not_there(
    actor: SkirmishActor, baits: Callable[[str], list[Adventure]], query: Query
) -> Explanation | None:
    game, label = actor.position, actor.position.adventure_label
    if (bait := next((it for it in game.adventures if game.id_of(it) == query.id), None)) is None:
        return None
    if bait.holder != "open":
        return Explanation(f"{capitalised(label(bait))} is already captured, so it is no bait.", rules.AMBUSH)
    if not (names := [hero.label for hero in game.valid_targets if bait in baits(hero.id)]):
        return Explanation(f"No hero that could be ambushed can reach {label(bait)} next turn.", rules.AMBUSH)
    if not passing(actor.stops, _hiding_place(actor, bait)):
        return Explanation(_no_cover(actor, [bait]), rules.AMBUSH_HEX)
    text = f"{capitalised(label(bait))} is where {listing(names, 'or')} could be ambushed."
    return Explanation(f"{text} The hero is picked first.", rules.AMBUSH, standing="unconcerned")


def ambush(actor: SkirmishActor) -> Attempt:
    game, label = actor.position, actor.position.adventure_label
    if actor.unit.range.most < 2:
        return Unfit(NO_RANGED_WEAPON)
    uncaptured = [site.piece for site in game.adventure_sites if site.piece.holder == "open"]
    horizon = actor.unit.move + actor.unit.range.most

    @cache
    def baits(hero_id: str) -> list[Adventure]:
        hero = actor.acting_as(game.by_id[hero_id])
        return [it for it in game.within(hero.unit.at, hero.budget, uncaptured) if it.at in hero.stops]

    @cache
    def can_cover(bait: Adventure) -> bool:
        is_near = game.distance(actor.unit.at, bait.at) <= horizon
        return is_near and bool(passing(actor.stops, _hiding_place(actor, bait)))

    heroes = select_hero(
        game,
        Filter(
            rules.AMBUSH,
            lambda hero: baits(hero.id),
            lambda it: f"{it.label} cannot be ambushed: its move of {it.move_now} reaches no open adventure.",
        ),
        Filter(
            rules.AMBUSH_HEX,
            lambda hero: any(map(can_cover, baits(hero.id))),
            lambda hero: f"{hero.label} cannot be ambushed: {_no_cover(actor, baits(hero.id))}",
        ),
        near=(actor.unit.at, horizon + max((hero.move for hero in game.heroes), default=0)),
    )
    if not heroes:
        note = "No hero could reach an open adventure next turn"
        if any(baits(hero.id) for hero in game.valid_targets):
            note = "No hex in reach, clear of heroes, has such an adventure in range and sight"
        return Weighed(note, (heroes,))

    # K4: among several adventures the players choose, since the cheapest hex must not.
    traps: dict[str, tuple[Figure, Adventure]] = {}
    choices: list[Target] = []
    for hero in heroes.winners:
        for bait in (covered := list(filter(can_cover, baits(hero.id)))):
            key, words = f"{hero.id}@{game.hex_name(bait.at)}", f"{hero.label} at {label(bait)}"
            choices.append(Place(key, words, bait.at, (hero.id, game.id_of(bait))) if covered[1:] else hero)
            traps[choices[-1].id] = hero, bait

    def hiding(choice: Target) -> Destination:
        hero, bait = traps[choice.id]
        lure = (marks.line((hero.at, bait.at), "sight"),) if hero.at != bait.at else ()
        purpose = f"to ambush {hero.label} at {label(bait)}"
        return Destination(
            _hiding_place(actor, bait), purpose, marks=lambda _: lure, cheapest_by=rules.AMBUSH_HEX
        )

    # A choice stands for its hero, so it is measured as that hero was.
    tests = [
        replace(test, measure=lambda it, of=test.measure: of(traps[it.id][0] if it.id in traps else it))  # type: ignore[misc]
        for test in heroes.pick.criteria
    ]
    losers = [hero for hero in heroes.candidates if hero not in heroes.winners]
    why_out = first_answer(heroes, partial(_why_not_there, actor, baits))
    targets = replace(select_piece([*choices, *losers], (), tests, why_out), keeps_order=True)
    return possible(MovePlan((rules.AMBUSH, rules.AMBUSH_HEX), targets, hiding))
