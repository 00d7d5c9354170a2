"""Runs the cases that Squads and Skirmish each list for their rules."""

import pytest

from tests.rulesets.labels import house_rules
from tests.rulesets.skirmish import test_labels as skirmish
from tests.rulesets.squads import test_labels as squads
from tests.support import play, why_not_on


@pytest.mark.parametrize(("rule", "case"), [*squads.STEPS.items(), *skirmish.STEPS.items()])
def test_a_step_cites_the_house_default_that_decided_it(rule, case):
    scenario, kind = case
    assert rule in house_rules(play(scenario).only(kind))


@pytest.mark.parametrize(("rule", "scenario", "subject", "kind"), [*squads.ANSWERS, *skirmish.ANSWERS])
def test_why_not_cites_the_rule_that_decided_it(rule, scenario, subject, kind):
    assert why_not_on(scenario, subject, kind).rule.id == rule
