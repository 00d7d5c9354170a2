/** How values are typed into a box. What cannot be read goes to the server as it is, which says why not. */
/** @import { PropertyPart } from "../vendor/lit-html/lit-html.js" */
import { Directive, directive } from "../vendor/lit-html/directive.js";
import { noChange } from "../vendor/lit-html/lit-html.js";

/** @param {string} text */
const numberOr = (text) => (/^-?\d{1,9}$/.test(text) ? Number(text) : text);

/** @type {(text: string, between: RegExp) => string[]} */
const parts = (text, between) =>
  text
    .split(between)
    .map((part) => part.trim())
    .filter(Boolean);

/** @param {unknown} value */
const withCommas = (value) => [value].flat().join(", ");

/** @type {Record<string, {read: (text: string) => unknown, write: (value: any) => string}>} */
export const TYPED = {
  text: { read: String, write: String },
  hex: { read: (text) => text.toUpperCase(), write: String },
  number: { read: numberOr, write: String },
  decimal: { read: (text) => (/^-?\d*\.?\d+$/.test(text) ? Number(text) : text), write: String },
  formula: { read: String, write: String },
  "number-or-word": { read: numberOr, write: String },
  words: { read: (text) => parts(text, /,/), write: withCommas },
  hexes: { read: (text) => parts(text.toUpperCase(), /[\s,]/), write: withCommas },
  numbers: { read: (text) => parts(text, /[\s,]/).map(numberOr), write: withCommas },
  range: {
    read: (text) => (/[-–]|to/.test(text) ? parts(text, /[-–]|to/).map(numberOr) : numberOr(text)),
    write: (value) => [value].flat().join("-"),
  },
};

/** A box's value. What is being typed is left alone when a forecast or someone else's change redraws the form. */
export const unlessTyping = directive(
  class extends Directive {
    /** @type {string | undefined} */
    #last;

    /** @param {string} text */
    render(text) {
      return text;
    }

    /**
     * @param {PropertyPart} part
     * @param {[string]} values
     */
    update({ element }, [text]) {
      const box = /** @type {HTMLInputElement} */ (element);
      const isTyping = box === document.activeElement && text === this.#last;
      if (!isTyping && box.value !== text) box.value = text;
      this.#last = text;
      return noChange;
    }
  },
);
