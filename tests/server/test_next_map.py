import io
import json
from itertools import permutations

import pytest

from tests.rulesets.squads.battles import battle, battle_file, hero, orc
from tests.support import MemoryGame, load
from webapp.engine.definition.documents import write_position
from webapp.engine.model.errors import Refusal
from webapp.scenarios import samples

JOURNEYS = [
    (one, other)
    for one, other in permutations(samples(), 2)
    if samples()[one].position.ruleset == samples()[other].position.ruleset
] + [(name, name) for name in samples()]


def roster(units):
    return {unit.id: (unit.at, unit.hp) for unit in units}


@pytest.mark.parametrize(("first", "second"), JOURNEYS)
def test_the_party_arrives_with_its_health_and_the_new_map_can_be_played(first, second):
    table, board = MemoryGame(samples()[first]), samples()[second].position
    table.run("enemy-turn")
    table.go("last")
    hurt = max(table.game.position.players, key=lambda unit: unit.hp)
    table.run(f"wound:{hurt.id}:1")
    party = {unit.id for unit in samples()[first].position.players}

    arrived = table.do(table.game.next_battle(board)).position
    assert (arrived.board, arrived.round) == (board.board, 1)
    assert roster(arrived.enemies).items() >= roster(board.enemies).items()  # A larger party may meet more.
    assert {unit.id for unit in arrived.players} == party
    is_rested = "the-tallow-vault" in (first, second)  # Focus's whole scenarios begin at full health.
    assert arrived.by_id[hurt.id].hp == (hurt.max_hp if is_rested else hurt.hp - 1)
    assert len(arrived.by_hex) == len(arrived.units)
    assert load(write_position(arrived)).position.units == arrived.units

    table.run("enemy-turn")
    table.go("last")
    again = table.do(table.game.next_battle()).position
    assert (again.board, roster(again.enemies)) == (board.board, roster(arrived.enemies))


def test_the_fallen_come_along_and_a_larger_party_stands_beside_the_start():
    table = MemoryGame(battle(hero("A1"), hero("B1") | {"id": "bo"}, orc("H1")))
    table.run("wound:bo:99")
    arrived = table.do(table.game.next_battle(battle(hero("H1") | {"id": "stand-in"}, orc("A1")).position))
    places = {unit.id: arrived.position.hex_name(unit.at) for unit in arrived.position.units}
    assert places == {"orc": "A1", "hero": "H1", "bo": "G1"}


def test_another_games_map_is_refused():
    with pytest.raises(Refusal, match="another game"):
        MemoryGame(samples()["the-ford"]).game.next_battle(samples()["toll-bridge"].position)


def start(site, sample):
    return site.http.post("/tables", data={"sample": sample}).location.rpartition("/")[2]


def test_a_host_picks_a_sample_another_table_or_a_file_and_can_undo(site):
    key, _, _ = (start(site, name) for name in ("the-ford", "the-barrow", "toll-bridge"))
    seat, offered = site.sit(key), site.http.post(f"/t/{key}/next-maps").json
    assert [it["sample"] for it in offered["samples"]] == ["night-raid", "the-barrow"]
    (other,) = offered["tables"]
    file = json.dumps(battle_file(hero("A1"), orc("H1"), title="Cellar")).encode()
    for query, data, title in [
        ("sample=night-raid", {}, "Night raid"),
        (f"table={other['table']}", {}, "The barrow"),
        ("", {"file": (io.BytesIO(file), "cellar.json")}, "Cellar"),
    ]:
        assert site.http.post(f"/t/{key}/next-battle?{query}", data=data).json == {"ok": True}
        assert seat.listen()["title"] == title
        assert seat.at("ranger")
    seat.send("undo")
    assert seat.scene["title"] == "The barrow"


def test_a_player_cannot_and_a_bad_file_changes_nothing(site):
    seat = site.sit(key := start(site, "the-ford"))
    assert site.http.post(f"/t/{site.keys(key)['player']}/next-battle?sample=night-raid").status_code == 403
    reply = site.http.post(f"/t/{key}/next-battle", data={"file": (io.BytesIO(b"format = "), "bad.toml")})
    assert (reply.status_code, "bad.toml" in reply.json["faults"][0]) == (400, True)
    assert seat.listen()["step"]["kind"] == "start"
