/** A table with many optional keys, such as a line of a card. It shows those that it has, and a menu adds one more. */
/** @import { FormField } from "../types.js" */
/** @import { Painter, Setter } from "./fields.js" */
import { icon } from "../icons.js";
import { html, nothing } from "../vendor/lit-html/lit-html.js";
import { actionMenu } from "./lists.js";

/** @typedef {(field: FormField, value: any, set: Setter, control: Painter) => unknown} NestingPainter */

/** These take a row of their own. */
const WIDE = ["list", "line", "pattern", "prose"];

/** @type {(label: string, glyph: Parameters<typeof icon>[0], act: () => unknown) => unknown} */
const smallButton = (label, glyph, act) =>
  html`<button class="small-button" aria-label=${label} title=${label} @click=${act}>${icon(glyph)}</button>`;

/**
 * Whatever was just added is ready to be typed over.
 * @param {Element} adder
 * @param {string} selector Within what holds the adder.
 */
function selectOnceDrawn({ parentElement }, selector) {
  queueMicrotask(() => {
    const box = /** @type {HTMLInputElement | null | undefined} */ (parentElement?.querySelector(selector));
    box?.focus();
    box?.select();
  });
}

/**
 * A key with choices lists them, so that one pick adds a condition.
 * @param {FormField[]} fields
 * @param {Record<string, any>} values
 * @param {(key: string, value: unknown) => unknown} change
 */
function moreMenu(fields, values, change) {
  const has = (/** @type {string} */ key) => (values[key] ?? null) !== null;
  const fitting = fields.filter(({ needs }) => needs?.some(has) ?? true);
  const single = fitting.filter(({ key, kind }) => kind !== "choices" && !has(key));
  const groups = fitting
    .filter(({ kind }) => kind === "choices")
    .toSorted((one, other) => (one.choices?.length ?? 0) - (other.choices?.length ?? 0));
  const additions = [
    ...single.map(({ key, blank }) => ({ key, value: blank ?? true })),
    ...groups.flatMap(({ key, choices = [] }) =>
      choices.map(([it]) => ({ key, value: [...(values[key] ?? []), it] })),
    ),
  ];
  /** @type {(index: number, menu: Element) => void} */
  const add = (index, menu) => {
    const { key, value } = additions[index];
    change(key, value);
    selectOnceDrawn(menu, `:scope > [data-key="${key}"] :is(input, textarea)`);
  };
  return additions.length
    ? actionMenu(
        "More",
        single.map(({ label }) => label),
        add,
        groups.map(({ label, choices = [] }) => [label, choices.map(([, words]) => words)]),
      )
    : nothing;
}

/** @type {NestingPainter} */
export function lineField({ label: name, fields = [], shown = [], is_optional, blank }, value, set, control) {
  if (!value)
    return html`<button class="button" aria-label="Add: ${name}" @click=${() => set(blank)}>Add</button>`;
  /** @type {(key: string, next: unknown) => unknown} */
  const change = (key, next) => set({ ...value, [key]: next });
  const present = fields.filter(({ key }) => shown.includes(key) || (value[key] ?? null) !== null);
  /** @param {FormField} field */
  const part = (field) => {
    const { key, kind, label, choices = [] } = field;
    const [isFixed, own] = [shown.includes(key), value[key] ?? field.default];
    const setOwn = (/** @type {unknown} */ next) => change(key, next);
    if (kind === "choices") {
      const item = { ...field, kind: "choice", is_optional: false };
      /** @type {(chosen: string, index: number) => unknown} */
      const chip = (chosen, index) => {
        const isKnown = choices.some(([it]) => it === chosen);
        const menu = isKnown
          ? item
          : { ...item, choices: [...choices, /** @type {[string, string]} */ ([chosen, chosen])] };
        return html`<span class="part">
          ${index ? nothing : html`<span>${label}</span>`}${control(menu, chosen, (next) => setOwn(own.with(index, next)))}
          ${smallButton(`Remove: ${label}`, "close", () => setOwn(own.length > 1 ? own.toSpliced(index, 1) : null))}
        </span>`;
      };
      return own.map(chip);
    }
    const isLast = !shown.length && present.length === 1;
    const remove = isFixed || isLast ? nothing : smallButton(`Remove: ${label}`, "close", () => setOwn(null));
    const drawn =
      kind === "flag" && !isFixed ? nothing : control({ ...field, is_optional: false }, own, setOwn);
    if (!WIDE.includes(kind))
      return html`<span class="part of-${kind}" data-key=${key}><label><span>${label}</span>${drawn}</label>${remove}</span>`;
    return html`<div class="wide" role="group" aria-label=${label} data-key=${key}>
      ${isFixed ? nothing : html`<span class="part">${label}${remove}</span>`}${drawn}
    </div>`;
  };
  const [wide, narrow] = [true, false].map((it) => present.filter(({ kind }) => WIDE.includes(kind) === it));
  return html`<div class="form-line">
    ${is_optional ? html`<span class="line-buttons">${smallButton(`Remove: ${name}`, "close", () => set(null))}</span>` : nothing}
    ${narrow.map(part)} ${moreMenu(
      fields.filter(({ key }) => !shown.includes(key)),
      value,
      change,
    )}
    ${wide.map(part)}
  </div>`;
}

/** @type {NestingPainter} */
export function lineList({ item, least, most }, value, set, control) {
  const [lines, field] = [/** @type {unknown[]} */ (value ?? []), /** @type {FormField} */ (item)];
  const { noun, fresh = [] } = field;
  /** @type {(line: unknown, index: number) => unknown} */
  const row = (line, index) => html`<li role="group" aria-label="${noun} ${index + 1}">
    <span class="line-buttons">
      ${index && !field.shown?.length ? smallButton(`Move this ${noun} up`, "up", () => set(lines.toSpliced(index - 1, 2, line, lines[index - 1]))) : nothing}
      ${lines.length > (least ?? 0) ? smallButton(`Remove this ${noun}`, "close", () => set(lines.toSpliced(index, 1))) : nothing}
    </span>
    ${control(field, line, (next) => set(lines.with(index, next)))}
  </li>`;
  /** @type {(index: number, adder: Element) => void} */
  const add = (index, adder) => {
    set([...lines, fresh[index][1]]);
    selectOnceDrawn(adder, ":scope > ol > li:last-child input");
  };
  const adder =
    fresh.length > 1
      ? actionMenu(
          `Add a ${noun}`,
          fresh.map(([name]) => name),
          add,
        )
      : html`<button class="button" @click=${(/** @type {{currentTarget: Element}} */ { currentTarget }) => add(0, currentTarget)}>Add a ${noun}</button>`;
  return html`<div class="form-lines"><ol>${lines.map(row)}</ol>${lines.length === most ? nothing : adder}</div>`;
}
