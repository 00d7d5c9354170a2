"""The page and a picture each have their own painter of marks and pieces. They must agree."""

from dataclasses import replace
from typing import get_args

import pytest

from tests.rulesets.squads.battles import battle, battle_file, hero, orc
from webapp.engine.display import marks
from webapp.engine.display.art import GLYPHS
from webapp.engine.display.game_icons import PICTURES
from webapp.engine.display.pieces import Marker
from webapp.formats.picture.marks import ABOVE_TOKENS, BELOW_TOKENS, ON_THE_GROUND, draw_marks
from webapp.formats.picture.pieces import PiecePainter
from webapp.formats.picture.shapes import centre
from webapp.hexes.grid import grid_of

SIDES = ("player", "enemy")
PATCH, ROUTE = ["B2", "B3", "C2", "E4"], ["E2", "D2", "C2", "B2"]
CASES = {
    "area": (get_args(marks.AreaTone), {"hexes": PATCH}),
    "border": (["plain", "reach"], {"hexes": PATCH}),
    "outline": ([*get_args(marks.OutlineTone), "option", "note"], {"hexes": PATCH}),
    "path": ([*get_args(marks.PathTone), *SIDES], {"hexes": ROUTE, "costs": [0, 1, 3, 4]}),
    "line": ([*get_args(marks.LineTone), "note"], {"hexes": ["A1", "D3"]}),
    "ray": (["sight", "blocked"], {"hexes": ["A1", "D3"], "costs": [90, 330]}),
    "badge": (get_args(marks.BadgeTone), {"hexes": ["C3"], "text": "−12"}),
    "ghost": (SIDES, {"hexes": ["C3"], "text": "Or"}),
    "cross": (SIDES, {"hexes": ["C3"]}),
    "wall": (["blocker"], {"hexes": ["B2", "B3"]}),
    "numbers": (["plain"], {"hexes": PATCH, "costs": [1, 2, 3, 10]}),
}
MARKS = [{"kind": kind, "tone": tone, **rest} for kind, (tones, rest) in CASES.items() for tone in tones]
MARKS += [
    {"kind": "path", "tone": tone, "hexes": hexes, "costs": [*range(len(hexes))]}
    for tone in ("enemy", "flight")
    for hexes in (["B2", "B3"], ["B2", "C2", "D2", "D3"])
]

PAINT_BOTH = """async ({ marks, layout, pictured, origin, pieces: given, pictures }) => {
    const painters = await import("/static/board/marks.js");
    const { drawGhost, drawMarker, drawToken } = await import("/static/board/tokens.js");
    const { Geometry } = await import("/static/board/geometry.js");
    const { render } = await import("/static/vendor/lit-html/lit-html.js");
    const geometry = new Geometry({ layout, rows: Array(6).fill("......") }, 0);
    const addSvg = (parent) => parent.appendChild(document.createElementNS(pieces.namespaceURI, "svg"));

    const measure = (svg, a1) => [...svg.querySelectorAll(":not(g, .grip)")].map((shape) => {
        const [style, box] = [getComputedStyle(shape), shape.getBBox()];
        const place = (x, y) => new DOMPoint(x, y).matrixTransform(shape.getCTM());
        const middle = place(box.x + box.width / 2, box.y + box.height / 2);
        const paint = (part) => {
            if (style[part] === "none") return { looks: "none", alpha: 0 };
            let [red, green, blue, alpha = 1] = style[part].match(/[\\d.]+/g);
            for (let it = shape; it !== svg; it = it.parentNode) alpha *= getComputedStyle(it).opacity;
            const levels = [red, green, blue].map((it) => (style[part].startsWith("color") ? 255 * it : it));
            return { looks: levels.join(), alpha: alpha * style[`${part}Opacity`] };
        };
        const [fill, stroke] = [paint("fill"), paint("stroke")];
        return {
            looks: [shape.tagName, shape.textContent, fill.looks, stroke.looks],
            line: stroke.alpha ? [style.strokeWidth.replace(/calc|[()]/g, ""), style.strokeDasharray] : [],
            alphas: [fill.alpha, stroke.alpha],
            place: [middle.x - a1.x, middle.y - a1.y],
            size: shape.getTotalLength ? [box.width, box.height, shape.getTotalLength()] : [],
        };
    });
    const drawPiece = (it) => {
        const [path, place] = [pictures[it.picture], { ...geometry.centre(it.at), state: "" }];
        if (it.glyph) return drawMarker(it, geometry);
        return [drawToken(it, path, place, 0), drawGhost(it, path, place, 0)];
    };
    const layers = ["marksOnTheGround", "marksBelowTokens", "marksAboveTokens"];
    const drawn = given ? given.map(drawPiece) : layers.map((layer) => painters[layer](marks, geometry));
    return drawn.map((shapes, index) => {
        const [onPage, inPicture] = [addSvg(lens), addSvg(document.body)];
        onPage.style.setProperty("--zoom", "1");
        render(shapes, onPage);
        inPicture.setAttribute("text-anchor", "middle");
        inPicture.innerHTML = pictured[index];
        const found = [measure(onPage, geometry.centre("A1")), measure(inPicture, origin)];
        for (const svg of [onPage, inPicture]) svg.remove();
        return found;
    });
}"""


