import json
import re
from itertools import product

import pytest

from tests.rulesets.squads.battles import battle, hero, orc
from tests.support import MemoryGame
from webapp.engine import Refusal
from webapp.scenarios import samples
from webapp.server.scene import details_of, scene_of


@pytest.mark.parametrize("name", samples())
def test_every_step_of_a_turn_belongs_to_the_round_in_which_it_began(name):
    table = MemoryGame(samples()[name])
    table.run("enemy-turn")
    assert scene_of(table.go("first"), ())["timeline"]["round"] == 1
    last = scene_of(table.go("last"), ())
    assert (last["timeline"]["round"], last["round"]) == (1, 2)
    after = scene_of(table.run(f"mark:{last['tokens'][0]['id']}:rooted"), ())
    assert after["timeline"]["round"] == 2


def listed(game):
    return scene_of(game, ())["step"]["board_changes"]


def after_the_turn():
    table = MemoryGame(battle(hero("A1"), orc("D1"), trait="swarm"))
    table.run("enemy-turn")
    table.go("last")
    return table


def test_the_list_of_changes_follows_a_later_drag_and_leaves_out_the_players_own_moves():
    table = after_the_turn()
    hero_line, orc_line = listed(table.game)
    assert "D1 → B1" in orc_line
    assert listed(table.run("move:orc:C1")) == [hero_line, orc_line.replace("B1", "C1")]
    assert listed(table.run("move:hero:F1")) == [hero_line, orc_line.replace("B1", "C1")]
    assert listed(table.run("remove:orc")) == [hero_line]


def test_the_list_of_changes_stays_until_the_next_turn():
    table = after_the_turn()
    first = listed(table.game)
    for place in ("F1", "G1") * 40:
        table.run(f"move:hero:{place}")
    assert listed(table.game) == first != []
    assert listed(table.run("enemy-turn")) == []


def assert_fallen(scene, label):
    assert (scene["focus"]["unit"]["title"], scene["focus"]["unit"]["note"]) == (label, "fallen")
    assert not re.search(r'"procedure": "\w', json.dumps(scene["focus"]))


@pytest.mark.parametrize("name", samples())
@pytest.mark.parametrize("call", ["remove:{}", "wound:{}:99"])
def test_a_unit_that_is_removed_keeps_its_panels(name, call):
    scenario = samples()[name]
    for token in scenario.ruleset.tokens(scenario.position):
        game = MemoryGame(scenario).run(call.format(token.id))
        # Those aboard a ship go down after it, so the last to fall may be another.
        before = details_of(MemoryGame(scenario).game, game.view.step["focus"])
        assert_fallen(scene_of(game, ()), before["unit"]["title"])


def test_a_unit_that_falls_in_its_own_turn_keeps_its_panels():
    table = MemoryGame(battle(hero("A1"), orc("D1", hp=1), trait="swarm"))
    scenes = [scene_of(table.run("enemy-turn"), ())]
    while scenes[-1]["timeline"]["has_next"]:
        scenes.append(scene_of(table.go("next"), ()))
    (fall,) = (scene for scene in scenes if scene["step"]["kind"] == "remove")
    assert_fallen(fall, "Orc")


@pytest.mark.parametrize("name", samples())
def test_an_attack_that_has_no_button_is_refused_where_the_page_would_send_it(name):
    table = MemoryGame(samples()[name])
    table.run("enemy-turn")
    game = table.go("last")
    works_out = scene_of(game, ())["ruleset"]["works_out_attacks"]
    assert works_out == (game.position.ruleset not in ("skirmish", "pool", "voyage", "focus"))
    for hero_id, foe in product([it.id for it in game.position.players], game.position.enemies * works_out):
        if json.dumps([hero_id, foe.id]) not in json.dumps(details_of(game, hero_id)["unit"]):
            with pytest.raises(Refusal):
                table.run(f"attack:{hero_id}:{foe.id}")
