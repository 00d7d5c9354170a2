/** @import { BoardView } from "./board/view.js" */
/** @import { Dialogs, DialogContent } from "./panels/dialogs.js" */
/** @import { Session } from "./session.js" */
import { element } from "./page.js";
import { toggleTool, toolsFor } from "./tools/strip.js";
import { html } from "./vendor/lit-html/lit-html.js";

/**
 * `keys` are as `event.key` has them, after any "Ctrl+" and, for arrows, "Shift+".
 * @typedef {{does: string, shown?: string[], keys: Record<string, () => unknown>, isOnBoard?: boolean,
 *   repeats?: boolean}} Shortcut Most act once, however long the key is held.
 */

const PAN = 70;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @type {(prefix: string, act: (right: number, down: number) => unknown) => Shortcut["keys"]} */
const arrows = (prefix, act) =>
  Object.fromEntries(
    Object.entries(ARROWS).map(([key, [right, down]]) => [prefix + key, () => act(right, down)]),
  );

/**
 * The one list, which both answers the keys and fills their dialog.
 * @param {Session} session
 * @param {BoardView} board
 * @param {Dialogs} dialogs
 * @returns {Shortcut[]}
 */
function shortcuts(session, { camera, cursor }, dialogs) {
  const [next, previous, tap] = [() => session.go("next"), () => session.go("previous"), () => cursor.tap()];
  const letGo = () =>
    session.notice ? session.notify(null) : session.tool ? session.use(null) : session.select(null);
  const zoomIn = () => camera.zoomIn();
  /** @type {Shortcut[]} */
  const all = [
    {
      does: "Move the hex cursor",
      shown: ["←", "↑", "→", "↓"],
      keys: arrows("", (x, y) => cursor.move(x, y)),
      repeats: true,
      isOnBoard: true,
    },
    {
      does: "Cursor to the previous or next unit",
      keys: { "[": () => cursor.jump(-1), "]": () => cursor.jump(1) },
      repeats: true,
    },
    {
      does: "Tap at the cursor: pick a unit, move it, answer",
      shown: ["Enter"],
      keys: { Enter: tap, " ": tap },
      isOnBoard: true,
    },
    {
      does: "The primary button",
      shown: ["Ctrl+Enter"],
      keys: { "Ctrl+Enter": () => element("primary").querySelector("button")?.click() },
    },
    { does: "Next step", shown: ["N"], keys: { n: next, PageDown: next }, repeats: true },
    { does: "Previous step", shown: ["P"], keys: { p: previous, PageUp: previous }, repeats: true },
    { does: "First or last step", keys: { f: () => session.go("first"), l: () => session.go("last") } },
    { does: "Start of the game", shown: ["Home"], keys: { Home: () => session.go("start") } },
    ...toolsFor(session).map((tool) => ({
      does: tool.title,
      keys: { [tool.key]: () => toggleTool(session, tool) },
    })),
    {
      does: "Undo or redo",
      shown: ["Ctrl+Z", "Ctrl+Shift+Z"],
      keys: { "Ctrl+z": () => session.undo(), "Ctrl+Shift+z": () => session.redo() },
      repeats: true,
    },
    {
      does: "Pan",
      shown: ["Shift+arrows"],
      keys: arrows("Shift+", (x, y) => camera.panBy(-PAN * x, -PAN * y)),
      repeats: true,
      isOnBoard: true,
    },
    {
      does: "Zoom in, zoom out, fit",
      shown: ["+", "−", "0"],
      keys: { "+": zoomIn, "=": zoomIn, "-": () => camera.zoomOut(), 0: () => camera.fit() },
      repeats: true,
    },
    { does: "Close, or let go", shown: ["Esc"], keys: { Escape: letGo } },
    { does: "These keys", keys: { "?": () => dialogs.open(keyList(all)) } },
  ];
  return all;
}

/**
 * @param {Shortcut[]} all
 * @returns {DialogContent}
 */
function keyList(all) {
  /** @param {Shortcut} shortcut */
  const row = ({ does, keys, shown = Object.keys(keys).map((key) => key.toUpperCase()) }) =>
    html`<li><span>${shown.map((key) => html`<kbd>${key}</kbd> `)}</span> ${does}</li>`;
  return { title: "Keys", content: () => html`<ul class="listing keys">${all.map(row)}</ul>` };
}

/** @param {KeyboardEvent} event */
function nameOfKey({ key, ctrlKey, metaKey, shiftKey }) {
  const hasControl = ctrlKey || metaKey;
  const shift = shiftKey && (hasControl || key in ARROWS) ? "Shift+" : "";
  return `${hasControl ? "Ctrl+" : ""}${shift}${key.length === 1 ? key.toLowerCase() : key}`;
}

/**
 * @param {Session} session
 * @param {BoardView} board
 * @param {Dialogs} dialogs
 */
export function listenForKeys(session, board, dialogs) {
  addEventListener("keydown", (event) => {
    const [target, name] = [/** @type {Element} */ (event.target), nameOfKey(event)];
    const takesKeys = `input:not([type=range]), textarea${name.startsWith("Ctrl+") ? "" : ", select"}`;
    const isBusy = target.matches(takesKeys) || document.querySelector("dialog[open]");
    if (event.altKey || isBusy || (name === "Escape" && document.querySelector(":popover-open"))) return;
    const shortcut = shortcuts(session, board, dialogs).find(({ keys }) => name in keys);
    const hasOwnUse = target.closest(
      event.key in ARROWS ? "input, .panel-area, .explanation" : "button, a, input, summary",
    );
    if (!shortcut || (shortcut.isOnBoard && hasOwnUse) || (name === "Home" && target.matches("input")))
      return;
    event.preventDefault();
    if (shortcut.repeats || !event.repeat) shortcut.keys[name]();
  });
  element("board").addEventListener("blur", () => board.cursor.hide());
}

export const showKeys = () =>
  document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "?", bubbles: true }));