def roughly(shape):
    return shape | {
        "alphas": pytest.approx(shape["alphas"], abs=0.01),
        "place": pytest.approx(shape["place"], abs=1),
        "size": pytest.approx(shape["size"], abs=1, rel=0.005),
    }


def test_every_kind_of_mark_has_a_case():
    assert set(CASES) == set(get_args(marks.MarkKind))


def test_a_picture_paints_every_mark_as_the_page_does(start, subtests):
    page = start(battle_file(hero("A1"))).page
    alone = [("odd-q", [mark]) for mark in MARKS]
    together = [(layout, MARKS) for layout in ("odd-q", "even-q", "odd-r", "even-r")]
    for layout, drawn in [*alone, *together]:
        grid = grid_of(layout, 6, 6)
        x, y = centre(grid, grid.parse("A1"))
        pictured = [
            "".join(draw_marks(grid, drawn, layers)) for layers in (ON_THE_GROUND, BELOW_TOKENS, ABOVE_TOKENS)
        ]
        layers = page.evaluate(
            PAINT_BOTH, {"marks": drawn, "layout": layout, "pictured": pictured, "origin": {"x": x, "y": y}}
        )
        with subtests.test(f"{drawn[0]['kind']} {drawn[0]['tone']}" if len(drawn) == 1 else layout):
            assert any(on_page for on_page, _ in layers)
            for on_page, in_picture in layers:
                assert in_picture == [*map(roughly, on_page)]


def test_a_picture_paints_every_piece_as_the_page_does(start):
    conditions = [{"name": name} for name in ("poisoned", "soggy", "stunned", "baned", "warded")]
    scenario = battle(hero("B1", conditions=conditions), orc("C1"))
    knight, foe = scenario.ruleset.tokens(scenario.position)
    tokens = [
        knight,
        replace(knight, picture="", colour="wheat", hp=1, flying=True, stance=(5, -4, 0.84)),
        replace(foe, number="123", pip="2", pip_shade="gray", hp=150, max_hp=300, asleep=True),
        *(replace(foe, number="4", rank=rank) for rank in ("elite", "boss")),
        *(replace(foe, shape="enemy-hull", heading=heading, pip="1") for heading in (60, 180)),
    ]
    marker = Marker("m", "Base", "D1", "tower", "enemy", "3", "HQ", stance=(-22, 19, 0.56))
    painter = PiecePainter(scenario.position.board.grid, GLYPHS, {})
    given = {
        "layout": scenario.position.board.layout,
        "origin": {"x": 0, "y": 0},
        "pictures": PICTURES,
        "pieces": [*map(vars, tokens), vars(marker)],
        "pictured": [
            *(painter.token(it) + painter.ghost(it, it.at) for it in tokens),
            painter.marker(marker),
        ],
    }
    found = start(battle_file(hero("A1"))).page.evaluate(PAINT_BOTH, given)
    assert [len(on_page) > 3 for on_page, _ in found] == [True] * 8
    for on_page, in_picture in found:
        assert in_picture == [*map(roughly, on_page)]
