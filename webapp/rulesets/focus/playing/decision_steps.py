"""The steps in which a monster makes up its mind: its focus, its group and its hex."""

from functools import partial
from itertools import chain, islice

from webapp.engine import Asking, Flow, Mark, Pick, Question, Rule, Step, altered, marks
from webapp.hexes.caches import cached_method
from webapp.hexes.search import NO_ROUTE
from webapp.mechanics import select_piece
from webapp.rulesets.focus.cards.card_lines import is_on_last_line, pass_line
from webapp.rulesets.focus.deciding import house_defaults, initiative, tied_foci, why_not
from webapp.rulesets.focus.deciding.attack_choice import AttackChoice, attack_choice, least_by
from webapp.rulesets.focus.deciding.focus import HARM, INITIATIVE, NEAREST, PROXIMITY, ROUTE, MonsterActor
from webapp.rulesets.focus.deciding.movement import Effort
from webapp.rulesets.focus.deciding.target_groups import Places, TargetGroup, certain, uncertain
from webapp.rulesets.focus.model import Dungeon, Figure, rules
from webapp.rulesets.focus.phrases import all_alike, briefly, only_if
from webapp.rulesets.focus.playing.attack_steps import attack_marks, rays_left_out
from webapp.words import listing, move_points

_PLAYERS_CHOSE = "The rules left a tie, and the players chose."
_MOST_WHOLE_ANSWERS = 500
_BADGES = {
    HARM: "count the harmful hexes on the way",
    ROUTE: "count the move points to an attack",
    PROXIMITY: "show proximity",
    INITIATIVE: "show initiative",
}
_MAY_FOLLOW = "It may move toward its owner instead. If it does, drag it there."


def _where(choice: AttackChoice, at: int) -> str:
    is_own = at == choice.actor.unit.at
    return "where it stands" if is_own else f"{choice.hex_name(at)}, {choice.routes.effort(at)}"


def _conditions(actor: MonsterActor) -> list[Rule]:
    is_any_hidden = len(actor.targeting.foes) < len(actor.position.players)
    return only_if(is_any_hidden, rules.HIDDEN) + only_if(actor.unit.is_disarmed, rules.DISARMED)


def _deciding_badges(actor: MonsterActor) -> tuple[list[Mark], list[str]]:
    """The number that picked the focus, on the best who were still level, and a sentence that names it."""
    pick = actor.focus.pick
    if actor.focus.is_open or not (pick.criteria and pick.criteria[-1].name in _BADGES):
        return [], []
    *earlier, last = pick.criteria
    badges = []
    for measure, one in last.rank(least_by(pick.candidates, *[it.measure for it in earlier]))[:NEAREST]:
        number = measure.cost if isinstance(measure, Effort) else measure
        text = "–" if number == NO_ROUTE else str(number)
        badges.append(marks.badge(one.at, text, "chosen" if one is pick.winner else "plain"))
    return badges, [f"The badges {_BADGES[last.name]}."]


def _focus_tie(actor: MonsterActor) -> tuple[str, list[Rule]]:
    """The question, and the rules that leave it to the players."""
    level = f"These {actor.foes_word} tie on route{', proximity' * actor.minds_proximity} and initiative."
    question = f"Which is the focus of {actor.unit.label}?"
    if rules.SECOND_CARD in actor.position.edition.changes and not actor.unit.owner:
        return f"{level} The lower second card settles it. {question}", [rules.TIES, rules.SECOND_CARD]
    return f"{level} {question}", [rules.TIES]


