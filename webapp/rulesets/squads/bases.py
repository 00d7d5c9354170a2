"""S12 to S15 and S20: deploying from a base, capturing one, and healing on one."""

from dataclasses import replace

from webapp.engine import Explanation, Flow, Step, marks, only
from webapp.mechanics import Filter, actions, filters, first_failure
from webapp.mechanics.bases import capture_step, select_exit
from webapp.rulesets.squads.model import Base, Battle, Capture, Fighter, rules
from webapp.words import count


def deploy_next(battle: Battle, base: Base) -> Flow[Battle]:
    """One reserve at a time, so that the players can overrule any of them."""
    reserve = base.reserves[0]
    free, foes = select_exit(battle, base.at, _exits(battle, base), battle.players, rules.TIES, rules.TIES)
    around = filter(battle.board.exists, battle.board.grid.neighbours[base.at])
    barring = [bar.rule for at in around if (bar := first_failure(at, free.filters)) and bar.rule]
    if not free:
        inside = count(len(base.reserves), "reserve")
        text = f"{base.name} keeps {inside} inside: {reserve.label} can enter no free hex beside it."
        by = (rules.DEPLOYING, rules.TIES, *barring)
        return only(Step("hold", text, battle.with_done(base.id), base.id, {}, by, explainers=(free,)))
    post = free.winner if reserve.post is None else reserve.post
    unit = replace(reserve, at=free.winner, post=post, squad=base.id, awake=True)
    why = f", the free hex closest to {foes[0].label}" if foes else ""
    step = actions.deploy_step(
        battle.with_member(replace(base, reserves=base.reserves[1:])).with_done(unit.id),
        unit,
        f"{base.name} deploys {unit.label} on {battle.hex_name(unit.at)}{why}.",
        rules=(rules.DEPLOYING, rules.DEPLOYMENT_HEX, rules.FRESHLY_DEPLOYED, rules.TIES, *barring),
        reasons=("It acts from the next turn.",),
        picks=(free.pick,),
        explainers=(free,),
        marks=(
            marks.area(free.candidates, "reach", f"Free hexes beside {base.name}"),
            marks.outline((foe.at for foe in foes), "target"),
            marks.line((base.at, unit.at), "sight"),
        ),
    )
    return only(step)


def _exits(battle: Battle, base: Base) -> list[Filter[int]]:
    """That a thin wall bars a hex is a house default, so it is tested apart."""
    beside = filters.beside(battle, base, rules.DEPLOYING)
    return [
        Filter(rules.RESERVE_HEX, lambda at: not battle.board.has_wall(base.at, at), beside.says),
        beside,
        filters.vacant(battle, rules.DEPLOYING),
        filters.enterable(battle, base.reserves[0], rules.RESERVE_HEX),
    ]


def hold_for_good(battle: Battle, base: Base) -> Step:
    """S15."""
    text = f"{base.name} has no trait, so it keeps its {count(len(base.reserves), 'reserve')} inside."
    rule = rules.BASE_WITHOUT_TRAIT
    never = Explanation(f"{base.name} has no trait, so it deploys on no hex at all.", rule)
    return Step("hold", text, battle, base.id, rules=(rule,), explainers=(lambda _: never,))


def capture_base(battle: Battle, unit: Fighter) -> Flow[Battle]:
    """S20, for a unit that has ended its move."""
    base = battle.base_at(unit.at)
    if base and unit.captures and base.side != unit.side:
        battle = battle.with_member(replace(base, side=unit.side, captured=True))
        if battle.turn and unit.side == "enemy":
            capture = Capture(unit=unit.id, base=base.id, side=base.side, captured=base.captured)
            battle = battle.with_progress(captures=(*battle.turn.captures, capture))
        inside = ["The reserves inside stay there, and no longer deploy."] if base.reserves else []
        yield capture_step(battle, unit, base, rules.CAPTURING, inside)
    return battle


def heal_on_base(battle: Battle, unit: Fighter) -> Flow[Battle]:
    base = battle.base_at(unit.at)
    if base and base.side == unit.side and unit.hp < unit.max_hp:
        battle = battle.with_unit(replace(unit, hp=unit.max_hp))
        text = f"{unit.label} begins its turn on {base.name} and heals to {unit.max_hp} health."
        gain = marks.badge(unit.at, f"+{unit.max_hp - unit.hp}", "heal")
        yield Step("heal", text, battle, unit.id, rules=(rules.HEALING,), marks=(gain,))
    return battle
