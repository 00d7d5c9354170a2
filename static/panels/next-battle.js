/** @import { Session } from "../session.js" */
/** @import { Dialogs, DialogContent } from "./dialogs.js" */
import { html } from "../vendor/lit-html/lit-html.js";

/**
 * @param {Session} session
 * @param {Dialogs} dialogs
 * @returns {DialogContent}
 */
export function nextBattle(session, dialogs) {
  const begin = () => {
    dialogs.close();
    session.nextBattle();
  };
  return {
    title: "Next battle",
    content: () => html`
      <p>The party goes on as it is now. You can undo this.</p>
      <button class="button primary" @click=${begin}>Begin the next battle</button>
    `,
  };
}
