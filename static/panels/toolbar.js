/** @import { Session } from "../session.js" */
import { icon } from "../icons.js";
import { html, nothing } from "../vendor/lit-html/lit-html.js";
import { automation } from "./questions.js";

/** @param {Session} session */
async function copyLink(session) {
  const isLocal = ["127.0.0.1", "localhost"].includes(location.hostname);
  const reach = isLocal ? "Any browser on this computer" : "Anyone on your network";
  try {
    await navigator.clipboard.writeText(location.href);
    session.notify({ text: `Link copied. ${reach} can open it to follow and play.` });
  } catch {
    session.notify({ text: `${reach} can follow and play at ${location.href}` });
  }
}

/** @param {Session} session */
export function toolbar(session) {
  const { scene, connected } = session;
  const canStart = scene?.timeline.can_start_turn;
  return html`
    <span class="quiet round">${scene ? `Round ${scene.round}` : ""}</span>
    <span class="presence quiet ${connected ? "online" : ""}" role="status">
      <span>${connected ? `${connected} connected · saved` : scene ? "Reconnecting…" : "Connecting…"}</span>
    </span>
    ${scene ? automation(session, scene) : nothing}
    <button class="button" aria-label="Undo" ?disabled=${!scene?.timeline.can_undo} @click=${() => session.undo()}>
      ${icon("undo")}<span class="optional">Undo</span>
    </button>
    <button class="button" aria-label="Share" @click=${() => copyLink(session)}>
      ${icon("link")}<span class="optional">Share</span>
    </button>
    <button class="button primary" ?disabled=${!canStart} @click=${() => session.startTurn()}
      title=${canStart || !scene ? nothing : "Step to the end of this turn first"}>Enemy turn</button>
  `;
}

/** @param {Session} session */
export function notice(session) {
  if (!session.notice) return nothing;
  const { text, offer } = session.notice;
  return html`<div>
    <p>${text}</p>
    ${offer ? html`<button class="button primary" @click=${offer.accept}>${offer.label}</button>` : nothing}
    <button class="button" aria-label="Dismiss" @click=${() => session.notify(null)}>${icon("close")}</button>
  </div>`;
}
