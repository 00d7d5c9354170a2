"""What a monster's thinking looks like on the board and in a chart."""

from webapp.engine import Mark, marks, pick_best
from webapp.hexes.search import NO_ROUTE
from webapp.rulesets.focus.groups import Places
from webapp.rulesets.focus.hunt import Hunt
from webapp.rulesets.focus.movement import Effort
from webapp.rulesets.focus.outlook import Outlook
from webapp.rulesets.focus.phrases import only_if
from webapp.rulesets.focus.sightlines import sightline

_MOST_RAYS = 24
_BADGES_SHOW = {
    "fewest harmful hexes": "The badges count the harmful hexes on the way.",
    "shortest route": "The badges count the move points to an attack.",
    "lowest proximity": "The badges show proximity.",
    "lowest initiative": "The badges show initiative.",
}


def standing(outlook: Outlook, character: int) -> list[str]:
    """Its route, with a "!" for each harmful hex, its proximity and its initiative."""
    proximity, initiative = outlook.ranks[character]
    route = "–"
    if character in outlook.focus.candidates:
        harm, cost = outlook.effort(character)
        route = f"{cost}{'!' * harm if harm < 4 else f'!×{harm}'}"
    return [route, "–" if proximity == NO_ROUTE else str(proximity), str(initiative)]


def deciding_badges(outlook: Outlook) -> tuple[list[Mark], list[str]]:
    """The number that picked the focus, on those who were still level, and a sentence that names it."""
    pick = outlook.focus
    if len(pick.winners) > 1 or not pick.criteria:
        return [], []
    *earlier, last = pick.criteria
    level = pick_best(pick.candidates, earlier, pick.label).winners
    badges = []
    for at in sorted(level, key=last.measure):
        measure = last.measure(at)
        number = measure.cost if isinstance(measure, Effort) else measure
        badges.append(
            marks.badge(
                at, "–" if number == NO_ROUTE else str(number), "chosen" if at == pick.winner else "plain"
            )
        )
    return badges, [_BADGES_SHOW[last.name]]


def _far(hunt: Hunt, at: int, targets: Places) -> list[int]:
    return [target for target in sorted(targets) if not hunt.outlook.board.is_adjacent(at, target)]


def rays_left_out(hunt: Hunt, at: int, targets: Places) -> list[str]:
    far = len(_far(hunt, at, targets))
    return only_if(far > _MOST_RAYS, f"Only {_MOST_RAYS} of its {far} lines of sight are drawn.")


def attack_marks(hunt: Hunt, at: int, targets: Places) -> list[Mark]:
    """The area, the hex, the targets, and the line of sight to each that is not next to the hex."""
    board = hunt.outlook.board
    area = filter(board.exists, hunt.aim.area_for(at, targets))
    far = _far(hunt, at, targets)
    return [
        marks.area(area, "threat", "The attack’s area"),
        marks.outline([at], "place"),
        marks.outline(targets, "target"),
        *(mark for target in far[:_MOST_RAYS] for mark in sightline(board, at, target).marks),
    ]
