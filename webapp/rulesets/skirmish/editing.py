"""Skirmish in the editor."""

from webapp.engine.editing import Editing, Shelf, Wording, usual_kinds
from webapp.rulesets.skirmish.model import Skirmish

_PRIORITIES = {
    "fewest-hp": "Least health",
    "most-hp": "Most health",
    "lowest-defence": "Lowest defence",
    "highest-attack": "Highest attack",
    "most-loot": "Most loot",
}
_WORDINGS = {
    "row": Wording(hint="A foe’s row on the tactics bar."),
    "special": Wording("Once-a-game ability"),
    "pay": Wording("Gold to pay"),
    "strip": Wording(
        "Tactics strip", "For each Luck from 1 to 6: the goals of white, gray and black.", look="sequence"
    ),
    "route": Wording("Routes", choices={"least": "Least Path", "best": "Best Path"}),
    "targets": Wording("Picking a target", "In the order in which you press them.", _PRIORITIES),
}

EDITING: Editing[Skirmish] = Editing(
    starter={"kinds": usual_kinds()},
    shelves=(
        Shelf("Adventures", ("adventures",), "adventure", is_marker=True, glyph="banner"),
        Shelf("Loot", ("loot",), "loot", {"Loot": {"gold": 1}}, is_marker=True, glyph="purse"),
        Shelf("Dome keys", ("dome_keys",), "Dome key", is_marker=True),
        Shelf("Settings", ("skirmish",)),
    ),
    kept=("owner", "ownerless", "luck", "luck_round"),
    idle_keys=lambda entry: ("row", "aura", "special", "minions") if entry.get("side") == "player" else (),
    wordings=lambda _game: _WORDINGS,
)
