"""The steps in which a monster makes up its mind: its focus, its group and its hex."""

from collections.abc import Generator, Iterable, Sequence
from dataclasses import replace

from webapp.engine import (
    Answer,
    Explainer,
    Flow,
    Mark,
    Option,
    Question,
    Rationale,
    Rule,
    Step,
    choose,
    marks,
)
from webapp.engine.decisions.questions import choose_hex
from webapp.rulesets.focus import house, objections, order
from webapp.rulesets.focus.drawing import attack_marks, deciding_badges, rays_left_out
from webapp.rulesets.focus.groups import Group, Places, certain, uncertain
from webapp.rulesets.focus.hunt import Hunt
from webapp.rulesets.focus.model import Dungeon, Figure, Plan, rules
from webapp.rulesets.focus.outlook import Outlook
from webapp.rulesets.focus.phrases import briefly, effort_words, only_if
from webapp.rulesets.focus.thinking import hunt_for
from webapp.words import listing, move_points

_PLAYERS_CHOSE = "The rules left a tie, and the players chose."


def tie_under(rule: Rule, reason: str, defaults: Sequence[Rule]) -> Rationale:
    return Rationale((rules.TIES, rule, *defaults), (reason,))


def _choose_character(
    dungeon: Dungeon,
    text: str,
    places: Iterable[int],
    rationale: Rationale,
    drawn: Sequence[Mark],
    explainers: Sequence[Explainer],
) -> Generator[Question, Answer, int]:
    options = [Option(dungeon.by_hex[at].id, dungeon.by_hex[at].label, at) for at in sorted(places)]
    return dungeon.by_id[
        str((yield from choose(text, options, drawn, explainers=explainers, rationale=rationale)))
    ].at


def ids_of(dungeon: Dungeon, places: Iterable[int]) -> list[str]:
    return [dungeon.by_hex[at].id for at in sorted(places)]


def _names(hunt: Hunt, places: Iterable[int]) -> str:
    ordered = sorted(places, key=lambda at: (at != hunt.focus, at))
    return listing([hunt.outlook.name(at) for at in ordered], most=6)


def _where(hunt: Hunt, at: int) -> str:
    if at == hunt.outlook.monster.at:
        return "where it stands"
    return f"{hunt.hex_name(at)}, {effort_words(hunt.mover.efforts[at])}"


def _reach(hunt: Hunt) -> Mark:
    return marks.area(hunt.mover.reach, "reach", f"Where {hunt.outlook.monster.label} can move")


def _with_order(step: Step, reason: str | None) -> Step:
    """An activation's first step says if it was a house default that made this monster next."""
    if reason is None:
        return step
    return replace(step, rules=(*step.rules, rules.TYPE_ORDER), reasons=(*step.reasons, reason))


def wait_without_focus(dungeon: Dungeon, monster: Figure, outlook: Outlook) -> Flow[Dungeon]:
    why_next = order.by_default(dungeon, monster)
    dungeon = dungeon.with_progress(plan=None).with_done(monster.id)
    cause = (
        "no route leads to a hex from which it could attack"
        if outlook.aim.foes
        else "there is nobody to attack"
    )
    text = f"{monster.label} has no focus and stays: {cause}."
    explainers = objections.explainers_without_focus(outlook)
    cited = (rules.FOCUS, rules.ATTACK_HEX, *house.of_focus(outlook))
    yield _with_order(Step("wait", text, dungeon, monster.id, rules=cited, explainers=explainers), why_next)
    return dungeon


