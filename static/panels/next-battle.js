/** @import { Session } from "../session.js" */
/** @import { Dialogs, DialogContent } from "./dialogs.js" */
import { postToTable } from "../net/posting.js";
import { html, nothing } from "../vendor/lit-html/lit-html.js";

/** @typedef {{title: string, sample?: string, table?: string}} NextMap */

const MOST_FAULTS = 5;

/**
 * @param {Session} session
 * @param {Dialogs} dialogs
 * @returns {DialogContent}
 */
export function nextBattle(session, dialogs) {
  /** @type {string[]} */
  let faults = [];
  const again = () => {
    dialogs.close();
    session.nextBattle();
  };
  /** @type {(choice: Record<string, string>, files?: File[]) => Promise<void>} */
  const travel = async (choice, files = []) => {
    const reply = await postToTable(`next-battle?${new URLSearchParams(choice)}`, files, {
      who: session.me.name,
    });
    if (reply.ok) dialogs.close();
    faults = reply.faults ?? [];
    session.select(null);
  };
  /** @param {Event} event */
  const fileChosen = ({ target }) => {
    const picker = /** @type {HTMLInputElement} */ (target);
    travel({}, [...(picker.files ?? [])]);
    picker.value = "";
  };
  /** @type {(heading: string, maps: NextMap[]) => unknown} */
  const choices = (heading, maps) =>
    maps.length
      ? html`<h3>${heading}</h3>
          <div class="actions row">
            ${maps.map(({ title, ...choice }) => html`<button class="button" @click=${() => travel(choice)}>${title}</button>`)}
          </div>`
      : nothing;
  return {
    title: "Next battle",
    load: async () => ({ tables: [], samples: [], ...(await postToTable("next-maps", [], {})), ok: true }),
    content: ({ tables, samples }) => html`<div class="takeaway">
      <p>The party comes along, and its fallen come back. You can undo this.</p>
      <button class="button primary" @click=${again}>This map again</button>
      ${choices("The map of another of your tables", tables)} ${choices("A sample map", samples)}
      <h3>Your own map</h3>
      <label class="button">Open a scenario file<input class="unseen" type="file" accept=".toml,.json" @change=${fileChosen} /></label>
      <div role="alert">${faults.slice(0, MOST_FAULTS).map((fault) => html`<p class="warning">${fault}</p>`)}</div>
    </div>`,
  };
}
