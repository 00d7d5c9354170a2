import pytest

from tests.editor.editing import Editor, blank
from tests.rulesets.meddling import reloaded
from tests.rulesets.squads.battles import base, battle, hero, orc
from tests.rulesets.stepping import at_step
from tests.support import play
from webapp.editor import entries
from webapp.engine.model.errors import Refusal
from webapp.scenarios import samples


def owners(position):
    return {one.id: (one.side, one.captured) for one in position.bases}


def test_dragging_a_raider_off_the_well_takes_its_capture_back(snapshot):
    scenario = samples()["night-raid"]
    table = at_step(scenario, "capture")
    assert owners(table.game.position)["well"] == ("enemy", True)
    assert reloaded(table.game.position) == table.game.position
    assert table.run("move:raider-2:H2").view.step["text"] == snapshot
    assert owners(table.go("last").position) == owners(scenario.position)


def test_a_capture_follows_an_overruled_move_to_another_base():
    bases = [base("C1", side="neutral"), base("H1", name="town", side="player")]
    table = at_step(battle(orc("A1", captures=True), bases=bases), "capture")
    table.run("move:orc:H1")
    assert owners(table.game.position) == {"fort": ("neutral", False), "town": ("enemy", True)}
    table.run("move:orc:K1")
    assert owners(table.go("last").position) == {"fort": ("neutral", False), "town": ("player", False)}


def test_a_refused_drag_takes_nothing_back():
    table = at_step(
        battle(hero("L1"), orc("A1", captures=True), bases=[base("C1", side="neutral")]), "capture"
    )
    with pytest.raises(Refusal):
        table.run("move:orc:L1")
    assert owners(table.game.position) == {"fort": ("enemy", True)}


def test_a_capture_stands_once_the_turn_is_over_and_the_step_says_so(snapshot):
    played = play(
        battle(orc("A1", captures=True), bases=[base("C1", side="neutral")]), "enemy-turn", "move:orc:D1"
    )
    assert owners(played.position) == {"fort": ("enemy", True)}
    assert played.steps[-1]["text"] == snapshot


def test_an_owner_that_the_table_set_outlasts_an_overruling():
    table = at_step(battle(orc("A1", captures=True), bases=[base("C1", side="neutral")]), "capture")
    table.run("captured:fort:no")
    assert owners(table.run("move:orc:K1").position) == {"fort": ("enemy", False)}


def test_overruling_takes_back_a_waypoint_but_says_that_damage_stands():
    table = at_step(
        battle(hero("D1"), orc("A1"), trait="patrol", squad={"waypoints": ["C1", "A1"]}), "attack"
    )
    assert table.game.position.by_id["orc"].waypoint == 1
    game = table.run("move:orc:B1")
    assert (game.position.by_id["orc"].waypoint, game.position.by_id["hero"].hp) == (0, 18)
    assert "stands" in game.view.step["text"]


def test_a_reserve_that_is_deployed_elsewhere_takes_its_post_along():
    table = at_step(battle(hero("A1"), bases=[base("C1", "cub", trait="guard")]), "deploy")
    cub = table.run("move:cub:D1").position.by_id["cub"]
    assert cub.post == cub.at


@pytest.mark.parametrize(
    ("calls", "deployed"),
    [
        (["owner:fort:player"], []),
        (["owner:fort:neutral"], []),
        (["move:hero:C1", "move:hero:A1", "owner:fort:enemy"], ["cub"]),
        (["captured:fort:yes"], []),
        (["captured:fort:yes", "captured:fort:no"], ["cub"]),
    ],
)
def test_reserves_deploy_only_from_a_base_that_is_their_sides_and_not_captured(calls, deployed):
    played = play(
        battle(hero("A1", captures=True), bases=[base("C1", "cub", trait="charge")]), *calls, "enemy-turn"
    )
    assert played.units("deploy") == deployed
    assert reloaded(played.position) == played.position
    assert [reserve.side for reserve in played.position.bases[0].reserves] == ([] if deployed else ["enemy"])


@pytest.mark.parametrize(("trait", "awake"), [("ambush", []), ("sentry", ["mate"])])
def test_a_unit_put_back_to_sleep_stays_asleep(trait, awake):
    scenario = battle(hero("A1"), orc("H1", awake=True), orc("L1", "mate", awake=True), trait=trait)
    position = play(scenario, "sleep:orc", "enemy-turn").position
    assert [unit.id for unit in position.enemies if unit.awake] == awake


