/** @import { Session } from "../session.js" */
import { icon } from "../icons.js";
import { element } from "../page.js";
import { html, render } from "../vendor/lit-html/lit-html.js";

/**
 * @typedef {object} DialogContent
 * @property {string} title
 * @property {(fetched: any, reload: (request?: object) => void) => unknown} content
 * @property {(request?: object) => Promise<any>} [load]
 * @property {boolean} [followsScene] Whether to load it again when the table changes.
 * @property {boolean} [isWide]
 */

/** The page's one dialog. What it shows is fetched when it opens, and never broadcast. */
export class Dialogs {
  #dialog = /** @type {HTMLDialogElement} */ (element("dialog"));
  /** @type {DialogContent | undefined} */
  #shown;
  /** @type {{ok: boolean, code?: string, error?: string} | undefined} */
  #fetched;
  /** @type {unknown} */
  #fetchedFor;
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    this.#dialog.addEventListener("click", ({ target, detail }) => {
      // The second click of a double click on what opened it lands on the backdrop.
      if (target === this.#dialog && detail < 2) this.close();
    });
  }

  /** @param {DialogContent} shown */
  open(shown) {
    this.#shown = shown;
    this.#fetched = shown.load ? undefined : { ok: true };
    this.#dialog.classList.toggle("broad", shown.isWide === true);
    this.#load();
    this.#paint(shown);
    if (!this.#dialog.open) this.#dialog.showModal();
    this.#session.changed();
  }

  close() {
    this.#dialog.close();
  }

  /** @param {object} [request] */
  async #load(request) {
    const shown = this.#shown;
    this.#fetchedFor = this.#session.scene;
    const fetched = await shown?.load?.(request);
    if (shown === this.#shown && fetched) this.#fetched = fetched;
    this.#session.changed();
  }

  draw() {
    if (!this.#dialog.open || !this.#shown) return;
    const isDue = this.#shown.followsScene || this.#fetched?.code === "offline";
    if (isDue && this.#fetchedFor !== this.#session.scene) this.#load();
    this.#paint(this.#shown);
  }

  /** @param {DialogContent} shown */
  #paint({ title, content }) {
    const fetched = this.#fetched;
    render(
      html`<div>
        <header>
          <h2 id="dialog-title">${title}</h2>
          <button class="button" aria-label="Close" @click=${() => this.close()}>${icon("close")}</button>
        </header>
        ${fetched?.ok ? content(fetched, (request) => this.#load(request)) : html`<p>${fetched?.error ?? "One moment…"}</p>`}
      </div>`,
      this.#dialog,
    );
  }
}
