"""Tiny games, and positions that hold them."""

import tomllib
from random import Random

from tests.hexes.boards import random_board
from tests.support import document, load
from webapp.engine import adapter
from webapp.gamefiles.compiling import compiled
from webapp.gamefiles.model import GameFile
from webapp.rulesets import game_text

LINE = ". . . . . . . . . . . ."
FIGHT = [{"do": "attack"}, {"do": "advance"}]


def hero(at, name="hero", **keys):
    return {"id": name, "side": "player", "at": at, "hp": 20, **keys}


def orc(at, name="orc", **keys):
    return {"id": name, "side": "enemy", "at": at, **keys}


def game(*rows, trait=(), traits=(), **keys):
    """Its first trait has these rows."""
    own = {"rows": list(rows or FIGHT), **dict(trait)}
    return {"game": 1, "title": "Test", "traits": {"own": own, **dict(traits)}, **keys}


def battle(file, *units, rows=LINE, **keys):
    return load(document("test.toml", rows, *units, game=file, **keys))


def compile_game(file):
    return compiled(adapter(GameFile).validate_python(file))


def game_faults(file):
    return {".".join(map(str, fault.path)): fault.cause for fault in compile_game(file).faults}


def random_units(rng, file, spots):
    cards = {card for trait in file["traits"].values() for card in trait.get("draws", ())}
    traits = [key for key in file["traits"] if key not in cards]

    def stats():
        usual = {
            "hp": rng.randint(1, 6),
            "max_hp": 6,
            "move": rng.randint(0, 4),
            "range": rng.choice([1, 1, 3, [2, 3]]),
            "attack": rng.randint(1, 3),
            "defence": rng.randint(0, 1),
            "flying": rng.random() < 0.2,
        }
        own = {name: rng.randint(0, 3) for name, stat in file.get("stats", {}).items() if type(stat) is int}
        gaits, skills = file.get("movement", {}).get("gaits"), [*file.get("skills", ())]
        if gaits:
            own["gait"] = rng.choice(gaits)
        if skills and rng.random() < 0.4:
            own["skill"] = rng.choice(skills)
        return own | usual

    heroes = [hero(at, f"hero-{at}", **stats()) for at in spots[:2]]
    return heroes + [orc(at, f"orc-{at}", trait=rng.choice(traits), **stats()) for at in spots[2:5]]


def random_game_of(name, seed):
    """A random position of a built-in game."""
    rng, file = Random(seed), tomllib.loads(game_text(name))
    own = "".join(it for it, terrain in file["terrain"].items() if terrain.get("enter") != "none")
    board, spots = random_board(rng, f"......fr#{own.replace('#', '')}", longest=8, least_open=7)
    rows, kinds = board.pop("rows"), [{"id": "wisp", "hp": 1}]
    if file.get("sight", {}).get("by") == "costs":
        board["walls"] = []
    return load(document(name, rows, *random_units(rng, file, spots), kinds=kinds, seed=seed, **board))
