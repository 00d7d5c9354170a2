from hypothesis import given
from hypothesis import strategies as st

from webapp.engine.decisions.picks import Criterion, pick_best
from webapp.engine.decisions.rules import Rule

RULE = Rule("T1", "a test", is_printed=True)
SHORTEST = Criterion("shortest", RULE, len, lambda length: f"has {length} letters")
FEWEST_AS = Criterion("fewest", RULE, lambda word: word.count("a"), lambda many: f"has {many} a")
ALPHABET = Criterion("the alphabet", RULE, str, None)


def test_each_runner_up_is_told_the_first_test_it_failed_the_closest_first(snapshot):
    pick = pick_best(["horse", "cat", "eel", "dog"], [SHORTEST, FEWEST_AS, ALPHABET], str.title)
    losses = [(loss.candidate, loss.criterion) for loss in pick.runners_up]
    assert (pick.winners, losses) == (("dog",), [("eel", ALPHABET), ("cat", FEWEST_AS), ("horse", SHORTEST)])
    assert [pick.explain(loss) for loss in pick.runners_up] == snapshot


def test_a_tie_is_left_standing_and_unneeded_criteria_are_not_credited():
    assert pick_best(["cat", "horse", "dog"], [SHORTEST], str).winners == ("cat", "dog")
    assert pick_best(["ox", "dog"], [SHORTEST, ALPHABET], str).criteria == (SHORTEST,)


@given(st.lists(st.tuples(st.integers(0, 6), st.integers(0, 3)), min_size=1))
def test_a_floor_never_changes_the_winners(pairs):
    pruned = Criterion(
        "sum", RULE, sum, str, floors=lambda pairs: sorted((pair[0], i) for i, pair in enumerate(pairs))
    )
    assert pick_best(pairs, [pruned], str).winners == tuple(
        p for p in pairs if sum(p) == min(map(sum, pairs))
    )
