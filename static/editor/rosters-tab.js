/** @import { Scene, Spot } from "../types.js" */
/** @import { Dialogs } from "../panels/dialogs.js" */
/** @import { Editor } from "./editor.js" */
/** @import { Entry, Listing, Path, Shelf, View } from "./types.js" */
import { icon } from "../icons.js";
import { pageData } from "../page.js";
import { insightText } from "../panels/insight.js";
import { onValue } from "../panels/parts.js";
import { html, nothing } from "../vendor/lit-html/lit-html.js";
import { isSamePath } from "./editor.js";
import { Form } from "./form.js";
import { fileButton, upload } from "./uploads.js";

const MOST_BUTTONS = 3;

/** Lists the shelves, a shelf's entries, or one entry's form. */
export class RostersTab {
  /** @type {Form | undefined} */
  #form;
  #editor;

  /** @param {Editor} editor */
  constructor(editor) {
    this.#editor = editor;
  }

  get stroke() {
    return this.#form?.stroke;
  }

  get marks() {
    return this.#form?.marks;
  }

  /** @param {Spot} spot */
  tap(spot) {
    const unit = this.#editor.unitOn(spot);
    const kind = this.#editor.view?.kinds.find(
      ({ path }) => path && isSamePath(path, this.#editor.path ?? []),
    );
    if (this.#form?.isPicking) this.#form.tap(spot);
    else if (unit) this.#open(["units", unit]);
    else if (kind && spot.hex) this.#editor.session.command({ do: "stamp", kind: kind.like, at: spot.hex });
  }

  refresh() {
    const { view, session } = this.#editor;
    if (!view?.opened || !("fields" in view.opened)) return this.close();
    this.#form ??= new Form(this.#editor);
    this.#form.entry = view.opened;
    if (session.scene?.order.length && session.scene.tokens.some(({ side }) => side === "player"))
      session.forecaster.ask({});
  }

  close() {
    this.#form?.close();
    this.#form = undefined;
    this.#editor.session.forecaster.stop();
  }

  /** @param {Path | null} path */
  #open(path) {
    return this.#editor.show("Rosters", path);
  }

  /**
   * @param {View} view
   * @param {Scene} scene
   * @param {Dialogs} dialogs
   */
  draw({ shelves, opened }, scene, dialogs) {
    if (!opened)
      return html`<ul class="roster">${shelves.map((it) => this.#link(it.path, it.title, it.keys?.length))}</ul>`;
    const holds = (/** @type {Path} */ path) => shelves.find((shelf) => isSamePath(shelf.path, path));
    const shelf = holds(opened.path) ?? holds(opened.path.slice(0, -1)) ?? shelves[0];
    return "fields" in opened
      ? this.#entry(shelf, opened, scene, dialogs)
      : this.#listing(shelf, opened, dialogs);
  }

  /**
   * @param {Path} path
   * @param {string} label
   * @param {unknown} note
   */
  #link(path, label, note) {
    return html`<li><button class="entry" @click=${() => this.#open(path)}><span>${label}</span> <small>${note}</small></button></li>`;
  }

  /**
   * @param {string} title
   * @param {Path | null} back
   */
  #heading(title, back) {
    return html`<div class="editor-heading">
      <button class="button" aria-label="Back" @click=${() => this.#open(back)}>${icon("previous")}</button>
      <h3>${title}</h3>
    </div>`;
  }

  /**
   * @param {Shelf} shelf
   * @param {Listing} listing
   * @param {Dialogs} dialogs
   */
  #listing(shelf, { path, note, entries }, dialogs) {
    const file = `roster-${path.join(".")}.csv`;
    const rows = entries.map((entry) => this.#link([...path, entry.key], entry.label, entry.note));
    return html`
      ${this.#heading(shelf.title, null)}
      ${note ? html`<p class="quiet">${note}</p>` : nothing}
      ${shelf.spread === "" ? html`<p>${entries.map(({ label }) => label).join(", ")}</p>` : html`<ul class="roster">${rows}</ul>`}
      ${shelf.fresh.length ? this.#adders(shelf) : html`<p class="quiet">Put these on the board from Pieces.</p>`}
      ${
        shelf.has_roster
          ? html`<div class="actions row">
            ${fileButton("Import CSV", ".csv,.tsv,.txt", (files) => upload(this.#editor.session, dialogs, file, files))}
            <a class="button" href="${pageData.key}/${file}" download>Export CSV</a>
          </div>`
          : nothing
      }
    `;
  }

  /** @param {Shelf} shelf */
  #adders(shelf) {
    const add = (/** @type {string} */ label) =>
      this.#editor.addAndOpen(shelf, { do: "add-entry", path: shelf.path, label });
    if (shelf.fresh.length <= MOST_BUTTONS)
      return shelf.fresh.map(
        (label) => html`<button class="button" @click=${() => add(label)}>${label}</button>`,
      );
    return html`<select aria-label="New ${shelf.noun}" @change=${onValue(add)}>
      <option value="" disabled selected>New ${shelf.noun}…</option>
      ${shelf.fresh.map((label) => html`<option>${label}</option>`)}
    </select>`;
  }

  /**
   * @param {Shelf} shelf
   * @param {Entry} entry
   * @param {Scene} scene
   * @param {Dialogs} dialogs
   */
  #entry(shelf, { path, title, note }, scene, dialogs) {
    const { session } = this.#editor;
    const remove = async () =>
      (await session.command({ do: "delete-entry", path })) && this.#open(shelf.path);
    return html`
      ${this.#heading(title, shelf.noun ? shelf.path : null)}
      ${note ? html`<p class="quiet">${note}</p>` : nothing}
      ${this.#form?.draw()}
      ${shelf.noun ? html`<button class="button" @click=${remove}>Delete this ${shelf.noun}</button>` : nothing}
      ${
        session.forecaster.insight
          ? html`<section aria-label="Forecast"><h3>Next enemy turn</h3>${insightText(session.forecaster.insight, scene, dialogs)}</section>`
          : nothing
      }
    `;
  }
}
