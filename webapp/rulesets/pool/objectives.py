"""E10: the pieces that a dungeon names, which deploy first and cost nothing."""

from dataclasses import replace

from webapp.engine import marks
from webapp.engine.errors import Refusal
from webapp.engine.picks import Criterion, Pick, narrow
from webapp.engine.steps import Flow, Step
from webapp.engine.words import hexes
from webapp.rulesets.pool import rules
from webapp.rulesets.pool.model import Battle, Fighter
from webapp.rulesets.pool.names import with_newcomer
from webapp.rulesets.pool.recruiting import deploy_facts
from webapp.rulesets.pool.ties import choose_hex


def waiting_objectives(battle: Battle) -> list[Fighter]:
    """One on a hidden tile waits for a deployment after the tile is revealed."""
    named = battle.pool.objectives if battle.pool.mode == "dungeon" else ()
    return [unit for unit in named if unit.id not in battle.placed and unit.at not in battle.hidden]


def _nearest_free(battle: Battle, unit: Fighter) -> Pick[int]:
    if battle.is_free(unit.at):
        return narrow([unit.at], (), battle.hex_name)
    enterable = (at for at in range(battle.board.grid.size) if battle.board.terrain(at).admits(unit.flying))
    if not (free := list(filter(battle.is_free, enterable))):
        raise Refusal(f"No hex is free for {unit.label}.")
    nearest: Criterion[int] = Criterion(
        "nearest",
        rules.DISPLACED,
        lambda at: battle.distance(unit.at, at),
        lambda far: f"is {hexes(far)} off",
    )
    return narrow(free, [nearest], battle.hex_name)


def deploy_objective(battle: Battle, unit: Fighter) -> Flow[Battle]:
    taken = f"Its own hex, {battle.hex_name(unit.at)}, is taken"
    question = f"{unit.label} deploys. {taken}: which of the nearest does it get?"
    place = yield from choose_hex(battle, question, _nearest_free(battle, unit).winners)
    is_displaced = place != unit.at
    battle = replace(with_newcomer(battle, replace(unit, at=place)), placed=(*battle.placed, unit.id))
    unit = battle.by_id[unit.id]
    yield Step(
        "deploy",
        f"{unit.label}{', an objective,' if unit.objective else ''} deploys on {battle.hex_name(place)}.",
        battle,
        unit.id,
        deploy_facts(battle, unit),
        rules=(rules.DUNGEON, rules.DISPLACED) if is_displaced else (rules.DUNGEON,),
        reasons=(
            "The pieces that the encounter names come first, and cost no EP.",
            *([f"{taken}, so it gets the nearest free one."] if is_displaced else []),
        ),
        marks=(marks.outline([place], "target"), marks.badge(place, "free", "chosen")),
    )
    return battle
