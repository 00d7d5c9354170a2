/** @import { Presenter } from "./types.js" */
/** @import { Session } from "./session.js" */
import { Probe } from "./tools/probe.js";

/** Shares this browser's selection and tool while it presents, and takes on the presenter's while it listens. */
export class Presenting {
  /** @type {Presenter | null} */
  presenter = null;
  #isMine = false;
  #told = "";
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
  }

  get isMine() {
    return this.#isMine;
  }

  get isListening() {
    return this.presenter !== null && this.presenter.seat !== this.#session.me.seat;
  }

  toggle() {
    this.#isMine = !this.#isMine;
    this.#told = "";
    if (this.#isMine) this.#session.viewpoint.rejoin();
    else this.#session.connection.ask("present", { pointing: null });
    this.#session.changed();
  }

  tell() {
    if (!this.#isMine) return;
    const { selected, tool, connection } = this.#session;
    const pointing = { selected, probe: tool instanceof Probe ? tool.query : null };
    if (JSON.stringify(pointing) === this.#told) return;
    this.#told = JSON.stringify(pointing);
    connection.ask("present", { pointing });
  }

  /** @param {Presenter | null} presenter */
  hear(presenter) {
    this.presenter = presenter;
    this.#isMine &&= presenter?.seat === this.#session.me.seat;
    this.follow();
    this.#session.changed();
  }

  follow() {
    const session = this.#session;
    if (!this.presenter || !this.isListening || session.isAlone) return;
    const { selected, probe } = this.presenter;
    session.select(selected);
    if (probe) session.use(new Probe(session, probe));
    else if (session.tool instanceof Probe) session.use(null);
  }
}
