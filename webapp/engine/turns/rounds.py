"""Beginning and ending the enemies' turn, whole or a few of them at a time."""

from collections.abc import Sequence
from dataclasses import replace

from webapp.engine.decisions.steps import Flow, Step
from webapp.engine.definition.ruleset import ActingGroup, AnyRuleset, Participant, labels_in
from webapp.engine.display.views import EntryGroup
from webapp.engine.display.widgets import Entry
from webapp.engine.model.errors import Refusal, suggest
from webapp.engine.model.position import AnyPosition, P
from webapp.words import count, listing


def _chosen(groups: Sequence[ActingGroup], actor: str, whole_squad: bool) -> list[Participant]:
    for group in groups:
        if alone := [one for one in group.members if one.id == actor]:
            return [*group.members] if whole_squad else alone
    raise Refusal(f'No enemy "{actor}" takes a turn{suggest(actor, labels_in(groups))}')


def begin_turn(ruleset: AnyRuleset, position: P, absent: tuple[str, ...] = ()) -> Flow[P]:
    """On a turn in progress it changes nothing, so the runner just carries on."""
    yield from ()
    if position.turn:
        return position
    begun: P = ruleset.begin_turn(position).with_progress(absent=absent)
    return begun.with_progress(done=begun.sitting_out)


def activate(ruleset: AnyRuleset, position: P, actor: str, whole_squad: bool = False) -> Flow[P]:
    if position.turn:
        raise Refusal("The enemies are in the middle of a turn.")
    actors, chosen = ruleset.actors(position), {actor}
    if whole_squad or actor not in actors:
        chosen = {one.id for one in _chosen(ruleset.acting_groups(position), actor, whole_squad)}
    # A squad leaves out those who have acted, unless all have: then it is meant to go again.
    chosen = chosen.difference(position.acted) or chosen
    if chosen.intersection(position.acted):
        position = replace(position, acted=tuple(other for other in position.acted if other not in chosen))
        actors = ruleset.actors(position)
    return begin_turn(ruleset, position, tuple([other for other in actors if other not in chosen]))


def pass_over(ruleset: AnyRuleset, position: P, actor: str, whole_squad: bool = False) -> Flow[P]:
    chosen = _chosen(ruleset.acting_groups(position), actor, whole_squad)
    for one in chosen:
        position = position.with_done(one.id).with_acted([one.id])
    names = listing([one.label for one in chosen], most=5)
    yield Step("skip", f"{names} will not act this round.", position, actor)
    return position


def skip(position: P, actor: str, text: str) -> Flow[P]:
    position = position.with_done(actor).with_acted([actor])
    yield Step("wait", text, position, actor)
    return position


def end_turn(ruleset: AnyRuleset, position: P) -> Flow[P]:
    """The round goes on while an enemy that sat this turn out has yet to act."""
    assert position.turn is not None
    actors, absent = ruleset.actors(position), position.turn.absent
    position = position.with_acted([actor for actor in actors if actor not in absent]).with_turn(None)
    if waiting := set(actors).difference(position.acted):
        position, left = (
            position.with_round_begun(),
            len(waiting - {it.id for it in position.players}),
        )
        text = "Your move." + f" {count(left, 'enemy has', 'enemies have')} yet to act this round." * bool(
            left
        )
    else:
        position, own = _next_round(ruleset, position)
        missing = "player unit" if not position.players else "" if actors else "enemy"
        text = own or (
            f"The turn is over. No {missing} is in play." if missing else "The enemies are done. Your move."
        )
    yield Step("end", text, position)
    return position


def _next_round(ruleset: AnyRuleset, position: P) -> tuple[P, str]:
    position, text = ruleset.end_round(position)
    return position.in_next_round(), text


def after_edit(ruleset: AnyRuleset, position: P) -> P:
    """A round of single activations also ends when the last enemy yet to act falls or is skipped."""
    is_between = position.round_begun and position.acted and not position.turn
    return (
        _next_round(ruleset, position)[0]
        if is_between and set(ruleset.actors(position)) <= set(position.acted)
        else position
    )


def turn_order(ruleset: AnyRuleset, position: AnyPosition, acting: str | None) -> list[EntryGroup]:
    """The acting groups as the page lists them, with how far the turn has come."""
    turn, acted = position.turn, set(position.acted)
    done, absent = (set(turn.done), set(turn.absent)) if turn else (set[str](), set[str]())
    following = turn and ruleset.next_activation(position.with_done(acting) if acting else position)

    def entry(one: Participant) -> Entry:
        if turn and one.id == acting and not one.is_idle and one.id not in absent:
            return Entry(one.id, one.label, "acting", "acting")
        if one.id in acted or one.id in absent:
            return Entry(one.id, one.label, "done" if one.id in acted else "later", "quiet")
        if one.is_idle or one.id in done:
            return Entry(one.id, one.label, one.note if one.is_idle else "done", "quiet")
        return Entry(one.id, one.label, "next" if following and one.id == following.actor else one.note)

    return [
        EntryGroup(it.title, it.note, [*map(entry, it.members)]) for it in ruleset.acting_groups(position)
    ]
