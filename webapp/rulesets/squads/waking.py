"""S7 to S10: who wakes, and why."""

from collections.abc import Collection
from dataclasses import replace

from webapp.engine import (
    Explainer,
    Explanation,
    Flow,
    Mark,
    Query,
    Rule,
    Step,
    centre_to_centre,
    marks,
)
from webapp.hexes.board import Board
from webapp.hexes.caches import board_cache
from webapp.hexes.sight import hexes_in_sight, is_in_sight
from webapp.mechanics import Place, Target, criteria, select_piece, turn_orders
from webapp.rulesets.squads.model import Base, Battle, Fighter, Member, Team, rules
from webapp.rulesets.squads.traits import Waking
from webapp.words import hexes, listing


def members_in_order(battle: Battle, team: Team) -> list[Member]:
    """S11, S16: the closest to a foe first, and a base after its units."""
    fighters = turn_orders.in_order(battle.fighters_in(team), turn_orders.closest_first(battle, rules.TIES))
    latest = battle.teams[team.id]
    return [*fighters, latest] if isinstance(latest, Base) and latest.can_deploy else [*fighters]


def wakes_of(battle: Battle, team: Team) -> tuple[Waking, ...]:
    trait = battle.trait_of(team)
    return trait.wakes if trait else ()


def watched_for(battle: Battle, team: Team) -> str | None:
    wakes = wakes_of(battle, team)
    return "a foe" if "sees-foe" in wakes else "its prey" if "sees-prey" in wakes else None


def rules_of_watching(battle: Battle, team: Team) -> tuple[Rule, ...]:
    return (rules.SEEING,) if "sees-foe" in wakes_of(battle, team) else (rules.SEEING, rules.TARGETS)


def wake_condition(battle: Battle, team: Team) -> str:
    wakes = wakes_of(battle, team)
    if not wakes:
        return "Awake from the start."
    clauses = (
        [f"it sees {sought} within {hexes(team.sight)}"] if (sought := watched_for(battle, team)) else []
    )
    clauses += ["a squadmate wakes"] if "squadmate" in wakes else []
    return f"Wakes when {listing([*clauses, 'it is attacked'], 'or')}."


def sees(board: Board, start: int, sight: int, end: int) -> bool:
    """S18."""
    return board.grid.distance(start, end) <= sight and is_in_sight(board, start, end)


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
    if watched_for(battle, team) is None:
        return frozenset()
    lookouts = members_in_order(battle, team) if "squadmate" in wakes_of(battle, team) else [sleeper]
    seen = _seen_from(battle.board, frozenset(lookout.at for lookout in lookouts), team.sight)
    return seen.difference(lookout.at for lookout in lookouts if isinstance(lookout, Fighter))


def wake_zone(battle: Battle, sleeper: Member) -> Mark:
    who = "A foe" if watched_for(battle, battle.team_of(sleeper)) == "a foe" else "Prey"
    return marks.area(_watched(battle, sleeper), "watch", f"{who} here wakes {sleeper.label}")


def _sought(battle: Battle, team: Team) -> list[Fighter]:
    wakes = wakes_of(battle, team)
    lowest = min((foe.defence for foe in battle.players), default=0)
    prey = [foe for foe in battle.players if foe.defence == lowest and "sees-prey" in wakes]
    return battle.players if "sees-foe" in wakes else prey


def explain_sleep(battle: Battle, member: Member) -> Explainer:
    """Why someone else did not wake, or why a foe, or one on some hex, would not wake this member."""

    def explainer(query: Query) -> Explanation | None:
        other = battle.member(query.id or "")
        if other is None:
            return None if query.at is None else _sight_of(battle, member, Place("", query.label, query.at))
        if isinstance(other, Fighter) and other.side == "player":
            return _sight_of(battle, member, other)
        if other.side != "enemy":
            return None
        if other.awake:
            return Explanation(f"{other.label} is awake.", rules.SLEEPING, standing="picked")
        return _why_asleep(battle, other, member)

    return explainer


