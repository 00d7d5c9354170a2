"""What follows a hit, areas, tracks, markers and facing."""

import pytest

from tests.gamefiles.playing import battle, game, game_faults, hero, orc
from tests.support import MemoryGame, play
from webapp.engine.model.errors import Refusal
from webapp.server.scene import details_of
from webapp.study.forecast import forecast

FIELD = " / ".join([". . . . . . ."] * 5)


def shoving(skill, *units, **keys):
    file = game({"do": "attack", "on_hit": "shove"}, skills={"shove": skill})
    return play(battle(file, *units, **keys))


def health(played):
    return {unit.id: unit.hp for unit in played.position.units}


@pytest.mark.parametrize(
    ("rows", "end", "hp"), [(". . . . . .", "E1", 18), (". . . . # .", "D1", 15), (". . .", "C1", 15)]
)
def test_a_push_goes_straight_until_it_is_blocked(rows, end, hp):
    skill = {"push": 2, "blocked": {"hp": "target.hp - 3"}}
    played = shoving(skill, orc("B1", attack=2), hero("C1"), rows=rows, layout="odd-r")
    assert (played.at("hero"), health(played)["hero"]) == (end, hp)


def test_a_pull_stops_beside_the_puller():
    assert shoving({"push": -9}, orc("A1", range=5), hero("E1"), layout="odd-r").at("hero") == "B1"


def test_a_unit_that_a_push_fells_is_taken_off_where_it_stopped():
    skill = {"push": 2, "blocked": {"hp": 0}}
    played = shoving(skill, orc("B1"), hero("C1"), rows=". . . .", layout="odd-r")
    assert "D1" in played.only("remove")["text"]


def test_nothing_follows_a_blow_that_does_no_damage():
    file = game({"do": "attack", "on_hit": "shove"}, skills={"shove": {"push": 1}}, combat={"damage": 0})
    assert play(battle(file, orc("B1"), hero("C1"))).of("cast", "push") == []


def test_what_a_skill_adds_is_given_back_though_it_met_the_floor():
    file = game({"if": "round == 1", "do": "attack", "on_hit": "limp"})
    file["skills"] = {
        "limp": {"adds": {"move": -5}, "turns": 1, "condition": "lame", "means": ["cannot-attack"]}
    }
    scenario = battle(file, orc("B1"), hero("C1", move=3))
    lame = play(scenario).position.by_id["hero"]
    assert (lame.move, lame.can_attack) == (0, False)
    for calls in (["enemy-turn"], ["clear-effect:hero:limp"]):
        well = play(scenario, "enemy-turn", *calls).position.by_id["hero"]
        assert (well.move, well.can_attack, well.effects) == (3, True, ())
    assert play(scenario, "enemy-turn", "enemy-turn").only("change")["move"] == 3
    assert lame.off_board().move == lame.restarted(None).move == 3


CROWD = (
    orc("A1", range=3, attack=1),
    hero("C1", "a"),
    hero("D1", "b"),
    hero("E1", "c"),
    orc("B1", "pal", trait="idle"),
)


@pytest.mark.parametrize(
    ("row", "hurt"),
    [
        ({"do": "attack", "hits_all": True}, {"a", "b"}),
        ({"do": "attack", "blast": 1}, {"a", "b", "pal"}),
        ({"do": "cast", "skill": "burn", "range": 3, "blast": 2}, {"a", "b", "c"}),
        ({"do": "cast", "skill": "burn", "range": [3, 4], "hits_all": True}, {"b", "c"}),
    ],
)
def test_a_row_can_hit_several(row, hurt):
    file = game(row, traits={"idle": {}}, skills={"burn": {"sets": {"hp": "target.hp - 1"}}})
    played = play(battle(file, *CROWD))
    assert {it.id for it in played.position.units if it.hp < it.max_hp} == hurt


def test_a_track_outlives_whoever_raised_it_and_can_end_the_battle():
    file = game(
        {"do": "set", "sets": {"alarm": "alarm + 1"}}, tracks={"alarm": 3}, victory={"lost": "alarm == 3"}
    )
    scenario = battle(file, orc("A1"), orc("B1", "other"), hero("L1"))
    assert play(scenario, "enemy-turn", "wound:orc:99").position.tracks == {"alarm": 2}
    assert play(scenario, "enemy-turn", "enemy-turn").only("victory")["result"] == "lost"
    assert play(scenario, "enemy-turn", "track:alarm:0").position.tracks == {}
    with pytest.raises(Refusal, match="from 0 to 3"):
        play(scenario, "track:alarm:4")


def test_a_unit_that_changes_trait_reads_the_new_rows_at_once():
    file = game({"do": "set", "becomes": "angry"}, traits={"angry": {"rows": [{"do": "attack"}]}})
    assert play(battle(file, orc("A1"), hero("B1"))).targets == ["hero"]


