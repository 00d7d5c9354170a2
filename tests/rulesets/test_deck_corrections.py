"""Pool and Voyage: whatever a rule can change, a player can set back with the controls on the page."""

from dataclasses import replace

import pytest

from tests.rulesets.pool.encounters import RATS, THUG, adventurer, chip, clash, crypt, delve, dungeon
from tests.rulesets.voyage.seas import brig, drowned, duel, foe, reaver, sea
from tests.support import MemoryGame, load, play
from webapp.engine.decisions.bookmarks import Call
from webapp.engine.definition.documents import write_position
from webapp.engine.model.errors import Refusal
from webapp.engine.turns.runner import Runner
from webapp.formats.scenario import Scenario
from webapp.scenarios import samples
from webapp.server.scene import details_of, scene_of

BOOKKEEPING = {
    "turn",
    "round",
    "acted",
    "round_begun",
    "thrown",
    "rolls",
    "fallen",
    "fallen_on_deck",
    "spawned",
}
"""Whose turn it is, the dice, who can be brought back and which ids are used up. No table has these."""
LATER = [drowned(count=2), drowned("siren", act=2), reaver(count=2)]


def state(position):
    """By path, with each list of entries keyed by id where it has them."""

    def leaves(value, path):
        if isinstance(value, list) and all(isinstance(it, dict) for it in value):
            value = {it.get("id", index): it for index, it in enumerate(value)}
            yield from ((((*path, "*"), key), True) for key in value)
            for key, entry in value.items():
                yield from (((field, (key, at)), it) for (field, at), it in leaves(entry, (*path, "*")))
        elif isinstance(value, dict) and path not in (("purse",), ("deployment",)):
            for key in value.keys() - BOOKKEEPING:
                yield from leaves(value[key], (*path, key))
        else:
            yield (path, None), sorted(value, key=str) if isinstance(value, list) else value

    return dict(leaves(write_position(position), ()))


def written(before, after):
    """The fields that differ, leaving out those of an entry that came or went."""
    old, new = state(before), state(after)
    changed = {key for key in old.keys() & new.keys() if old[key] != new[key]}
    changed |= {key for key in old.keys() ^ new.keys() if key[0][-1] == "*" or key[1] is None}
    return {".".join(path) for path, _ in changed}


def controls(scenario):
    """Every procedure and leading arguments that some button or counter offers."""

    def found(value):
        if isinstance(value, dict) and value.get("procedure"):
            yield ":".join([value["procedure"], *value["arguments"]])
        for inner in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
            yield from found(inner)

    game, position = MemoryGame(scenario).game, scenario.position
    hexes = [f"hex:{name}" for name in position.board.grid.names]
    subjects = ["table:corrections", *position.by_id, *getattr(position, "all_enemies", ()), *hexes]
    return set(found([scene_of(game, ()), *(details_of(game, it) for it in subjects)]))


def after(scenario, *calls):
    return Scenario(scenario.ruleset, play(scenario, *calls).position)


def at_step(scenario, call, kind):
    steps = Runner(scenario.ruleset).run(scenario.position, Call.parse(call))
    return Scenario(scenario.ruleset, next(step.position for step in steps if step.kind == kind))


BEAST = {"type": "beast"}
CASES = [
    (sea(brig("A1"), cards=LATER), ["next-act"], ["act:1"]),
    (sea(brig("A1"), cards=LATER), ["ship-deck:mixed"], ["ship-deck:separate"]),
    (sea(brig("A1"), cards=LATER), ["spawn-on-deck:brig"], ["remove:drowned-1", "discards:drowned:0"]),
    (sea(brig("A1"), voyage={"spawns": ["E1"]}), ["spawn-ship"], ["remove:reaver-1"]),
    (sea(brig("A1", "d1"), cards=LATER), ["wound:d1:9"], ["put-aboard:d1:brig"]),
    (sea(brig("A1", "d1")), ["wound:d1:1"], ["heal:d1:1"]),
    (sea(brig("A1", "d1")), ["wound:brig:99"], ["add:brig:A1", "put-aboard:d1:brig"]),
    (sea(brig("A1"), foe("C1"), cards=LATER, voyage={"ship_deck": "mixed"}), ["wound:foe:9"], ["add:foe:C1"]),
    (duel(foe("A1"), brig("C1"), rolls="damage"), ["enemy-turn"], ["heal:brig:1"]),
    (duel(foe("A1", "ne"), brig("J1"), rolls="move", destination="E1"), ["enemy-turn"], ["face:foe:ne"]),
    (duel(foe("A1"), brig("J1"), rolls="move", destination="E1"), ["enemy-turn"], ["place:foe:A1"]),
    (duel(foe("A1"), brig("J1"), rolls="move", destination="B1"), ["enemy-turn"], ["add:foe:A1", "agenda:0"]),
    (clash(5), ["deploy"], ["remove:wolf-1", "defeated:rat:0", "xp:5"]),
    (after(clash(5), "deploy"), ["wound:wolf-1:9"], ["add:wolf-1:E1"]),
    (after(clash(5), "deploy"), ["wound:hero:99"], ["add:hero:A1"]),
    (delve(10, crypt()), ["reveal:crypt"], ["hide:crypt"]),
    (delve(0, crypt(revealed=True)), ["deploy"], ["filled:crypt:no", "xp:0"]),
    (dungeon(0, objectives=[{"id": "warden", "at": "H1"}]), ["deploy"], ["placed:warden:no", "xp:0"]),
    (
        after(dungeon(0, objectives=[{"id": "warden", "at": "H1"}]), "deploy"),
        ["wound:warden:9"],
        ["add:warden:H1"],
    ),
]
IN_A_DEPLOYMENT = {"deployment", "purse", "chips.*.aside"}


