"""A deployment, group by group. What comes next follows from its progress alone."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from webapp.engine import MOST_UNITS, Flow, Refusal, Step, marks, only, suggest
from webapp.mechanics import Filter
from webapp.rulesets.pool import bags
from webapp.rulesets.pool.drawing import draw_enemy
from webapp.rulesets.pool.hex_groups import HexGroup, current_group, groups_of
from webapp.rulesets.pool.levels import Purchase, paid_from
from webapp.rulesets.pool.model import Battle, Deployment, Purse, Tile, rules
from webapp.rulesets.pool.naming import with_revealed
from webapp.rulesets.pool.objectives import deploy_objective, unplaced_objectives
from webapp.rulesets.pool.why_not_in_deployment import explain_closing
from webapp.words import capitalised, count


def refuse_during_deployment(battle: Battle) -> None:
    if battle.deployment:
        raise Refusal("A deployment is under way. Step to its end, or undo it, first.")


def refuse_during_turn(battle: Battle) -> None:
    if battle.turn:
        raise Refusal("The enemy turn is under way. Step to its end, or undo it, first.")


def require_scale_row(battle: Battle, party: int) -> None:
    if any(str(party) not in (tile.scale or ()) for tile in filter(battle.awaits_enemies, battle.tiles)):
        raise Refusal(f"A tile yet to be filled has no row for a party of {party} on its challenge scale.")


def waiting_tiles(battle: Battle) -> tuple[str, ...]:
    return tuple(tile.id for tile in battle.tiles if tile.revealed and battle.awaits_enemies(tile))


def deploy(battle: Battle) -> Flow[Battle]:
    refuse_during_turn(battle)
    deployment = battle.deployment or Deployment(tiles=waiting_tiles(battle))
    if not groups_of(battle, deployment):
        return only(Step("note", "No revealed tile is waiting for enemies.", battle, rules=(rules.DELVE,)))
    return _carry_on(replace(battle, deployment=deployment))


def find_tile(battle: Battle, word: str) -> Tile:
    """By its id or by one of its hexes, which lets a page reveal it without knowing what it is."""
    holders = (tile for tile in battle.tiles if word.upper() in map(battle.hex_name, tile.hexes))
    if (tile := battle.tiles_by_id.get(word) or next(holders, None)) is None:
        in_view = [other.id for other in battle.tiles if other.revealed]
        raise Refusal(f'There is no tile "{word}"{suggest(word, in_view)}')
    return tile


def reveal(battle: Battle, word: str) -> Flow[Battle]:
    refuse_during_turn(battle)
    refuse_during_deployment(battle)
    tile = find_tile(battle, word)
    if tile.revealed and not battle.awaits_enemies(tile):
        raise Refusal(f"{tile.name} is already revealed.")
    deployment = Deployment(tiles=(tile.id,)) if battle.awaits_enemies(tile) else None
    battle = replace(with_revealed(battle, tile), deployment=deployment)
    if deployment:
        battle, note = replace(battle, purse=None), f"Its entry is {battle.hex_name(tile.entry)}."
    else:
        note = "No enemies are drawn for it."
    drawn = (marks.area(tile.hexes, "option", tile.name),)
    yield Step("reveal", f"{tile.name} is revealed. {note}", battle, facts={"tile": tile.id}, marks=drawn)
    return (yield from _carry_on(battle))


def _carry_on(battle: Battle) -> Flow[Battle]:
    while battle.deployment:
        battle = yield from _next_step(battle, battle.deployment)
    return battle


def _next_step(battle: Battle, deployment: Deployment) -> Flow[Battle]:
    if battle.pool.mode == "dungeon" and (objectives := unplaced_objectives(battle)):
        return deploy_objective(battle, objectives[0])
    group, purse = current_group(battle, deployment), battle.purse
    if not (deployment.is_funded and purse):
        return _fund(battle, deployment, group)
    why: str | None
    if not purse.left:
        why = "no EP is left" if purse.total else "an EP of 0 buys nothing"
    elif len(battle.units) >= MOST_UNITS:
        why = f"the board has {MOST_UNITS} units, which is the limit"
    else:
        why = group.why_full()
    if why:
        return only(_closing(group, deployment, purse, why, [paid_from(purse.left)]))
    if (purchase := Purchase.of(group, purse.left)).level:
        return draw_enemy(battle, deployment, purse, purchase)
    return only(_closing(group, deployment, purse, purchase.why_no_chip(), purchase.filters))


def _fund(battle: Battle, deployment: Deployment, group: HexGroup) -> Flow[Battle]:
    """E1, E8, E10, E11: the group gets a fresh EP, its own, or what is left of the party's."""
    pool, title = battle.pool, capitalised(group.title)
    total = pool.total if group.own_ep is None else group.own_ep
    purse = Purse(total=total, left=total, tile=group.tile.id if group.tile else None)
    the_sum = f"{pool.xp} XP × {count(pool.adventurers, 'adventurer')} = {total} EP"
    step = Step("pool", f"The enemy pool is {the_sum}.", battle, None, {"total": total}, (rules.ENEMY_POOL,))
    if group.spends_leftovers and deployment.held:
        purse, text = deployment.held, f"{title} will spend what is left: {deployment.held.left} EP."
        step = Step("note", text, battle, rules=(rules.LEFTOVERS,))
    elif group.special:
        step = replace(step, text=f"A separate {total} EP is set for {group.title}.", rules=(rules.DUNGEON,))
    elif group.tile:
        step = replace(step, text=f"{title} gets a fresh pool: {the_sum}.", rules=(rules.DELVE, *step.rules))
    battle = replace(battle, purse=purse, deployment=replace(deployment, is_funded=True))
    shown = marks.area(set(group.hexes) - battle.hidden, "option", "Hexes to fill")
    return only(replace(step, position=battle, reasons=tuple(_terms(battle, group)), marks=(shown,)))


