import pytest

from tests.support import MemoryGame
from webapp.scenarios import samples
from webapp.server.scene import scene_of


@pytest.mark.parametrize("name", samples())
def test_every_step_of_a_turn_belongs_to_the_round_in_which_it_began(name):
    table = MemoryGame(samples()[name])
    table.run("enemy-turn")
    assert scene_of(table.go("first"), ())["timeline"]["round"] == 1
    last = scene_of(table.go("last"), ())
    assert (last["timeline"]["round"], last["round"]) == (1, 2)
    after = scene_of(table.run(f"mark:{last['tokens'][0]['id']}:rooted"), ())
    assert after["timeline"]["round"] == 2
