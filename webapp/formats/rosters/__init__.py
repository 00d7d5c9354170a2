"""Any list of tables in a position, such as its units, to and from CSV."""

from webapp.formats.rosters.entry_lists import roster_paths
from webapp.formats.rosters.reading import read_roster
from webapp.formats.rosters.writing import write_roster

__all__ = ["read_roster", "roster_paths", "write_roster"]