def _terms(battle: Battle, group: HexGroup) -> Iterator[str]:
    pool = battle.pool
    if group.tile:
        caps = f", capped at level {', then '.join(map(str, group.caps))}" if group.caps else ""
        allowed = count(len(group.caps), "enemy", "enemies")
        yield f"For a party of {pool.adventurers}, its challenge scale allows {allowed}{caps}."
    if group.require:
        yield f"Each enemy must have {group.require}."
    others = {*(unit.at for unit in pool.objectives), *(at for it in pool.special for at in it.hexes)}
    if pool.mode != "dungeon" and others - battle.hidden:
        yield f"This is a {pool.mode}, so the objectives and special hexes are not used."
    if pool.mode == "delve" and set(pool.numbered) - battle.hidden:
        yield "This is a delve, so the numbered hexes are not used."


def _closing(
    group: HexGroup, deployment: Deployment, purse: Purse, why: str, levels: Sequence[Filter[int]]
) -> Step:
    """E3, E5: what is left is lost unless a later group shares it. Chips set aside go back at the end."""
    battle, later = group.battle, _later_groups(group.battle, deployment)
    is_kept = group.own_ep is None and any(it.spends_leftovers for it in later.values())
    returned = 0 if later and not group.tile else bags.count_aside(battle)
    battle = bags.with_aside_returned(battle) if returned else battle
    battle = battle.with_tile(replace(group.tile, filled=True)) if group.tile else battle
    held = purse if is_kept else deployment.held
    onward = Deployment(tiles=deployment.tiles, stage=min(later), held=held) if later else None
    battle = replace(battle, deployment=onward)

    text, by = f"That is all for {group.title}: {why}.", [group.rule]
    reasons = [f"{purse.total - purse.left} of {purse.total} EP was spent."] if purse.total else []
    reasons += [f"Return the {count(returned, 'set-aside chip')} to the bag."] if returned else []
    reasons += [] if later else ["The deployment is over."]
    by += [rules.LEFTOVERS] if is_kept else [rules.TILE_BY_TILE] if later and returned else []
    if is_missing := not (group.hexes or group.tile or group.special):
        text = "The board has no numbered hexes for enemies to deploy on."
        reasons = [] if later else ["Add some in Edit, under Pieces."]
    if purse.left and is_kept:
        text += f" {purse.left} EP is kept for later."
    elif purse.left and not is_missing:
        text, by = f"{text} {purse.left} EP is lost.", [rules.LOST_EP, *by]
    kind, facts = ("note", {}) if is_kept else ("unspent", {"amount": purse.left})
    explainers = explain_closing(group, levels, why)
    return Step(kind, text, battle, None, facts, tuple(by), tuple(reasons), explainers=explainers)


def _later_groups(battle: Battle, deployment: Deployment) -> dict[int, HexGroup]:
    """By stage. One that lies wholly on hidden tiles is out of play, and its terms are a secret."""
    rest = list(enumerate(groups_of(battle, deployment)))[deployment.stage + 1 :]
    return {n: it for n, it in rest if not (it.special and it.hexes and battle.hidden >= set(it.hexes))}
