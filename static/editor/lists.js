/** What the tabs that list entries are made of. */
/** @import { Path } from "../types.js" */
/** @import { Editor } from "./editor.js" */
import { icon } from "../icons.js";
import { html } from "../vendor/lit-html/lit-html.js";

const MOST_BUTTONS = 3;

/** @type {(label: string, note: unknown, open: () => unknown) => unknown} */
export const link = (label, note, open) =>
  html`<li><button class="entry" @click=${open}><span>${label}</span> <small>${note}</small></button></li>`;

/** @type {(title: string, goBack: () => unknown) => unknown} */
export const heading = (title, goBack) => html`<div class="editor-heading">
  <button class="button" aria-label="Back" @click=${goBack}>${icon("previous")}</button>
  <h3>${title}</h3>
</div>`;

/**
 * A menu that does something, and then shows its own name again.
 * @param {string} name
 * @param {string[]} labels
 * @param {(index: number, menu: Element) => unknown} act
 * @param {[string, string[]][]} [groups] More labels, under headings. Their indexes follow on.
 */
export function actionMenu(name, labels, act, groups = []) {
  /** @param {Event} event */
  const pick = ({ target }) => {
    const menu = /** @type {HTMLSelectElement} */ (target);
    act(menu.selectedIndex - 1, menu);
    menu.selectedIndex = 0;
  };
  const options = (/** @type {string[]} */ some) => some.map((label) => html`<option>${label}</option>`);
  return html`<select aria-label=${name} @change=${pick}>
    <option value="" disabled selected>${name}…</option>
    ${options(labels)} ${groups.map(([label, some]) => html`<optgroup label=${label}>${options(some)}</optgroup>`)}
  </select>`;
}

/**
 * @param {Editor} editor
 * @param {{path: Path, noun: string, fresh: string[]}} section
 */
export function adders(editor, section) {
  const { path, noun, fresh } = section;
  const add = (/** @type {string} */ label) => editor.addAndOpen(section, { do: "add-entry", path, label });
  return fresh.length <= MOST_BUTTONS
    ? fresh.map((label) => html`<button class="button" @click=${() => add(label)}>${label}</button>`)
    : actionMenu(`New ${noun}`, fresh, (index) => add(fresh[index]));
}
