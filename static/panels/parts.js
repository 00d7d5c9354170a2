/** Pieces that several panels are made of. */
/** @import { Action } from "../types.js" */
import { html } from "../vendor/lit-html/lit-html.js";

/**
 * A row of buttons, one of which is in force.
 * @template {string} Key
 * @param {Partial<Record<Key, string>>} labels
 * @param {Key} current
 * @param {(key: Key) => void} pick
 */
export const choiceRow = (labels, current, pick) => html`<div class="actions row">
  ${Object.entries(labels).map(
    ([key, label]) =>
      html`<button class="button" aria-pressed=${key === current} @click=${() => pick(/** @type {Key} */ (key))}>${label}</button>`,
  )}
</div>`;

/** @param {Action} action What its button acts on, which the label may not say: whose "−1 health" it is. */
export const about = ({ procedure, arguments: [subject] }) => `${procedure} ${subject}`;

/** @param {(fields: Record<string, string>, form: HTMLFormElement) => unknown} handle */
export const onSubmit = (handle) => (/** @type {SubmitEvent} */ event) => {
  event.preventDefault();
  const form = /** @type {HTMLFormElement} */ (event.target);
  handle(Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, String(value)])), form);
};

/** @param {(value: string) => unknown} handle */
export const onValue = (handle) => (/** @type {Event} */ event) =>
  handle(/** @type {HTMLInputElement} */ (event.target).value);
