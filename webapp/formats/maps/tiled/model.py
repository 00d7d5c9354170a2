"""The parts of a Tiled map, tileset or template that matter here, from its XML or its JSON."""

import re
from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, FailFast, Field, ValidationError

from webapp.engine.model.fields import LONGEST_NAME, Json
from webapp.formats.fault_locations import describe_path
from webapp.formats.maps.tiled.tmx import parse_xml
from webapp.formats.syntax import Unreadable, parse_json, parse_with
from webapp.words import printable

_MOST_ELEMENTS = 250_000
_MOST_PARTS = 40_000
"""Layers, objects and described tiles, each of which takes far longer than a cell."""
_FARTHEST = 10**9


def _as_label(value: object) -> str:
    text = str(value)[:LONGEST_NAME] if isinstance(value, str | int | float) else ""
    return printable(" ".join(text.split()))


def _flat_properties(given: object, depth: int = 4) -> dict[str, str]:
    """A member of a class goes by its path, like "stats.hp". JSON lists properties, but not members."""
    if isinstance(given, list):
        given = {_as_label(one.get("name")): one.get("value") for one in given if isinstance(one, dict)}
    flat = {}
    for name, value in given.items() if isinstance(given, dict) and depth else ():
        if text := _as_label(str(value).lower() if isinstance(value, bool) else value):
            flat[_as_label(name)] = text
        flat |= {f"{_as_label(name)}.{key}": it for key, it in _flat_properties(value, depth - 1).items()}
    return flat


def _as_indexes(given: object) -> list[int]:
    """From a list, or text with commas. Anything else, such as a blank, is -1."""
    parts = given.split(",", 8) if isinstance(given, str) else given if isinstance(given, list) else []
    return [int(float(it)) if re.fullmatch(r" ?[0-9]{1,4}(\.0)?", str(it)) else -1 for it in parts[:8]]


T = TypeVar("T")
Many = Annotated[tuple[T, ...], FailFast()]
Label = Annotated[str, BeforeValidator(_as_label)]
Path = Annotated[str, Field(max_length=1000)]
Properties = Annotated[dict[str, str], BeforeValidator(_flat_properties)]
Indexes = Annotated[tuple[int, ...], BeforeValidator(_as_indexes)]
Size = Annotated[int, Field(ge=0, le=_FARTHEST)]
Offset = Annotated[int, Field(ge=-_FARTHEST, le=_FARTHEST)]
Pixels = Annotated[float, Field(ge=-_FARTHEST, le=_FARTHEST)]
Gid = Annotated[int, Field(ge=0, lt=2**32)]


class TiledPart(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)


class Named(TiledPart):
    name: Label = ""


class Point(TiledPart):
    x: Pixels = 0
    y: Pixels = 0


class Classed(TiledPart):
    type: Label = ""
    class_in_1_9: Label = Field(default="", alias="class")
    properties: Properties = {}

    @property
    def category(self) -> str:
        return self.type or self.class_in_1_9


class TilesetTile(Classed):
    id: Size
    image: str = ""
    imagewidth: Size = 0
    imageheight: Size = 0
    terrain: Indexes = ()
    """Before Tiled 1.5, each corner's place in the tileset's `terrains`."""


class WangTile(TiledPart):
    tileid: Size
    wangid: Indexes = ()
    """The colour of each edge and corner, from 1."""


class TerrainSet(TiledPart):
    colors: Many[Named] = ()
    wangtiles: Many[WangTile] = ()


def _listed_by_id(tiles: Any) -> Any:
    """Before Tiled 1.2, JSON kept them in a table."""
    if isinstance(tiles, dict):
        return [{**tile, "id": key} for key, tile in tiles.items() if isinstance(tile, dict)]
    return tiles


