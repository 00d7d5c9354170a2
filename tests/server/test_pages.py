import io
import json

import pytest

from tests.rulesets.squads.battles import battle_file, hero


def upload(site, data):
    return site.http.post("/tables", data={"file": (io.BytesIO(data), "mine.json")})


def test_a_sample_starts_a_table_that_the_lobby_then_lists(site):
    link = site.http.post("/tables", data={"sample": "the-ford"}).location
    assert "<h1>The ford</h1>" in site.http.get(link).text
    assert f'href="{link}"' in site.http.get("/").text
    assert site.http.get(f"{link}/picture.svg").text == site.http.get("/samples/the-ford.svg").text


@pytest.mark.parametrize(
    ("data", "status", "cause"),
    [
        (json.dumps(battle_file(hero("Z9"))).encode(), 400, "Z9 is off the board"),
        (b" " * 6_000_000, 413, "5 MB"),
    ],
    ids=["faulty", "too large"],
)
def test_a_bad_upload_says_why_and_starts_nothing(site, data, status, cause):
    response = upload(site, data)
    assert (response.status_code, cause in response.text, site.store.latest_first()) == (status, True, [])


@pytest.mark.parametrize("path", ["/t/nothing", "/samples/nothing.svg", "/nothing"])
def test_a_wrong_link_leads_back_to_the_lobby(site, path):
    response = site.http.get(path)
    assert (response.status_code, "go to the lobby" in response.text) == (404, True)


def test_another_site_can_neither_read_the_lobby_nor_start_a_table(site):
    assert site.http.get("/", headers={"Host": "elsewhere.test"}).status_code == 400
    foreign = {"Origin": "http://elsewhere.test"}
    assert site.http.post("/tables", data={"sample": "the-ford"}, headers=foreign).status_code == 403
