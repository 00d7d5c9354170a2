"""What the players do: set the dials, add a unit, end the battle and begin the next."""

from dataclasses import replace

from webapp.engine import Flow, Refusal, Step
from webapp.rulesets.pool import bags
from webapp.rulesets.pool.deployment import refuse_during_deployment, require_scale_row
from webapp.rulesets.pool.model import Battle, Fighter, Pool, rules
from webapp.rulesets.pool.names import with_newcomer
from webapp.rulesets.pool.scenario import set_up
from webapp.words import count


def add(battle: Battle, twin: Fighter) -> Battle:
    """It takes a chip with its face from the bag. If none is to spare, it stands for no chip."""
    bagged, held = bags.in_bags(battle), bags.in_hand(battle)
    spare = [
        entry
        for entry, chip in enumerate(battle.chips, 1)
        if (entry == twin.chip or any(face.kind == twin.kind for face in chip.faces))
        and bagged[entry - 1] > (held == entry - 1)
        and twin.side == "enemy"
    ]
    return with_newcomer(
        battle, replace(twin, chip=twin.chip if twin.chip in spare else next(iter(spare), None))
    )


def restore(battle: Battle, unit: Fighter) -> Battle:
    """Its chip is no longer defeated. If it has had its turn in this round, that stands."""
    if unit.chip and unit.chip <= len(battle.chips) and (defeated := battle.chips[unit.chip - 1].defeated):
        battle = battle.with_chip(unit.chip - 1, defeated=defeated - 1)
    if any(named.id == unit.id for named in battle.pool.objectives):
        battle = replace(battle, placed=tuple(dict.fromkeys([*battle.placed, unit.id])))
    return replace(add(battle, unit) if unit.chip else with_newcomer(battle, unit), acted=battle.acted)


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
    battle = replace(battle, pool=pool, purse=None)
    text = (
        f"With {pool.xp} XP and {count(pool.adventurers, 'adventurer')}, the enemy pool is {pool.total} EP."
    )
    yield Step("note", text, battle, rules=(rules.ENEMY_POOL,))
    return battle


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
    yield Step(
        "note", "The battle is over, and every chip goes back in its bag.", battle, rules=(rules.CHIPS,)
    )
    for unit in leaving:
        text = f"Take {unit.label} off {battle.hex_name(unit.at)}."
        yield Step("remove", text, battle, unit.id)
    return battle
