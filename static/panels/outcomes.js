/** @import { Scene } from "../types.js" */
/** @import { Topic } from "./dialogs.js" */
/** @import { Session } from "../session.js" */
import { html, nothing } from "../vendor/lit-html/lit-html.js";
import { onValue } from "./parts.js";

const CUT_SHORT =
  "A turn here is not over. Step to its end, answering its questions, to compare whole turns.";

/** @param {number} line */
export const lineName = (line) => (line ? `What-if ${line}` : "The real game");

/** @type {(svg: string, words: string) => unknown} */
const picture = (svg, words) =>
  html`<img src="data:image/svg+xml,${encodeURIComponent(svg)}" alt=${words} />`;

/**
 * @param {Session} session
 * @param {Scene} scene
 * @returns {Topic}
 */
export function comparison(session, { line, what_ifs }) {
  const lines = [0, line || what_ifs[0]];
  /** @type {(side: number, reload: () => void) => unknown} */
  const chooser = (side, reload) => {
    const pick = onValue((value) => {
      if (lines[1 - side] === Number(value)) lines[1 - side] = lines[side];
      lines[side] = Number(value);
      reload();
    });
    return html`<select aria-label=${side ? "Right side" : "Left side"} @change=${pick}>
      ${[0, ...what_ifs].map((one) => html`<option value=${one} .selected=${one === lines[side]}>${lineName(one)}</option>`)}
    </select>`;
  };
  return {
    title: "Compare",
    isWide: true,
    load: () => session.connection.ask("compare", { lines }),
    /** @param {{sides: {when: string, picture: string, is_cut_short: boolean}[], differences: string[][]}} fetched */
    content: ({ sides, differences }, reload) => html`
      ${sides.some((side) => side.is_cut_short) ? html`<p class="warning">${CUT_SHORT}</p>` : nothing}
      <div class="pictures pair">
        ${sides.map(
          (side, index) => html`<figure>
            <figcaption>${chooser(index, reload)} <span class="quiet">${side.when}</span></figcaption>
            ${picture(side.picture, `The board in ${lineName(lines[index]).toLowerCase()}`)}
          </figure>`,
        )}
      </div>
      ${differences.length ? differenceTable(lines, differences) : html`<p>${sides.some((side) => side.is_cut_short) ? "No piece differs so far." : "Both come out the same."}</p>`}
    `,
  };
}

/** @type {(lines: number[], differences: string[][]) => unknown} */
const differenceTable = (lines, differences) => html`<table class="differences">
  <thead><tr><th>What differs</th>${lines.map((line) => html`<th>${lineName(line)}</th>`)}</tr></thead>
  <tbody>
    ${differences.map(([name, ...sides]) => html`<tr><th scope="row">${name}</th>${sides.map((side) => html`<td>${side}</td>`)}</tr>`)}
  </tbody>
</table>`;

/**
 * @param {Session} session
 * @returns {Topic}
 */
export const everyOutcome = (session) => ({
  title: "Every legal outcome",
  isWide: true,
  load: () => session.enquire("outcomes"),
  /** @param {{outcomes: {picture: string, lines: string[]}[], has_more: boolean}} fetched */
  content: ({ outcomes, has_more }) => html`
    <p>
      ${outcomes.length > 1 ? `Ties let this activation end in ${has_more ? "more than " : ""}${outcomes.length} ways.` : "This activation leaves the players no choice."}
      ${has_more ? `The first ${outcomes.length} are shown.` : nothing}
    </p>
    <div class="pictures">
      ${outcomes.map(
        ({ picture: svg, lines }, index) =>
          html`<figure>${picture(svg, `Outcome ${index + 1}`)}<figcaption>${lines.join(" ")}</figcaption></figure>`,
      )}
    </div>
  `,
});
