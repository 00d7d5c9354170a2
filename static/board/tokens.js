/** @import { ConditionIcon, Marker, Point, Token } from "../types.js" */
/** @import { Geometry } from "./geometry.js" */
import { art, photoUrl } from "../page.js";
import { guard } from "../vendor/lit-html/directives/guard.js";
import { nothing, svg } from "../vendor/lit-html/lit-html.js";
import { placed } from "./marks.js";

// webapp/formats/picture/pieces.py draws the same shapes for pictures.

/** @typedef {Pick<Token, "initials" | "photo"> & {path: string | undefined}} Face */

/**
 * The picture stays under a photo, in case that is lost.
 * @param {Face} face
 */
export const drawFace = ({ path, initials, photo }) => [
  path
    ? svg`<path class="picture" d="M0-2${path}" />`
    : svg`<text class="initials" y="-2">${initials}</text>`,
  photo
    ? svg`<image class="portrait" href=${photoUrl(photo)} x="-22" y="-22" width="44" height="44" preserveAspectRatio="xMidYMid slice" />`
    : nothing,
];

/** @param {Token} token */
export const describeToken = ({ rank, hp, max_hp, asleep, conditions }) =>
  [`${hp} of ${max_hp} health`, rank !== "normal" && rank, asleep && "asleep", ...conditions]
    .filter(Boolean)
    .join(", ");

/** @param {Token | Marker} piece */
const standing = ({ stance: [x, y, scale] }) =>
  scale === 1 ? nothing : `translate(${x} ${y}) scale(${scale})`;

/**
 * @param {Token} token
 * @param {string | undefined} path Of its picture.
 * @param {number} heading
 */
function body(token, path, heading) {
  const shape = token.shape ? art.glyphs[token.shape].path : art.tokens[token.side];
  const face = drawFace({ ...token, path });
  return svg`<path class="body" d="M0 0${shape}" style=${heading ? `rotate: ${heading}deg` : nothing} />
    ${token.shape ? svg`<g transform="scale(.75)">${face}</g>` : face}`;
}

/**
 * Its heading turns with the board.
 * @type {(token: Token, quarterTurns: number) => number}
 */
const headingOf = ({ shape, heading }, quarterTurns) => (shape ? (heading + 90 * quarterTurns) % 360 : 0);

/**
 * @param {Token} token
 * @param {string | undefined} path Of its picture.
 * @param {Point & {state: "" | "far" | "lifted"}} place
 * @param {number} quarterTurns
 */
export function drawToken(token, path, place, quarterTurns) {
  // Only a screen reader needs a far one. With `display: none`, a group's shapes would still be laid out.
  const isFar = place.state === "far";
  return svg`<g class="token ${token.side} ${token.rank} ${token.asleep ? "asleep" : ""} ${place.state}"
      data-unit=${token.id} data-at=${token.at} data-subject=${token.id} style=${isFar ? nothing : placed(place)}
      role="img" aria-label="${token.label} on ${token.at}, ${describeToken(token)}">
    ${guard([token, quarterTurns, isFar], () => (isFar ? nothing : figure(token, path, headingOf(token, quarterTurns))))}
  </g>`;
}

/**
 * @param {Token} token
 * @param {string | undefined} path
 * @param {number} heading
 */
function figure(token, path, heading) {
  const isBowDown = Math.abs(heading - 180) < 45;
  return svg`<g class="figure" color=${token.colour} transform=${standing(token)}>
    <circle class="grip" r="31" />
    ${token.flying ? svg`<path class="wings" d="M0 0${art.parts.wings}" />` : nothing}
    ${token.rank === "boss" ? svg`<path class="collar" d="M0 0${art.parts.boss}" />` : nothing}
    ${body(token, path, heading)}
    ${health(token, isBowDown ? -25 : 25)}
    ${token.number ? tag("standee", token.number, -18, -18, 10) : nothing}
    ${token.pip ? tag(`pip ${token.pip_shade}`, token.pip, -26, 4, 3) : nothing}
    ${token.icons.map(conditionIcon)}
  </g>`;
}

/**
 * Where a token was.
 * @param {Token} token
 * @param {string | undefined} path
 * @param {Point} point
 * @param {number} quarterTurns
 */
export const drawGhost = (token, path, point, quarterTurns) =>
  svg`<g class="ghost" color=${token.colour} style=${placed(point)}>
    <g transform="scale(.8)">${body(token, path, headingOf(token, quarterTurns))}</g>
  </g>`;

/**
 * @param {Token} token
 * @param {number} y
 */
function health({ hp, max_hp }, y) {
  const [share, width] = [hp / max_hp, Math.max(30, 8 + 10 * String(hp).length)];
  const level = share <= 0.25 ? "dire" : share <= 0.5 ? "low" : "";
  return svg`<rect class="health-track" x=${-width / 2} y=${y - 9} width=${width} height="18" rx="5" />
    <rect class="health ${level}" x=${1 - width / 2} y=${y - 8} width=${Math.max(4, (width - 2) * share)} height="16" rx="4" />
    <text class="health-figure" y=${y}>${hp}</text>`;
}

/**
 * A few characters on a plate, which is round with corners of 10 and square with less.
 * @type {(classes: string, text: string, x: number, y: number, corner: number) => unknown}
 */
function tag(classes, text, x, y, corner) {
  const height = corner < 10 ? 16 : 20;
  const width = Math.max(height, 4 + 0.45 * height * text.length);
  return svg`<g class=${classes}>
    <rect x=${x - width / 2} y=${y - height / 2} width=${width} height=${height} rx=${corner} /><text x=${x} y=${y}>${text}</text>
  </g>`;
}

/** @param {ConditionIcon} icon */
const conditionIcon = ({ x, y, colour, glyph, text }) =>
  svg`<g class="condition" transform="translate(${x} ${y})">
    <circle r="9" fill=${colour} />
    ${glyph ? svg`<path transform="scale(.36)" d="M0 0${art.glyphs[glyph].path}" />` : svg`<text>${text}</text>`}
  </g>`;

/**
 * @param {Marker} marker
 * @param {Geometry} geometry
 */
export function drawMarker(marker, geometry) {
  return svg`<g class="marker ${marker.side}" data-subject=${marker.id} style=${placed(geometry.centre(marker.at))}
      role="img" aria-label="${marker.label} on ${marker.at}">
    <path class="plot" d="M0 0${geometry.hexagon(0.9)}" />
    <g transform=${standing(marker)}>
      <path class="body" d="M0 0${art.glyphs[marker.glyph].path}" />
      <text class="initials">${marker.text}</text>
      ${marker.badge ? tag("pip black", marker.badge, -16, -16, 10) : nothing}
    </g>
  </g>`;
}
