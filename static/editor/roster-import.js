/** @import { RosterColumn, RosterNeed, RosterPreview } from "../types.js" */
/** @import { Dialogs, DialogContent } from "../panels/dialogs.js" */
/** @import { Editor } from "./editor.js" */
import { onValue } from "../panels/parts.js";
import { live } from "../vendor/lit-html/directives/live.js";
import { html, nothing } from "../vendor/lit-html/lit-html.js";
import { upload } from "./uploads.js";

export const SHEET_ENDINGS = ".csv,.tsv,.txt,.xlsx,.xlsm,.xls,.ods";
const NEW_STAT = "+";

/** @typedef {{sheet?: string, path?: string, is_sideways?: boolean, header_row?: number}} Place Where the rows are, and where they go. */

/**
 * @param {string} label
 * @param {[string, string][]} options
 * @param {string} current
 * @param {(value: string) => unknown} pick
 */
const menu = (label, options, current, pick) => html`<select aria-label=${label} @change=${onValue(pick)}>
  ${options.map(([value, words]) => html`<option value=${value} .selected=${live(value === current)}>${words}</option>`)}
</select>`;

/** Shows a sheet's columns with a guess at each, for the user to change, and then imports it. */
export class RosterImport {
  /** @type {(RosterPreview & {sheets: string[], sheet: string}) | undefined} */
  #preview;
  /** @type {Record<string, string>} */
  #missing = {};
  #asked = 0;
  #isSending = false;
  #editor;
  #dialogs;
  #files;
  /** @type {DialogContent} */
  #topic;

