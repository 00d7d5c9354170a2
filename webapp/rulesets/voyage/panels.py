"""What selecting a ship, an on-deck enemy or a spawn hex shows."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from webapp.engine import Details, Json, Panel, marks
from webapp.engine.display.widgets import Chart, Stats, Text, Widget
from webapp.mechanics import panels
from webapp.rulesets.voyage import cards, controls, on_deck, overview, sailing, ships
from webapp.rulesets.voyage.actor import ShipActor
from webapp.rulesets.voyage.dice import FATE_DIE
from webapp.rulesets.voyage.model import Boarder, Enemy, Sea, Ship
from webapp.rulesets.voyage.routine import Routine
from webapp.words import count


def details(sea: Sea, subject: str, rows: Sequence[Json] | None) -> Details | None:
    if isinstance(enemy := sea.all_enemies.get(subject), Boarder):
        return _boarder_details(sea, enemy, rows)
    if ship := sea.by_id.get(subject):
        return _ship_details(sea, ship, rows) if enemy else _player_details(sea, ship)
    if subject == controls.CORRECTIONS.subject:
        nobody = Panel("No enemy picked", widgets=[Text("Pick an enemy to see how it acts.")])
        return Details(controls.correction_panel(sea), nobody, _fleet(sea))
    if spawn := next((it for it in overview.markers(sea) if it.id == subject), None):
        heading = "A new ship faces the way that gets it to its destination in the fewest moves."
        panel = Panel(
            "Spawn hex", f"on {spawn.at}", [Text("A new enemy ship can appear here while it is free.")]
        )
        return Details(panel, Panel("New ships", widgets=[Text(heading)]), _fleet(sea))
    return None


def _routine(sea: Sea, enemy: Enemy, title: str, routine: Routine, rows: Sequence[Json] | None) -> Panel:
    progress, labels = sea.progress_of(enemy), [label for label, _ in routine]
    dice = [cards.dice_faces(sea.card_of(enemy), progress)] if progress else []
    return Panel(title, widgets=[*dice, panels.rows_widget(rows if progress else None, labels)])


def _roster(sea: Sea, enemies: Sequence[Enemy], selected: str = "") -> Widget:
    entries = [(enemy.id, enemy.label, overview.health(sea, enemy)) for enemy in enemies]
    return panels.peers(entries, selected) if entries else Text("None.")


def _fleet(sea: Sea, selected: str = "") -> Panel:
    return Panel("Enemy ships", "act after those on deck", [_roster(sea, sea.enemies, selected)])


def _ship_details(sea: Sea, ship: Ship, rows: Sequence[Json] | None) -> Details:
    actor, widgets = ShipActor(sea, ship), [cards.card_face(sea, ship), controls.ship_buttons(sea, ship)]
    drawn = [actor.range_mark(), actor.pattern_mark()]
    if (destination := actor.card.destination) is not None:
        drawn.append(marks.outline([destination], "place"))
        if not (sea.is_acting(ship) and sea.progress.target):  # It would be taken for the way to its target.
            drawn += sailing.course_marks(actor.field_to(destination).course(ship.pose))
    panel = Panel(
        ship.label, f"on {sea.hex_name(ship.at)} · {overview.health(sea, ship)}", widgets, on_tv=True
    )
    routine = _routine(sea, ship, "Enemy ship", ships.routine(actor), rows)
    return Details(panel, routine, _fleet(sea, ship.id), drawn)


def _boarder_details(sea: Sea, boarder: Boarder, rows: Sequence[Json] | None) -> Details:
    host = sea.host_of(boarder)
    widgets = [cards.card_face(sea, boarder), *controls.boarder_controls(sea, boarder)]
    return Details(
        Panel(boarder.label, overview.health(sea, boarder), widgets, on_tv=True),
        _routine(sea, boarder, "On-deck enemy", on_deck.routine(sea, boarder), rows),
        Panel(f"Aboard {host.label}", widgets=[_roster(sea, host.on_deck, boarder.id), *_spoils_chart(sea)]),
        [marks.outline([host.at], "mate")],
    )


def _spoils_chart(sea: Sea) -> Iterator[Chart]:
    if sea.voyage.spoils:
        runs = [(list(run), found) for found, run in groupby(FATE_DIE.results, sea.voyage.spoils.__getitem__)]
        rows = [(f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]), found) for run, found in runs]
        yield Chart(("Fate Die", "Spoils"), rows)


def _player_details(sea: Sea, ship: Ship) -> Details:
    facing = sea.facing_word(ship.facing)
    stats = Stats([("health", f"{ship.hp}/{ship.max_hp}"), ("moves", str(ship.move)), ("facing", facing)])
    shelter = [Text("In port, no enemy ship can spot it.")] if sea.is_in_port(ship) else []
    widgets = [stats, *shelter, controls.ship_buttons(sea, ship), controls.boarding_drawer(sea, ship)]
    advice = (
        "Drag it, or tap it and then a hex, to sail. Each hex ahead and each turn is one move. "
        "To fight, pick an enemy and give it trauma."
    )
    return Details(
        Panel(ship.label, f"on {sea.hex_name(ship.at)}", widgets),
        Panel("The players command it", widgets=[Text(advice)]),
        Panel("On Deck", count(len(ship.on_deck), "enemy", "enemies"), [_roster(sea, ship.on_deck)]),
    )
