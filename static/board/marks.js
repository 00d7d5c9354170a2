/** @import { Mark, Point } from "../types.js" */
/** @import { Geometry } from "./geometry.js" */
import { art } from "../page.js";
import { nothing, svg } from "../vendor/lit-html/lit-html.js";
import { coordinates, sideBetween } from "./geometry.js";

/** @typedef {Record<string, (mark: Mark, geometry: Geometry) => unknown>} Painters */

const TOKEN_CLEARANCE = 29;
const BLOW_CLEARANCE = 20;
const ARROWHEAD = 14;
const BOW = 26;
const ARC_POINTS = 24;

/** @param {Point} point */
export const placed = ({ x, y }) => `transform: translate(${x.toFixed(1)}px, ${y.toFixed(1)}px)`;

/**
 * A line that stops short of the token at its end, and its arrowhead.
 * @param {Point[]} points
 * @param {number} clearance
 */
function arrow(points, clearance = TOKEN_CLEARANCE) {
  const to = points[points.length - 1];
  const base = clearance + ARROWHEAD;
  const lastClear = points.findLastIndex(({ x, y }) => Math.hypot(x - to.x, y - to.y) > base);
  const from = points[Math.max(0, lastClear)];
  const angle = Math.atan2(to.y - from.y, to.x - from.x);
  /** @type {(back: number, aside?: number) => string} */
  const short = (back, aside = 0) =>
    coordinates({
      x: to.x - back * Math.cos(angle) - aside * Math.sin(angle),
      y: to.y - back * Math.sin(angle) + aside * Math.cos(angle),
    });
  const shaft = `M${[...points.slice(0, Math.max(0, lastClear) + 1).map(coordinates), short(base - 1)].join("L")}`;
  const head = `M${short(clearance)}L${short(base, 8)}L${short(base, -8)}z`;
  return svg`<path class="halo" d=${shaft} /><path class="shaft" d=${shaft} /><path class="head" d=${head} />`;
}

/**
 * A flight's line: through the same hexes, bowed to one side.
 * @param {Point[]} points
 */
export function arc(points) {
  const [first, last] = [points[0], points[points.length - 1]];
  const angle = Math.atan2(last.y - first.y, last.x - first.x);
  const bow = Math.cos(angle) < 0 ? -BOW : BOW;
  return Array.from({ length: ARC_POINTS + 1 }, (_, index) => {
    const along = (index / ARC_POINTS) * (points.length - 1);
    const [from, to, share] = [points[Math.floor(along)], points[Math.ceil(along)], along % 1];
    const lift = bow * Math.sin((Math.PI * index) / ARC_POINTS);
    return {
      x: from.x + (to.x - from.x) * share + lift * Math.sin(angle),
      y: from.y + (to.y - from.y) * share - lift * Math.cos(angle),
    };
  });
}

/**
 * Where a path is drawn. An alternative runs beside the real one.
 * @param {Mark} mark
 * @param {Geometry} geometry
 */
function course({ tone, hexes }, geometry) {
  const aside = tone === "alternative" ? 13 : 0;
  return hexes.map((name) => geometry.centre(name)).map(({ x, y }) => ({ x: x - aside, y: y + aside }));
}

/**
 * Where a path's last cost goes: on the token's edge, and clear of the arrowhead.
 * @param {Point} end
 * @param {Point} from
 * @param {string} tone
 */
function besideToken({ x, y }, from, tone) {
  if (tone === "alternative") return { x: x - 13, y: y + 4 };
  return from.x > x && from.y <= y ? { x: x + 29, y: y + 24 } : { x: x + 27, y: y - 28 };
}

/**
 * A ray's two ends: their bearings on the board as it lies unturned, then any percentages of the way to a corner.
 * @param {Mark} mark
 * @param {Geometry} geometry
 */
const corners = ({ hexes, costs = [] }, geometry) =>
  hexes.map((name, end) => {
    const { x, y } = geometry.centre(name);
    const angle = (Math.PI * (costs[end] + 90 * geometry.quarterTurns)) / 180;
    const radius = (art.radius * (costs[end + 2] ?? 100)) / 100;
    return { x: x + radius * Math.sin(angle), y: y - radius * Math.cos(angle) };
  });

