/** @import { Session } from "../session.js" */
/** @import { Dialogs } from "./dialogs.js" */
import { icon } from "../icons.js";
import { isReplay, pageData } from "../page.js";
import { html, nothing } from "../vendor/lit-html/lit-html.js";
import { tryAgain } from "./lesson.js";
import { log } from "./log.js";
import { menu } from "./menu.js";
import { peopleList } from "./people.js";
import { share } from "./share.js";

/** @param {Session} session */
function status({ scene, people, isTurnedAway }) {
  if (people.length) return html`${people.length}<span class="optional"> connected · saved</span>`;
  return isTurnedAway ? "Disconnected" : scene ? "Reconnecting…" : "Connecting…";
}

/** @param {Session} session The real table may be ready for the enemies while something else comes next here. */
function enemyTurn(session) {
  const { scene, canPlay, canStartTurn, stepsAlone } = session;
  const isPrimary = scene?.primary.does === "enemy-turn" && !stepsAlone && !scene.lesson?.is_asking;
  if (!scene || !canPlay || isPrimary || scene.lesson?.verdict) return nothing;
  return html`<button class="button optional" ?disabled=${!canStartTurn}
    @click=${() => session.startTurn()}>Enemy turn</button>`;
}

/**
 * @param {Session} session
 * @param {Dialogs} dialogs
 */
export function toolbar(session, dialogs) {
  const { scene, people, canPlay } = session;
  const timeline = canPlay && !session.isAlone ? scene?.timeline : undefined;
  const round = html`<span class="quiet round">${scene ? `Round ${scene.round}` : ""}</span>`;
  if (isReplay) return html`${round}<span class="chip replay">Replay</span>`;
  return html`
    ${round}
    <button class="presence quiet ${people.length ? "online" : ""}" title=${people.map(({ name }) => name).join(", ")}
      @click=${() => dialogs.open(peopleList(session))}>
      <span role="status">${status(session)}</span>
    </button>
    ${enemyTurn(session)}
    ${pageData.isTv ? html`<a class="quiet" href=${pageData.key}>Leave TV view</a>` : nothing}
    <button class="button ${scene?.lesson ? "optional" : ""}" aria-label="Undo" title="Undo" ?disabled=${!timeline?.can_undo} @click=${() => session.undo()}>
      ${icon("undo")}
    </button>
    <button class="button optional" aria-label="Redo" title="Redo" ?disabled=${!timeline?.can_redo}
      @click=${() => session.redo()}>${icon("redo")}</button>
    <button class="button optional" @click=${() => dialogs.open(log(session))}>Log</button>
    <button class="button optional" @click=${() => dialogs.open(share(session))}>Share</button>
    <button class="button on-short-screens" aria-label="Tools" aria-expanded=${session.showsTools}
      @click=${() => session.update({ showsTools: !session.showsTools })}>${icon("question")}</button>
    <button class="button" aria-label="Menu" popovertarget="menu">${icon("menu")}<span class="optional">Menu</span></button>
    ${scene ? menu(session, scene, dialogs) : nothing}
    ${scene?.lesson?.verdict && canPlay ? tryAgain(session) : nothing}
    ${scene && !canPlay ? html`<span class="chip">Watching</span>` : nothing}
  `;
}

/** @param {Session} session */
export function notice(session) {
  if (!session.notice) return nothing;
  const { text, offers = [] } = session.notice;
  return html`<div>
    <p>${text}</p>
    ${offers.map(({ label, accept }, index) => html`<button class="button ${index || offers.length > 2 ? "" : "primary"}" @click=${accept}>${label}</button>`)}
    <button class="button" aria-label="Dismiss" @click=${() => session.notify(null)}>${icon("close")}</button>
  </div>`;
}
