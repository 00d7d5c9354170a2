/** @import { Entry } from "../../types.js" */
/** @import { Session } from "../../session.js" */
import { html, nothing } from "../../vendor/lit-html/lit-html.js";

/** @typedef {{label: string, shade: string, entries: Entry[], cells: string[]}} Lane */

/**
 * @param {string[]} cells
 * @param {number | null} at
 */
const strip = (cells, at) => html`
  <div class="strip"><div>
    ${cells.map((cell, index) => html`<span aria-current=${index === at ? "true" : nothing} aria-hidden=${index !== at}>${cell}</span>`)}
  </div></div>
`;

/**
 * @param {{label: string, stops: string[], at: number | null, lanes: Lane[]}} widget
 * @param {Session} session
 */
export const track = ({ label, stops, at, lanes }, session) => html`
  <div class="sliding-track" role="group" aria-label=${label} style="--at: ${at ?? -1}">
    <div class="lane heading"><span>${label}</span>${strip(stops, at)}</div>
    ${lanes.map(
      (lane) => html`<div class="lane ${lane.shade}" role="group" aria-label=${lane.label}>
        <span class="riders">
          ${lane.entries.map(
            ({ subject, label, status, tone }) =>
              html`<button class=${tone} title=${status} @click=${() => session.select(subject)}>${label}</button>`,
          )}
        </span>
        ${strip(lane.cells, at)}
      </div>`,
    )}
  </div>
`;
