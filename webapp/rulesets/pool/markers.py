"""The hexes that are marked on the board, and what selecting one shows."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Literal

from webapp.engine import Marker, Panel
from webapp.engine.display.widgets import Action, Actions, Chart, Text, Widget
from webapp.rulesets.pool.hex_groups import special_group, tile_group
from webapp.rulesets.pool.model import Battle, Requirement, Tile
from webapp.rulesets.pool.objectives import unplaced_objectives
from webapp.words import capitalised, hexes, listing, ordinal


@dataclass(frozen=True)
class Site:
    at: int
    label: str
    glyph: str
    text: str
    widgets: Sequence[Widget]
    side: Literal["player", "enemy", "neutral"] = "neutral"
    is_used: bool = True
    """False if this kind of encounter passes it by."""

    @property
    def id(self) -> str:
        """No unit's id has a colon."""
        return f"site:{self.at}"


def sites(battle: Battle) -> list[Site]:
    """One to a hex: the first that is listed and used. An enemy turn has the board to itself."""
    shown = [*_objective_sites(battle), *_numbered_sites(battle), *_special_sites(battle)]
    shown += [site for tile in charted_tiles(battle) for site in _tile_sites(battle, tile)]
    shown.sort(key=lambda site: not site.is_used)
    shown = [site for site in shown if site.at not in battle.hidden and not battle.turn]
    shown += [_hidden_site(battle, tile) for tile in battle.tiles if not tile.revealed]
    return list({site.at: site for site in reversed(shown)}.values())[::-1]


def markers(battle: Battle) -> list[Marker]:
    return [
        Marker(it.id, it.label, battle.hex_name(it.at), it.glyph, it.side, text=it.text, is_piece=False)
        for it in sites(battle)
    ]


def site_panel(battle: Battle, subject: str) -> Panel | None:
    site = next((site for site in sites(battle) if site.id == subject), None)
    return Panel(site.label, f"on {battle.hex_name(site.at)}", site.widgets) if site else None


def _described(text: str, require: Requirement) -> list[Widget]:
    return [Text(text, f"Its enemy must have {require}." if require else "")]


def _only_in(battle: Battle, site: Site, *modes: str) -> Site:
    """One that this encounter does not use is still drawn, or placing it would seem to do nothing."""
    if battle.pool.mode in modes:
        return site
    when = f"It is used only in a {listing(modes, 'or a')}, and this is a {battle.pool.mode}."
    how = Text("To use it, change the encounter’s mode in Edit.")
    return replace(site, label=f"{site.label} (not used)", widgets=[Text("", when), how], is_used=False)


def _objective_sites(battle: Battle) -> Iterator[Site]:
    for unit in unplaced_objectives(battle):
        text = f"{unit.label} deploys here before any chip is drawn, and costs no EP."
        site = Site(unit.at, f"{unit.label}’s place", "banner", "", [Text(text)], unit.side)
        yield _only_in(battle, site, "dungeon")


def _numbered_sites(battle: Battle) -> Iterator[Site]:
    for number, at in enumerate(battle.pool.numbered, 1):
        text = f"It is filled {ordinal(number)}, if it is free and the EP lasts."
        site = Site(at, f"Numbered hex {number}", "disc", str(number), _described(text, battle.pool.require))
        yield _only_in(battle, site, "clash", "dungeon")


def _special_sites(battle: Battle) -> Iterator[Site]:
    for special in battle.pool.special:
        means = "what is left of the party’s EP" if special.ep is None else f"a separate {special.ep} EP"
        group = special_group(battle, special)
        text = f"{capitalised(group.title)} will be filled after the numbered ones, from {means}."
        widgets = _described(text, group.require)
        for place in special.hexes:
            if special.is_star:
                site = Site(place, "Star hex", "star", "", widgets)
            else:
                site = Site(place, f"Lettered hex {special.mark}", "plaque", special.mark[:2], widgets)
            yield _only_in(battle, site, "dungeon")


def charted_tiles(battle: Battle) -> list[Tile]:
    """Those waiting for enemies, and one that has just been filled."""
    last = battle.purse.tile if battle.purse else None
    scaled = (tile for tile in battle.tiles if tile.revealed and tile.scale is not None)
    return [tile for tile in scaled if battle.awaits_enemies(tile) or tile.id == last]


def scale_chart(battle: Battle, tile: Tile) -> Chart:
    rows = sorted((int(party), caps) for party, caps in (tile.scale or {}).items())
    most = max((len(caps) for _, caps in rows), default=0)
    cells = [[str(party), *map(str, caps), *[""] * (most - len(caps))] for party, caps in rows]
    progress = battle.deployment
    is_filling = progress and progress.tiles[progress.stage : progress.stage + 1] == (tile.id,)
    used = range(1, progress.used + 1) if progress and is_filling else ()
    lit = next((index for index, (party, _) in enumerate(rows) if party == battle.pool.adventurers), None)
    return Chart(["Party", *(ordinal(n + 1) for n in range(most))], cells, lit, list(used))


def _tile_sites(battle: Battle, tile: Tile) -> Iterator[Site]:
    chart, group = scale_chart(battle, tile), tile_group(battle, tile)
    for place in group.hexes:
        far = battle.distance(tile.entry, place)
        text = f"It is {hexes(far)} from the entry of {tile.name}. The farthest empty one is filled first."
        widgets = [*_described(text, group.require), chart]
        yield Site(place, f"Enemy hex, {far} from the entry", "diamond", str(far), widgets, "enemy")
    text = "Enemies deploy as far from here as they can."
    yield Site(tile.entry, f"Entry of {tile.name}", "archway", "", [Text(text), chart], "player")


def _middle(battle: Battle, tile: Tile) -> int:
    """By its shape alone, since even a hidden tile's entry is a secret."""
    centres = {place: complex(*battle.board.grid.centre(place)) for place in sorted(tile.hexes)}
    mean = sum(centres.values()) / len(centres)
    return min(centres, key=lambda place: round(abs(centres[place] - mean), 6))


def reveal_action(battle: Battle, tile: Tile) -> Action:
    where = battle.hex_name(_middle(battle, tile))
    # A tile's id is tried before a hex's name, and a hidden tile's own id is a secret.
    names = (name for at in tile.hexes for name in (battle.hex_name(at), battle.hex_name(at).lower()))
    word = next((name for name in chain([where], names) if name not in battle.tiles_by_id), tile.id)
    is_busy = bool(battle.turn or battle.deployment)
    return Action(f"Reveal {where}", "reveal", (word,), disabled=is_busy)


def _hidden_site(battle: Battle, tile: Tile) -> Site:
    widgets = [Actions([reveal_action(battle, tile)]), Text("It is out of play until it is revealed.")]
    return Site(_middle(battle, tile), "Hidden tile", "door", "?", widgets)
