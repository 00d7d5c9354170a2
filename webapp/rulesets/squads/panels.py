"""What selecting a unit or a base shows: S3's Unit, Trait and Squad."""

from collections.abc import Iterator, Sequence

from webapp.engine import marks
from webapp.engine.display import Details, Panel
from webapp.engine.fields import Json
from webapp.engine.marks import Mark
from webapp.engine.widgets import Widget
from webapp.engine.widgets.basic import Entry, Roster, RuleList, Stats, Text
from webapp.engine.widgets.controls import Action, Actions
from webapp.engine.words import capitalised, count, hexes, listing, ordinal
from webapp.rulesets.squads.combat import damage, is_lethal, would_strike_back
from webapp.rulesets.squads.controls import controls
from webapp.rulesets.squads.model import Band, Base, Battle, Fighter, Member
from webapp.rulesets.squads.movement import distance_to_players, is_in_range
from webapp.rulesets.squads.overview import acting_bands, listed_members
from webapp.rulesets.squads.traits import Trait
from webapp.rulesets.squads.waking import wake_condition, wake_zone


def details(battle: Battle, subject: str, rows: Sequence[Json] | None) -> Details | None:
    if (member := battle.member(subject)) is None:
        return None
    if isinstance(member, Fighter) and member.side == "player":
        return _player_details(battle, member)
    band = battle.band_of(member)
    unit = _base_panel(battle, member) if isinstance(member, Base) else _fighter_panel(battle, member)
    trait = _trait_panel(battle, member, rows)
    return Details(unit, trait, _squad_panel(battle, band, member), list(_enemy_marks(battle, band, member)))


def _attacks(battle: Battle, unit: Fighter) -> Iterator[Action]:
    """Those that the selected unit could make, or that could be made on it."""
    for foe in battle.foes_of(unit):
        attacker, target = (unit, foe) if unit.side == "player" else (foe, unit)
        if (
            attacker.can_attack
            and target.is_targetable
            and is_in_range(battle.board, attacker.at, attacker.range, target.at)
        ):
            label = f"Attack {target.label}" if attacker is unit else f"Attack with {attacker.label}"
            at = battle.hex_name(target.at) if attacker is unit else None
            yield Action(label, "attack", (attacker.id, target.id), _forecast(battle, attacker, target), at)


def _forecast(battle: Battle, attacker: Fighter, target: Fighter) -> str:
    dealt = f"{damage(battle, attacker, target)} damage"
    if would_strike_back(battle, attacker, target):
        return f"{dealt}, {damage(battle, target, attacker)} back"
    return f"{dealt}, it falls" if is_lethal(battle, attacker, target) else dealt


def _fighter_panel(battle: Battle, unit: Fighter) -> Panel:
    terrain, base = battle.board.terrain(unit.at), battle.base_at(unit.at)
    facts = [f"{capitalised(terrain.name)} gives it {terrain.cover} cover."] if terrain.cover else []
    facts += [f"It stands on {base.name}."] if base else []
    facts += ["It can capture bases."] if unit.captures else []
    # In the enemies' turn the buttons would push the acting unit's rows out of view.
    attacks = [] if battle.turn and unit.side == "enemy" else list(_attacks(battle, unit))
    if unit.side == "player" and not attacks:
        facts.append("No enemy is in range.")
    widgets: list[Widget] = [Stats.of(unit)]
    widgets += [Text(" ".join(facts))] if facts else []
    widgets += [Actions(attacks)] if attacks else []
    return Panel(unit.label, f"on {battle.hex_name(unit.at)}", [*widgets, *controls(battle, unit)])


def _base_panel(battle: Battle, base: Base) -> Panel:
    holder = {"enemy": "An enemy base", "player": "A base of the players", "neutral": "A neutral base"}[
        base.side
    ]
    inside = listing([reserve.label for reserve in base.reserves], most=8)
    text = f"{holder}. Inside: {inside}." if inside else f"{holder}, with no one inside."
    stress = "It was captured, so they no longer deploy." if inside and base.captured else ""
    return Panel(base.name, f"on {battle.hex_name(base.at)}", [Text(text, stress), *controls(battle, base)])


