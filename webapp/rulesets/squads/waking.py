"""S7 to S10: who wakes, and why."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import partial

from webapp.engine import Explanation, Flow, Mark, Query, Rule, Step, marks, only
from webapp.hexes.board import Board
from webapp.hexes.caches import board_cache
from webapp.hexes.sight import hexes_in_sight, is_in_sight
from webapp.mechanics import Place, Target, turn_orders
from webapp.mechanics.waking import explain_sight, sleep_step, wake_step
from webapp.rulesets.squads.model import Base, Battle, Fighter, Member, Team, rules
from webapp.words import hexes, listing


def members_in_order(battle: Battle, team: Team) -> list[Member]:
    """S11, S16: the closest to a foe first, and a base after its units."""
    fighters = turn_orders.in_order(battle.fighters_in(team), turn_orders.closest_first(battle, rules.TIES))
    latest = battle.teams[team.id]
    return [*fighters, latest] if isinstance(latest, Base) and latest.can_deploy else [*fighters]


def _rules_of_watching(battle: Battle, team: Team) -> tuple[Rule, ...]:
    return (rules.SEEING,) if "sees-foe" in battle.trait_of(team).wakes else (rules.SEEING, rules.TARGETS)


def wake_condition(battle: Battle, team: Team) -> str:
    trait = battle.trait_of(team)
    clauses = [f"it sees {trait.watches_for} within {hexes(team.sight)}"] if trait.watches_for else []
    clauses += ["a squadmate wakes"] if "squadmate" in trait.wakes else []
    text = f"Wakes when {listing([*clauses, 'it is attacked'], 'or')}."
    return text if trait.wakes else "Awake from the start."


@board_cache(small=32, large=8)
def _seen_from(board: Board, lookouts: frozenset[int], sight: int) -> frozenset[int]:
    seen: set[int] = set()
    for start in lookouts:
        if len(seen) < board.grid.size:
            seen |= hexes_in_sight(board, start, sight)
    return frozenset(place for place in seen if board.terrain(place).enter != "none")


def _watched(battle: Battle, sleeper: Member) -> frozenset[int]:
    """The hexes on which a foe would wake it, by its own eyes or a squadmate's."""
    team = battle.team_of(sleeper)
    if battle.trait_of(team).watches_for is None:
        return frozenset()
    lookouts = members_in_order(battle, team) if "squadmate" in battle.trait_of(team).wakes else [sleeper]
    seen = _seen_from(battle.board, frozenset(lookout.at for lookout in lookouts), team.sight)
    return seen.difference(lookout.at for lookout in lookouts if isinstance(lookout, Fighter))


def wake_zone(battle: Battle, sleeper: Member) -> Mark:
    who = "A foe" if battle.trait_of(sleeper).watches_for == "a foe" else "Prey"
    return marks.area(_watched(battle, sleeper), "watch", f"{who} here wakes {sleeper.label}")


def _sought(battle: Battle, team: Team) -> list[Fighter]:
    wakes = battle.trait_of(team).wakes
    lowest = min((foe.defence for foe in battle.players), default=0)
    prey = [foe for foe in battle.players if foe.defence == lowest and "sees-prey" in wakes]
    return battle.players if "sees-foe" in wakes else prey


def explain_sleep(battle: Battle, member: Member, query: Query) -> Explanation | None:
    """Why someone else did not wake, or why a foe, or one on some hex, would not wake this member."""
    if (other := battle.member(query.id or "")) is None:
        return None if query.at is None else _sight_of(battle, member, Place("", query.label, query.at))
    if other.side != "enemy":
        return _sight_of(battle, member, other) if isinstance(other, Fighter) else None
    if other.awake:
        return Explanation(f"{other.label} is awake.", rules.SLEEPING, standing="picked")
    return _why_asleep(battle, other, member)


def _why_asleep(battle: Battle, sleeper: Member, beside: Member) -> Explanation:
    team, theirs = battle.team_of(sleeper), battle.team_of(beside)
    if team.id != theirs.id:
        text = f"{sleeper.label} is in {team.name}, not {theirs.name}, and no squad wakes another."
        return Explanation(text, rules.WOKEN_BY_SQUADMATE)
    if beside.awake and "squadmate" in battle.trait_of(team).wakes:
        text = f"{sleeper.label} wakes too, in a moment: its squad wakes together."
        return Explanation(text, rules.WOKEN_BY_SQUADMATE, standing="picked")
    foes = _sought(battle, team) or battle.players
    nearest = min(foes, key=lambda foe: battle.distance(sleeper.at, foe.at), default=None)
    foe = _spotted_by(battle, sleeper) or nearest
    nobody = Explanation("No foe is on the board.", rules.SLEEPING)
    own_eyes = _sight_of(battle, sleeper, foe) if foe else nobody
    alone = f"A squadmate does not wake {sleeper.label}. " if beside.awake else ""
    return replace(own_eyes, text=alone + own_eyes.text)


