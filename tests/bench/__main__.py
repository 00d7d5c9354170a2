"""Prints the table of docs/speed.md: python -m tests.bench [PART]…"""

import sys

from tests.bench import browser, choices, exports, games, isolation, kills, tables, turns

PARTS = {
    "turns": turns.figures,
    "games": games.figures,
    "choices": choices.figures,
    "tables": tables.figures,
    "club": tables.a_club,
    "isolation": isolation.figures,
    "exports": exports.figures,
    "kills": kills.figures,
    "browser": browser.figures,
}

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(PARTS):
        sys.exit(f"There is no part {min(unknown)}; use {', '.join(PARTS)}.")
    print("| What | Measured | At most | Target | Detail |\n|---|---|---|---|---|")
    for name in sys.argv[1:] or PARTS:
        for figure in PARTS[name]():
            print(figure, flush=True)