def test_a_reserve_put_back_as_it_deploys_stays_in_until_the_next_turn():
    scenario = battle(hero("A1"), bases=[base("H1", "cub", "runt", trait="charge")])
    table = at_step(scenario, "deploy")
    table.run("put-back:cub")
    position = table.go("last").position
    assert (position.bases, position.enemies, position.fallen) == (scenario.position.bases, [], ())
    assert [
        node.step["unit"] for node in table.run("enemy-turn").chapter if node.step["kind"] == "deploy"
    ] == ["cub", "runt"]


def test_a_patrol_heads_for_the_waypoint_that_the_table_sets():
    scenario = battle(orc("F1"), trait="patrol", squad={"waypoints": ["A1", "L1"]})
    assert play(scenario, "waypoint:orc:2", "enemy-turn").at("orc") == "I1"


def test_a_guard_returns_to_the_post_that_the_table_sets():
    assert play(battle(orc("F1", awake=True), trait="guard"), "post:orc:H1", "enemy-turn").at("orc") == "H1"


@pytest.mark.parametrize(
    "call",
    [
        *(
            "owner:fort:nobody",
            "owner:band:player",
            "owner:fort:enemy",
            "captured:fort:maybe",
            "bring-out:fort",
        ),
        *(
            "sleep:orc",
            "sleep:hero",
            "sleep:ghost",
            "put-back:orc",
            "put-back:hero",
            "waypoint:orc:1",
            "waypoint:hero:1",
        ),
    ],
)
def test_a_correction_that_makes_no_sense_is_refused(call):
    with pytest.raises(Refusal):
        play(battle(hero("A1"), orc("C1"), bases=[base("H1")]), call)


def test_a_reserve_is_brought_out_or_copied_into_its_bases_squad():
    scenario = battle(hero("A1"), bases=[base("H1", "cub")])
    for call, inside in (("bring-out:fort", 0), ("add:cub:G1", 1)):
        position = play(scenario, call).position
        assert [(unit.squad, unit.post) for unit in position.enemies] == [("fort", 6)]
        assert (len(position.bases[0].reserves), reloaded(position)) == (inside, position)


def test_the_fallen_come_back_with_their_squad_and_post():
    scenario = battle(hero("A1"), orc("H1", post="K1", awake=True), trait="guard")
    position = play(scenario, "wound:orc:9", "remove:hero", "add:hero:A1", "add:orc:H1").position
    assert position == scenario.position


def test_a_fallen_unit_whose_squad_was_deleted_joins_another():
    squads = [{"id": "band", "trait": "charge"}, {"id": "rear", "trait": "guard"}]
    editor = Editor(battle(orc("H1"), squads=squads))
    editor.run("remove:orc")
    editor.edit(entries.delete_entry, ("squads", 0))
    editor.run("add:orc:A1")
    assert reloaded(editor.position).by_id["orc"].squad == "rear"


def test_a_kinds_change_reaches_its_units_and_reserves():
    squads = [{"id": "band", "trait": "charge"}]
    kinds = [{"id": "imp", "side": "player"}]
    fort = base("H1", {"id": "cub", "kind": "imp"})
    editor = Editor(battle(hero("A1", kind="imp", hp=5), kinds=kinds, squads=squads, bases=[fort]))
    editor.change("kinds", 0, side="enemy", attack=7)
    units = (*editor.position.units, *editor.position.bases[0].reserves)
    assert [(it.side, it.attack, it.squad) for it in units] == [("enemy", 7, "band"), ("enemy", 7, None)]


@pytest.mark.parametrize("path", [("kinds", 0), ("units", 0)])
def test_a_player_turns_enemy_and_back(path):
    editor = blank()
    editor.run("add:hero:A1")
    editor.change("squads", 0, trait="ambush")
    for side, is_awake in (("enemy", False), ("player", True), ("enemy", False)):
        editor.change(*path, side=side)
        (unit,) = editor.position.units
        assert (unit.side, unit.awake, unit.squad) == (side, is_awake, "warband")
        assert ("squad" in [field["key"] for field in editor.view(path)["opened"]["fields"]]) == (
            side == "enemy"
        )


def test_the_first_enemy_gets_a_squad_and_a_player_does_not_keep_one_in_use():
    editor = Editor(battle(hero("A1"), squads=[]))
    editor.change("units", 0, side="enemy")
    assert editor.run("enemy-turn").units("wait") == ["hero"]
    editor.change("units", 0, side="player")
    assert editor.edit(entries.delete_entry, ("squads", 0))["squads"] == []
