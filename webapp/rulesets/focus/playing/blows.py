"""R8 and R11 to R13: one attack on one target, and the retaliation that follows."""

from collections.abc import Sequence
from dataclasses import replace

from webapp.engine import Asking, Explainer, Flow, Mark, Rule, Step, marks, report
from webapp.hexes.proximity import proximity_on
from webapp.rulesets.focus.cards import modifiers
from webapp.rulesets.focus.model import Dungeon, Effect, Figure, rules
from webapp.rulesets.focus.monsters import Action
from webapp.rulesets.focus.phrases import only_if
from webapp.rulesets.focus.playing import conditions
from webapp.words import capitalised, listing


def shield_of(dungeon: Dungeon, figure: Figure) -> int:
    """R12, R14."""
    return figure.defence + dungeon.bonus_of(figure).shield


def through_shield(dungeon: Dungeon, target: Figure, attack: int, pierce: int = 0) -> tuple[int, list[str]]:
    """With words for what came off."""
    shield = shield_of(dungeon, target)
    words = f"less shield {shield}" + f" with pierce {pierce}" * bool(pierce)
    return max(0, attack - max(0, shield - pierce)), only_if(shield, words)


def poison_on(target: Figure) -> tuple[int, list[str]]:
    return (1, ["+1 for poison"]) if target.has("poisoned") else (0, [])


def rules_on(dungeon: Dungeon, target: Figure) -> list[Rule]:
    return only_if(target.has("poisoned"), rules.POISON) + only_if(shield_of(dungeon, target), rules.SHIELD)


def _edge(dungeon: Dungeon, source: Figure, target: Figure, line: Action) -> tuple[int, list[str]]:
    """R11: 1 for advantage and -1 for disadvantage, with the reason."""
    stats = dungeon.stats_of(source)
    helped = only_if(source.has("strengthened"), "it is strengthened")
    helped += only_if(stats and stats.advantage, "it always has it")
    hindered = only_if(source.has("muddled") or dungeon.as_played(source).muddled, "it is muddled")
    hindered += only_if(
        line.ranged and dungeon.board.is_adjacent(source.at, target.at),
        "its attack is ranged and they are adjacent",
    )
    if helped and hindered:
        return 0, ["Its advantage and its disadvantage cancel."]
    edge = f"It has {'advantage' if helped else 'disadvantage'}, since {listing(helped + hindered)}."
    return bool(helped) - bool(hindered), only_if(helped or hindered, edge)


def _draw_modifier(
    dungeon: Dungeon, who: str, attack: int, edge: int, explainers: Sequence[Explainer], drawn: Sequence[Mark]
) -> Asking[tuple[Dungeon, int, str]]:
    asked = f"{who}{('', ' with advantage', ' with disadvantage')[edge]}. Which modifier card is drawn"
    dungeon, first = yield from modifiers.draw(dungeon, f"{asked}{' first' * bool(edge)}?", explainers, drawn)
    if not edge:
        return dungeon, modifiers.applied(first, attack), f"draws {modifiers.in_words(first)}"
    dungeon, second = yield from modifiers.draw(dungeon, f"{asked} second?", explainers, drawn)
    taken, other = sorted((first, second), key=lambda face: -edge * modifiers.applied(face, attack))
    return (
        dungeon,
        modifiers.applied(taken, attack),
        f"takes {modifiers.in_words(taken)} and not {modifiers.in_words(other)}",
    )


def blow(dungeon: Dungeon, effect: Effect, source: Figure, target: Figure, shown: Step) -> Flow[Dungeon]:
    """`shown` has the marks, rules and explainers of the whole attack."""
    line, who = effect.action, f"{source.label} attacks {target.label}"
    drawn = (*shown.marks, marks.line((source.at, target.at), "attack"))
    (poison, poisoned), (edge, why_edge) = poison_on(target), _edge(dungeon, source, target, line)
    attack = int(line.attack or 0)
    dungeon, total, drew = yield from _draw_modifier(
        dungeon, who, attack + poison, edge, shown.explainers, drawn
    )
    damage, shielded = through_shield(dungeon, target, total, line.pierce)
    sum_up = capitalised(", ".join([f"attack {attack}", *poisoned, drew, *shielded])) + "."
    if line.text:
        text = f"{who}. {sum_up} Its card adds: “{line.text}” With that played, how much damage?"
        given = int(
            (yield from report(text, damage, (), drawn, [rules.HAND_OVER], shown.explainers, "table"))
        )
        why_edge, damage = why_edge + only_if(given != damage, "The table reported the damage."), given
    after = only_if(line.push or line.pull, replace(effect, kind="shove")) + retaliation(
        dungeon, source, target
    )
    cited = (rules.DAMAGE, *rules_on(dungeon, target), *only_if(why_edge, rules.ADVANTAGE), *shown.rules)
    step = replace(shown, text=f"{who} for", facts={"targets": [target.id]}, rules=cited, marks=drawn)
    step = replace(step, reasons=(sum_up, *why_edge, *shown.reasons), to_do=sum_up[0].lower() + sum_up[1:])
    return (yield from conditions.hurt(dungeon.with_effects(after), target, damage, step, line.conditions))


def retaliations(dungeon: Dungeon, figure: Figure) -> list[tuple[int, int]]:
    own = only_if(figure.retaliate, (figure.retaliate, figure.retaliate_range))
    return [*own, *dungeon.bonus_of(figure).retaliate]


def retaliation(dungeon: Dungeon, attacker: Figure, target: Figure) -> list[Effect]:
    can_retaliate = target.retaliate or dungeon.bonus_of(target).retaliate
    return [Effect(kind="retaliate", source=attacker.id, target=target.id)] if can_retaliate else []


def retaliation_damage(dungeon: Dungeon, attacker: Figure, target: Figure) -> int:
    if not (own := retaliations(dungeon, target)):
        return 0
    far = proximity_on(dungeon.walled_board).between(attacker.at, target.at)
    return sum(amount for amount, reach in own if far is not None and far <= reach)


def retaliate(dungeon: Dungeon, attacker: Figure, target: Figure) -> Flow[Dungeon]:
    if not (damage := retaliation_damage(dungeon, attacker, target)):
        return dungeon
    text, drawn = (
        f"{target.label} retaliates against {attacker.label} for",
        marks.line((target.at, attacker.at), "attack"),
    )
    step = Step(
        "retaliate", text, dungeon, target.id, {"target": attacker.id}, (rules.RETALIATE,), marks=(drawn,)
    )
    return (yield from conditions.hurt(dungeon, attacker, damage, step))
