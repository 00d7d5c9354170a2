"""The controls for Squads' own corrections."""

from collections.abc import Iterator

from webapp.engine.display.widgets import Action, Drawer, Text
from webapp.mechanics import bases, panels
from webapp.rulesets.squads.corrections import can_bring_out, can_sleep, home_of
from webapp.rulesets.squads.model import Base, Battle, Fighter, Member


def drawer(battle: Battle, member: Member) -> Drawer:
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
    yield from _for_base(member) if isinstance(member, Base) else _for_fighter(battle, member)


def _for_base(base: Base) -> Iterator[Action]:
    if can_bring_out(base):
        yield Action(f"Bring out {base.reserves[0].label}", "bring-out", [base.id])
    if base.side != "neutral" and all(reserve.side == base.side for reserve in base.reserves):
        yield panels.toggle("Was captured", base.captured, "captured", base.id)


def _for_fighter(battle: Battle, unit: Fighter) -> Iterator[Action]:
    if home := home_of(battle, unit):
        yield Action(f"Put it back in {home.name}", "put-back", [unit.id])
    if battle.target_words(battle.team_of(unit)) & {"post", "foes-near-post"} and unit.post != unit.at:
        yield Action("Post it here", "post", (unit.id, battle.hex_name(unit.at)))
