"""The controls for Squads' own corrections."""

from collections.abc import Iterator

from webapp.engine.display.widgets import Action, Actions, Drawer, Text, Widget
from webapp.rulesets.squads.corrections import can_bring_out, can_sleep, home_of
from webapp.rulesets.squads.model import OWNER_LABELS, Base, Battle, Fighter, Member


def controls(battle: Battle, member: Member) -> list[Widget]:
    if isinstance(member, Base):
        return [_owners(member), Drawer([*_row(*_sleeping(battle, member), *_for_base(member))])]
    return [Drawer([*_for_fighter(battle, member)])]


def _row(*actions: Action) -> list[Widget]:
    return [Actions(actions, "row")] if actions else []


def _owners(base: Base) -> Actions:
    sides = OWNER_LABELS.items()
    return Actions(
        [Action(it, "owner", (base.id, side), pressed=side == base.side) for side, it in sides], "row"
    )


def _sleeping(battle: Battle, member: Member) -> Iterator[Action]:
    if not member.awake:
        yield Action("Wake it", "wake", [member.id])
    elif can_sleep(battle, member):
        yield Action("Put it back to sleep", "sleep", [member.id])


def _for_base(base: Base) -> Iterator[Action]:
    if can_bring_out(base):
        yield Action(f"Bring out {base.reserves[0].label}", "bring-out", [base.id])
    if base.side != "neutral" and all(reserve.side == base.side for reserve in base.reserves):
        word = "no" if base.captured else "yes"
        yield Action("Was captured", "captured", (base.id, word), pressed=base.captured)


def _for_fighter(battle: Battle, unit: Fighter) -> Iterator[Widget]:
    if base := battle.base_at(unit.at):  # The unit covers it, so it cannot be tapped.
        yield from (Text(f"Who holds {base.name}:"), _owners(base))
    if unit.side == "player":
        return
    team, home = battle.team_of(unit), home_of(battle, unit)
    actions = [*_sleeping(battle, unit)]
    actions += [Action(f"Put it back in {home.name}", "put-back", [unit.id])] if home else []
    if battle.target_words(team) & {"post", "foes-near-post"} and unit.post != unit.at:
        actions.append(Action("Post it here", "post", (unit.id, battle.hex_name(unit.at))))
    yield from _row(*actions)
    if team.waypoints:
        now = unit.waypoint % len(team.waypoints)
        yield Text("Its next waypoint:")
        yield from _row(
            *(
                Action(battle.hex_name(at), "waypoint", (unit.id, str(index + 1)), pressed=index == now)
                for index, at in enumerate(team.waypoints)
            )
        )
