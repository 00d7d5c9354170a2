"""What selecting a unit or a base shows: S3's Unit, Trait and Squad."""

from collections.abc import Iterator, Sequence

from webapp.engine import Details, Json, Mark, Panel, marks
from webapp.engine.display.widgets import Action, Drawer, Text, Widget
from webapp.mechanics import bases, by_hand, panels, turn_orders
from webapp.rulesets.squads.actor import SquadActor
from webapp.rulesets.squads.corrections import can_bring_out, can_sleep, home_of
from webapp.rulesets.squads.model import Base, Battle, Fighter, Member, Team
from webapp.rulesets.squads.overview import acting_teams, listed_members
from webapp.rulesets.squads.traits import TARGETS
from webapp.rulesets.squads.waking import wake_condition, wake_zone
from webapp.words import capitalised, count, hexes, ordinal


def details(battle: Battle, subject: str, rows: Sequence[Json] | None) -> Details | None:
    if (member := battle.member(subject)) is None:
        return None
    if isinstance(member, Fighter) and member.side == "player":
        targets, panel = SquadActor(battle, member).foe_hexes_in_range, _fighter_panel(battle, member)
        return panels.player_details(battle, member, panel, targets, panels.DROP_TO_ATTACK)
    team = battle.team_of(member)
    unit = _base_panel(battle, member) if isinstance(member, Base) else _fighter_panel(battle, member)
    trait = _trait_panel(battle, member, rows)
    return Details(unit, trait, _squad_panel(battle, team, member), list(_enemy_marks(battle, team, member)))


def _forecast(actor: SquadActor, target: Fighter) -> str:
    dealt = f"{actor.damage(target)} damage"
    if actor.is_struck_back_by(target):
        return f"{dealt}, {actor.acting_as(target).damage(actor.unit)} back"
    return f"{dealt}, it falls" if actor.is_lethal(target) else dealt


def _fighter_panel(battle: Battle, unit: Fighter) -> Panel:
    terrain, base = battle.board.terrain(unit.at), battle.base_at(unit.at)
    facts = [f"{capitalised(terrain.name)} gives it {terrain.cover} cover."] if terrain.cover else []
    facts += [f"It stands on {base.name}."] if base else []
    facts += ["It can capture bases."] if unit.captures else []
    attacks = panels.buttons(by_hand.attack_buttons(SquadActor(battle, unit), _forecast), "list")
    if unit.side == "player" and not attacks:
        facts.append("No enemy is in range.")
    return panels.unit_panel(battle, unit, facts, *attacks, _drawer(battle, unit))


def _base_panel(battle: Battle, base: Base) -> Panel:
    stress = "It was captured, so they no longer deploy." if base.reserves and base.captured else ""
    return bases.base_panel(battle, base, stress, _drawer(battle, base))


def _trait_panel(battle: Battle, member: Member, rows: Sequence[Json] | None) -> Panel:
    team, trait = battle.team_of(member), battle.trait_of(member)
    if not team.trait:
        return Panel("No trait", widgets=[Text("A base with no trait keeps its reserves inside for good.")])
    state = "Asleep." if not member.awake else f"Awake since {member.woke}." if member.woke else ""
    widgets: list[Widget] = [Text(wake_condition(battle, team), state)]
    if isinstance(member, Base) and member.can_deploy:
        widgets.append(Text("Once awake it fills the hexes beside it. From the next turn its units follow:"))
    meanings = [TARGETS["prey"].meaning] * ("sees-prey" in trait.wakes) + trait.priorities.meanings
    if trait.goes_for("foes-near-post"):
        meanings.append(f"Near its post is within {hexes(team.sight)} of it.")
    glossary = [Text(" ".join(dict.fromkeys(meanings)))] if meanings else []
    return Panel(trait.name, "", [*widgets, panels.rows_widget(rows, trait.priorities.labels), *glossary])


def _squad_panel(battle: Battle, team: Team, selected: Member) -> Panel:
    order = [acting.id for acting in acting_teams(battle)]
    if team.id not in order:
        return Panel(team.name, "takes no turn")
    members = listed_members(battle, team)
    awake = sum(member.awake for member in members)
    state = "awake" if awake == len(members) else f"{awake} of {len(members)} awake" if awake else "asleep"
    listed = panels.peers(((it.id, it.label, _standing(battle, it)) for it in members), selected.id)
    return Panel(team.name, f"acts {ordinal(order.index(team.id) + 1)} · {state}", [listed])


def _standing(battle: Battle, member: Member) -> str:
    if isinstance(member, Base):
        return count(len(member.reserves), "reserve")
    far = turn_orders.distance_to_players(battle, member.at)
    return f"{hexes(far)} from a foe" if far else f"on {battle.hex_name(member.at)}"


def _enemy_marks(battle: Battle, team: Team, member: Member) -> Iterator[Mark]:
    yield marks.outline((mate.at for mate in listed_members(battle, team) if mate.id != member.id), "mate")
    if not member.awake and member.side == "enemy":
        yield wake_zone(battle, member)
    trait = battle.trait_of(team)
    if isinstance(member, Fighter) and trait.goes_for("post", "foes-near-post") and member.post != member.at:
        yield marks.outline([member.post], "place")
    if trait.goes_for("waypoint"):
        yield marks.outline(team.waypoints, "place")


def _drawer(battle: Battle, member: Member) -> Drawer:
    if isinstance(member, Base):
        return Drawer(panels.buttons(_buttons(battle, member)))
    widgets = bases.owner_controls(base) if (base := battle.base_at(member.at)) else []
    if member.side == "enemy":
        widgets += panels.buttons(_buttons(battle, member))
        if waypoints := battle.team_of(member).waypoints:
            names, now = dict(enumerate(map(battle.hex_name, waypoints), 1)), member.waypoint % len(waypoints)
            widgets += [Text("Its next waypoint:"), panels.switch(names, now + 1, "waypoint", member.id)]
    return Drawer(widgets)


def _buttons(battle: Battle, member: Member) -> Iterator[Action]:
    if not member.awake or can_sleep(battle, member):
        yield bases.waking_button(member)
    if isinstance(member, Base):
        if can_bring_out(member):
            yield Action(f"Bring out {member.reserves[0].label}", "bring-out", [member.id])
        if member.side != "neutral" and all(reserve.side == member.side for reserve in member.reserves):
            yield panels.toggle("Was captured", member.captured, "captured", member.id)
        return
    if home := home_of(battle, member):
        yield Action(f"Put it back in {home.name}", "put-back", [member.id])
    if battle.trait_of(member).goes_for("post", "foes-near-post") and member.post != member.at:
        yield Action("Post it here", "post", (member.id, battle.hex_name(member.at)))
