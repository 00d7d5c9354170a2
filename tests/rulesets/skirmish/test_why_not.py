import re
from functools import partial
from pathlib import Path

import pytest
from hypothesis import example, given, settings

from tests import invariants
from tests.rulesets.skirmish.skirmishes import foe, hero, skirmish, skirmishes
from tests.support import lesson, why_not_on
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
                "C1": ("barred", rules.MOVE_POINTS),
                "A1": ("barred", rules.STACKING),
                "E1": ("picked", None),
                "H1": ("lost", rules.GO_TOWARD),
                "I1": ("barred", rules.GO_TOWARD),
                "J1": ("barred", rules.MOVE_POINTS),
                "K1": ("barred", rules.MOVE_POINTS),
                "L1": ("barred", rules.DOMES),
                "M1": ("barred", rules.MOVE_POINTS),
                "hero": ("picked", rules.GO_TOWARD),
            },
        )
        == snapshot
    )


def test_a_shot_names_the_range_or_what_blocks_it():
    heroes = [hero("A1", "knight"), hero("F1", "mage"), hero("L1", "scout")]
    scenario = skirmish(*heroes, foe("D1", range=3), rows=". b . . . . . . . . . .")
    assert [why_not_on(scenario, subject, "attack").text for subject in ("knight", "scout", "E1")] == [
        "The line of sight from Foe to Knight is blocked by the building on B1.",
        "Scout is 8 hexes from Foe, and the range of Foe is 3.",
        "Foe has the Attack goal, and its first possible option is “Shoot a hero”, so it stays where it is.",
    ]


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
                "adventure:A1": ("barred", rules.MOVE_POINTS),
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


def test_the_special_goal_explains_loot_and_trade():
    loot = [{"at": "D1", "gold": 1}, {"at": "H1", "cards": 1}]
    scenario = skirmish(hero("A1"), foe("F1", goal="special"), loot=loot)
    assert (
        why_not_on(scenario, "loot:D1", "move").text
        == "The loot on H1 is worth 2; the loot on D1 is worth 1."
    )
    assert why_not_on(scenario, "hero", "move").text.endswith("Hero is not trading: no hero is next to it.")


def test_an_ambush_explains_heroes_adventures_and_hexes():
    heroes = [hero("B1", "knight"), hero("A1", "mage", move=0)]
    adventures = [{"at": "E1", "name": "Shrine"}, {"at": "L1", "name": "Well"}]
    scenario = skirmish(*heroes, foe("J1", range=2), adventures=adventures)
    assert [why_not_on(scenario, subject, "move").text for subject in ("mage", "Well", "K1")] == [
        "Mage cannot be ambushed: its move of 0 reaches no open adventure.",
        "No hero that could be ambushed can reach Well next turn.",
        "Shrine is 6 hexes from K1, and the range of Foe is 2.",
    ]


@pytest.mark.parametrize(("answer", "loser"), [(None, "mage"), ("mage", "knight")])
def test_the_loser_of_a_tie_is_told_that_the_players_settled_it(answer, loser):
    scenario = skirmish(hero("A1", "knight"), hero("G1", "mage"), foe("D1"))
    runner = Runner(scenario.ruleset, lambda question: Reply(answer if question.topic == "choice" else None))
    steps = list(runner.run(scenario.position, Call("enemy-turn")))[:3]
    winner = (answer or "knight").title()
    lost = why_not(scenario.ruleset, steps, loser)
    assert (lost.standing, why_not(scenario.ruleset, steps, winner).standing) == ("tied", "picked")
    assert lost.text == (
        f"{winner} and {loser.title()} tie (each has 20 health). "
        f"That is for the players to settle, and it went to {winner}."
    )


def test_open_questions_answer_too():
    heroes = skirmish(hero("A1", "knight"), hero("G1", "mage"), hero("L1", "scout"), foe("D1"))
    assert while_asked(heroes, "mage").text == "Mage is as good as Knight: no test parts them."
    assert while_asked(heroes, "scout").text.startswith("Foe has no route to a free hex next to Scout")
    minion = skirmish(foe("D1", minions=[{"id": "pup"}]))
    assert while_asked(minion, "F1").text == "F1 is 2 hexes from Foe, not next to it."
    routes = skirmish(hero("F2"), foe("B2", move=4), rows=LOOP)
    assert while_asked(routes, "D3", "route").text.endswith("One of the equally good routes to E2 passes D3.")


