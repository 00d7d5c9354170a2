/** @import { Camera } from "./board/camera.js" */
/** @import { Session } from "./session.js" */

import { toggleTool, toolsFor } from "./tools/strip.js";

const PAN = 70;

/**
 * @param {Session} session
 * @param {Camera} camera
 */
export function listenForKeys(session, camera) {
  /** @type {Record<string, () => void>} */
  const anywhere = {
    n: () => session.go("next"),
    p: () => session.go("previous"),
    PageDown: () => session.go("next"),
    PageUp: () => session.go("previous"),
    "+": () => camera.zoomIn(),
    "=": () => camera.zoomIn(),
    "-": () => camera.zoomOut(),
    0: () => camera.fit(),
    Escape: () =>
      session.notice ? session.notify(null) : session.tool ? session.use(null) : session.select(null),
  };
  /** @type {Record<string, () => void>} */
  const arrows = {
    ArrowLeft: () => camera.panBy(PAN, 0),
    ArrowRight: () => camera.panBy(-PAN, 0),
    ArrowUp: () => camera.panBy(0, PAN),
    ArrowDown: () => camera.panBy(0, -PAN),
  };
  addEventListener("keydown", (event) => {
    const target = /** @type {Element} */ (event.target);
    const isBusy =
      target.matches("input:not([type=range]), select, textarea") || document.querySelector("dialog[open]");
    if (event.altKey || isBusy || (event.key === "Escape" && document.querySelector(":popover-open"))) return;
    if (event.ctrlKey || event.metaKey) {
      if (event.key.toLowerCase() === "z") event.shiftKey ? session.redo() : session.undo();
      return;
    }
    const hasOwnArrows = target.closest("input, .sheet");
    const tool = toolsFor(session).find(({ key }) => key === event.key);
    if (tool) return toggleTool(session, tool);
    const action = anywhere[event.key] ?? (hasOwnArrows ? undefined : arrows[event.key]);
    if (!action) return;
    event.preventDefault();
    action();
  });
}
