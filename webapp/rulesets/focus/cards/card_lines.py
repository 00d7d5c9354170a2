"""R6 and R7: the lines of a drawn card, worked out for one monster, and how far it has come through them."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import Any

from webapp.engine import Flow, Step, only
from webapp.engine.model.fields import LARGEST_NUMBER, Range
from webapp.mechanics import actions
from webapp.rulesets.focus.fields import ALL
from webapp.rulesets.focus.model import Dungeon, Effect, Figure
from webapp.rulesets.focus.monsters import Action, Stats

BASIC_LINES = Action(move="+0"), Action(attack="+0")
"""For a monster with no card."""
_NO_TRAITS = Stats(hp=1)
_GOOD = {"hidden", "strengthened", "regenerating", "warded", "blessed"}
_ADDED = ("move", "attack", "heal", "shield", "retaliate", "suffer", "range", "pierce", "push", "pull")


def printed_lines(dungeon: Dungeon, monster: Figure) -> list[Action]:
    """With a boss's specials written out."""
    card, specials = dungeon.drawn_card(monster), (dungeon.stats_of(monster) or _NO_TRAITS).specials

    def written_out(line: Action) -> Sequence[Action]:
        if line.special is None:
            return [line]
        known = line.special <= len(specials)
        return specials[line.special - 1] if known else [Action(text=f"Special {line.special}")]

    return [it for line in (card.actions if card else BASIC_LINES) for it in written_out(line)]


def _within_limits(number: int, least: int = 0) -> int:
    return min(LARGEST_NUMBER, max(least, number))


def _total(change: int | str, base: int, least: int = 0) -> int:
    return _within_limits(int(change) + (base if isinstance(change, str) else 0), least)


def worked_out(dungeon: Dungeon, monster: Figure, line: Action) -> Action:
    """With plain numbers, and all that its stats add."""
    figure, stats = dungeon.as_played(monster), dungeon.stats_of(monster) or _NO_TRAITS
    if line.move is not None:
        return replace(line, move=_total(line.move, figure.move))
    reach = None if line.range is None else _total(line.range, figure.range.most, least=1)
    if line.attack is None:
        return replace(line, range=reach, on=line.on or _usual_targets(line))
    is_melee = line.ranged is False or (dungeon.is_frosthaven and dungeon.drawn_card(monster))
    reach = reach or (1 if is_melee else figure.range.most)
    is_ranged = reach > 1 or (isinstance(line.range, str) and figure.is_ranged)
    return replace(
        line,
        attack=_total(line.attack, figure.attack),
        range=reach,
        ranged=is_ranged if line.ranged is None else line.ranged,
        targets=figure.targets if line.targets is None else _plus(line.targets, figure.targets),
        area=line.area or figure.area,
        pierce=_within_limits(line.pierce + stats.pierce),
        push=_within_limits(line.push + stats.push),
        pull=_within_limits(line.pull + stats.pull),
        conditions=tuple(dict.fromkeys((*line.conditions, *stats.conditions))),
    )


def _plus(targets: int | str, base: int | str) -> Any:
    """A signed number of targets adjusts the base."""
    is_signed = isinstance(targets, str) and targets != ALL
    return targets if not is_signed else ALL if base == ALL else _total(targets, int(base), least=1)


def _usual_targets(line: Action) -> Any:
    if line.push or line.pull or not _GOOD.issuperset(line.conditions):
        return "enemies"
    is_own = line.range is None or line.kind == "retaliate"  # A retaliate's range is how far it strikes.
    return "self" if is_own else "self-and-allies" if line.heal is not None else "allies"


def _with_bonus(line: Action, bonus: Action) -> Action:
    added: dict[str, Any] = {
        key: _within_limits((getattr(line, key) or 0) + int(more), least=key == "range")
        for key in _ADDED
        if (more := getattr(bonus, key))
    }
    if bonus.targets:
        added["targets"] = _plus(
            bonus.targets if bonus.targets == ALL else f"{int(bonus.targets):+}", line.targets or 1
        )
    taken = {
        key: it for key in ("area", "on", "jumping", "flying", "teleporting") if (it := getattr(bonus, key))
    }
    return replace(
        line,
        **added | taken,
        ranged=line.ranged if bonus.ranged is None else bonus.ranged,
        conditions=tuple(dict.fromkeys((*line.conditions, *bonus.conditions))),
        text=f"{line.text} {bonus.text}".strip(),
    )


def playable(
    dungeon: Dungeon, monster: Figure, printed: Sequence[Action], paid: Collection[int]
) -> list[Action]:
    """`paid` has the lines for which elements were consumed."""
    lines: list[Action] = []
    is_above_played = False
    for index, line in enumerate(printed):
        counts = (not line.consume or index in paid) and line.only != ("normal" if monster.elite else "elite")
        if not line.bonus:
            lines += [worked_out(dungeon, monster, line)] * (is_above_played := counts)
        elif counts and is_above_played:
            lines[-1] = _with_bonus(lines[-1], line)
    return [part for line in lines for part in _text_first(line)]


