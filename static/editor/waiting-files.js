/** @import { Dialogs, DialogContent } from "../panels/dialogs.js" */
/** @import { Editor } from "./editor.js" */
import { postToTable } from "../net/posting.js";
import { element } from "../page.js";
import { html, nothing } from "../vendor/lit-html/lit-html.js";
import { importMap } from "./map-import.js";
import { RosterImport } from "./roster-import.js";

/** @typedef {{file: string, paths: string[], sheet: string | null, is_roster: boolean, is_map: boolean}} Part A map, or one sheet. */

/**
 * Imports the maps and rosters with which the lobby started this table.
 * @param {Editor} editor
 * @param {Dialogs} dialogs
 */
export async function importWaitingFiles(editor, dialogs) {
  /** @type {[{parts?: Part[], files: Record<string, string>}, void]} */
  const [{ parts, files }] = await Promise.all([postToTable("waiting-files", [], {}), editor.refresh()]);
  if (!parts) return;
  /** @param {Part} part */
  const filesOf = ({ paths }) =>
    paths.map((path) => new File([Uint8Array.from(atob(files[path]), (it) => it.charCodeAt(0))], path));
  /** @param {Part} part */
  const asMap = (part) =>
    importMap(editor, dialogs, filesOf(part), part.sheet === null ? undefined : list, {
      sheet: part.sheet ?? "",
    });
  /** @param {Part} part */
  const asRoster = (part) =>
    new RosterImport(editor, dialogs, filesOf(part), () => asMap(part)).open({ sheet: part.sheet ?? "" });
  /** @type {(label: string, isLikely: boolean, read: () => unknown) => unknown} */
  const button = (label, isLikely, read) =>
    html`<button class="button ${isLikely ? "primary" : ""}" @click=${read}>${label}</button>`;
  /** @type {DialogContent} */
  const list = {
    title: "What should be imported?",
    content: () => html`<table class="differences waiting-files"><tbody>
        ${parts.map(
          (part) => html`<tr>
            <th scope="row">${part.sheet || part.file}${part.sheet ? html`<small>${part.file}</small>` : nothing}</th>
            <td>${button("As a map", part.is_map, () => asMap(part))}</td>
            <td>${part.sheet === null ? nothing : button("As a roster", part.is_roster, () => asRoster(part))}</td>
          </tr>`,
        )}
      </tbody></table>
      <button class="button" @click=${() => dialogs.close()}>Done</button>`,
  };
  if (parts.length === 1) return parts[0].is_roster ? asRoster(parts[0]) : asMap(parts[0]);
  // The list comes back after each import, until it is closed itself.
  element("dialog").addEventListener("close", function comeBack() {
    if (document.querySelector(".waiting-files")) this.removeEventListener("close", comeBack);
    else dialogs.open(list);
  });
  dialogs.open(list);
}
