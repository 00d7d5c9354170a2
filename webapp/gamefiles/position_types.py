"""Makes the types and the terrain of a game's positions, so that files, forms and rosters know its stats."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, make_dataclass, replace
from functools import lru_cache
from types import GenericAlias
from typing import Annotated, Any, Literal

from pydantic import Field

from webapp.engine import HELD, terrain
from webapp.engine.model.fields import LARGEST_NUMBER, Count, Flag, Positive
from webapp.gamefiles.model import Costs, GameFile, Number, SightCost
from webapp.gamefiles.position import GamePosition, GameUnit, Stronghold, Team
from webapp.hexes.board import Terrain

NEW_DEFAULTS = {"hp": Positive, "move": Count, "attack": Count, "defence": Count}
_WHOLE = Annotated[int, Field(strict=True, ge=-LARGEST_NUMBER, le=LARGEST_NUMBER)]

_Declared = tuple[tuple[str, str, Any], ...]
"""With each default as text too, since 0, 0.0 and False are equal."""


def default_of(stat: Any) -> Any:
    return stat[0] if isinstance(stat, tuple) else stat


def _type_of(name: str, stat: Any) -> Any:
    if isinstance(stat, tuple):
        return Literal[stat]
    return {bool: Flag, int: NEW_DEFAULTS.get(name, _WHOLE), float: Number}[type(stat)]


def _subclass(base: type, name: str, *keys: tuple[str, Any, Any]) -> Any:
    declared = [(key, annotation, field(default=default)) for key, annotation, default in keys]
    return make_dataclass(name, declared, bases=(base,), frozen=True, kw_only=True)


def _many(entry: Any, is_held: bool = False) -> Any:
    return GenericAlias(tuple, (Annotated[entry, HELD] if is_held else entry, ...))


def _legend(changes: Any) -> tuple[str, Any, Any]:
    return "terrain", changes, field(default_factory=dict)


@dataclass(frozen=True)
class PositionTypes:
    position: type[GamePosition]
    landscape: type[terrain.Landscape]


@lru_cache(maxsize=32)
def _types(
    stats: _Declared, of_squads: _Declared, of_terrain: _Declared, gaits: tuple[str, ...]
) -> PositionTypes:
    own = [(name, _type_of(name, stat), default_of(stat)) for name, _, stat in stats]
    own += [("gait", Literal[gaits], gaits[0])] if gaits else []
    unit = _subclass(GameUnit, "Unit", *own, ("passengers", Any, ()))
    unit.__annotations__["passengers"] = unit.__dataclass_fields__["passengers"].type = _many(
        unit, is_held=True
    )
    # None leaves these to the trait's or the game's default, which may yet change.
    team, ground = (
        [(name, _type_of("", stat) | None, None) for name, _, stat in it] for it in (of_squads, of_terrain)
    )
    costs, sight = ("costs", Costs | None, None), ("sight", SightCost | None, None)
    changes = Mapping[terrain.Symbol, _subclass(terrain.TerrainChange, "Terrain", *ground, costs, sight)]  # type: ignore[misc,valid-type]
    lists = {
        "units": _many(unit),
        "kinds": _many(unit, is_held=True),
        "fallen": _many(unit, is_held=True),
        "squads": _many(_subclass(Team, "Squad", *team)),
        "bases": _many(_subclass(Stronghold, "Base", *team, ("reserves", _many(unit, is_held=True), ()))),
    }
    keys = [*((key, annotation, field(default=())) for key, annotation in lists.items()), _legend(changes)]
    return PositionTypes(
        make_dataclass(
            "Position", keys, bases=(GamePosition,), namespace={"unit_type": unit}, frozen=True, kw_only=True
        ),
        make_dataclass(
            "Landscape", [_legend(changes)], bases=(terrain.Landscape,), frozen=True, kw_only=True
        ),
    )


def types_of(file: GameFile) -> PositionTypes:
    """Games that differ only in their rules share these."""
    tables = (file.stats, file.squad_stats, file.terrain_stats)
    units, squads, ground = (tuple((name, repr(stat), stat) for name, stat in it.items()) for it in tables)
    return _types(units, squads, ground, file.movement.gaits)


def terrain_of(file: GameFile) -> Mapping[str, Terrain]:
    defaults = {name: default_of(stat) for name, stat in file.terrain_stats.items()}
    defaults[terrain.GAITS] = (*(file.movement.gaits or ["walking"]), "flying")
    legend = {
        symbol: replace(it, stats=tuple(defaults.items())) for symbol, it in terrain.STANDARD_TERRAIN.items()
    }
    for symbol, given in file.terrain.items():
        keys = asdict(given)
        legend[symbol] = terrain.changed(legend, symbol, defaults | keys.pop("stats") | keys)
    return legend
