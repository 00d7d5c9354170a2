"""The words `on` and `prefer`: what a row may aim at, and which foe it would rather have."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from webapp.engine.picks import Criterion
from webapp.engine.rules import Rule
from webapp.engine.words import hexes
from webapp.hexes.search import NO_ROUTE
from webapp.rulesets.squads import rules
from webapp.rulesets.squads.combat import can_strike_back, damage, is_lethal, would_strike_back
from webapp.rulesets.squads.model import Battle, Fighter
from webapp.rulesets.squads.movement import ground_of, is_in_range
from webapp.rulesets.squads.traits import Aim, Preference


@dataclass(frozen=True)
class Place:
    label: str
    at: int


Target = Fighter | Place


def hex_of(target: Target) -> int:
    return target.at


def label_of(target: Target) -> str:
    return target.label


def _least(foes: Sequence[Fighter], measure: Callable[[Fighter], int | Fraction]) -> list[Fighter]:
    least = min(map(measure, foes), default=0)
    return [foe for foe in foes if measure(foe) == least]


def prey_among(foes: Sequence[Fighter]) -> list[Fighter]:
    return _least(foes, lambda foe: foe.defence)


def _most_wounded(battle: Battle, unit: Fighter) -> list[Fighter]:
    foes = battle.targets_of(unit)
    return (
        _least([foe for foe in foes if foe.hp < foe.max_hp], lambda foe: Fraction(foe.hp, foe.max_hp)) or foes
    )


def _within_one_blow(battle: Battle, unit: Fighter) -> list[Fighter]:
    """No attack deals more than this, which rules most foes out quickly."""
    most = max(1, unit.attack)
    return [foe for foe in battle.targets_of(unit) if foe.hp <= most and is_lethal(battle, unit, foe)]


def _foes_near_post(battle: Battle, unit: Fighter) -> list[Fighter]:
    sight = battle.band_of(unit).sight
    return [foe for foe in battle.targets_of(unit) if battle.distance(unit.post, foe.at) <= sight]


def _bases(battle: Battle, unit: Fighter, own: bool) -> list[Place]:
    return [Place(base.name, base.at) for base in battle.bases if (base.side == unit.side) == own]


def _waypoint(battle: Battle, unit: Fighter) -> list[Place]:
    if not (waypoints := battle.band_of(unit).waypoints):
        return []
    place = waypoints[unit.waypoint % len(waypoints)]
    return [Place(f"its waypoint at {battle.hex_name(place)}", place)]


def _blockers(battle: Battle, unit: Fighter) -> list[Fighter]:
    """Foes that, as the only wall among units, make the route to the nearest base of another side dearer."""
    ground = ground_of(battle, unit)
    routes = [
        (ground.field(frozenset({base.at})).left(unit.at), battle.distance(unit.at, base.at), base.at)
        for base in _bases(battle, unit, own=False)
    ]
    cost, _, base_hex = min(routes, default=(NO_ROUTE, 0, 0))
    if cost == NO_ROUTE:
        return []
    goal = frozenset({base_hex})
    corridor = ground.field(goal).corridor(unit.at)
    on_the_way = [foe for foe in battle.targets_of(unit) if foe.at in corridor]
    return [foe for foe in on_the_way if ground.field(goal, frozenset({foe.at})).left(unit.at) > cost]


def _why_not_prey(battle: Battle, unit: Fighter, foe: Fighter) -> str:
    prey = prey_among(battle.targets_of(unit))[0]
    defences = f"{foe.label} has {foe.defence}; {prey.label} has {prey.defence}"
    return f"Prey is the foe with the lowest defence. {defences}."


def _why_not_most_wounded(battle: Battle, unit: Fighter, foe: Fighter) -> str:
    worst = _most_wounded(battle, unit)[0]
    health = [f"{one.label} has {one.hp} of {one.max_hp} health" for one in (foe, worst)]
    return f"{health[0]}; {health[1]}, a smaller share."


def _why_not_near_post(battle: Battle, unit: Fighter, foe: Fighter) -> str:
    far, post = hexes(battle.distance(unit.post, foe.at)), battle.hex_name(unit.post)
    sight = battle.band_of(unit).sight
    return f"{foe.label} is {far} from the post at {post}; {unit.label} guards up to {sight}."


@dataclass(frozen=True)
class Aiming:
    find: Callable[[Battle, Fighter], Sequence[Target]]
    none: str
    """Why the row is passed over when it finds nothing."""
    reason: str = ""
    """Why these and no other foes."""
    why_not: Callable[[Battle, Fighter, Fighter], str] = lambda *_: ""
    """For a foe that can be targeted, and that `find` leaves out."""
    rule: Rule = rules.TARGETS


AIMS: Mapping[Aim, Aiming] = {
    "foes": Aiming(Battle.targets_of, "There is no foe to target"),
    "prey": Aiming(
        lambda battle, unit: prey_among(battle.targets_of(unit)),
        "There is no foe to target",
        "is prey: no foe has a lower defence",
        _why_not_prey,
    ),
    "most-wounded": Aiming(
        _most_wounded,
        "There is no foe to target",
        "is the most wounded: no foe has lost a larger share of its health",
        _why_not_most_wounded,
    ),
    "lethal": Aiming(
        _within_one_blow,
        "No foe would fall to one attack",
        "would fall to one attack",
        lambda battle, unit, foe: (
            f"{foe.label} has {foe.hp} health; an attack would deal {damage(battle, unit, foe)}."
        ),
    ),
    "blockers": Aiming(
        _blockers,
        "No foe blocks its way to a base",
        "blocks its way to the nearest base",
        lambda _, unit, foe: (
            f"{foe.label} does not make the way to the nearest base any dearer for {unit.label}."
        ),
        rules.BLOCKERS,
    ),
    "foes-near-post": Aiming(
        _foes_near_post, "No foe is near its post", "is near its post", _why_not_near_post, rules.POST
    ),
    "post": Aiming(lambda battle, unit: [Place(f"its post at {battle.hex_name(unit.post)}", unit.post)], ""),
    "waypoint": Aiming(_waypoint, "Its squad has no waypoints"),
    "own-bases": Aiming(lambda battle, unit: _bases(battle, unit, own=True), "Its side holds no base"),
    "other-bases": Aiming(lambda battle, unit: _bases(battle, unit, own=False), "No other side holds a base"),
}


def _is_risky(battle: Battle, unit: Fighter, foe: Fighter) -> bool:
    """A foe that is out of range is judged as if attacked from the unit's longest range."""
    if is_in_range(battle.board, unit.at, unit.range, foe.at):
        return would_strike_back(battle, unit, foe)
    return unit.range.most == 1 and can_strike_back(battle, foe) and not is_lethal(battle, unit, foe)


def preferences(battle: Battle, unit: Fighter, words: Sequence[Preference]) -> list[Criterion[Target]]:
    if not words:
        return []

    def criterion(
        name: str, measure: Callable[[Fighter], int], says: Callable[[int], str]
    ) -> Criterion[Target]:
        return Criterion(
            name, rules.TARGETS, lambda foe: measure(foe) if isinstance(foe, Fighter) else 0, says
        )

    by_word = {
        "lethal": criterion(
            "would fall",
            lambda foe: not is_lethal(battle, unit, foe),
            lambda survives: "would survive" if survives else "would fall",
        ),
        "safe": criterion(
            "safe to attack",
            lambda foe: _is_risky(battle, unit, foe),
            lambda risky: "would strike back" if risky else "could not strike back",
        ),
        "fewest-hp": criterion("least health", lambda foe: foe.hp, lambda hp: f"has {hp} health"),
    }
    return [by_word[word] for word in words]
