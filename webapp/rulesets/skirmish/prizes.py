"""Paying, passing an adventure and looting, which by K10 wait until the foe keeps the hex."""

from dataclasses import replace

from webapp.engine import marks
from webapp.engine.fields import LARGEST_NUMBER
from webapp.engine.questions import Option, report
from webapp.engine.rules import Rule
from webapp.engine.steps import Flow, Step
from webapp.engine.words import count, listing
from webapp.rulesets.skirmish import rules
from webapp.rulesets.skirmish.adventure_goal import why_invalid
from webapp.rulesets.skirmish.model import Adventure, Claim, Fighter, Loot, Skirmish


def holdings(holder: Fighter | Loot) -> str:
    held = [f"{holder.gold} gold"] if holder.gold else []
    return listing([*held, count(holder.cards, "card")] if holder.cards else held) or "nothing"


def settle(game: Skirmish, claim: Claim) -> Flow[Skirmish]:
    game = game.with_progress(claims=tuple(other for other in game.progress.claims if other != claim))
    if (foe := game.by_id.get(claim.unit)) is None:
        return game
    # It takes what it stands on, which the players may have overruled.
    adventure, loot = game.adventure_at(foe.at), game.loot_at(foe.at)
    if claim.prize == "loot":
        return (yield from take(game, foe, loot, rules.LOOT)) if loot else game
    if adventure is None or why_invalid(game, adventure, foe):
        return game
    return (yield from (_pay if adventure.pay else _attempt)(game, foe, adventure))


def take(game: Skirmish, unit: Fighter, loot: Loot, *by: Rule) -> Flow[Skirmish]:
    gold, cards = min(LARGEST_NUMBER, unit.gold + loot.gold), min(LARGEST_NUMBER, unit.cards + loot.cards)
    game = replace(game, loot=tuple(pile for pile in game.loot if pile != loot))
    game = game.with_unit(replace(unit, gold=gold, cards=cards))
    yield Step(
        "loot", f"{unit.label} takes {holdings(loot)} from {game.hex_name(loot.at)}.", game, unit.id, rules=by
    )
    return game


def _pay(game: Skirmish, foe: Fighter, adventure: Adventure) -> Flow[Skirmish]:
    game = game.with_unit(replace(foe, gold=foe.gold - adventure.pay))
    return _capture(game, foe, adventure, f"pays {adventure.pay} gold", rules.PAY)


def _attempt(game: Skirmish, foe: Fighter, adventure: Adventure) -> Flow[Skirmish]:
    label, by = game.adventure_label(adventure), (rules.ATTEMPT, rules.BEST_ADVENTURE)
    text = f"{foe.label} attempts {label}: skill {foe.skill} against {adventure.rating}. Does it pass?"
    results = [Option("yes", "It passes"), Option("no", "It fails")]
    if (yield from report(text, "yes", results, rules=by)) == "yes":
        return (yield from _capture(game, foe, adventure, "passes", *by))
    yield Step("fail", f"{foe.label} fails, so {label} stays open.", game, foe.id, rules=by)
    return game


def _capture(game: Skirmish, foe: Fighter, adventure: Adventure, how: str, *by: Rule) -> Flow[Skirmish]:
    taken = replace(adventure, captured=True)
    game = replace(
        game, adventures=tuple(taken if other == adventure else other for other in game.adventures)
    )
    text = f"{foe.label} {how} and captures {game.adventure_label(adventure)}."
    yield Step("capture", text, game, foe.id, rules=by, marks=(marks.badge(foe.at, "captured", "chosen"),))
    return game
