"""The page and a picture each have their own painter of marks. They must agree."""

from typing import get_args

import pytest

from tests.rulesets.squads.battles import battle_file, hero
from webapp.engine.display import marks
from webapp.formats.picture.marks import ABOVE_TOKENS, BELOW_TOKENS, ON_THE_GROUND, draw_marks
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

PAINT_BOTH = """async ({ marks, layout, pictured, origin }) => {
    const painters = await import("/static/board/marks.js");
    const { Geometry } = await import("/static/board/geometry.js");
    const { render } = await import("/static/vendor/lit-html/lit-html.js");
    const geometry = new Geometry({ layout, rows: Array(6).fill("......") }, 0);
    const addSvg = (parent) => parent.appendChild(document.createElementNS(pieces.namespaceURI, "svg"));

    const measure = (svg, a1) => [...svg.querySelectorAll(":not(g)")].map((shape) => {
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
    return ["marksOnTheGround", "marksBelowTokens", "marksAboveTokens"].map((layer, index) => {
        const [onPage, inPicture] = [addSvg(lens), addSvg(document.body)];
        onPage.style.setProperty("--zoom", "1");
        render(painters[layer](marks, geometry), onPage);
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