def _trait_panel(battle: Battle, member: Member, rows: Sequence[Json] | None) -> Panel:
    band = battle.band_of(member)
    if (trait := battle.trait_of(band)) is None:
        return Panel("No trait", widgets=[Text("A base with no trait keeps its reserves inside for good.")])
    state = "Asleep." if not member.awake else f"Awake since {member.woke}." if member.woke else ""
    widgets: list[Widget] = [Text(wake_condition(battle, band), state)]
    if isinstance(member, Base) and member.can_deploy:
        widgets.append(Text("Once awake it fills the hexes beside it. From the next turn its units follow:"))
    widgets.append(RuleList(rows) if rows else RuleList.unread([row.label for row in trait.rows]))
    if glossary := _glossary(band, trait):
        widgets.append(Text(glossary))
    return Panel(trait.name, widgets=widgets)


def _glossary(band: Band, trait: Trait) -> str:
    words = {*trait.wakes, *(word for row in trait.rows for word in (row.on, row.condition, *row.prefer))}
    meanings = [
        ({"prey", "sees-prey"}, "Prey is the foe with the lowest defence."),
        ({"worn", "not-worn"}, "Worn is at half health or less."),
        ({"safe"}, "A safe target could not strike back."),
        ({"foes-near-post"}, f"Near its post is within {hexes(band.sight)} of it."),
    ]
    return " ".join(meaning for keys, meaning in meanings if keys & words)


def _squad_panel(battle: Battle, band: Band, selected: Member) -> Panel:
    order = [acting.id for acting in acting_bands(battle)]
    if band.id not in order:
        return Panel(band.name, "takes no turn")
    members = listed_members(battle, band)
    awake = sum(member.awake for member in members)
    state = "awake" if awake == len(members) else f"{awake} of {len(members)} awake" if awake else "asleep"
    entries = [
        Entry(
            member.id,
            member.label,
            _standing(battle, member),
            "acting" if member.id == selected.id else "plain",
        )
        for member in members
    ]
    return Panel(band.name, f"acts {ordinal(order.index(band.id) + 1)} · {state}", [Roster(entries)])


def _standing(battle: Battle, member: Member) -> str:
    if isinstance(member, Base):
        return count(len(member.reserves), "reserve")
    far = distance_to_players(battle, member.at)
    return f"{hexes(far)} from a foe" if far else f"on {battle.hex_name(member.at)}"


def _enemy_marks(battle: Battle, band: Band, member: Member) -> Iterator[Mark]:
    yield marks.outline((mate.at for mate in listed_members(battle, band) if mate.id != member.id), "mate")
    if not member.awake and member.side == "enemy":
        yield wake_zone(battle, member)
    aims = battle.aims_of(band)
    if isinstance(member, Fighter) and aims & {"post", "foes-near-post"} and member.post != member.at:
        yield marks.outline([member.post], "place")
    if "waypoint" in aims:
        yield marks.outline(band.waypoints, "place")


def _player_details(battle: Battle, unit: Fighter) -> Details:
    party = [
        Entry(mate.id, mate.label, f"{mate.hp}/{mate.max_hp} health", "acting" if mate is unit else "plain")
        for mate in battle.players
    ]
    targets = [foe.at for foe in battle.enemies if is_in_range(battle.board, unit.at, unit.range, foe.at)]
    advice = "Drag it, or tap it and then a hex, to move it. Drop it on an enemy in range to attack."
    return Details(
        _fighter_panel(battle, unit),
        Panel("The players command it", widgets=[Text(advice)]),
        Panel("The party", count(len(party), "unit"), [Roster(party)]),
        [marks.outline(targets, "target")],
    )
