/** @import { Scene } from "../types.js" */
/** @import { Dialogs } from "./dialogs.js" */
/** @import { Session } from "../session.js" */
import { isReplay } from "../page.js";
import { html, nothing } from "../vendor/lit-html/lit-html.js";
import { comparison, lineName } from "./outcomes.js";

/** @type {(label: string, act: () => unknown) => unknown} */
const button = (label, act) => html`<button class="button" @click=${act}>${label}</button>`;

/**
 * Says so whenever the board is not simply showing the real game to everyone.
 * @param {Session} session
 * @param {Scene} scene
 * @param {Dialogs} dialogs
 */
export function banner(session, scene, dialogs) {
  const { presenterMode, viewpoint } = session;
  if (isReplay) return nothing;
  if (session.isAlone)
    return html`<div><p>You are looking around alone${scene.is_what_if ? html`, in <b>a what-if</b>` : nothing}.</p><button class="button rejoin" @click=${() => viewpoint.rejoin()}>Rejoin</button></div>`;
  return html`
    ${
      scene.line
        ? html`<div class="what-if">
          <p><b>${lineName(scene.line)}</b><span class="optional"> · the real game is untouched</span></p>
          ${button("Compare", () => dialogs.open(comparison(session, scene)))}
          ${session.canPlay ? button("Back to the real game", () => session.command({ do: "switch", line: 0 })) : nothing}
        </div>`
        : nothing
    }
    ${presenterMode.isMine ? html`<div><p>You are presenting.</p>${button("Stop presenting", () => presenterMode.toggle())}</div>` : nothing}
    ${
      presenterMode.isFollowing
        ? html`<div><p><b>${presenterMode.presenter?.name}</b> is presenting.</p>${button("Look around alone", () => viewpoint.lookAlone())}</div>`
        : nothing
    }
  `;
}
