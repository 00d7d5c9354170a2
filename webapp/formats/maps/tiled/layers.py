"""A Tiled map's layers, taken out of their groups."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from webapp.engine.model.errors import suggest
from webapp.formats.maps.tiled.model import Layer
from webapp.formats.syntax import Unreadable

_MOST_LAYERS = 1000


@dataclass(frozen=True)
class FlatLayer:
    """A layer with what it has from its groups."""

    own: Layer
    path: str = ""
    """Like "Terrain/Woods"."""
    names: tuple[str, ...] = ()
    """Its class and its name, and then those of its groups."""
    offset: complex = 0
    is_hidden: bool = False

    def holding(self, layer: Layer) -> "FlatLayer":
        name = layer.name or "Unnamed"
        inherited = layer.model_copy(update={"properties": self.own.properties | layer.properties})
        return FlatLayer(
            inherited,
            f"{self.path}/{name}"[-200:] if self.path else name,
            (*filter(None, (layer.category, layer.name)), *self.names),
            self.offset + complex(layer.offsetx, layer.offsety),
            self.is_hidden or not layer.visible or layer.opacity == 0,
        )


def flattened(layers: Iterable[Layer]) -> list[FlatLayer]:
    """Those with tiles or objects, from the bottom up. Namesakes are numbered."""
    flat = []
    seen: Counter[str] = Counter()
    for layer in _inside(FlatLayer(Layer()), layers):
        seen[layer.path] += 1
        flat.append(
            replace(layer, path=f"{layer.path} ({seen[layer.path]})") if seen[layer.path] > 1 else layer
        )
        if len(flat) > _MOST_LAYERS:
            raise Unreadable(f"the map has over {_MOST_LAYERS:,} layers")
    return flat


def _inside(group: FlatLayer, layers: Iterable[Layer]) -> Iterator[FlatLayer]:
    for layer in layers:
        if layer.type == "group":
            yield from _inside(group.holding(layer), layer.layers)
        elif layer.objects or layer.chunks or layer.data is not None:
            yield group.holding(layer)


def paths_named(layers: Sequence[FlatLayer], names: Collection[str]) -> set[str]:
    """Each name is a layer's path, or else the name of layers or groups in any letter case."""
    paths, named = [layer.path for layer in layers], set()
    for name in names:
        plain = name.strip().casefold()
        parts = [it.path for it in layers if plain in map(str.casefold, (it.path, *it.names))]
        if not (parts or name in paths):
            raise Unreadable(f'the map has no layer "{name}"{suggest(name, paths)}')
        named.update([name] if name in paths else parts)
    return named
