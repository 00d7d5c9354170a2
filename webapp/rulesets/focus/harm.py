"""F15: the traps and hazards on a monster's way."""

from collections.abc import Generator
from dataclasses import replace

from webapp.engine import Answer, Flow, Mark, Question, Step, health, marks, report
from webapp.engine.decisions.questions import choose_hex
from webapp.engine.model.terrain import OPEN
from webapp.rulesets.focus import house, objections
from webapp.rulesets.focus.decisions import tie_under
from webapp.rulesets.focus.hunt import Hunt
from webapp.rulesets.focus.model import HARMFUL, TRAP, Dungeon, Figure, repainted, rules
from webapp.rulesets.focus.phrases import only_if

USUAL_DAMAGE = 1


def _deed(dungeon: Dungeon, monster: Figure, at: int) -> str:
    verb = "springs" if dungeon.board.symbols[at] == TRAP else "enters"
    return f"{monster.label} {verb} the {dungeon.board.terrain(at).name} on {dungeon.hex_name(at)}"


def settle_route(hunt: Hunt, to: int) -> Generator[Question, Answer, tuple[list[int], bool]]:
    """The harmful hexes on its way, and whether board order picked one of them.

    Equal routes are all alike, unless they spring different traps.
    """
    mover, is_by_default = hunt.mover, False
    harms: list[int] = []
    while options := mover.next_harms(to, harms):
        if len(options) > 1 and len({mover.traps_from(at, to) for at in options}) == 1:
            options, is_by_default = options[:1], True
        text = f"On its way to {hunt.hex_name(to)}, {mover.figure.label} must cross one of these. Which?"
        drawn, explainers = (
            [marks.outline([to], "place")],
            objections.explainers_of_crossing(hunt, to, options),
        )
        reason = "The routes cross as many harmful hexes, and cost the same."
        rationale = tie_under(rules.ROUTES, reason, house.of_move(hunt))
        harms.append((yield from choose_hex(mover.board.grid, text, options, rationale, drawn, explainers)))
    return harms, is_by_default


def _ask_damage(dungeon: Dungeon, monster: Figure, at: int, *drawn: Mark) -> Generator[Question, Answer, int]:
    text, spot = f"{_deed(dungeon, monster, at)}. How much damage?", marks.outline([at], "target")
    cited = [rules.TURN, rules.HARM_DAMAGE]
    return int((yield from report(text, USUAL_DAMAGE, marks=[*drawn, spot], rules=cited)))


def ask_damages(
    dungeon: Dungeon, monster: Figure, harms: list[int], way: Mark
) -> Generator[Question, Answer, list[int]]:
    """Asked before it moves, as far as the hex where it falls, so that its miniature is moved only once."""
    damages: list[int] = []
    for at in harms:
        if sum(damages) < monster.hp:
            damages.append((yield from _ask_damage(dungeon, monster, at, way)))
    return damages


def suffer(dungeon: Dungeon, monster: Figure) -> Flow[Dungeon]:
    """The next harmful hex that it entered."""
    plan = dungeon.plan_of(monster)
    at, symbol = plan.harms[0], dungeon.board.symbols[plan.harms[0]]
    dungeon = dungeon.with_plan(monster, harms=plan.harms[1:], damages=plan.damages[1:])
    if symbol not in HARMFUL:  # The table has taken it away since.
        return dungeon
    damage = plan.damages[0] if plan.damages else (yield from _ask_damage(dungeon, monster, at))
    text = f"{_deed(dungeon, monster, at)} for {damage} damage, {health.leaving(monster, damage)}."
    dungeon = health.hurt(dungeon, dungeon.by_id[monster.id], damage)
    if symbol == TRAP:
        dungeon = replace(dungeon, board=repainted(dungeon.board, [at], OPEN))
        dungeon, text = dungeon.with_plan(monster, sprung=(*plan.sprung, at)), f"{text} Take the trap away."
    victim = monster if monster.id in dungeon.by_id else replace(monster, at=at)
    yield Step(
        "harm",
        text,
        dungeon,
        monster.id,
        {"at": dungeon.hex_name(at), "damage": damage},
        rules=(rules.TURN, *only_if(damage == USUAL_DAMAGE, rules.HARM_DAMAGE)),
        marks=(marks.outline([at], "target"), *health.harm_marks(victim, damage)),
    )
    return (yield from health.announce_fall(dungeon, victim, rules.TURN))
