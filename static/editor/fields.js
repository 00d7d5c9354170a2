/** @import { FormField } from "../types.js" */
import { icon } from "../icons.js";
import { onSubmit, onValue } from "../panels/parts.js";
import { live } from "../vendor/lit-html/directives/live.js";
import { repeat } from "../vendor/lit-html/directives/repeat.js";
import { html, nothing } from "../vendor/lit-html/lit-html.js";
import { lineField, lineList } from "./line-field.js";
import { patternField } from "./pattern-field.js";
import { formulaBox, phrases } from "./phrases.js";
import { brushButton, tile } from "./terrain-tab.js";
import { TYPED, unlessTyping } from "./typed-values.js";

/**
 * @typedef {(value: any) => unknown} Setter Null puts a value back to its default.
 * @typedef {{key: string | undefined, pick: (key: string) => void}} Picking Which field the board fills in.
 * @typedef {(field: FormField, value: any, set: Setter, picking?: Picking) => unknown} Painter
 */

const NARROW = ["number", "range", "number-or-word", "decimal"];
const GROUPS = [
  "choices",
  "glyph",
  "list",
  "table",
  "tuple",
  "line",
  "mapping",
  "named",
  "phrases",
  "pattern",
  "hex",
  "hexes",
];

/** @param {string} text What it has between backticks is shown as code. */
export const withCode = (text) =>
  text.split("`").map((part, index) => (index % 2 ? html`<code>${part}</code>` : part));

/** @type {Painter} */
export function typed({ kind, label, least, most }, value, set) {
  const { read, write } = TYPED[kind];
  return html`<input aria-label=${label} type=${kind === "number" ? "number" : "text"} min=${least ?? nothing} max=${most ?? nothing}
    autocomplete="off" .value=${unlessTyping(value === null || value === undefined ? "" : write(value))}
    @change=${onValue((text) => set(text.trim() ? read(text.trim()) : null))} />`;
}

/** @type {Painter} */
const onTheBoard = (field, value, set, picking) => html`<div class="field-row">
  ${typed(field, value, set)}
  ${picking ? html`<button class="button" aria-pressed=${picking.key === field.key} @click=${() => picking.pick(field.key)}>${picking.key === field.key ? "Done" : "Tap on board"}</button>` : nothing}
</div>`;

/** @type {(label: string, glyph: Parameters<typeof icon>[0], act: () => unknown, isOff?: boolean) => unknown} */
export const iconButton = (label, glyph, act, isOff = false) =>
  html`<button class="button" aria-label=${label} title=${label} ?disabled=${isOff} @click=${act}>${icon(glyph)}</button>`;

/** @type {Painter} */
function list(whole, value, set) {
  const { label, item, least, most } = whole;
  if (item?.kind === "line") return lineList(whole, value, set, control);
  const [entries, field] = [/** @type {any[]} */ (value ?? []), /** @type {FormField} */ (item)];
  /** @type {(index: number, to: number) => unknown} */
  const move = (index, to) => set(entries.with(index, entries[to]).with(to, entries[index]));
  /** @type {(entry: unknown, index: number) => unknown} */
  const row = (entry, index) => html`<li role="group" aria-label="${label} ${index + 1}">
    ${control({ ...field, label: `${label} ${index + 1}` }, entry, (next) => set(entries.with(index, next)))}
    <div class="row-buttons">
      ${field.kind === "choice" ? nothing : html`<b>${index + 1}</b>${iconButton("Move up", "up", () => move(index, index - 1), index === 0)}${iconButton("Move down", "down", () => move(index, index + 1), index === entries.length - 1)}`}
      ${entries.length > (least ?? 0) ? iconButton("Remove", "close", () => set(entries.toSpliced(index, 1))) : nothing}
    </div>
  </li>`;
  return html`
    <ol class="rows of-${field.kind}">${entries.map(row)}</ol>
    ${entries.length === most ? nothing : html`<button class="button" @click=${() => set([...entries, field.blank])}>Add to ${label.toLowerCase()}</button>`}
  `;
}

/** @type {Painter} */
function table({ label, fields = [], is_optional, blank }, value, set) {
  if (!value && is_optional)
    return html`<button class="button" aria-label="Add: ${label}" @click=${() => set(blank)}>Add</button>`;
  return html`
    ${drawFields(fields, value ?? {}, (key, next) => set({ ...value, [key]: next }))}
    ${is_optional ? html`<button class="button" aria-label="Remove: ${label}" @click=${() => set(null)}>Remove</button>` : nothing}
  `;
}

/** @type {Painter} Its keys are numbered from 1. */
function mapping({ label, item }, value, set) {
  const next = Math.max(0, ...Object.keys(value ?? {}).map(Number)) + 1;
  /** @param {[string, unknown]} pair */
  const row = ([key, entry]) => html`<div class="field-row">
    <b>${key}</b>${control({ .../** @type {FormField} */ (item), label: `${label} for ${key}` }, entry, (to) => set({ ...value, [key]: to }))}
  </div>`;
  return html`
    ${Object.entries(value ?? {}).map(row)}
    <button class="button" @click=${() => set({ ...value, [next]: value?.[next - 1] ?? [1] })}>Add a row for ${next}</button>
  `;
}

