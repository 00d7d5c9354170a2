"""Whatever a rule of Squads or Skirmish changes, some control on a panel sets back."""

from contextlib import suppress
from dataclasses import replace

import pytest

from tests.rulesets.skirmish.skirmishes import foe, hero, skirmish
from tests.rulesets.squads.battles import base, battle, orc
from tests.support import MemoryGame
from webapp.engine.decisions.bookmarks import Call
from webapp.engine.definition.documents import write_position
from webapp.engine.model.errors import Refusal
from webapp.engine.turns.runner import Runner
from webapp.formats.scenario import Scenario, check_document
from webapp.scenarios import samples
from webapp.server.scene import details_of

BOOKKEEPING = {"turn", "round", "acted", "round_begun", "thrown", "rolls", "fallen"}
TURNS = ["enemy-turn"] * 2
GAMES = {
    "squads": [
        (samples()["night-raid"], TURNS),
        (
            battle(hero("A1", hp=3), orc("C1"), bases=[base("D1", "cub", trait="ambush")], trait="ambush"),
            TURNS,
        ),
        (battle(orc("A1"), trait="patrol", squad={"waypoints": ["C1", "A1"]}), TURNS),
        (battle(hero("A1", captures=True), bases=[base("B1", "cub", trait="charge")]), ["move:hero:B1"]),
    ],
    "skirmish": [
        (skirmish(hero("A1", hp=3), foe("B1", minions=[{"id": "pup"}], row="gray")), [*TURNS, "remove:foe"]),
        (
            skirmish(
                hero("A1"),
                foe("C1", goal="special", special={"radius": 2}),
                loot=[{"at": "E1", "gold": 1, "cards": 2}],
            ),
            TURNS,
        ),
        (
            skirmish(
                foe("A1", goal="adventure", gold=2),
                adventures=[{"at": "B1", "pay": 2}, {"at": "C1", "captured_by_heroes": True}],
            ),
            TURNS,
        ),
        (skirmish(foe("A1"), foe("B1", "other"), foe("C1", "third")), ["balance-rows"]),
    ],
}
WRITTEN = {
    "squads": {
        "units": {"on the board", "at", "hp", "awake", "woke", "waypoint"},
        "bases": {"side", "captured", "reserves", "awake", "woke"},
    },
    "skirmish": {
        "units": {"on the board", "at", "hp", "gold", "cards", "special", "minions", "row"}
        | {"owner", "ownerless", "fallen_owner"},
        "adventures": {"captured", "captured_by_heroes"},
        "loot": {"on the board", "gold", "cards"},
        "skirmish": {"luck", "luck_round"},
    },
}


def fields(position):
    """Each value, by its table, its entry's id or hex, and its key."""
    found = {}
    for table, value in write_position(position).items():
        for given in () if table in BOOKKEEPING else value if isinstance(value, list) else [value]:
            entry = given if isinstance(given, dict) else {"": given}
            name = entry.get("id") or entry.get("at")
            found |= {(table, name, key): it for key, it in (entry | {"on the board": True}).items()}
    for key in [key for key in found if key[2] in ("reserves", "minions")]:
        found[key] = [held["id"] for held in found[key]]
    return found


def changes(old, new):
    """A piece that comes or goes is one change, but for a pile of loot, which is put down bit by bit."""
    for table, name, key in old | new:
        is_in_both = (table, name, "on the board") in old.keys() & new.keys()
        is_own = is_in_both or key == "on the board" or (table == "loot" and key != "at")
        if is_own and old.get((table, name, key)) != new.get((table, name, key)):
            yield table, name, key


def calls_in(widget, numbers):
    for action in (*widget.get("actions", ()), *widget.get("beside", ())):
        yield Call(action["procedure"], tuple(action["arguments"]))
    if widget.get("kind") == "numberInput":
        yield from (Call(widget["procedure"], (*widget["arguments"], str(number))) for number in numbers)
    for inner in widget.get("widgets", ()):
        yield from calls_in(inner, numbers)


def offered(ruleset, before, after, name):
    """Dragging it, its health buttons pressed often enough, and whatever the panels hold."""
    game, was = MemoryGame(Scenario(ruleset, after)).game, before.by_id.get(name)
    if was and (now := after.by_id.get(name)):
        yield Call("move", (name, before.hex_name(was.at)))
        yield Call("heal" if was.hp > now.hp else "wound", (name, str(abs(was.hp - now.hp))))
    subjects = [piece.id for piece in (*ruleset.display.tokens(after), *ruleset.display.markers(after))]
    vacated = [piece.at for piece in (*ruleset.display.tokens(before), *ruleset.display.markers(before))]
    for subject in (*subjects, *(f"hex:{at}" for at in vacated)):
        yield from calls_in(details_of(game, subject)["unit"], range(4))


def corrected(ruleset, position, call):
    with suppress(Refusal):
        if call.procedure not in ("activate", "activate-squad", "attack"):
            return list(Runner(ruleset).run(position, call))[-1].position
    return position


def is_set_back(ruleset, before, after, field):
    if field[0] == "loot":  # The foe that took it has to be dragged off, and a pile started, to get at it.
        after = corrected(ruleset, after, Call("move", ("foe", "L1")))
        after = (
            corrected(ruleset, after, Call("loot", (field[1], "gold", "3")))
            if field[2] != "on the board"
            else after
        )
    for call in offered(ruleset, before, after, field[1]):
        position = corrected(ruleset, after, call)
        if fields(position).get(field) == fields(before).get(field):
            return check_document(write_position(position)).position == position
    return False


@pytest.mark.parametrize("name", GAMES)
def test_every_field_that_a_rule_changes_is_set_back_by_some_control(name):
    written = {}
    checked = 0
    for scenario, calls in GAMES[name]:
        ruleset, position = scenario.ruleset, scenario.position
        for call in calls:
            for step in list(Runner(ruleset).run(position, Call.parse(call))):
                before, after = (replace(it, turn=None) for it in (position, step.position))
                for table, entry, key in changes(fields(before), fields(after)):
                    # The Luck's round goes with the Luck, and an earlier round's is of no more use.
                    if key != "luck_round" or before.round == 1:
                        assert is_set_back(ruleset, before, after, (table, entry, key)), (
                            step.text,
                            entry,
                            key,
                        )
                        checked += 1
                    written.setdefault(table, set()).add(key)
                position = step.position
    assert written == WRITTEN[name]
    assert checked
