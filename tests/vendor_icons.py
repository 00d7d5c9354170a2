"""Copies the chosen game-icons from their npm package, as relative paths round the origin, 40 across."""

import json
import re
import tomllib
from pathlib import Path

from fontTools.pens.recordingPen import RecordingPen
from fontTools.svgLib.path import parse_path

FOLDER = Path("webapp/engine/display/game_icons")
PACKAGE = Path("node_modules/@iconify-json/game-icons/icons.json")
THEIR_SIZE, OUR_SIZE = 512, 40
LETTERS = {"moveTo": "m", "lineTo": "l", "curveTo": "c", "qCurveTo": "q", "closePath": "z", "endPath": ""}


def in_tenths(point):
    """Points are rounded before the steps between them are taken, so that no error adds up."""
    return [round((it / THEIR_SIZE - 0.5) * OUR_SIZE * 10) for it in point]


def relative_path(body):
    parse_path(re.fullmatch(r'<path fill="currentColor" d="([^"]*)"/>', body)[1], pen := RecordingPen())
    path, here, start = "", [0, 0], [0, 0]
    for command, given in pen.value:
        points = [*map(in_tenths, given)]
        steps = [f"{(to - since) / 10:g}" for point in points for to, since in zip(point, here, strict=True)]
        path += LETTERS[command] + " ".join(steps)
        here = points[-1] if points else start if command == "closePath" else here
        start = here if command == "moveTo" else start
    return re.sub(r"\b0\.", ".", path).replace(" -", "-")


if __name__ == "__main__":
    icons = json.loads(PACKAGE.read_text("utf-8"))["icons"]
    chosen = tomllib.loads((FOLDER / "chosen.toml").read_text("utf-8"))
    names = sorted({entry["icon"] for table in chosen.values() for entry in table.values()})
    paths = {name: relative_path(icons[name]["body"]) for name in names}
    (FOLDER / "paths.json").write_text(json.dumps(paths, indent=0) + "\n", "utf-8")
