"""Squads in the editor."""

from collections.abc import Iterator, Mapping

from webapp.engine.documents import adapter
from webapp.engine.editing import Editing, Shelf, Wording, usual_kinds
from webapp.engine.fields import Json
from webapp.engine.words import capitalised
from webapp.hexes.grid import grid_of
from webapp.rulesets.squads.model import Battle
from webapp.rulesets.squads.traits import AIM_WORDS, Trait, built_in_traits

_BUILT_IN = {
    key: adapter(Trait).dump_python(trait, mode="json", by_alias=True, exclude_none=True)
    for key, trait in built_in_traits().items()
}
_WAKINGS = {
    "sees-foe": "It sees a foe",
    "sees-prey": "It sees prey",
    "squadmate": "A squadmate wakes",
    "attacked": "Only an attack",
}
_AIMLESS = ("do", ("run", "capture"))
_DEEDS = {
    "attack": "Attack",
    "advance": "Advance on",
    "kite": "Back off from",
    "capture": "Capture a base",
    "keep-distance": "Shadow",
    "run": "Run away",
}


def _wordings(battle: Battle) -> Mapping[str, Wording]:
    traits = {**built_in_traits(), **battle.traits}
    return {
        "squad": Wording(choices={band.id: band.name for band in battle.bands.values()}),
        "trait": Wording(choices={key: trait.name for key, trait in traits.items()}),
        "sight": Wording(hint="How far it sees, in hexes."),
        "order": Wording(hint="The lowest acts first. Those with none follow."),
        "captures": Wording("Can capture bases"),
        "post": Wording(hint="The hex that a guard keeps to."),
        "wakes": Wording(
            "Wakes when", "An attack always wakes it. With none of these, it starts awake.", _WAKINGS
        ),
        "rows": Wording(hint="It carries out the first row that fits."),
        "if": Wording("Only if", choices={"worn": "Worn (half health)", "not-worn": "Not worn"}),
        "do": Wording(choices=_DEEDS),
        "on": Wording(
            "Target", choices={key: capitalised(words) for key, words in AIM_WORDS.items()}, unless=_AIMLESS
        ),
        "prefer": Wording(
            choices={"lethal": "A kill", "safe": "No strike back", "fewest-hp": "The weakest"},
            unless=_AIMLESS,
        ),
        "zone_of_control": Wording("Coming next to a foe ends a move"),
        "counterattacks": Wording("Survivors strike back"),
    }


def _with_wakings(document: Json) -> Iterator[tuple[Json, object]]:
    """Each unit and base, and what its trait wakes on."""
    traits = {**_BUILT_IN, **document["traits"]}
    bands = {band["id"]: band for band in (*document["squads"], *document["bases"])}
    for member in (*document["units"], *document["bases"]):
        band = bands.get(member.get("squad", member["id"]), {})
        yield member, traits.get(band.get("trait", ""), {}).get("wakes")


def _tidy(before: Json, after: Json) -> None:
    earlier = {member["id"]: (member, wakes) for member, wakes in _with_wakings(before)}
    rows = after["board"]["map"].splitlines()
    on_the_board = set(grid_of("odd-q", len(rows[0].split()), len(rows)).names)
    for member, wakes in _with_wakings(after):
        was, woke_on = earlier.get(member["id"], (member, wakes))
        if wakes and not woke_on and "woke" not in member:  # It was awake only because its trait never slept.
            member["awake"] = False
        is_cut_off = member.get("post") == was.get("post") not in on_the_board
        if is_cut_off or member["at"] != was["at"] == was.get("post"):
            member.pop("post", None)
    for trait in after["traits"].values():
        trait["rows"] = [
            {key: row[key] for key in row if key not in _aimless_keys(row)} for row in trait.get("rows", ())
        ]


def _aimless_keys(row: Json) -> tuple[str, ...]:
    """A row that picks no target drops the one that it had."""
    return ("on", "prefer") if row.get("do") in _AIMLESS[1] else ()


EDITING: Editing[Battle] = Editing(
    starter={"kinds": usual_kinds(squad="warband"), "squads": [{"id": "warband", "trait": "charge"}]},
    shelves=(
        Shelf("Squads", ("squads",), "squad", {"New squad": {"trait": "charge"}}),
        Shelf("Traits", ("traits",), "trait", built_in=_BUILT_IN, referred_to_as="trait"),
        Shelf("Bases", ("bases",), "base", {"Base": {"trait": "charge"}}, is_marker=True, glyph="tower"),
        Shelf("Options", ("options",)),
    ),
    kept=("woke", "waypoint", "captured"),
    idle_keys=lambda entry: ("squad", "awake", "post") if entry.get("side") == "player" else (),
    wordings=_wordings,
    tidy=_tidy,
)