  /**
   * @param {Editor} editor
   * @param {Dialogs} dialogs
   * @param {File[]} files
   * @param {() => unknown} [asMap] Reads it as a map instead.
   */
  constructor(editor, dialogs, files, asMap) {
    this.#editor = editor;
    this.#dialogs = dialogs;
    this.#files = files;
    this.#topic = {
      title: `The roster in ${files[0].name.split("/").at(-1)}`,
      content: () => this.#draw(asMap),
    };
  }

  /** @param {Place} place The columns are guessed afresh. */
  async open(place) {
    this.#missing = {};
    if (await this.#fetch(place)) this.#dialogs.open(this.#topic);
  }

  /** @param {Place} choices */
  async #fetch(choices) {
    const asked = ++this.#asked;
    const preview = await this.#send("roster-columns", choices);
    if (preview && asked === this.#asked) this.#preview = preview;
    this.#dialogs.draw();
    return preview;
  }

  /**
   * @param {string} route
   * @param {Place} choices
   */
  #send(route, choices) {
    const fields = { choices: JSON.stringify(choices) };
    const back = this.#preview && this.#topic;
    return upload(this.#editor.session, this.#dialogs, route, this.#files, { fields, back });
  }

  /** As the dialog shows them. */
  get #choices() {
    if (!this.#preview) return {};
    const { sheet, path, is_sideways, header_row, columns, rows } = this.#preview;
    const uses = Object.fromEntries(columns.filter(({ use }) => use).map(({ index, use }) => [index, use]));
    const skipped_rows = rows.filter((row) => row.is_skipped).map((row) => row.number);
    return { sheet, path, is_sideways, header_row, uses, skipped_rows, missing: this.#missing };
  }

  /** @param {() => unknown} change */
  #changed(change) {
    change();
    return this.#fetch(this.#choices);
  }

  /** @param {string} path */
  async #import(path) {
    if (this.#isSending) return;
    this.#isSending = true;
    const isDone = await this.#send(`roster-${path}.csv`, this.#choices);
    this.#isSending = false;
    if (!isDone) return;
    this.#dialogs.close();
    this.#editor.show("Rosters", path.split("."));
  }

  /** @param {() => unknown} [asMap] */
  #draw(asMap) {
    if (!this.#preview) return nothing;
    const { sheet, sheets, path, lists, header_row, is_sideways, columns, rows, needs, ...rest } =
      this.#preview;
    const hasNewStat = columns.some(({ use }) => use === NEW_STAT);
    return html`
      <div class="roster-settings">
        ${
          sheets.length > 1
            ? html`<label><span>Sheet</span>${menu(
                "Sheet",
                sheets.map((it) => [it, it]),
                sheet,
                (it) => this.open({ sheet: it }),
              )}</label>`
            : nothing
        }
        <label><span>Goes into</span>${menu("Goes into", Object.entries(lists), path, (it) => this.open({ sheet, path: it }))}</label>
      </div>
      <table class="differences roster-columns">
        <thead><tr><th>Your column</th><th>Becomes</th></tr></thead>
        <tbody>${columns.map((column) => this.#column(column))}</tbody>
      </table>
      ${hasNewStat && rest.copies_game ? html`<p class="quiet">To hold new stats, this table gets its own copy of the game.</p>` : nothing}
      ${needs.length ? html`<div class="roster-settings">${needs.map((need) => this.#need(need))}</div>` : nothing}
      ${
        rows.length
          ? html`<div>${rows.map(
              (row) => html`<label class="switch">
                <input type="checkbox" .checked=${live(row.is_skipped)} @change=${() => this.#changed(() => Object.assign(row, { is_skipped: !row.is_skipped }))} />
                <span>Leave out ${is_sideways ? "" : `row ${row.number}: `}<span class="quiet">${row.text}</span></span>
              </label>`,
            )}</div>`
          : nothing
      }
      <details class="roster-headings">
        <summary>Are the headings wrong?</summary>
        <div class="roster-settings">
          <label><span>They are in ${is_sideways ? "column number" : "row"} (0 for none)</span>
            <input type="number" min="0" .value=${live(String(header_row))} @change=${onValue((it) => this.open({ sheet, path, is_sideways, header_row: Math.trunc(Number(it)) }))} />
          </label>
          <button class="button" @click=${() => this.open({ sheet, path, is_sideways: !is_sideways })}>They run ${is_sideways ? "along the top" : "down the side"}</button>
          ${asMap ? html`<button class="button" @click=${asMap}>It is a map</button>` : nothing}
        </div>
      </details>
      <div role="status">
        ${rest.outcome ? html`<span class="quiet">The log will say:</span> ${rest.outcome}` : nothing}
        <ul class="fault-list">
          ${rest.faults.map((fault) => html`<li>${fault}</li>`)}
          ${rest.more_faults ? html`<li>…and ${rest.more_faults} more.</li>` : nothing}
        </ul>
      </div>
      <button class="button primary import-roster" ?disabled=${rest.faults.length > 0} @click=${() => this.#import(path)}>
        ${rest.faults.length ? "Settle the faults above first" : "Import"}
      </button>
    `;
  }

  /** @param {RosterColumn} column */
  #column(column) {
    const { columns = [], options = {} } = this.#preview ?? {};
    /** @param {string} use Another column that had it gives it up. */
    const pick = (use) =>
      this.#changed(() => {
        for (const other of columns) if (other.use === use && use !== NEW_STAT) other.use = "";
        column.use = use;
      });
    const own = column.as_stat ? { [NEW_STAT]: `New stat: ${column.as_stat}` } : {};
    return html`<tr class=${column.use ? "" : "left-out"}>
      <th scope="row">${column.name}<small>${column.doubt || column.examples.join(" · ")}</small></th>
      <td>${menu(`${column.name} becomes`, Object.entries({ "": "Leave out", ...own, ...options }), column.use, pick)}</td>
    </tr>`;
  }

  /** @param {RosterNeed} need */
  #need({ key, label, options }) {
    const pick = (/** @type {string} */ value) =>
      this.#changed(() => Object.assign(this.#missing, { [key]: value }));
    const [words, current] = [`${label}, for rows that have none`, this.#missing[key] ?? ""];
    const choices = Object.entries(options);
    return html`<label><span>${words}</span>
      ${choices.length ? menu(words, [["", "Pick one"], ...choices], current, pick) : html`<input .value=${current} @change=${onValue(pick)} />`}
    </label>`;
  }
}
