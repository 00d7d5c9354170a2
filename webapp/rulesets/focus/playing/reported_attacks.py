"""F15: the attack of a monster with no card. Its modifiers are on the table, which gives each damage."""

from collections import defaultdict
from itertools import chain, compress
from typing import NamedTuple

from webapp.engine import Flow, Mark, Question, Rationale, Step, altered, health, marks
from webapp.hexes.caches import cached_method
from webapp.hexes.proximity import proximity_on
from webapp.rulesets.focus.deciding.attack_choice import AttackChoice
from webapp.rulesets.focus.model import Bonus, Dungeon, Effect, Figure, rules
from webapp.rulesets.focus.phrases import MOST_NAMED
from webapp.rulesets.focus.playing import blows, conditions
from webapp.words import listing


class _Hit(NamedTuple):
    """What one target comes to."""

    damage: int
    left: Figure | None
    """None if it falls."""
    id: str
    label: str
    is_hindered: bool
    line: tuple[Mark, ...]
    """One that is not next to the monster has a line of sight instead."""
    badges: tuple[Mark, ...]


class _Blow:
    """The attack on one target."""

    def __init__(self, dungeon: Dungeon, monster: Figure, target: Figure, is_near: bool) -> None:
        self.target, self.line, self._is_near = target, marks.line((monster.at, target.at), "attack"), is_near
        self._is_hindered = monster.muddled or (monster.is_ranged and is_near)  # F9
        self.retaliation: list[Effect] = blows.retaliation(dungeon, monster, target)
        self.suggestion = monster.attack
        text = f"{monster.label} attacks {target.label}{' with disadvantage' * self._is_hindered}"
        if target.conditions or blows.shield_of(dungeon, target):
            poison, poisoned = blows.poison_on(target)
            self.suggestion, shielded = blows.through_shield(dungeon, target, monster.attack + poison)
            if poisoned or shielded:
                text += f" ({', '.join([f'attack {monster.attack}', *poisoned, *shielded])})"
        self.question = f"{text}. How much damage?"
        self.as_suggested = self.hit(self.suggestion)

    def hit(self, reported: int, is_spared: bool = False) -> _Hit:
        spent, damage = conditions.after_damage(target := self.target, reported)
        damage = 0 if is_spared else damage
        left = altered(spent, hp=spent.hp - damage) if damage < spent.hp else None
        line, badges = (self.line,) * self._is_near, health.harm_marks(target, damage)
        return _Hit(damage, left, target.id, target.label, self._is_hindered, line, badges)


@cached_method
def _blows_from(_choice: AttackChoice, _at: int, *_bonuses: tuple[str, Bonus]) -> dict[str, _Blow]:
    """By target, as far as they are known. Tied attacks share most of them."""
    return {}


def reported_attack(
    dungeon: Dungeon, monster: Figure, choice: AttackChoice, targets: list[Figure], shown: Step
) -> Flow[Dungeon]:
    """`shown` has the marks, rules and explainers. Those who take the same damage share a step."""
    known, before = _blows_from(choice, monster.at, *dungeon.this_round.bonuses.items()), dungeon.by_id
    why, drawn, explainers = Rationale((rules.TURN, *shown.rules[1:])), shown.marks, shown.explainers
    by_damage: defaultdict[int, list[_Hit]] = defaultdict(list)
    standing, answering = [], []
    for target in targets:
        if (blow := known.get(target.id)) is None or blow.target is not target:
            is_near = target.at in proximity_on(dungeon.board).borders.links[monster.at]
            blow = known[target.id] = _Blow(dungeon, monster, target, is_near)
        reported = yield Question(
            "report", blow.question, (), blow.suggestion, None, (*drawn, blow.line), None, explainers, why
        )
        hit = blow.as_suggested if reported == blow.suggestion else blow.hit(int(reported))
        if not hit.left and (yield from conditions.ask_if_spared(dungeon, target, hit.damage)):
            hit = blow.hit(int(reported), is_spared=True)
        by_damage[hit.damage].append(hit)
        if hit.left:
            standing.append(hit.left)
        else:
            dungeon = dungeon.without_unit(target)
        answering += blow.retaliation
    dungeon = dungeon.with_wounded(standing).with_effects(answering)
    for damage, hits in by_damage.items():
        _, lefts, ids, labels, are_hindered, lines, badges = zip(*hits, strict=True)
        cited, reasons = (rules.TURN, *shown.rules), shown.reasons
        if hindered := [*compress(labels, are_hindered)]:
            cause = "it is muddled" if monster.muddled else "its attack is ranged and they are adjacent"
            cited = (*cited[:2], rules.DISADVANTAGE, *cited[2:])
            whom = listing(hindered, most=MOST_NAMED)
            reasons = (f"It has disadvantage on {whom}, since {cause}.", *reasons)
        result = " each" if ids[1:] else f", {health.leaving(before[ids[0]], damage)}"
        whom = listing(labels, most=MOST_NAMED)
        yield altered(
            shown,
            text=f"{monster.label} attacks {whom} for {damage} damage{result}.",
            position=dungeon,
            facts={"targets": [*ids], "damage": damage},
            rules=cited,
            reasons=reasons,
            marks=(*drawn, *chain(*lines, *badges)),
        )
        for target_id in () if all(lefts) else ids:
            yield from health.announce_fall(dungeon, before[target_id], rules.TURN)
    return dungeon
