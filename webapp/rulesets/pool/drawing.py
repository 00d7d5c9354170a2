"""E4, E5: a chip is drawn, and then set aside or put on a hex."""

from dataclasses import replace

from webapp.engine import Flow, Step, marks
from webapp.rulesets.pool import bags
from webapp.rulesets.pool.levels import Purchase
from webapp.rulesets.pool.model import Battle, Chip, Deployment, Purse, rules
from webapp.rulesets.pool.naming import unit_from_face, with_newcomer
from webapp.rulesets.pool.why_not_in_deployment import explain_draw, explain_hexes


def draw_enemy(battle: Battle, deployment: Deployment, purse: Purse, purchase: Purchase) -> Flow[Battle]:
    level, place, bag = purchase.level, purchase.group.next_hex, bags.bag_name(purchase.level)
    pile, held = bags.pile_of(battle, level, purchase.chips), bags.in_hand(battle)
    bagged = bags.in_bags(battle)
    is_refilled = any(many > bagged[index] for index, many in purchase.chips.items())
    first = "Put back the set-aside chips that would now do, and draw" if is_refilled else "Draw"
    text = f"{first} a chip from the {bag}. What is on its level {level} face?"
    by, drawn = (rules.CHIPS, rules.HIGHEST_LEVEL), (marks.outline(place.winners, "target"),)
    index = held if held in purchase.chips else (yield from pile.draw(text, by, drawn))
    face = battle.chips[index].face(level)
    facts, explainers = {"name": face.name}, (explain_draw(purchase, face), explain_hexes(battle, place))
    if not purchase.require.is_met_by(face):
        battle = battle.with_chip(index, aside=battle.chips[index].aside + 1)
        name = f"{face.name} ({face.type})" if face.type else face.name
        text = f"{name} is drawn and set aside: {purchase.require} is required."
        cited, why = (rules.REQUIREMENT, *purchase.deciding_rules), (purchase.why_this_level(),)
        yield Step("set-aside", text, battle, None, facts, cited, why, marks=drawn, explainers=explainers)
        return battle
    if place.is_open and pile.is_by_chance and held != index:
        # A step of its own, so that an edit made while the tie is open keeps the chip.
        battle = replace(battle, deployment=replace(deployment, drawn=index + 1))
        text = f"{face.name}, level {level}, is drawn from the {bag}."
        yield Step("draw", text, battle, None, facts, (rules.CHIPS,), explainers=explainers)
    progress = replace(deployment, used=deployment.used + len(purchase.group.skipped) + 1, drawn=None)
    battle = replace(battle, purse=replace(purse, left=purse.left - level), deployment=progress)
    return (yield from _deploy(battle, purchase, index))


def _deploy(battle: Battle, purchase: Purchase, index: int) -> Flow[Battle]:
    group, level, chip = purchase.group, purchase.level, battle.chips[index]
    unit, of_words = unit_from_face(battle, chip.face(level)), explain_draw(purchase, chip.face(level))
    text = f"These hexes are equally far from the entry. Where does {unit.label} go?"
    explainers = of_words, explain_hexes(battle, group.next_hex)
    place = yield from group.next_hex.settle(text, [group.rule], explainers)
    at, explainers = place.winner, (of_words, explain_hexes(battle, place, unit))
    # A chip leaves its bag by being on the board, so only one that was set aside needs counting off.
    battle = battle.with_chip(index, aside=max(0, chip.aside - 1))
    battle = with_newcomer(battle, replace(unit, at=at, chip=index + 1))
    by = [*purchase.deciding_rules, rules.CHIPS, *([rules.SHORTFALL] if chip.aside else [])]
    by += [group.rule, *place.rules, *([rules.LEFTOVERS] if group.skipped or group.spends_leftovers else [])]
    label, name = battle.by_id[unit.id].label, battle.hex_name(at)
    yield Step(
        "deploy",
        f"{label}, level {level}, deploys on {name}, leaving {purchase.ep - level} EP.",
        battle,
        unit.id,
        {"name": unit.name, "at": name, "level": level},
        tuple(by),
        (purchase.why_this_level(), _why_this_chip(purchase, chip), group.why_next(at)),
        marks=(marks.outline([at], "target"), marks.badge(at, f"−{level} EP", "chosen")),
        explainers=explainers,
    )
    return battle


def _why_this_chip(purchase: Purchase, chip: Chip) -> str:
    bag, require = bags.bag_name(purchase.level), purchase.require
    source = "was taken back from those set aside" if chip.aside else f"came from the {bag}"
    if require != purchase.group.require:
        return f"No chip left has {purchase.group.require}, so any will do: {chip.label} {source}."
    return f"The {chip.label} chip {source}" + (f", and has {require}." if require else ".")
