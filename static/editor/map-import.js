/** @import { Dialogs, Topic } from "../panels/dialogs.js" */
/** @import { Editor } from "./editor.js" */
import { onSubmit, onValue } from "../panels/parts.js";
import { html } from "../vendor/lit-html/lit-html.js";
import { upload } from "./uploads.js";

/** @typedef {{key: string, label: string, count: number, symbol: string | null}} TileKind */

/**
 * Shows what each kind of tile would become, for the user to change, and then lays the map.
 * @param {Editor} editor
 * @param {Dialogs} dialogs
 * @param {File[]} files The map, and any tilesets that it names.
 */
export async function importMap({ session, view }, dialogs, files) {
  /** @type {{kinds: TileKind[], notes: string[], size: number[]} | null} */
  const sketch = await upload(session, dialogs, "map-kinds", files);
  if (!sketch) return;
  const terrain = new Map(sketch.kinds.map(({ key, symbol }) => [key, symbol ?? "."]));
  const unknown = sketch.kinds.filter(({ symbol }) => symbol === null).length;
  /** @param {TileKind} kind */
  const row = ({ key, label, count, symbol }) => html`<tr class=${symbol === null ? "unknown" : ""}>
    <th scope="row">${label}</th>
    <td>${count}</td>
    <td><select aria-label="Terrain for ${label}" @change=${onValue((chosen) => terrain.set(key, chosen))}>
      ${Object.entries(view?.legend ?? {}).map(([own, { name }]) => html`<option value=${own} .selected=${own === terrain.get(key)}>${name}</option>`)}
    </select></td>
  </tr>`;
  const lay = async () =>
    (await upload(session, dialogs, "map", files, {
      terrain: JSON.stringify(Object.fromEntries(terrain)),
    })) && dialogs.close();
  dialogs.open({
    title: `A map of ${sketch.size.join("×")} hexes`,
    content: () => html`
      <p>${unknown ? "The marked kinds were not recognised. Say what they are, or leave them open." : "Every kind of tile was recognised."}</p>
      ${sketch.notes.map((note) => html`<p class="quiet">${note}</p>`)}
      <table class="differences">
        <thead><tr><th>Kind of tile</th><th>Hexes</th><th>Becomes</th></tr></thead>
        <tbody>${sketch.kinds.map(row)}</tbody>
      </table>
      <button class="button primary" @click=${lay}>Use this map</button>
    `,
  });
}

/**
 * @param {Editor} editor
 * @param {Dialogs} dialogs
 * @returns {Topic}
 */
export const pastedGrid = (editor, dialogs) => ({
  title: "Paste a grid",
  content:
    () => html`<form class="takeaway" @submit=${onSubmit(({ grid }) => importMap(editor, dialogs, [new File([grid], "the pasted grid")]))}>
    <label for="pasted-grid">Copy the cells from a spreadsheet: one for each hex, with a terrain’s name or symbol.</label>
    <textarea id="pasted-grid" name="grid" rows="10" required placeholder=${"open\tforest\trock\nwater\topen\topen"}></textarea>
    <button class="button primary">Read it</button>
  </form>`,
});
