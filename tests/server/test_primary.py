import re
from itertools import pairwise

import pytest

from tests.gamefiles import playing
from tests.rulesets.squads.battles import battle, hero, orc
from tests.support import MemoryGame
from webapp.engine.turns.runner import Runner, answering
from webapp.scenarios import samples
from webapp.server.scene import scene_of


def scene(table):
    return scene_of(table.game, ())


def press(table):
    """As the page does, when it need not animate."""
    primary, runner = scene(table)["primary"], Runner(table.ruleset, answering(("chance", "damage")))
    if primary["does"] == "play":
        table.go("press")
    elif primary["does"] == "answer":
        table.answer(None, runner)
    else:
        action = primary.get("action", {"procedure": "enemy-turn", "arguments": []})
        table.run(":".join([action["procedure"], *action["arguments"]]), runner)
    if primary["does"] in ("answer", "run") and not scene(table)["timeline"]["ends_a_press"]:
        table.go("press")
    return scene(table)


def play_a_round(table):
    scenes = [press(table)]
    while scenes[-1]["round"] == 1:
        scenes.append(press(table))
    return scenes


def places(scene):
    return {token["id"]: token["at"] for token in scene["tokens"]}


def orcs(*at, **keys):
    return [orc(place, **keys) | {"id": f"orc-{place.lower()}"} for place in at]


def test_each_press_after_the_first_moves_one_enemy_and_the_last_ends_the_round():
    table = MemoryGame(battle(hero("A1"), *orcs("F1", "G1", "H1"), trait="swarm"))
    scenes = play_a_round(table)
    moved = [
        [unit for unit, at in places(after).items() if places(before)[unit] != at]
        for before, after in pairwise(scenes)
    ]
    assert moved == [["orc-f1"], ["orc-g1"], ["orc-h1"]]
    assert scenes[-1]["primary"]["does"] == "enemy-turn"


def test_an_enemy_that_does_nothing_takes_no_press():
    idle = orcs("G1", "H1", move=0)
    table = MemoryGame(battle(hero("A1"), *orcs("F1"), *idle, trait="swarm"))
    assert len(play_a_round(table)) == 2


def test_a_press_ends_on_one_sentence_with_the_move_and_every_wound(snapshot):
    table = MemoryGame(samples()["the-ford"])
    instructions = [it["step"]["instruction"] for it in play_a_round(table)]
    assert [it and it["text"] for it in instructions] == snapshot
    assert [mark["hexes"][-1] for mark in instructions[1]["marks"] if mark["kind"] == "path"] == ["G4"]


def test_an_animated_press_stops_on_each_action():
    table = MemoryGame(battle(hero("A1"), orc("D1"), trait="swarm"))
    table.run("enemy-turn")
    kinds = []
    while not scene(table)["timeline"]["ends_a_press"]:
        kinds.append(table.go("next-action").view.step["kind"])
    assert kinds == ["move", "attack", "counter", "end"]


@pytest.mark.parametrize("name", samples())
def test_the_primary_button_alone_plays_a_round(name):
    scenes = play_a_round(MemoryGame(samples()[name]))
    assert any(it["step"]["instruction"] for it in scenes)
    assert not any(it["result"] for it in scenes)


def test_looking_back_the_button_returns():
    table = MemoryGame(samples()["the-ford"])
    play_a_round(table)
    table.go("previous")
    assert scene(table)["primary"]["does"] == "return"


def without(table, side):
    for token in scene(table)["tokens"]:
        if token["side"] == side:
            table.run(f"remove:{token['id']}")
    return scene(table)


@pytest.mark.parametrize("name", samples())
def test_the_enemies_win_when_the_party_has_fallen(name):
    table = MemoryGame(samples()[name])
    play_a_round(table)
    shown = without(table, "player")
    assert (shown["result"]["winner"], shown["primary"]["does"]) == ("enemy", "next-battle")


@pytest.mark.parametrize(
    "name", ["night-raid", "dome-market", "wolves-at-the-mill", "the-frozen-cistern", "the-flooded-quarter"]
)
def test_the_players_win_when_no_enemy_is_left(name):
    table = MemoryGame(samples()[name])
    play_a_round(table)
    assert without(table, "enemy")["result"]["winner"] == "player"


@pytest.mark.parametrize("name", ["the-ford", "the-salt-mine", "the-lantern-strait"])
def test_nobody_has_won_while_more_enemies_are_to_come(name):
    table = MemoryGame(samples()[name])
    if name == "the-salt-mine":
        play_a_round(table)
    assert without(table, "enemy")["result"] is None


def instructions(table):
    return [
        told["text"].replace("\xa0", " ") for it in play_a_round(table) if (told := it["step"]["instruction"])
    ]


def test_an_enemy_that_falls_to_a_strike_back_takes_one_press():
    table = MemoryGame(battle(hero("A1", hp=9), *orcs("B1", hp=1), *orcs("H1"), trait="swarm"))
    assert instructions(table) == [
        "Orc b1 attacks; Hero takes 2 damage (7 left); take Orc b1 off B1.",
        "Move Orc h1 from H1 to E1.",
    ]


