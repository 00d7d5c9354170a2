/** @import { Box, Marker, Point, Token } from "../types.js" */
/** @import { Geometry } from "./geometry.js" */
import { art, prefersStillness } from "../page.js";
import { nothing, svg } from "../vendor/lit-html/lit-html.js";
import { isInside } from "./geometry.js";
import { placed } from "./marks.js";

const BAR_WIDTH = 32;
const MS_PER_HEX = 190;
const LONGEST_WALK_MS = 1100;

/** @typedef {Point & {state: string}} Stance */

/**
 * Tokens that share a hex are spread across it.
 * @param {Token[]} tokens
 * @param {Geometry} geometry
 * @param {Box} drawn Those outside it are not painted, as every painted token slows every step.
 * @returns {Map<string, Stance>}
 */
export function stances(tokens, geometry, drawn) {
  /** @type {Map<string, Token[]>} */
  const stacks = new Map();
  for (const token of tokens) stacks.set(token.at, [...(stacks.get(token.at) ?? []), token]);
  return new Map(
    [...stacks].flatMap(([at, stack]) =>
      stack.map(({ id }, index) => {
        const [{ x, y }, spread] = [geometry.centre(at), index - (stack.length - 1) / 2];
        const state = isInside({ x, y }, drawn) ? (stack.length > 1 ? "stacked" : "") : "far";
        return [id, { x: x + 30 * spread, y: y + 16 * spread, state }];
      }),
    ),
  );
}

/**
 * @param {Token} token
 * @param {Stance} stance
 * @param {number} quarterTurns Of the board, which a heading turns with.
 */
export function drawToken(token, stance, quarterTurns) {
  const states = [...(token.asleep ? ["asleep"] : []), ...token.conditions];
  const heading = token.shape ? token.heading + 90 * quarterTurns : 0;
  const share = token.hp / token.max_hp;
  const health = `${token.hp} of ${token.max_hp} health`;
  const shape = token.shape ? art.glyphs[token.shape].path : art.tokens[token.side];
  return svg`<g class="token ${token.side} ${token.asleep ? "asleep" : ""} ${stance.state}"
      data-unit=${token.id} data-at=${token.at} data-subject=${token.id} style=${placed(stance)} role="img"
      aria-label="${token.label} on ${token.at}, ${[health, ...states].join(", ")}">
    <g class="figure ${token.small ? "small" : ""}">
      <circle class="grip" r="31" />
      ${token.flying ? svg`<path class="wings" d="M-16-9-31-15-27-2-17 5ZM16-9 31-15 27-2 17 5Z" />` : nothing}
      <path class="body" d="M0 0${shape}" style=${heading ? `rotate: ${heading}deg` : nothing} />
      <text class="initials">${token.initials}</text>
      <rect class="health-track" x=${-BAR_WIDTH / 2} y="22" width=${BAR_WIDTH} height="7" rx="3.5" />
      <rect class="health ${share <= 0.5 ? "low" : ""}" x=${1.25 - BAR_WIDTH / 2} y="23.25"
        width=${Math.max(3, (BAR_WIDTH - 2.5) * share)} height="4.5" rx="2.25" />
      ${pip(token.asleep ? "z" : token.pip, token.pip_shade)}
      ${token.conditions.length ? conditionTag(token.conditions) : nothing}
    </g>
  </g>`;
}

/** @param {string[]} names */
function conditionTag([first, ...rest]) {
  const text = [...first].slice(0, 8).join("") + (rest.length ? ` +${rest.length}` : "");
  const width = 8 + 5.6 * text.length;
  return svg`<g class="condition"><rect x=${-width / 2} y="8.5" width=${width} height="13" rx="6" /><text y="15">${text}</text></g>`;
}

/**
 * @param {string} text
 * @param {string} shade
 */
const pip = (text, shade = "black") =>
  text
    ? svg`<g class="pip ${shade}" transform="translate(-19 -18)"><circle r="9.5" /><text>${text}</text></g>`
    : nothing;

/**
 * @param {Marker} marker
 * @param {Geometry} geometry
 */
export function drawMarker(marker, geometry) {
  return svg`<g class="marker ${marker.side}" data-subject=${marker.id} style=${placed(geometry.centre(marker.at))}
      role="img" aria-label="${marker.label} on ${marker.at}">
    <path class="plot" d="M0 0${geometry.hexagon(0.9)}" />
    <path class="body" d="M0 0${art.glyphs[marker.glyph].path}" />
    <text class="initials">${marker.text}</text>
    ${pip(marker.badge)}
  </g>`;
}

/**
 * The token is already on its new hex; this only shows it getting there.
 * @param {Element} token
 * @param {Point[]} way
 */
export function walk(token, way) {
  for (const animation of token.getAnimations()) animation.cancel();
  if (prefersStillness()) return;
  const frames = way.map(({ x, y }) => ({ transform: `translate(${x}px, ${y}px)` }));
  const duration = Math.min(MS_PER_HEX * (way.length - 1), LONGEST_WALK_MS);
  token.animate(frames, { duration, easing: "ease-in-out" });
}
