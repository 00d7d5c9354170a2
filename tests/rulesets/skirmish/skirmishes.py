from tests.support import document, load

LINE = ". . . . . . . . . . . ."


def hero(at, name="hero", **keys):
    return {"id": name, "side": "player", "at": at, "hp": 20, **keys}


def foe(at, name="foe", goal="attack", **keys):
    """With Luck 1, the row decides the goal."""
    row = {"attack": "white", "special": "gray", "adventure": "black"}[goal]
    return {"id": name, "side": "enemy", "at": at, "row": row, **keys}


def skirmish_file(*units, rows=LINE, **keys):
    return document("skirmish", rows, *units, **{"rolls": [1, 1], **keys})


def skirmish(*units, **keys):
    return load(skirmish_file(*units, **keys))


def asked(played, topic="choice"):
    return [[option.value for option in q.options] for q in played.questions if q.topic == topic]


def taken(played, unit="foe"):
    (step,) = (step for step in played.of("goal") if step["unit"] == unit)
    return next(row["label"] for row in step["rows"] if row["state"] == "fired")
