/** @import { EditorView, Resize, Scene, Spot } from "../types.js" */
/** @import { Dialogs } from "../panels/dialogs.js" */
/** @import { Editor } from "./editor.js" */
import { pageData } from "../page.js";
import { onSubmit } from "../panels/parts.js";
import { html, nothing } from "../vendor/lit-html/lit-html.js";
import { LiningUp } from "./lining-up.js";
import { importMap, pastedGrid } from "./map-import.js";
import { fileButton, upload } from "./uploads.js";

/** The board as a whole: its size, a map or a photo to start from, and saving it. */
export class BoardTab {
  /** @type {LiningUp | undefined} */
  #liningUp;
  #editor;

  /** @param {Editor} editor */
  constructor(editor) {
    this.#editor = editor;
  }

  get photoPins() {
    return this.#liningUp?.tapped;
  }

  /** @param {Spot} spot */
  tap(spot) {
    this.#liningUp?.tap(spot);
  }

  close() {
    this.#liningUp = undefined;
    this.#editor.session.changed();
  }

  /** @param {Scene} scene */
  #lineUp(scene) {
    this.#liningUp = new LiningUp(this.#editor.session, scene, () => this.close());
    this.#editor.session.changed();
  }

  /**
   * @param {EditorView} _view
   * @param {Scene} scene
   * @param {Dialogs} dialogs
   */
  draw(_view, scene, dialogs) {
    if (this.#liningUp) return this.#liningUp.draw();
    const [editor, { session }] = [this.#editor, this.#editor];
    /** @param {File[]} files */
    const addPhoto = async (files) => (await upload(session, dialogs, "photo", files)) && this.#lineUp(scene);
    const ofPhoto = html`
      <button class="button" @click=${() => this.#lineUp(scene)}>Line it up</button>
      <button class="button" @click=${() => session.command({ do: "move-photo", place: null })}>Remove</button>
    `;
    /** @param {string} ending */
    const download = (ending) =>
      html`<a class="button" href="${pageData.key}/position-${scene.step.node}.${ending}" download>${ending.toUpperCase()}</a>`;
    return html`
      ${this.#size(scene)}
      <h3>Map <span class="quiet">Choose a Tiled map together with its tilesets.</span></h3>
      <div class="actions row">
        ${fileButton("Tiled map or sheet", ".tmx,.tmj,.json,.xml,.tsx,.tsj,.tx,.tj,.csv,.tsv,.txt,.xlsx,.xlsm,.xls,.ods", (files) => importMap(editor, dialogs, files), true)}
        <button class="button" @click=${() => dialogs.open(pastedGrid(editor, dialogs))}>Paste a grid</button>
      </div>
      <h3>Photo <span class="quiet">It goes under the grid.</span></h3>
      <div class="actions row">${fileButton("Choose a photo", "image/*", addPhoto)} ${scene.photo ? ofPhoto : nothing}</div>
      <h3>Download <span class="quiet">This position, as a scenario file${scene.photo ? ", with its photo" : ""}.</span></h3>
      <div class="actions row">${download("toml")} ${download("json")}</div>
    `;
  }

  /** @param {Scene} scene */
  #size({ board }) {
    const resize = onSubmit(({ layout, columns, rows }) =>
      this.#editor.session.command({
        do: "resize",
        layout: /** @type {Resize["layout"]} */ (layout),
        columns: Number(columns),
        rows: Number(rows),
      }),
    );
    /** @type {(label: string, value: number) => unknown} */
    const extent = (label, value) => html`<label class="narrow"><span>${label}</span>
      <input type="number" name=${label.toLowerCase()} required min="1" max=${pageData.longestSide} .value=${String(value)} />
    </label>`;
    return html`<form class="fields" @submit=${resize}>
      <label><span>Hexes</span><select name="layout">
        ${Object.entries(pageData.layouts).map(([key, words]) => html`<option value=${key} .selected=${key === board.layout}>${words}</option>`)}
      </select></label>
      ${extent("Columns", [...board.rows[0]].length)} ${extent("Rows", board.rows.length)}
      <button class="button narrow">Resize</button>
    </form>`;
  }
}
