"""What the user has said about a roster. Whatever is None is worked out from the sheet."""

from pydantic import BaseModel

NEW_STAT = "+"
"""As a column's use: it becomes a stat of the table's own game."""


class RosterChoices(BaseModel, frozen=True):
    is_sideways: bool | None = None
    """Whether the headings run down the first column, with an entry to each other column."""
    header_row: int | None = None
    """0 if there is none."""
    uses: dict[int, str] | None = None
    """By a column's index, the heading that Hexplain would give it. Other columns are left out."""
    skipped_rows: set[int] | None = None
    missing: dict[str, str] = {}
    """By key, the cell to use wherever a row needs that key and has none."""
