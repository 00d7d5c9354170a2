"""Changing a table's rules from the editor's Game tab."""

import pytest

from tests.server.stored.record import finish
from webapp.scenarios import samples

ONE_OF_EACH = {sample.position.ruleset: sample for sample in samples().values()}
STARTS = [(name, "new-game") for name in ONE_OF_EACH] + [("squads", "copy-game"), ("omens", "copy-game")]


@pytest.mark.parametrize(("ruleset", "command"), STARTS)
def test_a_table_takes_a_game_of_its_own_plays_it_and_goes_back(site, ruleset, command):
    host = site.sit(site.tables.start(ONE_OF_EACH[ruleset]))
    before = host.scene["tokens"]
    assert host.send(command)["ok"]
    assert host.send("run", procedure="enemy-turn")["ok"]
    assert host.send("go", to="last")["ok"]
    assert host.send("go", to="start")["ok"]
    assert host.scene["tokens"] == before
    assert host.send("go", to="now")["ok"]
    while host.scene["timeline"]["can_undo"]:
        assert host.send("undo")["ok"]
    assert host.scene["tokens"] == before


@pytest.mark.parametrize("ruleset", ["squads", "focus", "voyage"])
def test_the_next_battle_is_of_the_new_game(site, ruleset):
    host = site.sit(site.tables.start(ONE_OF_EACH[ruleset]))
    assert host.send("new-game")["ok"]
    start = [(it["id"], it["at"]) for it in host.scene["tokens"]]
    assert host.send("run", procedure="enemy-turn")["ok"]
    finish(host)
    assert host.send("next-battle")["ok"]
    assert sorted((it["id"], it["at"]) for it in host.scene["tokens"]) == sorted(start)


def test_the_next_battle_is_of_a_copy_made_in_the_middle_of_this_one(site):
    host = site.sit(site.tables.start(samples()["the-ford"]))
    start = {it["id"]: it["at"] for it in host.scene["tokens"]}
    assert host.send("run", procedure="enemy-turn")["ok"]
    finish(host)
    assert host.send("copy-game")["ok"]
    reply = host.send("next-battle")
    assert reply["ok"], reply
    assert {it["id"]: it["at"] for it in host.scene["tokens"]} == start


def test_the_next_battle_knows_a_trait_that_was_renamed_after_its_unit_fell(site):
    host = site.sit(site.tables.start(samples()["the-ford"]))
    assert host.send("new-game")["ok"]
    assert host.send("change-entry", path=["units", "grunt-1"], changes={"trait": "fighter"})["ok"]
    assert host.send("run", procedure="enemy-turn")["ok"]
    finish(host)
    assert host.send("run", procedure="remove", arguments=["grunt-1"])["ok"]
    assert host.send("change-entry", path=["game", "traits", "fighter"], changes={"name": "Brute"})["ok"]
    assert host.send("next-battle")["ok"]
    assert "grunt-1" in [it["id"] for it in host.scene["tokens"]]
