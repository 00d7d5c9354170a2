/** @import { Track } from "../../types.js" */
/** @import { Session } from "../../session.js" */
import { html, nothing } from "../../vendor/lit-html/lit-html.js";

const LETTERS_IN_A_CELL = 3;

/**
 * @param {string[]} cells
 * @param {number | null} at
 */
const strip = (cells, at) => html`
  <div class="strip">
    ${cells.map(
      (cell, index) =>
        html`<span class=${index === at ? "lit" : nothing} title=${cell}>${cell.slice(0, LETTERS_IN_A_CELL)}</span>`,
    )}
    <i class="window" ?hidden=${at === null}></i>
  </div>
`;

/**
 * @param {Track} widget
 * @param {Session} session
 */
export const track = ({ label, stops, at, lanes }, session) => html`
  <div class="sliding-track" role="group" aria-label=${label} style="--stops: ${stops.length}; --at: ${at ?? 0}">
    <div class="lane heading"><span>${label}</span>${strip(stops, at)}</div>
    ${lanes.map(
      (lane) => html`<div class="lane ${lane.shade}" role="group" aria-label=${lane.label}>
        <span class="riders">
          ${at === null ? nothing : html`<b aria-current="true">${lane.cells[at]}</b>`}
          ${lane.entries.map(
            ({ subject, label, status, tone }) =>
              html`<button class=${tone} title=${status} @click=${() => session.pick(subject)}>${label}</button>`,
          )}
        </span>
        ${strip(lane.cells, at)}
      </div>`,
    )}
  </div>
`;
