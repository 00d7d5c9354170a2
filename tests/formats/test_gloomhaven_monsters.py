"""Monsters and decks from Gloomhaven Secretariat."""

import io
import json

import pytest

from tests.formats.gloomhaven_files import START, act, board, deck, monster, placed, tile
from webapp.formats.gloomhaven.board_file import read_board_file
from webapp.formats.gloomhaven.conversion import SetUp, scenario_from, usual_party
from webapp.formats.gloomhaven.formulas import work_out
from webapp.formats.gloomhaven.monster_files import read_monster_files
from webapp.formats.uploads import Upload
from webapp.formats.writing import write_scenario

TEXT = act("custom", "%data.custom.home.mole.1%")
LINE = "(2,0,target)|(1,1,target)|(1,2,active)"
ADJACENT = act("specialTarget", "enemiesAdjacent")


def imported(*documents, name="mole", characters=2, rules="first"):
    files = read_monster_files(
        Upload(f"{index}.json", lambda it=it: io.BytesIO(json.dumps(it).encode()))
        for index, it in enumerate(documents)
    )
    assert not files.faults
    file = read_board_file(
        json.dumps(board(tile(overlays=[START], monsters=[placed(3, 0, name)]))).encode(), ""
    )
    scenario, _ = scenario_from(file, files, SetUp(usual_party(characters), 1, "home", rules), "")
    return json.loads(write_scenario(scenario.position, "json"))


def lines(*actions, own=None, **keys):
    return imported(own or monster(), deck("mole", *actions), **keys)["decks"][0]["cards"][0]["actions"]


def stats(characters=2, **own):
    kind = imported(monster(stats=[{"level": 1, "health": 3} | own]), characters=characters)["monsters"][0]
    return kind["levels"][0]["normal"]


def consume(element, *under):
    return act("element", element, *under, how="minus")


def summon(*entries, under=()):
    return act("summon", "monsterStandee", *under, valueObject=list(entries))


@pytest.mark.parametrize(
    ("formula", "result"),
    [
        ("8xC", 24),
        ("5xC/2", 8),
        ("[5xC/2{$math.floor}]", 7),
        ("[L/3+1{$math.ceil}]", 2),
        ("[Cx(3/2+Lx0.5)]", 6),
        ("C>3 ? 9 : L==1 ? 0 : 4", 0),
        ("3+X", None),
        ("1/0", None),
        ("9**9**9", None),
        ("len([])", None),
        ("[C{$math.other:3}]", None),
    ],
)
def test_formulas(formula, result):
    assert work_out(formula, {"C": 3, "L": 1}) == result


@pytest.mark.parametrize(
    ("action", "expected"),
    [
        (act("move", "-1", act("jump")), [{"move": "-1", "jumping": True}]),
        (
            act("attack", 3, act("range", "+1"), act("target", 2)),
            [{"attack": 3, "range": "+1", "targets": 2}],
        ),
        (act("attack", "+0", act("area", LINE)), [{"attack": "+0", "ranged": False, "area": ["0", "00"]}]),
        (
            act("attack", "+0", act("area", "(0,0,target)|(1,0,target)|(2,2,blank)")),
            [{"attack": "+0", "ranged": True, "area": ["", "0"]}],
        ),
        (act("attack", "+0", ADJACENT), [{"attack": "+0", "range": 1, "targets": "all"}]),
        (act("retaliate", 2, act("range", 3)), [{"retaliate": 2, "range": 3, "on": "self"}]),
        (
            act("heal", 1, act("range", 2), act("specialTarget", "allies")),
            [{"heal": 1, "range": 2, "targets": "all", "on": "allies"}],
        ),
        (
            act("concatenation", "and", act("push", 1), act("condition", "immobilize"), ADJACENT),
            [{"push": 1, "conditions": ["rooted"], "range": 1, "targets": "all", "on": "enemies"}],
        ),
        (consume("wild", act("element", "fire:air")), [{"consume": ["any"], "infuse": ["fire", "air"]}]),
        (act("elementHalf", "ice:air"), [{"infuse": ["ice/air"]}]),
        (
            act(
                "attack",
                "+0",
                act("push", 2),
                consume("ice", act("attack", 2, how="subtract"), act("target", 3), act("push", 3)),
            ),
            [
                {"attack": "+0", "push": 2},
                {"bonus": True, "consume": ["ice"], "attack": "-2", "targets": "+2", "push": 1},
            ],
        ),
        (
            act("attack", "+0", act("monsterType", "elite", act("range", 4))),
            [{"attack": "+0", "only": "normal"}, {"attack": "+0", "range": 4, "only": "elite"}],
        ),
    ],
)
def test_an_action_becomes_its_lines(action, expected):
    assert lines(action) == expected


