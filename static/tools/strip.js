/** @import { Session } from "../session.js" */
/** @import { Tool } from "./tool.js" */
import { icon } from "../icons.js";
import { isReplay, pageData } from "../page.js";
import { html, nothing } from "../vendor/lit-html/lit-html.js";
import { Notes } from "./notes.js";
import { Probe } from "./probe.js";
import { WhatIfs } from "./what-if.js";

/** @typedef {{title: string, key: string, glyph: Parameters<typeof icon>[0], needs?: string[],
 *   make: (session: Session) => Tool | Promise<Tool>}} Listing */

/** @param {Session} session */
function overlays(session) {
  const subjects = session.selected ? [session.selected] : [];
  return new Probe(session, { tool: subjects.length ? "reach" : "threat", subjects });
}

/** @type {Listing} Most visits never edit, so its code is fetched when it is first picked. */
export const EDITOR = {
  title: "Edit",
  key: "e",
  glyph: "pencil",
  needs: ["host"],
  make: async (session) => new (await import("../editor/editor.js")).Editor(session),
};

/** @type {Listing[]} */
const TOOLS = [
  {
    title: "Why not?",
    key: "w",
    glyph: "question",
    make: (session) => new Probe(session, { tool: "why", subjects: [] }),
  },
  {
    title: "Ruler",
    key: "r",
    glyph: "ruler",
    make: (session) => new Probe(session, { tool: "ruler", subjects: [] }),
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
 * @param {Listing} listing
 */
export async function toggleTool(session, { title, make }) {
  session.use(session.tool?.title === title ? null : await make(session));
}

/** @param {Session} session */
export function toolStrip(session) {
  if (isReplay) return nothing;
  return toolsFor(session).map(
    (listing) => html`<button aria-pressed=${session.tool?.title === listing.title}
      title="${listing.title} (${listing.key.toUpperCase()})" @click=${() => toggleTool(session, listing)}>
      ${icon(listing.glyph)}${listing.title}
    </button>`,
  );
}
