"""R25 to R35: what conditions do to damage and healing, and when they end."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any

from webapp.engine import Asking, Flow, Option, Rule, Step, health, marks, report
from webapp.rulesets.focus.fields import CONDITIONS
from webapp.rulesets.focus.model import MOST_CURSES, Dungeon, Figure, rules
from webapp.rulesets.focus.phrases import only_if
from webapp.words import listing

TIMED = ("stunned", "rooted", "disarmed", "hidden", "muddled", "strengthened", "baned", "impaired")
"""They last to the end of their bearer's next whole turn."""
BANE_DAMAGE = 10
_CURED = ("poisoned", "wounded", "brittle", "baned")
_DECK_CARDS = {"cursed": ("curses", "a curse"), "blessed": ("blessings", "a blessing")}
_LOSING_CARDS = Option("exhausted", "Is exhausted"), Option("cards", "Loses cards")


def _without(figure: Figure, names: Collection[str]) -> Figure:
    return replace(figure, conditions=tuple(it for it in figure.conditions if it.name not in names))


def _words(figure: Figure, names: Sequence[str]) -> str:
    return listing([*map(figure.word_for, names)])


def is_immune(dungeon: Dungeon, figure: Figure, name: str) -> bool:
    return bool((stats := dungeon.stats_of(figure)) and name in stats.immune)


def afflict(dungeon: Dungeon, figure: Figure, names: Sequence[str]) -> tuple[Dungeon, list[str], list[str]]:
    """With sentences on what came of it: for the figure, and for modifier decks."""
    resisted = [name for name in names if is_immune(dungeon, figure, name)]
    gained = [name for name in names if name in CONDITIONS and name not in resisted]
    said = only_if(gained, f"{figure.label} is {_words(figure, gained)}.")
    said += only_if(resisted, f"{figure.label} cannot be {_words(figure, resisted)}.")
    if gained:
        kept = _without(dungeon.by_id[figure.id], gained)
        dungeon = dungeon.with_unit(
            replace(kept, conditions=(*kept.conditions, *(CONDITIONS[it] for it in gained)))
        )
    if figure.id in (acting := dungeon.this_round.acting):  # A repeat renews it.
        expiring = tuple(name for name in acting[figure.id] if name not in gained)
        dungeon = dungeon.with_round(acting={**acting, figure.id: expiring})
    shuffled = []
    for name in (name for name in names if name in _DECK_CARDS and name not in resisted):
        dungeon, sentence = _shuffle_in(dungeon, figure, name)
        shuffled.append(sentence)
    return dungeon, said, shuffled


def _shuffle_in(dungeon: Dungeon, figure: Figure, name: str) -> tuple[Dungeon, str]:
    """R10. The characters' decks are on the table."""
    key, card = _DECK_CARDS[name]
    if figure.side == "player":
        owner = dungeon.by_id.get(figure.owner or "", figure)
        return dungeon, f"Shuffle {card} into the modifier deck of {owner.label}."
    if (held := getattr(dungeon.modifiers, key)) >= MOST_CURSES:
        return dungeon, f"The monsters’ modifier deck already has all {MOST_CURSES} {key}."
    more: dict[str, Any] = {key: held + 1}
    return replace(
        dungeon, modifiers=replace(dungeon.modifiers, **more)
    ), f"{card.capitalize()} goes into the monsters’ modifier deck."


def after_damage(figure: Figure, amount: int) -> tuple[Figure, int]:
    """R32, R33: the figure without the conditions that damage ends, and the damage that it takes."""
    if not amount or not figure.conditions:
        return figure, amount
    is_warded, is_brittle = figure.has("warded"), figure.has("brittle")
    amount = amount if is_warded == is_brittle else amount // 2 if is_warded else amount * 2
    return _without(figure, ("warded", "brittle", *only_if(amount, "regenerating"))), amount


def ask_if_spared(dungeon: Dungeon, figure: Figure, damage: int) -> Asking[bool]:
    if damage < figure.hp or not dungeon.goes_by_cards(figure):
        return False
    text = f"Taking {damage} damage would exhaust {figure.label}. Are cards lost to prevent it?"
    spot = [marks.outline([figure.at], "target")]
    return (
        yield from report(text, "exhausted", _LOSING_CARDS, spot, [rules.EXHAUSTION], about="table")
    ) == "cards"


