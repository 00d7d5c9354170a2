import { art } from "../../page.js";
import { html, svg } from "../../vendor/lit-html/lit-html.js";

/** @typedef {{label: string, cells: number[][], glyph: string}} Pattern */

const HEXAGON = "m-38 0l19-33h38l19 33-19 33h-38z";
const [ACROSS, DOWN] = [60, 69.3];
const FEWEST_RINGS = 2;

/** @param {number[]} cell */
const ring = ([q, r]) => Math.max(Math.abs(q), Math.abs(r), Math.abs(q + r));

/** @param {number[][]} cells */
const hexagons = (cells) => cells.map(([q, r]) => `M${ACROSS * q} ${DOWN * (r + q / 2)}${HEXAGON}`).join("");

/** @param {Pattern} widget */
export function pattern({ label, cells, glyph }) {
  const rings = Math.max(FEWEST_RINGS, ...cells.map(ring));
  const span = Array.from({ length: 2 * rings + 1 }, (_, index) => index - rings);
  const all = span.flatMap((q) => span.map((r) => [q, r])).filter((cell) => ring(cell) <= rings);
  const [x, y] = [ACROSS * rings + 40, DOWN * (rings + 0.5)];
  return html`<svg class="pattern" viewBox="${-x} ${-y} ${2 * x} ${2 * y}" role="img" aria-label=${label}>
    ${svg`<path class="spare" d=${hexagons(all)} /><path class="covered" d=${hexagons(cells)} />
      <path class="origin" d="M0 0${art.glyphs[glyph].path}" />`}
  </svg>`;
}
