"""A position written out, to be changed and then checked like any file."""

import copy
from collections.abc import Collection, Iterable, Iterator
from typing import Any

from webapp.editor.shelves import entry_name, label_of, shelves_of
from webapp.engine.documents import write_position
from webapp.engine.editing import wordings_of
from webapp.engine.errors import Fault, Refusal
from webapp.engine.fields import Json
from webapp.engine.position import AnyPosition
from webapp.engine.ruleset import AnyRuleset
from webapp.engine.steps import Step
from webapp.formats.ids import IdMaker
from webapp.formats.places import value_at
from webapp.formats.scenario import BadScenario, check_document

_MOST_FAULTS_TOLD = 4


def tables_in(value: Any) -> Iterator[Json]:
    if isinstance(value, dict):
        yield value
    for inner in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from tables_in(inner)


def editable_document(position: AnyPosition) -> Json:
    """A unit off the board is at full health, so its form has one number for both."""
    document = write_position(position)
    for table in tables_in(document):
        if "at" not in table and "max_hp" in table and table["max_hp"] == table["hp"]:
            del table["max_hp"]
    return document


class Draft:
    def __init__(self, ruleset: AnyRuleset, position: AnyPosition) -> None:
        self.ruleset, self.position = ruleset, position
        self.document = editable_document(position)
        self._before, self._is_secret = copy.deepcopy(self.document), False

    def hexes(self, names: Collection[str]) -> list[int]:
        try:
            places = list(dict.fromkeys(map(self.position.board.grid.parse, names)))
        except ValueError as error:
            raise Refusal(f"{error}.") from None
        self.touch(places)
        return places

    def touch(self, places: Iterable[int]) -> None:
        """Everyone reads an edit's sentence, so one that touches a hidden hex must say nothing of it."""
        self._is_secret |= not set(places).isdisjoint(self.ruleset.display.hidden_hexes(self.position))

    def step(self, text: str) -> Step:
        text = "Changed something that is still hidden." if self._is_secret else text
        try:
            self._give_ids()
            self.ruleset.editing.tidy(self._before, self.document)
        except (TypeError, LookupError, AttributeError):
            pass  # A value is of the wrong shape, which the check is about to put into words.
        try:
            return Step("edit", text, check_document(self.document).position)
        except BadScenario as error:
            raise Refusal(" ".join(map(self._in_words, error.faults[:_MOST_FAULTS_TOLD]))) from None

    def _give_ids(self) -> None:
        tables = [table for table in tables_in(self.document) if "id" in table]
        ids = IdMaker(table["id"] for table in tables)
        for table in tables:
            table["id"] = table["id"] or ids.make(table.get("name") or "unit")

    def _in_words(self, fault: Fault) -> str:
        """By the names that the forms use."""
        owners = (
            entry_name(shelf, fault.path[depth], value_at(self.document, fault.path[: depth + 1]))
            for shelf in shelves_of(self.ruleset)
            if shelf.noun and fault.path[: (depth := len(shelf.path))] == shelf.path and fault.path[depth:]
        )
        key = next((key for key in reversed(fault.path) if isinstance(key, str)), "")
        place = ", ".join([*owners, label_of(key, wordings_of(self.ruleset, self.position)).lower()])
        return f"{place[:1].upper()}{place[1:]}: {fault.cause}".rstrip(".?") + (
            "?" if fault.cause.endswith("?") else "."
        )
