"""What a monster's thinking looks like on the board and in a chart."""

from webapp.engine import marks
from webapp.engine.marks import Mark
from webapp.hexes.search import NO_ROUTE
from webapp.rulesets.focus.groups import Places
from webapp.rulesets.focus.hunt import Hunt
from webapp.rulesets.focus.outlook import Outlook
from webapp.rulesets.focus.sightlines import sightline

MOST_COMPARED = 12
_MOST_RAYS = 24


def standing(outlook: Outlook, character: int) -> list[str]:
    """Its route, with a "!" for each harmful hex, its proximity and its initiative."""
    proximity, initiative = outlook.ranks[character]
    route = "–"
    if character in outlook.focus.candidates:
        harm, cost = outlook.effort(character)
        route = f"{cost}{'!' * harm if harm < 4 else f'!×{harm}'}"
    return [route, "–" if proximity == NO_ROUTE else str(proximity), str(initiative)]


def standing_badges(outlook: Outlook, focus: int | None = None) -> list[Mark]:
    return [
        marks.badge(at, "·".join(standing(outlook, at)), "chosen" if at == focus else "plain")
        for at in outlook.standings[:MOST_COMPARED]
    ]


def attack_marks(hunt: Hunt, at: int, targets: Places) -> list[Mark]:
    """The area, the hex, the targets, and the line of sight to each that is not next to the hex."""
    board = hunt.outlook.board
    area = filter(board.exists, hunt.aim.area_for(at, targets))
    far = [target for target in sorted(targets) if not board.is_adjacent(at, target)]
    return [
        marks.area(area, "threat", "The attack’s area"),
        marks.outline([at], "place"),
        marks.outline(targets, "target"),
        *(mark for target in far[:_MOST_RAYS] for mark in sightline(board, at, target).marks),
    ]
