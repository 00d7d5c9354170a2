"""What the page shows of a game from a file."""

from collections.abc import Iterator, Sequence
from typing import Any

from webapp.engine import ActingGroup, Details, Display, Json, Marker, Panel, Participant, Token, marks
from webapp.engine.display.widgets import (
    Action,
    Actions,
    Drawer,
    NumberInput,
    Pile,
    Piles,
    Stats,
    Text,
    Widget,
)
from webapp.gamefiles import bases, markers, skills, waking
from webapp.gamefiles.actor import GameActor
from webapp.gamefiles.compiling import CompiledGame, game_of
from webapp.gamefiles.model import Victory
from webapp.gamefiles.phrases import naming
from webapp.gamefiles.position import GamePosition, GameUnit, Stronghold
from webapp.gamefiles.position_types import NEW_DEFAULTS
from webapp.gamefiles.procedures import settable_stats
from webapp.gamefiles.stats import stat_word
from webapp.gamefiles.turn import actor_of, left_in_deck, priorities_of, teams_in_order
from webapp.gamefiles.waking import Member
from webapp.hexes.headings import compass_word, degrees, direction_names
from webapp.mechanics import by_hand, panels, passing
from webapp.mechanics.bases import base_marker, base_panel, owner_controls, waking_button
from webapp.mechanics.draw_piles import contents
from webapp.words import capitalised, count, listing, uncapitalised


def acting_groups(position: GamePosition) -> list[ActingGroup]:
    game = game_of(position)

    def participant(it: Member) -> Participant:
        label = f"{len(it.reserves)} in reserve" if isinstance(it, Stronghold) else it.label
        card = position.progress_of(it.id).card
        return Participant(
            it.id, label, "asleep" if not it.awake else game.trait_name(card) if card else "", not it.awake
        )

    return [
        ActingGroup(
            team.name if team else "Enemies",
            [*map(participant, members)],
            game.trait_name(team.trait) if team and team.trait else "",
        )
        for team, members in teams_in_order(position)
    ]


def _token(position: GamePosition, unit: GameUnit) -> Token:
    token = Token.of(position, unit, asleep=not unit.awake, pip=str(len(unit.passengers) or ""))
    if unit.effects:  # One that gives a condition already shows as that.
        shown = (it.skill for it in unit.effects if not position.file.skills[it.skill].condition)
        token.conditions = [*token.conditions, *(it.replace("-", " ") for it in dict.fromkeys(shown))]
    if unit.facing:
        grid = position.board.grid
        token.shape, token.heading = (
            f"{unit.side}-hull",
            degrees(grid, direction_names(grid).index(unit.facing)),
        )
    return token


def _markers(position: GamePosition) -> list[Marker]:
    name, places = position.hex_name, ((it, markers.place_of(position, it)) for it in position.markers)
    return [
        *(base_marker(position, it, "HQ" if it.hq else "") for it in position.bases),
        *(
            Marker(
                place.id,
                capitalised(markers.marker_word(it.type)),
                name(it.at),
                "disc",
                "neutral",
                text=it.type[:2].title(),
            )
            for it, place in places
        ),
    ]


def _goals(position: GamePosition, victory: Victory) -> Iterator[str]:
    """Each follows “The players”."""
    names = {it.id: it.label for it in (*position.fallen, *position.everyone())}
    names |= {it.id: it.name for it in position.bases}
    words, first = (
        game_of(position).vocabulary,
        next((it.label for it in position.players), "their first unit"),
    )
    wins = [f"{names.get(it, it)} falls" for it in victory.bosses]
    losses = [f"they lose {listing([names.get(it, it) for it in some])}" for some in victory.guard if some]
    if victory.take_hq:
        wins.append("they take the enemy’s headquarters")
    for clauses, formula in ((wins, victory.won), (losses, victory.lost)):
        if formula:
            clauses.append(naming(words.test(formula).clause, first))
    if wins:
        yield f"win if {listing(wins, 'or')}"
    if losses:
        yield f"lose if {listing(losses, 'or')}"
    if victory.limit:
        yield f"must win by the end of round {victory.limit}"


