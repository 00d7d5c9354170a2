/** @import { FormField, Mark, OpenedForm, Path, Spot } from "../types.js" */
/** @import { Editor } from "./editor.js" */
import { html, nothing } from "../vendor/lit-html/lit-html.js";
import { drawFields } from "./fields.js";
import { hexStroke } from "./strokes.js";

/** One entry's form. Each change is saved at once; one that is refused stays in the form until it is mended. */
export class Form {
  /** @type {OpenedForm | undefined} */
  #entry;
  /** @type {Record<string, unknown>} */
  #unsaved = {};
  /** @type {Record<string, unknown>} Saved, but not yet in the entry that the server last sent. */
  #saved = {};
  #fault = "";
  #awaitsConnection = false;
  #saving = Promise.resolve();
  #editor;
  /** @type {string | undefined} The field that taps on the board fill in. */
  #picking;
  #session;
  #gathering;

  /** @param {Editor} editor */
  constructor(editor) {
    const { session } = editor;
    this.#editor = editor;
    this.#session = session;
    this.#gathering = hexStroke((hexes) => this.#pick(hexes), session.changed);
  }

  /** @param {OpenedForm} entry */
  set entry(entry) {
    this.#entry = entry;
    this.#saved = {};
    if (this.#awaitsConnection) this.#queue(Object.keys(this.#unsaved)[0]);
  }

  /** @returns {Promise<Path>} The entry's path, once every change so far has been sent. */
  async settled() {
    await this.#saving;
    return this.#entry?.path ?? [];
  }

  async close() {
    await this.#saving;
    const labels = this.#entry?.fields.filter(({ key }) => key in this.#unsaved).map(({ label }) => label);
    if (labels?.length) this.#session.notify({ text: `Not saved: ${labels.join(", ")}. ${this.#fault}` });
  }

  /** @returns {Record<string, any>} */
  get value() {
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
    const hexes = [this.value[this.#picking ?? "at"] ?? []].flat();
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
      return this.change(key, hexes[0]);
    }
    /** @type {string[]} */
    const listed = this.value[key] ?? [];
    return this.change(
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
  change(key, value) {
    this.#unsaved = { ...this.#unsaved, [key]: value };
    this.#session.changed();
    return this.#queue(key);
  }

  /** @param {string} key One at a time, as a change can give the entry another path. */
  #queue(key) {
    this.#awaitsConnection = false;
    this.#saving = this.#saving.then(() => this.#save(key));
    return this.#saving;
  }

  /** @param {string} key A refused value may fit with this one. If not, it must not hold this one back. */
  async #save(key) {
    const all = this.#unsaved;
    if (!(key in all)) return;
    this.#fault = await this.#send(all);
    for (const one of this.#fault && !this.#awaitsConnection && Object.keys(all).length > 1
      ? Object.keys(all)
      : [])
      await this.#send({ [one]: all[one] });
    this.#session.changed();
  }

  /**
   * @param {Record<string, unknown>} changes
   * @returns {Promise<string>} Why they were not saved, if they were not.
   */
  async #send(changes) {
    const session = this.#session;
    const isSaved = await session.command({ do: "change-entry", path: this.#entry?.path ?? [], changes });
    const { notice } = session;
    if (!isSaved && !notice?.offers) {
      session.notify(null);
      this.#awaitsConnection = !session.people.length;
      return this.#awaitsConnection
        ? "There is no connection. Keep this form open until it is back."
        : (notice?.text ?? "");
    }
    const left = Object.entries(this.#unsaved).filter(([key, value]) => changes[key] !== value);
    this.#unsaved = Object.fromEntries(left);
    if (isSaved) Object.assign(this.#saved, changes);
    if (isSaved && session.tool === this.#editor) await this.#editor.refresh();
    return "";
  }

  /** @param {unknown} [inset] It goes under the first field. */
  draw(inset) {
    /** @param {string} key */
    const pick = (key) => {
      this.#picking = this.#picking === key ? undefined : key;
      this.#session.changed();
    };
    const fields = this.#entry?.fields ?? [];
    const drawn = (/** @type {FormField[]} */ some) =>
      drawFields(some, this.value, (key, value) => this.change(key, value), { key: this.#picking, pick });
    return html`
      ${inset ? html`<div class="form-top">${drawn(fields.slice(0, 1))}${inset}</div>` : nothing}
      ${drawn(fields.slice(inset ? 1 : 0))} ${this.drawFault()}
    `;
  }

  drawFault() {
    return this.#fault
      ? html`<p class="warning unsaved" role="alert"><b>Not saved yet.</b> ${this.#fault}</p>`
      : nothing;
  }
}
