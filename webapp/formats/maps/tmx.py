"""Tiled's XML, laid out like its JSON so that one model reads both."""

import re
from pyexpat import ErrorString
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree

from webapp.engine.model.fields import Json
from webapp.formats.syntax import BadSyntax, Unreadable

_LAYER_TYPES = {"layer": "tilelayer", "objectgroup": "objectgroup", "group": "group"}
_MOST_CORNERS = 40_000
_DECLARATIONS = "the file has XML entities or other declarations, which Tiled never writes"


def parse_xml(text: str) -> Json:
    if re.search(
        r"<!ATTLIST|\sxmlns\b", text
    ):  # Like entities, these can be made to expand on every element.
        raise Unreadable(_DECLARATIONS)
    try:
        root = ElementTree.fromstring(text.lstrip())
    except DefusedXmlException:
        raise Unreadable(_DECLARATIONS) from None
    except ParseError as error:
        raise BadSyntax("XML", ErrorString(error.code), error.position[0], error.position[1] + 1) from None
    if root.tag != "map":
        return _tileset(root) | {"type": root.tag}
    if sum(element.get("points", "").count(" ") for element in root.iter()) > _MOST_CORNERS:
        raise Unreadable(f"the map’s polygons have over {_MOST_CORNERS:,} corners")
    return root.attrib | {
        "type": "map",
        "tilesets": list(map(_tileset, root.findall("tileset"))),
        "layers": _layers(root),
    }


def _tileset(element: Element) -> Json:
    return element.attrib | {"tiles": list(map(_tile, element.findall("tile")))}


def _tile(element: Element) -> Json:
    image = element.find("image")
    return element.attrib | {
        "image": "" if image is None else image.get("source", ""),
        "properties": [found.attrib for found in element.findall("properties/property")],
    }


def _layers(holder: Element) -> list[Json]:
    return [_layer(element) for element in holder if element.tag in _LAYER_TYPES]


def _layer(element: Element) -> Json:
    layer: Json = element.attrib | {
        "type": _LAYER_TYPES[element.tag],
        "layers": _layers(element),
        "objects": list(map(_object, element.findall("object"))),
    }
    if (data := element.find("data")) is None:
        return layer
    layer |= {key: data.get(key, "") for key in ("encoding", "compression")}
    if chunks := data.findall("chunk"):
        return layer | {"chunks": [chunk.attrib | {"data": _cells(chunk, layer)} for chunk in chunks]}
    return layer | {"data": _cells(data, layer)}


def _cells(element: Element, layer: Json) -> str:
    if layer["encoding"]:
        return element.text or ""
    return ",".join(tile.get("gid", "0") for tile in element.findall("tile"))


def _object(element: Element) -> Json:
    outlines = (shape.get("points", "") for shape in element if shape.tag in ("polygon", "polyline"))
    points = (point.partition(",") for point in next(outlines, "").split(" ") if point)
    return element.attrib | {"polygon": [{"x": x, "y": y} for x, _, y in points]}