def find_focus(dungeon: Dungeon, monster: Figure, outlook: Outlook) -> Flow[Dungeon]:
    text = f"These characters tie on route, proximity and initiative. Which is the focus of {monster.label}?"
    rationale = Rationale.of_tie(outlook.focus, rules.TIES, *house.of_focus(outlook))
    explainers = objections.explainers_without_focus(outlook)
    focus = yield from _choose_character(dungeon, text, outlook.focus.winners, rationale, (), explainers)
    move_spent, why_next = dungeon.plan_of(monster).move_spent, order.by_default(dungeon, monster)
    plan = Plan(unit=monster.id, stage="focused", focus=dungeon.by_hex[focus].id, move_spent=move_spent)
    dungeon = dungeon.with_progress(plan=plan)
    yield _with_order(_focus_step(dungeon, monster, hunt_for(outlook, focus)), why_next)
    return dungeon


def _focus_step(dungeon: Dungeon, monster: Figure, hunt: Hunt) -> Step:
    outlook, character = hunt.outlook, dungeon.by_hex[hunt.focus]
    at, is_tie = outlook.attack_hex(hunt.focus), len(outlook.focus.winners) > 1
    way = only_if(at != monster.at, marks.line(outlook.mover.route(at).path, "later"))
    badges, legend = deciding_badges(outlook)
    unarmed = only_if(not monster.has_attack, "It has no attack, so it moves as if it had a melee one.")
    return Step(
        "focus",
        f"{monster.label} focuses on {character.label}, whom it could attack from {_where(hunt, at)}.",
        dungeon,
        monster.id,
        {"target": character.id},
        rules=(rules.FOCUS, *only_if(is_tie, rules.TIES), *house.of_focus(outlook)),
        reasons=(*legend, *unarmed, *only_if(is_tie, _PLAYERS_CHOSE)),
        picks=() if is_tie else (briefly(outlook.focus),),
        marks=(marks.outline([hunt.focus], "target"), *way, *badges),
        explainers=objections.explainers_of_focus(hunt),
    )


def show_group(dungeon: Dungeon, monster: Figure, hunt: Hunt) -> Flow[Dungeon]:
    dungeon, best = dungeon.with_plan(monster, stage="grouped"), hunt.group.winner
    sure, unsure, size = certain(hunt.groups), uncertain(hunt.groups), hunt.size(best)
    example = min((group.example for group in hunt.best_ranked(best)), key=sorted)
    whom = _names(hunt, sure) + (f", and {size - len(sure)} of {_names(hunt, unsure)}" if unsure else "")
    # That a dearer hex would do as well says nothing about the group.
    telling = tuple(loss for loss in hunt.group.runners_up if loss.criterion.name != "cheapest")
    yield Step(
        "group",
        f"{monster.label}’s best attack hits {f'{size} targets:' if size > 1 else 'only'} {whom}.",
        dungeon,
        monster.id,
        {"targets": ids_of(dungeon, sure), "tied": ids_of(dungeon, unsure)},
        rules=(rules.GROUP, rules.TARGETS, *house.of_group(hunt)),
        reasons=(
            f"The cheapest hex for it is {_where(hunt, best.at)}.",
            *rays_left_out(hunt, best.at, example),
        ),
        picks=(briefly(replace(hunt.group, runners_up=telling)),),
        marks=(*attack_marks(hunt, best.at, example), marks.outline(unsure, "place")),
        explainers=objections.explainers_of_goal(hunt),
    )
    return dungeon


def settle_hex(dungeon: Dungeon, monster: Figure, hunt: Hunt) -> Flow[Dungeon]:
    text = f"{monster.label} could attack equally well from each of these hexes. Which one?"
    drawn = [marks.outline([hunt.focus], "target")]
    effort = effort_words(hunt.mover.efforts[hunt.goals[0]])
    rationale = tie_under(rules.HEX, f"Each is {effort}, and gives as good an attack.", house.of_hex(hunt))
    to = yield from choose_hex(
        dungeon.board.grid, text, hunt.goals, rationale, drawn, objections.explainers_of_goal(hunt)
    )
    return dungeon.with_plan(monster, stage="grouped", to=to, targets=())


