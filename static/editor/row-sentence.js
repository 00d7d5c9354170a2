/** A trait's row as a sentence, with only the parts that its verb takes. */
/** @import { FormField, TraitRows } from "../types.js" */
/** @import { Form } from "./form.js" */
/** @import { Group } from "./phrases.js" */
import { html, nothing } from "../vendor/lit-html/lit-html.js";
import { drawFields, typed } from "./fields.js";
import { addingMenu, formulaBox, menu, moreOptions, optionsOf, phrase, phraseList } from "./phrases.js";

/** The parts after the verb that a row may add, with the words that lead to each. */
const LEADS = {
  where: "that is",
  by: "measured",
  range: "at range",
  prefer: "preferring",
  avoid: "avoiding",
  on_hit: "and on a hit use",
  becomes: "to act as",
};
const IN_THE_SENTENCE = [
  "if",
  "roll",
  "die",
  "do",
  "on",
  "skill",
  "kind",
  "marker",
  "says",
  ...Object.keys(LEADS),
];
const SLOT = /“?\{(\w+)\}”?/;
const TAKE_OUT = "Take this out";

/** @param {string} text */
const words = (text) => (text.trim() ? html`<span>${text.trim()}</span>` : nothing);

/** @param {string} template The words that open a verb's part of the sentence. */
const leadOf = (template) => template.split(SLOT)[0].trim();

export class RowSentence {
  #rows;
  #form;
  #place;

  /**
   * @param {TraitRows} rows
   * @param {Form} form
   * @param {number} id Stays the same when the row moves.
   */
  constructor(rows, form, id) {
    this.#rows = rows;
    this.#form = form;
    this.#place = `row ${id}`;
  }

  get #row() {
    return this.#form.value;
  }

  get #verb() {
    return this.#rows.verbs[this.#row.do];
  }

  /** @param {string} key Nothing if the verb does not take it. */
  #field(key) {
    return this.#rows.fields.find((it) => it.key === key && !it.unless?.[1].includes(this.#row.do));
  }

  /** @param {string} key */
  #setter(key) {
    return (/** @type {unknown} */ value) => this.#form.change(key, value);
  }

  /**
   * @param {string} key
   * @param {string} [without]
   * @param {unknown} [usual] What stands for it when it is left out.
   */
  #part(key, without, usual) {
    const field = key === "on" ? this.#targets : this.#field(key);
    if (!field) return nothing;
    const [value, set, place] = [this.#row[key] ?? usual, this.#setter(key), `${this.#place} ${key}`];
    if (field.kind === "phrases") return phraseList(field, value ?? [], set, place);
    if (field.kind === "range") return typed(field, value, set);
    if (!field.choices)
      return html`<span class="typed-phrase prose">${formulaBox(field.label, value, set)}</span>`;
    return phrase(field, value, set, { place, without });
  }

  /** @returns {FormField | undefined} */
  get #targets() {
    const field = this.#field("on");
    const choices = field?.choices?.filter(([key]) => this.#verb.targets.includes(String(key)));
    return field && { ...field, choices };
  }

  #verbMenu() {
    const options = Object.entries(this.#rows.verbs)
      .filter(([key, { is_offered }]) => is_offered || key === this.#row.do)
      .map(([key, verb]) => ({
        words: verb.words.replace(new RegExp(SLOT, "g"), "…"),
        pick: () => this.#form.change("do", key),
        isChosen: key === this.#row.do,
      }));
    return menu("Verb", leadOf(this.#verb.words), [{ title: "", options }], "verb");
  }

  /** The rest of the verb's own words, with a part in each of their gaps. */
  #objects() {
    const slot = (/** @type {string} */ name) =>
      name === "target"
        ? this.#part("on", undefined, this.#verb.on)
        : this.#part(name, name === "skill" ? "its skill" : undefined);
    const own = this.#verb.words
      .split(SLOT)
      .slice(1)
      .map((text, index) => (index % 2 ? words(text) : slot(text)));
    const isAimedApart = this.#field("on") && !this.#verb.words.includes("{target}");
    return [own, isAimedApart ? [words("aimed at"), slot("target")] : nothing];
  }

  #roll() {
    if (!this.#row.roll) return nothing;
    const dice = this.#field("die")?.choices ?? [];
    return [
      words("on a roll of"),
      this.#part("roll"),
      dice.length > 1 ? [words("for"), this.#part("die", undefined, dice[0][0])] : nothing,
    ];
  }

  #extras() {
    return Object.entries(LEADS).map(([key, lead]) => {
      const part = this.#part(key, TAKE_OUT);
      const isThere = Array.isArray(part) ? part.length : this.#field(key) && this.#row[key];
      return isThere ? [words(lead), part] : nothing;
    });
  }

  /** @returns {Group[]} */
  #additions() {
    const groups = Object.keys(LEADS).map((key) => {
      const [field, value, set] = [this.#field(key), this.#row[key], this.#setter(key)];
      const [title, place] = [field?.label ?? "", `${this.#place} ${key}`];
      if (field?.kind === "phrases") return { title, options: moreOptions(field, value ?? [], set, place) };
      if (!field || value) return { title, options: [] };
      return {
        title,
        options: field.choices
          ? optionsOf(field, null, set, place)
          : [{ words: "at a range", pick: () => set(2) }],
      };
    });
    const roll = { words: "on a roll", pick: () => this.#form.change("roll", [1, 2]) };
    const [where, by, range, prefer, avoid, onHit, becomes] = groups;
    return [
      prefer,
      where,
      avoid,
      by,
      range,
      onHit,
      becomes,
      { title: "Dice", options: this.#rows.has_dice && !this.#row.roll ? [roll] : [] },
    ];
  }

  draw() {
    const additions = this.#additions();
    return html`<div class="row-sentence">
      <span>If</span>${this.#part("if", "it can")}${this.#roll()}<span class="comma">,</span>${this.#verbMenu()}${this.#objects()}${this.#extras()}
      ${additions.some(({ options }) => options.length) ? addingMenu("Add a part", additions) : nothing}
    </div>`;
  }

  /** Whatever else a row can say, such as its rule text and source. */
  drawMore() {
    const rest = this.#rows.fields.filter(
      ({ key, choices }) => !IN_THE_SENTENCE.includes(key) && choices?.length !== 0,
    );
    return drawFields(rest, this.#row, (key, value) => this.#form.change(key, value));
  }

  get meaning() {
    return this.#verb.meaning;
  }
}
