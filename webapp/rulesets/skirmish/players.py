"""What the players tell the table."""

from dataclasses import replace

from webapp.engine import Flow, Refusal, Step
from webapp.rulesets.skirmish import prizes
from webapp.rulesets.skirmish.model import Fighter, Skirmish, rules


def set_route(game: Skirmish, word: str) -> Flow[Skirmish]:
    if word not in ("least", "best"):
        raise Refusal(f'"{word}" is no way to pick a route; use least or best.')
    if word == "best" and game.skirmish.campaign:
        raise Refusal("A campaign always uses Least Path.")
    game = replace(game, skirmish=replace(game.skirmish, route="best" if word == "best" else "least"))
    if word == "best":
        text, rule = "Foes now take Best Path, the unofficial route that keeps to cover.", rules.BEST_PATH
    else:
        text, rule = "Foes now take Least Path, the cheapest route.", rules.LEAST_PATH
    yield Step("setting", text, game, rules=(rule,))
    return game


def take_loot(game: Skirmish, unit: Fighter) -> Flow[Skirmish]:
    if (loot := game.loot_at(unit.at)) is None:
        raise Refusal(f"There is no loot under {unit.label}.")
    return prizes.take(game, unit, loot)


def carry_over(fresh: Skirmish, last: Skirmish) -> Skirmish:
    return replace(fresh, skirmish=replace(fresh.skirmish, route=last.skirmish.route))
