import json
import tomllib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.rulesets.squads.battles import base, battle_file, hero, orc
from tests.support import faults, load, play
from webapp.engine.definition.documents import write_position
from webapp.engine.model.errors import Refusal
from webapp.formats.model_files import BadFile
from webapp.formats.scenario import read_scenario
from webapp.scenarios import samples

FILE = '''\
format = 1
ruleset = "squads"
title = "Café"

[board]
map = """
. . f
. # .
"""

[[units]]
id = "ranger"
side = "player"
at = "A2"

[[units]]
id = "wolf"
side = "enemy"
at = "C1"
squad = "pack"

[[squads]]
id = "pack"
trait = "ambush"
'''


def messages(data):
    with pytest.raises(BadFile) as caught:
        read_scenario(data.encode() if isinstance(data, str) else data, "f.toml")
    return caught.value.messages


TYPOS = {
    "no quotes": ('at = "A2"', "at = A2", 14, None),
    "unknown key": ('at = "A2"', 'at = "A2"\nmvoe = 2', 15, ("units", 0, "mvoe")),
    "unknown trait": ('"ambush"', '"ambsh"', 24, ("squads", 0, "trait")),
    "unknown symbol": (". # .", ". # ?", 8, ("board", "map")),
    "short row": (". # .", ". #", 8, ("board", "map")),
    "off the board": ('"C1"', '"D1"', 19, ("units", 1, "at")),
    "shared hex": ('"C1"', '"A2"', 19, ("units", 1, "at")),
    "on rock": ('"C1"', '"B2"', 19, ("units", 1, "at")),
    "missing key": ('side = "enemy"\n', "", 17, ("units", 1, "side")),
    "unknown word": ('"enemy"', '"enmy"', 18, ("units", 1, "side")),
    "id twice": ('id = "wolf"', 'id = "ranger"', 17, ("units", 1, "id")),
    "unknown squad": ('squad = "pack"', 'squad = "pak"', 20, ("units", 1, "squad")),
    "quoted number": ('at = "A2"', 'at = "A2"\nhp = "5"', 15, ("units", 0, "hp")),
    "range backwards": ('at = "A2"', 'at = "A2"\nrange = [3, 2]', 15, ("units", 0, "range")),
    "wall apart": ("[board]", '[board]\nwalls = [["A1", "C1"]]', 6, ("board", "walls", 0)),
    "newer format": ("format = 1", "format = 2", 1, ("format",)),
    "unknown ruleset": ('"squads"', '"squad"', 2, ("ruleset",)),
}


@pytest.mark.parametrize(("right", "wrong", "line", "path"), TYPOS.values(), ids=TYPOS)
def test_a_fault_is_told_once_with_its_place(right, wrong, line, path):
    with pytest.raises(BadFile) as caught:
        read_scenario(FILE.replace(right, wrong).encode(), "f.toml")
    assert [message.partition(":")[0] for message in caught.value.messages] == [f"f.toml, line {line}"]
    assert [fault.path for fault in caught.value.faults] == ([path] if path else [])


def test_the_wording_of_faults(snapshot):
    assert {name: messages(FILE.replace(*typo[:2]))[0] for name, typo in TYPOS.items()} == snapshot


def test_faults_of_every_kind_are_listed_at_once_and_none_that_only_follows_from_another():
    units = (
        {"id": "nobody"},
        hero("A1", colour="red"),
        orc("A1"),
        orc("Z9", "lost"),
        orc("C1", "x", squad="broken"),
    )
    squads = [{"id": "broken"}, {"id": "band", "trait": "none"}]
    places = [fault.partition(":")[0] for fault in faults(battle_file(*units, rows=". ? .", squads=squads))]
    assert sorted(places) == [
        "board.map",
        'squads "band", trait',
        'squads "broken", trait',
        'units "hero", colour',
        'units "lost", at',
        'units "nobody", side',
        'units "orc", at',
    ]


