from webapp.hexes.areas import layings_over_origin, orientations, span_of, walk_to
from webapp.hexes.patterns import upright_offsets


def test_only_a_lopsided_shape_gains_by_being_mirrored():
    assert len(orientations(upright_offsets(["0", "00"]))) == 6
    assert len(orientations(upright_offsets(["0", "01"]))) == 12


def test_a_triangle_covers_a_hex_in_six_ways():
    assert len(layings_over_origin(upright_offsets(["", "0", "1"]))) == 6


def test_a_walk_leads_to_its_hex_by_a_shortest_way():
    for offset in ((q, r) for q in range(-3, 4) for r in range(-3, 4)):
        assert (upright_offsets([walk_to(offset)]), len(walk_to(offset))) == ([offset], span_of(offset))
