"""Squads in the editor."""

from collections.abc import Iterator, Mapping

from webapp.engine import IdMaker, Json, adapter
from webapp.hexes.grid import grid_of
from webapp.mechanics import editing_from
from webapp.rulesets.squads.as_game import as_game
from webapp.rulesets.squads.model import Battle
from webapp.rulesets.squads.traits import TARGETS, Trait, built_in_traits
from webapp.words import capitalised

_BUILT_IN = {
    key: adapter(Trait).dump_python(trait, mode="json", by_alias=True, exclude_none=True)
    for key, trait in built_in_traits().items()
}


def _choices(battle: Battle) -> Mapping[str, Mapping[str, str]]:
    return {
        "squad": {team.id: team.name for team in battle.teams.values()},
        "trait": {key: trait.name for key, trait in {**built_in_traits(), **battle.traits}.items()},
        "on": {key: capitalised(it.words) for key, it in TARGETS.items()},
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
    return ("on", "prefer") if row.get("do") in ("run", "capture") else ()


EDITING = editing_from(__package__, _choices, built_in={"Traits": _BUILT_IN}, tidy=_tidy, as_game=as_game)
