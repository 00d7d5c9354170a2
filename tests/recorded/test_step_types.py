import pytest
from pydantic import TypeAdapter

from tests.recorded.games import RANDOM, played
from webapp.engine.decisions.steps import write_step
from webapp.engine.decisions.written_steps import FACTS_BY_KIND, WrittenStep

STEP = TypeAdapter(WrittenStep)
FACTS = {kind: TypeAdapter(facts) for kind, facts in FACTS_BY_KIND.items()}


@pytest.mark.parametrize("ruleset", RANDOM)
def test_every_written_step_has_the_fields_of_its_kind(ruleset):
    steps = [step for steps in played(ruleset).values() for step in steps]
    assert {"move", "attack"} <= {step.kind for step in steps}
    for step in steps:
        written = write_step(step)
        assert set(written) == {*STEP.validate_python(written), *step.facts}
        if step.kind in FACTS:
            FACTS[step.kind].validate_python(step.facts, strict=True)
