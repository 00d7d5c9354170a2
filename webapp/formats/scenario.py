"""Reads a scenario file into a position, or says everything that is wrong with it."""

from dataclasses import dataclass
from pathlib import Path

from webapp.engine.errors import Fault, suggest
from webapp.engine.fields import Json
from webapp.engine.position import FORMAT, AnyPosition
from webapp.engine.ruleset import AnyRuleset
from webapp.engine.terrain import Landscape, build_board
from webapp.formats import syntax
from webapp.formats.places import describe_path, find_line
from webapp.formats.shape import Salvage
from webapp.rulesets import load_ruleset, ruleset_names

_MOST_LOCATED = 25


@dataclass(frozen=True)
class Scenario:
    ruleset: AnyRuleset
    position: AnyPosition


class BadScenario(Exception):
    def __init__(self, messages: list[str]) -> None:
        super().__init__("\n".join(messages))
        self.messages = messages


def load_scenario(path: Path) -> Scenario:
    try:
        with path.open("rb") as file:
            data = file.read(syntax.LARGEST_FILE + 1)
    except OSError as error:
        raise BadScenario([f"{path}: cannot be read: {error.strerror}"]) from None
    return read_scenario(data, str(path))


def read_scenario(data: bytes, file_name: str) -> Scenario:
    try:
        text = syntax.decode(data)
        document = syntax.parse(text)
    except syntax.Unreadable as error:
        raise BadScenario([_message(file_name, error.line, str(error))]) from None
    scenario, faults = _check(document)
    if scenario and not faults:
        return Scenario(scenario.ruleset, scenario.ruleset.set_up(scenario.position))
    lines = [find_line(text, fault) if index < _MOST_LOCATED else None for index, fault in enumerate(faults)]
    located = sorted(zip(lines, faults, strict=True), key=lambda pair: pair[0] or len(text))
    raise BadScenario(
        [
            _message(file_name, line, f"{describe_path(document, fault.path)}: {fault.cause}")
            for line, fault in located
        ]
    )


def _message(file_name: str, line: int | None, text: str) -> str:
    message = f"{file_name}, line {line}: {text}" if line else f"{file_name}: {text}"
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in message)


def _check(document: Json) -> tuple[Scenario | None, list[Fault]]:
    if faults := _header_faults(document):
        return None, faults
    ruleset = load_ruleset(document["ruleset"])
    ground = Salvage({key: document[key] for key in ("board", "terrain") if key in document})
    landscape = ground.validate(Landscape)
    board, board_faults = build_board(landscape, ruleset.terrain) if landscape else (None, [])
    ground.add(board_faults)
    if board is None:
        return None, ground.faults
    rest = Salvage({**document, **ground.document, "terrain": ground.document.get("terrain", {})})
    if position := rest.validate(ruleset.position_type, context=board):
        rest.add(ruleset.faults(position))
    return position and Scenario(ruleset, position), ground.faults + rest.faults


def _header_faults(document: Json) -> list[Fault]:
    faults = []
    version, name = document.get("format"), document.get("ruleset")
    if type(version) is int and version > FORMAT:
        faults.append(
            Fault(("format",), f"format {version} needs a newer Hexplain; this one reads format {FORMAT}")
        )
    elif type(version) is not int or version != FORMAT:
        found = "is missing" if version is None else f"is {version!r}"
        faults.append(Fault(("format",), f"{found}; it should be the whole number {FORMAT}, without quotes"))
    if name not in ruleset_names():
        problem = "is missing" if name is None else f'unknown ruleset "{name}"'
        faults.append(Fault(("ruleset",), problem + suggest(str(name or ""), ruleset_names())))
    return faults
