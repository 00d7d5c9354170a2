"""Reading and writing the files that a command names."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from webapp.engine.model.errors import suggest
from webapp.formats.games import game_file_name, read_game
from webapp.formats.model_files import BadFile, parse_path
from webapp.formats.scenario import Scenario, load_scenario
from webapp.formats.spelling import spelled_as
from webapp.gamefiles.model import GameFile
from webapp.rulesets import ruleset_names

FILE = click.Path(path_type=Path)


class BadInput(click.ClickException):
    exit_code = 2

    def show(self, file: object = None) -> None:
        click.echo(self.message, err=True)


@contextmanager
def reading() -> Iterator[None]:
    try:
        yield
    except BadFile as error:
        raise BadInput(str(error)) from None


def load(file: Path) -> Scenario:
    with reading():
        return load_scenario(file)


def named_ruleset(name: str) -> tuple[str, GameFile | None]:
    """A built-in ruleset's name or a game file's path, as the name that a scenario gives it and the game."""
    if (built_in := spelled_as(name, ruleset_names())) in ruleset_names():
        return built_in, None
    if not name.lower().endswith((".toml", ".json")):
        raise BadInput(f'unknown ruleset "{name}"{suggest(name, ruleset_names())}')
    with reading():
        return game_file_name(name), read_game(parse_path(Path(name)))


def save(file: Path, content: str | bytes) -> None:
    try:
        file.write_bytes(content.encode() if isinstance(content, str) else content)
    except OSError as error:
        raise BadInput(f"{file}: cannot be written: {error.strerror}") from None
