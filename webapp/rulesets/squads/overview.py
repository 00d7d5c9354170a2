"""What the page always shows of a battle: tokens, bases and the turn order."""

from collections import defaultdict
from collections.abc import Sequence

from webapp.engine import ActingGroup, Marker, Participant, Token
from webapp.rulesets.squads.model import Band, Base, Battle, Fighter, Member
from webapp.rulesets.squads.waking import members_in_order


def tokens(battle: Battle) -> list[Token]:
    return [Token.of(battle, unit, asleep=not unit.awake) for unit in battle.units]


def markers(battle: Battle) -> list[Marker]:
    return [
        Marker(
            base.id, base.name, battle.hex_name(base.at), "tower", base.side, str(len(base.reserves) or "")
        )
        for base in battle.bases
    ]


def acting_bands(battle: Battle) -> list[Band]:
    """Those with anyone left to act, in order."""
    manned = {unit.squad for unit in battle.enemies}
    return [band for band in battle.bands.values() if band.id in manned or _holds_enemies(band)]


def _holds_enemies(band: Band) -> bool:
    return isinstance(band, Base) and band.side == "enemy" and bool(band.reserves) and not band.captured


def listed_members(battle: Battle, band: Band) -> Sequence[Member]:
    """In the order in which they would act now, or are acting."""
    members = members_in_order(battle, band)
    if battle.turn and battle.turn.begun[-1:] == (band.id,):
        places = defaultdict(
            lambda: len(members), {key: place for place, key in enumerate(battle.turn.queue)}
        )
        members.sort(key=lambda member: places[member.id])
    return [*members, band] if isinstance(band, Base) and _holds_enemies(band) and not band.trait else members


def acting_groups(battle: Battle) -> list[ActingGroup]:
    return [
        ActingGroup(band.name, [*map(_participant, listed_members(battle, band))], _trait_name(battle, band))
        for band in acting_bands(battle)
    ]


def _participant(member: Member) -> Participant:
    label = member.label if isinstance(member, Fighter) else f"{len(member.reserves)} in reserve"
    why_idle = (
        "stay inside" if isinstance(member, Base) and not member.trait else "asleep" * (not member.awake)
    )
    return Participant(member.id, label, why_idle, bool(why_idle))


def _trait_name(battle: Battle, band: Band) -> str:
    trait = battle.trait_of(band)
    return trait.name if trait else "no trait"
