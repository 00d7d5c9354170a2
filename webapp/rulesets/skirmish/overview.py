"""What the page always shows of a skirmish."""

from collections.abc import Mapping

from webapp.engine import ActingGroup, Mark, Marker, Panel, Participant, Token, marks
from webapp.engine.display.widgets import Action, Actions, Lane, Text, Track, Widget
from webapp.mechanics import panels
from webapp.mechanics.bases import Owner
from webapp.rulesets.skirmish.controls import luck_controls
from webapp.rulesets.skirmish.model import ROWS, Adventure, Figure, Holder, Loot, Skirmish, worth
from webapp.rulesets.skirmish.prizes import holdings
from webapp.rulesets.skirmish.rows import acting_in, goal_of_row
from webapp.rulesets.skirmish.tactics_bar import even_sizes
from webapp.rulesets.skirmish.turn import yet_to_act
from webapp.words import capitalised

_SIDES: Mapping[Holder, Owner] = {"open": "neutral", "heroes": "player", "foes": "enemy"}
_ROUTES = {"least": "Least Path", "best": "Best Path"}


def tokens(game: Skirmish) -> list[Token]:
    """A foe wears its row's colour, with its place in that row."""
    seated = {
        foe.id: Token.of(game, foe, small=foe.is_minion, pip=str(place), pip_shade=row)
        for row in ROWS
        for place, foe in enumerate(acting_in(game, row), 1)
    }
    return [seated.get(unit.id) or Token.of(game, unit) for unit in game.units]


def markers(game: Skirmish) -> list[Marker]:
    def banner(one: Adventure) -> Marker:
        label, at = capitalised(game.adventure_label(one)), game.hex_name(one.at)
        price = f"{one.pay}g" if one.pay else ""
        return Marker(game.id_of(one), label, at, "banner", _SIDES[one.holder], price, str(one.rating))

    def purse(one: Loot) -> Marker:
        label, at = capitalised(holdings(one)), game.hex_name(one.at)
        return Marker(game.id_of(one), label, at, "purse", "neutral", text=str(worth(one)))

    return [*map(banner, game.adventures), *map(purse, game.loot)]


def dome_keys(game: Skirmish) -> list[Mark]:
    return [marks.border(key.hexes) for key in game.dome_keys]


def acting_groups(game: Skirmish) -> list[ActingGroup]:
    fighting = {foe.id for foe in yet_to_act(game)} if game.progress.phase == "melee" else None

    def participant(foe: Figure) -> Participant:
        is_out = fighting is not None and foe.id not in fighting and foe.id not in game.progress.done
        return Participant(foe.id, foe.label, "done" if is_out else "minion" * foe.is_minion, is_out)

    return [
        ActingGroup(f"{row.title()} row", [*map(participant, foes)], (goal_of_row(game, row) or "").title())
        for row in ROWS
        if (foes := acting_in(game, row))
    ]


def _tactics_bar(game: Skirmish) -> Track:
    luck, strip = game.skirmish.luck, game.skirmish.strip
    lanes = [
        Lane(f"{row.title()} row", row, [goals[index].title() for goals in strip])
        for index, row in enumerate(ROWS)
    ]
    return Track("Luck", [str(stop) for stop in range(1, 7)], luck - 1 if luck else None, lanes)


def table_panels(game: Skirmish) -> list[Panel]:
    settings = game.skirmish
    bar: list[Widget] = [_tactics_bar(game)]
    before, after = even_sizes(game)
    if before != after and game.round == 1 and not game.turn:
        bar.append(Actions([Action("Even out the rows", "balance-rows")], "row"))
    if game.turn and game.progress.phase == "action" and game.progress.begun is None:
        bar += luck_controls(game)  # Later it is under a foe's More.
    route = "best" if settings.uses_best_path else "least"
    switch = panels.switch(_ROUTES, route, "route", disabled=settings.campaign)
    lock = [Text("A campaign always uses Least Path.")] if settings.campaign else []
    return [
        Panel("Tactics bar", widgets=bar, on_tv=True),
        Panel("Routes", _ROUTES[route], [switch, *lock], is_folded=True),
    ]
