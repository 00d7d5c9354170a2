from copy import deepcopy

import jsonpatch
from hypothesis import given
from hypothesis import strategies as st

from webapp.engine.history.patches import apply, diff

keys = st.sampled_from(["a", "b", "a/b", "~1", ""])
values = st.recursive(
    st.none() | st.integers(0, 2) | keys,
    lambda inner: st.lists(inner) | st.dictionaries(keys, inner),
    max_leaves=12,
)


@given(values, values)
def test_a_patch_turns_one_value_into_the_other(old, new):
    before, after = {"it": old}, {"it": new}
    untouched, patch = deepcopy(before), diff(before, after)
    assert apply(before, patch) == jsonpatch.apply_patch(before, patch) == after
    assert before == untouched


def test_taking_one_entry_from_a_long_list_is_one_change():
    units = [{"id": number} for number in range(100)]
    assert diff(units, units[:40] + units[41:]) == [{"op": "remove", "path": "/40"}]
