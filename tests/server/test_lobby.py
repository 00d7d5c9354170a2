import io
import json
import re
from urllib.parse import urljoin

import pytest

from tests.rulesets.squads.battles import battle_file, hero
from webapp.rulesets import ruleset_names
from webapp.scenarios import lessons, samples


def upload(site, data):
    return site.http.post("/tables", data={"file": (io.BytesIO(data), "mine.json")})


def key_of(response):
    return response.location.removeprefix("t/")


def lobby_of(site, *links):
    browser = site.app.test_client()
    for link in links:
        browser.get(link)
    return browser.get("/").text


def test_a_sample_starts_a_table_with_dice_of_its_own(site):
    keys = [key_of(site.http.post("/tables", data={"sample": "the-ford"})) for _ in range(2)]
    assert ">The ford</h1>" in site.http.get(f"/t/{keys[0]}").text
    assert site.http.get(f"/t/{keys[0]}/picture.svg").text == site.http.get("/samples/the-ford.svg").text
    assert len({site.state(key).game.position.seed for key in keys}) == 2


@pytest.mark.parametrize(("chosen", "played"), [("jaws", "jaws"), ("", "first")])
def test_a_sample_starts_in_the_edition_chosen(site, chosen, played):
    started = site.http.post("/tables", data={"sample": "the-tallow-vault", "variant": chosen})
    assert site.state(key_of(started)).game.position.options.edition == played
    assert site.http.post("/tables", data={"sample": "the-tallow-vault", "variant": "x"}).status_code == 400


def test_each_sample_and_lesson_is_on_its_games_card(site):
    cards = site.http.get("/").text.split('<article class="card game"')[1:]
    assert len(cards) == len(ruleset_names())
    assert all("For players of" in card for card in cards)
    for name, scenario in (samples() | lessons()).items():
        (card,) = (it for it in cards if f'"{name}"' in it or f'lessons/{name}"' in it)
        assert card.startswith(f' aria-label="{scenario.ruleset.title}"')


def test_the_lobby_lists_only_what_this_browser_may_open_and_by_its_own_key(site, key):
    other, player = site.tables.start(samples()["night-raid"]), site.keys(key)["player"]
    assert "Carry on" not in lobby_of(site, "/?owner=guess")
    players = lobby_of(site, f"/t/{player}")
    assert (player in players, key in players, other in players, "Manage" in players) == (
        True,
        False,
        False,
        False,
    )
    owners = lobby_of(site, f"/?owner={site.store.keys.owner}")
    assert key in owners
    assert other in owners


def test_the_owners_key_leaves_the_address_bar_and_outlasts_a_restart(site, key):
    owner = site.store.keys.owner
    site.restart()
    assert urljoin(f"/t/{key}", site.http.get(f"/t/{key}?owner={owner}").location) == f"/t/{key}"
    assert site.store.keys.owner == owner


@pytest.mark.parametrize("role", ["player", "watcher"])
@pytest.mark.parametrize(
    ("method", "action"), [("POST", "rename"), ("POST", "copy"), ("POST", "delete"), ("GET", "export")]
)
def test_only_a_host_looks_after_a_table(site, key, role, method, action):
    response = site.http.open(f"/t/{site.keys(key)[role]}/{action}", method=method, data={"title": "Mine"})
    assert response.status_code == 403


def test_a_host_renames_copies_and_deletes(site, key):
    site.http.get(f"/t/{key}")
    seat = site.sit(key)
    assert site.http.post(f"/t/{key}/rename", data={"title": " "}).status_code == 400
    site.http.post(f"/t/{key}/rename", data={"title": "<Friday>"})
    site.http.post(f"/t/{key}/copy")
    site.http.post(f"/t/{key}/delete")
    lobby = site.http.get("/").text
    assert (lobby.count('<article class="card saved"'), "<b>&lt;Friday&gt; (copy)</b>" in lobby) == (1, True)
    assert (site.http.get(f"/t/{key}").status_code, seat.socket.is_connected()) == (404, False)


@pytest.fixture
def exported(site):
    """A skirmish with an open question, a ruling and something to redo."""
    key = site.tables.start(samples()["toll-bridge"])
    seat = site.sit(key)
    seat.send("run", procedure="enemy-turn")
    seat.send("run", procedure="wound", arguments=["brute", "1"])
    seat.send("go", to="last")
    seat.send("answer", value=None)
    seat.send("undo")
    return seat, site.http.get(f"/t/{key}/export").data


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_export_imports_as_a_new_table_with_its_whole_history(site, exported, encoding):
    old, data = exported
    key = key_of(upload(site, json.dumps(json.loads(data), indent=1, sort_keys=True).encode(encoding)))
    new = site.sit(key)
    assert (new.scene, new.ask("log")) == (old.scene, old.ask("log"))
    for command in [
        {"do": "redo"},
        {"do": "undo"},
        {"do": "answer", "value": None},
        {"do": "go", "to": "first"},
    ]:
        assert new.send(**command)["ok"]
        old.send(**command)
        assert new.scene == old.scene


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda it: it.update(hexplain_table=99), "needs a newer Hexplain"),
        (lambda it: it["log"][0].update(who="\ud83d"), "half of a character"),
        (lambda it: it["nodes"][0]["whole"]["units"][0].pop("at"), "step 0"),
        (lambda it: it.update(ruleset="chess"), "does not have"),
        (lambda it: it["state"]["cursor"].update(head=999), "not in its history"),
        (lambda it: it["nodes"][0].update(whole=None), "step 0"),
        (lambda it: it["nodes"][3].update(parent=3), "step 3"),
        (lambda it: it["nodes"][3]["step"].pop("text"), "step 3"),
        (
            lambda it: it["nodes"][3]["change"].append({"op": "copy", "from": "/units", "path": "/loot"}),
            "step 3",
        ),
        (lambda it: it["nodes"][2].pop("depth"), "nodes.2.depth"),
    ],
)
def test_a_damaged_export_is_refused_with_the_place(site, exported, damage, cause):
    document = json.loads(exported[1])
    damage(document)
    response = upload(site, json.dumps(document).encode())
    assert (response.status_code, cause in response.text) == (400, True)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (json.dumps(battle_file(hero("Z9"))).encode(), "Z9 is off the board"),
        (b" " * 6_000_000, "5 MB"),
        (b'{"hexplain_table": 1, "title', "cut short"),
    ],
    ids=["faulty", "too large", "cut short"],
)
def test_a_bad_upload_says_why_and_starts_nothing(site, data, cause):
    response = upload(site, data)
    assert (response.status_code, cause in response.text) == (400, True)
    assert "Carry on" not in lobby_of(site, f"/?owner={site.store.keys.owner}")


@pytest.mark.parametrize("path", ["/t/nothing", "/samples/nothing.svg", "/nothing"])
def test_a_wrong_link_leads_back_to_the_lobby(site, path):
    response = site.http.get(path)
    assert (response.status_code, "go to the lobby" in response.text) == (404, True)


@pytest.mark.parametrize("game", ["Gloomhaven", "The Elder Scrolls", "Worldspanner", "Everrain", "Senaris"])
def test_a_published_game_is_on_one_card(site, game):
    cards = re.findall(r"For players of <b>(.*?)</b>", site.http.get("/").text)
    assert sum(game in it for it in cards) == 1
