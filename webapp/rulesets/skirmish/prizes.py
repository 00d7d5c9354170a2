"""Paying, passing an adventure and looting, which by K10 wait until the foe keeps the hex."""

from dataclasses import replace

from webapp.engine import Flow, Option, Refusal, Rule, Step, marks, report
from webapp.engine.model.fields import LARGEST_NUMBER
from webapp.rulesets.skirmish.adventure_goal import why_invalid
from webapp.rulesets.skirmish.model import (
    HOLDERS,
    Adventure,
    Claim,
    Figure,
    Gain,
    Loot,
    Skirmish,
    rules,
    worth,
)
from webapp.words import count, listing


def holdings(holder: Figure | Loot) -> str:
    held = [f"{holder.gold} gold"] if holder.gold else []
    return listing([*held, count(holder.cards, "card")] if holder.cards else held) or "nothing"


def settle(game: Skirmish, claim: Claim) -> Flow[Skirmish]:
    game = game.with_progress(claims=tuple(other for other in game.progress.claims if other != claim))
    if (foe := game.by_id.get(claim.unit)) is None:
        return game
    # It takes what it stands on, which the players may have overruled.
    adventure, loot = game.adventure_at(foe.at), game.loot_at(foe.at)
    gain = Gain(unit=foe.id, prize=claim.prize, at=foe.at)
    if claim.prize == "loot" and loot:
        taken = _carried(foe, loot)
        game = _noted(game, replace(gain, gold=taken.gold, cards=taken.cards))
        return (yield from take(game, foe, loot, rules.LOOT))
    if claim.prize == "loot" or adventure is None or why_invalid(game, adventure, foe):
        return _noted(game, replace(gain, holder=adventure.holder if adventure else "open"))
    game = _noted(game, replace(gain, gold=adventure.pay, holder=adventure.holder))
    return (yield from (_pay if adventure.pay else _attempt)(game, foe, adventure))


def _noted(game: Skirmish, gain: Gain) -> Skirmish:
    return game.with_progress(gains=(*game.progress.gains, gain))


def _carried(unit: Figure, loot: Loot) -> Loot:
    gold, cards = min(loot.gold, LARGEST_NUMBER - unit.gold), min(loot.cards, LARGEST_NUMBER - unit.cards)
    return replace(loot, gold=gold, cards=cards)


def take(game: Skirmish, unit: Figure, loot: Loot, *by: Rule) -> Flow[Skirmish]:
    taken = _carried(unit, loot)
    rest = replace(loot, gold=loot.gold - taken.gold, cards=loot.cards - taken.cards)
    game = game.with_loot(rest) if worth(rest) else game.without_loot(loot)
    game = game.with_unit(replace(unit, gold=unit.gold + taken.gold, cards=unit.cards + taken.cards))
    text = f"{unit.label} takes {holdings(taken)} from {game.hex_name(loot.at)}."
    why = (f"It can hold no more, so it leaves {holdings(rest)}.",) if worth(rest) else ()
    yield Step("loot", text, game, unit.id, rules=by, reasons=why)
    return game


def _pay(game: Skirmish, foe: Figure, adventure: Adventure) -> Flow[Skirmish]:
    game = game.with_unit(replace(foe, gold=foe.gold - adventure.pay))
    return _capture(game, foe, adventure, f"pays {adventure.pay} gold", rules.PAY)


def _attempt(game: Skirmish, foe: Figure, adventure: Adventure) -> Flow[Skirmish]:
    label, by = game.adventure_label(adventure), (rules.ATTEMPT, rules.BEST_ADVENTURE)
    text = f"{foe.label} attempts {label}: skill {foe.skill} against {adventure.rating}. Does it pass?"
    results = [Option("yes", "It passes"), Option("no", "It fails")]
    if (yield from report(text, "yes", results, rules=by)) == "yes":
        return (yield from _capture(game, foe, adventure, "passes", *by))
    text = f"{foe.label} fails, so {label} stays {HOLDERS[adventure.holder]}."
    yield Step("fail", text, game, foe.id, rules=by)
    return game


def _capture(game: Skirmish, foe: Figure, adventure: Adventure, how: str, *by: Rule) -> Flow[Skirmish]:
    game = game.with_adventure(adventure.held_by("foes"))
    text = f"{foe.label} {how} and captures {game.adventure_label(adventure)}."
    yield Step("capture", text, game, foe.id, rules=by, marks=(marks.badge(foe.at, "captured", "chosen"),))
    return game


def take_loot(game: Skirmish, unit: Figure) -> Flow[Skirmish]:
    if (loot := game.loot_at(unit.at)) is None:
        raise Refusal(f"There is no loot under {unit.label}.")
    return take(game, unit, loot)
