"""A formula runs no code and always ends, and a fault names its place."""

import math
from fractions import Fraction

import pytest

from tests.gamefiles.playing import battle, compile_game, game, game_faults, hero, orc
from tests.support import play, why_not_on
from webapp.engine.model.errors import Refusal
from webapp.gamefiles.compiling import game_of
from webapp.gamefiles.formulas import Context

STATS = {"heat": 0, "armoured": False, "role": ["scout", "sniper"]}
IF = "traits.own.rows.0.if"


def when(formula, **keys):
    return game({"if": formula, "do": "attack"}, stats=STATS, **keys)


def value_of(formula):
    position = battle(game(stats=STATS), hero("A1"), orc("D1", heat=2), rows=". f . .").position
    compiled = game_of(position)
    term = compiled.vocabulary.names.compile(formula, Context())
    return compiled.actor(position, position.by_id["orc"]).evaluate(term.evaluate)


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("0.1 + 0.2", Fraction(3, 10)),
        ("round(5 / 2) + floor(-0.5) + ceil(0.1) + abs(-2)", 5),
        ("2 ** 100", 2**100),
        ("7 % 4", 3),
        ("1 / 0", math.inf),
        ("-infinity / 2", -math.inf),
        ("0 * infinity", 0),
        ("min(it.hp for it in friends)", math.inf),
        ("max(1, heat, 0)", 2),
        ("1 < heat <= 2", True),
        ("heat if armoured else -heat", -2),
        ("sum(cost(self, it) + 10 * flood(self, it) for it in foes)", 43),
        ("sum(it.unit.hp + it.terrain.cost for it in around(self))", 1),
        ("count(all-foes) + count(own_bases) + base.hq", 1),
        ("role in ['scout'] and id == 'orc' and side != 'player'", True),
    ],
)
def test_arithmetic_is_exact(formula, value):
    assert value_of(formula) == value


@pytest.mark.parametrize(
    "formula",
    [
        "__import__('os').getcwd()",
        "self.__class__",
        "(lambda: 1)()",
        "foes[0]",
        "f'{hp}'",
        "(x := 1)",
        "{1: 2}",
        "1j",
        "None",
        "b'a'",
        "hp << 2",
        "hp is 1",
        "max(*foes)",
        "min(a=1)",
        "count(1 for a in foes for b in foes)",
        "count(1 for self in foes)",
        "hp +",
        "10000000000",
        "1e999",
        "'a' * 9999",
        "foes + foes",
        "(" * 290 + "1" + ")" * 290,
        "-" * 500 + "1",
        "1" + "+1" * 290,
        "hp\x00",
    ],
    ids=lambda it: it[:30],
)
def test_anything_but_bounded_arithmetic_is_a_fault(formula):
    assert [*game_faults(when(formula))] == [IF]


@pytest.mark.parametrize(
    ("formula", "told"),
    [
        ("haet > 1", '"heat"'),
        ("self.defense > 1", '"defence"'),
        ("cuont(foes)", '"count"'),
        ("not-wron", '"not-worn"'),
        ("role == 'snipr'", '"sniper"'),
        ("role == sniper", "'sniper'"),
        ("hp = 1", "=="),
        ("cover > 1", "terrain.cover"),
        ("cost(self, self, 'wlak')", '"walk"'),
        ("target.hp > 1", "no target"),
        ("foes > 1", "a list of units"),
        ("role > 1", "a word"),
        ("hp == 'full'", "a word"),
        ("distance(self, foes)", "a list of units"),
        ("distance(self)", "2 values"),
        ("count(hp)", "a list"),
        ("max(foes)", "a list of numbers"),
        ("terrain.hp", "a terrain"),
        ("any(it.hp for it in centre)", "a place"),
    ],
)
def test_a_fault_says_what_was_meant_or_which_sort_is_wrong(formula, told):
    assert told in game_faults(when(formula))[IF]


