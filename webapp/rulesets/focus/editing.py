"""Focus in the editor."""

from webapp.engine.editing import Editing, Wording, usual_kinds
from webapp.rulesets.focus.model import Dungeon

_WORDINGS = {
    "initiative": Wording(hint="The lowest acts first."),
    "defence": Wording(hint="A character’s comes off the damage that is suggested."),
    "targets": Wording(hint="A number, 0 for no attack, or “all”."),
    "area": Wording(hint="A melee area is laid from the middle hex.", look="pattern"),
}
_MONSTERS_ONLY = ("elite", "targets", "area", "muddled")

EDITING: Editing[Dungeon] = Editing(
    starter={"kinds": usual_kinds()},
    kept=("ranged",),  # It follows the range, unless the card says otherwise.
    idle_keys=lambda entry: _MONSTERS_ONLY if entry.get("side") == "player" else (),
    wordings=lambda _dungeon: _WORDINGS,
)
