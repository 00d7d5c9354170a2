"""Focus in the editor."""

from dataclasses import replace

from webapp.engine import Editing, Section, Variants, Wording, usual_kinds
from webapp.rulesets.focus import standees
from webapp.rulesets.focus.model import EDITIONS, Dungeon

_EDITIONS = {key: edition.name for key, edition in EDITIONS.items()}
_WORDINGS = {
    "edition": Wording(hint="The game whose monster rules are played.", choices=_EDITIONS),
    "cards": Wording("This round’s cards"),
    "initiative": Wording(hint="The lowest acts first. A round’s card can replace it."),
    "defence": Wording(hint="A character’s comes off the damage that is suggested."),
    "targets": Wording(hint="A number, 0 for no attack, or “all”."),
    "ranged": Wording(
        "Attacks", "Left out, it is ranged if its range is above 1.", {True: "At range", False: "In melee"}
    ),
    "area": Wording(hint="A melee area is laid from the middle hex.", look="pattern"),
}
_MONSTERS_ONLY = ("elite", "targets", "ranged", "area", "muddled")

EDITING: Editing[Dungeon] = Editing(
    starter={"kinds": usual_kinds()},
    variants=Variants("Edition", _EDITIONS, Dungeon.in_edition),
    sections=(Section("Options", ("options",)),),
    kept=("cards", "type_hp"),
    more_kinds=lambda dungeon: [replace(standees.of_type(dungeon, it), kind=None) for it in dungeon.monsters],
    idle_keys=lambda entry: _MONSTERS_ONLY if entry.get("side") == "player" else (),
    wordings=lambda _dungeon: _WORDINGS,
)