def _table_panels(position: GamePosition) -> Iterator[Panel]:
    game, victory = game_of(position), position.goals
    if victory and position.is_over:
        yield Panel(
            f"The players have {victory.result}",
            widgets=[Actions([Action("Play on anyway", "play-on")], "row")],
        )
    elif victory and (goals := [*_goals(position, victory)]):
        yield Panel("Victory", widgets=[Text(f"The players {'. They '.join(goals)}.")])
    if tracks := game.file.tracks.items():
        inputs = [
            NumberInput(capitalised(stat_word(name)), position.tracks.get(name, 0), 0, most, "track", [name])
            for name, most in tracks
        ]
        yield Panel("Tracks", widgets=inputs)
    in_play = {game.actor(position, unit).trait_key for unit in position.enemies}
    for key in (key for key, trait in game.file.traits.items() if trait.draws and key in in_play):
        left, discards = left_in_deck(position, key), position.discards.get(key, ())
        piles = [
            Pile("Deck", left.total(), "deck", contents(map(game.trait_name, left.elements()))),
            Pile("Discards", len(discards), "cards", contents(map(game.trait_name, discards))),
        ]
        shuffle = (
            [Actions([Action("Shuffle the discards back", "reshuffle", [key])], "row")]
            if discards and not position.turn
            else []
        )
        yield Panel(f"{game.trait_name(key)} cards", widgets=[Piles(piles), *shuffle])


def _details(position: GamePosition, subject: str, rows: Sequence[Json] | None) -> Details | None:
    if (member := waking.member_of(position, subject)) is None:
        found = (it.at for it in position.markers if markers.place_of(position, it).id == subject)
        panel = (Panel("Markers", f"on {position.hex_name(at)}", _hex_widgets(position, at)) for at in found)
        return next((Details(it, Panel("No trait"), Panel("No squad")) for it in panel), None)
    actor = actor_of(position, member)
    own = _base_panel(position, member) if isinstance(member, Stronghold) else _unit_panel(actor)
    if isinstance(member, GameUnit) and member.side == "player":
        return panels.player_details(position, member, own, actor.foe_hexes_in_range, panels.DROP_TO_ATTACK)
    team, mates = next(
        ((it, them) for it, them in teams_in_order(position) if member in them), (actor.team, [])
    )
    listed = panels.peers(((it.id, it.label, f"on {position.hex_name(it.at)}") for it in mates), subject)
    near = position.board.grid.within(member.at, actor.sight) if actor.unit.facing else ()
    seen = [*filter(actor.sees, near)] or waking.wake_zone(position, subject)
    zone = marks.area(seen, "watch", f"What {member.label} sees")
    drawn = [marks.outline((it.at for it in mates if it.id != subject), "mate"), zone]
    squad = Panel(
        team.name if team else "Enemies" if mates else "No squad",
        "in acting order" if mates else "takes no turn",
        [listed],
    )
    if isinstance(member, Stronghold) and not (member.trait and member.side == "enemy"):
        return Details(
            own, Panel("No trait", widgets=[Text("Only an enemy base with a trait deploys.")]), squad
        )
    return Details(own, _trait_panel(actor, rows), squad, drawn)


def _trait_widgets(actor: GameActor, rows: Sequence[Json] | None) -> Iterator[Widget]:
    game, card = game_of(actor.position), actor.progress.card
    priorities, trait = priorities_of(actor, card), actor.file.traits[actor.trait_key]
    if trait.wakes:
        yield Text(waking.condition_in_words(actor), "" if actor.unit.awake else "Asleep.")
    if trait.draws and rows and not card:
        yield Text("By its last card:")
    if rows or priorities.rows:
        yield panels.rows_widget(rows, priorities.labels)
    if priorities.meanings:
        yield Text(" ".join(priorities.meanings))
    if trait.draws and not card:
        yield Text("It draws one of these cards each turn.")
        yield from (Text(_card_in_words(game, key)) for key in trait.draws)


