import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests import invariants
from tests.rulesets.skirmish.skirmishes import foe, hero, skirmish, skirmish_file, skirmishes
from tests.support import MemoryGame, faults, play
from webapp.engine.decisions.bookmarks import Call, Reply
from webapp.engine.turns.outcomes import every_outcome
from webapp.engine.turns.runner import Runner
from webapp.scenarios import samples


@pytest.mark.parametrize("invariant", invariants.ALL)
@settings(max_examples=30)
@given(scenario=skirmishes())
def test_on_random_skirmishes(invariant, scenario):
    invariant(scenario)


@settings(max_examples=150)
@given(skirmishes(), st.randoms(use_true_random=False))
def test_no_two_units_share_a_hex_when_a_turn_ends_whatever_the_players_choose(scenario, random):
    runner = Runner(scenario.ruleset, lambda q: Reply(random.choice(q.options).value if q.options else None))
    position = scenario.position
    for _ in range(2):
        position = list(runner.run(position, Call("enemy-turn")))[-1].position
        assert len(position.by_hex) == len(position.units)


def test_outcomes_that_differ_only_in_route_count_once():
    scenario = skirmish(hero("D1"), foe("A1"), rows=". f . . / . . - -")
    assert len(list(every_outcome(scenario.ruleset, scenario.position, [Call("enemy-turn")]))) == 1


def test_the_players_wound_heal_and_loot():
    scenario = skirmish(hero("A1"), foe("C1"), loot=[{"at": "A1", "gold": 2}])
    position = play(scenario, "wound:foe:4", "heal:foe:2", "take-loot:hero").position
    assert (position.by_id["foe"].hp, position.by_id["hero"].gold, position.loot) == (3, 2, ())


@pytest.mark.parametrize(
    ("units", "keys", "message"),
    [
        ([foe("A1", owner="nobody")], {}, 'owner: no foe on the board has the id "nobody"'),
        ([foe("A1", owner="foe")], {}, "owner: these minions own each other"),
        ([foe("A1", minions=[{"id": "foe"}])], {}, 'the id "foe" is used twice'),
        ([foe("A1", minions=[{"id": "pup", "mvoe": 1}])], {}, 'did you mean "move"'),
        ([foe("A1"), foe("A1", "other")], {}, "two units cannot share a hex"),
        ([], {"rolls": [1, 7]}, 'rolls #2: "7" is no Luck'),
        ([], {"loot": [{"at": "A1"}, {"at": "A1"}]}, "loot #2, at: A1 is listed twice"),
    ],
)
def test_faults(units, keys, message):
    (fault,) = faults(skirmish_file(*units, **keys))
    assert message in fault


def test_foes_activated_one_at_a_time_share_their_rounds_luck():
    played = play(
        skirmish(foe("A1"), foe("C1", "other"), rolls=[1, 5]), "activate:foe", "activate:other", "enemy-turn"
    )
    assert [step["luck"] for step in played.of("luck")] == [1, 5]
    assert [step["goal"] for step in played.of("goal")] == ["attack", "attack", "adventure", "adventure"]


def test_a_foe_overruled_onto_another_adventure_attempts_that_one():
    table = MemoryGame(
        skirmish(foe("H1", goal="adventure"), adventures=[{"at": "G1", "rating": 3}, {"at": "I1"}])
    )
    table.run("enemy-turn")
    table.go("next-change")
    table.run("move:foe:I1")
    assert [adventure.captured for adventure in table.go("last").position.adventures] == [False, True]


def test_the_tactics_bar_is_shown_once_whatever_is_selected():
    scenario = samples()["toll-bridge"]
    game, display = scenario.position, scenario.ruleset.display
    assert [widget.kind for panel in display.panels(game) for widget in panel.widgets].count("track") == 1
    assert display.tokens(game)
    assert display.markers(game)
    for piece in (*display.tokens(game), *display.markers(game)):
        (roster,) = display.details(game, piece.id, None).squad.widgets
        assert [entry.subject for entry in roster.entries if entry.tone == "acting"] == [piece.id]
