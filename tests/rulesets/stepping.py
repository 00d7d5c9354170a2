from tests.support import MemoryGame


def at_step(scenario, kind):
    """A table that has stepped to the first step of this kind in an enemy turn."""
    table = MemoryGame(scenario)
    game = table.run("enemy-turn")
    while game.view.step["kind"] != kind:
        game = table.go("next")
    return table