def _card_in_words(game: CompiledGame, key: str) -> str:
    labels = [uncapitalised(row.label) for it in game.chain(key) for row in game.rows[it]]
    adds = listing([f"{more:+} {stat_word(stat)}" for stat, more in game.file.traits[key].adds.items()])
    name = f"{game.trait_name(key)}, with {adds}" if adds else game.trait_name(key)
    return f"{name}: {', or else '.join(labels) or 'wait'}."


def _trait_panel(actor: GameActor, rows: Sequence[Json] | None) -> Panel:
    game, progress = game_of(actor.position), actor.progress
    chance = [f"drew {game.trait_name(progress.card)}"] if progress.card else []
    if progress.rolls:
        chance.append(f"rolled {listing([*map(str, progress.rolls.values())])}")
    name, read = game.trait_name(actor.trait_key), [it["label"] for it in rows or ()]
    for key, trait in actor.file.traits.items():
        own = zip(trait.rows, game.rows[key], strict=True)
        is_left = any(row.becomes == actor.trait_key and it.label in read for row, it in own)
        if is_left and read != priorities_of(actor, progress.card).labels:
            return Panel(game.trait_name(key), f"until it became {name}", [panels.rows_widget(rows, read)])
    return Panel(name, listing(chance), [*_trait_widgets(actor, rows)], on_tv=bool(chance))


def _tags(actor: GameActor) -> Iterator[str]:
    unit, file = actor.unit, actor.file
    for name, stat in file.stats.items():
        if isinstance(stat, tuple):
            yield f"{stat_word(name)} {getattr(unit, name)}"
        elif isinstance(stat, bool) and getattr(unit, name):
            yield stat_word(name)
    if file.movement.gaits and not unit.flying:
        yield f"{unit.gait} gait"


def _facts(actor: GameActor) -> Iterator[str]:
    unit = actor.unit
    if tags := listing([*_tags(actor)]):
        yield f"{capitalised(tags)}."
    if under := [markers.marker_word(it.type) for it in actor.position.markers if it.at == unit.at]:
        yield f"It stands on a {listing(under, 'and a')}."
    if unit.captures:
        yield "It can capture bases."
    if unit.skill:
        yield f"Its skill is {unit.skill.replace('-', ' ')}."
    if unit.effects:
        yield f"Effects on it: {contents(it.skill.replace('-', ' ') for it in unit.effects)}."
    if unit.capacity:
        aboard = listing([it.label for it in unit.passengers]) or "nobody"
        yield f"It has room for {unit.capacity}, and carries {aboard}."


def _forecast(actor: GameActor, target: GameUnit) -> str:
    is_known = "combat.damage" in actor.formulas and not actor.file.dice
    return f"{actor.damage(target)} damage" if is_known else ""


def _attacks(actor: GameActor) -> Iterator[Action]:
    position, unit = actor.position, actor.unit
    yield from by_hand.attack_buttons(actor, _forecast)
    if unit.side == "player" and unit.skill:
        for target in passing(position.units, skills.suits(actor, unit.skill)):
            yield Action(f"Use {unit.skill} on {target.label}", "cast", (unit.id, target.id))


def _corrections(actor: GameActor) -> Iterator[Widget]:
    position, unit = actor.position, actor.unit
    for stat in settable_stats(position):
        value = int(getattr(position.by_id[unit.id], stat))
        yield NumberInput(capitalised(stat_word(stat)), value, *unit.bounds_of(stat), "set", (unit.id, stat))
    if waypoints := len(actor.waypoints):
        yield NumberInput("Next waypoint", unit.waypoint % waypoints + 1, 1, waypoints, "waypoint", [unit.id])
    buttons = [
        Action(f"End one {it.replace('-', ' ')}", "clear-effect", (unit.id, it))
        for it in dict.fromkeys(it.skill for it in unit.effects)
    ]
    if unit.post not in (None, unit.at):
        buttons.append(Action("Make this its post", "post", (unit.id, position.hex_name(unit.at))))
    if not bases.why_cannot_enter(position, unit):
        buttons.append(Action("Go into the base", "enter", [unit.id]))
    yield from panels.buttons([*buttons, *_sleeping(actor), *_marker_actions(position, unit.at)])
    if unit.side == "enemy":
        yield from (*panels.buttons(_facings(actor)), *panels.buttons(_other_traits(actor)))
    if base := position.bases_by_hex.get(unit.at):
        yield from owner_controls(base)


