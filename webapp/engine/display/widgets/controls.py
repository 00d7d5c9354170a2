"""Buttons and fields that call procedures."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from webapp.engine.display.widgets.base import Widget


@dataclass(frozen=True)
class Action:
    label: str
    procedure: str
    arguments: Sequence[str] = ()
    note: str = ""
    at: str | None = None
    """Dropping the selected token on this hex calls the action too."""
    pressed: bool | None = None
    """For one of a set of settings: whether it is the one in force."""
    disabled: bool = False


@dataclass(frozen=True)
class Actions(Widget):
    actions: Sequence[Action]
    layout: Literal["list", "row", "grid"] = "list"
    """A list has one prominent button a line; a row has small ones side by side, and a grid two to a line."""
    kind: Literal["actions"] = "actions"


@dataclass(frozen=True)
class NumberInput(Widget):
    """A number to type or step. A change calls the procedure with the new number as its last argument."""

    label: str
    value: int
    least: int
    most: int
    procedure: str
    arguments: Sequence[str] = ()
    kind: Literal["numberInput"] = "numberInput"


@dataclass(frozen=True)
class Naming(Widget):
    """A name to type and one of some choices, which become the procedure's last two arguments."""

    label: str
    procedure: str
    arguments: Sequence[str]
    choices: Sequence[tuple[str, str]]
    """Each a value and its label."""
    kind: Literal["naming"] = "naming"


@dataclass(frozen=True)
class Drawer(Widget):
    """Controls that stay out of the way until they are asked for."""

    widgets: Sequence[Widget]
    beside: Sequence[Action] = ()
    kind: Literal["drawer"] = "drawer"
