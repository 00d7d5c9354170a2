/** @import { Dialogs, DialogContent } from "../panels/dialogs.js" */
/** @import { Editor } from "./editor.js" */

import { Geometry, nameOf } from "../board/geometry.js";
import { onSubmit, onValue } from "../panels/parts.js";
import { html, svg } from "../vendor/lit-html/lit-html.js";
import { upload } from "./uploads.js";

/** @typedef {{key: string, label: string, count: number, symbol: string | null, likely: string | null}} TileKind */

/** @param {{layout: string, cells: (string | null)[][]}} sketch One path for each kind of tile. */
function shapesOf({ layout, cells }) {
  const geometry = new Geometry(
    { layout, rows: cells.map((row) => ".".repeat(row.length)), legend: {}, walls: [] },
    0,
  );
  const paths = new Map();
  for (const [row, keys] of cells.entries())
    for (const [column, key] of keys.entries())
      paths.set(key, (paths.get(key) ?? "") + geometry.hexagons([nameOf({ column, row })]));
  const { left, top, right, bottom } = geometry.bounds;
  return { paths, box: `${left} ${top} ${right - left} ${bottom - top}` };
}

/**
 * Shows what each kind of tile would become, for the user to change, and then lays the map.
 * @param {Editor} editor
 * @param {Dialogs} dialogs
 * @param {File[]} files The map, and any tilesets that it names.
 * @param {DialogContent} [back] Where the map was entered.
 */
export async function importMap({ session, view }, dialogs, files, back) {
  /** @type {{kinds: TileKind[], notes: string[], layout: string, cells: (string | null)[][]} | null} */
  const sketch = await upload(session, dialogs, "map-kinds", files, { back });
  if (!sketch) return;
  const terrain = new Map(sketch.kinds.map(({ key, symbol, likely }) => [key, symbol ?? likely ?? "."]));
  const unknown = sketch.kinds.filter(({ symbol }) => symbol === null);
  const known = sketch.kinds.filter(({ symbol }) => symbol !== null);
  const open = new Set(unknown.map(({ key }) => key));
  /** @param {string} key Until a kind is assigned, it has a colour of its own by which to find it. */
  const colour = (key) =>
    open.has(key)
      ? `hsl(${137.5 * sketch.kinds.findIndex((kind) => kind.key === key)} 70% 60%)`
      : view?.legend[terrain.get(key) ?? "."].colour;
  /** @param {string} key */
  const assign = (key) =>
    onValue((chosen) => {
      terrain.set(key, chosen);
      open.delete(key);
      dialogs.draw();
    });
  const shapes = shapesOf(sketch);
  /** @param {TileKind} kind */
  const row = ({ key, label, count, symbol, likely }) => html`<tr class=${symbol === null ? "unknown" : ""}>
    <th scope="row"><i class="tile-colour" style="background: ${colour(key)}"></i>${label}${symbol === null && likely ? `: did you mean ${view?.legend[likely].name}` : ""}</th>
    <td>${count}</td>
    <td><select aria-label="Terrain for ${label}" @change=${assign(key)}>
      ${Object.entries(view?.legend ?? {}).map(([own, { name }]) => html`<option value=${own} .selected=${own === terrain.get(key)}>${name}</option>`)}
    </select></td>
  </tr>`;
  const lay = async () =>
    (await upload(session, dialogs, "map", files, {
      fields: { terrain: JSON.stringify(Object.fromEntries(terrain)) },
      back: topic,
    })) && dialogs.close();
  /** @type {DialogContent} */
  const topic = {
    title: `A map of ${sketch.cells[0].length}×${sketch.cells.length} hexes`,
    content: () => html`
      <p>${unknown.length ? "The kinds of tile with a question mark were not recognised. Pick what they become." : "Every kind of tile was recognised."}</p>
      ${sketch.notes.map((note) => html`<p class="quiet">${note}</p>`)}
      <svg class="map-preview" viewBox=${shapes.box} role="img" aria-label="The map">
        ${sketch.kinds.map(({ key }) => svg`<path class="ground" fill=${colour(key)} d=${shapes.paths.get(key)} />`)}
      </svg>
      <table class="differences tile-kinds">
        <thead><tr><th>Kind of tile</th><th>Hexes</th><th>Becomes</th></tr></thead>
        <tbody>${[...unknown, ...known].map(row)}</tbody>
      </table>
      <button class="button primary use-map" @click=${lay}>Use this map</button>
    `,
  };
  dialogs.open(topic);
}

/**
 * @param {Editor} editor
 * @param {Dialogs} dialogs
 * @param {string} [text]
 * @returns {DialogContent}
 */
export const pastedGrid = (editor, dialogs, text = "") => ({
  title: "Paste a grid",
  content:
    () => html`<form class="takeaway" @submit=${onSubmit(({ grid }) => importMap(editor, dialogs, [new File([grid], "the pasted grid")], pastedGrid(editor, dialogs, grid)))}>
    <label for="pasted-grid">Copy the cells from a spreadsheet: one for each hex, with a terrain’s name or symbol.</label>
    <p class="quiet">${Object.entries(editor.view?.legend ?? {})
      .map(([symbol, { name }]) => `${name} (${symbol})`)
      .join(", ")}</p>
    <textarea id="pasted-grid" name="grid" rows="10" required .value=${text} placeholder=${"open\tforest\trock\nwater\topen\topen"}></textarea>
    <button class="button primary">Read it</button>
  </form>`,
});