def _facings(actor: GameActor) -> Iterator[Action]:
    grid, unit = actor.position.board.grid, actor.unit
    for heading, name in enumerate(direction_names(grid) if actor.file.sight.arc < 360 else ()):
        yield Action(
            f"Face {compass_word(grid, heading)}", "face", (unit.id, name), pressed=name == unit.facing
        )


def _other_traits(actor: GameActor) -> Iterator[Action]:
    """Those between which rows switch a unit."""
    pairs = ((key, row.becomes) for key, it in actor.file.traits.items() for row in it.rows if row.becomes)
    for key in dict.fromkeys(it for pair in pairs if actor.trait_key in pair for it in pair):
        if key != actor.trait_key:
            yield Action(f"Act as {game_of(actor.position).trait_name(key)}", "trait", (actor.unit.id, key))


def _marker_actions(position: GamePosition, at: int) -> Iterator[Action]:
    there = {it.type for it in position.markers if it.at == at}
    for word in position.file.markers:
        label, procedure = ("Take away the", "clear") if word in there else ("Put down a", "drop")
        yield Action(f"{label} {markers.marker_word(word)}", procedure, (word, position.hex_name(at)))


def _sleeping(actor: GameActor) -> list[Action]:
    sleeps = actor.unit.side == "enemy" and actor.file.traits[actor.trait_key].wakes
    return [waking_button(actor.unit)] if sleeps else []


def _unit_widgets(actor: GameActor) -> Iterator[Widget]:
    """A stat is left out while it is 0, if it usually is and no attack changes it."""
    unit, stats, changing = actor.unit, actor.file.stats, actor.file.after.attack
    numbers = [it for it, stat in stats.items() if type(stat) in (int, float) and it not in NEW_DEFAULTS]
    if shown := [it for it in numbers if getattr(unit, it) or stats[it] or it in changing]:
        yield Stats([(stat_word(it), f"{getattr(unit, it):g}") for it in shown])
    yield from panels.buttons(_attacks(actor), "list")
    yield Drawer([*_corrections(actor)])


def _unit_panel(actor: GameActor) -> Panel:
    return panels.unit_panel(actor.position, actor.unit, _facts(actor), *_unit_widgets(actor))


def _base_panel(position: GamePosition, base: Stronghold) -> Panel:
    locked = len(base.reserves) - len(base.free_reserves)
    stress = f"{count(locked, 'is', 'are')} loyal to another side." if locked else ""
    sleeping = _sleeping(waking.lookout(position, base)) if base.side == "enemy" and base.trait else []
    return base_panel(position, base, stress, Drawer(panels.buttons(sleeping)))


def _hex_widgets(position: GamePosition, at: int) -> list[Widget]:
    return panels.buttons([*_marker_actions(position, at), *_bringing_out(position, at)])


def _bringing_out(position: GamePosition, at: int) -> list[Action]:
    """Passengers and reserves that could be put here."""
    if at in position.by_hex or position.board.terrain(at).enter == "none":
        return []
    inside = [
        it
        for unit in position.units
        for it in unit.passengers
        if position.distance(unit.at, at) <= max(1, it.move)
    ]
    inside += [it for base in position.bases if position.distance(base.at, at) <= 1 for it in base.reserves]
    return [Action(f"Bring out {it.label}", "bring-out", (it.id, position.hex_name(at))) for it in inside]


DISPLAY: Display[Any] = Display(
    tokens=lambda it: [_token(it, unit) for unit in it.units],
    markers=_markers,
    details=_details,
    hex_widgets=_hex_widgets,
    panels=lambda it: [*_table_panels(it)],
)
