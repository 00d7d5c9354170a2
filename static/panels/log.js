/** @import { DialogContent } from "./dialogs.js" */
/** @import { Session } from "../session.js" */
import { html, nothing } from "../vendor/lit-html/lit-html.js";

/**
 * @param {Session} session
 * @returns {DialogContent}
 */
export const log = (session) => ({
  title: "Log",
  followsScene: true,
  load: () => session.connection.ask("log"),
  /** @param {{entries: {who: string, text: string, is_ruling: boolean, is_replaced: boolean}[]}} fetched */
  content: ({ entries }) => html`
    <ol class="listing">
      ${entries.map(
        ({ who, text, is_ruling, is_replaced }) =>
          html`<li><b>${who}</b> <span>${is_ruling ? html`<span class="chip ruling">ruling</span>` : nothing}
            ${is_replaced ? html`<s class="quiet">${text}</s> <span class="chip">taken back</span>` : text}</span></li>`,
      )}
    </ol>
    <p class="quiet">${entries.length ? "The latest is first." : "Nobody has done anything yet."}</p>
  `,
});
