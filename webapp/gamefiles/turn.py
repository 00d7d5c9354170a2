"""The enemy turn of a game from a file. What comes next follows from the turn's progress alone."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import dropwhile
from typing import Any

from webapp.engine import Activation, Asking, Criterion, Explanation, Flow, Query, Step
from webapp.engine.model.fields import Range
from webapp.gamefiles import bases, markers, skills, victory, waking
from webapp.gamefiles.actor import GameActor, NeedsRoll
from webapp.gamefiles.acts import Withheld
from webapp.gamefiles.compiling import game_of
from webapp.gamefiles.position import GamePosition, GameTurn, GameUnit, Stronghold, Team
from webapp.gamefiles.stats import all_at_once, announce_fall, changes_in_words, stat_word, with_stats
from webapp.gamefiles.waking import Member
from webapp.mechanics import Die, DrawPile, Pass, PriorityList, actions, turn_orders
from webapp.mechanics.places import past_a_dead_end, past_waypoints
from webapp.mechanics.waking import sleep_step
from webapp.words import listing, uncapitalised


def _order(position: GamePosition, units: Sequence[GameUnit]) -> list[Criterion[Any]]:
    """Its formulas are about the unit that is ranked."""
    game = game_of(position)
    if not (game.order and units):
        return []
    actor = game.actor(position, units[0])
    return [
        replace(it.criterion(actor), rule=actor.rules.ACTING_ORDER) for it in game.order
    ] + actor.last_tie()


def _teams(position: GamePosition) -> Iterator[tuple[Team | None, list[GameUnit], list[Stronghold]]]:
    """Each squad with its units, and itself if it is a base that deploys. Those with no squad come last."""
    for team in (*position.teams.values(), None):
        deploys = isinstance(team, Stronghold) and team.side == "enemy" and team.trait
        yield team, position.members.get(team.id if team else None, []), [team] if deploys else []  # type: ignore[list-item]


def teams_in_order(
    position: GamePosition, without: Container[str] = ()
) -> Iterator[tuple[Team | None, list[Member]]]:
    for team, everyone, base in _teams(position):
        units = [it for it in everyone if it.id not in without]
        members: list[Member] = [*turn_orders.in_order(units, _order(position, units))]
        if members := members + [it for it in base if it.id not in without]:
            yield team, members


def _done(position: GamePosition) -> set[str]:
    return set(position.turn.done if position.turn else ())


def _waiting(position: GamePosition) -> Iterator[Member]:
    return (it for _, members in teams_in_order(position, _done(position)) for it in members)


def actor_of(position: GamePosition, member: Member) -> GameActor:
    """With what its card adds to its stats."""
    actor = waking.lookout(position, member)
    if not ((card := position.progress_of(member.id).card) and (adds := actor.file.traits[card].adds)):
        return actor
    unit, stats = actor.unit, dict[str, Any]()
    for stat, more in adds.items():
        if stat == "range":
            stats[stat] = Range(unit.range.least, max(unit.range.least, unit.range.most + more))
        else:
            stats[stat] = max(unit.bounds_of(stat)[0], getattr(unit, stat) + more)
    return replace(actor, unit=replace(unit, **stats))


def priorities_of(actor: GameActor, card: str | None) -> PriorityList:
    game, key = game_of(actor.position), actor.trait_key
    own, *later = game.chain(key)
    keys = [own, *(game.chain(card) if card else ()), *later]
    return PriorityList(game.trait_name(card or key), [row for it in keys for row in game.rows[it]])


def begin(position: GamePosition) -> GamePosition:
    return replace(position, turn=GameTurn())


def next_activation(position: GamePosition) -> Activation[GamePosition] | None:
    turn = position.turn
    assert turn is not None
    if position.is_over:
        return Activation(victory.after_the_end(position))
    if turn.arrived:
        return Activation(_arrive(position.with_progress(arrived=None), turn.arrived))
    if turn.is_under_way and victory.ending(position):
        return Activation(all_at_once(*victory.decided(position)))
    if turn.phase != "act":
        return (
            None
            if turn.phase == "over"
            else Activation((_start if turn.phase == "start" else _finish)(position))
        )
    if position.file.turn.acts == "one-action":
        return Activation(_first_action(position))
    acting = waking.member_of(position, turn.acting or "")
    if acting is None or acting.id in turn.done or acting.side != "enemy":
        if position.file.turn.order and position.file.turn.ties != "board-order":
            return Activation(_call_up(position))
        acting = next(_waiting(position), None)
    return (
        Activation(_whole_turn(position, acting), acting.id, acting.label)
        if acting
        else Activation(_nobody(position))
    )


def _nobody(position: GamePosition) -> Flow[GamePosition]:
    return all_at_once(position.with_progress(phase="end"), ())


def _start(position: GamePosition) -> Flow[GamePosition]:
    position = position.with_progress(phase="act")
    begun = (
        (position, [])
        if position.round_begun
        else skills.begin_side(game_of(position).actor, position, "enemy")
    )
    return all_at_once(*begun)


def _arrive(position: GamePosition, unit_id: str) -> Flow[GamePosition]:
    unit = position.by_id.get(unit_id)
    return (yield from bases.capture(actor_of(position, unit))) if unit else position


def _call_up(position: GamePosition) -> Flow[GamePosition]:
    """Settles a tie for who goes next."""
    done, actor_type = _done(position), game_of(position).actor
    rule = actor_type.rules.ACTING_ORDER
    for _, units, base in _teams(position):
        if tied := turn_orders.select_next(position, units, _order(position, units), rule):
            tied = yield from tied.settle("These enemies tie. Which goes next?", [rule], ties=actor_type.ties)
            return position.with_progress(acting=tied.winner.id)
        if base and base[0].id not in done:
            return position.with_progress(acting=base[0].id)
    return (yield from _nobody(position))


def _whole_turn(position: GamePosition, member: Member) -> Flow[GamePosition]:
    position = position.with_progress(acting=member.id)
    return (yield from _action(position, member) or _idle(position, member))


def _first_action(position: GamePosition) -> Flow[GamePosition]:
    """Waking is no action, so the order is then read on from whoever woke, and not from the top."""
    waiting: Iterable[Member] = _waiting(position)
    if woken := position.turn and position.turn.acting:
        position, waiting = position.with_progress(acting=None), [*waiting]
        waiting = [*dropwhile(lambda it: it.id != woken, waiting)] or waiting
    able = (it for it in waiting if isinstance(it, Stronghold) or not it.why_unable("skips-turn"))
    return (yield from next(filter(None, (_action(position, it) for it in able)), None) or _nobody(position))


def _action(position: GamePosition, member: Member) -> Flow[GamePosition] | None:
    """The next thing that it does, if any."""
    actor = actor_of(position, member)
    if (
        isinstance(member, GameUnit)
        and (onward := past_waypoints(position, actor)).by_id[member.id].waypoint != member.waypoint
    ):
        return all_at_once(onward, ())
    try:
        if not actor.is_base and actor.setting("turn.passes_over", False):
            return None
        if not member.awake:
            return waking.wake(actor, member, *why) if (why := waking.why_it_wakes(actor)) else None
        if isinstance(member, Stronghold):
            return bases.deploy(actor, member)
        if actor.file.turn.begins and not actor.progress.begun:
            return all_at_once(*_begun(position.noting(member.id, begun=True), member))
        if actor.file.traits[actor.trait_key].draws and actor.progress.card is None:
            return _draw(actor)
        read = Pass.read(actor, priorities_of(actor, actor.progress.card))
    except NeedsRoll as need:
        return _roll(actor, need.die)
    return read.play(past_a_dead_end(position, read).with_progress(is_under_way=True)) if read.plan else None


def _begun(position: GamePosition, unit: GameUnit) -> tuple[GamePosition, list[Step]]:
    actor = game_of(position).actor(position, unit)
    stats = actor.changes("turn.begins", actor.file.turn.begins, unit)
    if not (changes := changes_in_words(unit, stats)):
        return position, []
    position = with_stats(position, unit.id, stats).with_progress(is_under_way=True)
    text = f"{unit.label} begins its turn. {' '.join(changes)}"
    step = Step("change", text, position, unit.id, stats, (actor.rules.BEGINNING,))
    return position, [step, *announce_fall(position, unit)]


def _idle(position: GamePosition, member: Member) -> Flow[GamePosition]:
    """For one with nothing left to do."""
    actor = actor_of(position, member)
    progress = actor.progress
    is_brief = progress.has_acted and actor.file.turn.acts == "one-action"
    if isinstance(member, Stronghold) or not member.awake or progress.attacked or progress.said or is_brief:
        return position.with_done(member.id)
    if (why := member.why_unable("skips-turn")) or actor.setting("turn.passes_over", False):
        if progress.moved:
            return position.with_done(member.id)
        by = (actor.rules.ACTING_ORDER if why else actor.rules.PASSED_OVER,)
        return (yield from actions.wait(position, member, why or "it has nothing that it can do", rules=by))
    read = Pass.read(actor, priorities_of(actor, progress.card))
    if (
        progress.moved
        and not actor.foe_hexes_in_range
        and any(isinstance(it, Withheld) for it in read.reading.passed_over)
    ):
        text = f"{member.label} reads its rows again after moving, but none fits."
        position, by = position.with_done(member.id), (actor.rules.SECOND_PASS,)
        yield Step("check", text, position, member.id, {}, by, reading=read.reading)
        return position
    return (yield from read.play(past_a_dead_end(position, read)))


def _rolls(actor: GameActor, die: str) -> str:
    sides = actor.file.dice[die]
    purpose = "" if die == f"d{sides}" else f" for its {stat_word(die)}"
    return f"{actor.unit.label} rolls a d{sides}{purpose}"


def rolling(actor: GameActor, die: str) -> Asking[int]:
    faces = range(1, actor.file.dice[die] + 1)
    return Die(faces).roll(f"{_rolls(actor, die)}. What does it show?", [actor.rules.DICE])


def _roll(actor: GameActor, die: str) -> Flow[GamePosition]:
    rolled, unit_id = (yield from rolling(actor, die)), actor.unit.id
    position = actor.position.noting(unit_id, rolls={**actor.progress.rolls, die: rolled})
    facts = {"die": die, "roll": rolled}
    yield Step("roll", f"{_rolls(actor, die)}: {rolled}.", position, unit_id, facts, (actor.rules.DICE,))
    return position


def left_in_deck(position: GamePosition, trait: str) -> Counter[str]:
    return Counter(position.file.traits[trait].draws) - Counter(position.discards.get(trait, ()))


def _draw(actor: GameActor) -> Flow[GamePosition]:
    position, unit, key, game = actor.position, actor.unit, actor.trait_key, game_of(actor.position)
    is_empty, by = not left_in_deck(position, key), (actor.rules.CARDS,)
    position = replace(position, discards={**position.discards, key: ()}) if is_empty else position
    left = left_in_deck(position, key)
    text = f"{'Shuffle the discards back. ' if is_empty else ''}Draw a card for {unit.label}. Which is it?"
    card = yield from DrawPile(left, {it: (it, game.trait_name(it)) for it in left}).draw(text, by)
    trait = actor.file.traits[card]
    discards = () if trait.reshuffles else tuple(sorted((*position.discards.get(key, ()), card)))
    position = replace(position, discards={**position.discards, key: discards}).noting(unit.id, card=card)
    reasons = ["The deck had run out, so the discards were shuffled back."] if is_empty else []
    if adds := listing([f"{more:+} {stat_word(stat)}" for stat, more in trait.adds.items()]):
        reasons.append(f"For this turn it has {adds}.")
    if trait.reshuffles:
        reasons.append("Shuffle it back into the deck, with the discards.")
    text = f"{unit.label} draws {game.trait_name(card)}."
    yield Step("draw", text, position, unit.id, {"card": card}, by, tuple(reasons))
    return position


def _finish(position: GamePosition) -> Flow[GamePosition]:
    """Those that took no action wait, one at a time. Then the players' turn begins."""
    turn, game = position.turn, game_of(position)
    assert turn is not None
    if idle := next(_waiting(position), None):
        return (yield from _idle(position, idle))
    position, sitting_out = position.with_progress(phase="over"), position.sitting_out
    is_round_over = set(turn.absent) <= set(position.acted)
    members = [it for _, team in teams_in_order(position) for it in team]
    sleepers = [it for it in members if not it.awake and it.id not in sitting_out]
    steps = [_sleep_step(position, sleepers)] if sleepers else []
    if is_round_over:
        position, fading = markers.faded(game.actor, position)
        position, begun = skills.begin_side(game.actor, position, "player")
        for unit in position.players if game.file.turn.begins else ():
            position, changed = _begun(position, unit)
            begun += changed
        position, ended = victory.decided(position, is_round_over=True)
        steps += [*fading, *begun, *ended]
    return (yield from all_at_once(position, steps))


def _sleep_step(position: GamePosition, sleepers: Sequence[Member]) -> Step:
    def explain(sleeper: Member, query: Query) -> Explanation | None:
        return waking.why_asleep(waking.lookout(position, sleeper), query)

    first = waking.lookout(position, sleepers[0])
    why = f"{sleepers[0].label} {uncapitalised(waking.condition_in_words(first))}"
    return sleep_step(position, sleepers, "", explain, rules=(first.rules.WAKING,), reasons=(why,))
