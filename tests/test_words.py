import pytest

from tests.rulesets.squads.battles import battle, hero
from webapp.words import initials, listing, ordinal


@pytest.mark.parametrize(
    ("label", "short"),
    [
        ("Wolf 1", "Wo1"),
        ("Wolf 12", "W12"),
        ("Old Tom", "OT"),
        ("Goblin Mk 2 #1", "GM1"),
        ("7", "7"),
        ("Ö", "Ö"),
    ],
)
def test_initials_fit_on_a_token(label, short):
    assert initials(label) == short


def test_ordinals():
    assert [ordinal(number) for number in (1, 2, 3, 4, 11, 21, 112)] == [
        "1st",
        "2nd",
        "3rd",
        "4th",
        "11th",
        "21st",
        "112th",
    ]


def test_a_long_list_is_cut_short():
    assert listing(list("abcde"), most=3) == "a, b and 3 more"


def test_tokens_whose_names_begin_alike_get_different_initials():
    scenario = battle(hero("A1", "grunt"), hero("B1", "griffon"), hero("C1", "gremlin"))
    assert [token.initials for token in scenario.ruleset.tokens(scenario.position)] == ["Gr", "Gi", "Ge"]
