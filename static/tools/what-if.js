/** @import { Scene } from "../types.js" */
/** @import { Dialogs } from "../panels/dialogs.js" */
/** @import { Session } from "../session.js" */
import { icon } from "../icons.js";
import { comparison, everyOutcome, lineName } from "../panels/outcomes.js";
import { html, nothing } from "../vendor/lit-html/lit-html.js";

/** Starts what-ifs, and moves between them and the real game. */
export class WhatIfs {
  title = "What if?";
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
  }

  /**
   * @param {Scene} scene
   * @param {Dialogs} dialogs
   */
  panel(scene, dialogs) {
    const session = this.#session;
    const { before_turn } = scene.timeline;
    /** @param {number} [node] */
    const begin = async (node) => (await session.whatIf(node)) && session.use(null);
    const starts = html`
      <p class="quiet">Change anything and run it again. The real game stays as it is.</p>
      <div class="actions">
        ${before_turn === null ? nothing : html`<button class="button" @click=${() => begin(before_turn)}>Start before this turn</button>`}
        <button class="button" @click=${() => begin()}>Start from this step</button>
      </div>
    `;
    return html`
      ${session.canPlay ? starts : nothing}
      <ul class="lines">${scene.what_ifs.length ? [0, ...scene.what_ifs].map((line) => this.#listed(line, scene)) : nothing}</ul>
      <div class="actions row">
        ${scene.what_ifs.length ? html`<button class="button" @click=${() => dialogs.open(comparison(session, scene))}>Compare two</button>` : nothing}
        <button class="button" @click=${() => dialogs.open(everyOutcome(session))}>Every legal outcome</button>
      </div>
    `;
  }

  /**
   * @param {number} line
   * @param {Scene} scene
   */
  #listed(line, scene) {
    const session = this.#session;
    const [name, isCurrent] = [lineName(line), line === scene.line];
    /** @param {"switch" | "discard"} verb */
    const send = (verb) => {
      session.viewpoint.rejoin();
      session.command({ do: verb, line });
    };
    const discard = () =>
      session.notify({
        text: `Discard ${name.toLowerCase()} for good?`,
        offers: [{ label: "Discard", accept: () => send("discard") }],
      });
    return html`<li>
      <button class="entry ${isCurrent ? "acting" : ""}" ?disabled=${!session.canPlay} @click=${() => send("switch")}>
        <span>${name}</span> <small>${isCurrent ? "on the board" : ""}</small>
      </button>
      ${line && session.canPlay ? html`<button class="button" aria-label="Discard ${name}" @click=${discard}>${icon("close")}</button>` : nothing}
    </li>`;
  }
}
