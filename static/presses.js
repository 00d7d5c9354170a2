/** @import { Scene } from "./types.js" */
/** @import { Session } from "./session.js" */

/** @type {Record<string, number>} How long a press stays on a step, so that its animation is seen. */
const PAUSE_MS = { move: 900, attack: 800, counter: 800, remove: 600, deploy: 500 };
const USUAL_PAUSE_MS = 350;
const TIME_TO_READ_MS = 1500;

/**
 * Carries out presses of the primary button. One press plays one enemy, pausing on each thing that it does.
 *
 * A press that comes early skips the pauses and then plays the next enemy, and the sentence that it hurried
 * past stays on screen. It never answers a question or begins a round, as nobody has seen those yet.
 */
export class Presses {
  /** @type {"steps" | "presses" | null} How this browser has been going through the turn, once it has begun to. */
  pace = null;
  /** @type {{node: number, texts: string[]}} The sentences hurried past on the way to a step. */
  hurriedPast = { node: -1, texts: [] };
  /** @type {{early: number, wake?: () => void} | null} The press being played. */
  #playing = null;
  #endedAt = -Infinity;
  #session;
  #step;

  /**
   * @param {Session} session
   * @param {(to: "next-action" | "press") => Promise<boolean>} step
   */
  constructor(session, step) {
    this.#session = session;
    this.#step = step;
  }

  get isPlaying() {
    return this.#playing !== null;
  }

  get #scene() {
    return /** @type {Scene} */ (this.#session.scene);
  }

  /** Whether it counted as an early press, which it does while another is being played. */
  pressEarly() {
    if (!this.#playing) return false;
    this.#playing.early++;
    this.#playing.wake?.();
    return true;
  }

  stop() {
    this.#playing = null;
  }

  playNext() {
    return this.play(() => this.#stepOn(performance.now() - this.#endedAt < TIME_TO_READ_MS));
  }

  /**
   * @param {() => Promise<boolean>} begin Takes the first step.
   * @param {boolean} playsOn Whether to go on from there to the end of what the enemy does.
   */
  async play(begin, playsOn = true) {
    /** @type {{early: number, wake?: () => void}} */
    const press = { early: 0 };
    this.#playing = press;
    this.pace = playsOn ? "presses" : null;
    let isGoing = await begin();
    while (isGoing && this.#playing === press && this.#scene.primary.does === "play") {
      const { step, timeline } = this.#scene;
      const isOver = timeline.ends_a_press || !playsOn;
      if (isOver && !press.early--) break;
      [playsOn, this.pace] = [true, "presses"];
      if (!isOver && !this.#isHurried)
        await new Promise((resolve) => {
          press.wake = () => resolve(null);
          setTimeout(resolve, PAUSE_MS[step.kind] ?? USUAL_PAUSE_MS);
        });
      // Someone else may have taken over in the pause.
      isGoing = this.#playing === press && this.#scene.step.node === step.node && (await this.#stepOn(true));
    }
    if (this.#playing === press) this.stop();
    this.#endedAt = performance.now();
    this.#session.changed();
  }

  get #isHurried() {
    return Boolean(this.#playing?.early) || matchMedia("(prefers-reduced-motion: reduce)").matches;
  }

  /** @param {boolean} keepsSentences */
  async #stepOn(keepsSentences) {
    const { node, instruction } = this.#scene.step;
    const kept = this.hurriedPast.node === node ? this.hurriedPast.texts : [];
    const texts = keepsSentences ? [...kept, ...(instruction ? [instruction.text] : [])] : [];
    const isDone = await this.#step(this.#isHurried ? "press" : "next-action");
    this.hurriedPast = { node: this.#scene.step.node, texts };
    this.#session.changed();
    return isDone;
  }
}
