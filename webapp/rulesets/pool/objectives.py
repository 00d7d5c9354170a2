"""E10: the pieces that a dungeon names, which deploy first and cost nothing."""

from dataclasses import replace

from webapp.engine import Explanation, Flow, Query, Refusal, Step, marks
from webapp.mechanics import Filter, Selection, criteria, filters, select_hex
from webapp.rulesets.pool.model import Battle, Fighter, rules
from webapp.rulesets.pool.naming import with_newcomer
from webapp.rulesets.pool.why_not_in_deployment import explain_hexes


def unplaced_objectives(battle: Battle) -> list[Fighter]:
    """One on a hidden tile waits for a deployment after the tile is revealed."""
    return [it for it in battle.pool.objectives if it.id not in battle.placed and it.at not in battle.hidden]


def _select_hex(battle: Battle, unit: Fighter) -> Selection[int]:
    name, rule = battle.hex_name, rules.DISPLACED
    if unit.at not in battle.by_hex:
        text = f"The encounter puts {unit.label} on {name(unit.at)}, not on"
        own: Filter[int] = Filter(rules.DUNGEON, lambda at: at == unit.at, lambda at: f"{text} {name(at)}.")
        return select_hex(battle, [unit.at], [own])
    free = [filters.enterable(battle, unit, rule), filters.vacant(battle, rule)]
    in_view = set(range(battle.board.grid.size)) - battle.hidden
    return select_hex(battle, in_view, free, [criteria.nearest(battle, unit.at, rule, name(unit.at))])


def deploy_objective(battle: Battle, unit: Fighter) -> Flow[Battle]:
    def of_words(query: Query) -> Explanation | None:
        text = f"The encounter names {unit.label}, so no chip is drawn for it."
        return Explanation(text, rules.DUNGEON) if query.is_word else None

    if not (place := _select_hex(battle, unit)):
        raise Refusal(f"No hex is free for {unit.label}.")
    taken = f"Its own hex, {battle.hex_name(unit.at)}, is taken"
    text = f"{unit.label} deploys. {taken}: which of the nearest does it get?"
    place = yield from place.settle(text, [rules.DISPLACED], [explain_hexes(battle, place), of_words])
    at, reasons = place.winner, ("The pieces that the encounter names come first, and cost no EP.",)
    after = replace(with_newcomer(battle, replace(unit, at=at)), placed=(*battle.placed, unit.id))
    yield Step(
        "deploy",
        f"{after.by_id[unit.id].label}{', an objective,' * unit.objective} deploys on {battle.hex_name(at)}.",
        after,
        unit.id,
        {"name": unit.name, "at": battle.hex_name(at), "level": unit.level},
        (rules.DUNGEON,) if at == unit.at else (rules.DUNGEON, rules.DISPLACED),
        reasons if at == unit.at else (*reasons, f"{taken}, so it gets the nearest free one."),
        marks=(marks.outline([at], "target"), marks.badge(at, "free", "chosen")),
        explainers=(explain_hexes(battle, place, unit), of_words),
    )
    return after
