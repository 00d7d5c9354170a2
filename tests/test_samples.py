import pytest

from tests import invariants
from webapp.scenarios import samples


@pytest.mark.parametrize("invariant", invariants.ALL)
@pytest.mark.parametrize("name", samples())
def test_a_samples_first_turn(name, invariant):
    invariant(samples()[name])


@pytest.mark.parametrize("name", samples())
def test_a_sample_introduces_itself(name):
    assert samples()[name].position.title
    assert samples()[name].position.description
