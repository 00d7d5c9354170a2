"""Two boards that differ only under a hidden tile look the same in every way."""

from contextlib import suppress
from itertools import permutations

import pytest

from tests.rulesets.pool.encounters import adventurer, crypt, encounter, enemy
from tests.support import MemoryGame, play
from webapp.engine.model.errors import Refusal
from webapp.engine.turns.explaining import query_about, write_explanation
from webapp.formats.picture import draw_step
from webapp.server.scene import scene_of, selection_of
from webapp.study import overlays
from webapp.study.forecast import forecast
from webapp.study.rerun import why_not_at

HEXES = ["F1", "G1", "H1"]
SUBJECTS = ["hero", "guard", "lurker", "Guard", "Warden", "lair", "table:corrections", "site:6"]
SUBJECTS += [f"hex:{column}1" for column in "ACEFGH"]
REFUSED = ["reveal:lai", "hide:G1", "filled:G1:no", "placed:ward:no", "wound:lurke:1", "add:lurker:B1"]
REFUSED += ["add:warden:B1", "place:hero:G1", "activate:lurker", "skip:lurke"]


def boards(mode):
    units, pool = (
        [adventurer("A1"), enemy("C1", "guard", range=3)],
        {"mode": mode, "xp": 6, "numbered": ["D1"]},
    )
    lair = crypt([20], id="lair", hexes=HEXES, entry="H1", require={"name": "Wyrm"})
    secrets = {
        "objectives": [{"id": "warden", "at": "H1"}],
        "special": [{"mark": "Q", "hexes": ["F1"], "ep": 7, "require": {"type": "dragon"}}],
    }
    lurkers = [enemy("G1", "lurker", conditions=["rooted"]) | {"name": "Guard"}]
    return (
        encounter(*units, pool=pool, tiles=[crypt(hexes=HEXES, entry="F1")], rows=". . . . . . . ."),
        encounter(
            *units, *lurkers, pool=pool | secrets, tiles=[lair], rows=". . . . . ~ f .", walls=[HEXES[:2]]
        ),
    )


def told(game):
    ruleset, position = game.ruleset, game.position
    yield scene_of(game, ())
    yield draw_step(ruleset, position, game.view.step)
    queries = [query_about(ruleset, [position], subject) for subject in SUBJECTS]
    for subject, query in zip(SUBJECTS, queries, strict=True):
        yield selection_of(game, subject)
        yield write_explanation(why_not_at(game.history, game.view, subject), position)
        yield overlays.threat(ruleset, position, query).write(position)
    for one, other in permutations(queries[:2] + queries[-4:-2], 2):
        with suppress(Refusal):
            yield overlays.ruler(ruleset, position, one, other).write(position)


def everything(scenario):
    table = MemoryGame(scenario)
    yield forecast(scenario.ruleset, scenario.position).marks
    for call in REFUSED:
        with pytest.raises(Refusal) as refusal:
            table.run(call)
        yield str(refusal.value)
    for call in ("deploy", "enemy-turn"):
        for number in range(len(table.run(call).chapter)):
            yield from told(table.go(number + 1))


@pytest.mark.parametrize("mode", ["clash", "delve", "dungeon"])
def test_nothing_tells_them_apart(mode):
    one, other = (list(everything(board)) for board in boards(mode))
    assert len(one) > 100
    assert one == other


def test_namesakes_are_numbered_once_both_are_in_view():
    labels = [unit.label for unit in play(boards("clash")[1], "reveal:lair").position.enemies]
    assert labels == ["Guard 1", "Guard 2"]