@pytest.mark.parametrize(
    ("file", "place", "told"),
    [
        (game({"do": "atack"}), "traits.own.rows.0.do", '"attack"'),
        (game({"do": "attack", "on": "pray"}), "traits.own.rows.0.on", '"prey"'),
        (game({"do": "attack", "on": "centre"}), "traits.own.rows.0.on", "foes"),
        (game({"do": "attack", "prefer": ["neerest"]}), "traits.own.rows.0.prefer.0", '"nearest"'),
        (game({"do": "attack", "prefer": ["most name"]}), "traits.own.rows.0.prefer.0", "a word"),
        (game({"do": "advance", "on": "centre", "where": ["worn"]}), "traits.own.rows.0.where.0", "a place"),
        (game({"do": "advance", "avoid": ["zone"]}), "traits.own.rows.0.avoid.0", '"zones"'),
        (game({"do": "attack", "by": "walk"}), "traits.own.rows.0.by", "leave it out"),
        (game({"do": "say"}), "traits.own.rows.0.says", "missing"),
        (game({"do": "wait", "roll": 1}), "traits.own.rows.0.roll", "[dice]"),
        (game({"do": "wait", "roll": 7}, dice={"d6": 6}), "traits.own.rows.0.roll", "6"),
        (game(trait={"wakes": ["sees-fo"]}), "traits.own.wakes.0", '"sees-foe"'),
        (game(trait={"wakes": ["squadmat"]}), "traits.own.wakes.0", '"squadmate"'),
        (game(trait={"then": "own"}), "traits.own.then", "circle"),
        (game(trait={"draws": {"own": 1}}), "traits.own.draws.own", "cannot draw"),
        (game(stats={"side": 1}), "stats.side", "another"),
        (game(stats={"hp": 0.5}), "stats.hp", "whole number"),
        (game(dice={"move": 6}), "dice.move", "another"),
        (game(terrain={"s": {"costs": "1"}}), "terrain.s.costs", "2 costs"),
        (game(terrain={"s": {"stats": {"n": True}}}, terrain_stats={"n": 1}), "terrain.s.stats.n", "whole"),
        (game(only_if={"cast": "hpp"}), "only_if.cast", '"hp"'),
        (game(turn={"order": ["nearest"]}), "turn.order.0", '"closest-to-a-foe"'),
        (game(turn={"order": ["most d6"]}, dice={"d6": 6}), "turn.order.0", "not thrown"),
        (
            game(victory={"won": "lucky"}, formulas={"lucky": "d6"}, dice={"d6": 6}),
            "victory.won",
            "not thrown",
        ),
        (game(formulas={"a": "b", "b": "a"}), "formulas.b", "own definition"),
        (game(formulas={"f(n)": "f(n)"}), "formulas.f(n)", "own definition"),
        (game(targets={"odd": {"where": ["count(odd) > 1"]}}), "targets.odd.where.0", "own definition"),
        (game(combat={"damage": "damage(target, self)"}), "combat.damage", "own result"),
        (game(combat={"can_harm": "count(foes) > 1"}), "combat.can_harm", "all_foes"),
        (when("blow", formulas={"blow": "target.hp"}), IF, "no target"),
    ],
    ids=lambda it: it if isinstance(it, str) else "",
)
def test_a_fault_is_found_once_at_its_place(file, place, told):
    assert [*(faults := game_faults(file))] == [place]
    assert told in faults[place]


@pytest.mark.parametrize("order", [1, -1])
def test_a_long_chain_of_names_is_a_fault_in_either_order(order):
    formulas = [("f0", "1"), *((f"f{n}", f"f{n - 1} + f{n - 1}") for n in range(1, 200))]
    assert any("20 names" in cause for cause in game_faults(game(formulas=dict(formulas[::order]))).values())


def test_a_game_that_is_too_large_is_not_checked():
    rows = [{"if": "wrong + " * 70 + "1", "do": "wait"}] * 200
    assert [*game_faults(game(*rows))] == [""]


