"""Who may do what. There are no accounts: a link carries a key, and a key has a role at one table."""

import secrets
from typing import Literal, NamedTuple

from webapp.engine.model.errors import Refusal
from webapp.server.database import Database, Statement

Role = Literal["watcher", "player", "host"]
ROLES: tuple[Role, ...] = ("watcher", "player", "host")
"""Each can do all that those before it can."""
MOST_BROWSERS = 200
"""For each key. Whoever has a link can come with a new cookie every time."""


def at_least(role: Role, needed: Role) -> bool:
    return ROLES.index(role) >= ROLES.index(needed)


class Forbidden(Refusal):
    def __init__(self, needed: Role) -> None:
        watching = "You are watching. Ask the host for a player’s link to take part."
        super().__init__("Only the host can do that." if needed == "host" else watching)


def require(role: Role, needed: Role) -> None:
    if not at_least(role, needed):
        raise Forbidden(needed)


def new_key() -> str:
    return secrets.token_hex(12)


class Access(NamedTuple):
    table_id: int
    role: Role
    key: str


def issue_statements(table_id: int | None, role: str, key: str) -> list[Statement]:
    """The role's old key, if it had one, stops working."""
    return [
        ("DELETE FROM keys WHERE table_id IS ? AND role = ?", (table_id, role)),
        ("INSERT INTO keys VALUES (?, ?, ?)", (key, table_id, role)),
    ]


class Keys:
    def __init__(self, database: Database) -> None:
        self._db = database
        if not self.owner:
            self.replace_owner()

    @property
    def owner(self) -> str:
        """Opens every table as its host."""
        return str(self._db.value("SELECT key FROM keys WHERE table_id IS NULL") or "")

    def replace_owner(self) -> list[int]:
        """Every host's key goes with it, since the owner's lobby showed them. Returns the tables' ids."""
        hosted = [table_id for (table_id,) in self._db.read("SELECT table_id FROM keys WHERE role = 'host'")]
        forget = "DELETE FROM key_rings WHERE browser IN (SELECT browser FROM key_rings WHERE key = ?)"
        self._db.write(
            (forget, (self.owner,)),
            *issue_statements(None, "owner", new_key()),
            *(it for table_id in hosted for it in issue_statements(table_id, "host", new_key())),
        )
        return hosted

    def replace(self, table_id: int, role: Role) -> str:
        self._db.write(*issue_statements(table_id, role, key := new_key()))
        return key

    def find(self, key: str) -> Access | None:
        rows = self._db.read(
            "SELECT table_id, role, key FROM keys WHERE key = ? AND table_id IS NOT NULL", key
        )
        return Access(*rows[0]) if rows else None

    def of_table(self, table_id: int) -> dict[Role, str]:
        return dict(self._db.read("SELECT role, key FROM keys WHERE table_id = ?", table_id))

    def is_held(self, browser: str, key: str) -> bool:
        return bool(self._db.read("SELECT 1 FROM key_rings WHERE browser = ? AND key = ?", browser, key))

    def remember(self, browser: str, key: str) -> None:
        forget_the_oldest = """
            DELETE FROM key_rings WHERE rowid IN (
                SELECT rowid FROM key_rings WHERE key = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?)"""
        if not self.is_held(browser, key):
            self._db.write(
                ("INSERT OR IGNORE INTO key_rings VALUES (?, ?)", (browser, key)),
                (forget_the_oldest, (key, MOST_BROWSERS)),
            )

    def held_by(self, browser: str) -> dict[int, Access]:
        """The browser's best key for each table that it may open."""
        query = """
            SELECT table_id, role, key FROM keys
            WHERE table_id IS NOT NULL AND (? OR key IN (SELECT key FROM key_rings WHERE browser = ?))"""
        held = [Access(*row) for row in self._db.read(query, self.is_held(browser, self.owner), browser)]
        return {access.table_id: access for access in sorted(held, key=lambda it: ROLES.index(it.role))}
