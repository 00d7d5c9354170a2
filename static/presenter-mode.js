/** @import { Presenter } from "./types.js" */
/** @import { Session } from "./session.js" */
import { QueryTool } from "./tools/query-tool.js";

/** Shares this browser's selection and tool while it presents, and takes on the presenter's while it follows. */
export class PresenterMode {
  /** @type {Presenter | null} */
  presenter = null;
  #isMine = false;
  #shared = "";
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
  }

  get isMine() {
    return this.#isMine;
  }

  get isFollowing() {
    return this.presenter !== null && this.presenter.seat !== this.#session.me.seat;
  }

  toggle() {
    this.#isMine = !this.#isMine;
    this.#shared = "";
    if (this.#isMine) this.#session.viewpoint.rejoin();
    else this.#session.connection.ask("present", { pointing: null });
    this.#session.changed();
  }

  share() {
    if (!this.#isMine) return;
    const { selected, tool, connection } = this.#session;
    const pointing = { selected, query: tool instanceof QueryTool ? tool.query : null };
    if (JSON.stringify(pointing) === this.#shared) return;
    this.#shared = JSON.stringify(pointing);
    connection.ask("present", { pointing });
  }

  /** @param {Presenter | null} presenter */
  receive(presenter) {
    this.presenter = presenter;
    this.#isMine &&= presenter?.seat === this.#session.me.seat;
    this.follow();
    this.#session.changed();
  }

  follow() {
    const session = this.#session;
    if (!this.presenter || !this.isFollowing || session.isAlone) return;
    const { selected, query } = this.presenter;
    session.select(selected);
    if (query) session.use(new QueryTool(session, query));
    else if (session.tool instanceof QueryTool) session.use(null);
  }
}
