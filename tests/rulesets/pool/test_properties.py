"""What holds of seeded random encounters."""

from dataclasses import replace
from random import Random

import pytest

from tests import invariants
from tests.rulesets.pool.encounters import (
    adventurer,
    encounter,
    enemy,
    random_encounter,
    random_map,
    random_stats,
)
from tests.support import play
from webapp.engine.decisions.bookmarks import Call
from webapp.engine.turns.outcomes import every_outcome
from webapp.engine.turns.runner import Runner
from webapp.rulesets.pool.bags import in_bags


@pytest.mark.parametrize("invariant", invariants.ALL)
def test_on_random_deployments_and_the_turns_after_them(invariant):
    for seed in range(20):
        scenario = random_encounter(seed)
        invariant(scenario, "deploy")
        invariant(replace(scenario, position=play(scenario, "deploy").position))


def test_spent_plus_lost_is_the_ep():
    for seed in range(200):
        played = play(random_encounter(seed), "deploy")
        bought = [step for step in played.of("deploy") if played.position.by_id[step["unit"]].chip]
        spent, lost = sum(s["level"] for s in bought), sum(s["amount"] for s in played.of("unspent"))
        assert spent + lost == sum(step["total"] for step in played.of("pool")), seed
        assert len(played.of("pool")) == len(played.of("unspent")) > 0, seed


def test_no_chip_is_ever_made_or_lost():
    """The bags are followed from the steps alone, as a table with real chips would."""
    draws = 0
    for seed in range(100):
        scenario = random_encounter(seed)
        battle, runner = scenario.position, Runner(scenario.ruleset)
        start = in_bags(battle)
        for call in ("deploy", "wound", "deploy"):
            out = [unit.id for unit in battle.enemies if unit.chip]
            for text in [f"wound:{unit}:9" for unit in out[:2]] if call == "wound" else [call]:
                for step in runner.run(battle, Call.parse(text)):
                    drawn = step.kind == "deploy" and step.position.by_id[step.unit].chip is not None
                    assert off_the_board(step.position) == off_the_board(battle) - drawn, seed
                    battle, draws = step.position, draws + drawn
                    assert min(in_bags(battle)) >= 0, seed
        assert in_bags(play(replace(scenario, position=battle), "end-battle").position) == start, seed
    assert draws > 100


def off_the_board(battle):
    """The chips that can still be drawn in this battle."""
    return sum(in_bags(battle)) + sum(entry.aside for entry in battle.chips)


def steps_from(battle, start, closed):
    found, edge = {start: 0}, [start]
    for place in edge:
        for near in battle.board.links[place]:
            if near not in found and near not in closed:
                found[near] = found[place] + 1
                edge.append(near)
    return found


def legal_stops(battle, wolf):
    """E13 to E15 by brute force. None if the wolf is cut off, which the rules do not cover."""
    walls = {at for at in range(battle.board.grid.size) if not battle.board.terrain(at).admits(wolf.flying)}
    closed = walls | {unit.at for unit in battle.units if unit is not wolf}
    walk = steps_from(battle, wolf.at, closed)
    ranges = {foe: steps_from(battle, foe.at, walls) for foe in battle.players}
    ranges = {foe: counts for foe, counts in ranges.items() if wolf.at in counts}
    if not ranges:
        return None
    sign = 1 if wolf.priority == "weakest" else -1
    served = [
        ((walk[at], sign * foe.hp), at) for at in walk for foe in ranges if wolf.range.holds(ranges[foe][at])
    ]
    nearest = min(counts[wolf.at] for counts in ranges.values())
    closing = [
        [((far[at], walk[at]), at) for at in walk] for far in ranges.values() if far[wolf.at] == nearest
    ]
    goals = {at for scores in ([served] if served else closing) for s, at in scores if s == min(scores)[0]}
    return {
        at
        for goal in goals
        for at, left in steps_from(battle, goal, closed).items()
        if walk[at] == min(wolf.move, walk[goal]) == walk[goal] - left
    }


def test_every_legal_stop_is_offered_and_no_other():
    compared = 0
    for seed in range(150):
        dice = Random(seed)
        board, spots = random_map(dice)
        party = [adventurer(at, at, hp=dice.randint(30, 31)) for at in spots[:2]]
        posts = [enemy(at, at, move=0, dice=0, level=5 * 2**n) for n, at in enumerate(spots[2:5])]
        scenario = encounter(*party, *posts, enemy(spots[5], **random_stats(dice)), **board)
        if (legal := legal_stops(scenario.position, scenario.position.by_id["wolf"])) is not None:
            outcomes = every_outcome(scenario.ruleset, scenario.position, [Call("enemy-turn")])
            assert {outcome.position.by_id["wolf"].at for outcome in outcomes} == legal, seed
            compared += 1
    assert compared > 100
