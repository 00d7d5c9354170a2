"""Where the pieces that share a hex are drawn, so that none hides another."""

import math
from collections import defaultdict
from collections.abc import Sequence

from webapp.engine.display.pieces import Marker, Stance, Token

_PIECE_RADIUS, _ROOM = 33, 37
"""Of a token with all that it wears, and of the circle that shared pieces are packed into."""
_TOKEN_AND_MARKER: Sequence[Stance] = ((5, -4, 0.84), (-22, 19, 0.56))


def shared_stances(tokens: Sequence[Token], markers: Sequence[Marker]) -> dict[str, Stance]:
    """By id, for those that are not alone."""
    every: list[Token | Marker] = [*tokens, *markers]
    if len({piece.at for piece in every}) == len(every):
        return {}
    by_hex = defaultdict[str, list[Token | Marker]](list)
    for piece in every:
        by_hex[piece.at].append(piece)
    stances: dict[str, Stance] = {}
    for pieces in by_hex.values():
        if len(pieces) > 1:
            is_on_a_marker = [*map(type, pieces)] == [Token, Marker]
            places = _TOKEN_AND_MARKER if is_on_a_marker else _ring(len(pieces))
            stances |= {piece.id: place for piece, place in zip(pieces, places, strict=True)}
    return stances


def _ring(many: int) -> list[Stance]:
    """Equal circles that touch each other and the edge."""
    sine = math.sin(math.pi / many)
    reach = _ROOM / (1 + sine)
    scale = round(reach * sine / _PIECE_RADIUS, 2)
    angles = (math.radians(210 + 360 * index / many) for index in range(many))
    return [(round(reach * math.cos(it), 1), round(reach * math.sin(it), 1), scale) for it in angles]
