"""Beginning and ending the enemies' turn, whole or a few of them at a time."""

from collections.abc import Sequence
from dataclasses import replace

from webapp.engine.display import Group
from webapp.engine.errors import Refusal, suggest
from webapp.engine.position import AnyPosition
from webapp.engine.ruleset import AnyRuleset
from webapp.engine.steps import Flow, P, Step
from webapp.engine.widgets.basic import Entry
from webapp.engine.words import count, listing


def _actors(ruleset: AnyRuleset, position: AnyPosition) -> list[str]:
    """Whoever the turn order lists: not every actor is a unit."""
    return [entry.subject for group in ruleset.display.turn_order(position, None) for entry in group.entries]


def squad_of(ruleset: AnyRuleset, position: AnyPosition, actor: str) -> Group | None:
    groups = ruleset.display.turn_order(position, None)
    return next((group for group in groups if any(entry.subject == actor for entry in group.entries)), None)


def _chosen(ruleset: AnyRuleset, position: AnyPosition, actor: str, whole_squad: bool) -> Sequence[Entry]:
    if (squad := squad_of(ruleset, position, actor)) is None:
        raise Refusal(f'No enemy "{actor}" takes a turn{suggest(actor, _actors(ruleset, position))}')
    return [entry for entry in squad.entries if whole_squad or entry.subject == actor]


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
    chosen = {entry.subject for entry in _chosen(ruleset, position, actor, whole_squad)}
    # A squad leaves out those who have acted, unless all have: then it is meant to go again.
    chosen = chosen.difference(position.acted) or chosen
    position = replace(position, acted=tuple(other for other in position.acted if other not in chosen))
    return begin_turn(
        ruleset, position, tuple(other for other in _actors(ruleset, position) if other not in chosen)
    )


def pass_over(ruleset: AnyRuleset, position: P, actor: str, whole_squad: bool = False) -> Flow[P]:
    entries = _chosen(ruleset, position, actor, whole_squad)
    for entry in entries:
        position = position.with_done(entry.subject).with_acted([entry.subject])
    names = listing([entry.label for entry in entries], most=5)
    yield Step("skip", f"{names} will not act this round.", position, actor)
    return position


def skip(position: P, actor: str, text: str) -> Flow[P]:
    position = position.with_done(actor).with_acted([actor])
    yield Step("wait", text, position, actor)
    return position


def end_turn(ruleset: AnyRuleset, position: P) -> Flow[P]:
    """The round goes on while an enemy that sat this turn out has yet to act."""
    assert position.turn is not None
    actors, absent = _actors(ruleset, position), position.turn.absent
    position = replace(position.with_acted([actor for actor in actors if actor not in absent]), turn=None)
    if waiting := len(set(actors).difference(position.acted)):
        position = replace(position, round_begun=True)
        text = f"Your move. {count(waiting, 'enemy has', 'enemies have')} yet to act this round."
    else:
        position = _next_round(position)
        missing = "player unit" if not position.players else "" if actors else "enemy"
        text = (
            f"The turn is over. No {missing} is in play." if missing else "The enemies are done. Your move."
        )
    yield Step("end", text, position)
    return position


def _next_round(position: P) -> P:
    return replace(position, acted=(), round_begun=False, round=position.round + 1)


def after_edit(ruleset: AnyRuleset, position: P) -> P:
    """A round of single activations also ends when the last enemy yet to act falls or is skipped."""
    is_between = position.round_begun and position.acted and not position.turn
    return (
        _next_round(position)
        if is_between and set(_actors(ruleset, position)) <= set(position.acted)
        else position
    )


def turn_order(ruleset: AnyRuleset, position: AnyPosition, acting: str | None) -> list[Group]:
    """The ruleset's, with those who sit out this turn shown as such."""
    acted, absent = set(position.acted), set(position.turn.absent if position.turn else ())

    def shown(entry: Entry) -> Entry:
        if entry.subject in acted and entry.tone != "acting":
            return replace(entry, status="done", tone="quiet")
        return replace(entry, status="later", tone="quiet") if entry.subject in absent else entry

    groups = ruleset.display.turn_order(position, acting)
    if not (acted or absent):
        return list(groups)
    return [replace(group, entries=[shown(entry) for entry in group.entries]) for group in groups]
