"""Monsters that the owner has brought in, kept in the store for later tables."""

from collections.abc import Mapping

from webapp.engine.model.errors import Refusal
from webapp.formats.gloomhaven.monster_files import FileKey
from webapp.server.database import Database

MOST_KEPT_FILES = 5000
MOST_KEPT_BYTES = 20_000_000


class KeptMonsters:
    def __init__(self, database: Database) -> None:
        self._db = database

    def texts(self) -> dict[FileKey, str]:
        return {FileKey(*key): body for *key, body in self._db.read("SELECT * FROM monster_files")}

    def counts(self) -> dict[str, dict[str, int]]:
        """By edition, and then by kind."""
        counts: dict[str, dict[str, int]] = {}
        for edition, kind, number in self._db.read(
            "SELECT edition, kind, count(*) FROM monster_files GROUP BY 1, 2"
        ):
            counts.setdefault(edition, {"monster": 0, "deck": 0})[kind] = number
        return counts

    def keep(self, texts: Mapping[FileKey, str]) -> None:
        """Each replaces its namesake in its edition."""
        kept = self.texts()
        after = {**kept, **texts}
        if len(after) > MOST_KEPT_FILES or sum(map(len, after.values())) > MOST_KEPT_BYTES:
            limit = f"{MOST_KEPT_FILES:,} monsters and decks, and {MOST_KEPT_BYTES // 1_000_000} MB"
            raise Refusal(f"Hexplain keeps at most {limit}. Choose fewer, or forget some in the lobby.")
        if changed := [(*key, text) for key, text in texts.items() if kept.get(key) != text]:
            self._db.write(
                *(("INSERT OR REPLACE INTO monster_files VALUES (?, ?, ?, ?)", it) for it in changed)
            )

    def forget(self, edition: str) -> None:
        self._db.write(("DELETE FROM monster_files WHERE edition = ?", (edition,)))
