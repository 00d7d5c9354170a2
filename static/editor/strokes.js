/** @import { Mark, Spot } from "../types.js" */

/** More would not fit in one message. */
const MOST_AT_ONCE = 700;

/**
 * Gathers what a drag passes over, shows it, and hands it on when the drag ends. A tap is a short one.
 * @template T
 */
export class Gathering {
  /** @type {Map<string, T>} */
  #gathered = new Map();
  /** @type {T[]} Still shown, until the server has answered. */
  #sent = [];
  #how;

  /**
   * @param {{take: (spot: Spot, isTap: boolean) => T | undefined, marks: (all: T[]) => Mark[],
   *   send: (all: T[]) => Promise<unknown>, changed: () => void}} how
   */
  constructor(how) {
    this.#how = how;
  }

  get marks() {
    const all = [...this.#sent, ...this.#gathered.values()];
    return all.length ? this.#how.marks(all) : [];
  }

  /**
   * @param {Spot} spot
   * @param {boolean} [isTap]
   */
  reach(spot, isTap = false) {
    const found = this.#how.take(spot, isTap);
    if (found === undefined || this.#gathered.has(String(found))) return;
    this.#gathered.set(String(found), found);
    if (this.#gathered.size >= MOST_AT_ONCE) this.end(true);
    this.#how.changed();
  }

  /** @param {Spot} spot */
  tap(spot) {
    this.reach(spot, true);
    this.end(true);
  }

  /** @param {boolean} isWhole */
  async end(isWhole) {
    const all = isWhole ? [...this.#gathered.values()] : [];
    this.#gathered.clear();
    this.#sent = all;
    if (all.length) await this.#how.send(all);
    if (this.#sent === all) this.#sent = [];
    this.#how.changed();
  }
}

/**
 * @param {(hexes: string[]) => Promise<unknown>} send
 * @param {() => void} changed
 * @param {boolean} [takesGaps] Whether it also takes places where the board has no hex.
 * @returns {Gathering<string>}
 */
export const hexStroke = (send, changed, takesGaps = false) =>
  new Gathering({
    take: (spot) => (takesGaps ? spot.cell : spot.hex),
    marks: (hexes) => [{ kind: "outline", tone: "drop", hexes }],
    send,
    changed,
  });
