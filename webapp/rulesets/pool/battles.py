"""Between battles: setting the dials, ending one and beginning the next."""

from dataclasses import replace

from webapp.engine import Flow, Refusal, Step, only
from webapp.rulesets.pool.deployment import refuse_during_deployment, require_scale_row
from webapp.rulesets.pool.model import Battle, Pool, rules
from webapp.rulesets.pool.scenario import set_up
from webapp.words import count


def carry_over(fresh: Battle, last: Battle) -> Battle:
    """The dials stay as they were set. An ally that the encounter names waits to be deployed again."""
    require_scale_row(fresh, last.pool.adventurers)
    waiting = {unit.id for unit in fresh.pool.objectives}.difference(fresh.placed)
    units = tuple(unit for unit in fresh.units if unit.id not in waiting)
    pool = replace(fresh.pool, xp=last.pool.xp, adventurers=last.pool.adventurers)
    return set_up(replace(fresh, units=units, pool=pool))


def set_xp(battle: Battle, xp: int) -> Flow[Battle]:
    return _set_dials(battle, replace(battle.pool, xp=xp))


def set_adventurers(battle: Battle, adventurers: int) -> Flow[Battle]:
    if not adventurers:
        raise Refusal("A party has at least one adventurer.")
    require_scale_row(battle, adventurers)
    return _set_dials(battle, replace(battle.pool, adventurers=adventurers))


def _set_dials(battle: Battle, pool: Pool) -> Flow[Battle]:
    refuse_during_deployment(battle)
    party = f"{pool.xp} XP and {count(pool.adventurers, 'adventurer')}"
    text = f"With {party}, the enemy pool is {pool.total} EP."
    return only(Step("note", text, replace(battle, pool=pool, purse=None), rules=(rules.ENEMY_POOL,)))


def end_battle(battle: Battle) -> Flow[Battle]:
    """E4: the enemies leave, and every chip goes back. Tiles stay as they were explored."""
    leaving = battle.enemies
    staying = tuple(unit for unit in battle.units if unit.side == "player" or unit.at in battle.hidden)
    battle = replace(
        battle,
        units=staying,
        fallen=tuple(unit for unit in battle.fallen if unit.side == "player"),
        chips=tuple(replace(chip, aside=0, defeated=0) for chip in battle.chips),
        placed=tuple(unit.id for unit in staying if unit.id in battle.placed),
        round=1,
        acted=(),
        turn=None,
        purse=None,
        deployment=None,
    )
    text = "The battle is over, and every chip goes back in its bag."
    yield Step("note", text, battle, rules=(rules.CHIPS,))
    for unit in leaving:
        yield Step("remove", f"Take {unit.label} off {battle.hex_name(unit.at)}.", battle, unit.id)
    return battle
