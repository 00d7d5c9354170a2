"""Headings that the rules leave to the players."""

from collections.abc import Generator, Sequence
from dataclasses import replace
from functools import partial

from webapp.engine import marks
from webapp.engine.doubts import Doubt, Finding, Judge
from webapp.engine.fields import Answer
from webapp.engine.questions import Grounds, Option, Question, choose
from webapp.engine.words import capitalised
from webapp.hexes.headings import HEADINGS, direction_names, hex_ahead, parse_heading
from webapp.hexes.steering import Pose
from webapp.rulesets.voyage.model import Sea


def heading_in(sea: Sea, doubt: Doubt) -> int | None:
    """If it is a word like "ne" or "north-east"."""
    word, names = doubt.label.strip().casefold(), direction_names(sea.board.grid)
    named = (heading for heading in HEADINGS if word in (names[heading], sea.facing_word(heading)))
    return next(named, None) if doubt.is_word else None


def choose_heading(
    sea: Sea, text: str, poses: Sequence[Pose], grounds: Grounds, judges: Sequence[Judge]
) -> Generator[Question, Answer, Pose]:
    """Among poses on one hex. The hex ahead stands for each, in a doubt too."""
    grid, place = sea.board.grid, poses[0].at
    options = []
    for _, heading in poses:
        ahead = hex_ahead(grid, place, heading)
        shown = ahead if ahead is not None and sea.board.exists(ahead) else None
        options.append(Option(direction_names(grid)[heading], capitalised(sea.facing_word(heading)), shown))
    facing = [partial(_hear_as_heading, sea, place, judge) for judge in judges]
    answer = yield from choose(
        text, options, [marks.outline([place], "target")], judges=facing, grounds=grounds
    )
    return Pose(place, parse_heading(grid, str(answer)))


def _hear_as_heading(sea: Sea, place: int, judge: Judge, doubt: Doubt) -> Finding | None:
    ways = {hex_ahead(sea.board.grid, place, heading): heading for heading in HEADINGS}
    if doubt.id is None and doubt.at is not None and doubt.at in ways:
        doubt = replace(doubt, label=sea.facing_word(ways[doubt.at]), at=None)
    return judge(doubt)
