/** @import { DialogContent } from "./dialogs.js" */
/** @import { Session } from "../session.js" */
import { html } from "../vendor/lit-html/lit-html.js";
import { onSubmit } from "./parts.js";

/**
 * @param {Session} session
 * @returns {DialogContent}
 */
export const peopleList = (session) => ({
  title: "At this table",
  content: () => html`
    <ul class="listing">
      ${session.people.map(({ name, role }) => html`<li><b>${name}</b> <span class="chip">${role}</span></li>`)}
    </ul>
    <form class="field-row" @submit=${onSubmit(({ name }) => session.rename(name))}>
      <label>Your name <input name="name" maxlength="30" required value=${session.me.name} /></label>
      <button class="button">Save</button>
    </form>
  `,
});
