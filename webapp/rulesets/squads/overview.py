"""What the page always shows of a battle: tokens, bases and the turn order."""

from collections import defaultdict
from collections.abc import Sequence

from webapp.engine.display import Group, Marker, Token
from webapp.engine.widgets.basic import Entry
from webapp.rulesets.squads.model import Band, Base, Battle, Fighter, Member
from webapp.rulesets.squads.turn import yet_to_act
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


def turn_order(battle: Battle, acting: str | None) -> list[Group]:
    turn = battle.turn
    waiting = [member.id for member in yet_to_act(battle, turn) if member.id != acting] if turn else []
    done = {*turn.done, turn.moved} if turn else set()

    def entry(member: Member) -> Entry:
        label = member.label if isinstance(member, Fighter) else f"{len(member.reserves)} in reserve"
        if isinstance(member, Base) and not member.trait:
            return Entry(member.id, label, "stay inside", "quiet")
        if not member.awake:
            return Entry(member.id, label, "asleep", "quiet")
        if turn and member.id == acting:
            return Entry(member.id, label, "acting", "acting")
        if member.id in done:
            return Entry(member.id, label, "done", "quiet")
        return Entry(member.id, label, "next" if [member.id] == waiting[:1] else "")

    return [
        Group(
            band.name, _trait_name(battle, band), [entry(member) for member in listed_members(battle, band)]
        )
        for band in acting_bands(battle)
    ]


def _trait_name(battle: Battle, band: Band) -> str:
    trait = battle.trait_of(band)
    return trait.name if trait else "no trait"
