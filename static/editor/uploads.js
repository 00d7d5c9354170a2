/** @import { Dialogs, DialogContent } from "../panels/dialogs.js" */
/** @import { Session } from "../session.js" */
import { postToTable } from "../net/posting.js";
import { html } from "../vendor/lit-html/lit-html.js";

const MOST_FAULTS = 60;

/**
 * @param {string} label
 * @param {string} accept
 * @param {(files: File[]) => unknown} take
 * @param {boolean} [takesSeveral]
 */
export function fileButton(label, accept, take, takesSeveral = false) {
  /** @param {Event} event */
  const chosen = ({ target }) => {
    const picker = /** @type {HTMLInputElement} */ (target);
    const files = [...(picker.files ?? [])];
    picker.value = ""; // So that the same file can be chosen again once it is mended.
    if (files.length) take(files);
  };
  return html`<label class="button">${label}<input class="unseen" type="file" accept=${accept} ?multiple=${takesSeveral} @change=${chosen} /></label>`;
}

/**
 * Sends files to the table. If they are refused, every fault is listed.
 * @param {Session} session
 * @param {Dialogs} dialogs
 * @param {string} route
 * @param {File[]} files
 * @param {{fields?: Record<string, string>, back?: DialogContent}} [options] `back` holds what was entered, to mend it.
 */
export async function upload(session, dialogs, route, files, { fields, back } = {}) {
  session.viewpoint.rejoin();
  let seconds = 0;
  const counting = setInterval(() => session.showProgress(0, ++seconds), 1000);
  const reply = await postToTable(route, files, { who: session.me.name, ...fields });
  clearInterval(counting);
  if (reply.ok) return reply;
  /** @type {string[]} */
  const faults = reply.faults;
  dialogs.open({
    title: "That could not be imported",
    content: () => html`
      <ul class="fault-list">
        ${faults.slice(0, MOST_FAULTS).map((fault) => html`<li>${fault}</li>`)}
        ${faults.length > MOST_FAULTS ? html`<li>…and ${faults.length - MOST_FAULTS} more.</li>` : ""}
      </ul>
      <p class="quiet">The table is as it was.</p>
      ${back ? html`<button class="button primary" @click=${() => dialogs.open(back)}>Go back</button>` : ""}
    `,
  });
  return null;
}
