"""Small files in the forms of Virtual Gloomhaven Board and Gloomhaven Secretariat. All in them is made up."""

import json


def act(kind, value="", *under, how=None, **keys):
    """A value such as "+1" or "-1" adjusts a stat."""
    if isinstance(value, str) and value[:1] in ("+", "-"):
        how, value = how or {"+": "plus", "-": "minus"}[value[0]], int(value[1:])
    return {"type": kind, "value": value, "subActions": list(under), **keys} | (
        {"valueType": how} if how else {}
    )


def monster(name="mole", edition="home", **keys):
    normal = [{"level": level, "health": 2 + level, "attack": 1} for level in range(8)]
    elite = [{"level": level, "type": "elite", "health": 4 + level, "attack": 2} for level in range(8)]
    base = {"type": "normal", "movement": 2}
    return {"name": name, "edition": edition, "count": 6, "baseStat": base, "stats": normal + elite} | keys


def deck(name="mole", *actions, edition="home"):
    lines = list(actions) or [act("move", "+0"), act("attack", "+0")]
    card = {"cardId": 901, "initiative": 40, "shuffle": True, "actions": lines}
    return {"name": name, "edition": edition, "abilities": [card]}


def placed(x, y, name="mole", ranks=("normal",) * 3):
    by_party = dict(zip(("twoPlayer", "threePlayer", "fourPlayer"), ranks, strict=True))
    return {"monster": name, "initialX": x, "initialY": y, **by_party}


def overlay(kind, *cells):
    return {"ref": {"type": kind}, "direction": "default", "cells": [list(it) for it in cells]}


def link(here, there, child, kind="stone", **keys):
    ends = dict(zip(("room1X", "room1Y", "room2X", "room2Y"), (*here, *there), strict=True))
    return {"subType": kind, "direction": "default", **ends, "mapTileData": child, **keys}


def tile(ref="b1a", turns=0, overlays=(), monsters=(), doors=()):
    return {"ref": ref, "turns": turns, "overlays": [*overlays], "monsters": [*monsters], "doors": [*doors]}


def board(root, **keys):
    return {
        "id": 1,
        "title": "The root cellar",
        "angle": 0,
        "additionalMonsters": [],
        "mapTileData": root,
    } | keys


START = overlay("starting-location", (0, 0), (0, 1), (0, 2))
FAR_ROOM = tile(
    "b2a", overlays=[overlay("trap", (1, 0))], monsters=[placed(2, 2, ranks=("none", "normal", "elite"))]
)
CELLAR = board(tile(overlays=[START], monsters=[placed(2, 0)], doors=[link((3, 1), (-1, 1), FAR_ROOM)]))
"""Two rooms side by side, with a door on D2."""
MOLES = {"home/monster/mole.json": json.dumps(monster()), "home/monster/deck/mole.json": json.dumps(deck())}


def write_files(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
