import re
from functools import partial
from pathlib import Path

import pytest
from hypothesis import example, given, settings

from tests import invariants
from tests.rulesets.skirmish.skirmishes import foe, hero, random_skirmish, skirmish, skirmishes
from tests.support import lesson, outcome, why_not_on
from webapp.engine.decisions.bookmarks import Call, Reply
from webapp.engine.decisions.rules import Rule
from webapp.engine.decisions.why_not import Query
from webapp.engine.turns.explaining import explanation_of, query_about, why_not
from webapp.engine.turns.runner import Runner, answering
from webapp.rulesets.skirmish.model import rules
from webapp.scenarios import samples

FORK = "- - f f f - - / . . ~ ~ . . . / - - . . . - -"
LOOP = "- - . . . - - / . . ~ ~ . . . / - - . . . - -"


def sentences(scenario, expected):
    """Each subject's standing and rule at the move are asserted. The sentences are for a snapshot."""
    answers = {subject: why_not_on(scenario, subject, "move") for subject in expected}
    assert {key: (it.standing, it.rule) for key, it in answers.items()} == expected
    return "".join(f"{subject}: {it.text}\n" for subject, it in answers.items())


def while_asked(scenario, subject, topic="choice"):
    others = {"chance", "choice", "route", "report"} - {topic}
    *_, pause = Runner(scenario.ruleset, answering(others)).run(scenario.position, Call("enemy-turn"))
    (explainer,) = pause.question.explainers
    return explainer(query_about(scenario.ruleset, [pause.position], subject))


def test_each_hero_gets_its_first_failed_test(snapshot):
    heroes = [hero("A1", "knight", hp=1), hero("H1", "ranger", hp=9), hero("D1", "mage", hp=2)]
    heroes += [hero("J1", "scout"), hero("K1", "thief", conditions=["hidden"])]
    scenario = skirmish(*heroes, foe("G1"), rows=". . . . . . . . . D . / - - . . - - - - - - -")
    assert (
        sentences(
            scenario,
            {
                "knight": ("barred", rules.ENGAGE),
                "ranger": ("lost", rules.TARGETS),
                "scout": ("barred", rules.DOMES),
                "thief": ("barred", rules.TARGETS),
                "mage": ("picked", rules.ENGAGE),
            },
        )
        == snapshot
    )


def test_each_hex_gets_its_first_failed_test(snapshot):
    scenario = skirmish(hero("A1"), foe("H1"), rows=". . . . . . . . . ~ . D #")
    assert (
        sentences(
            scenario,
            {
                "C1": ("barred", rules.MOVING),
                "A1": ("barred", rules.STACKING),
                "E1": ("picked", None),
                "H1": ("lost", rules.GO_TOWARD),
                "I1": ("barred", rules.GO_TOWARD),
                "J1": ("barred", rules.MOVING),
                "K1": ("barred", rules.MOVING),
                "L1": ("barred", rules.DOMES),
                "M1": ("barred", rules.MOVING),
                "hero": ("picked", rules.GO_TOWARD),
            },
        )
        == snapshot
    )


def test_a_shot_names_the_range_or_what_blocks_it(snapshot):
    heroes = [hero("A1", "knight"), hero("F1", "mage"), hero("L1", "scout")]
    scenario = skirmish(*heroes, foe("D1", range=3), rows=". b . . . . . . . . . .")
    answers = [why_not_on(scenario, subject, "attack") for subject in ("knight", "scout", "E1")]
    assert [*map(outcome, answers)] == [("barred", "attack-1"), ("barred", "attack-1"), ("barred", "K3")]
    assert [it.text for it in answers] == snapshot


def test_markers_goals_and_options_are_answered(snapshot):
    adventures = [{"at": "A1", "rating": 1}, {"at": "C1", "captured": True}, {"at": "D1", "rating": 8}]
    adventures += [
        {"at": "E1", "pay": 2},
        {"at": "H1", "rating": 4, "name": "Shrine"},
        {"at": "I1", "rating": 6},
    ]
    scenario = skirmish(foe("F1", goal="adventure"), adventures=adventures, loot=[{"at": "G1", "gold": 1}])
    assert (
        sentences(
            scenario,
            {
                "adventure:A1": ("barred", rules.MOVING),
                "adventure:C1": ("barred", rules.VALID_ADVENTURE),
                "adventure:D1": ("barred", rules.VALID_ADVENTURE),
                "adventure:E1": ("barred", rules.PAYMENT_IN_HAND),
                "adventure:I1": ("lost", rules.BEST_ADVENTURE),
                "hex:I1": ("lost", rules.BEST_ADVENTURE),
                "F1": ("barred", rules.ATTEMPT),
                "loot:G1": ("barred", rules.FIRST_OPTION),
                "Attack": ("barred", rules.USUAL_STRIP),
                "Pay for an adventure": ("barred", rules.FIRST_OPTION),
            },
        )
        == snapshot
    )


