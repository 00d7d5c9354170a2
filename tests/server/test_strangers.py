"""What someone can do on a shared server without the owner's key, and how browsers reach it."""

import io
import sqlite3
from contextlib import closing

import pytest
from werkzeug.test import create_environ

from tests.server.site import Site
from webapp.engine.model.errors import Refusal
from webapp.scenarios import lessons
from webapp.server import keys, store
from webapp.server.addresses import Addresses, CookieScope

STARTS = [
    ("/tables", {"sample": "the-ford"}),
    ("/boards", {"ruleset": "squads", "layout": "odd-q", "columns": 3, "rows": 3}),
    (f"/lessons/{next(iter(lessons()))}", {}),
]


def saved(site):
    return (site.folder / store.FILE_NAME).read_bytes()


@pytest.mark.parametrize(("route", "form"), STARTS)
def test_only_the_owner_starts_tables_on_a_shared_server(site, key, route, form):
    guest = site.app.test_client()
    for own in site.keys(key).values():
        guest.get(f"/t/{own}")
    before = saved(site)
    for browser in (site.app.test_client(), guest):
        assert browser.post(f"{route}?owner=guess", data=form).status_code == 403
        assert "the-ford.svg" not in browser.get("/").text
    assert saved(site) == before
    assert site.http.post(route, data=form).status_code == 303
    assert guest.post(f"{route}?owner={site.store.keys.owner}", data=form).status_code == 303


@pytest.mark.parametrize(("route", "form"), STARTS)
def test_a_local_server_needs_no_key(tmp_path, route, form):
    with closing((site := Site(tmp_path, urls=())).store):
        assert site.app.test_client().post(route, data=form).status_code == 303


def test_a_server_on_the_network_is_shared_even_before_it_has_an_address():
    assert Addresses(is_on_lan=True).is_shared


@pytest.mark.parametrize(
    "route",
    ["tables", "boards", "owner"]
    + [
        f"t/KEY/{it}"
        for it in (
            "photo",
            "token-photo",
            "photo-corners",
            "map",
            "map-preview",
            "roster-units.csv",
            "roster-columns",
            "waiting-files",
            "reload",
            "rename",
            "copy",
        )
    ],
)
def test_an_upload_is_not_read_before_its_key_is_checked(site, key, route):
    body = io.BytesIO(b'--x\r\nContent-Disposition: form-data; name="file"; filename="a"\r\n\r\na\r\n--x--')
    reply = site.app.test_client().post(
        "/" + route.replace("KEY", site.keys(key)["player"]),
        input_stream=body,
        content_type="multipart/form-data; boundary=x",
    )
    assert (reply.status_code, body.tell()) == (403, 0)


def test_a_link_is_remembered_for_its_latest_browsers_alone(site, key, monkeypatch):
    monkeypatch.setattr(keys, "MOST_BROWSERS", 3)
    watcher, browsers = site.keys(key)["watcher"], [site.app.test_client() for _ in range(5)]
    for browser in browsers:
        browser.get(f"/t/{watcher}")
    assert [watcher in browser.get("/").text for browser in browsers] == [False, False, True, True, True]
    assert key in site.http.get("/").text


def test_a_player_cannot_grow_a_table_without_end(site, key, monkeypatch):
    monkeypatch.setattr(store, "LARGEST_TABLE", 100_000)
    seat = site.sit(site.keys(key)["player"])
    for _ in range(20):
        reply = seat.send("run", procedure="enemy-turn")
        seat.send("undo")
    assert "limit" in reply["error"]
    with closing(sqlite3.connect(site.folder / store.FILE_NAME)) as database:
        assert 50_000 < database.execute("SELECT sum(length(body)) FROM nodes").fetchone()[0] < 100_000


def test_replacing_the_owners_key_shuts_out_other_browsers_that_held_it(site, key):
    old, links, other = site.store.keys.owner, site.keys(key), site.app.test_client()
    other.get(f"/t/{key}?owner={old}", follow_redirects=True)
    other.get(f"/t/{links['player']}")
    host, player = site.sit(key), site.sit(links["player"])
    assert site.http.post("/owner").status_code == 303
    lobby = site.http.get("/").text
    new_host = site.keys(links["player"])["host"]
    assert (site.store.keys.owner in lobby, new_host in lobby, old in lobby) == (True, True, False)
    assert "Carry on" not in other.get(f"/?owner={old}", follow_redirects=True).text
    assert other.get(f"/t/{key}").status_code == 404
    assert other.post("/tables", data={"sample": "the-ford"}).status_code == 403
    assert (host.socket.is_connected(), player.socket.is_connected()) == (False, True)


@pytest.mark.parametrize(
    ("url", "host"),
    [
        ("https://example.test:443/hx/", "example.test"),
        ("http://Example.test:80/", "example.test"),
        ("https://example.test:80/", "example.test:80"),
        ("https://café.test/", "xn--caf-dma.test"),
        ("https://CAFE\u0301.test:8443/", "xn--caf-dma.test:8443"),
        ("https://straße.test/", "xn--strae-oqa.test"),
    ],
)
def test_an_address_is_known_as_a_browser_sends_it(url, host):
    origin, guarded = f"{url.partition(':')[0]}://{host}", Addresses([url]).guard(lambda *_: [b"in"])
    for sent in (host, "127.0.0.1:8437"):
        assert guarded(create_environ(headers={"Host": sent, "Origin": origin}), None) == [b"in"]


def test_an_impossible_address_is_refused():
    with pytest.raises(Refusal, match="port"):
        Addresses(["https://example.test:99999/"])


def test_the_cookie_keeps_to_the_proxys_path_and_to_https(site):
    (cookie,) = site.app.test_client().get("/", headers={"Host": "games.test"}).headers.getlist("Set-Cookie")
    assert {"Path=/hex/", "Secure", "HttpOnly"} <= set(cookie.split("; "))
    assert Addresses().cookie_scopes("127.0.0.1:8437") == [CookieScope("/", secure=False)]
    assert Addresses(["https://games.test/hex/"]).cookie_scopes("127.0.0.1:8437") == [
        CookieScope("/hex/", secure=True),
        CookieScope("/", secure=False, domain="127.0.0.1"),
    ]
