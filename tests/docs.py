"""Copies each ruleset's rules, and the reference for game files, into docs/. `make docs` runs it."""

import re
from pathlib import Path

from tests.game_reference import with_reference
from webapp.rulesets import load_ruleset, ruleset_names

ROOT = Path(__file__).parent.parent


def with_rules_copied(page, rules):
    rows = {it.id: f"| {it.id} | {'printed' if it.is_printed else 'house'} | {it.text} |" for it in rules}
    return re.sub(r"^\| (\S+) \| (?:printed|house) \|.*", lambda row: rows[row[1]], page, flags=re.MULTILINE)


if __name__ == "__main__":
    for name in ruleset_names():
        file = ROOT / f"docs/{name}.md"
        file.write_text(with_rules_copied(file.read_text("utf-8"), load_ruleset(name).rules), "utf-8")
    file = ROOT / "docs/game-files.md"
    file.write_text(with_reference(file.read_text("utf-8")), "utf-8")
