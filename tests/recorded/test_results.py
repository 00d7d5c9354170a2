"""What the recorded games do. A change here is a change of rules."""

import json

import pytest

from tests.recorded.games import RANDOM, played


def results(steps):
    for step in steps:
        if step.kind in ("wake", "move", "attack", "counter", "deploy", "wait", "remove"):
            facts = (
                f"{key}={json.dumps(value)}" for key, value in step.facts.items() if value not in ([], False)
            )
            yield " ".join([step.kind, step.unit, *facts]).replace('"', "")
    last = steps[-1].position
    yield "leaves " + ", ".join(f"{unit.id} {last.hex_name(unit.at)} {unit.hp}" for unit in last.units)


@pytest.mark.parametrize("ruleset", RANDOM)
def test_results(ruleset, snapshot):
    games = ("\n".join([f"# {name}", *results(steps), ""]) for name, steps in played(ruleset).items())
    assert "\n".join(games) == snapshot
