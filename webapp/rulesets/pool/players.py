"""What the players do: set the dials, move pieces, deal and heal wounds, and end the battle."""

from dataclasses import replace

from webapp.engine import health, procedures
from webapp.engine.errors import Refusal
from webapp.engine.steps import Flow, Step
from webapp.engine.words import count
from webapp.rulesets.pool import rules
from webapp.rulesets.pool.bags import with_defeated
from webapp.rulesets.pool.deployment import refuse_during_deployment
from webapp.rulesets.pool.model import Battle, Fighter, Pool


def _require_in_play(battle: Battle, place: int) -> None:
    if place in battle.hidden:
        raise Refusal("That is on a hidden tile. Reveal the tile first.")


def place(battle: Battle, unit: Fighter, to: int) -> Flow[Battle]:
    _require_in_play(battle, unit.at)
    _require_in_play(battle, to)
    return procedures.place(battle, unit, to)


def wound(battle: Battle, unit: Fighter, amount: int) -> Flow[Battle]:
    _require_in_play(battle, unit.at)
    return health.wound(battle, unit, amount, with_defeated)


def heal(battle: Battle, unit: Fighter, amount: int) -> Flow[Battle]:
    _require_in_play(battle, unit.at)
    return health.heal(battle, unit, amount)


def set_xp(battle: Battle, xp: int) -> Flow[Battle]:
    return _set_dials(battle, replace(battle.pool, xp=xp))


def set_adventurers(battle: Battle, adventurers: int) -> Flow[Battle]:
    if not adventurers:
        raise Refusal("A party has at least one adventurer.")
    if any(
        str(adventurers) not in (tile.scale or ()) for tile in filter(battle.awaits_enemies, battle.tiles)
    ):
        raise Refusal(
            f"A tile yet to be filled has no row for a party of {adventurers} on its challenge scale."
        )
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
        chips=tuple(replace(chip, aside=0, defeated=0) for chip in battle.chips),
        placed=tuple(unit.id for unit in staying if unit.id in battle.placed),
        round=1,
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
