"""A roster's rows put into a scenario."""

from collections.abc import Callable, Sequence
from typing import Any

from webapp.engine.model.errors import Fault, KeyPath
from webapp.engine.model.fields import Json
from webapp.formats.fault_locations import value_at
from webapp.formats.model_files import BadFile
from webapp.formats.rosters.entry_lists import RosterList
from webapp.formats.rosters.fault_report import FaultReport
from webapp.formats.rosters.merge import Merge
from webapp.formats.rosters.sheet import RosterSheet
from webapp.formats.scenario import Scenario, check_document
from webapp.formats.sheets import decode_sheet
from webapp.formats.syntax import Unreadable

Check = Callable[[Json], Scenario]


def read_roster(
    scenario: Scenario, path: KeyPath, data: bytes, file_name: str, check: Check = check_document
) -> Scenario:
    entry_list = RosterList(scenario.ruleset, scenario.position, path)
    try:
        sheet = RosterSheet(decode_sheet(data), entry_list)
    except Unreadable as error:
        raise BadFile.unreadable(file_name, error) from None
    merge = Merge(sheet, entry_list)
    _put(entry_list.document_without_defaults, entry_list.document, path, merge.entries)
    report = FaultReport(sheet, merge, entry_list)
    try:
        merged = _checked(entry_list, merge, check)
    except BadFile as error:
        raise BadFile([f"{file_name}{line}" for line in report.lines(error)], error.faults) from None
    if lines := report.lines(BadFile([])):
        raise BadFile([f"{file_name}{line}" for line in lines])
    return merged


def _checked(entry_list: RosterList, merge: Merge, check: Check) -> Scenario:
    """Only the ruleset knows which rows need a reference, as an enemy does a squad, so its faults tell."""
    while True:
        try:
            return check(entry_list.document_without_defaults)
        except BadFile as error:
            if not _fill_sole_choices(entry_list, merge, error.faults):
                raise


def _fill_sole_choices(entry_list: RosterList, merge: Merge, faults: Sequence[Fault]) -> bool:
    """Whether any missing key had only one thing that it could be."""
    has_filled = False
    for fault in faults:
        if fault.path[:-2] == entry_list.path and fault.cause.startswith("is missing"):
            entry, key = value_at(merge.entries, fault.path[-2:-1]), fault.path[-1]
            if key not in entry and len(choices := entry_list.choices((key,))) == 1:
                (entry[key],) = choices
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
