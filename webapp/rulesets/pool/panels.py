"""What selecting a unit or a marked hex shows: Unit, Trait and Squad."""

from collections.abc import Sequence

from webapp.engine import Details, Json, Panel, marks
from webapp.engine.display.widgets import Stats, Text
from webapp.mechanics import panels
from webapp.rulesets.pool.actor import PoolActor
from webapp.rulesets.pool.controls import CORRECTIONS, correction_panel
from webapp.rulesets.pool.markers import site_panel
from webapp.rulesets.pool.model import Battle, Fighter
from webapp.rulesets.pool.turn import acting_groups, rank_of, row_labels
from webapp.words import capitalised, count, hexes, listing, ordinal


def details(battle: Battle, subject: str, rows: Sequence[Json] | None) -> Details | None:
    if (unit := battle.by_id.get(subject)) is None or unit.at in battle.hidden:
        panel = correction_panel(battle) if subject == CORRECTIONS.subject else site_panel(battle, subject)
        no_trait = Panel("No enemy picked", widgets=[Text("Pick an enemy to see how it moves and engages.")])
        return Details(panel, no_trait, _order_panel(battle, subject)) if panel else None
    actor = PoolActor(battle, unit)
    if unit.side == "player":
        targets = [foe.at for foe in actor.targets if unit.can_attack]
        return panels.player_details(battle, unit, _unit_panel(battle, unit), targets)
    peers = (it.at for it in battle.enemies if rank_of(it) == rank_of(unit) and it.id != unit.id)
    drawn = [marks.outline(peers, "mate")]
    if unit.can_attack and not (battle.deployment or battle.turn):
        covered = actor.hexes_in_range(unit.at)
        drawn.append(marks.area(covered, "threat", f"In range and sight of {unit.label}"))
    return Details(_unit_panel(battle, unit), _trait_panel(unit, rows), _order_panel(battle, subject), drawn)


def _unit_panel(battle: Battle, unit: Fighter) -> Panel:
    stats = [pair for pair in Stats.of(unit).values if pair[0] != "attack"]
    where = f"on {battle.hex_name(unit.at)}"
    if unit.side == "enemy":
        stats.insert(3, ("die" if unit.dice == 1 else "dice", str(unit.dice)))
        kind = "objective" if unit.objective else f"level {unit.level}"
        where = " ".join(filter(None, [kind, unit.type, where]))
    return Panel(unit.label, where, [Stats(stats)])


def _trait_panel(unit: Fighter, rows: Sequence[Json] | None) -> Panel:
    roll = count(unit.dice, "die", "dice") + ("" if unit.targets == 1 else " once for all its targets")
    text = Text(f"It moves up to {hexes(unit.move)}, then engages if it can, rolling {roll}.")
    widgets = [panels.rows_widget(rows, row_labels(unit)), text]
    return Panel(f"{capitalised(unit.priority)} first", "by health", widgets)


def _order_panel(battle: Battle, subject: str) -> Panel:
    if not (ranks := acting_groups(battle)):
        return Panel("No enemies yet", widgets=[Text("Objectives act first, then levels 20, 10, 5 and 1.")])
    entries = [
        (it.members[0].id, it.title, listing([one.label for one in it.members], most=2)) for it in ranks
    ]
    for place, rank in enumerate(ranks, 1):
        if any(one.id == subject for one in rank.members):
            return Panel(rank.title, f"{ordinal(place)} to act", [panels.peers(entries, rank.members[0].id)])
    return Panel("Levels", "in acting order", [panels.peers(entries, subject)])
