"""Any list of tables in a position, such as its units, from a spreadsheet and to CSV."""

from webapp.formats.rosters.choices import NEW_STAT, RosterChoices
from webapp.formats.rosters.entry_lists import roster_paths
from webapp.formats.rosters.fault_report import BadRoster
from webapp.formats.rosters.reading import read_roster
from webapp.formats.rosters.writing import write_roster

__all__ = ["NEW_STAT", "BadRoster", "RosterChoices", "read_roster", "roster_paths", "write_roster"]
