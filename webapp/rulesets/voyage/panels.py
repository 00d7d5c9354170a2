"""What selecting a ship, an on-deck enemy or a spawn hex shows."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from webapp.engine import Details, Json, Mark, Panel, marks
from webapp.engine.corrections.units import REMINDER, known_conditions
from webapp.engine.display.widgets import (
    Action,
    Actions,
    Chart,
    Drawer,
    Entry,
    EntryList,
    Naming,
    RuleList,
    Stats,
    Text,
    Widget,
)
from webapp.engine.model.conditions import EFFECT_WORDS, Effect
from webapp.hexes.headings import direction_names, turned
from webapp.rulesets.voyage import boarders, cards, gunnery, overview, sailing
from webapp.rulesets.voyage.correction_panel import CORRECTIONS, boarding_drawer, correction_panel
from webapp.rulesets.voyage.dice import FATE
from webapp.rulesets.voyage.model import Boarder, Enemy, Sea, Ship
from webapp.rulesets.voyage.routine import Row
from webapp.rulesets.voyage.ships import Captain
from webapp.rulesets.voyage.stops import destination_field
from webapp.words import capitalised, count, listing

_ON_DECK_EFFECTS: tuple[Effect, ...] = ("skips-turn", "cannot-attack")


def details(sea: Sea, subject: str, rows: Sequence[Json] | None) -> Details | None:
    if enemy := sea.foes.get(subject):
        return (
            _ship_details(sea, enemy, rows) if isinstance(enemy, Ship) else _boarder_details(sea, enemy, rows)
        )
    if subject == CORRECTIONS.subject:
        return Details(
            correction_panel(sea),
            Panel("No enemy picked", widgets=[Text("Pick an enemy to see how it acts.")]),
            _fleet(sea),
        )
    if ship := sea.by_id.get(subject):
        return _player_details(sea, ship)
    return next(
        (_spawn_details(sea, spawn.at) for spawn in overview.markers(sea) if spawn.id == subject), None
    )


def _turns(sea: Sea, ship: Ship) -> list[Action]:
    names = direction_names(sea.board.grid)
    ways = {"Turn left": -1, "Turn right": 1}
    return [Action(label, "face", (ship.id, names[turned(ship.facing, way)])) for label, way in ways.items()]


def _routine(sea: Sea, enemy: Enemy, title: str, own: Sequence[Row], read: Sequence[Json] | None) -> Panel:
    progress = sea.progress_of(enemy)
    dice = [cards.dice_faces(sea.card_of(enemy), progress)] if progress else []
    rows = RuleList(read) if read and progress else RuleList.unread([row.label for row in own])
    return Panel(title, widgets=[*dice, rows])


def _roster(sea: Sea, enemies: Sequence[Enemy], selected: str = "") -> Widget:
    if not enemies:
        return Text("None.")
    return EntryList(
        [
            Entry(
                enemy.id,
                enemy.label,
                overview.health(sea, enemy),
                "acting" if enemy.id == selected else "plain",
            )
            for enemy in enemies
        ]
    )


def _fleet(sea: Sea, selected: str = "") -> Panel:
    return Panel("Enemy ships", "act after those on deck", [_roster(sea, sea.enemies, selected)])


def _ship_details(sea: Sea, ship: Ship, rows: Sequence[Json] | None) -> Details:
    widgets = [cards.card_face(sea, ship), Actions(_turns(sea, ship), "row")]
    return Details(
        Panel(ship.label, f"on {sea.hex_name(ship.at)} · {overview.health(sea, ship)}", widgets),
        _routine(sea, ship, "Enemy ship", Captain(sea, ship).rows(), rows),
        _fleet(sea, ship.id),
        list(_ship_marks(sea, ship)),
    )


def _ship_marks(sea: Sea, ship: Ship) -> Iterator[Mark]:
    yield gunnery.range_mark(sea, ship)
    yield gunnery.pattern_mark(sea, ship)
    if (destination := sea.card_of(ship).destination) is None:
        return
    yield marks.outline([destination], "place")
    if sea.is_acting(ship) and sea.progress.target:
        return  # Its course would be taken for the way to its target.
    if len(course := sailing.hexes_of(destination_field(sea, ship, destination).course(ship.pose))) > 1:
        yield marks.line(course, "later")


def _boarder_details(sea: Sea, boarder: Boarder, rows: Sequence[Json] | None) -> Details:
    host = sea.host_of(boarder)
    widgets = [cards.card_face(sea, boarder), *_boarder_controls(sea, boarder)]
    return Details(
        Panel(boarder.label, overview.health(sea, boarder), widgets),
        _routine(sea, boarder, "On-deck enemy", boarders.rows(sea, boarder), rows),
        Panel(f"Aboard {host.label}", widgets=[_roster(sea, host.on_deck, boarder.id), *_spoils_chart(sea)]),
        [marks.outline([host.at], "mate")],
    )


def _boarder_controls(sea: Sea, boarder: Boarder) -> Iterator[Widget]:
    """The engine gives these to units only."""
    if boarder.conditions:
        yield Text("", f"It is {listing([condition.name for condition in boarder.conditions])}.")
    meanings = [(REMINDER, "is a reminder"), *((effect, EFFECT_WORDS[effect]) for effect in _ON_DECK_EFFECTS)]
    is_whole = boarder.hp == sea.full_health(boarder)
    yield Drawer(
        [
            Actions(list(_condition_toggles(sea, boarder)), "grid"),
            Naming("Another condition", "mark-as", [boarder.id], meanings),
            Actions([Action("Remove from the ship", "remove", [boarder.id])], "row"),
        ],
        beside=[
            Action("+1 trauma", "wound", (boarder.id, "1")),
            Action("−1 trauma", "heal", (boarder.id, "1"), disabled=is_whole),
        ],
    )


def _condition_toggles(sea: Sea, boarder: Boarder) -> Iterator[Action]:
    own = {condition.name for condition in boarder.conditions}
    for name, condition in known_conditions(sea.with_unit(boarder.as_unit)).items():
        meanings = [EFFECT_WORDS[effect] for effect in condition.means if effect in _ON_DECK_EFFECTS]
        if meanings or name in own:
            call = "unmark" if name in own else "mark"
            yield Action(capitalised(name), call, (boarder.id, name), listing(meanings), pressed=name in own)


def _spoils_chart(sea: Sea) -> Iterator[Chart]:
    if sea.voyage.spoils:
        runs = [(list(run), found) for found, run in groupby(FATE, sea.voyage.spoils.__getitem__)]
        rows = [(f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]), found) for run, found in runs]
        yield Chart(("Fate Die", "Spoils"), rows)


def _player_details(sea: Sea, ship: Ship) -> Details:
    stats = [
        ("health", f"{ship.hp}/{ship.max_hp}"),
        ("moves", str(ship.move)),
        ("facing", sea.facing_word(ship.facing)),
    ]
    shelter = [Text("In port, no enemy ship can spot it.")] if gunnery.is_in_port(sea, ship) else []
    advice = (
        "Drag it, or tap it and then a hex, to sail. Each hex ahead and each turn is one move. "
        "To fight, pick an enemy and give it trauma."
    )
    return Details(
        Panel(
            ship.label,
            f"on {sea.hex_name(ship.at)}",
            [Stats(stats), *shelter, Actions(_turns(sea, ship), "row"), boarding_drawer(sea, ship)],
        ),
        Panel("The players command it", widgets=[Text(advice)]),
        Panel("On Deck", count(len(ship.on_deck), "enemy", "enemies"), [_roster(sea, ship.on_deck)]),
    )


def _spawn_details(sea: Sea, name: str) -> Details:
    heading = "A new ship faces the way that gets it to its destination in the fewest moves."
    return Details(
        Panel("Spawn hex", f"on {name}", [Text("A new enemy ship can appear here while it is free.")]),
        Panel("New ships", widgets=[Text(heading)]),
        _fleet(sea),
    )