def find_focus(dungeon: Dungeon, monster: Figure, actor: MonsterActor) -> Flow[Dungeon]:
    """F8. As an activation's first step, it says if it was a house default that made this monster next."""
    why_next, defaults = initiative.why_next_by_default(dungeon, monster), house_defaults.of_focus(actor)
    earlier = dungeon.intent_of(monster)
    cited = (*_conditions(actor), *defaults, *only_if(why_next, rules.TYPE_ORDER))
    cited += (*only_if(monster.owner, rules.SUMMONS), *only_if(earlier.gave_up_focus, rules.ANOTHER_TARGET))
    explainers = why_not.before_focus(actor)
    if not actor.focus:
        no_route = "no route leads to a hex from which it could attack"
        why = f"it has no focus, as {no_route if actor.targeting.foes else 'there is nobody to attack'}"
        plan = earlier.afresh() if monster.monster else None
        dungeon, cited = dungeon.with_progress(plan=plan), (actor.focus_rule, rules.ATTACK_HEX, *cited)
        why_next += (_MAY_FOLLOW,) * bool(monster.owner and dungeon.is_frosthaven)
        waits = pass_line(dungeon, monster, why, rules=cited, reasons=why_next, explainers=explainers)
        return (yield from waits)
    selection, tie_rules = actor.focus, list[Rule]()
    if is_tie := selection.is_open:
        text, tie_rules = _focus_tie(actor)
        is_kept = not is_on_last_line(dungeon, monster)  # R7
        distinct = tuple if is_kept else partial(tied_foci.with_new_endings, actor)
        selection = yield from selection.settle(
            text, [*tie_rules, *defaults], explainers, distinct_answers=distinct
        )
    focus = selection.winner
    intent = earlier.afresh(stage="focused", focus=focus.id, move_spent=actor.is_move_spent)
    dungeon, choice = dungeon.with_progress(plan=intent), attack_choice(actor, focus)
    at, (badges, legend) = actor.best_attack_hex(focus), _deciding_badges(actor)
    way = only_if(at != monster.at, marks.line(actor.routes.way_on(actor.unit.at, at), "later"))
    unarmed = only_if(not monster.has_attack, "It has no attack, so it moves as if it had a melee one.")
    yield Step(
        "focus",
        f"{monster.label} focuses on {focus.label}, whom it could attack from {_where(choice, at)}.",
        dungeon,
        monster.id,
        {"target": focus.id},
        rules=(actor.focus_rule, *tie_rules, *cited),
        reasons=(*legend, *unarmed, *only_if(is_tie, _PLAYERS_CHOSE), *why_next),
        picks=(selection.shown,),
        marks=(marks.outline([focus.at], "target"), *way, *badges),
        explainers=why_not.of_focus(choice),
    )
    return dungeon


def _ranking(choice: AttackChoice) -> list[Rule]:
    """E4, if initiative picked among targets that could all be hit from the best hex."""
    return only_if(
        not choice.actor.minds_proximity and choice.is_ranked(choice.group.winner), rules.JAWS_RANKS
    )


def show_group(dungeon: Dungeon, monster: Figure, choice: AttackChoice) -> Flow[Dungeon]:
    """F11."""
    dungeon, best = dungeon.with_intent(monster, stage="grouped"), choice.group.winner
    sure, unsure, size = certain(choice.groups), uncertain(choice.groups), choice.size(best)
    example = min((group.example for group in choice.best_ranked(best)), key=sorted)
    whom = choice.names(sure) + (f", and {size - len(sure)} of {choice.names(unsure)}" if unsure else "")
    cheapest = f"The cheapest hex for it is {_where(choice, best.at)}."
    yield Step(
        "group",
        f"{monster.label}’s best attack hits {f'{size} targets:' if size > 1 else 'only'} {whom}.",
        dungeon,
        monster.id,
        {"targets": [*dungeon.ids_on(sure)], "tied": [*dungeon.ids_on(unsure)]},
        rules=(choice.group_rule, rules.TARGETS, *_ranking(choice), *house_defaults.of_group(choice)),
        reasons=(cheapest, *rays_left_out(choice.actor, best.at, example)),
        picks=(briefly(choice.group_as_shown()),),
        marks=(*attack_marks(choice.actor, best.at, example), marks.outline(unsure, "place")),
        explainers=why_not.of_attack_hex(choice),
    )
    return dungeon


def settle_hex(monster: Figure, choice: AttackChoice) -> Asking[int]:
    """F14."""
    if not choice.hexes.is_open:
        return choice.hexes.winner
    hexes = yield from choice.hexes.settle(
        f"{monster.label} could attack equally well from each of these hexes. Which one?",
        [rules.TIES, choice.hex_rule, *house_defaults.of_hex(choice)],
        why_not.of_attack_hex(choice),
        [marks.outline([choice.focus.at], "target")],
    )
    return hexes.winner


