"""A roster's rows put into a scenario."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from webapp.engine.model.errors import Fault, KeyPath
from webapp.engine.model.fields import Json
from webapp.formats.fault_locations import value_at
from webapp.formats.model_files import BadFile, reading_file
from webapp.formats.rosters.cells import read_cell
from webapp.formats.rosters.choices import RosterChoices
from webapp.formats.rosters.entry_lists import RosterList
from webapp.formats.rosters.fault_report import FaultReport
from webapp.formats.rosters.merge import Merge
from webapp.formats.rosters.sheet import RosterSheet
from webapp.formats.scenario import Scenario, check_document
from webapp.formats.sheets import Sheet

Check = Callable[[Json], Scenario]


class ReadRoster(NamedTuple):
    scenario: Scenario
    columns_left_out: list[str]
    rows_left_out: list[int]


def read_roster(
    scenario: Scenario,
    path: KeyPath,
    sheet: Sheet,
    file_name: str,
    choices: RosterChoices,
    check: Check = check_document,
) -> ReadRoster:
    entry_list = RosterList(scenario.ruleset, scenario.position, path)
    with reading_file(file_name):
        roster = RosterSheet(sheet, entry_list, choices)
    merge = Merge(roster, entry_list)
    _put(entry_list.document_without_defaults, entry_list.document, path, merge.entries)
    report, missing = FaultReport(roster, merge, entry_list), _values_of(choices.missing, entry_list)
    try:
        merged = _checked(entry_list, merge, missing, check)
    except BadFile as error:
        raise report.refusal(error, file_name) from None
    if (refusal := report.refusal(BadFile([]), file_name)).messages:
        raise refusal
    return ReadRoster(merged, roster.columns_left_out, roster.rows_left_out)


def _values_of(cells: Mapping[str, str], entry_list: RosterList) -> Json:
    values: Json = {}
    for key, cell in cells.items():
        try:
            values |= {key: read_cell(cell, entry_list.schema.inside(key))} if cell else {}
        except ValueError as error:
            raise BadFile([f"{key}: {error}"]) from None
    return values


def _checked(entry_list: RosterList, merge: Merge, missing: Json, check: Check) -> Scenario:
    """Only the ruleset knows which rows need a reference, as an enemy does a squad, so its faults tell."""
    while True:
        try:
            return check(entry_list.document_without_defaults)
        except BadFile as error:
            if not _fill_in_missing(entry_list, merge, missing, error.faults):
                raise


def _fill_in_missing(entry_list: RosterList, merge: Merge, missing: Json, faults: Sequence[Fault]) -> bool:
    """Whether any missing key had a value from the user, or only one thing that it could be."""
    has_filled = False
    for fault in faults:
        if fault.path[:-2] == entry_list.path and fault.cause.startswith("is missing"):
            entry, key = value_at(merge.entries, fault.path[-2:-1]), str(fault.path[-1])
            values = [missing[key]] if key in missing else list(entry_list.choices((key,)))
            if key not in entry and len(values) == 1:
                (entry[key],) = values
                has_filled = True
    return has_filled


def _put(holder: Any, with_defaults: Any, path: KeyPath, entries: list[Json]) -> None:
    """A table on the way may have been left out, if it held only defaults."""
    key, *rest = path
    if not rest:
        holder[key] = entries
        return
    if value_at(holder, (key,)) is None:
        holder[key] = with_defaults[key] if isinstance(with_defaults[key], list) else {}
    _put(holder[key], with_defaults[key], tuple(rest), entries)
