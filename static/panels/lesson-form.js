/** @import { DialogContent } from "./dialogs.js" */
import { postToTable } from "../net/posting.js";
import { pageData } from "../page.js";
import { html, nothing } from "../vendor/lit-html/lit-html.js";

/**
 * @typedef {{key: string, label: string, answer: string, question: string}} Topic
 * @typedef {{topics: Topic[], title: string, may_start: boolean}} Offer
 */

const NOTHING_TO_ASK = html`<p>There is nothing to ask about this step. Play or step on until an enemy has moved, attacked or deployed, and
  then come back here.</p>`;

/**
 * @param {number} node The step that the lesson asks about.
 * @param {() => void} redraw
 * @returns {DialogContent}
 */
export function lessonForm(node, redraw) {
  const route = `lesson-${node}`;
  let chosen = 0;
  /** @param {Event} event */
  const choose = ({ target }) => {
    chosen = /** @type {HTMLSelectElement} */ (target).selectedIndex;
    redraw();
  };
  /** @param {Offer} offer Another topic replaces the question, unless somebody has reworded it. */
  function form({ topics, title, may_start }) {
    const { answer, question } = topics[chosen];
    return html`<form class="takeaway" method="post" action="${pageData.key}/${route}/table" target="_blank">
      <div class="fields">
        <label><span>Ask about</span>
          <select name="topic" @change=${choose}>${topics.map(({ key, label }) => html`<option value=${key}>${label}</option>`)}</select>
          <small>The answer: ${answer}</small>
        </label>
        <label><span>Title</span><input name="title" value=${title} maxlength="80" pattern=".*\\S.*" required></label>
        <label><span>Question</span><textarea name="question" rows="2" maxlength="2000" .defaultValue=${question} required></textarea></label>
        <label><span>What to learn from it</span><textarea name="moral" rows="3" maxlength="2000" placeholder="Optional. It is shown with the answer."></textarea></label>
      </div>
      <div class="menu-row">
        ${may_start ? html`<button class="button primary">Take the lesson</button>` : nothing}
        <button class="button" formaction="${pageData.key}/${route}/file">Download it</button>
      </div>
    </form>`;
  }
  return {
    title: "Make a lesson",
    load: async () => {
      const reply = await postToTable(`${route}/topics`, [], {});
      return { ...reply, error: reply.faults?.[0] };
    },
    content: (offer) => (offer.topics.length ? form(offer) : NOTHING_TO_ASK),
  };
}
