/** @import { Question, Scene } from "../types.js" */
/** @import { Session } from "../session.js" */
import { icon } from "../icons.js";
import { live } from "../vendor/lit-html/directives/live.js";
import { repeat } from "../vendor/lit-html/directives/repeat.js";
import { html, nothing } from "../vendor/lit-html/lit-html.js";

/** @type {Record<string, string>} */
const TOPICS = {
  chance: "Roll dice and draw for us",
  choice: "Settle ties for us",
  route: "Pick among equal routes",
  report: "Take the suggested result",
};

/**
 * @param {Session} session
 * @param {Question} question
 */
function numberForm(session, { suggestion }) {
  /** @param {SubmitEvent} event */
  const submit = (event) => {
    event.preventDefault();
    session.answer(Number(new FormData(/** @type {HTMLFormElement} */ (event.target)).get("number")));
  };
  return html`<form @submit=${submit}>
    <input type="number" name="number" aria-label="Result" required min="0" max="9999" value=${suggestion} />
    <button class="button primary">Confirm</button>
    <button type="button" class="button" @click=${() => session.answer(0)}>None</button>
  </form>`;
}

/**
 * @param {Session} session
 * @param {Question} question
 */
function optionButtons(session, { kind, options, suggestion }) {
  const usual = kind === "chance" ? null : (suggestion ?? options[0].value);
  return html`
    ${options.map(
      ({ value, label }) =>
        html`<button class="button ${value === usual ? "primary" : ""}" @click=${() => session.answer(value)}>${label}</button>`,
    )}
    ${kind === "chance" ? html`<button class="button primary" @click=${() => session.answer(null)}>Pick at random</button>` : nothing}
  `;
}

/**
 * Each question gets fresh controls, so that nothing typed for one is left in the next.
 * @param {Session} session
 * @param {Scene} scene
 */
export const answers = (session, { step: { node, question } }) =>
  repeat(
    question ? [question] : [],
    () => node,
    (question) => html`<div class="answers" role="group" aria-label="Answers">
      ${question.options.length ? optionButtons(session, question) : numberForm(session, question)}
    </div>`,
  );

/**
 * @param {Session} session
 * @param {Scene} scene
 */
export function automation(session, { automatic }) {
  const switches = Object.entries(automatic).map(
    ([topic, isOn]) => html`<label class="switch">
      <input type="checkbox" .checked=${live(session.wantedAutomatic[topic] ?? isOn)}
        @change=${() => session.automate(topic, !isOn)} />
      ${TOPICS[topic]}
    </label>`,
  );
  if (!switches.length) return nothing;
  return html`
    <button class="button" aria-label="Automatic answers" popovertarget="automation">
      ${icon("die")}<span class="optional">Automatic answers</span>
    </button>
    <div id="automation" class="menu" popover>
      ${switches}
      <p class="quiet">What is not ticked is asked. Rolling real dice? Untick the first.</p>
    </div>
  `;
}
