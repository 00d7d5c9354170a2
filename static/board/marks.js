/** @import { Mark, Point } from "../types.js" */
/** @import { Geometry } from "./geometry.js" */
import { art } from "../page.js";
import { svg } from "../vendor/lit-html/lit-html.js";
import { coordinates } from "./geometry.js";

/** @typedef {Record<string, (mark: Mark, geometry: Geometry) => unknown>} Painters */

const TOKEN_CLEARANCE = 25;
const ARROWHEAD = 14;

/** @param {Point} point */
export const placed = ({ x, y }) => `transform: translate(${x.toFixed(1)}px, ${y.toFixed(1)}px)`;

/**
 * A line that stops short of the token at its end, and its arrowhead.
 * @param {Point[]} points
 */
function arrow(points) {
  const [from, to] = points.slice(-2);
  const angle = Math.atan2(to.y - from.y, to.x - from.x);
  /** @type {(back: number, aside?: number) => string} */
  const short = (back, aside = 0) =>
    coordinates({
      x: to.x - back * Math.cos(angle) - aside * Math.sin(angle),
      y: to.y - back * Math.sin(angle) + aside * Math.cos(angle),
    });
  const base = TOKEN_CLEARANCE + ARROWHEAD;
  const shaft = `M${[...points.slice(0, -1).map(coordinates), short(base - 1)].join("L")}`;
  const head = `M${short(TOKEN_CLEARANCE)}L${short(base, 8)}L${short(base, -8)}z`;
  return svg`<path class="halo" d=${shaft} /><path class="shaft" d=${shaft} /><path class="head" d=${head} />`;
}

/** @type {Painters[]} Each list runs from the ground up. */
const ON_THE_GROUND = [
  {
    area: ({ tone, hexes }, geometry) =>
      svg`<g class="area ${tone}">
        <path class="wash" d=${geometry.hexagons(hexes)} /><path class="border" d=${geometry.border(hexes)} />
      </g>`,
  },
];

/** @type {Painters[]} */
const BELOW_TOKENS = [
  {
    outline: ({ tone, hexes }, geometry) =>
      svg`<path class="outline ${tone}" d=${geometry.hexagons(hexes, 0.92)} />`,
  },
  {
    line: ({ tone, hexes }, geometry) =>
      svg`<g class="arrow ${tone}">${arrow(hexes.map((name) => geometry.centre(name)))}</g>`,
    path: ({ tone, hexes }, geometry) =>
      svg`<g class="arrow route ${tone}">${arrow(hexes.map((name) => geometry.centre(name)))}</g>`,
  },
  {
    ghost: ({ tone, hexes, text }, geometry) =>
      svg`<g class="ghost ${tone}" style=${placed(geometry.centre(hexes[0]))}>
        <path class="body" d="M0 0${art.tokens[tone]}" /><text class="initials">${text}</text>
      </g>`,
  },
];

/** @type {Painters[]} */
const ABOVE_TOKENS = [
  {
    cross: ({ hexes }, geometry) =>
      svg`<path class="cross" style=${placed(geometry.centre(hexes[0]))} d="M-15-15 15 15M15-15-15 15" />`,
    path: ({ tone, hexes, costs = [] }, geometry) =>
      hexes.slice(1).map((name, index) => {
        const { x, y } = geometry.centre(name);
        const aside = index === hexes.length - 2 ? 21 : 0;
        return svg`<g class="cost ${tone}" style=${placed({ x: x + aside, y: y - aside })}>
          <g class="legible"><circle r="10.5" /><text>${costs[index + 1]}</text></g>
        </g>`;
      }),
  },
  {
    badge: ({ tone, hexes, text = "" }, geometry) => {
      const { x, y } = geometry.centre(hexes[0]);
      const width = 16 + 7 * text.length;
      return svg`<g class="badge ${tone}" style=${placed({ x, y: y - 35 })}>
        <g class="legible"><rect x=${-width / 2} y="-10" width=${width} height="20" rx="10" /><text>${text}</text></g>
      </g>`;
    },
  },
];

/** @param {Painters[]} layers */
const painter = (layers) => (/** @type {Mark[]} */ marks, /** @type {Geometry} */ geometry) =>
  layers.map((layer) =>
    marks.filter(({ kind }) => kind in layer).map((mark) => layer[mark.kind](mark, geometry)),
  );

export const marksOnTheGround = painter(ON_THE_GROUND);
export const marksBelowTokens = painter(BELOW_TOKENS);
export const marksAboveTokens = painter(ABOVE_TOKENS);
