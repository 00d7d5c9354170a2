/** @import { Dialogs, DialogContent } from "../panels/dialogs.js" */
/** @import { MapPreview, PreviewKind } from "../types.js" */
/** @import { Editor } from "./editor.js" */

import { pageData } from "../page.js";
import { onSubmit, onValue } from "../panels/parts.js";
import { live } from "../vendor/lit-html/directives/live.js";
import { html, nothing } from "../vendor/lit-html/lit-html.js";
import { mapPicture, ownColour } from "./map-preview.js";
import { fileButton, upload } from "./uploads.js";

/**
 * @typedef {object} MapChoices
 * @property {Record<string, string>} [terrain] By kind of tile: a symbol, or "" for what lies under it.
 * @property {string} [layout]
 * @property {string} [sheet]
 * @property {string[]} [without_layers]
 */

/**
 * Shows the board that a map would make, for the user to change, and then lays it.
 * @param {Editor} editor
 * @param {Dialogs} dialogs
 * @param {File[]} files The map, and any tilesets and templates that it names.
 * @param {DialogContent} [back] Where to return to if it is refused.
 * @param {MapChoices} [choices]
 */
export async function importMap(editor, dialogs, files, back, choices = {}) {
  /** @type {(route: string, sent: MapChoices, back?: DialogContent) => Promise<any>} */
  const send = (route, sent, back) =>
    upload(editor.session, dialogs, route, files, { fields: { choices: JSON.stringify(sent) }, back });
  /** @type {MapPreview | null} */
  const map = await send("map-preview", choices, back);
  if (!map) return;
  const legend = editor.view?.legend ?? {};
  const assigned = new Map(Object.entries(choices.terrain ?? {}));
  const symbolOf = (/** @type {PreviewKind} */ kind) =>
    assigned.get(kind.key) ?? kind.symbol ?? kind.likely ?? "";
  /** @type {(kind: number) => string | undefined} */
  const colourOf = (kind) => {
    const symbol = map.kinds[kind] && symbolOf(map.kinds[kind]);
    return symbol === "-" ? "transparent" : legend[symbol]?.colour;
  };
  /** @type {(changed: MapChoices, added?: File[]) => unknown} */
  const readAgain = (changed, added = []) =>
    importMap(editor, dialogs, [...files, ...added], topic, {
      ...choices,
      terrain: Object.fromEntries(assigned),
      ...changed,
    });
  const lay = async () => {
    const terrain = Object.fromEntries(map.kinds.map((kind) => [kind.key, symbolOf(kind)]));
    if (await send("map", { ...choices, terrain }, topic)) dialogs.close();
  };
  const covering = new Set(map.stacks.flatMap((stack) => stack.slice(0, -1)));
  /** @type {(kind: PreviewKind, index: number) => unknown} */
  const row = (kind, index) => {
    const { key, label, count, symbol, likely } = kind;
    const assign = onValue((chosen) => {
      assigned.set(key, chosen);
      dialogs.draw();
    });
    const options = Object.entries(legend).map(([own, { name }]) => [own, name]);
    if (covering.has(index)) options.unshift(["", "what is under it"]);
    return html`<tr class=${symbol === null ? "unknown" : ""}>
      <th scope="row"><i class="tile-colour" style="background: ${colourOf(index) ?? ownColour(index)}"></i>${label}${likely ? `: did you mean ${legend[likely].name}` : ""}</th>
      <td>${count}</td>
      <td>${menu(`Terrain for ${label}`, options, symbolOf(kind) || (covering.has(index) ? "" : "."), assign)}</td>
    </tr>`;
  };
  const rows = (/** @type {boolean} */ areKnown) =>
    map.kinds.map((kind, index) => (Boolean(kind.symbol) === areKnown ? row(kind, index) : nothing));
  const picture = mapPicture(map);
  /** @type {DialogContent} */
  const topic = {
    title: `A map of ${map.rows[0].length}×${map.rows.length} hexes`,
    content: () => html`
      ${picture(colourOf)}
      ${map.notes.map((note) => html`<p class="quiet">${note}</p>`)}
      ${missingFiles(map, (added) => readAgain({}, added))}
      ${readingChoices(map, readAgain)}
      <p>${map.kinds.every(({ symbol }) => symbol) ? "Every kind of tile was recognised." : "The kinds of tile with a question mark were not recognised. Pick what they become."}</p>
      <table class="differences tile-kinds">
        <thead><tr><th>Kind of tile</th><th>Hexes</th><th>Becomes</th></tr></thead>
        <tbody>${rows(false)}${rows(true)}</tbody>
      </table>
      <button class="button primary use-map" @click=${lay}>Use this map</button>
    `,
  };
  dialogs.open(topic);
}

/** @type {(label: string, options: string[][], chosen: string, change: (event: Event) => unknown) => unknown} */
const menu = (label, options, chosen, change) => html`<select aria-label=${label} @change=${change}>
  ${options.map(([value, words]) => html`<option value=${value} .selected=${live(value === chosen)}>${words}</option>`)}
</select>`;

/**
 * A browser chooses files from one folder at a time, and does not say which.
 * @param {MapPreview} map
 * @param {(files: File[]) => unknown} add
 */
function missingFiles({ missing_files: paths }, add) {
  const button = (/** @type {string} */ path) =>
    fileButton(`Choose ${path.replaceAll("../", "")}`, "", ([file]) => add([new File([file], path)]));
  return paths.length ? html`<div class="actions map-files">${paths.map(button)}</div>` : nothing;
}

/**
 * @param {MapPreview} map
 * @param {(changed: MapChoices) => unknown} readAgain
 */
function readingChoices({ sheets, sheet, layouts, drawn_layout, layers }, readAgain) {
  /** @type {(label: string, options: string[][], chosen: string, change: (chosen: string) => MapChoices) => unknown} */
  const choice = (label, options, chosen, change) =>
    options.length > 1
      ? html`<label><span>${label}</span>${menu(
          label,
          options,
          chosen,
          onValue((value) => readAgain(change(value))),
        )}</label>`
      : nothing;
  const toggle = (/** @type {string} */ toggled) => () =>
    readAgain({
      without_layers: layers.filter((it) => it.is_left_out !== (it.name === toggled)).map((it) => it.name),
    });
  const layerList = html`<fieldset><legend>Layers, from the top</legend>${layers.map(
    ({ name, is_hidden, is_left_out }) =>
      html`<label class="switch"><input type="checkbox" .checked=${live(!is_left_out)} @change=${toggle(name)} />${name}${is_hidden ? html`<small>hidden, so it only fills gaps</small>` : nothing}</label>`,
  )}</fieldset>`;
  const sheetNames = sheets.map((name) => [name, name]);
  const layoutNames = layouts.map((layout) => [layout, pageData.layouts[layout]]);
  return html`<div class="fields map-choices">
    ${choice("Sheet", sheetNames, sheet, (sheet) => ({ sheet, layout: undefined }))}
    ${choice("Hexes", layoutNames, drawn_layout, (layout) => ({ layout }))}
    ${layers.length > 1 ? layerList : nothing}
  </div>`;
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
