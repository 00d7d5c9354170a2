"""Properties of whole games, on seeded random seas and on the sample."""

import random
from collections import Counter
from dataclasses import replace

import pytest

from tests import invariants
from tests.rulesets.voyage.seas import brig, drowned, foe, random_sea, reaver, sea
from tests.support import MemoryGame, load, play
from webapp.engine.decisions.bookmarks import Call
from webapp.engine.definition.documents import write_position
from webapp.engine.turns.runner import Runner
from webapp.rulesets.voyage import decks
from webapp.scenarios import samples
from webapp.server.scene import details_of, scene_of


def random_call(rng, position):
    calls = ["enemy-turn", "spawn-ship", f"ship-deck:{rng.choice(['separate', 'mixed'])}", "next-act"]
    calls += [f"spawn-on-deck:{ship.id}" for ship in position.players]
    calls += [f"wound:{enemy}:{rng.randint(1, 5)}" for enemy in position.all_enemies]
    return Call.parse(rng.choice(calls))


@pytest.mark.parametrize("invariant", invariants.ALL)
@pytest.mark.parametrize("seed", range(8))
def test_an_enemy_turn(seed, invariant):
    invariant(random_sea(seed))


@pytest.mark.parametrize(
    "call",
    [
        "spawn-ship",
        "spawn-on-deck:cog",
        "next-act",
        "wound:a:2",
        "wound:foe:1",
        "ship-deck:mixed",
        "face:cog:se",
    ],
)
@pytest.mark.parametrize("seed", range(4))
def test_a_players_action(seed, call):
    """Nobody steps through one, so the invariant about stepping does not apply."""
    for invariant in invariants.ALL:
        if invariant is not invariants.stepping_restores_each_position:
            invariant(random_sea(seed), call)


@pytest.mark.parametrize("seed", range(25))
def test_every_card_is_always_in_exactly_one_place(seed):
    rng, scenario = random.Random(seed), random_sea(seed)
    position, deployed = scenario.position, []
    for _ in range(30):
        for step in Runner(scenario.ruleset).run(position, random_call(rng, position)):
            position, voyage = step.position, step.position.voyage
            held = [ship.card for ship in position.enemies]
            held += [boarder.card for ship in position.players for boarder in ship.on_deck]
            unreleased = {"siren": voyage.act < 2, "horror": voyage.act < 3}
            waiting = [card for card in decks.waiting(position) if unreleased.get(card)]
            everywhere = Counter([*held, *voyage.deck, *voyage.discards, *waiting])
            assert everywhere == {card.id: card.count for card in scenario.position.cards}
            assert waiting.count("horror") == (everywhere["horror"] if voyage.act < 3 else 0)
            deployed += [step.unit] if step.kind == "deploy" else []
        assert load(write_position(position)).position == position
    assert len(set(deployed)) == len(deployed) > 0


def test_the_order_of_a_deck_never_reaches_a_browser():
    def shown(deck):
        game = MemoryGame(
            sea(brig("A1"), cards=[drowned(), drowned("crab"), reaver()], voyage={"deck": deck})
        ).game
        return scene_of(game, ()), details_of(game, "brig")

    assert shown(["drowned", "crab", "reaver"]) == shown(["reaver", "crab", "drowned"])


def test_selecting_a_ship_shows_its_range_pattern_and_course():
    game = MemoryGame(sea(foe("B1"), cards=[reaver(engagement=1, destination="E1")])).game
    assert [(mark["kind"], " ".join(mark["hexes"])) for mark in details_of(game, "foe")["marks"]] == [
        ("area", "A1 B1 C1"),
        ("area", "C1 D1"),
        ("outline", "E1"),
        ("line", "B1 C1 D1 E1"),
    ]


def test_the_dice_show_what_each_was_spent_on():
    rolls = "omen move damage omen move"
    table = MemoryGame(sea(foe("A1", "ne"), brig("E1"), cards=[reaver(dice=5, engagement=4)], rolls=rolls))
    table.run("enemy-turn")
    game = table.go(6)
    assert game.view.step["kind"] == "attack"
    faces = details_of(game, "foe")["trait"]["widgets"][0]["faces"]
    assert [face["spent_on"] for face in faces] == ["½ sail", "turn", "shot", "½ sail", "sail"]


@pytest.mark.parametrize("mode", ["separate", "mixed"])
def test_the_sample_plays_from_the_first_act_to_the_last(mode):
    scenario = samples()["the-lantern-strait"]
    calls, acts = [f"ship-deck:{mode}"], set()
    for number in range(1, 10):
        position = play(scenario, *calls).position
        acts |= {position.card_of(enemy).act for enemy in position.all_enemies.values()}
        scenario = replace(scenario, position=position)
        calls = [f"wound:{enemy}:9" for enemy in position.all_enemies] + ["next-act"] * (number in (3, 6))
        calls += ["spawn-ship", *(f"spawn-on-deck:{ship.id}" for ship in position.players), "enemy-turn"]
    assert acts == {None, 1, 2, 3}
