"""The tile numbers in a layer, however Tiled packed them."""

import base64
import io
import struct
import zlib
from collections.abc import Iterable, Iterator, Sequence
from itertools import compress, count

import zstandard
from pydantic import TypeAdapter, ValidationError

from webapp.engine.model.terrain import LONGEST_SIDE
from webapp.formats.maps.imported_map import Cell
from webapp.formats.maps.tiled.model import Chunk, Gid, Layer, Many
from webapp.formats.syntax import Unreadable

TILE_BITS = 0x0FFFFFFF
"""The top four bits flip and turn a tile."""

_MOST_CELLS = 40 * LONGEST_SIDE**2
_LIMIT = f"the limit is {LONGEST_SIDE}×{LONGEST_SIDE} hexes"
_ZLIB_OR_GZIP = zlib.MAX_WBITS | 32
_TILE_NUMBERS: TypeAdapter[tuple[int, ...]] = TypeAdapter(Many[Gid])


def check_size(layers: Iterable[Layer]) -> None:
    total = sum(chunk.width * chunk.height for layer in layers for chunk in _chunks_of(layer))
    if total > _MOST_CELLS:
        raise Unreadable(
            f"the layers hold {total:,} cells; {_LIMIT}, and {_MOST_CELLS:,} cells in all layers"
        )


def tiles_of(layer: Layer) -> dict[Cell, int]:
    tiles: dict[Cell, int] = {}
    try:
        for chunk in _chunks_of(layer):
            numbers = _numbers(layer, chunk)
            if len(tiles) + len(numbers) - numbers.count(0) > LONGEST_SIDE**2:
                raise ValueError(f"the map has over {LONGEST_SIDE**2:,} hexes; {_LIMIT}")
            tiles.update(_placed(chunk, numbers))
    except ValueError as error:
        raise Unreadable(f'layer "{layer.name}": {error}') from None
    return tiles


def _chunks_of(layer: Layer) -> Sequence[Chunk]:
    if layer.data is None or layer.chunks or (isinstance(layer.data, str) and not layer.data.strip()):
        return layer.chunks  # An infinite map's empty layer has neither chunks nor data.
    return [Chunk(width=layer.width, height=layer.height, data=layer.data)]


def _placed(chunk: Chunk, numbers: Sequence[int]) -> Iterator[tuple[Cell, int]]:
    left, top, width = chunk.x, chunk.y, chunk.width
    for index in compress(count(), numbers):
        if tile := numbers[index] & TILE_BITS:
            yield (left + index % width, top + index // width), tile


def _numbers(layer: Layer, chunk: Chunk) -> Sequence[int]:
    size = chunk.width * chunk.height
    if not isinstance(chunk.data, str):
        numbers: Sequence[int] = _checked(chunk.data)
    elif layer.encoding == "base64":
        packed = _expanded(_from_base64(chunk.data), layer.compression, 4 * size + 4)
        numbers = struct.unpack_from(f"<{len(packed) // 4}I", packed)
    elif layer.encoding in ("csv", ""):
        numbers = _checked(chunk.data.replace(",", " ").split(maxsplit=size + 1)[: size + 1])
    else:
        raise ValueError(f'unknown encoding "{layer.encoding}"; use CSV or Base64')
    if len(numbers) != size:
        found = "more" if len(numbers) > size else str(len(numbers))
        raise ValueError(f"is {chunk.width}×{chunk.height}, so should hold {size} cells, but holds {found}")
    return numbers


def _checked(numbers: object) -> Sequence[int]:
    try:
        return _TILE_NUMBERS.validate_python(numbers)
    except ValidationError:
        raise ValueError("holds something that is not a tile number") from None


def _from_base64(text: str) -> bytes:
    try:
        return base64.b64decode(text.encode("ascii").translate(None, b" \t\r\n"), validate=True)
    except ValueError:
        raise ValueError("its Base64 data is damaged") from None


def _expanded(packed: bytes, compression: str, most: int) -> bytes:
    """No more than `most` bytes are ever made, whatever the data would expand to."""
    try:
        if compression in ("zlib", "gzip"):
            return zlib.decompressobj(_ZLIB_OR_GZIP).decompress(packed, most)
        if compression == "zstd":
            return zstandard.ZstdDecompressor().stream_reader(io.BytesIO(packed)).read(most)
    except (zlib.error, zstandard.ZstdError):
        raise ValueError(f"its {compression} data is damaged") from None
    if compression:
        raise ValueError(f'unknown compression "{compression}"; use zlib, gzip or zstd')
    return packed[:most]
