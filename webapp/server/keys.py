"""Who may do what. There are no accounts: a link carries a key, and a key has a role at one table."""

import secrets
import sqlite3
from typing import Literal, NamedTuple

Role = Literal["watcher", "player", "host"]
ROLES: tuple[Role, ...] = ("watcher", "player", "host")
"""Each can do all that those before it can."""


def at_least(role: Role, needed: Role) -> bool:
    return ROLES.index(role) >= ROLES.index(needed)


def new_key() -> str:
    return secrets.token_hex(12)


class Access(NamedTuple):
    table_id: int
    role: Role
    key: str


class Keys:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._db = database
        if (row := database.execute("SELECT key FROM keys WHERE table_id IS NULL").fetchone()) is None:
            with database:
                database.execute("INSERT INTO keys VALUES (?, NULL, 'owner')", row := (new_key(),))
        self.owner: str = row[0]
        """Opens every table as its host."""

    def issue(self, table_id: int, role: Role) -> str:
        """Within the caller's transaction. The role's old key, if it had one, stops working."""
        self._db.execute("DELETE FROM keys WHERE table_id = ? AND role = ?", (table_id, role))
        self._db.execute("INSERT INTO keys VALUES (?, ?, ?)", (key := new_key(), table_id, role))
        return key

    def replace(self, table_id: int, role: Role) -> str:
        with self._db:
            return self.issue(table_id, role)

    def find(self, key: str) -> Access | None:
        query = "SELECT table_id, role, key FROM keys WHERE key = ? AND table_id IS NOT NULL"
        row = self._db.execute(query, (key,)).fetchone()
        return Access(*row) if row else None

    def of_table(self, table_id: int) -> dict[Role, str]:
        return dict(self._db.execute("SELECT role, key FROM keys WHERE table_id = ?", (table_id,)))

    def remember(self, browser: str, key: str) -> None:
        with self._db:
            self._db.execute("INSERT OR IGNORE INTO key_rings VALUES (?, ?)", (browser, key))

    def held_by(self, browser: str) -> dict[int, Access]:
        """The browser's best key for each table that it may open."""
        query = """
            SELECT table_id, role, key FROM keys WHERE table_id IS NOT NULL AND (
                key IN (SELECT key FROM key_rings WHERE browser = :browser)
                OR EXISTS (SELECT 1 FROM key_rings WHERE browser = :browser AND key = :owner))"""
        held = [Access(*row) for row in self._db.execute(query, {"browser": browser, "owner": self.owner})]
        return {access.table_id: access for access in sorted(held, key=lambda it: ROLES.index(it.role))}
