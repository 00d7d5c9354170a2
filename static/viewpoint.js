/** @import { Destination, Scene } from "./types.js" */
/** @import { Session } from "./session.js" */

/** Which step this browser shows: the table's, or one that it has gone to alone. */
export class Viewpoint {
  /** @type {number | null} Null while it follows the table. */
  node = linkedStep();
  /** @type {Scene | undefined} */
  #shared;
  /** @type {Promise<unknown>} */
  #lastPeek = Promise.resolve();
  #rejoinings = 0;
  #session;
  #show;

  /**
   * @param {Session} session
   * @param {(scene: Scene) => void} show
   */
  constructor(session, show) {
    this.#session = session;
    this.#show = show;
  }

  /** The table's name, which an earlier step may not have had. */
  get title() {
    return this.#shared?.title;
  }

  /** @param {Scene} scene */
  tableShows(scene) {
    this.#shared = scene;
    if (this.node === null) this.#show(scene);
    else this.lookAlone();
  }

  /** @param {Destination} [to] With none, it stays on its step. */
  lookAlone(to) {
    const rejoinings = this.#rejoinings;
    this.#lastPeek = this.#lastPeek.then(async () => {
      const { scene, error, code } = await this.#session.askAboutStep("peek", { to });
      if (rejoinings !== this.#rejoinings) return;
      if (scene) {
        this.node = scene.step.node;
        return this.#show(scene);
      }
      if (!this.#session.scene) this.rejoin();
      this.#session.playback.stop();
      this.#session.notify({ text: error, whenBack: code === "offline" ? "" : undefined });
    });
    return this.#lastPeek;
  }

  rejoin() {
    if (this.node === null) return;
    this.node = null;
    this.#rejoinings++;
    if (linkedStep() !== null) history.replaceState(null, "", location.pathname);
    if (this.#shared) this.#show(this.#shared);
    this.#session.presenterMode.follow();
  }

  /** Whether it now follows the table, which it does anyway if both are on one step. */
  rejoinIfLevel() {
    if (this.node === this.#shared?.step.node) this.rejoin();
    return this.node === null;
  }
}

function linkedStep() {
  const step = new URLSearchParams(location.search).get("step") ?? "";
  return /^\d{1,9}$/.test(step) ? Number(step) : null;
}
