"""The games that are recorded: every sample and lesson, and seeded random battles."""

from functools import cache, partial

from tests.gamefiles.playing import random_game_of
from tests.games.armies.battles import random_armies
from tests.rulesets.focus.dungeons import random_dungeon
from tests.rulesets.pool.encounters import random_encounter
from tests.rulesets.skirmish.skirmishes import random_skirmish
from tests.rulesets.squads.battles import random_battle
from tests.rulesets.voyage.seas import random_sea
from webapp.engine.decisions.bookmarks import Call
from webapp.engine.turns.runner import Runner
from webapp.scenarios import lessons, samples

SEEDS = 60
RANDOM = {
    "squads": random_battle,
    "skirmish": random_skirmish,
    "pool": random_encounter,
    "voyage": random_sea,
    "focus": random_dungeon,
    **{name: partial(random_game_of, name) for name in ("arena", "mechs", "omens")},
    "armies": random_armies,
}
OPENINGS = {"pool": ["deploy"], "voyage": ["spawn-ship"]}


def built_in(ruleset):
    everything = {**samples(), **lessons()}
    return {name: scenario for name, scenario in everything.items() if scenario.position.ruleset == ruleset}


def _play(scenario, rounds):
    position, steps = scenario.position, []
    calls = [*OPENINGS.get(position.ruleset, ()), *["enemy-turn"] * rounds]
    for call in position.lesson.run if position.lesson else calls:
        steps += Runner(scenario.ruleset).run(position, Call.parse(call))
        position = steps[-1].position
    return steps


@cache
def played(ruleset):
    """The steps of each game, by its name."""
    games = {name: _play(scenario, 4) for name, scenario in built_in(ruleset).items()}
    return games | {f"seed {seed}": _play(RANDOM[ruleset](seed), 2) for seed in range(SEEDS)}
