"""Why a monster did not go for some other character, or to some other hex. The real picks answer."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import ParamSpec

from webapp.engine import Criterion, Explainer, Explanation, Query, Rule, marks, pick_best
from webapp.mechanics import Selection, first_answer
from webapp.rulesets.focus.deciding import approach, other_editions
from webapp.rulesets.focus.deciding.attack_choice import AttackChoice, Shot
from webapp.rulesets.focus.deciding.focus import MonsterActor
from webapp.rulesets.focus.deciding.house_defaults import deciding, deciding_choice
from webapp.rulesets.focus.deciding.target_groups import Places, certain
from webapp.rulesets.focus.model import Figure, rules
from webapp.rulesets.focus.phrases import briefly
from webapp.words import capitalised, move_points

Given = ParamSpec("Given")


def _credited(explanation: Explanation, defaults: list[Rule]) -> Explanation:
    return replace(explanation, rule=defaults[0]) if defaults else explanation


def _on_characters(actor: MonsterActor, explain: Callable[[Figure], Explanation]) -> Explainer:
    """`explain` is asked about those that could have been the focus."""

    def explainer(query: Query) -> Explanation | None:
        found, figure = actor.focus_among_all(query), actor.position.by_id.get(query.id or "")
        if found is None or figure is None or figure.side == "enemy":
            return found
        if found.standing != "barred":
            return explain(figure)
        return _credited(found, deciding(actor, lambda it: it.has_attack_hex(figure.at)))

    return explainer


def _as_focus(actor: MonsterActor, focus: Selection[Figure], character: Figure) -> Explanation:
    """F8."""
    route = actor.routes.route(actor.best_attack_hex(character))
    drawn = (marks.path(route, actor.unit, "alternative"),) if route.cost else ()
    found = replace(focus.standing_of([character]), marks=drawn)
    return _credited(found, deciding(actor, lambda it: character in it.focus.winners))


def _why_outranked(choice: AttackChoice, winner: Shot, loser: Shot) -> str:
    """F11's last point, told by the best target that each group has and the other cannot match."""
    actor, rank = choice.actor, choice.actor.ranks.__getitem__

    def unmatched(own: Places, other: Places) -> Figure:
        best = min(Counter(map(rank, own)) - Counter(map(rank, other)))
        return actor.position.by_hex[min(at for at in own - other if rank(at) == best)]

    won, lost = (choice.best_ranked(shot)[0].example for shot in (winner, loser))
    pair = pick_best([unmatched(won, lost), unmatched(lost, won)], actor.rank_criteria, lambda it: it.label)
    (loss,) = pair.runners_up
    swap = (
        f"{pair.winner.label} ranks above {loss.candidate.label}: {pair.explain(replace(loss, level_on=()))}"
    )
    return f"{capitalised(choice.label(loser))} hits as many for the same cost, but {swap}"


def _why_lost(
    choice: AttackChoice, best: Shot, shot: Shot, criteria: Sequence[Criterion[Shot]]
) -> Explanation | None:
    if not (duel := briefly(pick_best([best, shot], criteria, choice.label))).runners_up:
        return None
    (loss,) = duel.runners_up
    text, test, name = duel.explain(loss), loss.criterion, choice.hex_name
    if not choice.is_single and test is choice.best_ranks:
        text = _why_outranked(choice, best, shot)
    elif len(shot.wanted) > 1 and test.says:
        rival = f"the best of all, from {name(best.at)}, {test.says(loss.best)}"
        text = f"{capitalised(choice.label(shot))} {test.says(loss.measure)}; {rival}."
    if test is choice.in_reach:
        far = move_points(choice.routes.effort(shot.at).cost)
        text += f" {name(shot.at)} is {far} away, and {choice.actor.unit.label} has {choice.routes.move}."
    return Explanation(text, test.rule, standing="lost")


def _against_the_best(choice: AttackChoice, shot: Shot) -> Explanation | None:
    """F11, then F12. None if the shot is as good as any."""
    best = choice.shot(choice.hexes.winner)
    if lost := _why_lost(choice, best, shot, choice.first_criteria):
        return lost
    if not choice.ways(shot):
        return _why_lost(choice, choice.group.winner, shot, choice.group_criteria)
    return _why_lost(choice, best, shot, choice.hex_criteria)


def as_attack_hex(choice: AttackChoice, at: int, chosen: int | None = None) -> Explanation:
    hexes = choice.hexes if chosen is None else choice.hexes.taking(chosen, rules.TIES)
    return (
        choice.routes.why_no_end(at)
        or choice.actor.why_no_attack(at, choice.focus)
        or _against_the_best(choice, choice.shot(at))
        or hexes.standing_of([at])
    )