class Tileset(Named):
    firstgid: Gid = 1
    source: Path = ""
    tilewidth: Size = 0
    tileheight: Size = 0
    tileoffset: Point = Point()
    objectalignment: Label = ""
    tiles: Annotated[Many[TilesetTile], BeforeValidator(_listed_by_id)] = ()
    tileproperties: dict[int, Properties] = {}
    """Where JSON kept the tiles' properties before Tiled 1.2."""
    terrains: Many[Named] = ()
    wangsets: Many[TerrainSet] = ()


class TiledObject(Classed, Named, Point):
    template: Path = ""
    visible: bool = True
    width: Pixels = 0
    height: Pixels = 0
    rotation: Pixels = 0
    gid: Gid = 0
    ellipse: bool = False
    polygon: Many[Point] = ()
    polyline: Many[Point] = ()
    text: Annotated[bool, BeforeValidator(bool)] = False


class Template(TiledPart):
    tileset: Tileset | None = None
    object: TiledObject


class Chunk(TiledPart):
    x: Offset = 0
    y: Offset = 0
    width: Size = 0
    height: Size = 0
    data: Any = None


class Layer(Chunk, Named):
    type: Label = ""
    category: Label = Field(default="", alias="class")
    properties: Properties = {}
    visible: bool = True
    opacity: float = 1
    offsetx: Pixels = 0
    offsety: Pixels = 0
    encoding: Label = ""
    compression: Label = ""
    chunks: Many[Chunk] = ()
    objects: Many[TiledObject] = ()
    layers: Many["Layer"] = ()


class TiledMap(TiledPart):
    version: Label = ""
    tiledversion: Label = ""
    staggeraxis: Literal["x", "y"] = "y"
    staggerindex: Literal["odd", "even"] = "odd"
    tilewidth: Size = 0
    tileheight: Size = 0
    hexsidelength: Offset = 0
    tilesets: Annotated[Many[Tileset], Field(max_length=200)] = ()
    layers: Many[Layer] = ()


def check_map(document: Json) -> TiledMap:
    if document.get("type") in ("tileset", "template"):
        raise Unreadable(f"this is a {document['type']}; give the map that uses it")
    if document.get("type") == "world":
        raise Unreadable("this is a Tiled world; give one of its maps")
    if "ruleset" in document:
        raise Unreadable("this is a scenario already, and not a map")
    if not (orientation := _as_label(document.get("orientation"))):
        raise Unreadable("this is not a Tiled map: it has no orientation")
    if orientation != "hexagonal":
        kind = "staggered, which is isometric" if orientation == "staggered" else orientation
        raise Unreadable(f"the map is {kind}; in Tiled, its orientation should be Hexagonal (Staggered)")
    return _validate(TiledMap, document)


def check_tileset(document: Json) -> Tileset:
    if document.get("type", "tileset") != "tileset":
        raise Unreadable("this is not a tileset")
    return _validate(Tileset, document)


def check_template(document: Json) -> Template:
    if document.get("type", "template") != "template":
        raise Unreadable("this is not a template")
    return _validate(Template, document)


def count_elements(text: str) -> int:
    return sum(map(text.count, "<{["))


def parse_xml_or_json(text: str, file_name: str) -> Json:
    cells = text.count("<tile gid=") + text.count("<tile/>")
    if (elements := count_elements(text)) > _MOST_ELEMENTS or elements - cells > _MOST_PARTS:
        raise Unreadable("the file has too many layers, objects or tiles to be read")
    is_json = file_name.lower().endswith((".tmj", ".tsj", ".tj", ".json"))
    return parse_with(text, (parse_json, parse_xml) if is_json else (parse_xml, parse_json))


P = TypeVar("P", bound=TiledPart)


def _validate(model: type[P], document: Json) -> P:
    try:
        return model.model_validate(document)
    except ValidationError as failure:
        error = failure.errors()[0]
    if error["type"] == "recursion_loop":
        raise Unreadable("the layers are nested too deeply")
    raise Unreadable(f"{describe_path({}, error['loc'])}: {error['msg'].removeprefix('Input ')}")
