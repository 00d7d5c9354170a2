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
export function invitations({ links, is_reachable }, replace) {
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