def _as_target(choice: AttackChoice, character: Figure, hit: Places | None) -> Explanation:
    """One that is left out is weighed by the best attack that would include it."""
    actor, name, focus = choice.actor, character.label, choice.focus
    if character == focus:
        text = f"{name} is the focus, whom every attack must include."
        return Explanation(text, choice.group_rule, standing="picked")
    if character.at in (certain(choice.groups) if hit is None else hit):
        return Explanation(f"{name} is one of the targets.", choice.group_rule, standing="picked")
    shots = (choice.shot(at, character.at) for at in actor.attack_hexes(focus.at))
    if not (able := [shot for shot in shots if choice.size(shot)]):
        text = f"{actor.unit.label} can get to no hex that hits both {name} and its focus, {focus.label}."
        return Explanation(text, rules.TARGETS)
    level = pick_best(able, choice.first_criteria, choice.label).winners
    in_best_group = [shot for shot in level if choice.ways(shot)]
    criteria = choice.hex_criteria if in_best_group else choice.group_criteria
    best = pick_best(in_best_group or level, criteria, choice.label).winner
    tie = f"An attack with {name} in it is as good as any: no test parts them."
    tie += "" if hit is None else " The players chose otherwise."
    return _against_the_best(choice, best) or Explanation(tie, rules.TIES, standing="tied")


def _on_targets(choice: AttackChoice, hit: Places | None) -> Explainer:
    actor, is_single = choice.actor, choice.is_single

    def explain(character: Figure) -> Explanation:
        def could_be_hit(other: AttackChoice) -> bool:
            return any(character.at in group.members for group in other.groups)

        if is_single and character != choice.focus:
            return _as_focus(actor, actor.focus.taking(choice.focus, rules.TIES), character)
        found = _as_target(choice, character, hit)
        if is_single:
            return _credited(found, deciding(actor, lambda it: character in it.focus.winners))
        return _credited(found, deciding_choice(choice, could_be_hit))

    return _on_characters(actor, explain)


def _on_attack_hexes(choice: AttackChoice, chosen: int | None = None) -> Explainer:
    def explainer(query: Query) -> Explanation | None:
        if (at := query.hex) is None:
            return None
        if (found := as_attack_hex(choice, at, chosen)).standing != "barred":
            return _credited(found, deciding_choice(choice, lambda it: at in it.hexes.winners))
        focus = choice.focus.at
        return _credited(
            found, deciding(choice.actor, lambda it: it.routes.can_end_on(at) and it.can_hit(at, focus))
        )

    return explainer


def _on_ends(choice: AttackChoice, chosen: int | None) -> Explainer:
    def explainer(query: Query) -> Explanation | None:
        if (found := approach.select_end(choice, chosen)(query)) is None:
            return None
        if found.standing != "barred":
            return _credited(found, deciding_choice(choice, lambda it: query.hex in approach.ends(it)))
        return _credited(found, deciding(choice.actor, lambda it: query.hex in it.stops))

    return explainer


def _when_asked(make: Callable[Given, Explainer]) -> Callable[Given, tuple[Explainer, ...]]:
    """Few steps are ever asked about."""
    return lambda *given, **named: (lambda query: make(*given, **named)(query),)


@_when_asked
def before_focus(actor: MonsterActor) -> Explainer:
    """It has none, or the players have yet to choose."""
    state = "picks no hex until its focus is settled" if actor.focus else "has no focus, so it stays"
    stays = Explanation(f"{actor.unit.label} {state}.", actor.focus_rule)
    characters = _on_characters(actor, lambda it: _as_focus(actor, actor.focus, it))
    answer = first_answer(characters, lambda query: None if query.hex is None else stays)
    return other_editions.on_focus(actor, answer)


@_when_asked
def of_focus(choice: AttackChoice) -> Explainer:
    actor, focus = choice.actor, choice.actor.focus.taking(choice.focus, rules.TIES)
    characters = other_editions.on_focus(actor, _on_characters(actor, lambda it: _as_focus(actor, focus, it)))
    return first_answer(characters, other_editions.on_aim(choice, _on_attack_hexes(choice)))


@_when_asked
def of_attack_hex(choice: AttackChoice) -> Explainer:
    """While the hex to attack from is being picked."""
    return other_editions.on_aim(choice, first_answer(_on_targets(choice, None), _on_attack_hexes(choice)))


@_when_asked
def of_move(choice: AttackChoice, to: int | None = None, hit: Places | None = None) -> Explainer:
    """`to` and `hit` are where it ends and whom it attacks, once they are settled."""
    hexes = (_on_attack_hexes if choice.is_in_reach else _on_ends)(choice, to)
    return other_editions.on_move(choice, first_answer(_on_targets(choice, hit), hexes))
