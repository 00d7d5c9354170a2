const PAUSE_MS = 1700;
const PAUSE_FOR_BOARD_CHANGES_MS = 3200;

/** Takes a step, waits, and takes the next. */
export class Playback {
  isPlaying = false;
  #timer = 0;
  #step;

  /** @param {(onlyChanges: boolean) => Promise<unknown>} step */
  constructor(step) {
    this.#step = step;
  }

  /** @param {boolean} onlyChanges Then each pause is long enough to move a miniature. */
  async play(onlyChanges) {
    this.isPlaying = true;
    await this.#step(onlyChanges);
    clearTimeout(this.#timer);
    if (!this.isPlaying) return;
    this.#timer = setTimeout(
      () => this.play(onlyChanges),
      onlyChanges ? PAUSE_FOR_BOARD_CHANGES_MS : PAUSE_MS,
    );
  }

  stop() {
    clearTimeout(this.#timer);
    this.isPlaying = false;
  }
}
