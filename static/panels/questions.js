/** @import { Option, Question, Scene } from "../types.js" */
/** @import { Session } from "../session.js" */
import { repeat } from "../vendor/lit-html/directives/repeat.js";
import { html, nothing } from "../vendor/lit-html/lit-html.js";
import { onSubmit } from "./parts.js";
import { die } from "./widgets/symbols.js";

/** @param {Event} event */
const selectAll = (event) => /** @type {HTMLInputElement} */ (event.target).select();

/**
 * The primary button confirms it.
 * @param {Session} session
 * @param {Question} question
 */
function numberForm(session, { suggestion, topic }) {
  // A secret, such as an initiative, has no usual answer, and is never none.
  const isSecret = topic === "secret";
  return html`<form @submit=${onSubmit(({ number }) => session.answer(Number(number)))}>
    <input type="number" inputmode="numeric" name="number" aria-label="Result" required min="0" max="9999"
      value=${isSecret ? suggestion || "" : suggestion} @focus=${selectAll} />
    ${isSecret ? nothing : html`<button type="button" class="button" @click=${() => session.answer(0)}>None</button>`}
  </form>`;
}

/**
 * @param {Session} session
 * @param {Question} question
 */
function optionButtons(session, { options }) {
  /** @param {Option} option */
  const button = ({ value, label, face }) => html`
    <button class="button" @click=${() => session.answer(value)}>
      ${face ? html`<span class="answer-face" aria-hidden="true">${die(face)}</span>` : nothing}${label}
    </button>
  `;
  return options.map(button);
}

/**
 * Each question gets fresh controls, so that nothing typed for one is left in the next.
 * @param {Session} session
 * @param {Scene} scene
 */
export const answers = (session, { line, step: { node, question } }) =>
  repeat(
    question && session.canPlay ? [question] : [],
    () => `${line} ${node}`,
    (question) => html`<div class="answers" role="group" aria-label="Answers">
      ${question.options.length ? optionButtons(session, question) : numberForm(session, question)}
    </div>`,
  );
