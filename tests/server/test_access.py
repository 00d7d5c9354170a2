import pytest

from webapp.server.addresses import Addresses

COMMANDS = [
    {"do": "go", "to": "next"},
    {"do": "undo"},
    {"do": "redo"},
    {"do": "run", "procedure": "enemy-turn"},
    {"do": "answer", "value": None},
    {"do": "automate", "topics": []},
    {"do": "next-battle"},
]
LOBBY = "http://localhost/"


@pytest.mark.parametrize("command", COMMANDS, ids=lambda command: command["do"])
def test_each_command_checks_the_role(site, key, command):
    forbidden = [
        role
        for role, own in site.keys(key).items()
        if site.sit(own).send(**command).get("code") == "forbidden"
    ]
    assert sorted(forbidden) == (["player", "watcher"] if command["do"] == "next-battle" else ["watcher"])


def test_nobody_is_given_a_link_above_their_own(site, key):
    offered = {
        role: list(site.sit(own).ask("share", lobby=LOBBY)["links"]) for role, own in site.keys(key).items()
    }
    assert offered == {
        "watcher": ["watcher"],
        "player": ["watcher", "player"],
        "host": ["watcher", "player", "host"],
    }
    assert (
        site.sit(site.keys(key)["player"]).ask("share", lobby=LOBBY, replace="watcher")["code"] == "forbidden"
    )


def test_replacing_a_key_shuts_out_those_who_came_by_it(site, key):
    old = site.keys(key)
    host, player, watcher = (site.sit(old[role]) for role in ("host", "player", "watcher"))
    new = host.ask("share", lobby=LOBBY, replace="player")["links"]["player"]["key"]
    assert [seat.socket.is_connected() for seat in (host, player, watcher)] == [True, False, True]
    assert [site.http.get(f"/t/{one}").status_code for one in (old["player"], new)] == [404, 200]


def test_a_link_uses_an_address_that_other_devices_can_reach():
    on_lan = Addresses(["http://192.0.2.7:8437/"], is_on_lan=True)
    assert on_lan.invitation("http://127.0.0.1:8437/", "k")["link"] == "http://192.0.2.7:8437/t/k"
    assert on_lan.invitation("https://games.test/hex/", "k")["link"] == "https://games.test/hex/t/k"
    assert (on_lan.is_reachable(LOBBY), Addresses().is_reachable(LOBBY)) == (True, False)


@pytest.mark.parametrize("path", ["/", "/socket.io/?EIO=4&transport=polling"])
@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Origin": "http://localhost"}, 200),
        ({"Host": "games.test", "Origin": "https://games.test"}, 200),
        ({"Host": "127.0.0.1:8437", "Origin": "https://games.test"}, 200),
        ({"Host": "elsewhere.test"}, 403),
        ({"Host": "elsewhere.test", "Origin": "http://elsewhere.test"}, 403),
        ({"Origin": "http://elsewhere.test"}, 403),
        ({"Origin": "http://localhost:9"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_a_foreign_host_or_origin_is_refused(site, path, headers, status):
    assert site.http.get(path, headers=headers).status_code == status


def test_a_client_that_only_says_it_has_left_hears_nothing_more(site, key):
    host, watcher = site.sit(key), site.sit(site.keys(key)["watcher"])
    watcher.socket.emit("connect", {"table": site.keys(key)["watcher"]})
    watcher.socket.emit("disconnect")
    watcher.socket.get_received()
    host.send("run", procedure="enemy-turn")
    assert (host.people, watcher.socket.get_received()) == (["Host"], [])
