/** @import { Track } from "../../types.js" */
import { html, nothing } from "../../vendor/lit-html/lit-html.js";

const LETTERS_IN_A_CELL = 3;

/**
 * The cell in the window is written out in full.
 * @param {string[]} cells
 * @param {number | null} at
 */
const strip = (cells, at) =>
  cells.map(
    (cell, index) => html`<span aria-current=${index === at ? "true" : nothing} title=${cell}
      >${index === at ? cell : cell.slice(0, LETTERS_IN_A_CELL)}</span>`,
  );

/** @param {Track} widget */
export const track = ({ label, stops, at, lanes }) => html`
  <div class="sliding-track" role="group" aria-label=${label}>
    <div class="lane heading">${strip(
      stops.map((stop, index) => (index === at ? `${label} ${stop}` : stop)),
      at,
    )}</div>
    ${lanes.map(
      (lane) =>
        html`<div class="lane ${lane.shade}" role="group" aria-label=${lane.label}>${strip(lane.cells, at)}</div>`,
    )}
  </div>
`;
