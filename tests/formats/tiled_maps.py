"""Writes Tiled maps, as XML and as JSON."""

import base64
import gzip
import json
import struct
import zlib

import zstandard

PACKERS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstandard.compress}
TILES = [{"id": index, "type": name} for index, name in enumerate(["Grass", "Forest", "Water", "Glass"])]
GRASS, FOREST, WATER, GLASS = 1, 2, 3, 4


def patch(rows, x=0, y=0, packing=None):
    data = [number for row in rows for number in row]
    if packing is not None:
        data = base64.b64encode(PACKERS[packing](struct.pack(f"<{len(data)}I", *data))).decode()
    return {"x": x, "y": y, "width": len(rows[0]), "height": len(rows), "data": data}


def layer(rows, packing=None, **keys):
    encoding = {} if packing is None else {"encoding": "base64", "compression": packing}
    return {"type": "tilelayer", "name": "land", **patch(rows, packing=packing), **encoding, **keys}


def chunked(*chunks, **keys):
    return {
        "type": "tilelayer",
        "name": "land",
        "width": 9999,
        "height": 9999,
        "chunks": list(chunks),
        **keys,
    }


def group(*layers, **keys):
    return {"type": "group", "layers": list(layers), **keys}


def objects(*things, **keys):
    return {"type": "objectgroup", "objects": list(things), **keys}


def tiled(*layers, axis="x", index="odd", **keys):
    width, height = (40, 36) if axis == "x" else (36, 40)
    return {
        "orientation": "hexagonal",
        "staggeraxis": axis,
        "staggerindex": index,
        "tilewidth": width,
        "tileheight": height,
        "hexsidelength": 20,
        "tilesets": [{"firstgid": 1, "name": "land", "tiles": TILES}],
        "layers": list(layers),
        **keys,
    }


def centre(axis, index, column, row):
    """In pixels, as Tiled draws the maps that `tiled` makes."""
    along, across = (column, row) if axis == "x" else (row, column)
    pixel = (30 * along + 20, 36 * across + 18 + 18 * (along % 2 == (index == "odd")))
    return pixel if axis == "x" else pixel[::-1]


def tmj(document):
    return json.dumps(document).encode()


def tmx(document):
    inner = "".join([*map(tsx, document["tilesets"]), *map(_layer, document["layers"])])
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{_element("map", document, inner)}'.encode()


def tsx(tileset):
    inner = [
        _element(
            "tile", tile, _element("image", {"source": tile["image"]}) if "image" in tile else "", ["image"]
        )
        for tile in tileset.get("tiles", ())
    ]
    inner += [_element("tileoffset", tileset["tileoffset"])] if "tileoffset" in tileset else []
    for one in tileset.get("wangsets", ()):
        colours = [_element("wangcolor", colour) for colour in one["colors"]]
        tiles = [_element("wangtile", tile | {"wangid": _text(tile["wangid"])}) for tile in one["wangtiles"]]
        inner.append(f"<wangsets><wangset>{''.join(colours + tiles)}</wangset></wangsets>")
    return _element("tileset", tileset, "".join(inner))


def tx(template):
    tileset = tsx(template["tileset"]) if "tileset" in template else ""
    return f"<template>{tileset}{_object(template['object'])}</template>".encode()


def properties(**values):
    return {"properties": [{"name": name, "value": value} for name, value in values.items()]}


def _element(tag, keys, inner="", without=()):
    plain = {
        key: value for key, value in keys.items() if type(value) not in (list, dict) and key not in without
    }
    attributes = "".join(
        f' {key}="{int(value) if type(value) is bool else value}"' for key, value in plain.items()
    )
    own = _properties({one["name"]: one["value"] for one in keys.get("properties", ())})
    return f"<{tag}{attributes}>{own}{inner}</{tag}>\n"


def _properties(values):
    inner = [
        _element("property", {"name": name}, _properties(value))
        if type(value) is dict
        else _element("property", {"name": name, "value": str(value).lower() if value is True else value})
        for name, value in values.items()
    ]
    return f"<properties>{''.join(inner)}</properties>" if inner else ""


def _object(keys):
    shapes = [_element(tag, {}) for tag in ("ellipse", "text") if tag in keys] + [
        _element(tag, {"points": " ".join("{x},{y}".format(**point) for point in keys[tag])})
        for tag in ("polygon", "polyline")
        if tag in keys
    ]
    return _element("object", keys, "".join(shapes), ["ellipse"])


def _text(data):
    return data if isinstance(data, str) else ",".join(map(str, data))


def _layer(keys):
    if keys["type"] != "tilelayer":
        inner = [*map(_layer, keys.get("layers", ())), *map(_object, keys.get("objects", ()))]
        return _element(keys["type"], keys, "".join(inner), ["type"])
    chunks = "".join(
        _element("chunk", chunk, _text(chunk["data"]), ["data"]) for chunk in keys.get("chunks", ())
    )
    encoding = {"encoding": keys.get("encoding", "csv"), "compression": keys.get("compression", "")}
    data = _element("data", encoding, chunks or _text(keys["data"]))
    return _element("layer", keys, data, ["type", "data", *encoding])