/** @type {Painter} A table whose keys the user names, or picks from the field's choices. */
function named({ label, item, choices }, value, set) {
  const [field, entries] = [/** @type {FormField} */ (item), value ?? {}];
  const wordsFor = (/** @type {string} */ key) => choices?.find(([it]) => it === key)?.[1] ?? key;
  /** @param {[string, unknown]} pair */
  const row = ([key, entry]) => html`<div class="named-row of-${field.kind}">
    <span>${wordsFor(key)}</span>
    ${control({ ...field, label: `${label}: ${wordsFor(key)}` }, entry, (to) => set({ ...value, [key]: to }))}
    ${iconButton(`Remove ${wordsFor(key)}`, "close", () => set({ ...value, [key]: null }))}
  </div>`;
  const add = onSubmit(({ name, given }, form) => {
    set({ ...value, [name.trim()]: TYPED[field.kind].read(given.trim()) });
    form.reset();
  });
  const free = choices?.filter(([key]) => (entries[String(key)] ?? null) === null);
  const name = free
    ? html`<select name="name" aria-label="${label}: new name">${free.map(([key, words]) => html`<option value=${key}>${words}</option>`)}</select>`
    : html`<input name="name" aria-label="${label}: new name" placeholder="Name" required autocomplete="off" autocapitalize="off" />`;
  const adder = html`<form class="named-row" @submit=${add}>
    ${name}
    <input name="given" aria-label="${label}: new value" placeholder=${field.kind === "formula" ? "Formula" : field.kind === "number" ? "Number" : "Value"}
      required autocomplete="off" autocapitalize="off" />
    <button class="button" aria-label="Add to ${label.toLowerCase()}">Add</button>
  </form>`;
  const kept = Object.entries(entries).filter(([, entry]) => entry !== null);
  return html`${repeat(kept, ([key]) => key, row)} ${free?.length === 0 ? nothing : adder}`;
}

/** @type {Record<string, Painter>} */
const PAINTERS = {
  hex: onTheBoard,
  hexes: onTheBoard,
  pattern: patternField,
  list,
  table,
  line: (field, value, set) => lineField(field, value, set, control),
  tuple: ({ fields = [] }, value, set) =>
    drawFields(fields, value, (index, next) => set(value.with(Number(index), next))),
  mapping,
  named,
  phrases,
  formula: ({ label }, value, set) => formulaBox(label, value, set),
  flag: (_field, value, set) =>
    html`<input type="checkbox" .checked=${live(value === true)} @change=${() => set(!value)} />`,
  colour: (_field, value, set) => html`<input type="color" .value=${value} @change=${onValue(set)} />`,
  prose: (_field, value, set) =>
    html`<textarea rows="3" .value=${unlessTyping(value ?? "")} @change=${onValue(set)}></textarea>`,
  choice: ({ label, choices = [], is_optional }, value, set) => html`
    <select aria-label=${label} @change=${onValue((index) => set(choices[Number(index)]?.[0] ?? null))}>
      ${is_optional ? html`<option value="-1" .selected=${live(value === null || value === undefined)}>—</option>` : nothing}
      ${choices.map(([key, words], index) => html`<option value=${index} .selected=${live(key === value)}>${words}</option>`)}
    </select>
  `,
  glyph: ({ choices = [] }, value, set) => html`<div class="brushes">
    ${choices.map(([glyph, words]) =>
      brushButton(words || "None", tile({ colour: "#ebe3cb", glyph: String(glyph) }), glyph === value, () =>
        set(glyph),
      ),
    )}
  </div>`,
  choices: ({ choices = [] }, value, set) => {
    const chosen = /** @type {unknown[]} */ (value ?? []);
    const toggle = (/** @type {unknown} */ key) =>
      set(chosen.includes(key) ? chosen.filter((it) => it !== key) : [...chosen, key]);
    return html`<div class="actions row">
      ${choices.map(([key, words]) => html`<button class="button" aria-pressed=${chosen.includes(key)} @click=${() => toggle(key)}>${words}</button>`)}
    </div>`;
  },
};

/** @type {Painter} */
const control = (field, value, set, picking) => (PAINTERS[field.kind] ?? typed)(field, value, set, picking);

/**
 * @param {FormField[]} fields
 * @param {Record<string, any>} values
 * @param {(key: string, value: unknown) => unknown} change
 * @param {Picking} [picking]
 * @returns {unknown}
 */
export function drawFields(fields, values, change, picking) {
  /** @param {FormField} field */
  const labelled = (field) => {
    const { key, kind, label, hint } = field;
    const drawn = control(
      field,
      key in values ? values[key] : field.default,
      (value) => change(key, value),
      picking,
    );
    const help = hint ? html`<small>${withCode(hint)}</small>` : nothing;
    if (kind === "flag") return html`<label class="switch">${drawn}<span>${label}${help}</span></label>`;
    if (GROUPS.includes(kind))
      return html`<fieldset class="of-${kind}"><legend>${label}</legend>${help}${drawn}</fieldset>`;
    return html`<label class=${NARROW.includes(kind) ? "narrow" : kind}><span>${label}</span>${drawn}${help}</label>`;
  };
  const shown = fields.filter(({ unless }) => !unless?.[1].includes(values[unless[0]]));
  const flagsLast = shown.toSorted(
    (one, other) => Number(one.kind === "flag") - Number(other.kind === "flag"),
  );
  return html`<div class="fields">${flagsLast.map(labelled)}</div>`;
}
