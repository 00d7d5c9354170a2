"""What follows from an edit. Each part takes the documents from before and after, and mends the second."""

from collections.abc import Iterator
from itertools import count

from webapp.engine import IdMaker, Json, terrain
from webapp.hexes.grid import grid_of
from webapp.rulesets.focus.model import TRAP, WALLS
from webapp.rulesets.focus.scenario import rank_for

_NEW_CARD = "Card"
_RANKS = ("normal", "elite")


def _by_id(entries: list[Json]) -> dict[str, Json]:
    return {it["id"]: it for it in entries}


def _own_decks(before: Json, after: Json) -> None:
    """A new type gets a deck, which goes by its name for as long as the two are alike."""
    earlier, decks = _by_id(before["monsters"]), _by_id(after["decks"])
    for kind in after["monsters"]:
        if kind.get("deck") == "":
            kind["deck"] = IdMaker(decks).make(kind["id"])
            after["decks"].append({"id": kind["deck"], "name": kind["name"]})
        elif (deck := decks.get(kind.get("deck", ""))) and deck["name"] == earlier.get(kind["id"], {}).get(
            "name"
        ):
            deck["name"] = kind["name"]


def _new_cards(_before: Json, after: Json) -> None:
    for deck in after["decks"]:
        first = {
            "id": "card",
            "name": _NEW_CARD,
            "initiative": 50,
            "actions": [{"move": "+0"}, {"attack": "+0"}],
        }
        cards = deck.setdefault("cards", [first])
        names = (
            f"{_NEW_CARD} {n}" for n in count(1) if all(it.get("name") != f"{_NEW_CARD} {n}" for it in cards)
        )
        for card in cards:
            if card.get("name") == _NEW_CARD:
                card["name"] = next(names)
            for line in (it for it in card.get("actions", ()) if it.get("summon") == ""):
                line["summon"] = after["monsters"][-1]["id"]


def _new_levels(_before: Json, after: Json) -> None:
    """One starts as a copy of the stats above it, for the next level that has none."""
    for kind in after["monsters"]:
        for above, level in zip([kind, *kind.get("levels", ())], kind.get("levels", ()), strict=False):
            if not level:
                free = {*range(8)} - {it.get("level") for it in kind["levels"]}
                start = above.get("level", after["options"]["level"])
                level["level"] = min(free, key=lambda it: (it < start, it), default=start)
                level |= {rank: above[rank] for rank in _RANKS if rank in above}


def _cards_in_play(_before: Json, after: Json) -> None:
    """A type whose card has gone draws another."""
    cards = {deck["id"]: _by_id(deck["cards"]) for deck in after["decks"]}
    decks = {kind["id"]: kind.get("deck") for kind in after["monsters"]}
    drawn = after["this_round"]["drawn"]
    after["this_round"]["drawn"] = {
        kind: it for kind, it in drawn.items() if it["card"] in cards.get(decks.get(kind), ())
    }
    after["discards"] = {
        deck: left
        for deck, used in after["discards"].items()
        if (left := [it for it in used if it in cards.get(deck, ())])
    }


def _figure_pairs(before: Json, after: Json) -> Iterator[tuple[Json, Json]]:
    earlier = _by_id([*before["units"], *before["waiting"]])
    return ((earlier[it["id"]], it) for it in (*after["units"], *after["waiting"]) if it["id"] in earlier)


def _figures(before: Json, after: Json) -> None:
    types = _by_id(after["monsters"])
    has_other_stats = any(before[key] != after[key] for key in ("monsters", "options"))
    for old, new in _figure_pairs(before, after):
        is_retyped, is_reranked = (old.get(key) != new.get(key) for key in ("monster", "ranks"))
        if is_retyped and (kind := types.get(new.get("monster", ""))):
            new["name"] = kind["name"]
            new.pop("number", None)
        if is_reranked and new.get("ranks"):  # Once play has begun, setting up no longer sees to this.
            new["elite"] = rank_for(new["ranks"], after["party_size"]) == "elite"
        # Setting up works its health out again. Next battle would otherwise bring its wounds along.
        if (
            (has_other_stats or is_retyped or is_reranked)
            and new.get("monster")
            and new["type_hp"] == old["type_hp"]
        ):
            new |= {key: old[key] for key in ("hp", "max_hp")}


def _rooms(before: Json, after: Json) -> None:
    """A new room takes its hexes from the others, as an open one would keep them in view."""
    earlier = _by_id(before["rooms"])
    taken = {at for room in after["rooms"] if room["id"] not in earlier for at in room["hexes"]}
    for room in (it for it in after["rooms"] if taken and it["id"] in earlier):
        room["hexes"] = [at for at in room["hexes"] if at not in taken]
    after["rooms"] = [it for it in after["rooms"] if it["hexes"] or not taken]


def _ground(before: Json, after: Json) -> None:
    """A new door makes a gap in a wall, and a special trap is a trap."""
    rows = [line.split() for line in after["board"]["map"].splitlines()]
    grid = grid_of(after["board"]["layout"], len(rows[0]), len(rows))
    old, new = ({at for trap in it["traps"] for at in trap["hexes"]} for it in (before, after))
    traps, doors = new - old, {*after["doors"]} - {*before["doors"]}
    for name in (traps | doors).intersection(grid.names):
        column, row = divmod(grid.parse(name), grid.rows)
        if (name in doors) == (rows[row][column] in WALLS):
            rows[row][column] = terrain.OPEN if name in doors else TRAP
    after["board"]["map"] = "".join(" ".join(row) + "\n" for row in rows)


def tidy(before: Json, after: Json) -> None:
    for mend in (_own_decks, _new_cards, _new_levels, _cards_in_play, _figures, _rooms, _ground):
        mend(before, after)
