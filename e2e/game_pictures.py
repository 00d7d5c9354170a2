"""Takes a picture of the lobby, and of each game in play: python -m e2e.game_pictures FOLDER [GAME...]"""

import sys
from pathlib import Path

from e2e.camera import opened, sample_file, save

MOST_PRESSES = 30
SAMPLES = {
    "focus": "the-tallow-vault",
    "pool": "wolves-at-the-mill",
    "skirmish": "toll-bridge",
    "squads": "the-ford",
    "voyage": "the-lantern-strait",
    "arena": "the-midsummer-games",
    "armies": "the-river-keep",
    "mechs": "the-flooded-quarter",
    "omens": "the-witchs-hollow",
}


def _play_until_a_move(table):
    for _ in range(MOST_PRESSES):
        table.press_primary()
        if table.explanation.locator(".instruction", has_text="Move").count():
            return
    raise AssertionError("No enemy moved.")


if __name__ == "__main__":
    folder, games = Path(sys.argv[1]), sys.argv[2:]
    if not games:
        with opened() as lobby:
            save(lobby, folder / "lobby.webp")
    for game in games or SAMPLES:
        with opened(sample_file(SAMPLES[game])) as table:
            _play_until_a_move(table)
            if game == "focus":  # Most of its board is closed rooms.
                table.token("warden").hover()
                table.page.mouse.wheel(0, -330)
                table.page.wait_for_timeout(1000)  # The board is redrawn sharp once the wheel has stopped.
            save(table, folder / f"{game}.webp")
