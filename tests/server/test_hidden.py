"""What the real game keeps hidden never leaves the server."""

from dataclasses import replace

import gevent
import pytest

from tests.engine.dice_duel import RULESET, duel
from tests.support import MemoryGame
from webapp.engine.model.errors import Refusal
from webapp.engine.turns.runner import Runner
from webapp.scenarios import samples
from webapp.study.forecast import forecast
from webapp.study.table_state import SavedState, TableState

REVEAL = {"procedure": "reveal", "arguments": ["D3"]}
SHY = replace(
    RULESET,
    display=replace(RULESET.display, hidden_hexes=lambda it: [5] if it.by_id["ann"].hp == 20 else []),
)
"""F1 is hidden until Ann is hurt, which is on the enemy turn's second step."""


@pytest.fixture
def key(site):
    return site.tables.start(samples()["the-salt-mine"])


def is_revealed(scene):
    return scene["board"]["rows"][2][3] != " "


def ways_to(site, key, node):
    """Those by which a newcomer gets anything of a step."""
    seat = site.sit(link := site.keys(key)["player"])
    asked = {"peek": {}, "inspect": {"subject": "delver"}, "query": {"tool": "threat", "subjects": []}}
    files = [f"step-{node}.svg", f"turn-{node}.md", f"replay-{node}.html"]
    return [
        *(event for event, fields in asked.items() if seat.ask(event, node=node, **fields)["ok"]),
        *(name for name in files if site.http.get(f"/t/{link}/{name}").status_code == 200),
        *["what-if"] * seat.send("what-if", node=node)["ok"],
    ]


def test_a_what_if_cannot_reveal_a_tile_until_the_real_game_has(site, key):
    host = site.sit(key)
    host.send("what-if")
    assert "still hidden" in host.send("run", **REVEAL)["error"]
    host.send("switch", line=0)
    assert host.send("run", **REVEAL)["ok"]
    assert len(ways_to(site, key, host.scene["step"]["node"])) == 7
    host.listen()
    host.send("switch", line=1)
    assert not is_revealed(host.scene)
    assert host.send("run", **REVEAL)["ok"]
    assert is_revealed(host.scene)


def test_a_hosts_edit_in_a_what_if_uncovers_nothing(site, key):
    host = site.sit(key)
    host.send("stamp", kind="delver", at="E3")
    position = site.state(key).game.position
    (lurker,) = (unit.id for unit in position.units if unit.at in position.hidden)
    host.send("what-if")
    assert "still hidden" in host.send("shift", unit=lurker, at="A4")["error"]
    assert "still hidden" in host.send("resize", layout="odd-q", columns=3, rows=7)["error"]
    assert host.send("resize", layout="odd-q", columns=9, rows=9)["ok"]
    assert not is_revealed(host.scene)


def test_a_reveal_that_was_undone_is_out_of_reach(site, key):
    host = site.sit(key)
    host.send("run", **REVEAL)
    node = host.scene["step"]["node"]
    host.send("undo")
    assert ways_to(site, key, node) == []


def test_a_discarded_what_if_is_out_of_reach(site, key):
    host = site.sit(key)
    host.send("what-if")
    host.send("run", procedure="move", arguments=["delver", "B3"])
    node = host.scene["step"]["node"]
    host.send("discard", line=1)
    assert ways_to(site, key, node) == []


def test_a_what_if_is_closed_while_its_reveal_is_undone_in_the_real_game(site, key):
    host = site.sit(key)
    host.send("run", **REVEAL)
    revealed = host.scene["step"]["node"]
    host.send("what-if")
    tried = host.scene["step"]["node"]
    host.send("switch", line=0)
    host.send("undo")
    assert ways_to(site, key, revealed) == ways_to(site, key, tried) == []
    assert "still hidden" in host.send("switch", line=1)["error"]
    assert "still hidden" in host.ask("compare", lines=[0, 1])["error"]
    host.send("redo")
    assert host.send("switch", line=1)["ok"]


@pytest.mark.parametrize("is_undone", [False, True])
def test_a_table_stored_with_a_reveal_in_its_what_if_opens_without_it(site, key, monkeypatch, is_undone):
    with monkeypatch.context() as unguarded:
        unguarded.setattr(TableState, "_gives_away", lambda *_: False)
        host = site.sit(key)
        host.send("what-if")
        host.send("run", **REVEAL)
        node = host.scene["step"]["node"]
        if is_undone:
            host.send("undo")
    site.restart()
    host = site.sit(key)
    assert (is_revealed(host.scene), host.scene["step"]["undone"]) == (False, "")
    assert (host.scene["line"], host.scene["what_ifs"]) == (int(is_undone), [1])
    assert not host.send("redo")["ok"]
    assert ways_to(site, key, node) == []
    assert host.send("run", procedure="move", arguments=["delver", "B3"])["ok"]


def test_provisional_steps_and_forecasts_uncover_nothing_in_any_ruleset():
    table = MemoryGame(replace(duel(), ruleset=SHY))
    game = table.run("enemy-turn")
    assert game.foreseeable == game.head
    with pytest.raises(Refusal, match="still hidden"):
        TableState(game.history, SavedState(game.cursor), game.node_count).with_what_if(Runner(SHY), None)
    with pytest.raises(Refusal, match="hidden"):
        forecast(SHY, game.position)


def test_a_character_held_over_a_door_gets_no_forecast_of_what_is_behind_it(site):
    seat = site.sit(site.tables.start(samples()["the-tallow-vault"]))

    def forecast_from(at):
        seat.forecast = None
        seat.ask("forecast", ticket=1, unit="warden", at=at)
        with gevent.Timeout(60):
            while seat.listen() and not seat.forecast:
                gevent.idle()
        return seat.forecast

    assert "Cutthroat" in str(forecast_from("E4")["explanation"])
    assert forecast_from("F4").keys() == {"ok", "error", "code", "ticket"}


@pytest.mark.parametrize("then", [[], ["play"], ["remove:porch-1", "remove:porch-2", "play"]])
def test_nothing_that_a_phone_can_ask_depends_on_a_sealed_initiative(site, then):
    def heard(number):
        key = site.tables.start(samples()["the-tallow-vault"])
        host, other = site.sit(key), site.sit(site.keys(key)["player"])
        for procedure, *arguments in (it.split(":") for it in [f"initiative:warden:{number}", *then]):
            assert host.send("run", procedure=procedure, arguments=arguments)["ok"]
        units = [token["id"] for token in other.listen()["tokens"]]
        return [
            other.scene,
            other.ask("outcomes"),
            *(other.ask("inspect", subject=it) for it in units),
            *(other.ask("query", tool=tool, subjects=[it]) for it in units for tool in ("why", "threat")),
            *(entry["text"] for entry in other.ask("log")["entries"]),
        ]

    assert heard("3") == heard("87")
