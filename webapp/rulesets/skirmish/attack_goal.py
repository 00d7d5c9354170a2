"""The five options of the Attack goal."""

from webapp.engine import Criterion
from webapp.mechanics import Filter
from webapp.rulesets.skirmish.ambush import ambush
from webapp.rulesets.skirmish.approach import gap_to, in_words, toward
from webapp.rulesets.skirmish.errands import (
    Aim,
    Barred,
    Deed,
    Destinations,
    Errand,
    GoalOption,
    Verdict,
    pick_hero,
    possible,
)
from webapp.rulesets.skirmish.model import TARGETABLE, Fighter, rules
from webapp.rulesets.skirmish.movement import Mover
from webapp.rulesets.skirmish.objections import (
    beside_filter,
    can_get_beside,
    screen,
    screen_heroes,
    why_not_covered,
)
from webapp.rulesets.skirmish.shooting import covers, why_no_shot
from webapp.rulesets.skirmish.shutting_in import shut_in
from webapp.words import count


def shoot(mover: Mover) -> Verdict:
    game, foe = mover.game, mover.unit
    if unable := why_no_shot(mover):
        return unable
    in_its_sights: Filter[Fighter] = Filter(
        rules.SHOOT,
        lambda hero: covers(mover, foe.at, hero.at),
        lambda hero: why_not_covered(mover, foe.at, hero.at, hero.label),
    )
    seen, why_out = screen_heroes(game, in_its_sights)
    if not seen:
        return Barred(f"No hero is in sight within range {foe.range}", why_out)
    return possible(Deed((rules.SHOOT,), pick_hero(game, seen), "shoot", why_out))


def engage(mover: Mover) -> Verdict:
    game, foe = mover.game, mover.unit
    near, why_out = screen_heroes(game, can_get_beside(mover, rules.ENGAGE))
    if not near:
        return Barred(
            foe.why_unable("cannot-move") or f"Its move of {foe.move} gets it next to no hero", why_out
        )
    fewest_heroes: Criterion[int] = Criterion(
        "fewest adjacent heroes",
        rules.ENGAGE,
        lambda place: len(game.heroes_beside(place)),
        lambda many: f"is next to {count(many, 'hero', 'heroes')}",
    )

    def beside(aim: Aim) -> Destinations:
        filter_ = beside_filter(game, rules.ENGAGE, aim.at, aim.label)
        return Destinations(
            [filter_],
            f"to engage {aim.label}",
            then=[fewest_heroes],
            cheapest_by=rules.ENGAGE,
            tied_by=rules.ENGAGE,
        )

    return possible(Errand((rules.ENGAGE,), pick_hero(game, near), beside, "engage", why_out=why_out))


def go_toward(mover: Mover) -> Verdict:
    game, links = mover.game, mover.game.board.links
    heroes, why_out = screen(game, game.players, TARGETABLE) if mover.unit.is_minion else screen_heroes(game)
    if not heroes:
        is_hiding = any(map(TARGETABLE.admits, game.players))
        return Barred("Every hero is in a Dome" if is_hiding else "There is no hero to target", why_out)
    nearest: Criterion[Aim] = Criterion(
        "nearest in move points",
        rules.MINIONS,
        lambda aim: gap_to(mover, aim, links[aim.at])(mover.unit.at),
        lambda gap: f"is {in_words(gap)} away{', with no route' if gap[0] else ''}",
    )
    aims = pick_hero(game, heroes, *([nearest] if mover.unit.is_minion else []))
    return possible(
        Errand((rules.GO_TOWARD,), aims, lambda aim: toward(mover, aim, links[aim.at]), why_out=why_out)
    )


OPTIONS = (
    GoalOption("Shoot a hero", shoot),
    GoalOption("Engage a hero", engage),
    GoalOption("Shut a hero in its Dome key", shut_in),
    GoalOption("Lay an ambush at an adventure", ambush),
    GoalOption("Go toward a hero", go_toward),
)
