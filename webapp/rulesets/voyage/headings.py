"""Headings that the rules leave to the players."""

from collections.abc import Generator, Sequence
from dataclasses import replace
from functools import partial

from webapp.engine import Answer, Explainer, Explanation, Option, Query, Question, Rationale, choose, marks
from webapp.hexes.headings import HEADINGS, direction_names, hex_ahead, parse_heading
from webapp.hexes.steering import Pose
from webapp.rulesets.voyage.model import Sea
from webapp.words import capitalised


def heading_in(sea: Sea, query: Query) -> int | None:
    """If it is a word like "ne" or "north-east"."""
    word, names = query.label.strip().casefold(), direction_names(sea.board.grid)
    named = (heading for heading in HEADINGS if word in (names[heading], sea.facing_word(heading)))
    return next(named, None) if query.is_word else None


def choose_heading(
    sea: Sea, text: str, poses: Sequence[Pose], rationale: Rationale, explainers: Sequence[Explainer]
) -> Generator[Question, Answer, Pose]:
    """Among poses on one hex. The hex ahead stands for each, in a doubt too."""
    grid, place = sea.board.grid, poses[0].at
    options = []
    for _, heading in poses:
        ahead = hex_ahead(grid, place, heading)
        shown = ahead if ahead is not None and sea.board.exists(ahead) else None
        options.append(Option(direction_names(grid)[heading], capitalised(sea.facing_word(heading)), shown))
    facing = [partial(_hear_as_heading, sea, place, explainer) for explainer in explainers]
    answer = yield from choose(
        text, options, [marks.outline([place], "target")], explainers=facing, rationale=rationale
    )
    return Pose(place, parse_heading(grid, str(answer)))


def _hear_as_heading(sea: Sea, place: int, explainer: Explainer, query: Query) -> Explanation | None:
    ways = {hex_ahead(sea.board.grid, place, heading): heading for heading in HEADINGS}
    if query.id is None and query.at is not None and query.at in ways:
        query = replace(query, label=sea.facing_word(ways[query.at]), at=None)
    return explainer(query)
