import json

import pytest

from tests.rulesets.squads.battles import base, battle, battle_file
from tests.support import document
from webapp.formats.model_files import BadFile
from webapp.formats.scenario import read_scenario


def many(number, stem="u"):
    return [{"id": f"{stem}{index}"} for index in range(number)]


@pytest.mark.parametrize(
    ("file", "told"),
    [
        (battle_file(bases=[base("A1", *many(45_000))]), "45,000 units off the board, in reserves"),
        (
            battle_file(Kinds=many(5001), bases=[base("A1", *many(5000, "r"))]),
            "10,001 units off the board, in kinds and reserves",
        ),
        (document("pool", ". .", chips=[{"faces": many(2)}] * 5001), "10,002 units off the board, in faces"),
        (
            document("skirmish", ". .", {"id": "a", "minions": [{"id": "b", "minions": many(10_000)}]}),
            "10,001 units off the board, in minions",
        ),
    ],
    ids=["reserves", "together", "faces", "nested"],
)
def test_too_many_units_off_the_board_are_refused(file, told):
    with pytest.raises(BadFile) as caught:
        read_scenario(json.dumps(file).encode(), "f")
    (message,) = caught.value.messages
    assert told in message


def test_as_many_as_the_limit_load():
    assert len(battle(bases=[base("A1", *many(10_000))]).position.bases[0].reserves) == 10_000
