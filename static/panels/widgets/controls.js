/** @import { Action } from "../../types.js" */
/** @import { Session } from "../../session.js" */
import { icon } from "../../icons.js";
import { live } from "../../vendor/lit-html/directives/live.js";
import { html, nothing } from "../../vendor/lit-html/lit-html.js";

/**
 * @param {{actions: Action[], layout: string}} widget
 * @param {Session} session
 */
export const actions = ({ actions, layout }, session) => html`
  <div class="actions ${layout}">
    ${actions.map(
      (
        action,
      ) => html`<button class="button" aria-pressed=${action.pressed ?? nothing} ?disabled=${action.disabled}
        @click=${() => session.run(action.procedure, action.arguments)}>
        <span>${action.label}</span> ${action.note ? html`<small>${action.note}</small>` : nothing}
      </button>`,
    )}
  </div>
`;

/**
 * @param {{label: string, value: number, least: number, most: number, procedure: string, arguments: string[]}} widget
 * @param {Session} session
 */
export function counter({ label, value, least, most, procedure, arguments: first }, session) {
  /** @param {number | string} number */
  const set = (number) => session.run(procedure, [...first, String(number)]);
  /** @param {Event} event */
  const typed = (event) => {
    const field = /** @type {HTMLInputElement} */ (event.target);
    if (field.reportValidity()) set(field.valueAsNumber);
  };
  const isTyping = document.activeElement?.getAttribute("aria-label") === label;
  return html`<div class="counter">
    <span>${label}</span>
    <button class="button" aria-label="${label}: one less" ?disabled=${value <= least} @click=${() => set(value - 1)}>
      ${icon("minus")}
    </button>
    <input type="number" aria-label=${label} required min=${least} max=${most}
      .value=${isTyping ? String(value) : live(String(value))} @change=${typed} />
    <button class="button" aria-label="${label}: one more" ?disabled=${value >= most} @click=${() => set(value + 1)}>
      ${icon("plus")}
    </button>
  </div>`;
}
