/** @import { Session } from "../session.js" */
/** @import { Tool } from "./tool.js" */
import { icon } from "../icons.js";
import { isReplay, pageData } from "../page.js";
import { html, nothing } from "../vendor/lit-html/lit-html.js";
import { Notes } from "./notes.js";
import { QueryTool } from "./query-tool.js";
import { WhatIfs } from "./what-if.js";

/** @typedef {{title: string, key: string, glyph: Parameters<typeof icon>[0], needs?: string[],
 *   make: (session: Session) => Tool | Promise<Tool>}} ToolButton */

/** @param {Session} session */
function overlays(session) {
  const subjects = session.selected ? [session.selected] : [];
  return new QueryTool(session, { tool: subjects.length ? "reach" : "threat", subjects });
}

/** @type {ToolButton} Most visits never edit, so its code is fetched when it is first picked. */
export const EDITOR = {
  title: "Edit",
  key: "e",
  glyph: "pencil",
  needs: ["host"],
  make: async (session) => new (await import("../editor/editor.js")).Editor(session),
};

/** @type {ToolButton[]} */
const TOOLS = [
  {
    title: "Why not?",
    key: "w",
    glyph: "question",
    make: (session) => new QueryTool(session, { tool: "why", subjects: [] }),
  },
  {
    title: "Ruler",
    key: "r",
    glyph: "ruler",
    make: (session) => new QueryTool(session, { tool: "ruler", subjects: [] }),
  },
  { title: "Overlays", key: "o", glyph: "layers", make: overlays },
  { title: "What if?", key: "i", glyph: "branch", make: (session) => new WhatIfs(session) },
  {
    title: "Notes",
    key: "m",
    glyph: "pin",
    needs: ["player", "host"],
    make: (session) => new Notes(session),
  },
  EDITOR,
];

/** @param {Session} session */
export const toolsFor = (session) =>
  isReplay || pageData.isTv ? [] : TOOLS.filter(({ needs }) => needs?.includes(session.me.role) ?? true);

/**
 * @param {Session} session
 * @param {ToolButton} button
 */
export async function toggleTool(session, { title, make }) {
  session.use(session.tool?.title === title ? null : await make(session));
}

/** @param {Session} session */
export function toolStrip(session) {
  if (isReplay) return nothing;
  return toolsFor(session).map(
    (button) => html`<button aria-pressed=${session.tool?.title === button.title}
      title="${button.title} (${button.key.toUpperCase()})" @click=${() => toggleTool(session, button)}>
      ${icon(button.glyph)}${button.title}
    </button>`,
  );
}
