"""What the players do in a game from a file, and how they set by hand what its rules can change."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from webapp.engine import (
    AMOUNT,
    HEX,
    UNIT,
    Flow,
    Parameter,
    Procedure,
    Refusal,
    citing,
    health,
    look_up,
    one_of,
    placing,
    suggest,
)
from webapp.gamefiles import bases, combat, markers, skills, transports, victory, waking
from webapp.gamefiles.compiling import game_of
from webapp.gamefiles.position import GamePosition, GameUnit, HexMarker
from webapp.gamefiles.stats import (
    all_at_once,
    changes_in_words,
    stat_word,
    taken_off,
    track_in_words,
    with_stats,
)
from webapp.gamefiles.turn import actor_of, rolling
from webapp.hexes.headings import compass_word, direction_names
from webapp.mechanics import actions, by_hand, first_failure
from webapp.mechanics.bases import OWNERS, find_base, set_post, set_waypoint
from webapp.words import capitalised, listing

Run = Callable[..., Flow[GamePosition]]


def _tested(run: Run, is_correction: bool = False) -> Run:
    """Followed by the test for victory. In a turn, the turn makes it."""

    def flow(position: GamePosition, *arguments: Any) -> Flow[GamePosition]:
        if position.is_over and not is_correction:
            return (yield from victory.after_the_end(position))
        position = yield from run(position, *arguments)
        if position.turn:
            return position.with_progress(is_under_way=True)
        position, steps = victory.decided(position)
        focus = getattr(arguments[0], "id", arguments[0])
        return (yield from all_at_once(position, [replace(step, focus=focus) for step in steps]))

    return flow


def _attack(position: GamePosition, unit: GameUnit, target: GameUnit) -> Flow[GamePosition]:
    actor = actor_of(position, unit)
    by_hand.require_attack(actor, target)
    return combat.strike(actor, position, target)


def _cast(position: GamePosition, unit: GameUnit, target: GameUnit) -> Flow[GamePosition]:
    if unit.side != "player":
        raise Refusal(f"{unit.label} is an enemy, and acts only in the enemies’ turn.")
    if unit.skill is None:
        raise Refusal(f"{unit.label} has no skill.")
    actor = actor_of(position, unit)
    if why := first_failure(target, skills.suits(actor, unit.skill)):
        raise Refusal(why.text)
    rolls = dict[str, int]()
    for die in game_of(position).skill_dice[unit.skill]:
        rolls[die] = yield from rolling(actor, die)
    flow = skills.cast(actor.with_rolls(rolls), unit.skill, [target], position)
    return (yield from citing(flow, actor.rules.SKILLS))


def _move(position: GamePosition, unit: GameUnit, to: int) -> Flow[GamePosition]:
    actor, holder = actor_of(position, unit), position.by_hex.get(to)
    if holder and transports.has_room(holder, unit):
        noted = (
            ()
            if holder in transports.boardable(actor)
            else ("By the rules it cannot get there in one move.",)
        )
        return (
            yield from transports.boarding(
                unit.id, holder.id, position, reasons=noted, rules=(actor.rules.BOARDING,)
            )
        )
    moved: GamePosition = yield from by_hand.move(actor, to)
    return moved if moved.is_over else (yield from bases.capture(actor_of(moved, moved.by_id[unit.id])))


def _enter(position: GamePosition, unit: GameUnit) -> Flow[GamePosition]:
    if why := bases.why_cannot_enter(position, unit):
        raise Refusal(f"{unit.label} cannot go in. {why}.")
    return bases.entering(unit.id, position, rules=(game_of(position).actor.rules.ENTERING,))


def _bring_out(position: GamePosition, unit_id: str, at: int) -> Flow[GamePosition]:
    """A passenger or a reserve, on the hex where the table has put it."""
    placing.require_free(position, at)
    if any(it.id == unit_id for unit in position.units for it in unit.passengers):
        position = yield from transports.landing(unit_id, at, 0, position)
        return (
            yield from bases.capture(actor_of(position.with_progress(arrived=None), position.by_id[unit_id]))
        )
    for base in position.bases:
        if unit := next((it for it in base.reserves if it.id == unit_id), None):
            position = position.without_reserve(base, unit)
            unit = replace(
                unit, at=at, loyalty=None, squad=base.id if unit.side == "enemy" else None, awake=True
            )
            yield actions.deploy_step(position, unit, f"{unit.label} comes out on {position.hex_name(at)}.")
            return position.with_unit(unit)
    inside = [it.id for it in position.everyone() if it.at is None]
    raise Refusal(f'No passenger or reserve has the id "{unit_id}"{suggest(unit_id, inside)}')


def _set_awake(awake: bool) -> Run:
    def run(position: GamePosition, member_id: str) -> Flow[GamePosition]:
        if (member := waking.member_of(position, member_id)) is None or member.side != "enemy":
            raise Refusal(f'No enemy unit or base has the id "{member_id}".')
        if not (awake or position.file.traits[waking.lookout(position, member).trait_key].wakes):
            raise Refusal(f"{member.label} never sleeps.")
        text = f"{member.label} is {'awake' if awake else 'asleep again'}."
        return actions.correction(waking.with_awake(position, member, awake), member.id, text)

    return run


def _set_owner(position: GamePosition, base_id: str, side: Any) -> Flow[GamePosition]:
    base = find_base(position, base_id)
    held = base.reserves if side == "neutral" else tuple(it.joining(side) for it in base.reserves)
    position = position.with_base(replace(base, side=side, reserves=held))
    return actions.correction(position, base.id, f"{base.name} is now {OWNERS[side]}.")


def settable_stats(position: GamePosition) -> list[str]:
    """Those that change in play, other than health."""
    file = position.file
    return [it for it in file.changing_stats if it != "hp" and not isinstance(file.stats.get(it), float)]


def _set_stat(position: GamePosition, unit: GameUnit, stat: str, word: str) -> Flow[GamePosition]:
    if stat not in (known := settable_stats(position)):
        raise Refusal(
            f'"{stat}" is not among the game’s settable stats, so set it in Edit{suggest(stat, known)}'
        )
    least, most = unit.bounds_of(stat)
    if not (word.removeprefix("-").isdecimal() and len(word) < 6 and least <= int(word) <= most):
        raise Refusal(f"{unit.label}’s {stat_word(stat)} is a whole number from {least} to {most}.")
    stats = {stat: type(getattr(unit, stat))(int(word))}
    text = next(iter(changes_in_words(unit, stats)), "Nothing changes.")
    return actions.correction(with_stats(position, unit.id, stats), unit.id, text)


def _clear_effect(position: GamePosition, unit: GameUnit, skill: str) -> Flow[GamePosition]:
    if (effect := next((it for it in unit.effects if it.skill == skill), None)) is None:
        raise Refusal(f"{unit.label} bears no {skill}.")
    position = position.with_unit(skills.without_effects(position.file, unit, [effect]))
    return actions.correction(position, unit.id, f"{unit.label} loses one {skill}.")


def _set_track(position: GamePosition, track: str, value: int) -> Flow[GamePosition]:
    most = look_up(track, position.file.tracks, "The game has no track {}")
    if not 0 <= value <= most:
        raise Refusal(f"The {stat_word(track)} runs from 0 to {most}.")
    return actions.correction(with_stats(position, "", {track: value}), None, track_in_words(track, value))


def _set_marker(is_put: bool) -> Run:
    def run(position: GamePosition, word: str, at: int) -> Flow[GamePosition]:
        look_up(word, position.file.markers, "The game has no marker {}")
        place = markers.place_of(position, HexMarker(type=word, at=at))
        after = (
            markers.with_marker(position, word, at) if is_put else markers.without_marker(position, place.id)
        )
        if not is_put and after == position:
            raise Refusal(f"There is no {markers.marker_word(word)} on {position.hex_name(at)}.")
        return actions.correction(
            after, None, capitalised(f"{place.label} is {'put down' if is_put else 'taken away'}.")
        )

    return run


def _face(position: GamePosition, unit: GameUnit, direction: Any) -> Flow[GamePosition]:
    grid = position.board.grid
    if direction not in (names := direction_names(grid)):
        raise Refusal(f'"{direction}" is no direction on this board; use {listing(names, "or")}.')
    text = f"{unit.label} faces {compass_word(grid, names.index(direction))}."
    return actions.correction(position.with_unit(replace(unit, facing=direction)), unit.id, text)


def _set_trait(position: GamePosition, unit: GameUnit, trait: str) -> Flow[GamePosition]:
    look_up(trait, position.file.traits, "The game has no trait {}")
    text = f"{unit.label} now acts as {game_of(position).trait_name(trait)}."
    return actions.correction(position.with_unit(replace(unit, trait=trait)), unit.id, text)


def _set_waypoint(position: GamePosition, unit: GameUnit, number: int) -> Flow[GamePosition]:
    return set_waypoint(position, unit, actor_of(position, unit).waypoints, number)


def _reshuffle(position: GamePosition, trait: str) -> Flow[GamePosition]:
    if not position.discards.get(trait):
        raise Refusal(f'No deck "{trait}" has discards{suggest(trait, position.discards)}')
    text = f"The discards of {game_of(position).trait_name(trait)} are shuffled back."
    return actions.correction(replace(position, discards={**position.discards, trait: ()}), None, text)


def _play_on(position: GamePosition) -> Flow[GamePosition]:
    if not position.is_over:
        raise Refusal("The battle is not over.")
    position = replace(position, victory=None, plays_on=True)
    return actions.correction(position, None, "The battle goes on, with no more tests for victory.")


_MEMBER: Parameter = ("UNIT", "word")
_TARGET: Parameter = ("TARGET", "unit")


PROCEDURES: Mapping[str, Procedure[Any]] = {
    "attack": Procedure((UNIT, _TARGET), _tested(_attack)),
    "cast": Procedure((UNIT, _TARGET), _tested(_cast)),
    "move": Procedure((UNIT, HEX), _tested(_move)),
    "enter": Procedure((UNIT,), _tested(_enter)),
    "bring-out": Procedure((_MEMBER, HEX), _tested(_bring_out, is_correction=True)),
    "wound": Procedure((UNIT, AMOUNT), _tested(partial(health.wound, remove=taken_off), is_correction=True)),
    "wake": Procedure((_MEMBER,), _set_awake(True)),
    "sleep": Procedure((_MEMBER,), _set_awake(False)),
    "owner": Procedure((("BASE", "word"), one_of(*OWNERS)), _tested(_set_owner, is_correction=True)),
    "set": Procedure((UNIT, ("STAT", "word"), ("NUMBER", "word")), _tested(_set_stat, is_correction=True)),
    "clear-effect": Procedure((UNIT, ("SKILL", "word")), _clear_effect),
    "track": Procedure((("TRACK", "word"), ("NUMBER", "number")), _tested(_set_track, is_correction=True)),
    "drop": Procedure((("MARKER", "word"), HEX), _tested(_set_marker(True), is_correction=True)),
    "clear": Procedure((("MARKER", "word"), HEX), _tested(_set_marker(False), is_correction=True)),
    "face": Procedure((UNIT, ("DIRECTION", "word")), _face),
    "trait": Procedure((UNIT, ("TRAIT", "word")), _set_trait),
    "post": Procedure((UNIT, HEX), set_post),
    "waypoint": Procedure((UNIT, ("NUMBER", "number")), _set_waypoint),
    "reshuffle": Procedure((("TRAIT", "word"),), _reshuffle),
    "play-on": Procedure((), _play_on),
}
MEANINGS = {
    "attack": "A player unit attacks. It is refused out of range.",
    "cast": "A player unit uses its `skill` on itself or a neighbour.",
    "move": "Moves a unit, noting whether the rules allow it. It can capture a base, or board a transport.",
    "enter": "A unit joins the reserves of the base that it stands on.",
    "bring-out": "Puts a passenger or a reserve on a hex.",
    "wound": "Takes health off a unit.",
    "wake": "Wakes a unit or a base.",
    "sleep": "Puts it back to sleep.",
    "owner": "Gives a base to a side.",
    "set": "Sets a stat that the game's rules change, or that is `settable`. A tag is 0 or 1.",
    "track": "Sets a track.",
    "drop": "Puts a marker on a hex.",
    "clear": "Takes one off.",
    "face": "Turns a unit to face a direction, such as `ne`.",
    "trait": "Gives a unit a trait.",
    "clear-effect": "Ends one effect of a skill.",
    "post": "Sets a unit's post.",
    "waypoint": "Sets its next waypoint, counting from 1.",
    "reshuffle": "Shuffles a deck's discards back.",
    "play-on": "Goes on after a result, with no more tests for victory.",
}
"""For the manual."""