def test_the_special_goal_explains_loot_and_trade(snapshot):
    loot = [{"at": "D1", "gold": 1}, {"at": "H1", "cards": 1}]
    scenario = skirmish(hero("A1"), foe("F1", goal="special"), loot=loot)
    answers = [why_not_on(scenario, subject, "move") for subject in ("loot:D1", "hero")]
    assert [*map(outcome, answers)] == [("lost", "special-3"), ("barred", "K3")]
    assert [it.text for it in answers] == snapshot


def test_an_ambush_explains_heroes_adventures_and_hexes(snapshot):
    heroes = [hero("B1", "knight"), hero("A1", "mage", move=0)]
    adventures = [{"at": "E1", "name": "Shrine"}, {"at": "L1", "name": "Well"}]
    scenario = skirmish(*heroes, foe("J1", range=2), adventures=adventures)
    answers = [why_not_on(scenario, subject, "move") for subject in ("mage", "Well", "K1")]
    assert [*map(outcome, answers)] == [
        ("barred", "attack-4"),
        ("barred", "attack-4"),
        ("barred", "ambush-hex"),
    ]
    assert [it.text for it in answers] == snapshot


@pytest.mark.parametrize(("answer", "loser"), [(None, "mage"), ("mage", "knight")])
def test_the_loser_of_a_tie_is_told_that_the_players_settled_it(answer, loser, snapshot):
    scenario = skirmish(hero("A1", "knight"), hero("G1", "mage"), foe("D1"))
    runner = Runner(scenario.ruleset, lambda question: Reply(answer if question.topic == "choice" else None))
    steps = list(runner.run(scenario.position, Call("enemy-turn")))[:3]
    winner = (answer or "knight").title()
    lost = why_not(scenario.ruleset, steps, loser)
    assert (lost.standing, why_not(scenario.ruleset, steps, winner).standing) == ("tied", "picked")
    assert lost.text == snapshot


def test_open_questions_answer_too(snapshot):
    heroes = skirmish(hero("A1", "knight"), hero("G1", "mage"), hero("L1", "scout"), foe("D1"))
    minion = skirmish(foe("D1", minions=[{"id": "pup"}]))
    routes = skirmish(hero("F2"), foe("B2", move=4), rows=LOOP)
    asked = [(heroes, "mage"), (heroes, "scout"), (minion, "F1"), (routes, "D3", "route")]
    answers = [while_asked(*one) for one in asked]
    assert [*map(outcome, answers)] == [
        ("tied", "attack-2"),
        ("barred", "attack-2"),
        ("barred", "K6"),
        ("barred", "K13"),
    ]
    assert [it.text for it in answers] == snapshot


@pytest.mark.parametrize(
    ("rows", "route", "move", "subject", "rule"),
    [
        pytest.param(FORK, "least", 7, "D3", "attack-2", id="on the way"),
        pytest.param(FORK, "least", 7, "D1", "K13", id="dearer"),
        pytest.param(FORK, "best", 7, "D3", "K15", id="more exposed"),
        pytest.param(FORK, "best", 6, "D1", "K15", id="beyond its move"),
        pytest.param(FORK.replace(". . . - -", "b b b - -"), "best", 7, "D1", "K15", id="weaker cover"),
        pytest.param(LOOP, "least", 4, "D3", "K13", id="tied"),
    ],
)
def test_a_hex_on_another_route_says_why_that_route_lost(rows, route, move, subject, rule, snapshot):
    scenario = skirmish(hero("F2"), foe("B2", move=move), rows=rows, skirmish={"route": route})
    answer = why_not_on(scenario, subject, "move")
    assert outcome(answer) == ("barred", rule)
    assert answer.text == snapshot


def test_the_acting_order_and_the_melee_are_explained(snapshot):
    foes = [foe("B1", "orc"), foe("D1", "wolf", "special"), foe("F1", "archer", range=3)]
    scenario = skirmish(hero("C1", "knight"), hero("A1", "mage", hp=30), *foes)
    asked = [("wolf", "goal"), ("wolf", "melee"), ("archer", "melee"), ("mage", "attack", 2)]
    answers = [why_not_on(scenario, *one) for one in asked]
    assert [*map(outcome, answers)] == [
        ("lost", "K1"),
        ("lost", "K17"),
        ("barred", "stray-melee"),
        ("barred", "K17"),
    ]
    assert [it.text for it in answers] == snapshot


def test_evened_rows_say_why_a_foe_sits_where_it_does(snapshot):
    scenario = skirmish(foe("A1", "orc"), foe("B1", "wolf"), foe("C1", "imp"))
    answer = why_not_on(scenario, "wolf", "balance", calls=["balance-rows"])
    assert outcome(answer) == ("unconcerned", "spare-places")
    assert answer.text == snapshot


