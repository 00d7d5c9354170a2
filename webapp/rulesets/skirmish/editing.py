"""Skirmish in the editor."""

from webapp.engine import Editing, Json, Section, Wording, usual_kinds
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
    "captured": Wording(hint="By the foes."),
    "captured_by_heroes": Wording("Captured by the heroes"),
    "used": Wording("Ability used"),
    "ownerless": Wording("Its owner has fallen"),
    "fallen_owner": Wording("Its fallen owner"),
    "fallen_seat": Wording("Its place in its row when it fell"),
    "luck_round": Wording("Round of the Luck"),
    "strip": Wording(
        "Tactics strip", "For each Luck from 1 to 6: the goals of white, gray and black.", look="sequence"
    ),
    "route": Wording("Routes", choices={"least": "Least Path", "best": "Best Path"}),
    "targets": Wording("Picking a target", "In the order in which you press them.", _PRIORITIES),
}


def _tidy(before: Json, after: Json) -> None:
    heroes = {unit["id"] for unit in after["units"] if unit.get("side") == "player"}
    was, now = ({kind["id"]: kind.get("special") for kind in it["kinds"]} for it in (before, after))
    for unit in after["units"]:
        if unit["id"] in heroes or unit.get("owner") in heroes:  # Only a foe is a minion, or has one.
            unit.pop("owner", None)
            unit["ownerless"] = unit["id"] not in heroes
        # Having been used does not make an ability the unit's own, so it still changes with its kind's.
        old, new = was.get(unit.get("kind")), now.get(unit.get("kind"))
        if old and unit.get("special") == old | {"used": True} and unit["kind"] in now:
            unit["special"] = new and new | {"used": True}


EDITING: Editing[Skirmish] = Editing(
    starter={"kinds": usual_kinds()},
    sections=(
        Section("Adventures", ("adventures",), "adventure", is_marker=True, glyph="banner"),
        Section("Loot", ("loot",), "loot", {"Loot": {"gold": 1}}, is_marker=True, glyph="purse"),
        Section("Dome keys", ("dome_keys",), "Dome key", is_marker=True),
        Section("Settings", ("skirmish",)),
    ),
    kept=("owner", "ownerless", "fallen_owner", "fallen_seat", "luck", "luck_round"),
    idle_keys=lambda entry: ("row", "aura", "special", "minions") if entry.get("side") == "player" else (),
    wordings=lambda _game: _WORDINGS,
    tidy=_tidy,
)