@cached_method
def _next_target(choice: AttackChoice, to: int, chosen: Places) -> Question:
    """Kept, as each of its answers comes back through it."""
    actor, groups = choice.actor, choice.groups_from(to, chosen)
    sure, tied = certain(groups), [actor.position.by_hex[at] for at in uncertain(groups)]
    left = groups[0].size - len(sure)
    ask = "which is it?" if left == 1 else "pick one."
    hits = f"From {choice.hex_name(to)}, {actor.unit.label} hits {choice.names(sure)}"
    asking = select_piece(tied, (), all_alike(choice.group_rule, "makes as good an attack")).settle(
        f"{hits}, and {left} more. These {actor.foes_word} tie: {ask}",
        [rules.TIES, *house_defaults.of_hex(choice)],
        why_not.of_move(choice, to),
        [marks.outline(sure, "target"), marks.outline([to], "place")],
    )
    return altered(next(asking), whole_answers=partial(_whole_answers, choice, to, chosen))


@cached_method
def _whole_answers(choice: AttackChoice, to: int, chosen: Places) -> list[str]:
    """Each lists ids, none of which can have a colon."""
    ways = [
        *islice(chain(*map(TargetGroup.unfolded, choice.groups_from(to, chosen))), _MOST_WHOLE_ANSWERS + 1)
    ]
    in_order = sorted(map(sorted, set(ways))) if len(ways) <= _MOST_WHOLE_ANSWERS else []
    return [":".join(choice.actor.position.ids_on(way)) for way in in_order]


def settle_target(choice: AttackChoice, to: int, chosen: Places) -> Asking[Places]:
    """F14, one target at a time, so that each is a tap on the board."""
    picked = str((yield _next_target(choice, to, chosen))).split(":")
    by_id = choice.actor.position.by_id
    return certain(choice.groups_from(to, chosen)).union([by_id[it].at for it in picked])


@cached_method
def _why_that_hex(choice: AttackChoice) -> tuple[tuple[Rule, ...], tuple[str, ...], tuple[Pick[int], ...]]:
    """A step's rules, reasons and picks."""
    tempting, cited = choice.tempting, (choice.hex_rule, *choice.cited, *house_defaults.of_hex(choice))
    if tempting in choice.hexes.winners:
        return cited, (), (choice.hexes.shown,)
    why = why_not.as_attack_hex(choice, tempting)
    return (why.rule or choice.hex_rule, *cited), (why.text,), ()


def show_hex(
    dungeon: Dungeon, monster: Figure, choice: AttackChoice, to: int, targets: Places
) -> Flow[Dungeon]:
    """F12."""
    dungeon = dungeon.with_intent(monster, stage="aimed", to=to, targets=dungeon.ids_on(targets))
    actor, (cited, reasons, picks) = choice.actor, _why_that_hex(choice)
    if choice.hexes.is_open or uncertain(choice.groups_from(to)):
        cited, reasons = (*cited, rules.TIES), (*reasons, _PLAYERS_CHOSE)
    verb, drawn = "will attack" if monster.has_attack else "would attack", attack_marks(actor, to, targets)
    yield Step(
        "hex",
        f"{monster.label} {verb} {choice.names(targets)} from {_where(choice, to)}.",
        dungeon,
        monster.id,
        {"at": choice.hex_name(to)},
        rules=cited,
        reasons=(*reasons, *rays_left_out(actor, to, targets)),
        picks=picks,
        marks=drawn if choice.targeting.area else (actor.reach_mark(), *drawn),
        explainers=why_not.of_move(choice, to, targets),
    )
    return dungeon


def show_distant_hex(dungeon: Dungeon, monster: Figure, choice: AttackChoice) -> Flow[Dungeon]:
    """F12, out of reach. Ties between such hexes matter only if they change where this move ends."""
    dungeon, goals = dungeon.with_intent(monster, stage="aimed", to=None, targets=()), choice.hexes.winners
    names = listing([*map(choice.hex_name, goals)], "or", most=5)
    text = f"{monster.label} makes for {names}, {choice.routes.effort(goals[0])}."
    yield Step(
        "hex",
        f"{text} With {move_points(choice.routes.move)} it cannot get there this turn.",
        dungeon,
        monster.id,
        {"at": choice.hex_name(goals[0])},
        *_why_that_hex(choice),
        marks=(
            choice.actor.reach_mark(),
            marks.outline(goals, "place"),
            marks.outline([choice.focus.at], "target"),
        ),
        explainers=why_not.of_attack_hex(choice),
    )
    return dungeon