NESTED = "sum(" * 6 + "1" + " for it in grass)" * 6
DOUBLING = {"f0": "1", **{f"f{n}": " + ".join([f"f{n - 1}"] * 9) for n in range(1, 15)}}


@pytest.mark.parametrize(
    ("formula", "told"),
    [
        (NESTED, "too long"),
        ("f14", "too long"),
        ("9 ** 9 ** 9", "a power"),
        ("(9 ** 300) * (9 ** 300)", "too large"),
        ("infinity - infinity", "infinity"),
        ("hp % heat", "remainder"),
        ("distance(self, base)", "missing"),
    ],
    ids=lambda it: it[:20],
)
def test_what_shows_only_in_play_is_refused(formula, told, monkeypatch):
    monkeypatch.setattr("webapp.gamefiles.actor.MOST_WORK", 50_000)
    file = when(formula, formulas=DOUBLING, targets={"grass": {"terrain": "."}})
    with pytest.raises(Refusal, match=told):
        play(battle(file, hero("A1"), orc("B1")))


def test_searching_a_large_board_counts_as_work(monkeypatch):
    monkeypatch.setattr("webapp.gamefiles.actor.MOST_WORK", 100_000)
    file = when("sum(flood(it, self) for it in grass)", targets={"grass": {"terrain": "."}})
    with pytest.raises(Refusal, match="too long"):
        play(battle(file, hero("A1"), orc("B1"), rows=" / ".join([". " * 30] * 30)))


FORMULAS = [
    "heat >= 3",
    "heat > 0 and armoured",
    "armoured or flying",
    "not awake",
    "role == 'sniper'",
    "hp < max_hp",
    "(heat + 1) * 2 > hp",
    "count(friends) >= 2",
    "count(it for it in foes if distance(self, it) <= 1) >= 2",
    "any(it.flying for it in foes)",
    "all(it.hp < 3 for it in foes)",
    "not any(in_range(self, it) for it in foes)",
    "terrain.name == 'forest'",
    "terrain.cover > 0",
    "round > 2",
    "has(self, 'rooted')",
    "moved",
    "hot",
    "alone",
    "dry",
    "not not-worn",
]
ON_TARGETS = [
    "hp <= 2",
    "flying",
    "worn",
    "hot",
    "hp < self.hp",
    "distance(self, target) > 1",
    "damage(self, target) >= 9",
    "not sees(target)",
]
RANKINGS = [
    "least hp",
    "most distance",
    "most attack + heat",
    "most damage(self, target)",
    "most terrain.cover",
    "least cost(self, target)",
]
NAMED = {
    "hot": {"if": "heat >= 3"},
    "alone": {"if": "not foes", "words": "no foe is left"},
    "dry": {"if": "heat", "otherwise": "is soaked"},
}


def sentences():
    units = hero("A1", defence=1, attack=5), orc("B1", range=9), hero("E1", "squire", hp=9)

    def played(row):
        file = game({"do": "attack", **row}, stats=STATS, conditions=NAMED)
        scenario = battle(file, *units, rows="f . . . .")
        return compile_game(file).rows["own"][0].label, scenario

    for formula in FORMULAS:
        label, scenario = played({"if": formula})
        yield f"{formula}\n  {label}\n  {play(scenario).only('wait')['reasons'][0]}"
    for formula in ON_TARGETS:
        label, scenario = played({"where": [formula]})
        kind = "check" if play(scenario).targets else "wait"
        yield f"{formula}\n  {label}\n  {why_not_on(scenario, 'hero', kind).text}"
    for ranking in RANKINGS:
        label, scenario = played({"prefer": [ranking]})
        yield f"{ranking}\n  {label}\n  {play(scenario).only('check')['reasons'][0]}"


def test_formulas_in_words(snapshot):
    assert "\n".join(sentences()) == snapshot
