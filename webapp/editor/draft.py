"""A position written out, to be changed and then checked like any file."""

import copy
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace

from webapp.editor.sentences import fault_in_words
from webapp.engine.corrections.adding import templates
from webapp.engine.decisions.steps import Step
from webapp.engine.definition.documents import write_position
from webapp.engine.definition.ruleset import AnyRuleset
from webapp.engine.model.errors import Refusal
from webapp.engine.model.fields import Json
from webapp.engine.model.ids import IdMaker
from webapp.engine.model.kinds import follow_kinds
from webapp.engine.model.position import AnyPosition, Unit
from webapp.formats.fault_locations import tables_in
from webapp.formats.model_files import BadFile
from webapp.formats.scenario import Scenario, check_document
from webapp.rulesets import ruleset_for

WHILE_EMPTY = "An empty board. In Edit, paint its terrain and then stamp its pieces."
"""A blank board's description, until its first edit."""
_MOST_FAULTS_TOLD = 4
_UNLESS_MISTYPED = suppress(TypeError, LookupError, AttributeError)
"""The check that follows puts a value of the wrong type into words."""


def scenario_tables(document: Json) -> Iterator[Json]:
    """Not those of its game, whose keys are the designer's own."""
    return tables_in([inner for key, inner in document.items() if key != "game"])


def editable_document(position: AnyPosition) -> Json:
    """A unit off the board is at full health, so its form has one number for both."""
    document = write_position(position)
    for table in scenario_tables(document):
        if "at" not in table and "max_hp" in table and table["max_hp"] == table["hp"]:
            del table["max_hp"]
    return document


class Draft:
    def __init__(self, ruleset: AnyRuleset, position: AnyPosition) -> None:
        self.ruleset, self.position = ruleset, position
        self.document = editable_document(position)
        self._before, self._hidden_touched = copy.deepcopy(self.document), set[str]()

    def hexes(self, names: Collection[str]) -> list[int]:
        try:
            touched = list(dict.fromkeys(map(self.position.board.grid.parse, names)))
        except ValueError as error:
            raise Refusal(f"{error}.") from None
        self.touch(touched)
        return touched

    def touch(self, touched: Iterable[int]) -> None:
        """Everyone reads an edit's sentence, so one that touches a hidden hex must say nothing of it."""
        hidden = set(touched).intersection(self.ruleset.display.hidden_hexes(self.position))
        self._hidden_touched.update(map(self.position.hex_name, hidden))

    def is_secret(self, entry_id: object) -> bool:
        return entry_id in self.ruleset.editing.secret_ids(self.position)

    def step(self, text: str) -> Step:
        try:
            return self.step_to(self.checked().position, text)
        except BadFile as error:
            faults = error.faults[:_MOST_FAULTS_TOLD]
            told = (fault_in_words(self.ruleset, self.position, self.document, fault) for fault in faults)
            raise Refusal(" ".join(told)) from None

    def step_to(self, position: AnyPosition, text: str) -> Step:
        in_view = set(position.board.grid.names) if self._hidden_touched else set()
        in_view -= set(map(position.hex_name, ruleset_for(position).display.hidden_hexes(position)))
        is_secret = self._hidden_touched - in_view
        return Step("edit", "Changed something that is still hidden." if is_secret else text, position)

    def checked(self) -> Scenario:
        """With whatever follows from the change. Raises `BadFile`."""
        if self.document.get("description") == WHILE_EMPTY:
            del self.document["description"]
        with _UNLESS_MISTYPED:
            self._give_ids()
        self.tidy(self.document)
        scenario = check_document(self.document)
        before, after = templates(self.ruleset, self.position), templates(scenario.ruleset, scenario.position)
        if (followed := follow_kinds(scenario.position, before, after)) == scenario.position:
            return scenario
        self.document = editable_document(followed)
        self.tidy(self.document)
        return check_document(self.document)

    def without(self, units: Iterable[Unit]) -> "Draft":
        """What the editor takes off was never in the battle, so it has not fallen."""
        position, touched = self.position, []
        for unit in units:
            position = self.ruleset.unit_hooks.remove(position, position.by_id[unit.id])
            touched.append(unit.at)
        draft = Draft(self.ruleset, replace(position, fallen=self.position.fallen))
        draft.touch(touched)
        return draft

    def tidy_with(self, tidy: Callable[[Json, Json], None]) -> None:
        """It takes the documents from before the edit and from now, as a ruleset's own `tidy` does."""
        with _UNLESS_MISTYPED:
            tidy(self._before, self.document)

    def tidy(self, document: Json) -> None:
        with _UNLESS_MISTYPED:
            self.ruleset.editing.tidy(self._before, document)

    def _give_ids(self) -> None:
        tables = [table for table in scenario_tables(self.document) if "id" in table]
        ids = IdMaker(table[key] for table in tables for key in ("id", "kind") if key in table)
        for table in tables:
            table["id"] = table["id"] or ids.make(table.get("name") or "unit")
