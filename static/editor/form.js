/** @import { Mark, Spot } from "../types.js" */
/** @import { Session } from "../session.js" */
/** @import { Entry } from "./types.js" */
import { html, nothing } from "../vendor/lit-html/lit-html.js";
import { drawFields } from "./fields.js";
import { hexStroke } from "./strokes.js";

/** One entry's form. Each change is saved at once; one that is refused stays in the form until it is mended. */
export class Form {
  /** @type {Entry | undefined} */
  #entry;
  /** @type {Record<string, unknown>} */
  #unsaved = {};
  /** @type {Record<string, unknown>} Saved, but not yet in the entry that the server last sent. */
  #saved = {};
  #fault = "";
  /** @type {string | undefined} The field that taps on the board fill in. */
  #picking;
  #session;
  #gathering;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    this.#gathering = hexStroke((hexes) => this.#pick(hexes), session.changed);
  }

  /** @param {Entry} entry */
  set entry(entry) {
    this.#entry = entry;
    this.#saved = {};
  }

  /** @returns {Record<string, any>} */
  get #value() {
    return { ...this.#entry?.value, ...this.#saved, ...this.#unsaved };
  }

  get #picksMany() {
    return this.#entry?.fields.find(({ key }) => key === this.#picking)?.kind === "hexes";
  }

  get isPicking() {
    return this.#picking !== undefined;
  }

  get stroke() {
    return this.#picksMany ? this.#gathering : undefined;
  }

  /** @returns {Mark[]} */
  get marks() {
    const hexes = [this.#value[this.#picking ?? "at"] ?? []].flat();
    return [{ kind: "outline", tone: "note", hexes }, ...this.#gathering.marks];
  }

  /** @param {Spot} spot */
  tap(spot) {
    this.#gathering.tap(spot);
  }

  /** @param {string[]} hexes A stroke that begins on a hex of the list takes hexes out of it. */
  #pick(hexes) {
    const key = this.#picking ?? "";
    if (!this.#picksMany) {
      this.#picking = undefined;
      return this.#change(key, hexes[0]);
    }
    /** @type {string[]} */
    const listed = this.#value[key] ?? [];
    return this.#change(
      key,
      listed.includes(hexes[0])
        ? listed.filter((it) => !hexes.includes(it))
        : [...new Set([...listed, ...hexes])],
    );
  }

  /**
   * @param {string} key
   * @param {unknown} value
   */
  async #change(key, value) {
    const changes = { ...this.#unsaved, [key]: value };
    this.#unsaved = changes;
    this.#session.changed();
    const isSaved = await this.#session.command({
      do: "change-entry",
      path: this.#entry?.path ?? [],
      changes,
    });
    const { notice } = this.#session;
    if (this.#unsaved !== changes) return;
    this.#fault = isSaved ? "" : (notice?.text ?? "");
    if (isSaved || notice?.offers) [this.#saved, this.#unsaved] = [isSaved ? changes : {}, {}];
    else this.#session.notify(null);
    this.#session.changed();
  }

  draw() {
    /** @param {string} key */
    const pick = (key) => {
      this.#picking = this.#picking === key ? undefined : key;
      this.#session.changed();
    };
    return html`
      ${drawFields(this.#entry?.fields ?? [], this.#value, (key, value) => this.#change(key, value), { key: this.#picking, pick })}
      ${this.#fault ? html`<p class="warning unsaved" role="alert"><b>Not saved yet.</b> ${this.#fault}</p>` : nothing}
    `;
  }
}
