"""The sample scenarios: the TOML files in this folder, in the order of their numbers."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files

from webapp.formats.scenario import Scenario, read_scenario


@cache
def samples() -> Mapping[str, Scenario]:
    """By file name, less the number and the ending."""
    found = sorted((file for file in files(__name__).iterdir() if file.name.endswith(".toml")), key=str)
    return {
        file.name.removesuffix(".toml").partition("-")[2]: read_scenario(file.read_bytes(), file.name)
        for file in found
    }
