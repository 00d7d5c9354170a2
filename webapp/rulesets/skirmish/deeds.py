"""What a foe does without moving: shoot, unleash, use its ability, and fight in the melee."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from webapp.engine import Explainer, Explanation, Flow, Query, Rule, Step, health, marks, report
from webapp.mechanics import Filter
from webapp.rulesets.skirmish.errands import Aim, Deed, pick_hero
from webapp.rulesets.skirmish.hearing import Hearing
from webapp.rulesets.skirmish.model import Fighter, Skirmish, rules
from webapp.rulesets.skirmish.objections import screen_heroes, why_not_beside
from webapp.rulesets.skirmish.ties import Choice, settle_aim


def _hit(
    game: Skirmish, foe: Fighter, aims: Choice[Aim], verb: str, by: tuple[Rule, ...], explainer: Explainer
) -> Flow[Skirmish]:
    """K18."""
    hero = game.by_id[aims.winner.key]
    blow = marks.line((foe.at, hero.at), "attack")
    text, by = f"{foe.label} {verb} {hero.label}. How much damage?", (*by, rules.HITS)
    damage = int((yield from report(text, foe.attack, marks=[blow], rules=by, explainers=[explainer])))
    game = health.hurt(game.with_done(foe.id), hero, damage)
    yield Step(
        "attack",
        f"{foe.label} {verb} {hero.label} for {damage} damage, {health.leaving(hero, damage)}.",
        game,
        foe.id,
        {"targets": [hero.id], "damage": damage},
        rules=by,
        picks=(aims.shown,),
        marks=(blow, *health.harm_marks(hero, damage)),
        explainers=(explainer,),
    )
    return (yield from health.announce_fall(game, hero))


def shoot(hearing: Hearing, deed: Deed) -> Flow[Skirmish]:
    game, foe = hearing.mover.game, hearing.mover.unit
    aims = yield from settle_aim(
        deed.aims, f"These heroes tie. Whom does {foe.label} shoot?", hearing, deed.rules
    )
    game = game.with_progress(shot=(*game.progress.shot, foe.id))
    return (yield from _hit(game, foe, aims, "shoots", deed.rules, replace(hearing, chosen_aim=aims)))


def fight(game: Skirmish, foe: Fighter) -> Flow[Skirmish]:
    """K17."""
    beside: Filter[Fighter] = Filter(
        rules.MELEE,
        game.targets_beside(foe).__contains__,
        lambda hero: why_not_beside(game, hero.at, hero.label, foe.at, foe.label),
    )
    loyalty = [_only(foe, engaged)] if (engaged := game.engaged_by(foe)) else []
    heroes, why_out = screen_heroes(game, beside, *loyalty)
    pick, text = pick_hero(game, heroes), f"These heroes tie. Whom does {foe.label} strike?"
    by = (rules.MELEE,) if loyalty else (rules.MELEE, rules.STRAY_MELEE)
    aims = yield from settle_aim(pick, text, _explain_blow(game, foe, Choice(pick), why_out), by)
    return (yield from _hit(game, foe, aims, "strikes", by, _explain_blow(game, foe, aims, why_out)))


def _only(foe: Fighter, engaged: Fighter) -> Filter[Fighter]:
    text = f"{foe.label} engaged {engaged.label} and is still next to it, so it strikes nobody else."
    return Filter(rules.MELEE, lambda hero: hero.id == engaged.id, lambda _: text)


def _explain_blow(game: Skirmish, foe: Fighter, aims: Choice[Aim], why_out: Explainer) -> Explainer:
    def explainer(query: Query) -> Explanation | None:
        if own := [aim for aim in aims.pick.candidates if aim.key == query.id]:
            return aims.standing_of(own)
        if query.id != foe.id and any(ally.id == query.id for ally in game.enemies):
            return Explanation(f"{query.label} is on the same side as {foe.label}.", rules.TARGETS)
        only_heroes = Explanation(
            f"In the melee nobody moves: {foe.label} only picks a hero to strike.", rules.MELEE
        )
        return None if query.is_word else why_out(query) or only_heroes

    return explainer


def unleash(hearing: Hearing, deed: Deed) -> Flow[Skirmish]:
    game, foe = hearing.mover.game, hearing.mover.unit
    held = foe.minions[0]
    aims = yield from settle_aim(
        deed.aims, f"{foe.label} unleashes {held.label}. On which hex?", hearing, deed.rules
    )
    minion = replace(held, at=aims.winner.at, owner=foe.id)
    game = game.with_unit(replace(foe, minions=foe.minions[1:])).with_unit(minion).with_done(foe.id)
    yield Step(
        "deploy",
        f"{foe.label} unleashes {minion.label} on {aims.winner.label}.",
        game,
        minion.id,
        {"name": minion.name, "at": aims.winner.label},
        rules=deed.rules,
        reasons=("It acts right after its owner, this turn too.",),
        marks=(marks.badge(minion.at, "new", "chosen"),),
        explainers=(replace(hearing, chosen_aim=aims),),
    )
    return game


def use_ability(hearing: Hearing, deed: Deed) -> Flow[Skirmish]:
    game, foe = hearing.mover.game, hearing.mover.unit
    assert foe.special is not None
    game = game.with_unit(replace(foe, special=replace(foe.special, used=True))).with_done(foe.id)
    around = filter(game.board.exists, game.board.grid.within(foe.at, foe.special.radius))
    yield Step(
        "special",
        f"{foe.label} uses its once-a-game ability. {foe.special.text}".strip(),
        game,
        foe.id,
        rules=deed.rules,
        reasons=("Resolve it on the table.",),
        marks=(marks.area(around, "threat", "The ability’s radius"),),
        explainers=(hearing,),
    )
    return game


DEEDS: Mapping[str, Callable[[Hearing, Deed], Flow[Skirmish]]] = {
    "shoot": shoot,
    "unleash": unleash,
    "ability": use_ability,
}
