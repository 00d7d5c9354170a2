from tests.rulesets.squads.battles import battle, hero, orc
from tests.support import document, load
from webapp.scenarios import samples
from webapp.server.queries import MOST_OUTCOMES_SHOWN


def run(seat, *calls):
    for call in calls:
        procedure, *arguments = call.split(":")
        assert seat.send("run", procedure=procedure, arguments=arguments)["ok"]
        if seat.scene["timeline"]["has_next"]:
            seat.send("go", to="last")


def compared(site, scenario, real, tried):
    seat = site.sit(site.tables.start(scenario))
    run(seat, *real)
    seat.send("what-if", node=0)
    run(seat, *tried)
    return seat.ask("compare", lines=[0, 1])


def of_sides(reply, key):
    return [side[key] for side in reply["sides"]]


def test_what_was_done_after_the_turn_counts(site):
    reply = compared(site, samples()["the-ford"], ["enemy-turn"], ["enemy-turn", "move:ranger:A2"])
    assert (reply["is_alike"], of_sides(reply, "goes_on")) == (True, [False, False])
    assert reply["differences"] == [["Ranger", "on E3", "on A2"]]


def test_a_line_that_has_played_further_is_compared_where_the_other_stands(site):
    ford = samples()["the-ford"]
    reply = compared(site, ford, [], ["move:ranger:A2", "enemy-turn"])
    assert of_sides(reply, "when") == ["Before the enemy turn"] * 2
    assert (of_sides(reply, "goes_on"), reply["differences"]) == (
        [False, True],
        [["Ranger", "on E3", "on A2"]],
    )
    reply = compared(site, ford, ["enemy-turn"] * 3, ["enemy-turn"])
    assert of_sides(reply, "when") == ["After the enemy turn"] * 2
    assert (of_sides(reply, "goes_on"), reply["differences"]) == ([True, False], [])


def test_one_activation_is_not_a_whole_turn(site):
    reply = compared(site, samples()["the-ford"], ["enemy-turn"], ["activate:wolf-1"])
    assert (of_sides(reply, "when"), of_sides(reply, "goes_on")) == (
        ["Before the enemy turn"] * 2,
        [True] * 2,
    )


def test_lines_with_no_like_moment_say_so(site):
    seat = site.sit(site.tables.start(samples()["the-lantern-strait"]))
    seat.send("automate", topics=["chance", "choice", "report", "damage"])
    seat.send("run", procedure="enemy-turn")
    seat.send("what-if")
    assert seat.ask("compare", lines=[0, 1])["is_alike"] is False


def test_lines_that_wait_at_the_same_question_are_alike(site):
    seat = site.sit(site.tables.start(samples()["the-lantern-strait"]))
    seat.send("automate", topics=[])
    run(seat, "enemy-turn")
    seat.send("what-if")
    reply = seat.ask("compare", lines=[0, 1])
    assert (reply["is_alike"], of_sides(reply, "is_cut_short"), reply["differences"]) == (
        True,
        [True] * 2,
        [],
    )


def test_another_act_and_another_deck_are_told(site):
    reply = compared(site, samples()["the-lantern-strait"], [], ["next-act"])
    assert [row[0] for row in reply["differences"]] == ["Act", "Enemy deck"]


def test_an_attack_that_left_no_trace_counts(site):
    tried = ["attack:hero:orc", "heal:hero:1", "heal:orc:1"]
    reply = compared(site, battle(hero("A1", attack=1), orc("B1", attack=1)), [], tried)
    assert reply["differences"] == [["Hero", "attacked nobody", "attacked Orc"]]


def test_a_long_list_of_outcomes_says_that_it_is_partial(site):
    ring = ("B3", "F3", "B5", "F5", "C6", "E6")
    heroes = [
        {"id": f"hero-{at}", "side": "player", "at": at} for at in (*ring, "B4", "F4", "D2", "D6", "C2", "E2")
    ]
    archer = {"id": "archer", "side": "enemy", "at": "D4", "move": 0, "range": 3, "targets": 3}
    seat = site.sit(site.tables.start(load(document("focus", " / ".join([". " * 7] * 7), *heroes, archer))))
    seat.send("run", procedure="enemy-turn")
    reply = seat.ask("outcomes")
    assert (len(reply["outcomes"]), reply["has_more"]) == (MOST_OUTCOMES_SHOWN, True)