def hurt(
    dungeon: Dungeon,
    figure: Figure,
    amount: int,
    step: Step,
    afflictions: Sequence[str] = (),
    closing: str = "",
) -> Flow[Dungeon]:
    """`step` has its sentence as far as the damage. It is finished here, and any fall follows."""
    spent, damage = after_damage(dungeon.by_id[figure.id], amount)
    is_spared = yield from ask_if_spared(dungeon, spent, damage)
    reasons = only_if(
        damage != amount, f"That is {amount} {'halved by ward' if damage < amount else 'doubled by brittle'}."
    )
    reasons += only_if(is_spared, f"{figure.label} loses cards to prevent {damage} damage.")
    cited: list[Rule] = only_if(damage != amount, rules.WARD)
    damage *= not is_spared
    dungeon, said, shuffled = health.hurt(dungeon, spent, damage), list[str](), list[str]()
    if figure.id in dungeon.by_id:
        dungeon, said, shuffled = afflict(dungeon, figure, afflictions)
    yield replace(
        step,
        text=" ".join(
            filter(
                None,
                [f"{step.text} {damage} damage, {health.leaving(spent, damage)}.", *said, *shuffled, closing],
            )
        ),
        position=dungeon,
        to_do=" ".join(filter(None, [step.to_do, *shuffled])),
        facts={**step.facts, "damage": damage},
        rules=(*step.rules, *cited),
        reasons=(*step.reasons, *reasons),
        marks=(*step.marks, *health.harm_marks(spent if figure.id in dungeon.by_id else figure, damage)),
    )
    return (yield from health.announce_fall(dungeon, figure, *step.rules[:1]))


def suffer(dungeon: Dungeon, figure: Figure, amount: int, cause: str, rule: Rule) -> Flow[Dungeon]:
    step = Step("wound", f"{figure.label} {cause}", dungeon, figure.id, rules=(rule,))
    return hurt(dungeon, figure, amount, step)


def would_gain_by_healing(figure: Figure) -> bool:
    return figure.hp < figure.max_hp or any(map(figure.has, _CURED))


def healed(dungeon: Dungeon, figure: Figure, amount: int) -> tuple[Dungeon, str]:
    """R15, R25, R26. The words follow the figure's name."""
    cured = [name for name in _CURED if figure.has(name)]
    hp = figure.hp if "poisoned" in cured else min(figure.max_hp, figure.hp + amount)
    parts = only_if(hp > figure.hp, f"heals to {hp} of {figure.max_hp} health")
    parts += only_if(cured, f"is no longer {_words(figure, cured)}")
    return dungeon.with_unit(replace(_without(figure, cured), hp=hp)), listing(parts) or "is at full health"


def heal(dungeon: Dungeon, figure: Figure, amount: int, rule: Rule = rules.HEAL) -> Flow[Dungeon]:
    dungeon, words = healed(dungeon, figure, amount)
    gain = marks.badge(figure.at, f"+{dungeon.by_id[figure.id].hp - figure.hp}", "heal")
    cited = (rule, *only_if(figure.has("poisoned"), rules.POISON))
    yield Step("heal", f"{figure.label} {words}.", dungeon, figure.id, rules=cited, marks=(gain,))
    return dungeon


def is_yet_to_begin(dungeon: Dungeon, figure: Figure) -> bool:
    """In a bare position a turn has a beginning only if a condition acts then."""
    matters = dungeon.plays_rounds or figure.has("wounded") or figure.has("regenerating")
    return matters and figure.id not in dungeon.this_round.acting


def begin_turn_of(dungeon: Dungeon, figure: Figure) -> Flow[Dungeon]:
    """R26, R32. A heal would end the wound, so only one of the two ever acts."""
    expiring = tuple(name for name in TIMED if figure.has(name) and dungeon.plays_rounds)
    dungeon = dungeon.with_round(acting={**dungeon.this_round.acting, figure.id: expiring})
    if figure.has("regenerating") and would_gain_by_healing(figure):
        return (yield from heal(dungeon, figure, 1, rules.REGENERATE))
    if figure.has("wounded"):
        return (yield from suffer(dungeon, figure, 1, "is wounded, and takes", rules.WOUND))
    return dungeon


def end_turn_of(dungeon: Dungeon, unit: str) -> Flow[Dungeon]:
    acting, figure = dict(dungeon.this_round.acting), dungeon.by_id.get(unit)
    expiring = acting.pop(unit)
    dungeon = dungeon.with_round(acting=acting)
    if not figure or not (ended := [name for name in expiring if figure.has(name)]):
        return dungeon
    dungeon = dungeon.with_unit(figure := _without(figure, ended))
    said = only_if(
        others := [it for it in ended if it != "baned"],
        f"{figure.label} is no longer {_words(figure, others)}.",
    )
    if "baned" not in ended:
        yield Step("recover", said[0], dungeon, unit, rules=(rules.CONDITIONS_END,))
        return dungeon
    step = Step("wound", f"Bane strikes {figure.label} for", dungeon, unit, rules=(rules.BANE,))
    return (yield from hurt(dungeon, figure, BANE_DAMAGE, step, closing="".join(said)))
