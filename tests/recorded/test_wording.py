"""What the recorded games say. After rewording, read the diff that `--snapshot-update` makes."""

import re

import pytest

from tests.recorded.games import RANDOM, built_in, played
from tests.support import MemoryGame
from webapp.engine.decisions.steps import write_step
from webapp.engine.turns.explaining import why_not
from webapp.server.scene import details_of, scene_of


def by_game(lines_of_each):
    return "\n".join("\n".join([f"# {name}", *lines, ""]) for name, lines in lines_of_each)


def sentences(steps):
    for step in map(write_step, steps):
        yield f"{step['text']} [{' '.join(rule['id'] for rule in step.get('rules', ()))}]".removesuffix(" []")
        yield from (f"  {reason}" for reason in step.get("reasons", ()))


@pytest.mark.parametrize("ruleset", RANDOM)
def test_steps(ruleset, snapshot):
    assert by_game((name, sentences(steps)) for name, steps in played(ruleset).items()) == snapshot


def answers(ruleset, steps, seen):
    """Of the answers that differ only in names and numbers, the first."""
    for count, step in enumerate(steps, 1):
        position = step.position
        labels = {it.id: it.label for it in (*ruleset.tokens(position), *ruleset.display.markers(position))}
        hexes = [f"hex:{name}" for name in position.board.grid.names[count % 5 :: 5]]
        for subject in [*labels, *hexes]:
            answer = why_not(ruleset, steps[:count], subject)
            if (shape := re.sub(r"[A-Z]\w*|[\d\s]", "", answer.text)) not in seen:
                seen.add(shape)
                rule = answer.rule and answer.rule.id
                yield f"{step.kind} {subject}: {answer.text} [{answer.standing} {rule}]"


@pytest.mark.parametrize("name", RANDOM)
def test_why_not(name, snapshot):
    ruleset, seen = RANDOM[name](0).ruleset, set()
    games = list(played(name).items())[:20]
    assert by_game((game, answers(ruleset, steps[:25], seen)) for game, steps in games) == snapshot


def words(shown):
    if isinstance(shown, dict):
        shown = [
            value
            for key, value in shown.items()
            if key not in ("kind", "marks", "arguments", "procedure", "layout", "tone")
        ]
    if isinstance(shown, list):
        return " | ".join(filter(None, map(words, shown)))
    return shown if isinstance(shown, str) else ""


def panels(scenario):
    table = MemoryGame(scenario)
    for game in (table.game, table.run("enemy-turn") and table.go("last")):
        scene = scene_of(game, ())
        yield from map(words, [*scene["panels"], *scene["order"]])
        for piece in scene["tokens"] + scene["markers"]:
            yield from (words(details_of(game, piece["id"])[key]) for key in ("unit", "trait", "squad"))


@pytest.mark.parametrize("ruleset", RANDOM)
def test_panels(ruleset, snapshot):
    games = ((name, one) for name, one in built_in(ruleset).items() if not one.position.lesson)
    assert by_game((name, dict.fromkeys(panels(scenario))) for name, scenario in games) == snapshot
