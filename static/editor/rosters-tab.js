/** @import { EditorView, OpenedForm, OpenedList, Path, Scene, SectionSummary, Spot } from "../types.js" */
/** @import { Dialogs } from "../panels/dialogs.js" */
/** @import { Editor } from "./editor.js" */
import { pageData } from "../page.js";
import { html, nothing } from "../vendor/lit-html/lit-html.js";
import { Form } from "./form.js";
import { adders, heading, link } from "./lists.js";
import { forecastIfAny } from "./next-turn.js";
import { isSamePath } from "./paths.js";
import { RosterImport, SHEET_ENDINGS } from "./roster-import.js";
import { fileButton } from "./uploads.js";

/** Lists the sections, a section's entries, or one entry's form. */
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
    forecastIfAny(session);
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
   * @param {EditorView} view
   * @param {Scene} _scene
   * @param {Dialogs} dialogs
   */
  draw({ sections, opened }, _scene, dialogs) {
    if (!opened)
      return html`<ul class="entry-list">${sections.map((it) => this.#link(it.path, it.title, it.keys?.length))}</ul>`;
    const holds = (/** @type {Path} */ path) => sections.find((section) => isSamePath(section.path, path));
    const section = holds(opened.path) ?? holds(opened.path.slice(0, -1)) ?? sections[0];
    return "fields" in opened ? this.#entry(section, opened) : this.#listing(section, opened, dialogs);
  }

  /**
   * @param {Path} path
   * @param {string} label
   * @param {unknown} note
   */
  #link(path, label, note) {
    return link(label, note, () => this.#open(path));
  }

  /**
   * @param {SectionSummary} section
   * @param {OpenedList} listing
   * @param {Dialogs} dialogs
   */
  #listing(section, { path, note, entries }, dialogs) {
    const file = `roster-${path.join(".")}.csv`;
    const rows = entries.map((entry) => this.#link([...path, entry.key], entry.label, entry.note));
    return html`
      ${heading(section.title, () => this.#open(null))}
      ${note ? html`<p class="quiet">${note}</p>` : nothing}
      ${section.spread === "" ? html`<p>${entries.map(({ label }) => label).join(", ")}</p>` : html`<ul class="entry-list">${rows}</ul>`}
      ${section.fresh.length ? adders(this.#editor, section) : html`<p class="quiet">Put these on the board from Pieces.</p>`}
      ${
        section.has_roster
          ? html`<div class="actions row">
            ${fileButton("Import a sheet", SHEET_ENDINGS, (files) => new RosterImport(this.#editor, dialogs, files).open({ path: path.join(".") }))}
            <a class="button" href="${pageData.key}/${file}" download>Export CSV</a>
          </div>`
          : nothing
      }
    `;
  }

  /**
   * @param {SectionSummary} section
   * @param {OpenedForm} entry
   */
  #entry(section, { path, title, note, links = [] }) {
    const { session } = this.#editor;
    const remove = async () =>
      (await session.command({ do: "delete-entry", path })) && this.#open(section.path);
    return html`
      ${heading(title, () => this.#open(section.noun ? section.path : null))}
      ${note ? html`<p class="quiet">${note}</p>` : nothing}
      ${links.map((it) => html`<button class="button" @click=${() => this.#open(it.path)}>${it.label}</button>`)}
      ${this.#form?.draw()}
      ${section.noun ? html`<button class="button" @click=${remove}>Delete this ${section.noun}</button>` : nothing}
    `;
  }
}
