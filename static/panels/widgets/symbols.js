/** @import { Face } from "../../types.js" */
import { art } from "../../page.js";
import { html, nothing } from "../../vendor/lit-html/lit-html.js";

/** @param {string} name One of the ruleset's glyphs. */
export const symbol = (name) => html`
  <svg class="symbol ${art.glyphs[name].filled ? "" : "drawn"}" viewBox="-21 -21 42 42" aria-hidden="true">
    <path d="M0 0${art.glyphs[name].path}" />
  </svg>
`;

/** @param {Face} face */
export const die = ({ label, glyph, colour }) => html`
  <span class="die ${glyph ? "" : "blank"}" style="--face: ${colour}" role="img" aria-label=${label} title=${label}>
    ${glyph ? symbol(glyph) : nothing}
  </span>
`;