@pytest.mark.parametrize("name", ["the-barrow", "toll-bridge", "the-lantern-strait", "the-river-keep"])
def test_no_press_is_offered_for_a_hero_or_leaves_the_table_guessing(name):
    table = MemoryGame(samples()[name])
    heroes = {f"Next: {it['label']}" for it in scene(table)["tokens"] if it["side"] == "player"}
    while (shown := press(table))["round"] < 3:
        assert shown["primary"]["label"] not in heroes
        assert "Nothing changes" not in (shown["step"]["instruction"] or {"text": ""})["text"]


def test_the_button_does_not_name_a_sleeper_before_poison_takes_effect():
    assert play_a_round(MemoryGame(samples()["the-river-keep"]))[-2]["primary"]["label"] == "End the turn"


def test_the_button_names_a_base_and_a_boarder():
    assert play_a_round(MemoryGame(samples()["the-ford"]))[-2]["primary"]["label"] == "Next: Old mill"
    assert press(MemoryGame(samples()["the-lantern-strait"]))["primary"]["label"] == "Next: Bilge creeper 1"


def test_an_effect_is_told_and_shown_on_the_token_as_a_condition_is():
    table = MemoryGame(samples()["the-river-keep"])
    assert "Pikeman gains Poison;" in instructions(table)[0]
    pikeman = next(it for it in scene(table)["tokens"] if it["label"] == "Pikeman")
    assert [icon["glyph"] for icon in pikeman["icons"]] == ["poisoned"]


def test_the_drawn_luck_is_on_the_tv():
    panels = press(MemoryGame(samples()["toll-bridge"]))["panels"]
    assert [it["title"] for it in panels if it["on_tv"]] == ["Tactics bar"]


@pytest.mark.parametrize("name", ["the-witchs-hollow", "toll-bridge", "the-frozen-cistern"])
def test_a_move_that_came_with_a_question_is_not_told_again(name):
    moves = re.findall(r"Move .+? to \w+", " ".join(instructions(MemoryGame(samples()[name]))))
    assert len(moves) == len(set(moves)) > 1


def test_an_answer_is_followed_by_the_rest_of_the_press_with_the_path_still_drawn():
    table = MemoryGame(samples()["the-witchs-hollow"])
    _, asked, answered = (press(table)["step"] for _ in range(3))
    assert asked["instruction"]["text"] == "Move Boar from G3 to E3."
    assert answered["instruction"]["text"] == "Boar attacks; Woodcutter takes 3 damage (7\xa0left)."
    assert [it["hexes"][-1] for it in answered["instruction"]["marks"] if it["kind"] == "path"] == ["E3"]
    while not table.game.view.bookmark:
        table.go("previous")
    assert scene(table)["step"]["instruction"] == asked["instruction"]


def test_conditions_and_stats_are_told_as_a_sentence():
    table = MemoryGame(samples()["the-midsummer-games"])
    assert instructions(table)[1] == (
        "Move Fisher from G7 to E6; Dancer gains rooted and Net; lower Fisher’s nets to 1."
    )


@pytest.mark.parametrize(
    ("name", "clause"),
    [
        ("night-raid", "; Well is now held by the enemy"),
        ("dome-market", "; Guild hall is now captured"),
        ("dome-market", "; take the loot off L2"),
        ("the-river-keep", "; Poison (Pikeman) has 2 turns left"),
    ],
)
def test_other_changes_are_told_as_sentences_too(name, clause):
    table = MemoryGame(samples()[name])
    assert clause in " ".join(text for _ in range(3) for text in instructions(table))


def test_a_ships_new_heading_is_told_as_a_turn():
    table = MemoryGame(samples()["the-lantern-strait"])
    table.run("spawn-ship")
    table.go("last")
    assert "turn Pale runner 2 to face west" in " ".join(
        text for _ in range(3) for text in instructions(table)
    )


def test_a_games_own_tags_that_begin_alike_are_told_each_by_itself():
    stats = {"has_key": True, "has_torch": True}
    file = playing.game(stats=stats, after={"attack": {"has_key": "false"}})
    table = MemoryGame(playing.battle(file, playing.hero("A1"), playing.orc("B1", awake=True)))
    assert instructions(table)[0].endswith("; Orc: has key: no.")


def test_two_effects_of_one_skill_are_told_apart():
    effects = [{"skill": "haste", "turns": 3}, {"skill": "haste", "turns": 2}]
    file = playing.game(skills={"haste": {"turns": 3}})
    table = MemoryGame(
        playing.battle(file, playing.hero("A1"), playing.orc("B1", awake=True, effects=effects))
    )
    assert "Haste (Orc) has 2 turns left; the 2nd Haste (Orc) has 1 turn left" in " ".join(
        instructions(table)
    )