@pytest.mark.parametrize(
    ("action", "told"),
    [
        (act("custom", TEXT["value"], act("attack", "+2")), "attack +2"),
        (act("custom", "Dig a hole"), "Dig a hole"),
        (act("swing", 2), "swing 2"),
        (act("heal", "X"), "heal X"),
        (act("heal", 2, TEXT), "heal 2"),
        (act("condition", "itch"), "itch"),
        (act("attack", "+0", act("area", f"{LINE}|(0,0,ally)")), "attack +0"),
        (act("grant", TEXT["value"], act("move", "-1")), "move −1"),
        (act("summon", "newt"), "Newt"),
        (consume("fire", act("shield", 1), act("move", "+0")), "shield 1"),
    ],
)
def test_what_has_no_certain_meaning_is_handed_over_in_words_and_not_played(action, told):
    (line,) = lines(action)
    assert line.keys() - {"consume"} == {"text"}
    assert told in line["text"]
    assert "card 901" in line["text"]
    assert "%" not in line["text"]


@pytest.mark.parametrize("action", [act("attack", "+0", TEXT), act("grid", 1, act("attack", "+0"), TEXT)])
def test_text_by_an_attack_stays_with_it(action):
    assert [set(it) for it in lines(action)] == [{"attack", "text"}]


def test_a_move_is_handed_over_with_the_attack_that_it_is_made_for():
    handed, kept = lines(act("move", "+1"), act("attack", "X"), act("shield", 1))
    assert (list(handed), "move +1" in handed["text"], kept) == (["text"], True, {"shield": 1})


@pytest.mark.parametrize(("characters", "elites"), [(2, [False]), (3, []), (4, [True, True])])
def test_a_summon_follows_the_party_and_brings_its_type(characters, elites):
    action = summon(
        {"monster": {"name": "newt", "player2": "normal"}},
        {"monster": {"name": "newt", "player4": "elite"}, "count": 2},
    )
    scenario = imported(monster(), deck("mole", action), monster("newt"), characters=characters)
    assert [it.get("elite", False) for it in scenario["decks"][0]["cards"][0].get("actions", [])] == elites
    assert [it["id"] for it in scenario["monsters"] if it["levels"]] == ["mole", *["newt"] * bool(elites)]


def test_stats_fall_back_on_the_base_but_a_zero_stays():
    assert (stats()["move"], stats(movement=0).get("move", 0), stats(3, health="4xC")["hp"]) == (2, 0, 12)


def test_traits_and_specials():
    traits = [
        act("shield", 1),
        act("retaliate", 2, act("range", 3)),
        act("target", 2),
        act("condition", "wound"),
    ]
    assert stats(actions=traits, immunities=["stun", "push"], special=[[act("move", "+2")]]) == {
        "hp": 3,
        "move": 2,
        "defence": 1,
        "retaliate": 2,
        "retaliate_range": 3,
        "targets": 2,
        "conditions": ["wounded"],
        "immune": ["stunned", "push"],
        "specials": [[{"move": "+2"}]],
    }
    assert "stat card" in stats(actions=[TEXT])["text"]


def test_an_attack_with_a_letter_in_it_is_left_to_the_table():
    assert (stats(attack="3+X")["attack"], "3+X" in stats(attack="3+X")["text"]) == (3, True)
    own = monster(stats=[{"level": 1, "health": 3, "attack": "3+X"}])
    assert "text" in lines(act("attack", "+0"), own=own)[0]


def test_a_ranged_monster_stays_ranged_under_frosthavens_rules():
    own = monster(baseStat={"type": "normal", "range": 3})
    assert lines(act("attack", "+0"), own=own, rules="frosthaven") == [{"attack": "+0", "range": "+0"}]


@pytest.mark.parametrize(
    ("others", "name", "is_found"),
    [(["home"], "The Moles", True), (["away"], "mole", True), (["away", "afar"], "mole", False)],
)
def test_a_monster_is_found_by_another_spelling_or_in_the_only_edition_that_has_it(others, name, is_found):
    (kind,) = imported(*(monster(edition=it) for it in others), name=name)["monsters"]
    assert bool(kind.get("levels")) == is_found


@pytest.mark.parametrize("spelled", [str.upper, str.title, " {} ".format])
def test_a_keyword_in_another_letter_case_means_the_same(spelled):
    own, cards = monster(), deck("mole", act("attack", "-1"))
    expected = imported(own, cards)
    for table in (*own["stats"], *cards["abilities"][0]["actions"]):
        table |= {key: spelled(table[key]) for key in ("type", "valueType") if key in table}
    assert imported(own, cards) == expected


def test_stats_of_an_unknown_rank_are_not_taken_for_normal():
    text = json.dumps(monster(stats=[{"level": 1, "type": "elit"}]))
    files = read_monster_files([Upload("mole.json", lambda: io.BytesIO(text.encode()))])
    assert 'did you mean "elite"' in str(files.faults["mole"])