def _text_first(line: Action) -> Iterator[Action]:
    """An attack keeps its text, which is handed over with each blow."""
    if line.text and line.attack is None:
        yield Action(text=line.text)
        line = replace(line, text="")
    if line.kind:
        yield line


def lines_of(dungeon: Dungeon, monster: Figure) -> list[Action]:
    base = dungeon.by_id.get(monster.id, monster)  # It may have been given as planned.
    return playable(dungeon, base, printed_lines(dungeon, base), dungeon.bonus_of(base).lines)


def lines_left(dungeon: Dungeon, monster: Figure) -> list[Action]:
    return lines_of(dungeon, monster)[dungeon.intent_of(monster).line :]


def with_numbers(dungeon: Dungeon, monster: Figure, move: Action | None, attack: Action | None) -> Figure:
    figure, move = dungeon.as_played(monster), move or Action(move=0)
    gaits = {key: getattr(figure, key) or getattr(move, key) for key in ("jumping", "flying", "teleporting")}
    figure = replace(figure, move=int(move.move or 0), **gaits)
    if attack is None:
        return replace(figure, targets=0)
    targets: Any = 1 if attack.same_target else attack.targets
    reach = Range(1, int(attack.range or 1))
    return replace(
        figure,
        attack=int(attack.attack or 0),
        range=reach,
        ranged=attack.ranged,
        targets=targets,
        area=attack.area,
    )


def as_planned(dungeon: Dungeon, figure: Figure) -> Figure:
    """With the numbers of the move that it comes to next, and of the attack that it moves for."""
    if figure.conditions and figure.has("muddled"):
        figure = replace(figure, muddled=True)
    if not figure.monster:
        return dungeon.as_played(figure)
    lines = lines_of(dungeon, figure)
    left = lines[dungeon.intent_of(figure).line :] or lines
    first = next((line for line in left if line.kind in ("move", "attack")), None)
    attack = next((line for line in (*left, *reversed(lines)) if line.kind == "attack"), None)
    return with_numbers(dungeon, figure, first if first and first.kind == "move" else None, attack)


def _under_way(dungeon: Dungeon, monster: Figure) -> list[Action]:
    """The next line, or a move together with the attack that follows at once."""
    left = lines_left(dungeon, monster)
    return left[: 2 if [line.kind for line in left[:2]] == ["move", "attack"] else 1]


def is_on_last_line(dungeon: Dungeon, monster: Figure) -> bool:
    return not monster.monster or lines_left(dungeon, monster) == _under_way(dungeon, monster)


def attack_due(dungeon: Dungeon, monster: Figure) -> Action | None:
    """The attack that it makes when it has moved, unless another line comes first."""
    if not monster.has_attack:
        return None
    if not monster.monster:
        return BASIC_LINES[1]
    return next((line for line in _under_way(dungeon, monster) if line.kind == "attack"), None)


def finish_line(
    dungeon: Dungeon, monster: Figure, has_acted: bool = False, has_struck: bool = False
) -> Dungeon:
    """On to its next line, or the end of its turn."""
    if not monster.monster:
        return dungeon.with_done(monster.id)
    intent, lines = dungeon.intent_of(monster), lines_of(dungeon, monster)
    line, has_acted = intent.line + len(_under_way(dungeon, monster)), has_acted or intent.has_acted
    # An attack's text may hold something that needs no target, such as laying a trap.
    dungeon = dungeon.with_effects(
        Effect(kind="text", source=monster.id, target=monster.id, action=Action(text=it.text))
        for it in _under_way(dungeon, monster)
        if it.kind == "attack" and it.text and not has_struck
    )
    if has_acted or not dungeon.is_frosthaven or all(it.kind == "infuse" for it in lines):  # R23
        dungeon = _with_infusions_due(dungeon, monster.monster, [it for one in lines for it in one.infuse])
    if line >= len(lines):
        return dungeon.with_intent(monster, line=line).with_done(monster.id)
    kept = intent.focus or intent.kept_focus
    return dungeon.with_progress(plan=intent.afresh(line=line, kept_focus=kept, has_acted=has_acted))


def _with_infusions_due(dungeon: Dungeon, kind: str, elements: list[str]) -> Dungeon:
    drawn = dungeon.this_round.drawn.get(kind)
    is_due = drawn and elements and not drawn.has_infused
    return dungeon.with_drawn(kind, replace(drawn, infusing=tuple(elements))) if drawn and is_due else dungeon


def pass_line(dungeon: Dungeon, monster: Figure, why: str, **more: Any) -> Flow[Dungeon]:
    """A line comes to nothing. That is a `wait` only if the whole turn has."""
    if not monster.monster:
        return actions.wait(dungeon, monster, why, **more)
    later = lines_left(dungeon, monster)[len(_under_way(dungeon, monster)) :]
    is_idle = not dungeon.intent_of(monster).has_acted and all(line.kind == "infuse" for line in later)
    verb = next((line.verb for line in _under_way(dungeon, monster)), "act")
    kind, words = ("wait", "waits") if is_idle else ("pass", f"does not {verb}")
    return only(
        Step(kind, f"{monster.label} {words}: {why}.", finish_line(dungeon, monster), monster.id, **more)
    )
