/** @import { DialogContent } from "./dialogs.js" */
/** @import { Session } from "../session.js" */
import { lobbyUrl, pageData } from "../page.js";
import { html, nothing } from "../vendor/lit-html/lit-html.js";

/** @typedef {{links: Record<string, {key: string, link: string, qr: string}>, is_reachable: boolean}} Invitations */

const ROLES = [
  ["player", "Players", "Can step, move, answer and correct."],
  ["watcher", "Watchers", "Can look, and change nothing. Use it for a TV."],
  ["host", "Host", "Can also replace links, export and delete."],
];

/**
 * Plain HTTP has no clipboard API, so there the link is selected and copied the old way.
 * @param {MouseEvent} event
 */
async function copy({ currentTarget }) {
  const button = /** @type {HTMLElement} */ (currentTarget);
  const field = /** @type {HTMLInputElement} */ (button.closest("section")?.querySelector("input"));
  field.select();
  const copying = navigator.clipboard?.writeText(field.value).then(() => true);
  const isCopied = (await copying?.catch(() => false)) || document.execCommand("copy");
  button.toggleAttribute("data-copied", isCopied);
}

/**
 * @param {Invitations} invitations
 * @param {((role: string) => void) | null} replace Null for those who may not.
 */
function invitations({ links, is_reachable }, replace) {
  /** @param {string[]} words */
  const invitation = ([role, title, powers]) => html`<section class="invitation" aria-label=${title}>
    ${is_reachable && role !== "host" ? html`<img src=${links[role].qr} alt="QR code for ${title.toLowerCase()}" />` : nothing}
    <div>
      <h3>${title} <span class="quiet">${powers}</span></h3>
      <input readonly aria-label="Link for ${title.toLowerCase()}" .value=${links[role].link} />
      <div class="menu-row">
        <button class="button" @click=${copy}>Copy</button>
        ${role === "watcher" ? html`<a class="button" target="_blank" href="${links[role].key}?tv">Open as TV</a>` : nothing}
        ${replace ? html`<button class="button" @click=${() => confirm(`Replace the link for ${title.toLowerCase()}? Everyone who came in by it is shut out.`) && replace(role)}>Replace</button>` : nothing}
      </div>
    </div>
  </section>`;
  return html`
    ${
      is_reachable
        ? nothing
        : html`<p class="warning">These links work on this computer only. For phones, start with <code>hexplain serve --lan</code>.</p>`
    }
    ${ROLES.filter(([role]) => role in links).map(invitation)}
  `;
}

/**
 * @param {Session} session
 * @param {object} [request]
 */
async function fetchLinks(session, request) {
  const fetched = await session.connection.ask("share", { lobby: lobbyUrl.href, ...request });
  const ownKey = fetched.links?.[session.me.role].key;
  if (ownKey && ownKey !== pageData.key) {
    pageData.key = ownKey;
    history.replaceState(null, "", ownKey);
    fetch(ownKey, { method: "HEAD" }).catch(() => {}); // A visit is what puts a table in the lobby.
  }
  return fetched;
}

/**
 * @param {Session} session
 * @returns {DialogContent}
 */
export const share = (session) => ({
  title: "Share this table",
  load: (request) => fetchLinks(session, request),
  content: (fetched, reload) =>
    invitations(fetched, session.me.role === "host" ? (role) => reload({ replace: role }) : null),
});

/**
 * @param {Session} session
 * @returns {DialogContent}
 */
export function takeAway(session) {
  const node = session.scene?.step.node;
  /** @type {(label: string, file: string) => unknown} */
  const download = (label, file) =>
    html`<a class="button" href="${pageData.key}/${file}" download>${label}</a>`;
  return {
    title: "Take it away",
    load: () => fetchLinks(session),
    /** @param {Invitations} fetched */
    content: ({ links, is_reachable }) => html`
      <section class="takeaway">
        <h3>A link to this step <span class="quiet">${is_reachable ? "Whoever opens it can only watch." : "It works on this computer only."}</span></h3>
        <div class="field-row">
          <input readonly aria-label="Link to this step" .value=${`${links.watcher.link}?step=${node}`} />
          <button class="button" @click=${copy}>Copy</button>
        </div>
      </section>
      <section class="takeaway">
        <h3>This step <span class="quiet">The board, with its sentence and reasons.</span></h3>
        <div class="menu-row">${download("PNG picture", `step-${node}.png`)} ${download("SVG picture", `step-${node}.svg`)}</div>
      </section>
      <section class="takeaway">
        <h3>More than a step <span class="quiet">A replay is one file that steps in any browser, with no server.</span></h3>
        <div class="menu-row">
          ${download("This turn as Markdown", `turn-${node}.md`)} ${download("The game as a replay", `replay-${node}.html`)}
        </div>
      </section>
    `,
  };
}
