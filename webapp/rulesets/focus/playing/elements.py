"""R22 and R23: infusing, consuming and waning."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from webapp.engine import Asking, Flow, Option, Rationale, Step, choose, only
from webapp.rulesets.focus.cards import card_lines, card_words
from webapp.rulesets.focus.deciding.focus import actor_of
from webapp.rulesets.focus.fields import ELEMENTS, Element
from webapp.rulesets.focus.model import Dungeon, Figure, rules
from webapp.rulesets.focus.monsters import Action
from webapp.words import capitalised, listing

_CITED = rules.ELEMENTS, rules.TYPE_ELEMENTS
State = Literal["strong", "waning", "inert"]


def _with(dungeon: Dungeon, changed: Sequence[Element], state: State) -> Dungeon:
    states = {**dungeon.elements, **dict.fromkeys(changed, state)}
    return replace(
        dungeon, elements={it: now for it in ELEMENTS if (now := states.get(it, "inert")) != "inert"}
    )


def set_by_hand(dungeon: Dungeon, element: Element, state: State) -> Flow[Dungeon]:
    return only(Step("element", f"{capitalised(element)} is {state}.", _with(dungeon, [element], state)))


def wane(dungeon: Dungeon) -> tuple[Dungeon, list[str]]:
    strong, waning = (
        [it for it, now in dungeon.elements.items() if now == state] for state in ("strong", "waning")
    )
    said = [
        f"{capitalised(listing(some))} {'is' if len(some) == 1 else 'are'} {state}."
        for some, state in ((strong, "waning"), (waning, "inert"))
        if some
    ]
    return _with(_with(dungeon, waning, "inert"), strong, "waning"), said


def _meant_by(choice: str) -> list[Element]:
    return [it for it in ELEMENTS if choice == "any" or it in choice.split("/")]


def _can_pay(choices: Sequence[str], at_hand: set[Element]) -> bool:
    return not choices or any(
        _can_pay(choices[1:], at_hand - {it}) for it in at_hand.intersection(_meant_by(choices[0]))
    )


def _pick(text: str, among: list[Element]) -> Asking[Element]:
    answer = yield from choose(
        text, [Option(it, capitalised(it)) for it in among], rationale=Rationale((rules.ELEMENTS,))
    )
    return next(it for it in among if it == answer)


def _can_perform(dungeon: Dungeon, monster: Figure, lines: list[Action]) -> bool:
    """The last of these lines."""
    if not lines or monster.why_unable("skips-turn"):
        return False
    if (last := lines[-1]).kind not in ("move", "attack"):
        return True
    move = next((it for it in reversed(lines) if it.kind == "move"), None)
    figure = card_lines.with_numbers(dungeon, monster, move, last if last.kind == "attack" else None)
    if not (actor := actor_of(dungeon, figure)).focus:
        return False
    return (
        figure.move_now > 0
        if last.kind == "move"
        else figure.has_attack and actor.can_reach(actor.focus.winner)
    )


def _would_use(dungeon: Dungeon, monster: Figure, index: int) -> bool:
    """R23."""
    printed, paid = card_lines.printed_lines(dungeon, monster), (*dungeon.bonus_of(monster).lines, index)
    if not dungeon.is_frosthaven:
        is_own = printed[index].only != ("normal" if monster.elite else "elite")
        lines = card_lines.playable(dungeon, monster, printed[: index + 1], paid)
        return is_own and (
            _can_perform(dungeon, monster, lines) or not (printed[index].kind or printed[index].bonus)
        )
    done = dungeon.turn.done if dungeon.turn else ()
    return any(
        _can_perform(dungeon, member, lines[: end + 1])
        for member in dungeon.enemies
        if member.monster == monster.monster and member.id not in done
        for lines in [card_lines.playable(dungeon, member, printed, paid)]
        for end, line in enumerate(lines)
        if line.kind != "infuse" or len(lines) == 1
    )


def line_to_pay_for(dungeon: Dungeon, monster: Figure) -> int | None:
    """The first line of its card that it would consume elements for now."""
    if not dungeon.elements or (drawn := dungeon.this_round.drawn.get(monster.monster or "")) is None:
        return None
    lines = enumerate(card_lines.printed_lines(dungeon, monster))
    affordable = (
        n
        for n, it in lines
        if it.consume and n not in drawn.consumed and _can_pay(it.consume, {*dungeon.elements})
    )
    return next((index for index in affordable if _would_use(dungeon, monster, index)), None)


def consume(dungeon: Dungeon, monster: Figure, index: int) -> Flow[Dungeon]:
    """For all of its type that are on the board."""
    line, kind = card_lines.printed_lines(dungeon, monster)[index], dungeon.types[monster.monster or ""]
    used: list[Element] = []
    for number, choice in enumerate(line.consume):
        at_hand = {*dungeon.elements} - {*used}
        among = [
            it
            for it in _meant_by(choice)
            if it in at_hand and _can_pay(line.consume[number + 1 :], at_hand - {it})
        ]
        used.append((yield from _pick(f"Which element does {kind.name} consume?", among)))
    drawn = dungeon.this_round.drawn[kind.id]
    dungeon = _with(dungeon, used, "inert").with_drawn(
        kind.id, replace(drawn, consumed=(*drawn.consumed, index))
    )
    for member in (it for it in dungeon.enemies if it.monster == kind.id):
        dungeon = dungeon.with_bonus(member, lines=(*dungeon.bonus_of(member).lines, index))
    gain = card_words.of_line(dungeon, replace(line, consume=()))
    deed = f"{monster.label} consumes {listing(used)}"
    text = deed + f", which gives every {kind.name}: {gain}" * bool(gain)
    yield Step("element", f"{text}.", dungeon, monster.id, {"consumed": used}, _CITED, to_do=deed)
    return dungeon


def type_to_infuse(dungeon: Dungeon) -> str | None:
    """One whose members have all had their turn."""
    done = dungeon.turn.done if dungeon.turn else ()
    for kind, drawn in dungeon.this_round.drawn.items():
        is_due = drawn.infusing and kind in dungeon.types
        if is_due and all(it.id in done for it in dungeon.enemies if it.monster == kind):
            return kind
    return None


def infuse(dungeon: Dungeon, kind: str) -> Flow[Dungeon]:
    drawn, name, made = dungeon.this_round.drawn[kind], dungeon.types[kind].name, list[Element]()
    for choice in drawn.infusing:
        made.append((yield from _pick(f"Which element does {name} infuse?", _meant_by(choice))))
    dungeon = _with(dungeon, made, "strong").with_drawn(kind, replace(drawn, infusing=(), has_infused=True))
    text = f"{name} infuses {listing([*dict.fromkeys(made)])}."
    yield Step("element", text, dungeon, facts={"infused": made}, rules=_CITED, to_do=text)
    return dungeon
