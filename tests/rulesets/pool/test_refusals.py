import pytest

from tests.rulesets.pool.encounters import RATS, adventurer, chip, crypt, delve, encounter_file, enemy
from tests.support import faults, play
from webapp.engine.model.errors import Refusal

DELVE = {"mode": "delve"}
ONE_FACE = {"faces": [{"level": 1}]}


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        (
            {"chips": [chip("Rat a", "Bear a", levels=(1, 10))]},
            "chips #1, faces: a chip has two faces, of levels 1 and 5 or of 10 and 20, but this has",
        ),
        ({"chips": [ONE_FACE]}, "but this has 1 face"),
        ({"chips": [chip("Rat a", "Ogre a", levels=(1, 7))]}, "faces #2, level: 7 is not a level"),
        ({"chips": [{**RATS, "count": 1001}]}, "there are 1001 chips; the limit is 1000"),
        (
            {"chips": [{**RATS, "defeated": 10}]},
            "count: is 9, but 10 are on the board, set aside or defeated",
        ),
        ({"chips": [{"faces": [{"at": "B1"}, {"level": 5}]}]}, "gets its hex when it is deployed"),
        ({"chips": [{"faces": [{"targets": 0}, {"level": 5}]}]}, "targets: should be a whole number from 1"),
        ({"pool": {"mode": "delv"}}, 'did you mean "delve"'),
        ({"pool": {"require": {"type": 3}}}, "pool.require.type: should be a word in quotes"),
        ({"pool": {"require": {"kind": "beast"}}}, "pool.require.kind: unknown key"),
        ({"pool": {"numbered": ["B1", "B1"]}}, "pool.numbered #2: B1 is listed twice"),
        ({"pool": {"numbered": ["B1"]}, "rows": ". #"}, "B1 is rock"),
        ({"pool": {"objectives": [{"id": "idol"}]}}, 'objectives "idol", at: is missing'),
        ({"pool": {"objectives": [{"id": "hero", "at": "B1"}]}}, 'the id "hero" is used twice'),
        ({"pool": DELVE, "tiles": [crypt(scale={"2": [5]})]}, '"crypt", scale: has no row for a party of 1'),
        ({"tiles": [crypt(scale={"two": [5]})]}, "should be a party size"),
        ({"tiles": [{"id": "crypt", "hexes": ["B1"], "scale": {"1": [1]}}]}, "entry: is missing"),
        ({"tiles": [crypt(enemy_hexes=["H1"])]}, "the tile’s hexes do not include H1"),
        ({"tiles": [crypt(), {"id": "hall", "hexes": ["B1"]}]}, 'B1 is already on the tile "crypt"'),
        ({"deployment": {"stage": 1}}, "is past the last group"),
    ],
)
def test_a_fault_in_a_file_names_its_place_and_cause(keys, message):
    (found,) = faults(encounter_file(adventurer("A1"), **keys))
    assert message in found


@pytest.mark.parametrize(
    ("calls", "cause"),
    [
        ("reveal:cript", 'no tile "cript"$'),
        ("reveal:crypt reveal:cript", 'did you mean "crypt"'),
        ("reveal:crypt reveal:crypt", "Crypt is already revealed"),
        ("adventurers:2", "no row for a party of 2"),
        ("adventurers:0", "at least one adventurer"),
        ("place:hero:C1", "C1 is still hidden"),
        ("wound:wolf:1", 'No unit "wolf" is on the board'),
        ("wound:hero:lots", "not a whole number"),
    ],
)
def test_a_call_that_cannot_be_made_says_why(calls, cause):
    with pytest.raises(Refusal, match=cause):
        play(delve(5, crypt(), units=[enemy("C1")]), *calls.split())
