"""What formulas can read from a unit, a place, a terrain or a squad, and its reference in the manual."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from webapp.engine import Unit
from webapp.engine.model.terrain import STANDARD_TERRAIN
from webapp.gamefiles.actor import GameActor
from webapp.gamefiles.formulas import Examples
from webapp.gamefiles.model import GameFile
from webapp.gamefiles.position import Stronghold
from webapp.gamefiles.position_types import NEW_DEFAULTS
from webapp.gamefiles.sorts import Sort
from webapp.hexes.board import Terrain
from webapp.mechanics import Place
from webapp.mechanics.bases import OWNERS

Read = Callable[[GameActor, Any], Any]


@dataclass(frozen=True)
class Property:
    name: str
    of: Sort
    read: Read
    meaning: str = ""
    sort: Sort = Sort.NUMBER
    choices: Collection[str] = ()
    is_tag: bool = False


def _exact(value: Any) -> Any:
    return Fraction(str(value)) if isinstance(value, float) else "" if value is None else value


def _key(name: str) -> Read:
    return lambda _, owner: it if isinstance(it := getattr(owner, name), int) else _exact(it)


def _of_its_base(name: str, without: Any) -> Read:
    return lambda actor, place: getattr(actor.position.bases_by_hex.get(place.at), name, without)


def _side(actor: GameActor, it: Any) -> str:
    return str(getattr(it if hasattr(it, "side") else actor.position.by_hex.get(it.at), "side", ""))


def _progress(name: str) -> Read:
    return lambda actor, unit: getattr(actor.position.progress_of(unit.id), name)


def _stored(name: str, meaning: str, sort: Sort = Sort.NUMBER, **more: Any) -> Property:
    return Property(name, Sort.UNIT, _key(name), meaning, sort, **more)


def usual_properties(file: GameFile) -> list[Property]:
    unit, place, piece, word, traits = Sort.UNIT, Sort.PLACE, Sort.PIECE, Sort.WORD, [*file.traits]
    terrains = Examples(
        it.name for some in (STANDARD_TERRAIN, file.terrain) for it in some.values() if it.name
    )
    return [
        _stored("hp", "Its health."),
        *(_stored(name, "As in a scenario.") for name in ("max_hp", "move", "attack", "defence", "capacity")),
        *(_stored(name, "True or false.", is_tag=True) for name in ("flying", "awake", "captures")),
        Property("range", unit, lambda _, it: it.range.most, "Its longest range."),
        Property("least_range", unit, lambda _, it: it.range.least, "Its shortest."),
        _stored("kind", "The id of its kind.", word),
        _stored("gait", "One of the game's `gaits`.", word, choices=file.movement.gaits),
        _stored("skill", "One of the game's `skills`.", word, choices=[*file.skills]),
        Property(
            "trait",
            unit,
            lambda actor, it: actor.acting_as(it).trait_key,
            "Its own, or its squad's.",
            word,
            traits,
        ),
        _stored("passengers", "Those aboard. They have no hex.", Sort.UNITS),
        Property("moved", unit, _progress("moved"), "Whether it has moved in this turn.", is_tag=True),
        Property(
            "attacked", unit, _progress("attacked"), "Whether it has attacked in this turn.", is_tag=True
        ),
        Property(
            "finished",
            unit,
            lambda actor, it: actor.position.is_finished(it.id),
            "Whether its turn is over.",
            is_tag=True,
        ),
        Property("squad", unit, GameActor.acting_as, "Its squad.", Sort.SQUAD),
        Property("id", piece, _key("id"), "For a hex, its name, like `'C4'`.", word),
        Property("name", piece, lambda _, it: getattr(it, "name", it.label), "Without its number.", word),
        Property(
            "side",
            piece,
            _side,
            "`'player'` or `'enemy'`. For a hex, that of its unit. A `base` may also be `'neutral'`.",
            word,
            [*OWNERS],
        ),
        Property(
            "terrain",
            piece,
            lambda actor, it: actor.position.board.terrain(it.at),
            "That of its hex.",
            Sort.TERRAIN,
        ),
        Property(
            "unit",
            piece,
            lambda actor, it: actor.position.by_hex.get(it.at),
            "The unit on its hex, if any.",
            unit,
        ),
        Property(
            "base",
            piece,
            lambda actor, it: actor.position.bases_by_hex.get(it.at),
            "The base on its hex, if any.",
            place,
        ),
        Property(
            "home", place, _of_its_base("home", ""), "The side that its base began on.", word, [*OWNERS]
        ),
        Property("hq", place, _of_its_base("hq", False), "Whether its base is a headquarters.", is_tag=True),
        Property(
            "reserves",
            place,
            _of_its_base("reserves", ()),
            "Those in its base. They have no hex.",
            Sort.UNITS,
        ),
        Property("name", Sort.TERRAIN, _key("name"), "Like `'forest'`.", word, terrains),
        *(Property(name, Sort.TERRAIN, _key(name), "As in a scenario.") for name in ("cost", "cover")),
        Property(
            "id", Sort.SQUAD, lambda _, it: it.unit.squad or "", "Empty for a unit with no squad.", word
        ),
        Property("trait", Sort.SQUAD, lambda _, it: it.trait_key, "The unit's.", word, traits),
        Property("sight", Sort.SQUAD, lambda _, it: it.sight, "How far it sees."),
    ]


def _declared(file: GameFile) -> Iterator[Property]:
    def of_terrain(name: str) -> Read:
        return lambda _, terrain: _exact(dict(terrain.stats).get(name, 0))

    def of_squad(name: str) -> Read:
        return lambda _, member: _exact(member.squad_stat(name))

    own = {name: stat for name, stat in file.stats.items() if name not in NEW_DEFAULTS}
    for owner, stats, reader in (
        (Sort.UNIT, own, _key),
        (Sort.SQUAD, file.squad_stats, of_squad),
        (Sort.TERRAIN, file.terrain_stats, of_terrain),
    ):
        for name, stat in stats.items():
            if isinstance(stat, tuple):
                yield Property(name, owner, reader(name), sort=Sort.WORD, choices=stat)
            else:
                yield Property(name, owner, reader(name), is_tag=isinstance(stat, bool))


def properties_of(file: GameFile) -> Mapping[str, list[Property]]:
    """A name may be that of several, as a unit and a terrain can each have a `defence`."""
    by_name = defaultdict(list)
    for it in (*usual_properties(file), *_declared(file)):
        by_name[it.name].append(it)
    return dict(by_name)


_CLASSES = {Sort.UNIT: Unit, Sort.PLACE: Place | Stronghold, Sort.TERRAIN: Terrain, Sort.SQUAD: GameActor}
"""A squad is read through the actor of one of its members."""


def reader(namesakes: list[Property]) -> Read:
    """Of nothing, such as the unit on an empty hex, a number is 0 and anything else is empty."""
    readers = [(_CLASSES[sort], it.read) for it in namesakes for sort in it.of]
    sort = namesakes[0].sort
    nothing = 0 if sort == Sort.NUMBER else "" if sort == Sort.WORD else () if sort in Sort.LIST else None

    def read(actor: GameActor, owner: Any) -> Any:
        for owners, read_one in readers:
            if isinstance(owner, owners):
                return read_one(actor, owner)
        if owner is None:
            return nothing
        raise TypeError("it has no such stat")

    return read
