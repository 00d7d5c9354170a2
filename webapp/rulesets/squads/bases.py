"""S12 to S15 and S20: deploying from a base, capturing one, and healing on one."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from webapp.engine import marks
from webapp.engine.doubts import Finding, Gate, first_bar, judge_hexes, sift
from webapp.engine.fields import OFF_BOARD
from webapp.engine.picks import Criterion, narrow
from webapp.engine.rules import Rule
from webapp.engine.steps import Flow, Step
from webapp.engine.words import count, hexes, terrain_on
from webapp.rulesets.squads import rules
from webapp.rulesets.squads.criteria import FIRST_HEX, board_order, nearest_to
from webapp.rulesets.squads.model import Base, Battle, Capture, Fighter
from webapp.rulesets.squads.targets import Target, hex_of, label_of


def deploy_next(battle: Battle, base: Base) -> Flow[Battle]:
    """One reserve at a time, so that the players can overrule any of them."""
    reserve = base.reserves[0]
    gates = _deployment_gates(battle, base, reserve)
    if not (options := sift(battle.board.links[base.at], gates)):
        return (yield from _hold_back(battle, base, gates))
    foe = _nearest_foe(battle, base)
    pick = narrow(options, [*([_closest_to(battle, foe)] if foe else []), FIRST_HEX], battle.hex_name)
    post = pick.winner if reserve.post == OFF_BOARD else reserve.post
    unit = replace(reserve, at=pick.winner, post=post, squad=base.id, awake=True)
    battle = battle.with_member(replace(base, reserves=base.reserves[1:])).with_unit(unit).with_done(unit.id)
    where = battle.hex_name(unit.at)
    why = f", the free hex closest to {foe.label}" if foe else ""
    yield Step(
        "deploy",
        f"{base.name} deploys {unit.label} on {where}{why}.",
        battle,
        unit.id,
        {"name": unit.name, "at": where},
        rules=(
            rules.DEPLOYING,
            rules.DEPLOYMENT_HEX,
            rules.FRESHLY_DEPLOYED,
            rules.TIES,
            *_barring(battle, base, gates),
        ),
        reasons=("It acts from the next turn.",),
        picks=(pick,),
        judges=(judge_hexes(pick, lambda at: first_bar(at, gates)),),
        marks=(
            marks.area(options, "reach", f"Free hexes beside {base.name}"),
            marks.outline([foe.at] if foe else [], "target"),
            marks.line((base.at, unit.at), "sight"),
            marks.badge(unit.at, "new", "chosen"),
        ),
    )
    return battle


def _deployment_gates(battle: Battle, base: Base, reserve: Fighter) -> list[Gate[int]]:
    board, name = battle.board, battle.hex_name

    def why_not_beside(at: int) -> str:
        far = battle.distance(base.at, at)
        return f"{name(at)} is {hexes(far)} from {base.name}; a reserve comes out 1 hex from it."

    return [
        Gate(rules.DEPLOYING, lambda at: battle.distance(base.at, at) == 1, why_not_beside),
        Gate(
            rules.RESERVE_HEX,
            partial(board.is_adjacent, base.at),
            lambda at: f"A thin wall stands between {base.name} and {name(at)}.",
        ),
        Gate(
            rules.DEPLOYING,
            lambda at: at not in battle.by_hex,
            lambda at: f"{battle.by_hex[at].label} is already on {name(at)}.",
        ),
        Gate(
            rules.RESERVE_HEX,
            lambda at: board.terrain(at).admits(reserve.flying),
            lambda at: f"{reserve.label} cannot enter {terrain_on(board, at)}.",
        ),
    ]


def _barring(battle: Battle, base: Base, gates: Sequence[Gate[int]]) -> list[Rule]:
    """The rules that keep the reserve off some hex beside the base."""
    bars = (first_bar(at, gates) for at in battle.board.grid.neighbours[base.at] if battle.board.exists(at))
    return [bar.rule for bar in bars if bar and bar.rule]


def _nearest_foe(battle: Battle, base: Base) -> Target | None:
    criteria = [nearest_to(battle, base.at, hex_of, rules.TIES), board_order(hex_of)]
    return narrow(battle.players, criteria, label_of).winner if battle.players else None


def _closest_to(battle: Battle, foe: Target) -> Criterion[int]:
    return Criterion(
        "closest to the nearest foe",
        rules.TIES,
        lambda place: battle.distance(place, foe.at),
        lambda far: f"is {hexes(far)} from {foe.label}",
    )


def _hold_back(battle: Battle, base: Base, gates: Sequence[Gate[int]]) -> Flow[Battle]:
    battle = battle.with_done(base.id)
    inside = count(len(base.reserves), "reserve")
    text = f"{base.name} keeps {inside} inside: {base.reserves[0].label} can enter no free hex beside it."
    judges = (lambda doubt: None if doubt.at is None else first_bar(doubt.at, gates),)
    yield Step(
        "hold",
        text,
        battle,
        base.id,
        rules=(rules.DEPLOYING, rules.TIES, *_barring(battle, base, gates)),
        judges=judges,
    )
    return battle


def hold_for_good(battle: Battle, base: Base) -> Step:
    """S15."""
    text = f"{base.name} has no trait, so it keeps its {count(len(base.reserves), 'reserve')} inside."
    never = Finding(f"{base.name} has no trait, so it deploys on no hex at all.", rules.BASE_WITHOUT_TRAIT)
    return Step("hold", text, battle, base.id, rules=(rules.BASE_WITHOUT_TRAIT,), judges=(lambda _: never,))


def capture_base(battle: Battle, unit: Fighter) -> Flow[Battle]:
    """S20, for a unit that has ended its move."""
    base = battle.base_at(unit.at)
    if base and unit.captures and base.side != unit.side:
        battle = battle.with_member(replace(base, side=unit.side, captured=True))
        if battle.turn and unit.side == "enemy":
            capture = Capture(unit=unit.id, base=base.id, side=base.side, captured=base.captured)
            battle = battle.with_progress(captures=(*battle.turn.captures, capture))
        yield Step(
            "capture",
            f"{unit.label} captures {base.name}.",
            battle,
            unit.id,
            {"base": base.id},
            rules=(rules.CAPTURING,),
            reasons=("The reserves inside stay there, and no longer deploy.",) if base.reserves else (),
            marks=(marks.badge(unit.at, "captured", "chosen"),),
        )
    return battle


def heal_on_base(battle: Battle, unit: Fighter) -> Flow[Battle]:
    base = battle.base_at(unit.at)
    if base and base.side == unit.side and unit.hp < unit.max_hp:
        battle = battle.with_unit(replace(unit, hp=unit.max_hp))
        text = f"{unit.label} begins its turn on {base.name} and heals to {unit.max_hp} health."
        gain = marks.badge(unit.at, f"+{unit.max_hp - unit.hp}", "heal")
        yield Step("heal", text, battle, unit.id, rules=(rules.HEALING,), marks=(gain,))
    return battle
