from xml.etree import ElementTree

from tests.rulesets.squads.battles import battle, hero
from webapp.formats.picture import draw_position


def test_users_text_stays_text():
    scenario = battle(hero("A1") | {"name": "<b"}, title="</title><script>&")
    picture = ElementTree.fromstring(draw_position(scenario.ruleset, scenario.position))
    assert [text for text in picture.itertext() if text.strip()] == ["</title><script>&", "<b"]
