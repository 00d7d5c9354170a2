"""E10: the pieces that a dungeon names, which deploy first and cost nothing."""

from dataclasses import replace

from webapp.engine import (
    Criterion,
    Explainer,
    Explanation,
    Flow,
    Pick,
    Query,
    Rationale,
    Refusal,
    Step,
    marks,
    pick_best,
)
from webapp.engine.decisions.questions import choose_hex
from webapp.mechanics import Filter, first_failure, passing
from webapp.mechanics.unported import explain_hexes
from webapp.rulesets.pool.groups import vacant
from webapp.rulesets.pool.model import Battle, Fighter, rules
from webapp.rulesets.pool.names import with_newcomer
from webapp.rulesets.pool.passed_over import explain_placed
from webapp.rulesets.pool.recruiting import deploy_facts
from webapp.rulesets.pool.ties import settled
from webapp.words import hexes, terrain_on


def unplaced_objectives(battle: Battle) -> list[Fighter]:
    """One on a hidden tile waits for a deployment after the tile is revealed."""
    named = battle.pool.objectives
    return [unit for unit in named if unit.id not in battle.placed and unit.at not in battle.hidden]


def waiting_objectives(battle: Battle) -> list[Fighter]:
    return unplaced_objectives(battle) if battle.pool.mode == "dungeon" else []


def _filters(battle: Battle, unit: Fighter) -> list[Filter[int]]:
    name, terrain = battle.hex_name, battle.board.terrain
    if battle.is_free(unit.at):
        named = f"The encounter puts {unit.label} on {name(unit.at)}"
        return [Filter(rules.DUNGEON, lambda at: at == unit.at, lambda at: f"{named}, not on {name(at)}.")]
    enterable: Filter[int] = Filter(
        rules.DISPLACED,
        lambda at: terrain(at).admits(unit.flying),
        lambda at: f"{unit.label} cannot enter {terrain_on(battle.board, at)}.",
    )
    return [enterable, vacant(battle, rules.DISPLACED)]


def _nearest_free(battle: Battle, unit: Fighter) -> Pick[int]:
    if not (free := passing(range(battle.board.grid.size), _filters(battle, unit))):
        raise Refusal(f"No hex is free for {unit.label}.")
    nearest: Criterion[int] = Criterion(
        "nearest",
        rules.DISPLACED,
        lambda at: battle.distance(unit.at, at),
        lambda far: f"is {hexes(far)} from {battle.hex_name(unit.at)}",
    )
    return pick_best(free, [nearest], battle.hex_name)


def _explainers(battle: Battle, unit: Fighter, pick: Pick[int], place: int | None) -> tuple[Explainer, ...]:
    def explainer(query: Query) -> Explanation | None:
        if query.is_word:
            return Explanation(
                f"The encounter names {unit.label}, so no chip is drawn for it.", rules.DUNGEON
            )
        nearest = settled(pick, place, rules.DISPLACED)
        return explain_hexes(nearest, lambda at: first_failure(at, _filters(battle, unit)))(query)

    return explain_placed(battle, explainer, None if place is None else unit), explainer


def deploy_objective(battle: Battle, unit: Fighter) -> Flow[Battle]:
    taken = f"Its own hex, {battle.hex_name(unit.at)}, is taken"
    question = f"{unit.label} deploys. {taken}: which of the nearest does it get?"
    pick = _nearest_free(battle, unit)
    place = yield from choose_hex(
        battle.board.grid,
        question,
        pick.winners,
        Rationale.of_tie(pick, rules.DISPLACED),
        explainers=_explainers(battle, unit, pick, None),
    )
    explainers, is_displaced = _explainers(battle, unit, pick, place), place != unit.at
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
        explainers=explainers,
    )
    return battle
