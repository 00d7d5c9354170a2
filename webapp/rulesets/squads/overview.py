"""What the page always shows of a battle: tokens, bases and the turn order."""

from collections import defaultdict
from collections.abc import Sequence

from webapp.engine import ActingGroup, Marker, Participant, Result, Token, last_side_standing
from webapp.mechanics.bases import base_marker
from webapp.rulesets.squads.model import Base, Battle, Fighter, Member, Team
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
    return [team for team in battle.teams.values() if team.id in manned or _holds_enemies(team)]


def _holds_enemies(team: Team) -> bool:
    return isinstance(team, Base) and team.side == "enemy" and bool(team.reserves) and not team.captured


def listed_members(battle: Battle, team: Team) -> Sequence[Member]:
    """In the order in which they would act now, or are acting."""
    members = members_in_order(battle, team)
    if battle.turn and battle.turn.begun[-1:] == (team.id,):
        places = defaultdict(
            lambda: len(members), {key: place for place, key in enumerate(battle.turn.queue)}
        )
        members.sort(key=lambda member: places[member.id])
    return [*members, team] if isinstance(team, Base) and _holds_enemies(team) and not team.trait else members


def acting_groups(battle: Battle) -> list[ActingGroup]:
    return [
        ActingGroup(team.name, [*map(_participant, listed_members(battle, team))], _trait_name(battle, team))
        for team in acting_teams(battle)
    ]


def _participant(member: Member) -> Participant:
    label = member.label if isinstance(member, Fighter) else f"{len(member.reserves)} in reserve"
    why_idle = (
        "stay inside" if isinstance(member, Base) and not member.trait else "asleep" * (not member.awake)
    )
    return Participant(member.id, label, why_idle, bool(why_idle))


def _trait_name(battle: Battle, team: Team) -> str:
    trait = battle.trait_of(team)
    return trait.name if trait else "no trait"