@pytest.mark.parametrize(("scenario", "played", "corrections"), CASES)
def test_a_correction_sets_it_back(scenario, played, corrections):
    now = after(scenario, *played)
    assert written(scenario.position, now.position)
    for call in corrections:
        offered = controls(now)
        assert call.startswith("place:") or {call, call.rpartition(":")[0]} & offered, call
        now = after(now, call)
        assert load(write_position(now.position)).position == now.position
    assert state(now.position) == state(scenario.position)


def test_a_deployment_is_corrected_while_it_is_under_way():
    scenario = clash(6, chips=[THUG, RATS], require=BEAST)
    now = at_step(scenario, "deploy", "set-aside")
    assert written(scenario.position, now.position) == IN_A_DEPLOYMENT
    assert {"ep", "stop-deploying", "set-aside:thug"} <= controls(now)
    assert after(now, "set-aside:thug:0").position.chips == scenario.position.chips
    assert [step["name"] for step in play(now, "ep:1", "deploy").of("deploy")] == ["Rat"]
    assert after(now, "stop-deploying").position == scenario.position


@pytest.mark.parametrize(
    ("name", "calls"),
    [
        ("wolves-at-the-mill", ["deploy"]),
        ("the-salt-mine", ["reveal:gallery", "reveal:brine-pool"]),
        ("the-bell-crypt", ["deploy"]),
        ("the-lantern-strait", ["ship-deck:mixed", "spawn-ship", "next-act", "spawn-on-deck:petrel"]),
    ],
)
def test_no_rule_writes_a_field_that_has_no_correction(name, calls):
    corrected = IN_A_DEPLOYMENT.union(
        *(written(it.position, after(it, *run).position) for it, run, _ in CASES)
    )
    ruleset, position, fields = samples()[name].ruleset, samples()[name].position, set()

    def run(call):
        nonlocal position
        for step in Runner(ruleset).run(position, Call.parse(call)):
            fields.update(written(position, step.position))
            position = step.position

    for call in [*calls, "enemy-turn", "enemy-turn", "enemy-turn"]:
        run(call)
    for enemy in list(getattr(position, "all_enemies", None) or [unit.id for unit in position.enemies]):
        run(f"wound:{enemy}:99")
    assert len(fields) > 4
    assert fields <= corrected


def test_the_button_names_its_act_so_a_second_tap_does_nothing():
    scenario = sea(brig("A1"), cards=LATER)
    panels = scene_of(MemoryGame(scenario).game, ())["panels"]
    button = panels[0]["widgets"][1]["actions"][-1]
    call = ":".join([button["procedure"], *button["arguments"]])
    once = after(scenario, call)
    assert once.position == after(scenario, "next-act").position
    with pytest.raises(Refusal):
        play(once, call)


def test_a_particular_card_comes_out_of_its_pile_and_acts():
    played = play(
        sea(brig("A1"), cards=LATER), "put-aboard:siren:brig", "add:reaver:J1", "act:2", "enemy-turn"
    )
    assert played.position.voyage.deck == ("drowned", "drowned", "reaver")
    assert played.units("roll") == ["siren-1", "reaver-1"]


def test_a_face_that_is_added_takes_its_chip():
    assert play(clash(0), "add:wolf:C1", "remove:wolf-1").position.chips[0].defeated == 1


def test_the_end_of_a_battle_leaves_no_enemy_among_the_fallen():
    played = play(clash(6), "deploy", "wound:wolf-1:9", "wound:hero:99", "end-battle")
    assert [unit.id for unit in played.position.fallen] == ["hero"]


def test_a_fallen_enemy_keeps_its_id_through_a_later_deployment():
    played = play(clash(5), "deploy", "wound:wolf-1:9", "deploy", "add:wolf-1:J1", "enemy-turn")
    assert sorted(played.units("order")) == ["wolf-1", "wolf-2"]
    assert played.position.chips[0].defeated == 0


def test_a_tile_is_hidden_again_in_the_middle_of_its_deployment():
    scenario = delve(10, crypt())
    assert after(at_step(scenario, "reveal:crypt", "deploy"), "hide:crypt").position == scenario.position


def test_chips_that_share_a_face_are_told_apart():
    scenario = clash(0, chips=[RATS, chip("Rat beast", "Hag fey")])
    assert [it.defeated for it in after(scenario, "defeated:rat#2:1").position.chips] == [0, 1]


@pytest.mark.parametrize(
    ("scenario", "call"),
    [
        *((sea(brig("A1", "d1"), foe("C1")), call) for call in ("act:0", "act:4", "discards:drowned:1")),
        *(
            (sea(brig("A1", "d1"), foe("C1")), f"put-aboard:{it}")
            for it in ("drowned:brig", "d1:brig", "x:brig")
        ),
        *(
            (sea(brig("A1"), foe("C1"), cards=LATER), f"put-aboard:{it}")
            for it in ("reaver:brig", "siren:foe")
        ),
        (sea(brig("A1")), "discards:reaver:1"),
        *(
            (clash(0), call)
            for call in ("defeated:rat:10", "defeated:x:1", "ep:1", "stop-deploying", "placed:x:no")
        ),
        *((delve(0, crypt()), call) for call in ("hide:crypt", "filled:crypt:yes")),
        (delve(0, crypt(revealed=True), units=[adventurer("C1", "mage")]), "hide:crypt"),
        (delve(0, crypt(revealed=True)), "filled:crypt:maybe"),
    ],
)
def test_a_correction_that_cannot_be_made_is_refused(scenario, call):
    with pytest.raises(Refusal):
        play(scenario, call)


def test_an_agenda_can_be_set_to_any_number():
    scenario = sea(brig("A1"))
    assert after(scenario, "agenda:7").position.voyage == replace(scenario.position.voyage, agenda=7)