def _sight_of(battle: Battle, member: Member, seen: Target) -> Explanation:
    team = battle.team_of(member)
    if battle.trait_of(team).watches_for is None:
        return Explanation(f"Nothing that {member.label} sees wakes it.", rules.SLEEPING)
    if isinstance(seen, Fighter) and seen not in (sought := _sought(battle, team)):
        defences = f"{seen.label} has {seen.defence} defence; {sought[0].label} has {sought[0].defence}"
        return Explanation(f"Only prey wakes {member.label}. {defences}.", rules.TARGETS)
    return explain_sight(battle, member, team.sight, seen, rules.SEEING)


def _spotted_by(battle: Battle, member: Member) -> Fighter | None:
    """S18: the nearest that it sees, and then by board order."""
    team = battle.team_of(member)
    near = battle.within(member.at, team.sight, _sought(battle, team))
    seen = (foe for foe in near if is_in_sight(battle.board, member.at, foe.at))
    return min(seen, key=lambda foe: (battle.distance(member.at, foe.at), foe.at), default=None)


def _wake(
    battle: Battle, member: Member, why: str, since: str, by: tuple[Rule, ...], *drawn: Mark
) -> Flow[Battle]:
    battle = battle.with_member(awake := replace(member, awake=True, woke=since))
    explainer = partial(explain_sleep, battle, awake)
    return only(wake_step(battle, member, why, drawn, rules=by, explainers=(explainer,)))


def wake_by_sight(battle: Battle, team: Team) -> Flow[Battle]:
    """S10: tested for all members as their squad's turn begins."""
    for member in members_in_order(battle, team):
        if not member.awake and (foe := _spotted_by(battle, member)):
            why = f"it sees {foe.label}, {hexes(battle.distance(member.at, foe.at))} away"
            by = (rules.SLEEPING, *_rules_of_watching(battle, team), rules.WHEN_TO_WAKE)
            drawn = (marks.line((member.at, foe.at), "sight"), marks.outline([foe.at], "target"))
            battle = yield from _wake(battle, member, why, f"{member.label} saw {foe.label}", by, *drawn)
    if first := next((member for member in members_in_order(battle, team) if member.awake), None):
        since = first.woke or f"{first.label} roused the squad"
        battle = yield from _wake_squadmates(battle, first, "is awake", since)
    return battle


def sleep_on(battle: Battle, team: Team, sleepers: Sequence[Member]) -> Step:
    how, by = " until an attack comes", [rules.SLEEPING]
    if sought := battle.trait_of(team).watches_for:
        seen = f"{'they see' if sleepers[1:] else 'it sees'} no {'foe' if sought == 'a foe' else 'prey'}"
        how, by = f": {seen} within {hexes(team.sight)}", [*by, *_rules_of_watching(battle, team)]
    return sleep_step(battle, sleepers, how, partial(explain_sleep, battle), rules=tuple(by))


def wake_by_attack(battle: Battle, attacker: Fighter, target: Fighter) -> Flow[Battle]:
    """S8. By S10, a target that fell still wakes its squad."""
    survivor = battle.by_id.get(target.id)
    if survivor and not survivor.awake:
        since = f"{attacker.label} attacked it"
        battle = yield from _wake(battle, survivor, "it was attacked", since, (rules.WOKEN_BY_ATTACK,))
    since, also = f"{attacker.label} attacked {target.label}", () if survivor else (rules.WHEN_TO_WAKE,)
    return (yield from _wake_squadmates(battle, target, "was attacked", since, also))


def wake_by_hand(battle: Battle, member: Member) -> Flow[Battle]:
    since = f"the players woke {member.label}"
    battle = yield from _wake(battle, member, "the players say so", since, ())
    return (yield from _wake_squadmates(battle, member, "is awake", since))


def _wake_squadmates(
    battle: Battle, first: Member, event: str, since: str, also: tuple[Rule, ...] = ()
) -> Flow[Battle]:
    """S9."""
    team, why = battle.team_of(first), f"its squadmate {first.label} {event}"
    for member in members_in_order(battle, team) if "squadmate" in battle.trait_of(team).wakes else ():
        if not member.awake:
            link = marks.line((first.at, member.at), "sight")
            battle = yield from _wake(battle, member, why, since, (rules.WOKEN_BY_SQUADMATE, *also), link)
    return battle


def wake_zone_of(battle: Battle, member_id: str) -> Collection[int]:
    member = battle.member(member_id)
    return _watched(battle, member) if member and not member.awake else ()
