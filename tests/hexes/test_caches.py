from tests.support import load
from webapp.hexes.caches import Memo, board_cache, cached_last, cached_method


def board_of(side, first):
    rows = [["."] * side for _ in range(side)]
    rows[0][first] = "#"
    data = {"format": 1, "ruleset": "squads", "board": {"map": "\n".join(map(" ".join, rows))}}
    return load(data).position.board


def test_fewer_results_are_kept_for_large_boards():
    made = board_cache(small=2, large=1)(lambda _board: object())
    for side, is_kept in ((3, True), (51, False)):
        first = made(board_of(side, 0))
        made(board_of(side, 1))
        assert (made(board_of(side, 0)) is first) == is_kept


def test_the_last_result_is_kept_only_for_the_very_same_argument():
    made, one = cached_last(lambda _it: object()), []
    first = made(one)
    assert made(one) is first
    assert made([]) is not first
    assert made(one) is not first
    pair = cached_last(lambda _it, _other: object())
    first = pair(one, one)
    assert pair(one, one) is first
    assert pair(one, []) is not first


def test_a_method_keeps_even_none_and_only_for_its_own_owner():
    class Owner:
        calls = 0

        @cached_method
        def nothing(self, _argument):
            self.calls += 1

    one, other = Owner(), Owner()
    assert [one.nothing(1), one.nothing(1), one.nothing(2), other.nothing(1)] == [None] * 4
    assert (one.calls, other.calls) == (2, 1)


def test_a_memo_works_each_key_out_once_and_never_passes_its_limit():
    asked = []
    memo = Memo(lambda key: asked.append(key) or -key, most=2)
    assert [memo[key] for key in (1, 2, 1, 3, 4, 5)] == [-1, -2, -1, -3, -4, -5]
    assert asked == [1, 2, 3, 4, 5]
    assert len(memo) <= 2
