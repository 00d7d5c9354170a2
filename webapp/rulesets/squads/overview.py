"""What the page always shows of a battle: tokens, bases and the turn order."""

from collections.abc import Sequence

from webapp.engine import ActingGroup, Marker, Participant, Result, Token, last_side_standing
from webapp.mechanics.bases import base_marker
from webapp.rulesets.squads.model import Base, Battle, Member, Team
from webapp.rulesets.squads.waking import members_in_order


def tokens(battle: Battle) -> list[Token]:
    return [Token.of(battle, unit, asleep=not unit.awake) for unit in battle.units]


def markers(battle: Battle) -> list[Marker]:
    return [base_marker(battle, base) for base in battle.bases]


def result(battle: Battle) -> Result | None:
    """Reserves that never come out do not keep a battle going."""
    return last_side_standing(battle, bool(battle.enemies) or any(base.can_deploy for base in battle.bases))


def acting_teams(battle: Battle) -> list[Team]:
    """Those with anyone left to act, in order."""
    manned = {unit.squad for unit in battle.enemies}
    manned |= {base.id for base in battle.bases if base.holds_enemies}
    return [team for team in battle.teams.values() if team.id in manned]


def listed_members(battle: Battle, team: Team) -> Sequence[Member]:
    """In the order in which they would act now, or are acting."""
    members = members_in_order(battle, team)
    if battle.turn and battle.turn.begun[-1:] == (team.id,):
        places = {key: place for place, key in enumerate(battle.turn.queue)}
        members = sorted(members, key=lambda member: places.get(member.id, len(members)))
    return [*members, team] if isinstance(team, Base) and team.holds_enemies and not team.trait else members


def acting_groups(battle: Battle) -> list[ActingGroup]:
    return [
        ActingGroup(team.name, [*map(_participant, listed_members(battle, team))], battle.trait_of(team).name)
        for team in acting_teams(battle)
    ]


def _participant(member: Member) -> Participant:
    label, why_idle = member.label, "asleep" * (not member.awake)
    if isinstance(member, Base):
        label, why_idle = f"{len(member.reserves)} in reserve", why_idle if member.trait else "stay inside"
    return Participant(member.id, label, why_idle, bool(why_idle))
