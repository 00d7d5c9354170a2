/** @import { Scene } from "../types.js" */
/** @import { DialogContent } from "./dialogs.js" */
/** @import { Session } from "../session.js" */
import { html, nothing } from "../vendor/lit-html/lit-html.js";
import { onValue } from "./parts.js";

/**
 * @typedef {{when: string, picture: string, is_cut_short: boolean, goes_on: boolean}} Side
 * @typedef {{sides: Side[], is_alike: boolean, differences: string[][]}} Compared
 */

const FINISH = "Step to its end, answering its questions, to compare whole turns.";

/** @param {number} line */
export const lineName = (line) => (line ? `What-if ${line}` : "The real game");

/** @type {(svg: string, words: string) => unknown} */
const picture = (svg, words) =>
  html`<img src="data:image/svg+xml,${encodeURIComponent(svg)}" alt=${words} />`;

/**
 * @param {Session} session
 * @param {Scene} scene
 * @returns {DialogContent}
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
    /** @param {Compared} fetched */
    content: ({ sides, is_alike, differences }, reload) => {
      const caution = cautionOf(lines, sides, is_alike);
      const same = is_alike ? (caution ? "Nothing differs up to here." : "Both come out the same.") : "";
      return html`
      ${caution ? html`<p class="warning">${caution}</p>` : nothing}
      ${differences.length ? differenceTable(lines, differences) : html`<p>${same}</p>`}
      <div class="pictures pair">
        ${sides.map(
          (side, index) => html`<figure>
            <figcaption>${chooser(index, reload)} <span class="quiet">${side.when}</span></figcaption>
            ${picture(side.picture, `The board in ${lineName(lines[index]).toLowerCase()}`)}
          </figure>`,
        )}
      </div>
    `;
    },
  };
}

/**
 * Why this is not how the two lines come out, if it is not.
 * @param {number[]} lines
 * @param {Side[]} sides
 * @param {boolean} isAlike
 */
function cautionOf(lines, sides, isAlike) {
  const unfinished = sides.some((side) => side.is_cut_short) ? ` A turn here is not over. ${FINISH}` : "";
  if (!isAlike)
    return `These two are not at the same point in the game, so it is too soon to say how they differ.${unfinished}`;
  const ahead = lines.filter((_, index) => sides[index].goes_on).map(lineName);
  if (!ahead.length) return unfinished.trim();
  return `${ahead.length > 1 ? "Each" : ahead[0]} has been played further. This is the last point that both have reached: play them equally far to compare what follows.`;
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
 * @returns {DialogContent}
 */
export const everyOutcome = (session) => ({
  title: "Every legal outcome",
  isWide: true,
  load: () => session.askAboutStep("outcomes"),
  /** @param {{outcomes: {picture: string, lines: string[]}[], has_more: boolean}} fetched */
  content: ({ outcomes, has_more }) => html`
    <p>
      ${outcomes.length > 1 ? `Ties let this activation end in ${has_more ? "more than " : ""}${outcomes.length} ways.` : "This activation leaves the players no choice."}
    </p>
    ${has_more ? html`<p class="warning">This list is partial: only the first ${outcomes.length} are shown. An ending that is not here may still be legal.</p>` : nothing}
    <div class="pictures">
      ${outcomes.map(
        ({ picture: svg, lines }, index) =>
          html`<figure>${picture(svg, `Outcome ${index + 1}`)}<figcaption>${lines.join(" ")}</figcaption></figure>`,
      )}
    </div>
  `,
});
