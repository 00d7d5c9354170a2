import pytest

from webapp.words import initials, printable

FAMILY = "👩\u200d👩\u200d👧"
SCOTLAND = "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"


@pytest.fixture
def join(site, key):
    def join(device, **auth):
        seat = site.sit(site.keys(key)["player"], device=device, **auth)
        seat.name = seat.people[-1]
        return seat

    return join


def test_devices_keep_their_names_in_whatever_order_they_return(join):
    for seat in [join("a"), join("b")]:
        seat.socket.disconnect()
    assert [join(device).name for device in "cbaa"] == ["Player 3", "Player 2", "Player 1", "Player 1"]


def test_after_a_restart_a_newcomer_does_not_get_a_name_that_the_log_credits(site, join):
    join("a").send("run", procedure="wound", arguments=["seer", "1"])
    join("b")
    site.restart()
    assert join("b", given_name="Player 2").name == "Player 2"
    assert join("c").name == "Player 3"
    assert join("a", given_name="Player 1").name == "Player 1"


def test_two_devices_are_never_given_one_name(join):
    assert [join("a").name, join("b", given_name="Player 1").name] == ["Player 1", "Player 2"]


@pytest.mark.parametrize("name", [f"Ann {FAMILY}", SCOTLAND, "می\u200cروم", "🫩", "Jo\u00a0B"])
def test_a_name_is_kept_whole(site, key, name):
    seat = site.sit(key, name=name)
    seat.send("run", procedure="wound", arguments=["seer", "1"])
    assert seat.ask("log")["entries"][0]["who"] == seat.ask("rename", name=name)["name"] == name


def test_what_is_harmful_is_kept_out():
    assert printable("\ufeffA\x00\x1b\n\x9b\u2028\u202e\u2067\u200b\ud800\uffffb") == "Ab"


@pytest.mark.parametrize(
    ("label", "shown"),
    [(f"{FAMILY} 12", f"{FAMILY}12"), (f"Old {SCOTLAND}", f"O{SCOTLAND}"), ("Wolf 1", "Wo1"), ("7", "7")],
)
def test_initials_do_not_cut_an_emoji_in_two(label, shown):
    assert initials(label) == shown
