from xml.etree import ElementTree

from tests.rulesets.squads.battles import battle, hero
from webapp.engine.display.game_icons import CREDIT
from webapp.formats.picture import draw_position
from webapp.formats.picture.marks import ABOVE_TOKENS, draw_marks
from webapp.hexes.grid import grid_of


def test_users_text_stays_text():
    scenario = battle(hero("A1") | {"name": "<b"}, title="</title><script>&")
    picture = ElementTree.fromstring(draw_position(scenario.ruleset, scenario.position))
    assert [text for text in picture.itertext() if text.strip()] == ["</title><script>&", CREDIT, "<b", "20"]


def test_a_ray_joins_two_corners():
    ray = {"kind": "ray", "tone": "sight", "hexes": ["A1", "C1"], "costs": [90, 270]}
    (drawn,) = draw_marks(grid_of("odd-q", 3, 1), [ray], ABOVE_TOKENS)
    start, end = ElementTree.fromstring(f"<g>{drawn}</g>")[0].get("d")[1:].split("L")
    assert [float(number) for number in (*start.split(), *end.split())] == [40, 0, 80, 0]