def test_the_trait_panel_names_the_trait_whose_rows_it_shows():
    file = game({"do": "set", "becomes": "angry"}, traits={"angry": {"rows": [{"do": "attack"}]}})
    table = MemoryGame(battle(file, orc("A1"), hero("B1")))
    assert details_of(table.run("enemy-turn"), "orc")["trait"]["title"] == "Own"
    assert details_of(table.go("next"), "orc")["trait"]["title"] == "Angry"


def test_the_players_can_set_a_settable_stat():
    scenario = battle(game(stats={"gem": False}, settable=["gem"]), orc("A1"), hero("L1"))
    assert play(scenario, "set:hero:gem:1").position.by_id["hero"].gem is True


def test_a_guard_goes_to_a_marker_and_takes_it_away():
    file = game({"do": "clear", "on": "noise"}, {"do": "advance", "on": "noise"}, markers={"noise": 0})
    played = play(battle(file, orc("A1", move=3), hero("L1")), "drop:noise:D1", "drop:noise:K1", "enemy-turn")
    assert (played.at("orc"), played.only("clear")["at"], len(played.position.markers)) == ("D1", "D1", 1)


def test_a_marker_fades_after_its_turns():
    scenario = battle(game({"do": "wait"}, markers={"noise": 2}), orc("A1"), hero("L1"))
    left = [
        len(play(scenario, "drop:noise:D1", *["enemy-turn"] * turns).position.markers) for turns in (1, 2)
    ]
    assert left == [1, 0]


def test_a_marker_that_replaces_remembers_one_place():
    file = game({"do": "drop", "marker": "seen", "on": "foes", "replaces": True}, markers={"seen": 0})
    played = play(battle(file, orc("A1"), hero("E1")), "enemy-turn", "place:hero:F1", "enemy-turn")
    assert [played.position.hex_name(it.at) for it in played.position.markers] == ["F1"]


@pytest.mark.parametrize(("at", "wakes"), [("F3", True), ("D2", True), ("D1", False), ("B3", False)])
def test_a_unit_sees_only_within_its_arc(at, wakes):
    file = game(trait={"wakes": ["sees-foe"]}, sight={"arc": 120})
    played = play(battle(file, orc("D3", facing="e"), hero(at), rows=FIELD, layout="odd-r"))
    assert bool(played.of("wake")) == wakes


def test_markers_and_units_that_face_have_shapes_to_be_drawn_with():
    file = game(sight={"arc": 120}, markers={"noise": 0})
    units = orc("A1", facing="ne"), hero("B1", facing="se")
    scenario = battle(file, *units, markers=[{"type": "noise", "at": "C1"}])
    display, position = scenario.ruleset.display, scenario.position
    shapes = {it.shape for it in display.tokens(position)} | {it.glyph for it in display.markers(position)}
    assert len(shapes & scenario.ruleset.glyphs.keys()) == 3


def test_the_forecast_has_skills_and_words():
    rows = {"do": "say", "says": "Duck.", "uses": "nothing"}, {"do": "cast", "skill": "zap"}
    scenario = battle(game(*rows, skills={"zap": {}}), orc("A1"), hero("B1"))
    told = forecast(scenario.ruleset, scenario.position)
    assert told.lines == ["Orc announces “Duck” and uses zap on Hero."]


def test_an_enemy_faces_the_way_that_it_moved_and_can_be_turned():
    scenario = battle(game(sight={"arc": 120}), orc("H1", facing="e"), hero("A1"), layout="odd-r")
    assert play(scenario).position.by_id["orc"].facing == "w"
    assert play(scenario, "face:orc:ne").position.by_id["orc"].facing == "ne"
    with pytest.raises(Refusal, match="no direction"):
        play(scenario, "face:orc:n")


def test_a_caster_that_holds_its_fire_after_moving_says_why():
    rows = {"do": "cast", "skill": "zap", "range": 3, "where": ["hp < 5"]}, {"do": "hold-range", "range": 3}
    played = play(battle(game(*rows, skills={"zap": {}}), orc("F1", move=3), hero("A1")))
    assert "20" in played.of("check")[-1]["rows"][0]["note"]


@pytest.mark.parametrize(
    ("file", "told"),
    [
        (game({"do": "say", "says": "{targt} ducks."}), '"target"'),
        (game({"do": "attack", "on_hit": "shov"}, skills={"shove": {}}), '"shove"'),
        (game({"do": "set", "sets": {"alram": 1}}, tracks={"alarm": 6}), '"alarm"'),
        (game(skills={"zap": {"condition": "stuned"}}), '"stunned"'),
        (game(skills={"zap": {"adds": {"move": 1}}}), "is missing"),
        (game(tracks={"hp": 6}), "uses already"),
    ],
)
def test_a_slip_is_a_fault(file, told):
    (cause,) = game_faults(file).values()
    assert told in cause


def test_a_verb_may_have_an_underscore_or_capitals():
    assert game_faults(game({"do": "Hold_range"})) == {}