def _why_asleep(battle: Battle, sleeper: Member, beside: Member) -> Explanation:
    team, theirs = battle.team_of(sleeper), battle.team_of(beside)
    if team.id != theirs.id:
        text = f"{sleeper.label} is in {team.name}, not {theirs.name}, and no squad wakes another."
        return Explanation(text, rules.WOKEN_BY_SQUADMATE)
    if beside.awake and "squadmate" in wakes_of(battle, team):
        text = f"{sleeper.label} wakes too, in a moment: its squad wakes together."
        return Explanation(text, rules.WOKEN_BY_SQUADMATE, standing="picked")
    foes = _sought(battle, team) or battle.players
    nearest = min(foes, key=lambda foe: battle.distance(sleeper.at, foe.at), default=None)
    foe = _spotted_by(battle, sleeper) or nearest
    own_eyes = (
        _sight_of(battle, sleeper, foe) if foe else Explanation("No foe is on the board.", rules.SLEEPING)
    )
    alone = f"A squadmate does not wake {sleeper.label}. " if beside.awake else ""
    return replace(own_eyes, text=alone + own_eyes.text)


def _sight_of(battle: Battle, member: Member, seen: Target) -> Explanation:
    team, far = battle.team_of(member), battle.distance(member.at, seen.at)
    if watched_for(battle, team) is None:
        return Explanation(f"Nothing that {member.label} sees wakes it.", rules.SLEEPING)
    if isinstance(seen, Fighter) and seen not in (sought := _sought(battle, team)):
        defences = f"{seen.label} has {seen.defence} defence; {sought[0].label} has {sought[0].defence}"
        return Explanation(f"Only prey wakes {member.label}. {defences}.", rules.TARGETS)
    line = centre_to_centre(battle, member.at, seen.at)
    if sees(battle.board, member.at, team.sight, seen.at):
        text = f"{member.label} can see {seen.label}, {hexes(far)} away."
        return Explanation(text, rules.SEEING, line.marks, "picked")
    if far > team.sight:
        return Explanation(
            f"{seen.label} is {hexes(far)} from {member.label}, which sees {team.sight}.", rules.SEEING
        )
    text = f"{member.label} cannot see {seen.label}: the line is blocked by {line.blocked_by}."
    return Explanation(text, rules.SEEING, line.marks)


def _spotted_by(battle: Battle, member: Member) -> Target | None:
    team = battle.team_of(member)
    seen = [foe for foe in _sought(battle, team) if sees(battle.board, member.at, team.sight, foe.at)]
    tests = [criteria.nearest(battle, member.at, rules.SEEING), criteria.board_order(rules.TIES)]
    return select_piece(seen, (), tests).winner if seen else None


def _wake(
    battle: Battle, member: Member, why: str, since: str, by: tuple[Rule, ...], *drawn: Mark
) -> Flow[Battle]:
    battle = battle.with_member(awake := replace(member, awake=True, woke=since))
    badge = marks.badge(member.at, "wakes", "chosen")
    text, explainers = f"{member.label} wakes: {why}.", (explain_sleep(battle, awake),)
    yield Step("wake", text, battle, member.id, rules=by, marks=(*drawn, badge), explainers=explainers)
    return battle


def wake_by_sight(battle: Battle, team: Team) -> Flow[Battle]:
    """S10: tested for all members as their squad's turn begins."""
    for member in members_in_order(battle, team):
        if not member.awake and (foe := _spotted_by(battle, member)):
            why = f"it sees {foe.label}, {hexes(battle.distance(member.at, foe.at))} away"
            by = (rules.SLEEPING, *rules_of_watching(battle, team), rules.WHEN_TO_WAKE)
            drawn = (marks.line((member.at, foe.at), "sight"), marks.outline([foe.at], "target"))
            battle = yield from _wake(battle, member, why, f"{member.label} saw {foe.label}", by, *drawn)
    if first := next((member for member in members_in_order(battle, team) if member.awake), None):
        since = first.woke or f"{first.label} roused the squad"
        battle = yield from _wake_squadmates(battle, first, "is awake", since)
    return battle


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
    team = battle.team_of(first)
    if "squadmate" in wakes_of(battle, team):
        for member in members_in_order(battle, team):
            if not member.awake:
                why, by = f"its squadmate {first.label} {event}", (rules.WOKEN_BY_SQUADMATE, *also)
                link = marks.line((first.at, member.at), "sight")
                battle = yield from _wake(battle, member, why, since, by, link)
    return battle


def wake_zone_of(battle: Battle, member_id: str) -> Collection[int]:
    member = battle.member(member_id)
    return _watched(battle, member) if member and not member.awake else ()