/** @type {Painters[]} Each list runs from the ground up. */
const ON_THE_GROUND = [
  {
    area: ({ tone, hexes }, geometry) =>
      svg`<g class="area ${tone}">
        <path class="wash" d=${geometry.hexagons(hexes)} /><path class="border" d=${geometry.border(hexes)} />
      </g>`,
    border: ({ tone, hexes }, geometry) => svg`<path class="border ${tone}" d=${geometry.border(hexes)} />`,
  },
  {
    outline: ({ tone, hexes }, geometry) =>
      tone !== "option"
        ? nothing
        : hexes.map(
            (name) => svg`<path class="glow" data-option=${name} d=${geometry.hexagons([name], 0.9)} />`,
          ),
  },
];

/** @type {Painters[]} */
const BELOW_TOKENS = [
  {
    outline: ({ tone, hexes }, geometry) =>
      tone === "option" ? nothing : svg`<path class="outline ${tone}" d=${geometry.hexagons(hexes, 0.92)} />`,
    wall: ({ tone, hexes: [one, other] }, geometry) =>
      svg`<path class="side ${tone}" d=${sideBetween(geometry.centre(one), geometry.centre(other))} />`,
    numbers: ({ hexes, costs }, geometry) =>
      hexes.map(
        (name, index) =>
          svg`<g class="number" style=${placed(geometry.centre(name))}><text class="legible">${costs?.[index]}</text></g>`,
      ),
  },
  {
    line: (mark, geometry) => {
      const drawn = arrow(course(mark, geometry), mark.tone === "later" ? 0 : TOKEN_CLEARANCE);
      return mark.tone === "attack" ? nothing : svg`<g class="arrow ${mark.tone}">${drawn}</g>`;
    },
    path: (mark, geometry) => {
      const points = course(mark, geometry);
      return svg`<g class="arrow route ${mark.tone}">${arrow(mark.tone === "flight" ? arc(points) : points)}</g>`;
    },
  },
  {
    ghost: ({ tone, hexes, text }, geometry) =>
      svg`<g class="ghost ${tone}" style=${placed(geometry.centre(hexes[0]))}>
        <path class="body" transform="scale(.8)" d="M0 0${art.tokens[tone]}" /><text class="initials">${text}</text>
      </g>`,
  },
];

/** @type {Painters[]} */
const ABOVE_TOKENS = [
  {
    // An attack goes over the tokens, or two neighbours would hide it.
    line: (mark, geometry) => {
      if (mark.tone !== "attack") return nothing;
      const [from, to] = course(mark, geometry);
      const share = BLOW_CLEARANCE / Math.hypot(to.x - from.x, to.y - from.y);
      const start = { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
      return svg`<g class="arrow attack">${arrow([start, to], BLOW_CLEARANCE)}</g>`;
    },
    ray: (mark, geometry) => {
      const ends = corners(mark, geometry);
      const shaft = `M${ends.map(coordinates).join("L")}`;
      return svg`<g class="arrow ray ${mark.tone}">
        <path class="halo" d=${shaft} /><path class="shaft" d=${shaft} />
        ${ends.map(({ x, y }) => svg`<circle class="head" cx=${x.toFixed(1)} cy=${y.toFixed(1)} r="4.5" />`)}
      </g>`;
    },
    cross: ({ hexes }, geometry) =>
      svg`<path class="cross" style=${placed(geometry.centre(hexes[0]))} d="M-15-15 15 15M15-15-15 15" />`,
    path: (mark, geometry) =>
      course(mark, geometry).map((point, index, points) => {
        if (index === 0) return nothing;
        const spot = index < points.length - 1 ? point : besideToken(point, points[index - 1], mark.tone);
        // On a small board it grows away from the token.
        const origin = `transform-origin: ${(point.x - spot.x) / 3}px ${(point.y - spot.y) / 3}px`;
        return svg`<g class="cost ${mark.tone}" style=${placed(spot)}>
          <g class="legible" style=${origin}><circle r="10.5" /><text>${mark.costs?.[index]}</text></g>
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
