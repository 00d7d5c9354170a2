"""The samples and the lessons: the TOML files here, in the order of their numbers."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable

from webapp.formats.scenario import Scenario, read_scenario


def _files_in(folder: Traversable) -> dict[str, Traversable]:
    """By file name, less the number and the ending."""
    found = sorted((file for file in folder.iterdir() if file.name.endswith(".toml")), key=str)
    return {file.name.removesuffix(".toml").partition("-")[2]: file for file in found}


def _read_all(folder: Traversable) -> Mapping[str, Scenario]:
    return {name: read_scenario(file.read_bytes(), file.name) for name, file in _files_in(folder).items()}


@cache
def samples() -> Mapping[str, Scenario]:
    return _read_all(files(__name__))


@cache
def lessons() -> Mapping[str, Scenario]:
    return _read_all(files(__name__) / "lessons")


@cache
def lesson_names() -> list[str]:
    """Without loading their rulesets."""
    return list(_files_in(files(__name__) / "lessons"))
