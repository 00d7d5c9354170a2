/** @import { Destination, Details, Reply, Scene } from "../types.js" */
/** @import { Listeners } from "./connection.js" */
import { pageData } from "../page.js";
import { patched } from "./patch.js";

/** @typedef {{scene: Scene, details: Record<string, Details>}} Frame */

/** @type {Reply} */
const ONLY_A_REPLAY = { ok: false, code: "forbidden", error: "This is a replay, so it cannot be changed." };

/** Stands in for the server in a replay file, which holds every step's scene. */
export class Recording {
  /** @type {Frame[]} */
  #frames = [];
  #opensAt;

  /** @param {Listeners} listeners */
  constructor(listeners) {
    const { frames = [], opens_at = 0 } = pageData.recording ?? {};
    for (const changes of frames)
      this.#frames.push(patched(this.#frames.at(-1) ?? /** @type {Frame} */ ({}), changes));
    this.#opensAt = opens_at;
    queueMicrotask(() => listeners.scene(this.#frames[opens_at].scene));
  }

  async send() {
    return ONLY_A_REPLAY;
  }

  /**
   * @param {string} event
   * @param {{node?: number | null, to?: Destination, subject?: string}} message
   * @returns {Promise<any>}
   */
  async ask(event, { node, to, subject = "" } = {}) {
    const found = this.#frames.findIndex(({ scene }) => scene.step.node === node);
    const index = found < 0 ? this.#opensAt : found;
    if (event === "inspect") return { ok: true, details: this.#frames[index].details[subject] ?? null };
    if (event !== "peek") return ONLY_A_REPLAY;
    const wanted = Math.min(Math.max(0, this.#indexOf(to, index)), this.#frames.length - 1);
    return { ok: true, scene: this.#frames[wanted].scene };
  }

  /**
   * @param {Destination | undefined} to
   * @param {number} index
   */
  #indexOf(to, index) {
    const { number, count } = this.#frames[index].scene.timeline;
    if (typeof to === "number") return index + to - number;
    const last = number === count ? Infinity : count - number;
    /** @type {Record<string, number>} */
    const by = { start: -index, first: 1 - number, previous: -1, last, now: 0 };
    return index + (by[to ?? "now"] ?? 1);
  }
}
