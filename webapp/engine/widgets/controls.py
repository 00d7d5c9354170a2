"""Buttons and fields that call procedures."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from webapp.engine.widgets import Widget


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
    layout: Literal["list", "row"] = "list"
    """A list has one prominent button a line; a row has small ones side by side."""
    kind: str = "actions"


@dataclass(frozen=True)
class Counter(Widget):
    """A number to type or step. A change calls the procedure with the new number as its last argument."""

    label: str
    value: int
    least: int
    most: int
    procedure: str
    arguments: Sequence[str] = ()
    kind: str = "counter"
