"""What selecting a unit or a marked hex shows: Unit, Trait and Squad."""

from collections.abc import Iterator, Sequence

from webapp.engine import Details, Json, Panel, marks
from webapp.engine.display.widgets import Entry, EntryList, RuleList, Stats, Text, Widget
from webapp.rulesets.pool.correction_panel import CORRECTIONS, correction_panel
from webapp.rulesets.pool.markers import site_panel
from webapp.rulesets.pool.model import Battle, Fighter
from webapp.rulesets.pool.overview import ranks
from webapp.rulesets.pool.reach import Actor
from webapp.rulesets.pool.tactics import row_labels
from webapp.rulesets.pool.turn import RANKS, rank_of
from webapp.words import capitalised, count, hexes, listing, ordinal


def details(battle: Battle, subject: str, rows: Sequence[Json] | None) -> Details | None:
    unit = battle.by_id.get(subject)
    if unit and unit.at not in battle.hidden:
        actor = Actor(battle, unit)
        return _player_details(actor) if unit.side == "player" else _enemy_details(actor, rows)
    if panel := correction_panel(battle) if subject == CORRECTIONS.subject else site_panel(battle, subject):
        no_trait = Panel("No enemy picked", widgets=[Text("Pick an enemy to see how it moves and engages.")])
        return Details(panel, no_trait, _order_panel(battle, None))
    return None


def _unit_panel(battle: Battle, unit: Fighter) -> Panel:
    stats = [pair for pair in Stats.of(unit).values if pair[0] != "attack"]
    where = f"on {battle.hex_name(unit.at)}"
    if unit.side == "enemy":
        stats.insert(3, ("die" if unit.dice == 1 else "dice", str(unit.dice)))
        kind = "objective" if unit.objective else f"level {unit.level}"
        where = " ".join(filter(None, [kind, unit.type, where]))
    return Panel(unit.label, where, [Stats(stats)])


def _trait_widgets(unit: Fighter, rows: Sequence[Json] | None) -> Iterator[Widget]:
    yield RuleList(rows) if rows else RuleList.unread(row_labels(unit))
    roll = count(unit.dice, "die", "dice") + ("" if unit.targets == 1 else " once for all its targets")
    yield Text(f"It moves up to {hexes(unit.move)}, then engages if it can, rolling {roll}.")


def _order_panel(battle: Battle, selected: Fighter | None) -> Panel:
    levels = ranks(battle)
    if not levels:
        return Panel("No enemies yet", widgets=[Text("Objectives act first, then levels 20, 10, 5 and 1.")])
    own = RANKS[rank_of(selected)] if selected else None
    entries = [
        Entry(
            units[0].id,
            title,
            listing([unit.label for unit in units], most=2),
            "acting" if title == own else "plain",
        )
        for title, units in levels
    ]
    if own is None:
        return Panel("Levels", "in acting order", [EntryList(entries)])
    place = [title for title, _ in levels].index(own) + 1
    return Panel(own, f"{ordinal(place)} to act", [EntryList(entries)])


def _enemy_details(actor: Actor, rows: Sequence[Json] | None) -> Details:
    battle, unit = actor.battle, actor.unit
    trait = Panel(f"{capitalised(unit.priority)} first", "by health", list(_trait_widgets(unit, rows)))
    peers = [peer.at for peer in battle.enemies if rank_of(peer) == rank_of(unit) and peer.id != unit.id]
    drawn = [marks.outline(peers, "mate")]
    if unit.can_attack and not (battle.deployment or battle.turn):
        drawn.append(marks.area(actor.in_range_and_sight(), "threat", f"In range and sight of {unit.label}"))
    return Details(_unit_panel(battle, unit), trait, _order_panel(battle, unit), drawn)


def _player_details(actor: Actor) -> Details:
    battle, unit = actor.battle, actor.unit
    party = [
        Entry(mate.id, mate.label, f"{mate.hp}/{mate.max_hp} health", "acting" if mate == unit else "plain")
        for mate in battle.players
    ]
    advice = (
        "Drag it, or tap it and then a hex, to move it. When it hurts an enemy, lower that enemy’s health."
    )
    return Details(
        _unit_panel(battle, unit),
        Panel("The players command it", widgets=[Text(advice)]),
        Panel("The party", count(len(party), "adventurer"), [EntryList(party)]),
        [marks.outline((foe.at for foe in actor.targets if unit.can_attack), "target")],
    )
