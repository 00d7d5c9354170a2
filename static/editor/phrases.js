/** The parts of a sentence that can be changed: a menu that reads as its choice, or a typed formula. */
/** @import { FormField } from "../types.js" */
import { icon } from "../icons.js";
import { onValue } from "../panels/parts.js";
import { live } from "../vendor/lit-html/directives/live.js";
import { html, nothing } from "../vendor/lit-html/lit-html.js";
import { unlessTyping } from "./typed-values.js";

/**
 * @typedef {{words: string, pick: () => unknown, isChosen?: boolean}} Option
 * @typedef {{title: string, options: Option[]}} Group One with no title has no heading.
 * @typedef {(value: any) => unknown} Setter
 */

const TYPE_ONE = "Type a formula…";

/**
 * The browser's own menu lies unseen over the words, so that it is as wide as its choice and can wrap.
 * @param {string} label
 * @param {unknown} face
 * @param {Group[]} groups
 * @param {string} [look]
 */
export function menu(label, face, groups, look = "") {
  const all = groups.flatMap(({ options }) => options);
  const option = (/** @type {Option} */ it) =>
    html`<option value=${all.indexOf(it)} .selected=${live(it.isChosen === true)}>${it.words}</option>`;
  const drawn = groups
    .filter(({ options }) => options.length)
    .map(({ title, options }) =>
      title ? html`<optgroup label=${title}>${options.map(option)}</optgroup>` : options.map(option),
    );
  return html`<span class="phrase ${look}">
    <span aria-hidden="true">${face}</span>
    <select aria-label=${label} @change=${onValue((index) => all[Number(index)].pick())}>
      ${all.some(({ isChosen }) => isChosen) ? nothing : html`<option value="" disabled .selected=${live(true)}>${label}…</option>`}
      ${drawn}
    </select>
  </span>`;
}

/** @type {(label: string, groups: Group[]) => unknown} */
export const addingMenu = (label, groups) => menu(label, icon("plus"), groups, "adding");

/**
 * Enter saves it, as in a box of one line, but a long one wraps.
 * @param {string} label
 * @param {string | null | undefined} value
 * @param {Setter} set
 * @param {() => unknown} [onLeave]
 */
export function formulaBox(label, value, set, onLeave) {
  /** @param {KeyboardEvent} event */
  const saveOnEnter = (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    const box = /** @type {HTMLTextAreaElement} */ (event.target);
    box.blur();
    box.focus();
  };
  return html`<textarea class="formula-box" aria-label=${label} rows="1" spellcheck="false" autocapitalize="off"
    placeholder=${onLeave ? "hp < 3" : nothing} .value=${unlessTyping(value ?? "")} @keydown=${saveOnEnter}
    @change=${onValue((text) => set(text.trim() || null))} @blur=${onLeave}></textarea>`;
}

/** @type {{place: string, redraw: () => void}} Where a formula is being typed in place of a menu's choice. */
export const typing = { place: "", redraw() {} };

/** @param {string} place */
async function startTyping(place) {
  typing.place = place;
  typing.redraw();
  await new Promise(requestAnimationFrame);
  /** @type {HTMLElement | null} */ (document.querySelector(".typing textarea"))?.focus();
}

/** @param {FormField} field */
const takesFormulas = ({ kind, item }) => (item?.kind ?? kind) === "formula";

/**
 * @param {FormField} field
 * @param {unknown} value
 * @param {Setter} set
 * @param {string} place
 * @returns {Option[]}
 */
export function optionsOf(field, value, set, place) {
  const options = (field.choices ?? []).map(([key, words]) => ({
    words,
    pick: () => set(key),
    isChosen: key === value,
  }));
  return takesFormulas(field) ? [...options, { words: TYPE_ONE, pick: () => startTyping(place) }] : options;
}

/** @param {string} place */
export const isTypingAt = (place) => typing.place === place;

/**
 * One choice. A formula that no menu offers stays in its box, and emptying that brings the menu back.
 * @param {FormField} field
 * @param {any} value
 * @param {Setter} set
 * @param {{place: string, without?: string}} how `without` reads as having none, and offers that.
 */
export function phrase(field, value, set, { place, without }) {
  const words = field.choices?.find(([key]) => key === value)?.[1];
  const isNone = value === null || value === undefined;
  if (takesFormulas(field) && (isTypingAt(place) || !(words || isNone))) {
    const leave = () => {
      if (!isTypingAt(place)) return;
      typing.place = "";
      typing.redraw();
    };
    return html`<span class="typed-phrase ${isTypingAt(place) ? "typing" : ""}">
      ${formulaBox(field.label, words ? "" : value, set, leave)}
    </span>`;
  }
  const none = without ? [{ words: without, pick: () => set(null), isChosen: isNone }] : [];
  const options = [...none, ...optionsOf(field, value, set, place)];
  return menu(field.label, words ?? value ?? without, [{ title: "", options }]);
}

/**
 * What can be put at the end of a list.
 * @param {FormField} field
 * @param {string[]} values
 * @param {Setter} set
 * @param {string} place
 */
export function moreOptions(field, values, set, place) {
  const choices = field.choices?.filter(([key]) => !values.includes(String(key)));
  return optionsOf({ ...field, choices }, null, (it) => set([...values, it]), `${place} ${values.length}`);
}

/**
 * @param {FormField} field
 * @param {string[]} values
 * @param {Setter} set
 * @param {string} place
 * @returns {unknown[]} Each with the word that joins it to the one before.
 */
export function phraseList(field, values, set, place) {
  const joint = { prefer: "then", order: "then", wakes: "or" }[field.key] ?? "and";
  const shown = isTypingAt(`${place} ${values.length}`) ? [...values, null] : values;
  return shown.map((value, index) => {
    const own = { ...field, label: `${field.label} ${index + 1}` };
    const change = (/** @type {string | null} */ to) => set(values.toSpliced(index, 1, ...(to ? [to] : [])));
    const how = { place: `${place} ${index}`, without: "Take this out" };
    return html`${index ? html`<span>${joint}</span>` : nothing}${phrase(own, value, change, how)}`;
  });
}

/** @type {(field: FormField, value: string[] | null, set: Setter) => unknown} A list as a field of a form. */
export function phrases(field, value, set) {
  const options = moreOptions(field, value ?? [], set, field.key);
  return html`<div class="row-sentence">
    ${phraseList(field, value ?? [], set, field.key)}
    ${options.length ? addingMenu(`Add to “${field.label}”`, [{ title: "", options }]) : nothing}
  </div>`;
}
