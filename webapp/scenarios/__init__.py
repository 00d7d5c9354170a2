"""The samples and the lessons: the TOML files here, in the order of their numbers."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable

from webapp.formats.scenario import Scenario, check_document
from webapp.formats.syntax import parse_toml


def _read_all(folder: Traversable) -> Mapping[str, Scenario]:
    """By file name, less the number and the ending. Guessing their encoding would load 25 MB of models."""
    found = sorted((file for file in folder.iterdir() if file.name.endswith(".toml")), key=str)
    return {
        file.name.removesuffix(".toml").partition("-")[2]: check_document(parse_toml(file.read_text("utf-8")))
        for file in found
    }


@cache
def samples() -> Mapping[str, Scenario]:
    return _read_all(files(__name__))


@cache
def lessons() -> Mapping[str, Scenario]:
    return _read_all(files(__name__) / "lessons")
