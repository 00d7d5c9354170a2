"""A table that corrects the board at random moments."""

from random import Random

from tests.support import MemoryGame, load
from webapp.engine.definition.documents import write_position
from webapp.engine.model.conditions import USUAL_CONDITIONS
from webapp.engine.model.errors import Refusal
from webapp.engine.turns.runner import Runner, answering
from webapp.server.scene import scene_of, selection_of

TOPICS = ("chance", "choice", "report", "damage")


def reloaded(position):
    return load(write_position(position)).position


def actors(game):
    return [*game.ruleset.participants(game.position)]


def random_correction(rng, game):
    position = game.position
    piece = rng.choice([*position.by_id, *actors(game)] or ["nobody"])
    piece = rng.choice([piece, piece, game.view.step.get("focus") or piece])
    at = position.hex_name(rng.randrange(position.board.grid.size))
    condition = rng.choice(list(USUAL_CONDITIONS))
    calls = [f"{verb}:{piece}:{at}" for verb in ("move", "move", "add", "add")]
    calls += [f"{verb}:{piece}:{condition}" for verb in ("mark", "mark", "mark", "unmark", "unmark")]
    calls += [f"wound:{piece}:{rng.randint(1, 3)}", f"heal:{piece}:1", f"remove:{piece}", f"skip:{piece}"]
    return rng.choice(calls)


def meddled_positions(scenario, seed, own_calls, moments=70):
    """Every position that such a table passes through. Each is shown, saved and reloaded on the way."""
    rng, table = Random(seed), MemoryGame(scenario)
    runner = Runner(scenario.ruleset, answering(rng.sample(TOPICS, rng.randint(0, len(TOPICS)))))
    shown = 0
    for _ in range(moments):
        try:
            game = _do_something(rng, table, runner, own_calls)
        except Refusal:
            continue
        assert scene_of(game, ())["step"]["text"]
        assert all(selection_of(game, actor) for actor in actors(game)[:2])
        assert reloaded(game.position) == game.position, game.view.step["text"]
        shown += 1
        yield game.position
    assert shown, "everything was refused"


def _do_something(rng, table, runner, own_calls):
    game = table.game
    if rng.random() < 0.02:
        return table.do(game.next_battle())
    if rng.random() < 0.3:
        return table.run(random_correction(rng, game), runner)
    if game.view.bookmark:
        return table.answer(None, runner)
    if game.cursor.view != game.cursor.tip:
        return table.go("next")
    some = [f"{verb}:{actor}" for verb in ("activate", "activate-squad") for actor in actors(game)[-1:]]
    return table.run(rng.choice(["enemy-turn", "enemy-turn", *some, *own_calls]), runner)
