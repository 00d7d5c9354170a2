"""Which tile shows in each cell of a Tiled map."""

import base64
import io
import struct
import zlib
from collections.abc import Iterable, Iterator, Sequence
from itertools import compress, count

import zstandard

from webapp.engine.model.terrain import LONGEST_SIDE
from webapp.formats.maps.tiled_files import Chunk, Layer
from webapp.formats.syntax import Unreadable

Cell = tuple[int, int]
"""Tiled's column and row, which may be negative."""

TILE_BITS = 0x0FFFFFFF
"""The top four bits flip and turn a tile."""

_MOST_CELLS = 40 * LONGEST_SIDE**2
_LIMIT = f"the limit is {LONGEST_SIDE}×{LONGEST_SIDE} hexes"
_ZLIB_OR_GZIP = zlib.MAX_WBITS | 32


def flattened(layers: Iterable[Layer], group: Layer | None = None) -> Iterator[Layer]:
    """From the bottom up, each with its groups' offsets and hiding."""
    for layer in layers:
        if group:
            offsets = {"offsetx": group.offsetx + layer.offsetx, "offsety": group.offsety + layer.offsety}
            layer = layer.model_copy(update={"visible": group.visible and layer.visible, **offsets})
        yield from flattened(layer.layers, layer) if layer.type == "group" else [layer]


def top_tiles(layers: Sequence[Layer]) -> dict[Cell, int]:
    """A hidden layer's tile counts only where no visible layer has one."""
    topmost_first = sorted(layers, key=lambda layer: layer.visible)[::-1]
    patches = [(layer, chunk) for layer in topmost_first for chunk in _chunks_of(layer)]
    if (total := sum(chunk.width * chunk.height for _, chunk in patches)) > _MOST_CELLS:
        raise Unreadable(
            f"the layers hold {total:,} cells; {_LIMIT}, and {_MOST_CELLS:,} cells in all layers"
        )
    tiles: dict[Cell, int] = {}
    for layer, chunk in patches:
        try:
            _lay_under(tiles, chunk, _numbers(layer, chunk))
        except ValueError as error:
            raise Unreadable(f'layer "{layer.name}": {error}') from None
    return tiles


def _chunks_of(layer: Layer) -> Sequence[Chunk]:
    if layer.data is None or layer.chunks or (isinstance(layer.data, str) and not layer.data.strip()):
        return layer.chunks  # An infinite map's empty layer has neither chunks nor data.
    return [Chunk(width=layer.width, height=layer.height, data=layer.data)]


def _lay_under(tiles: dict[Cell, int], chunk: Chunk, numbers: Sequence[int]) -> None:
    left, top, width = chunk.x, chunk.y, chunk.width
    if len(numbers) - numbers.count(0) <= LONGEST_SIDE**2:
        for index in compress(count(), numbers):
            if tile := numbers[index] & TILE_BITS:
                tiles.setdefault((left + index % width, top + index // width), tile)
        if len(tiles) <= LONGEST_SIDE**2:
            return
    raise ValueError(f"the map has over {LONGEST_SIDE**2:,} hexes; {_LIMIT}")


def _numbers(layer: Layer, chunk: Chunk) -> Sequence[int]:
    size = chunk.width * chunk.height
    if not isinstance(chunk.data, str):
        numbers: Sequence[int] = _checked(chunk.data)
    elif layer.encoding == "base64":
        packed = _expanded(_from_base64(chunk.data), layer.compression, 4 * size + 4)
        numbers = struct.unpack_from(f"<{len(packed) // 4}I", packed)
    elif layer.encoding in ("csv", ""):
        numbers = _from_csv(chunk.data, size)
    else:
        raise ValueError(f'unknown encoding "{layer.encoding}"; use CSV or Base64')
    if len(numbers) != size:
        found = "more" if len(numbers) > size else str(len(numbers))
        raise ValueError(f"is {chunk.width}×{chunk.height}, so should hold {size} cells, but holds {found}")
    return numbers


def _checked(numbers: object) -> list[int]:
    is_whole = isinstance(numbers, list) and set(map(type, numbers)) <= {int}
    if not (
        isinstance(numbers, list)
        and is_whole
        and 0 <= min(numbers, default=0) <= max(numbers, default=0) < 2**32
    ):
        raise ValueError("holds something that is not a tile number")
    return numbers


def _from_csv(text: str, size: int) -> list[int]:
    try:
        return _checked(list(map(int, text.replace(",", " ").split(maxsplit=size + 1)[: size + 1])))
    except ValueError:
        return _checked(None)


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
