"""Picking a ship's heading on a hex, and asking the players about a tie."""

from collections.abc import Callable, Sequence

from webapp.engine import Asking, Criterion, Explainer, Explanation, Option, Query, Rule, marks, pick_best
from webapp.hexes.headings import HEADINGS, direction_names, hex_ahead
from webapp.hexes.steering import Pose
from webapp.mechanics import Selection
from webapp.rulesets.voyage.model import Sea
from webapp.words import capitalised


def select_heading(
    sea: Sea,
    poses: Sequence[Pose],
    criteria: Sequence[Criterion[Pose]],
    why_out: Callable[[Pose], Explanation | None] = lambda _: None,
) -> Selection[Pose]:
    """Among poses on one hex, which it offers clockwise. It answers for words like "ne" and "north-east"."""
    at, names = poses[0].at, direction_names(sea.board.grid)

    def named(query: Query) -> list[Pose]:
        word = query.label.strip().casefold() if query.is_word else None
        return [Pose(at, way) for way in HEADINGS if word in (names[way], sea.facing_word(way))]

    def option(pose: Pose) -> Option:
        ahead = hex_ahead(sea.board.grid, *pose)
        shown = ahead if ahead is not None and sea.board.exists(ahead) else None
        return Option(names[pose.heading], capitalised(sea.facing_word(pose.heading)), shown)

    pick = pick_best(sorted(poses), criteria, sea.pose_words)
    return Selection(
        pick, (), named, option, lambda query: next(map(why_out, named(query)), None), keeps_order=True
    )


def settle_heading(
    sea: Sea, headings: Selection[Pose], news: str, by: Sequence[Rule], *explainers: Explainer
) -> Asking[Selection[Pose]]:
    """The hex ahead stands for each."""
    at = headings.winner.at

    def explain(query: Query) -> Explanation | None:
        ways = {hex_ahead(sea.board.grid, at, way): Query(sea.facing_word(way)) for way in HEADINGS}
        return headings(query if query.hex is None else ways.get(query.hex, query))

    text = f"{news} on {sea.hex_name(at)}. These headings are equally good: which does it take?"
    return headings.settle(text, by, [explain, *explainers], [marks.outline([at], "target")])
