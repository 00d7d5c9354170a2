"""S4 to S6 and S11: the enemy turn, squad by squad. What comes next follows from its progress alone."""

from collections.abc import Sequence

from webapp.engine import Activation, Explainer, Explanation, Flow, Step, marks
from webapp.mechanics import Pass, PriorityList, about, select_piece, turn_orders
from webapp.mechanics.places import past_a_dead_end, past_waypoints
from webapp.rulesets.squads.actor import SquadActor
from webapp.rulesets.squads.bases import capture_base, deploy_next, heal_on_base, hold_for_good
from webapp.rulesets.squads.combat import strike_back
from webapp.rulesets.squads.model import Base, Battle, Fighter, Member, SquadTurn, Team, rules
from webapp.rulesets.squads.waking import members_in_order, sleep_on, wake_by_sight
from webapp.words import listing, ordinal

_NO_ROWS = PriorityList("its base has no trait to follow", ())


def _yet_to_act(battle: Battle, turn: SquadTurn) -> list[Member]:
    """Of the acting squad."""
    waiting = set(turn.queue).difference(turn.done)
    members = (battle.member(member_id) for member_id in turn.queue if member_id in waiting)
    return [member for member in members if member and member.awake and _can_act(member)]


def _can_act(member: Member) -> bool:
    return member.can_deploy if isinstance(member, Base) else member.side == "enemy"


def next_activation(battle: Battle) -> Activation[Battle] | None:
    turn = battle.turn
    assert turn is not None
    if turn.blow:
        return Activation(strike_back(battle.with_progress(blow=None), turn.blow))
    if waiting := _yet_to_act(battle, turn):
        return Activation(_act(battle, waiting[0], turn), waiting[0].id, waiting[0].label)
    begun = set(turn.begun)
    team = next((team for team in battle.teams.values() if team.id not in begun), None)
    return Activation(_begin_squad(battle, team, turn)) if team else None


def _act(battle: Battle, member: Member, turn: SquadTurn) -> Flow[Battle]:
    if isinstance(member, Base):
        return deploy_next(battle, member)
    return _second_pass(battle, member) if turn.moved == member.id else _first_pass(battle, member)


def _read_trait(battle: Battle, unit_id: str) -> Pass:
    unit = battle.by_id[unit_id]
    priorities = battle.trait_of(unit).priorities if battle.team_of(unit).trait else _NO_ROWS
    return Pass.read(SquadActor(battle, unit), priorities)


def _first_pass(battle: Battle, unit: Fighter) -> Flow[Battle]:
    battle = yield from heal_on_base(battle, unit)
    battle = past_waypoints(battle, SquadActor(battle, unit))
    read = _read_trait(battle, unit.id)
    return (yield from read.play(past_a_dead_end(battle, read)))


def _second_pass(battle: Battle, unit: Fighter) -> Flow[Battle]:
    battle = yield from capture_base(battle, unit)
    battle = past_waypoints(battle, SquadActor(battle, unit))
    if battle.turn and battle.by_id[unit.id].waypoint != unit.waypoint:
        battle = battle.with_progress(passed={**battle.turn.passed, unit.id: unit.waypoint})
    return (yield from _read_trait(battle, unit.id).play(battle))


def _begin_squad(battle: Battle, team: Team, turn: SquadTurn) -> Flow[Battle]:
    everyone: list[Member] = [*battle.fighters_in(team)]
    everyone += [team] if isinstance(team, Base) and team.reserves else []
    done = set(turn.done)
    if all(member.id in done for member in everyone):
        return battle.with_progress(begun=(*turn.begun, team.id), queue=())
    if not all(member.awake for member in everyone):
        battle = yield from wake_by_sight(battle, team)
    members = [member for member in members_in_order(battle, team) if member.id not in done]
    battle = battle.with_progress(begun=(*turn.begun, team.id), queue=tuple(member.id for member in members))
    if sleepers := [member for member in members if not member.awake]:
        yield sleep_on(battle, team, sleepers)
    awake = [member for member in members if member.awake and isinstance(member, Fighter)]
    if len(awake) > 1:
        yield _order_step(battle, team, awake)
    if isinstance(team, Base) and team.side == "enemy" and team.reserves and not team.trait:
        yield hold_for_good(battle, team)
    return battle


def _explain_order(battle: Battle, team: Team, fighters: Sequence[Fighter]) -> Explainer:
    def why_out(other: Fighter) -> Explanation:
        if other.squad != team.id:
            return Explanation(f"{other.label} is not in {team.name}, whose turn it is.", rules.SQUAD_ORDER)
        state = "has had its turn" if other.awake else "is asleep"
        return Explanation(f"{other.label} {state}.", rules.ACTING_ORDER if other.awake else rules.SLEEPING)

    order = turn_orders.closest_first(battle, rules.TIES)
    return lambda query: select_piece(fighters, (), order, about(battle.units, why_out))(query)


def _order_step(battle: Battle, team: Team, fighters: Sequence[Fighter]) -> Step:
    first, *rest = fighters
    distances = [(unit, turn_orders.distance_to_players(battle, unit.at)) for unit in fighters]
    closeness = listing([f"{unit.label} ({far})" for unit, far in distances], most=6)
    why = f"Closest to a foe goes first, in hexes: {closeness}."
    return Step(
        "squad",
        f"{team.name}: {first.label} goes first, then {listing([unit.label for unit in rest], most=4)}.",
        battle,
        rules=(rules.ACTING_ORDER, rules.TIES),
        reasons=(why if battle.players else "No foe is on the board.",),
        marks=tuple(marks.badge(unit.at, ordinal(place)) for place, unit in enumerate(fighters, 1)),
        focus=first.id,
        explainers=(_explain_order(battle, team, fighters),),
    )