@pytest.mark.parametrize(
    ("keys", "place"),
    [
        ({"trait": {"rows": [{"iff": "worn", "do": "run"}]}}, "traits.own.rows #1, iff"),
        ({"trait": {"rows": [{"do": "attack", "on": "post"}]}}, "traits.own.rows #1, on"),
        ({"bases": [base("A1", {"id": "a", "at": "B1"})]}, 'bases "fort", reserves "a", at'),
        ({"bases": [base("A1"), base("A1", name="two")]}, 'bases "two", at'),
        ({"terrain": {"x": {"colour": "url(x)"}}}, "terrain.x.colour"),
        ({"terrain": {"xy": {}}}, "terrain.xy"),
        ({"rows": ". " * 201}, "board.map"),
    ],
)
def test_a_fault_deep_in_a_file_has_its_place(keys, place):
    assert [fault.partition(":")[0] for fault in faults(battle_file(**keys))] == [place]


@pytest.mark.parametrize("name", ["f.toml", "f.JSON", "f.txt", "f"])
@pytest.mark.parametrize("text", [FILE, json.dumps(tomllib.loads(FILE))], ids=["toml", "json"])
def test_a_file_reads_the_same_whatever_it_is_called(text, name):
    assert read_scenario(text.encode(), name) == read_scenario(FILE.encode(), "f.toml")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize(
    "text", [FILE.replace("\n", "\r\n"), json.dumps(tomllib.loads(FILE), ensure_ascii=False)]
)
def test_a_file_reads_the_same_however_it_was_saved(text, encoding):
    assert read_scenario(text.encode(encoding), "f") == read_scenario(FILE.encode(), "f")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"\x89PNG\r\n\x1a\n\0\0", "not a text file"),
        (b'{"format": 1,\n}', "line 2: not valid JSON"),
        (b'{"format": 1, "format": 1}', "given twice"),
        (rb'{"rolls": ["\ud83d"]}', "half of a character"),
        (b'{"format": 1.5}', "format: is 1.5; it should be"),
        (b"[{}]", "one object"),
        (b'{"a":' * 5000, "nested too deeply"),
        (b" " * 5_000_001, "5 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_scenario_says_so(data, cause):
    assert cause in messages(data)[0]


def test_terrain_can_be_added_and_changed():
    terrain = {"m": {"name": "marsh", "cost": 3}, "f": {"cover": 2}}
    board = load(battle_file(rows="m f", terrain=terrain)).position.board
    assert [(kind.name, kind.cost, kind.cover) for kind in map(board.terrain, (0, 1))] == [
        ("marsh", 3, 0),
        ("forest", 2, 2),
    ]


def _slots(value):
    keys = value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    return [slot for key in keys for slot in [(value, key), *_slots(value[key])]]


@pytest.mark.parametrize("name", samples())
@settings(max_examples=120)
@given(data=st.data())
def test_a_damaged_sample_plays_or_gets_a_clear_error(name, data):
    damaged = write_position(samples()[name].position)
    junk = st.sampled_from([None, -1, 0, 2, 1.5, True, "", "A1", "x", [], [1], ["A1"], [[]], {}, {"id": "x"}])
    for _ in range(data.draw(st.integers(1, 3))):
        holder, key = data.draw(st.sampled_from(_slots(damaged)))
        if data.draw(st.booleans()):
            holder[key] = json.loads(json.dumps(data.draw(junk)))
        else:
            del holder[key]
    try:
        result = play(load(damaged)).steps
    except (BadFile, Refusal) as error:
        result = str(error)
    assert result


@pytest.mark.parametrize(
    ("data", "what"),
    [
        ({"orientation": "hexagonal", "layers": []}, "a Tiled map"),
        ({"hexplain_table": 2}, "an exported table"),
    ],
)
def test_other_json_is_told_apart_from_a_scenario(data, what):
    (fault,) = faults(data)
    assert fault.startswith(f"this is {what}; ")
