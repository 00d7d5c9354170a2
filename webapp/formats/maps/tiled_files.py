"""The parts of a Tiled map or tileset that matter here, from its XML or its JSON."""

from typing import Annotated, Any, Literal, TypeVar

from pydantic import AliasChoices, BaseModel, BeforeValidator, ConfigDict, FailFast, Field, ValidationError

from webapp.engine.model.fields import LONGEST_NAME, Json
from webapp.formats.fault_locations import describe_path
from webapp.formats.maps.tmx import parse_xml
from webapp.formats.syntax import Unreadable, parse_json, parse_with
from webapp.words import printable

_MOST_ELEMENTS = 250_000
_MOST_PARTS = 40_000
"""Layers, objects and described tiles, each of which takes far longer than a cell."""
_FARTHEST = 10**9


def _as_label(text: object) -> str:
    return printable(text[:LONGEST_NAME]).strip() if isinstance(text, str) else ""


T = TypeVar("T")
Many = Annotated[tuple[T, ...], FailFast()]
Label = Annotated[str, BeforeValidator(_as_label)]
Size = Annotated[int, Field(ge=0, le=_FARTHEST)]
Offset = Annotated[int, Field(ge=-_FARTHEST, le=_FARTHEST)]
Pixels = Annotated[float, Field(ge=-_FARTHEST, le=_FARTHEST)]
Gid = Annotated[int, Field(ge=0, lt=2**32)]


class TiledPart(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)


class Classed(TiledPart):
    type: Label = ""
    class_in_1_9: Label = Field("", alias="class")

    @property
    def category(self) -> str:
        return self.type or self.class_in_1_9


class Property(TiledPart):
    name: Label = ""
    value: Label = ""


class TilesetTile(Classed):
    id: Size
    image: str = ""
    properties: Annotated[
        Many[Property], BeforeValidator(lambda given: given if type(given) is list else [])
    ] = ()


def _listed_by_id(tiles: Any) -> Any:
    """Before Tiled 1.2, JSON kept them in a table."""
    if isinstance(tiles, dict):
        return [{**tile, "id": key} for key, tile in tiles.items() if isinstance(tile, dict)]
    return tiles


class Tileset(TiledPart):
    firstgid: Gid = 1
    source: str = Field(default="", max_length=1000)
    name: Label = ""
    tiles: Annotated[Many[TilesetTile], BeforeValidator(_listed_by_id)] = ()


class Point(TiledPart):
    x: Pixels = 0
    y: Pixels = 0


class TiledObject(Classed, Point):
    name: Label = ""
    width: Pixels = 0
    height: Pixels = 0
    rotation: Pixels = 0
    gid: Gid = 0
    outline: Many[Point] = Field((), validation_alias=AliasChoices("polygon", "polyline"))


class Chunk(TiledPart):
    x: Offset = 0
    y: Offset = 0
    width: Size = 0
    height: Size = 0
    data: Any = None


class Layer(Chunk):
    type: Label = ""
    name: Label = ""
    visible: bool = True
    offsetx: Pixels = 0
    offsety: Pixels = 0
    encoding: Label = ""
    compression: Label = ""
    chunks: Many[Chunk] = ()
    objects: Many[TiledObject] = ()
    layers: Many["Layer"] = ()


class TiledMap(TiledPart):
    staggeraxis: Literal["x", "y"] = "y"
    staggerindex: Literal["odd", "even"] = "odd"
    tilewidth: Size = 0
    tileheight: Size = 0
    hexsidelength: Offset = 0
    tilesets: Annotated[Many[Tileset], Field(max_length=200)] = ()
    layers: Many[Layer] = ()


def check_map(document: Json) -> TiledMap:
    if document.get("type") == "tileset":
        raise Unreadable("this is a tileset; give the map that uses it")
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


def count_elements(text: str) -> int:
    return sum(map(text.count, "<{["))


def parse_xml_or_json(text: str, file_name: str) -> Json:
    cells = text.count("<tile gid=") + text.count("<tile/>")
    if (elements := count_elements(text)) > _MOST_ELEMENTS or elements - cells > _MOST_PARTS:
        raise Unreadable("the file has too many layers, objects or tiles to be read")
    is_json = file_name.lower().endswith((".tmj", ".tsj", ".json"))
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