def settle_target(
    dungeon: Dungeon, monster: Figure, hunt: Hunt, to: int, groups: list[Group]
) -> Flow[Dungeon]:
    """One at a time, so that each is a tap on the board."""
    sure = certain(groups)
    left = groups[0].size - len(sure)
    hits = f"From {hunt.hex_name(to)}, {monster.label} hits {_names(hunt, sure)}"
    text = f"{hits} and {left} more. These characters tie: {'which is it?' if left == 1 else 'pick one.'}"
    drawn = [marks.outline(sure, "target"), marks.outline([to], "place")]
    rationale = tie_under(
        rules.GROUP, "The attack is as good whichever of them it takes.", house.of_hex(hunt)
    )
    target = yield from _choose_character(
        dungeon, text, uncertain(groups), rationale, drawn, objections.explainers_of_move(hunt, to)
    )
    return dungeon.with_plan(monster, stage="grouped", targets=tuple(ids_of(dungeon, sure | {target})))


def _most_tempting(hunt: Hunt) -> int:
    """Its own hex if that is in range, even with no sight. Otherwise the attack hex that costs least."""
    if (start := hunt.outlook.monster.at) in hunt.aim.zone(hunt.focus):
        return start
    by_cost = sorted(hunt.mover.tiers, key=lambda tier: tier[0].cost)
    return next(hunt.outlook.attack_hexes(hunt.focus, by_cost))


def _hex_step(dungeon: Dungeon, monster: Figure, hunt: Hunt, text: str, to: int) -> Step:
    """Its reason answers the likeliest objection."""
    tempting = _most_tempting(hunt)
    cited = (rules.HEX, rules.GROUP, *house.of_hex(hunt))
    step = Step("hex", text, dungeon, monster.id, {"at": hunt.hex_name(to)}, cited)
    if tempting not in hunt.goals:
        objection = objections.as_attack_hex(hunt, tempting)
        return replace(step, reasons=(objection.text,), rules=(objection.rule or rules.HEX, *step.rules))
    return replace(step, picks=(briefly(hunt.hexes),)) if len(hunt.goals) == 1 else step


def show_hex(dungeon: Dungeon, monster: Figure, hunt: Hunt, to: int, targets: Places) -> Flow[Dungeon]:
    dungeon = dungeon.with_plan(monster, stage="aimed", targets=tuple(ids_of(dungeon, targets)))
    deed = "will attack" if monster.has_attack else "would attack"
    text = f"{monster.label} {deed} {_names(hunt, targets)} from {_where(hunt, to)}."
    step = _hex_step(dungeon, monster, hunt, text, to)
    is_tie = len(hunt.goals) > 1 or bool(uncertain(hunt.groups_from(to, ())))
    yield replace(
        step,
        rules=(*step.rules, *only_if(is_tie, rules.TIES)),
        reasons=(*step.reasons, *only_if(is_tie, _PLAYERS_CHOSE), *rays_left_out(hunt, to, targets)),
        marks=(*only_if(not hunt.aim.area, _reach(hunt)), *attack_marks(hunt, to, targets)),
        explainers=objections.explainers_of_move(hunt, to, targets),
    )
    return dungeon


def show_goal(dungeon: Dungeon, monster: Figure, hunt: Hunt) -> Flow[Dungeon]:
    """The hex is out of reach. Ties between such hexes matter only if they change where this move ends."""
    dungeon = dungeon.with_plan(monster, stage="aimed", to=None, targets=())
    goals = listing([*map(hunt.hex_name, hunt.goals)], "or", most=5)
    short = f"With {move_points(hunt.mover.move)} it cannot get there this turn."
    text = f"{monster.label} makes for {goals}, {effort_words(hunt.mover.efforts[hunt.goals[0]])}. {short}"
    yield replace(
        _hex_step(dungeon, monster, hunt, text, hunt.goals[0]),
        marks=(_reach(hunt), marks.outline(hunt.goals, "place"), marks.outline([hunt.focus], "target")),
        explainers=objections.explainers_of_goal(hunt),
    )
    return dungeon
