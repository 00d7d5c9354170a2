"""Reading and writing the files that a command names."""

from pathlib import Path

import click

from webapp.formats.model_files import BadFile
from webapp.formats.scenario import Scenario, load_scenario

FILE = click.Path(path_type=Path)


class BadInput(click.ClickException):
    exit_code = 2

    def show(self, file: object = None) -> None:
        click.echo(self.message, err=True)


def load(file: Path) -> Scenario:
    try:
        return load_scenario(file)
    except BadFile as error:
        raise BadInput(str(error)) from None


def save(file: Path, content: str | bytes) -> None:
    try:
        file.write_bytes(content.encode() if isinstance(content, str) else content)
    except OSError as error:
        raise BadInput(f"{file}: cannot be written: {error.strerror}") from None
