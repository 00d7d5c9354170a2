/** @import { Mark, Marker, Terrain, Token } from "../types.js" */
/** @import { Camera } from "./camera.js" */
import { icon } from "../icons.js";
import { html, nothing } from "../vendor/lit-html/lit-html.js";
import { describeToken } from "./tokens.js";

/** @param {Terrain} terrain */
export function describeTerrain({ name, cost, cover, enter, blocks_sight, cost_words, stat_words }) {
  const entry = {
    all: `costs ${cost}`,
    fliers: "fliers only",
    none: "no entry",
    placed: "cannot be moved into",
  }[enter];
  return [name, cost_words || entry, cover && `cover ${cover}`, stat_words, blocks_sight && "blocks sight"]
    .filter(Boolean)
    .join(" · ");
}

/**
 * Says what the shaded hexes mean, and what the hex under the pointer is.
 * @param {Mark[]} marks
 * @param {string | undefined} hex
 * @param {Terrain | undefined} terrain
 * @param {(Token | Marker)[]} pieces
 */
export function boardKey(marks, hex, terrain, pieces) {
  const names = pieces
    .filter(({ at }) => at === hex)
    .map((it) => `${it.label}${"hp" in it ? ` (${describeToken(it)})` : ""} · `);
  const areas = marks.filter(({ kind, text }) => text && (kind === "area" || kind === "border"));
  return html`
    ${areas.map(({ kind, tone, text }) => html`<span><i class="swatch ${tone} of-${kind}"></i>${text}</span>`)}
    ${terrain ? html`<span class="readout"><b>${hex}</b>${names.join("")}${describeTerrain(terrain)}</span>` : nothing}
  `;
}

/** @param {Token | undefined} picked */
export const moveHint = (picked) =>
  picked
    ? html`<span class="hint">Tap a hex to move it${picked.side === "player" ? ", or an enemy to attack" : " there"}</span>`
    : nothing;

export const TAP_AGAIN = html`<span class="hint">That was between two hexes. Tap again</span>`;

/** @param {Camera} camera */
export const zoomButtons = (camera) => html`
  <button aria-label="Zoom in" title="Zoom in (+)" @click=${() => camera.zoomIn()}>${icon("plus")}</button>
  <button aria-label="Zoom out" title="Zoom out (−)" @click=${() => camera.zoomOut()}>${icon("minus")}</button>
  <button aria-label="Fit the board" title="Fit the board (0)" @click=${() => camera.fit()}>${icon("fit")}</button>
`;
