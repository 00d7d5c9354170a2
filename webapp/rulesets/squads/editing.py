"""Squads in the editor."""

from collections.abc import Iterator, Mapping

from webapp.engine import Editing, IdMaker, Json, Section, Wording, adapter, usual_kinds
from webapp.hexes.grid import grid_of
from webapp.rulesets.squads.as_game import as_game
from webapp.rulesets.squads.model import Battle
from webapp.rulesets.squads.traits import Trait, built_in_traits
from webapp.rulesets.squads.vocabulary import TARGETS
from webapp.words import capitalised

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
_TARGETLESS = ("do", ("run", "capture"))
_VERBS = {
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
        "squad": Wording(choices={team.id: team.name for team in battle.teams.values()}),
        "trait": Wording(choices={key: trait.name for key, trait in traits.items()}),
        "sight": Wording(hint="How far it sees, in hexes."),
        "order": Wording(hint="The lowest acts first. Those with none follow."),
        "captures": Wording("Can capture bases"),
        "post": Wording(hint="The hex that a guard keeps to."),
        "awake": Wording("Awake"),
        "woke": Wording("Awake since"),
        "captured": Wording("Reserves shut in by a capture"),
        "waypoint": Wording("Waypoints passed"),
        "wakes": Wording(
            "Wakes when", "An attack always wakes it. With none of these, it starts awake.", _WAKINGS
        ),
        "rows": Wording(hint="It carries out the first row that fits."),
        "if": Wording("Only if", choices={"worn": "Worn (half health)", "not-worn": "Not worn"}),
        "do": Wording(choices=_VERBS),
        "on": Wording(
            "Target", choices={key: capitalised(it.words) for key, it in TARGETS.items()}, unless=_TARGETLESS
        ),
        "prefer": Wording(
            choices={"lethal": "A kill", "safe": "No strike back", "fewest-hp": "The weakest"},
            unless=_TARGETLESS,
        ),
        "zone_of_control": Wording("Coming next to a foe ends a move"),
        "counterattacks": Wording("Survivors strike back"),
    }


def _with_wakings(document: Json) -> Iterator[tuple[Json, object]]:
    """Each unit and base, and what its trait wakes on."""
    traits = {**_BUILT_IN, **document["traits"]}
    teams = {team["id"]: team for team in (*document["squads"], *document["bases"])}
    for member in (*document["units"], *document["bases"]):
        team = teams.get(member.get("squad", member["id"]), {})
        yield member, traits.get(team.get("trait", ""), {}).get("wakes")


def _tidy_squads(before: Json, after: Json) -> None:
    """A player's form has no squad, so it gets one on turning enemy, and lets go of one that is deleted."""
    sides = {(key, it["id"]): it["side"] for key in ("kinds", "units") for it in before[key]}
    for key in ("kinds", "units"):
        for entry in after[key]:
            has_turned = sides.get((key, entry["id"])) == "player" != entry.get("side", "enemy")
            teams = [team["id"] for team in (*after["squads"], *after["bases"])]
            if entry.get("side") == "player" and entry.get("squad") not in teams:
                entry.pop("squad", None)
            elif has_turned:
                entry["awake"] = False
                entry["squad"] = entry.get("squad") or _squad_for(entry, after)
    # A kind's new squad has passed to its units, but a reserve is in its base's.
    earlier = {kind["id"]: kind.get("squad") for kind in before["kinds"]}
    moved = {(it["id"], it.get("squad")) for it in after["kinds"] if earlier.get(it["id"]) != it.get("squad")}
    for reserve in (reserve for base in after["bases"] for reserve in base.get("reserves", ())):
        if (reserve.get("kind"), reserve.get("squad")) in moved:
            reserve.pop("squad", None)


def _squad_for(entry: Json, document: Json) -> str:
    """Its kind's, or else the first, which is made if there is none."""
    kinds = {kind["id"]: kind.get("squad") for kind in document["kinds"]}
    if not document["squads"]:
        ids = IdMaker(base["id"] for base in document["bases"])
        document["squads"].append({"id": ids.make("warband"), "trait": "charge"})
    return str(kinds.get(entry.get("kind")) or document["squads"][0]["id"])


def _tidy(before: Json, after: Json) -> None:
    _tidy_squads(before, after)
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
    for fallen in after["fallen"]:
        if fallen.get("post") not in on_the_board:
            fallen.pop("post", None)
    for trait in after["traits"].values():
        trait["rows"] = [
            {key: row[key] for key in row if key not in _unused_keys(row)} for row in trait.get("rows", ())
        ]


def _unused_keys(row: Json) -> tuple[str, ...]:
    """A row that picks no target drops the one that it had."""
    return ("on", "prefer") if row.get("do") in _TARGETLESS[1] else ()


EDITING: Editing[Battle] = Editing(
    starter={"kinds": usual_kinds(squad="warband"), "squads": [{"id": "warband", "trait": "charge"}]},
    sections=(
        Section("Squads", ("squads",), "squad", {"New squad": {"trait": "charge"}}),
        Section("Traits", ("traits",), "trait", built_in=_BUILT_IN, referred_to_as="trait"),
        Section("Bases", ("bases",), "base", {"Base": {"trait": "charge"}}, is_marker=True, glyph="tower"),
        Section("Options", ("options",)),
    ),
    kept=("woke", "waypoint", "captured"),
    idle_keys=lambda entry: ("squad", "awake", "post") if entry.get("side") == "player" else (),
    wordings=_wordings,
    tidy=_tidy,
    as_game=as_game,
)
