from itertools import permutations

import pytest

from tests.rulesets.skirmish.skirmishes import foe, skirmish
from webapp.engine.decisions.bookmarks import Call, Reply
from webapp.engine.turns.runner import Runner

OPEN_FIELD = " / ".join([". . . . . ."] * 3)


def walk(*taps):
    """A foe goes from A1 to E3. Returns its path, and the hexes that each question offered."""
    loot = [{"at": "E3", "gold": 1}]
    scenario = skirmish(foe("A1", goal="special", move=5), loot=loot, rows=OPEN_FIELD)
    waiting, offered = list(taps), []

    def answer(question):
        if question.topic != "route":
            return Reply()
        offered.append({option.value for option in question.options})
        return Reply(waiting.pop(0) if waiting else None)

    steps = Runner(scenario.ruleset, answer).run(scenario.position, Call("enemy-turn"))
    (move,) = (step for step in steps if step.kind == "move")
    return move.facts, offered


@pytest.mark.parametrize("taps", [*permutations(("B1", "B2", "D2", "C2"), 3)][:12], ids="-".join)
def test_the_route_passes_every_hex_that_is_tapped_in_any_order(taps):
    facts, offered = walk(*taps)
    assert set(taps[: len(offered)]) <= set(facts["path"])


def test_each_tap_leaves_only_the_hexes_that_are_still_on_a_route():
    facts, offered = walk("B2", "D3", "C3")
    assert offered[1:] == [
        {"A2", "B1", "C2", "D2", "C3", "D3", "E3"},
        {"A2", "B1", "C2", "C3", "E3"},
        {"A2", "B1", "E3"},
    ]
    assert facts["path"] == ["A1", "A2", "B2", "C3", "D3", "E3"]
    assert facts["also_via"] == ["B1", "B3", "C1", "C2", "D1", "D2"]