def _costs(position, unit, flying, start=None):
    """By relaxing every link until nothing changes, which shares no code with the search."""
    board, blocked = position.board, () if flying else {other.at for other in position.foes_of(unit)}
    best, before = {unit.at if start is None else start: 0}, None
    while best != before:
        before = dict(best)
        for here, spent in before.items():
            for near in board.links[here]:
                if board.terrain(near).admits(flying) and near not in blocked:
                    cost = spent + (1 if flying else board.terrain(near).cost)
                    best[near] = min(cost, best.get(near, cost))
    return best


def _claims(text, position, unit, is_flight):
    """Each number that the text states, beside the true one."""
    parse, by_label = position.board.grid.parse, {one.label: one for one in position.units}
    costs = partial(_costs, position, unit)
    hex_, who = r"\b([A-Z]\d+)", r"((?:Hero|Foe) [A-Z]\d+|Pup)"

    def place(name):
        return by_label[name].at if name in by_label else parse(name)

    for name, cost, move in re.findall(rf"(?<!Hero ){hex_},? is (\d+) move points? away.*?has (\d+)", text):
        yield "reach", (int(cost), int(move)), (costs(unit.flying)[parse(name)], unit.move)
    for name, cost in re.findall(rf"(?<!through ){hex_} costs (\d+)", text):
        at, walk = parse(name), costs(False)
        yield "cost", int(cost), walk[at] if walk.get(at, 99) <= unit.move else costs(True)[at]
    for name in re.findall(rf"has no route to {hex_}:", text):
        yield "no route", parse(name) in costs(unit.flying), False
    for one, far, other in re.findall(r"((?:Hero )?[A-Z]\d+) is (\d+) hex(?:es)? from ([\w ]+),", text):
        yield "distance", int(far), position.distance(place(one), place(other))
    for name, health in re.findall(rf"{who} has (\d+) health", text):
        yield "health", int(health), by_label[name].hp
    for to, least, via, cost in re.findall(rf"to {hex_}, Least Path costs (\d+).*?{hex_} costs (\d+)", text):
        out, onward = costs(is_flight), costs(is_flight, parse(via))
        yield "least", int(least), out[parse(to)]
        yield "detour", int(cost) >= out[parse(via)] + onward[parse(to)] > int(least), True


def _stated(scenario):
    """The claims in the answers on every hex and hero, at each goal and each move."""
    for step in Runner(scenario.ruleset).run(scenario.position, Call("enemy-turn")):
        if step.kind == "goal":
            before, unit = step.position, step.position.by_id[step.unit]
        if step.kind in ("goal", "move"):
            queries = [Query(before.hex_name(at), at=at) for at in range(before.board.grid.size)]
            for one in [*queries, *(Query(it.label, it.id, it.at) for it in before.players)]:
                text = explanation_of(scenario.ruleset, [step], one).text
                yield from ((text, *claim) for claim in _claims(text, before, unit, step.facts.get("flew")))


def test_the_numbers_in_every_answer_are_true():
    checked = set()

    @settings(max_examples=30)
    @given(skirmishes())
    @example(skirmish(hero("C1", "hero-C1"), foe("A1", "foe-A1")))
    def check(scenario):
        for text, kind, said, true in _stated(scenario):
            assert said == true, (kind, text)
            checked.add(kind)

    check()
    assert checked == {"reach", "cost", "no route", "distance", "health", "least", "detour"}


def test_every_unit_and_hex_gets_an_answer():
    assert invariants.kinds_answered(map(random_skirmish, range(6))) == {"move", "attack", "deploy"}


@pytest.mark.parametrize(
    "name", [name for name, one in samples().items() if one.position.ruleset == "skirmish"]
)
def test_every_unit_and_hex_of_a_sample_gets_an_answer(name):
    assert invariants.every_unit_and_hex_gets_an_answer(samples()[name]) >= {"move", "attack"}


@pytest.mark.parametrize(
    ("name", "answer", "wrong", "standing", "rule"),
    [
        ("distance-never-picks", "Mage", "knight", "lost", "K5"),
        ("push-back", "D2", "guard", "barred", "K10"),
        ("push-back", "D2", "B2", "lost", "K10"),
        ("walk-before-flying", "D2", "C3", "lost", "K11"),
        ("least-and-best-path", "C3", "C1", "barred", "K13"),
    ],
)
def test_each_lesson_has_its_answer_and_explains_the_tempting_one(
    name, answer, wrong, standing, rule, snapshot
):
    worked_out, grade = lesson(name)
    assert (worked_out, grade(answer).is_right, grade(wrong).is_right) == (answer, True, False)
    assert outcome(grade(wrong).explanation) == (standing, rule)
    assert grade(wrong).explanation.text == snapshot


def test_every_rule_has_a_row_in_the_docs():
    page = (Path(__file__).parents[3] / "docs/skirmish.md").read_text(encoding="utf-8")
    defined = [rule for rule in vars(rules).values() if isinstance(rule, Rule)]
    assert sorted(re.findall(r"^\| (\S+) \| (printed|house) \|", page, re.MULTILINE)) == sorted(
        (rule.id, "printed" if rule.is_printed else "house") for rule in defined
    )
