"""F15 and R18: the traps and hazards on a figure's way."""

from collections.abc import Sequence
from dataclasses import replace
from math import ceil

from webapp.engine import Asking, Explanation, Flow, Mark, Step, marks, report, terrain
from webapp.mechanics import Selection, select_hex
from webapp.rulesets.focus.deciding import house_defaults, why_not
from webapp.rulesets.focus.deciding.attack_choice import AttackChoice
from webapp.rulesets.focus.model import HARMFUL, TRAP, Dungeon, Figure, Trap, repainted, rules
from webapp.rulesets.focus.phrases import all_alike, only_if
from webapp.rulesets.focus.playing import conditions
from webapp.words import terrain_on

USUAL_DAMAGE = 1
_HOLDING = ("rooted", "stunned")


def _trap_on(dungeon: Dungeon, at: int) -> Trap:
    is_trap = dungeon.board.symbols[at] == TRAP
    return next((it for it in dungeon.traps if is_trap and at in it.hexes), Trap(hexes=()))


def _known_damage(dungeon: Dungeon, at: int) -> int | None:
    """None in a bare position that gives no level."""
    level, own = dungeon.options.level, _trap_on(dungeon, at).damage
    if own is not None or not (dungeon.plays_rounds or level):
        return own
    if dungeon.board.symbols[at] == TRAP:
        return 2 + level
    return 1 + ceil(level / 3) if dungeon.is_frosthaven else (2 + level) // 2


def is_stopped(dungeon: Dungeon, figure: Figure, harms: Sequence[int], damages: Sequence[int] = ()) -> bool:
    """Whether these hexes fell it or hold it fast. `damages` is what the table has said that they deal."""
    taken = 0
    for at, amount in zip(harms, damages or [_known_damage(dungeon, at) or 0 for at in harms], strict=False):
        figure, damage = conditions.after_damage(figure, amount)
        taken += damage
        given = _trap_on(dungeon, at).conditions
        if any(it in given and not conditions.is_immune(dungeon, figure, it) for it in _HOLDING):
            return True
    return taken >= figure.hp


def _entering(dungeon: Dungeon, figure: Figure, at: int) -> str:
    verb = "springs" if dungeon.board.symbols[at] == TRAP else "enters"
    return f"{figure.label} {verb} {terrain_on(dungeon.board, at)}"


def _select_crossing(choice: AttackChoice, to: int, tied: list[int]) -> Selection[int]:
    route = f"a best route to {choice.hex_name(to)}, which is {choice.routes.effort(to)}"

    def why_out(at: int) -> Explanation:
        return Explanation(f"{choice.hex_name(at)} is not the next harmful hex on {route}.", rules.ROUTES)

    return select_hex(choice.actor.position, tied, (), all_alike(rules.ROUTES, f"lies on {route}"), why_out)


def settle_route(choice: AttackChoice, to: int) -> Asking[tuple[list[int], bool]]:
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


def _ask_damage(dungeon: Dungeon, figure: Figure, at: int, *drawn: Mark) -> Asking[int]:
    known = _known_damage(dungeon, at)
    if known is not None and dungeon.plays_rounds:
        return known
    text, spot = f"{_entering(dungeon, figure, at)}. How much damage?", marks.outline([at], "target")
    usual, rule = (USUAL_DAMAGE, rules.HARM_DAMAGE) if known is None else (known, rules.TRAPS)
    return int((yield from report(text, usual, marks=[*drawn, spot], rules=[rules.TURN, rule])))


def ask_damages(dungeon: Dungeon, monster: Figure, harms: list[int], way: Mark) -> Asking[list[int]]:
    """Asked before it moves, as far as the hex that stops it, so that its miniature is moved only once."""
    damages: list[int] = []
    for at in harms:
        if not (damages and is_stopped(dungeon, monster, harms, damages)):
            damages.append((yield from _ask_damage(dungeon, monster, at, way)))
    return damages


def suffer_next(dungeon: Dungeon, monster: Figure) -> Flow[Dungeon]:
    """The next harmful hex that it entered on its own move."""
    intent = dungeon.intent_of(monster)
    at, damage = intent.harms[0], next(iter(intent.damages), None)
    sprung = (*intent.sprung, *only_if(dungeon.board.symbols[at] == TRAP, at))
    dungeon = dungeon.with_intent(monster, harms=intent.harms[1:], damages=intent.damages[1:], sprung=sprung)
    return enter(dungeon, dungeon.by_id[monster.id], at, damage)


def enter(dungeon: Dungeon, figure: Figure, at: int, damage: int | None = None) -> Flow[Dungeon]:
    if (symbol := dungeon.board.symbols[at]) not in HARMFUL:  # The table has taken it away since.
        return dungeon
    damage = (yield from _ask_damage(dungeon, figure, at)) if damage is None else damage
    known, afflictions = _known_damage(dungeon, at), _trap_on(dungeon, at).conditions
    cited = only_if(damage == known, rules.TRAPS) + only_if(
        known is None and damage == USUAL_DAMAGE, rules.HARM_DAMAGE
    )
    text, spot = f"{_entering(dungeon, figure, at)} for", marks.outline([at], "target")
    step = Step(
        "harm", text, dungeon, figure.id, {"at": dungeon.hex_name(at)}, (rules.TURN, *cited), marks=(spot,)
    )
    if symbol == TRAP:
        dungeon = replace(dungeon, board=repainted(dungeon.board, [at], terrain.OPEN))
    closing = "Take the trap away." * (symbol == TRAP)
    return (yield from conditions.hurt(dungeon, replace(figure, at=at), damage, step, afflictions, closing))
