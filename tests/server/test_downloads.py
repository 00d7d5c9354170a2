import io
import json
import re
from dataclasses import replace

import pytest
from defusedxml import ElementTree
from markdown_it import MarkdownIt
from PIL import Image
from werkzeug.http import parse_options_header

from tests.rulesets.squads.battles import battle, hero, orc
from webapp.scenarios import samples

HOSTILE = "</script><b>*x*</b> [a](b)"


@pytest.fixture
def hostile(site):
    """A watcher's key, at a table on its second step."""
    key = site.tables.start(battle(hero("A1") | {"name": HOSTILE}, orc("H1"), title=HOSTILE))
    seat = site.sit(key, name="Ho\x01st")
    seat.send("run", procedure="enemy-turn")
    seat.send("go", to="next")
    seat.send("note", node=2, kind="note", hexes=["C1"], text=f"# {HOSTILE}")
    return site.keys(key)["watcher"]


def test_a_step_is_a_picture_with_its_sentence_and_notes(site, hostile):
    words = " ".join(ElementTree.fromstring(site.http.get(f"/t/{hostile}/step-2.svg").data).itertext())
    assert f"Orc moves H1 → E1 toward {HOSTILE}." in words
    assert f"Host on C1: # {HOSTILE}" in words
    picture = Image.open(io.BytesIO(site.http.get(f"/t/{hostile}/step-2.png").data))
    caption = picture.crop((0, picture.height * 2 // 3, picture.width, picture.height)).convert("L")
    assert (picture.format, caption.getextrema()[0] < 128) == ("PNG", True)


def test_a_turn_is_markdown_in_which_names_stay_text(site, hostile):
    html = MarkdownIt().render(site.http.get(f"/t/{hostile}/turn-2.md").text)
    assert set(re.findall(r"<(\w+)", html)) == {"h1", "ol", "ul", "li", "strong", "em", "blockquote", "p"}
    assert "toward &lt;/script&gt;&lt;b&gt;*x*&lt;/b&gt; [a](b)." in html
    assert "The enemies are done" in html


def test_a_replay_keeps_names_as_text(site, hostile):
    assert "<b>*x*" not in site.http.get(f"/t/{hostile}/replay-2.html").text


def test_nothing_taken_away_holds_the_seed_or_dice_to_come(site):
    sample = samples()["the-lantern-strait"]
    key = site.tables.start(replace(sample, position=replace(sample.position, seed=987654321987)))
    seat = site.sit(key)
    seat.send("automate", topics=["chance", "choice", "report", "damage"])
    seat.send("run", procedure="enemy-turn")
    page = site.http.get(f"/t/{key}/replay-1.html").text
    frames = json.loads(re.search(r'id="page-data".*?>(.*?)</script>', page)[1])["recording"]["frames"]
    assert "987654321987" not in page
    assert len(frames) < seat.scene["timeline"]["count"]
    assert "enemies are done" not in site.http.get(f"/t/{key}/turn-1.md").text
    assert site.http.get(f"/t/{key}/step-2.svg").status_code == 404


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("Брод мельника", "Брод_мельника"),
        ("नदी का युद्ध", "नदी_का_युद्ध"),
        ('../a"b\\c: d', "a_b_c_d"),
        ("?!", "table"),
        ("浅" * 80, "浅" * 66),
    ],
)
def test_a_download_is_named_after_its_table_in_any_script(site, title, name):
    key = site.tables.start(battle(hero("A1"), orc("H1"), title=title))
    _, options = parse_options_header(site.http.get(f"/t/{key}/turn-0.md").headers["Content-Disposition"])
    assert options["filename"] == f"{name}-round-1.md"
