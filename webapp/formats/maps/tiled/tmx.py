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
    if re.search(r"<!ATTLIST|\sxmlns\b", text):  # Like entities, these can expand on every element.
        raise Unreadable(_DECLARATIONS)
    try:
        root = ElementTree.fromstring(text.lstrip())
    except DefusedXmlException:
        raise Unreadable(_DECLARATIONS) from None
    except ParseError as error:
        raise BadSyntax("XML", ErrorString(error.code), error.position[0], error.position[1] + 1) from None
    if sum(element.get("points", "").count(" ") for element in root.iter()) > _MOST_CORNERS:
        raise Unreadable(f"the map’s polygons have over {_MOST_CORNERS:,} corners")
    if root.tag == "template":
        parts = {"tileset": _tileset, "object": _object}
        return {"type": root.tag} | {part.tag: parts[part.tag](part) for part in root if part.tag in parts}
    if root.tag != "map":
        return _tileset(root) | {"type": root.tag}
    return root.attrib | {
        "type": "map",
        "tilesets": list(map(_tileset, root.findall("tileset"))),
        "layers": _layers(root),
    }


def _properties(holder: Element) -> Json:
    """A long text is inside its element, and a class holds more properties."""
    return {
        found.get("name", ""): _properties(found) or found.get("value", found.text or "")
        for found in holder.findall("properties/property")
    }


def _attributes(element: Element) -> Json:
    return element.attrib | {"properties": _properties(element)}


def _tileset(element: Element) -> Json:
    return element.attrib | {
        "tiles": list(map(_tile, element.findall("tile"))),
        "tileoffset": next((found.attrib for found in element.findall("tileoffset")), {}),
        "terrains": [found.attrib for found in element.findall("terraintypes/terrain")],
        "wangsets": list(map(_terrain_set, element.findall("wangsets/wangset"))),
    }


def _terrain_set(element: Element) -> Json:
    return {
        "colors": [found.attrib for found in element.findall("wangcolor")],
        "wangtiles": [found.attrib for found in element.findall("wangtile")],
    }


def _tile(element: Element) -> Json:
    image = next((found.attrib for found in element.findall("image")), {})
    size = {f"image{key}": image[key] for key in ("width", "height") if key in image}
    return _attributes(element) | size | {"image": image.get("source", "")}


def _layers(holder: Element) -> list[Json]:
    return [_layer(element) for element in holder if element.tag in _LAYER_TYPES]


def _layer(element: Element) -> Json:
    layer = _attributes(element) | {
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
    placed = _attributes(element)
    for shape in element:
        if shape.tag in ("polygon", "polyline"):
            points = (point.partition(",") for point in shape.get("points", "").split())
            placed[shape.tag] = [{"x": x, "y": y} for x, _, y in points]
        elif shape.tag in ("ellipse", "text"):
            placed[shape.tag] = True
    return placed
