"""F15: the traps and hazards on a monster's way."""

from collections.abc import Generator
from dataclasses import replace

from webapp.engine import Answer, Explanation, Flow, Mark, Question, Step, health, marks, report, terrain
from webapp.mechanics import Selection, select_hex
from webapp.rulesets.focus import house_defaults, why_not
from webapp.rulesets.focus.attack_choice import AttackChoice
from webapp.rulesets.focus.model import HARMFUL, TRAP, Dungeon, Figure, repainted, rules
from webapp.rulesets.focus.phrases import all_alike, only_if
from webapp.words import terrain_on

USUAL_DAMAGE = 1


def _entering(dungeon: Dungeon, monster: Figure, at: int) -> str:
    verb = "springs" if dungeon.board.symbols[at] == TRAP else "enters"
    return f"{monster.label} {verb} {terrain_on(dungeon.board, at)}"


def _select_crossing(choice: AttackChoice, to: int, tied: list[int]) -> Selection[int]:
    route = f"a best route to {choice.hex_name(to)}, which is {choice.routes.efforts[to]}"

    def why_out(at: int) -> Explanation:
        return Explanation(f"{choice.hex_name(at)} is not the next harmful hex on {route}.", rules.ROUTES)

    return select_hex(choice.actor.position, tied, (), all_alike(rules.ROUTES, f"lies on {route}"), why_out)


def settle_route(choice: AttackChoice, to: int) -> Generator[Question, Answer, tuple[list[int], bool]]:
    """The harmful hexes on its way, and whether board order picked one of them.

    Equal routes are all alike, unless they spring different traps.
    """
    routes, harms, is_by_default = choice.routes, list[int](), False
    while tied := routes.next_harms(to, harms):
        if len(tied) > 1 and len({routes.traps_from(at, to) for at in tied}) == 1:
            tied, is_by_default = tied[:1], True
        crossing = _select_crossing(choice, to, tied)
        crossing = yield from crossing.settle(
            f"On its way to {choice.hex_name(to)}, {routes.figure.label} must cross one of these. Which?",
            [rules.TIES, *house_defaults.of_move(choice)],
            [crossing, *why_not.of_move(choice, to)],
            [marks.outline([to], "place")],
        )
        harms.append(crossing.winner)
    return harms, is_by_default


def _ask_damage(dungeon: Dungeon, monster: Figure, at: int, *drawn: Mark) -> Generator[Question, Answer, int]:
    text, spot = f"{_entering(dungeon, monster, at)}. How much damage?", marks.outline([at], "target")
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
    intent = dungeon.intent_of(monster)
    at, symbol = intent.harms[0], dungeon.board.symbols[intent.harms[0]]
    dungeon = dungeon.with_intent(monster, harms=intent.harms[1:], damages=intent.damages[1:])
    if symbol not in HARMFUL:  # The table has taken it away since.
        return dungeon
    damage = intent.damages[0] if intent.damages else (yield from _ask_damage(dungeon, monster, at))
    text = f"{_entering(dungeon, monster, at)} for {damage} damage, {health.leaving(monster, damage)}."
    dungeon = health.hurt(dungeon, dungeon.by_id[monster.id], damage)
    if symbol == TRAP:
        dungeon = replace(dungeon, board=repainted(dungeon.board, [at], terrain.OPEN))
        dungeon = dungeon.with_intent(monster, sprung=(*intent.sprung, at))
        text += " Take the trap away."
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