@pytest.mark.parametrize(
    ("rows", "route", "move", "subject", "ending"),
    [
        (FORK, "least", 7, "D3", "Foe passes through D3 on the way."),
        (FORK, "least", 7, "D1", "Least Path costs 4 move points; the route through D1 costs 7 move points."),
        (FORK, "best", 7, "D3", "1 hex with no cover; the route through D3 enters 4 hexes with no cover."),
        (FORK, "best", 6, "D1", "Going through the cover on D1 to E2 would cost 7 move points; Foe has 6."),
        (
            FORK.replace(". . . - -", "b b b - -"),
            "best",
            7,
            "D1",
            "Best Path has cover 2 at its weakest; the route through D1 has cover 1 at its weakest.",
        ),
        (LOOP, "least", 4, "D3", "but that tie is for the players to settle, and it went to another."),
    ],
)
def test_a_hex_on_another_route_says_why_that_route_lost(rows, route, move, subject, ending):
    scenario = skirmish(hero("F2"), foe("B2", move=move), rows=rows, skirmish={"route": route})
    text = why_not_on(scenario, subject, "move").text
    assert text.startswith(f"Foe does not stop there. {subject} is 3 hexes from Hero, not next to it. ")
    assert text.endswith(ending)


def test_the_acting_order_and_the_melee_are_explained():
    foes = [foe("B1", "orc"), foe("D1", "wolf", "special"), foe("F1", "archer", range=3)]
    scenario = skirmish(hero("C1", "knight"), hero("A1", "mage", hp=30), *foes)
    asked = [("wolf", "goal"), ("wolf", "melee"), ("archer", "melee")]
    assert [why_not_on(scenario, *one).text for one in asked] == [
        "Wolf acts later. Orc is 1st in the white row; Wolf is 1st in the gray row.",
        "Wolf strikes 2nd, as the melee keeps the acting order. "
        "Orc is 1st in the white row; Wolf is 1st in the gray row.",
        "Archer shot this turn, so it takes no part in the melee.",
    ]
    assert why_not_on(scenario, "mage", "attack", nth=2).text == (
        "Orc engaged Knight and is still next to it, so it strikes nobody else."
    )


def test_evened_rows_say_why_a_foe_sits_where_it_does():
    scenario = skirmish(foe("A1", "orc"), foe("B1", "wolf"), foe("C1", "imp"))
    assert why_not_on(scenario, "wolf", "balance", calls=["balance-rows"]).text == (
        "Wolf is 2nd in the acting order, and rows of 1, 1 and 1 put it in the gray row."
    )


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


@settings(max_examples=6)
@given(skirmishes())
def test_every_unit_and_hex_gets_an_answer(scenario):
    invariants.every_unit_and_hex_gets_an_answer(scenario)


@pytest.mark.parametrize(
    "name", [name for name, one in samples().items() if one.position.ruleset == "skirmish"]
)
def test_every_unit_and_hex_of_a_sample_gets_an_answer(name):
    invariants.every_unit_and_hex_gets_an_answer(samples()[name])


@pytest.mark.parametrize(
    ("name", "answer", "wrong", "why"),
    [
        (
            "distance-never-picks",
            "Mage",
            "knight",
            "Mage has 3 health; Knight has 8 health. "
            "Knight is nearer, 1 hex against 3, but distance never picks.",
        ),
        (
            "push-back",
            "D2",
            "guard",
            "Guard has acted without moving off, and two foes cannot stay on one hex.",
        ),
        (
            "push-back",
            "D2",
            "B2",
            "D2 is 1 hex back along Wolf’s path; B2 is 3 hexes back along Wolf’s path.",
        ),
        (
            "walk-before-flying",
            "D2",
            "C3",
            "Harpy does not stop there. D2 can be walked to; C3 would take a flight. "
            "Flying over C3 to D2 would cost 4, but Harpy walks when it can, and walking costs 5.",
        ),
        (
            "least-and-best-path",
            "C3",
            "C1",
            "On the way to E2, Least Path costs 4 move points; the route through C1 costs 7 move points.",
        ),
    ],
)
def test_each_lesson_has_its_answer_and_explains_the_tempting_one(name, answer, wrong, why):
    worked_out, mark = lesson(name)
    assert (worked_out, mark(wrong).is_right, mark(wrong).explanation.text) == (answer, False, why)
    assert mark(answer).is_right


def test_every_rule_has_a_row_in_the_docs():
    page = (Path(__file__).parents[3] / "docs/skirmish.md").read_text(encoding="utf-8")
    defined = [rule for rule in vars(rules).values() if isinstance(rule, Rule)]
    assert sorted(re.findall(r"^\| (\S+) \| (printed|house) \|", page, re.MULTILINE)) == sorted(
        (rule.id, "printed" if rule.is_printed else "house") for rule in defined
    )
