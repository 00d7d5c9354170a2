"""What a foe does without moving: shoot, unleash, use its ability, and fight in the melee."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from webapp.engine import health, marks
from webapp.engine.picks import Pick
from webapp.engine.questions import report
from webapp.engine.rules import Rule
from webapp.engine.steps import Flow, Step
from webapp.rulesets.skirmish import rules
from webapp.rulesets.skirmish.errands import Aim, Deed, pick_hero
from webapp.rulesets.skirmish.model import Fighter, Skirmish
from webapp.rulesets.skirmish.ties import settle_aim


def _hit(game: Skirmish, foe: Fighter, aims: Pick[Aim], verb: str, by: tuple[Rule, ...]) -> Flow[Skirmish]:
    """K18."""
    hero = game.by_id[aims.winner.key]
    blow = marks.line((foe.at, hero.at), "attack")
    damage = int(
        (yield from report(f"{foe.label} {verb} {hero.label}. How much damage?", foe.attack, marks=[blow]))
    )
    game = health.hurt(game.with_done(foe.id), hero, damage)
    yield Step(
        "attack",
        f"{foe.label} {verb} {hero.label} for {damage} damage, {health.leaving(hero, damage)}.",
        game,
        foe.id,
        {"targets": [hero.id], "damage": damage},
        rules=(*by, rules.HITS),
        picks=(aims,),
        marks=(blow, *health.harm_marks(hero, damage)),
    )
    return (yield from health.announce_fall(game, hero))


def shoot(game: Skirmish, foe: Fighter, deed: Deed) -> Flow[Skirmish]:
    aims = yield from settle_aim(deed.aims, f"These heroes tie. Whom does {foe.label} shoot?")
    return (
        yield from _hit(
            game.with_progress(shot=(*game.progress.shot, foe.id)), foe, aims, "shoots", deed.rules
        )
    )


def fight(game: Skirmish, foe: Fighter) -> Flow[Skirmish]:
    """K17."""
    beside = game.targets_beside(foe)
    engaged = [hero for hero in beside if hero.id == game.progress.engaged.get(foe.id)]
    aims = yield from settle_aim(
        pick_hero(game, engaged or beside), f"These heroes tie. Whom does {foe.label} strike?"
    )
    by = (rules.MELEE,) if engaged else (rules.MELEE, rules.STRAY_MELEE)
    return (yield from _hit(game, foe, aims, "strikes", by))


def unleash(game: Skirmish, foe: Fighter, deed: Deed) -> Flow[Skirmish]:
    held = foe.minions[0]
    aims = yield from settle_aim(deed.aims, f"{foe.label} unleashes {held.label}. On which hex?")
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
    )
    return game


def use_ability(game: Skirmish, foe: Fighter, deed: Deed) -> Flow[Skirmish]:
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
    )
    return game


DEEDS: Mapping[str, Callable[[Skirmish, Fighter, Deed], Flow[Skirmish]]] = {
    "shoot": shoot,
    "unleash": unleash,
    "ability": use_ability,
}
