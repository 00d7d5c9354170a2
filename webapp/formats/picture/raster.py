"""A picture as a PNG."""

import re

import resvg_py

from webapp.formats.assets import ASSETS

_LONGEST_SIDE = 2400


def rasterise(svg: str) -> bytes:
    """The font is Hexplain's own, as a server may have none. It has no arrow."""
    box = re.search(r'viewBox="\S+ \S+ (\d+) (\d+)"', svg)
    assert box is not None
    png = resvg_py.svg_to_bytes(
        svg_string=svg.replace(" → ", " to "),
        zoom=min(2, _LONGEST_SIDE / max(int(box[1]), int(box[2]))),
        background="#f6f4ef",
        font_files=[str(ASSETS / "static/vendor/inter/inter-semibold.ttf")],
    )
    return bytes(png)
