"""A deployment, group by group. What comes next follows from its progress alone."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from webapp.engine import MOST_UNITS, Flow, Refusal, Step, marks, suggest
from webapp.mechanics import Filter
from webapp.rulesets.pool import bags, levels
from webapp.rulesets.pool.groups import Group, groups_of, hex_filters, next_opening
from webapp.rulesets.pool.model import Battle, Deployment, Purse, Tile, rules
from webapp.rulesets.pool.names import with_revealed
from webapp.rulesets.pool.objectives import deploy_objective, waiting_objectives
from webapp.rulesets.pool.passed_over import explain_closing
from webapp.rulesets.pool.recruiting import Vacancy, recruit
from webapp.words import capitalised, count, listing


def unfinished(battle: Battle) -> str | None:
    return "deploy" if battle.deployment else None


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
        yield Step("note", "No revealed tile is waiting for enemies.", battle, rules=(rules.DELVE,))
        return battle
    return (yield from _carry_on(replace(battle, deployment=deployment)))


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
    if objectives := waiting_objectives(battle):
        return deploy_objective(battle, objectives[0])
    group, purse = groups_of(battle, deployment)[deployment.stage], battle.purse
    if not (deployment.is_funded and purse):
        return _fund(battle, deployment, group)
    if not purse.left:
        return _close(
            battle, deployment, purse, "no EP is left" if purse.total else "an EP of 0 buys nothing"
        )
    if len(battle.units) >= MOST_UNITS:
        return _close(battle, deployment, purse, f"the board has {MOST_UNITS} units, which is the limit")
    if isinstance(opening := next_opening(battle, group, deployment.used), str):
        return _close(battle, deployment, purse, opening)
    vacancy = Vacancy(deployment, purse, group, opening)
    if draw := levels.next_draw(battle, vacancy.limits, group.require):
        return recruit(battle, vacancy, draw)
    lack = levels.supplied(battle, levels.requirements(battle, group.require)[-1])
    return _close(battle, deployment, purse, _why_no_chip(battle, vacancy), [*vacancy.limits, lack])


def _why_no_chip(battle: Battle, vacancy: Vacancy) -> str:
    if not any(bags.in_bags(battle)) and not bags.count_aside(battle):
        return "both bags are empty"
    tried = listing([str(level) for level in vacancy.levels], "or")
    if vacancy.group.require and not battle.pool.fill_shortfall:
        return f"no chip left has {vacancy.group.require} at level {tried}"
    return f"no chip is left for level {tried}"


def _fund(battle: Battle, deployment: Deployment, group: Group) -> Flow[Battle]:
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
    yield replace(step, position=battle, reasons=tuple(_terms(battle, group)), marks=(shown,))
    return battle


def _terms(battle: Battle, group: Group) -> Iterator[str]:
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


def _close(
    battle: Battle, deployment: Deployment, purse: Purse, why: str, limits: Sequence[Filter[int]] = ()
) -> Flow[Battle]:
    """E3, E5: what is left is lost unless a later group shares it. Chips set aside go back at the end."""
    group, *rest = groups_of(battle, deployment)[deployment.stage :]
    # A group that lies wholly on hidden tiles is out of play, and its terms are a secret.
    stages = [
        n for n, it in enumerate(rest) if not (it.special and it.hexes and battle.hidden >= set(it.hexes))
    ]
    later = [rest[n] for n in stages]
    of_hexes, of_levels = (
        hex_filters(battle, group, deployment.used),
        limits or [levels.paid_from(purse.left)],
    )
    explainers = explain_closing(battle, of_hexes, of_levels, why, group.rule)
    is_kept = group.own_ep is None and any(other.spends_leftovers for other in later)
    held = purse if is_kept else deployment.held
    onward = (
        Deployment(tiles=deployment.tiles, stage=deployment.stage + 1 + stages[0], held=held)
        if later
        else None
    )
    after = battle if later and not group.tile else bags.with_aside_returned(battle)
    reasons = tuple(_closing_notes(purse, bags.count_aside(battle) - bags.count_aside(after), later))
    early = (rules.TILE_BY_TILE,) if later and group.tile and bags.count_aside(battle) else ()
    battle = replace(after, deployment=onward)
    if group.tile:
        battle = battle.with_tile(replace(group.tile, filled=True))
    ends = f"That is all for {group.title}: {why}."
    is_missing = not (group.hexes or group.tile or group.special)
    if is_missing:
        ends = "The board has no numbered hexes for enemies to deploy on."
        reasons = ("Add some in Edit, under Pieces.",) if not later else ()
    if is_kept:
        text = f"{ends} {purse.left} EP is kept for later." if purse.left else ends
        yield Step(
            "note", text, battle, rules=(group.rule, rules.LEFTOVERS), reasons=reasons, explainers=explainers
        )
    else:
        is_lost = purse.left and not is_missing
        text = f"{ends} {purse.left} EP is lost." if is_lost else ends
        by = (*([rules.LOST_EP] if is_lost else []), group.rule, *early)
        yield Step("unspent", text, battle, None, {"amount": purse.left}, by, reasons, explainers=explainers)
    return battle


def _closing_notes(purse: Purse, returned: int, later: Sequence[Group]) -> Iterator[str]:
    if purse.total:
        yield f"{purse.total - purse.left} of {purse.total} EP was spent."
    if returned:
        yield f"Return the {count(returned, 'set-aside chip')} to the bag."
    if not later:
        yield "The deployment is over."
