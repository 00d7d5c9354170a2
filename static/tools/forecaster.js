/** @import { Explanation } from "../types.js" */
/** @import { Session } from "../session.js" */

const SETTLE_MS = 70;

/** What the enemies would do next. The server drops an older forecast when it is asked for a newer one. */
export class Forecaster {
  /** @type {Explanation | null} */
  explanation = null;
  /** @type {{unit?: string, at?: string, title?: string} | null} What the forecast on show supposes. */
  supposing = null;
  /** @type {{unit?: string, at?: string} | null} */
  #wanted = null;
  #ticket = 0;
  #timer = 0;
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
  }

  /** @param {{unit?: string, at?: string}} supposing With neither, the board as it stands. */
  ask(supposing) {
    const ticket = ++this.#ticket;
    this.#wanted = supposing;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(
      () => this.#session.askAboutStep("forecast", { ticket, ...supposing }),
      SETTLE_MS,
    );
  }

  /** @param {{ticket: number, explanation?: Explanation, error?: string}} reply */
  receive({ ticket, explanation, error = "" }) {
    if (ticket !== this.#ticket) return;
    this.explanation = explanation ?? { text: error, marks: [], rule: null };
    this.supposing = this.#wanted;
    this.#session.changed();
  }

  /**
   * In place of a forecast.
   * @param {string} title
   * @param {string} text
   */
  showInstead(title, text) {
    this.stop();
    [this.explanation, this.supposing] = [{ text, marks: [], rule: null }, { title }];
    this.#session.changed();
  }

  stop() {
    this.#ticket++;
    clearTimeout(this.#timer);
    if (!this.explanation) return;
    this.explanation = this.supposing = null;
    this.#session.changed();
  }
}
