/** @import { Session } from "../session.js" */
/** @import { Invitations } from "./share.js" */
import { icon } from "../icons.js";
import { element, lobbyUrl, pageData } from "../page.js";
import { html, nothing, render } from "../vendor/lit-html/lit-html.js";
import { invitations } from "./share.js";

/** @typedef {"people" | "log" | "share"} Topic */
/** @typedef {{who: string, text: string, is_ruling: boolean}} LogEntry */

const TITLES = { people: "At this table", log: "Log", share: "Share this table" };

/** @param {Session} session */
function people(session) {
  /** @param {SubmitEvent} event */
  const rename = (event) => {
    event.preventDefault();
    session.rename(String(new FormData(/** @type {HTMLFormElement} */ (event.target)).get("name")));
  };
  return html`
    <ul class="listing">
      ${session.people.map(({ name, role }) => html`<li><b>${name}</b> <span class="chip">${role}</span></li>`)}
    </ul>
    <form class="field-row" @submit=${rename}>
      <label>Your name <input name="name" maxlength="30" required value=${session.me.name} /></label>
      <button class="button">Save</button>
    </form>
  `;
}

/** @param {LogEntry[]} entries */
const log = (entries) => html`
  <ol class="listing">
    ${entries.map(
      ({ who, text, is_ruling }) =>
        html`<li><b>${who}</b> <span>${is_ruling ? html`<span class="chip ruling">ruling</span>` : nothing} ${text}</span></li>`,
    )}
  </ol>
  <p class="quiet">${entries.length ? "The latest is first." : "Nobody has done anything yet."}</p>
`;

/** The page's one dialog. What it shows is fetched when it opens, and never broadcast. */
export class Dialogs {
  #dialog = /** @type {HTMLDialogElement} */ (element("dialog"));
  /** @type {Topic} */
  #topic = "people";
  /** @type {{entries?: LogEntry[], error?: string} & Partial<Invitations>} */
  #fetched = {};
  /** @type {unknown} */
  #fetchedFor;
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    this.#dialog.addEventListener("click", ({ target }) => target === this.#dialog && this.#dialog.close());
  }

  /** @param {Topic} topic */
  open(topic) {
    this.#topic = topic;
    this.#fetched = {};
    this.#fetchedFor = undefined;
    this.#dialog.showModal();
    this.draw();
  }

  /** @param {object} [request] */
  async #fetch(request) {
    const topic = this.#topic;
    const fetched = await this.#session.connection.ask(topic, { lobby: lobbyUrl.href, ...request });
    const ownKey = fetched.links?.[this.#session.me.role].key;
    if (ownKey && ownKey !== pageData.key) {
      pageData.key = ownKey;
      history.replaceState(null, "", ownKey);
      fetch(ownKey, { method: "HEAD" }).catch(() => {}); // A visit is what puts a table in the lobby.
    }
    if (topic === this.#topic) this.#fetched = fetched;
    this.draw();
  }

  draw() {
    if (!this.#dialog.open) return;
    const wanted = this.#topic === "log" ? this.#session.scene : this.#topic;
    if (this.#topic !== "people" && wanted !== this.#fetchedFor) this.#fetch();
    this.#fetchedFor = wanted;
    render(
      html`<div>
        <header>
          <h2 id="dialog-title">${TITLES[this.#topic]}</h2>
          <button class="button" aria-label="Close" @click=${() => this.#dialog.close()}>${icon("close")}</button>
        </header>
        ${this.#content()}
      </div>`,
      this.#dialog,
    );
  }

  #content() {
    const { entries, links, is_reachable = false, error } = this.#fetched;
    if (this.#topic === "people") return people(this.#session);
    if (entries) return log(entries);
    const replace =
      this.#session.me.role === "host"
        ? (/** @type {string} */ role) => this.#fetch({ replace: role })
        : null;
    return links ? invitations({ links, is_reachable }, replace) : html`<p>${error}</p>`;
  }
}
