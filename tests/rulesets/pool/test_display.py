import json

import pytest

from tests import invariants
from tests.rulesets.pool.encounters import THUG, adventurer, clash, crypt, delve, dungeon, encounter, enemy
from tests.support import MemoryGame, play
from webapp.scenarios import samples
from webapp.server.scene import details_of, scene_of

SAMPLES = {
    sample.position.pool.mode: sample for sample in samples().values() if sample.ruleset.title == "Pool"
}


def widget(game, kind):
    panels = scene_of(game, ())["panels"]
    return next(widget for panel in panels for widget in panel["widgets"] if widget["kind"] == kind)


def marked(game):
    return {marker["at"]: marker["text"] or marker["glyph"] for marker in scene_of(game, ())["markers"]}


@pytest.mark.parametrize("invariant", invariants.ALL)
@pytest.mark.parametrize(
    ("mode", "call"), [("clash", "deploy"), ("delve", "reveal:brine-pool"), ("dungeon", "deploy")]
)
def test_a_samples_deployment(mode, call, invariant):
    invariant(SAMPLES[mode], call)


def test_the_meter_drains_and_ends_on_what_is_lost():
    table = MemoryGame(clash(48))
    games = [table.run("deploy"), *(table.go("next") for _ in range(5))]
    meters = [widget(game, "meter") for game in games]
    assert [meter["value"] for meter in meters] == [48, 28, 8, 3, 2, 2]
    assert meters[-1]["label"] == "EP lost"


def test_a_group_with_its_own_ep_and_requirement_shows_those(snapshot):
    special = [{"hexes": ["F1"], "ep": 5, "require": {"name": "Wolf"}}]
    table = MemoryGame(dungeon(0, special=special, require={"type": "beast"}))
    games = [table.run("deploy"), table.go("next"), table.go("next")]
    shown = [(widget(game, "meter")["label"], widget(game, "text")["text"]) for game in games[::2]]
    assert shown == snapshot


def test_an_attack_gives_the_health_that_picked_its_target_as_past(snapshot):
    units = adventurer("A1", hp=5), enemy("B1"), adventurer("C1", "knight", hp=9)
    assert play(encounter(*units, rolls=[2])).only("attack")["reasons"] == snapshot


def test_the_piles_follow_each_chip():
    table = MemoryGame(clash(1, chips=[THUG], require={"type": "beast"}))
    games = [table.run("deploy"), table.go("next"), table.go("next")]
    counts = [[pile["count"] for pile in widget(game, "piles")["piles"]] for game in games]
    assert counts == [[1, 0, 0], [0, 0, 1], [1, 0, 0]]


def test_numbered_star_and_lettered_hexes_are_marked():
    special = [{"mark": "star", "hexes": ["F1"]}, {"mark": "B", "hexes": ["G1"]}]
    game = MemoryGame(dungeon(1, special=special, objectives=[{"at": "H1"}])).game
    assert marked(game) == {"C1": "1", "D1": "2", "F1": "star", "G1": "B", "H1": "banner"}


def test_a_revealed_tile_shows_its_distances_and_the_partys_row():
    table = MemoryGame(delve(9, crypt(enemy_hexes=["C1", "E1"], scale={"3": [10], "1": [5, 1]})))
    assert marked(table.run("reveal:crypt")) == {"B1": "archway", "C1": "1", "E1": "3"}
    chart = widget(table.go(3), "chart")
    assert (chart["rows"], chart["lit"], chart["spent"]) == ([["1", "5", "1"], ["3", "10", ""]], 0, [1])


def test_guides_that_leave_the_screen_are_not_to_be_taken_off_the_real_board(snapshot):
    table = MemoryGame(delve(5, crypt()))
    table.run("reveal:crypt")
    listed = scene_of(table.go("last"), ())["step"]["board_changes"]
    assert [line.partition(":")[0] for line in listed] == ["Wolf 1"]
    assert listed == snapshot


def test_nothing_on_a_hidden_tile_reaches_a_browser():
    def seen(scenario):
        game = MemoryGame(scenario).game
        scene = scene_of(game, ())
        subjects = ["hero", "wolf", *(marker["id"] for marker in scene["markers"])]
        return json.dumps([scene, *(details_of(game, subject) for subject in subjects)])

    other = crypt([20], id="lair", entry="E1", enemy_hexes=["B1"], require={"name": "Wyrm"})
    assert seen(delve(9, crypt())) == seen(delve(9, other, units=[enemy("D1")], rows=". . ~ . . . . . . ."))
