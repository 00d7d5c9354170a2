/** @import { Action, Actions, Drawer, Naming, NumberInput, Widget } from "../../types.js" */
/** @import { Session } from "../../session.js" */
import { icon } from "../../icons.js";
import { live } from "../../vendor/lit-html/directives/live.js";
import { html, nothing } from "../../vendor/lit-html/lit-html.js";
import { about, onSubmit } from "../parts.js";

/**
 * @param {Action} action
 * @param {Session} session
 */
const button = (action, session) => html`
  <button class="button" aria-pressed=${action.pressed ?? nothing} ?disabled=${action.disabled || !session.canPlay}
    data-about=${about(action)} @click=${() => session.run(action.procedure, action.arguments)}>
    <span>${action.label}</span> ${action.note ? html`<small>${action.note}</small>` : nothing}
  </button>
`;

/**
 * @param {Actions} widget
 * @param {Session} session
 */
export const actions = ({ actions, layout }, session) =>
  html`<div class="actions ${layout}">${actions.map((action) => button(action, session))}</div>`;

/**
 * @param {Drawer} widget
 * @param {Session} session
 * @param {(widget: Widget, session: Session) => unknown} drawWidget
 */
export function drawer({ widgets, beside }, session, drawWidget) {
  if (!session.canPlay) return nothing;
  const subject = session.details?.subject;
  const isOpen = session.drawerOf === subject;
  return html`
    <div class="actions row drawer">
      ${beside.map((action) => button(action, session))}
      <button class="button" aria-expanded=${isOpen} @click=${() => session.update({ drawerOf: isOpen ? undefined : subject, isSheetRaised: !isOpen })}>
        More ${icon("down")}
      </button>
    </div>
    ${isOpen ? widgets.map((widget) => drawWidget(widget, session)) : nothing}
  `;
}

/**
 * @param {Naming} widget
 * @param {Session} session
 */
export function naming({ label, procedure, arguments: first, choices }, session) {
  const submit = onSubmit(async ({ name, choice }, form) => {
    if (await session.run(procedure, [...first, name, choice])) form.reset();
  });
  return html`<form class="field-row naming" @submit=${submit}>
    <input name="name" aria-label=${label} placeholder=${label} required maxlength="80" />
    <select name="choice" aria-label="What it means">
      ${choices.map(([value, words]) => html`<option value=${value}>${words}</option>`)}
    </select>
    <button class="button" data-about=${first.join()}>Mark</button>
  </form>`;
}

/** @type {Map<string, {number: number}>} Numbers on their way to the server, so that quick taps add up. */
const wanted = new Map();

/**
 * @param {NumberInput} widget
 * @param {Session} session
 */
export function numberInput({ label, value: saved, least, most, procedure, arguments: first }, session) {
  const key = [procedure, ...first].join();
  const value = wanted.get(key)?.number ?? saved;
  /** @param {number} number */
  const set = async (number) => {
    const own = { number };
    wanted.set(key, own);
    session.changed();
    await session.run(procedure, [...first, String(number)], true);
    await session.refreshed;
    if (wanted.get(key) === own) wanted.delete(key);
    session.changed();
  };
  /** @param {Event} event */
  const typed = (event) => {
    const field = /** @type {HTMLInputElement} */ (event.target);
    if (field.reportValidity()) set(field.valueAsNumber);
  };
  const isTyping = document.activeElement?.getAttribute("aria-label") === label;
  const isLocked = !session.canPlay;
  return html`<div class="number-input">
    <span>${label}</span>
    <button class="button" aria-label="${label}: one less" data-about=${key} ?disabled=${isLocked || value <= least}
      @click=${() => set(value - 1)}>
      ${icon("minus")}
    </button>
    <input type="number" aria-label=${label} required min=${least} max=${most} ?disabled=${isLocked}
      .value=${isTyping ? String(value) : live(String(value))} @change=${typed} />
    <button class="button" aria-label="${label}: one more" data-about=${key} ?disabled=${isLocked || value >= most}
      @click=${() => set(value + 1)}>
      ${icon("plus")}
    </button>
  </div>`;
}
