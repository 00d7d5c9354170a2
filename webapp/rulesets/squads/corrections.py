"""Setting by hand what the rules can change. Nothing here applies a rule."""

from dataclasses import replace

from webapp.engine import Flow, Refusal
from webapp.mechanics import actions, bases
from webapp.mechanics.bases import OWNERS, Owner, find_base
from webapp.rulesets.squads.bases import deploy_next
from webapp.rulesets.squads.model import Base, Battle, Fighter, Member
from webapp.rulesets.squads.waking import wake_by_hand
from webapp.words import count, listing


def _member(battle: Battle, member_id: str) -> Member:
    if (member := battle.member(member_id)) is None:
        raise Refusal(f'No unit or base has the id "{member_id}".')
    return member


def wake(battle: Battle, member_id: str) -> Flow[Battle]:
    if (member := _member(battle, member_id)).awake:
        raise Refusal(f"{member.label} is already awake.")
    return wake_by_hand(battle, member)


def can_sleep(battle: Battle, member: Member) -> bool:
    is_hero = isinstance(member, Fighter) and member.side == "player"
    return not is_hero and bool(battle.trait_of(member).wakes)


def sleep(battle: Battle, member_id: str) -> Flow[Battle]:
    """A squad that wakes together sleeps together, or one member would wake the rest again."""
    if not can_sleep(battle, member := _member(battle, member_id)):
        raise Refusal(f"{member.label} never sleeps.")
    if not member.awake:
        raise Refusal(f"{member.label} is already asleep.")
    team = battle.team_of(member)
    squad: list[Member] = [*battle.fighters_in(team), *([team] if isinstance(team, Base) else [])]
    sleepers = [one for one in squad if one.awake] if "squadmate" in battle.trait_of(team).wakes else [member]
    for one in sleepers:
        battle = battle.with_member(replace(one, awake=False, woke=None))
    names = listing([one.label for one in sleepers], most=5)
    return actions.correction(battle, member.id, f"{names} {'are' if sleepers[1:] else 'is'} asleep again.")


def set_owner(battle: Battle, base_id: str, side: Owner) -> Flow[Battle]:
    """It counts as a capture, unless it hands a captured base back to the side of its reserves."""
    base = find_base(battle, base_id)
    if side == base.side:
        raise Refusal(f"{base.name} is already {OWNERS[side]}.")
    is_handed_back = base.captured and all(reserve.side == side for reserve in base.reserves)
    base = replace(base, side=side, captured=side != "neutral" and not is_handed_back)
    return _set_base(battle, base, f"{base.name} is now {OWNERS[side]}.")


def set_captured(battle: Battle, base_id: str, word: str) -> Flow[Battle]:
    base = find_base(battle, base_id)
    if word == "no" and base.side != "neutral" and any(one.side != base.side for one in base.reserves):
        raise Refusal(f"The reserves in {base.name} are of another side. Change its owner first.")
    base = replace(base, captured=word == "yes")
    return _set_base(
        battle, base, f"{base.name} counts as {'captured' if base.captured else 'never captured'}."
    )


def _set_base(battle: Battle, base: Base, text: str) -> Flow[Battle]:
    """The table has had its say, so overruling a move no longer takes a capture of this base back."""
    captures = tuple(one for one in battle.turn.captures if one.base != base.id) if battle.turn else ()
    fate = "can deploy" if base.can_deploy else "will stay inside"
    inside = [f"Its {count(len(base.reserves), 'reserve')} {fate}."] if base.reserves else []
    return actions.correction(
        battle.with_member(base).with_progress(captures=captures), base.id, text, *inside
    )


def home_of(battle: Battle, unit: Fighter) -> Base | None:
    team = battle.teams.get(unit.squad or "")
    return team if isinstance(team, Base) and unit.side == "enemy" else None


def put_back(battle: Battle, unit: Fighter) -> Flow[Battle]:
    if (base := home_of(battle, unit)) is None:
        raise Refusal(f"{unit.label} belongs to no base.")
    if battle.has_just_deployed(unit):  # Or the base would send it straight out again.
        battle = battle.with_done(base.id)
    post = None if battle.distance(base.at, unit.post) == 1 else unit.post
    reserve = replace(unit, at=None, post=post, squad=None, awake=False, woke=None, waypoint=0)
    base = replace(base, reserves=(reserve, *base.reserves), captured=base.captured or base.side == "player")
    battle = battle.lifted(unit).with_member(base)
    return actions.go_inside("correct", battle, unit, f"goes back into {base.name}", base.id)


def can_bring_out(base: Base) -> bool:
    return bool(base.reserves) and base.reserves[0].side == "enemy"


def bring_out(battle: Battle, base_id: str) -> Flow[Battle]:
    if not can_bring_out(base := find_base(battle, base_id)):
        raise Refusal(f"{base.name} holds no enemy reserve.")
    return deploy_next(battle, base)


def set_waypoint(battle: Battle, unit: Fighter, number: int) -> Flow[Battle]:
    waypoints = battle.team_of(unit).waypoints if unit.side == "enemy" else ()
    passed = {key: was for key, was in battle.turn.passed.items() if key != unit.id} if battle.turn else {}
    return bases.set_waypoint(battle.with_progress(passed=passed), unit, waypoints, number)


def add(battle: Battle, twin: Fighter) -> Battle:
    """A copy of a reserve joins its base's squad, awake like one that has deployed."""
    homes = (base.id for base in battle.bases if any(held.kind == twin.kind for held in base.reserves))
    if twin.squad is None and twin.side == "enemy" and (home := next(homes, None)):
        twin = replace(twin, squad=home, awake=True)
    return restore(battle, replace(twin, post=twin.at))


def restore(battle: Battle, unit: Fighter) -> Battle:
    """Its squad may have been deleted while it was off the board."""
    if unit.squad not in battle.teams:
        unit = replace(unit, squad=next(iter(battle.teams), None) if unit.side == "enemy" else None)
    return battle.with_unit(unit)
