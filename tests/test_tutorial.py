"""The game that docs/adding-a-game.md builds."""

from dataclasses import replace
from pathlib import Path

import pytest

from tests import invariants
from tests.editor.editing import Editor, blank
from tests.server.site import Site
from tests.support import MemoryGame, play, why_not_on
from tests.test_examples import TUTORIAL, run_session
from webapp import rulesets
from webapp.engine import Query
from webapp.formats.scenario import load_scenario
from webapp.mechanics import VERBS, Actor, Place, Selector
from webapp.server.scene import details_of


def blocks(language):
    return [example for example in TUTORIAL if example.language == language]


CODE = "\n\n".join(example.text for example in blocks("python"))


@pytest.fixture
def heist(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("wardens.py").write_text(CODE, encoding="utf-8")
    Path("heist.toml").write_text(blocks("toml")[0].text, encoding="utf-8")
    monkeypatch.setattr(rulesets, "__path__", [*rulesets.__path__, str(tmp_path)])
    rulesets.ruleset_names.cache_clear()
    yield load_scenario(Path("heist.toml"))
    rulesets.ruleset_names.cache_clear()


def test_it_is_under_150_lines():
    assert 50 < len(CODE.splitlines()) < 150


@pytest.mark.usefixtures("heist")
def test_it_prints_what_the_page_shows():
    (example,) = blocks("console")
    run_session(example)


def test_a_guard_goes_for_the_richest_that_it_notices_and_a_worn_one_for_the_shrine(heist):
    played = play(heist)
    assert (played.targets, played.at("guard"), played.at("captain")) == (["fox"], "B1", "G1")


def test_why_not_names_the_filter_or_criterion(heist):
    nth = play(heist).units("check").index("guard") + 1
    answers = [why_not_on(heist, thief, "check", nth) for thief in ("shade", "magpie")]
    assert [(it.standing, it.rule.id) for it in answers] == [("barred", "W2"), ("lost", "W1")]


@pytest.mark.parametrize("invariant", invariants.ALL)
def test_what_holds_of_every_game(heist, invariant):
    invariant(heist)


def test_every_unit_and_hex_gets_an_answer(heist):
    assert invariants.every_unit_and_hex_gets_an_answer(heist) == {"move", "attack"}


def test_its_panels_show_its_rows_and_stats(heist):
    game = MemoryGame(heist).game
    assert len(details_of(game, "guard")["trait"]["widgets"][0]["rows"]) == 3
    assert "gold is 2" in str(details_of(game, "fox")["unit"])


def test_its_rules_link_leads_to_its_rules(heist, tmp_path):
    site = Site(tmp_path)
    page = site.http.get(f"/t/{site.tables.start(heist)}/rules-0").text
    site.store.close()
    assert "A guard goes for the thief with the most gold." in page


@pytest.mark.parametrize("what", ["friend", "place"])
def test_a_selector_of_friends_or_places_gives_nothing_to_attack(heist, what):
    fox, captain, guard = map(heist.position.by_id.get, ("fox", "captain", "guard"))
    guard = replace(guard, at=fox.at + 1)
    target = captain if what == "friend" else Place("spot", "the spot", fox.at)
    actor = Actor(heist.position.with_unit(guard), guard)
    verdict = VERBS["attack"].plan(actor, Selector("it", among=lambda _: [target]))
    assert verdict.note == "Only a foe can be attacked"
    assert "is no foe" in verdict.explainers[0](Query(target.label, target.id, target.at)).text


def test_the_editor_has_its_keys(heist):
    (editor := Editor(heist)).change("units", 1, gold=5)
    assert editor.run().targets == ["magpie"]
    assert "Shrines" in [section["title"] for section in blank("wardens").view()["sections"]]
