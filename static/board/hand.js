/** @import { Point } from "../types.js" */
/** @import { Session } from "../session.js" */

/**
 * @typedef {object} Surface
 * @property {(client: Point) => {point: Point, hex: string | undefined}} locate
 * @property {() => void} redraw
 */

/** What the user's taps and drags on the board mean. */
export class Hand {
  /** @type {{unit: string, point: Point} | null} A token that is being dragged, or awaits the server's word. */
  held = null;
  /** @type {string | undefined} */
  hovered;
  #session;
  #surface;

  /**
   * @param {Session} session
   * @param {Surface} surface
   */
  constructor(session, surface) {
    this.#session = session;
    this.#surface = surface;
  }

  /** @param {Point | null} at */
  hover(at) {
    const hex = at ? this.#surface.locate(at).hex : undefined;
    if (hex === this.hovered) return;
    this.hovered = hex;
    this.#surface.redraw();
  }

  /**
   * @param {string | undefined} subject
   * @param {Point} at
   */
  tap(subject, at) {
    const { hex } = this.#surface.locate(at);
    const { scene, selected, details } = this.#session;
    const mover = this.#token(selected);
    const reach = details?.marks.find(({ tone }) => tone === "reach" && details.subject === selected);
    const option = scene?.step.question?.options.find((option) => option.at === hex);
    this.hovered = hex;
    if (option) {
      this.#session.answer(option.value);
    } else if (mover && hex && hex !== mover.at && reach?.hexes.includes(hex)) {
      this.#session.run(mover.drag, [mover.id, hex]);
    } else {
      this.#session.select(subject ?? null);
    }
  }

  /**
   * @param {string} unit
   * @param {Point} at
   */
  drag(unit, at) {
    const { point, hex } = this.#surface.locate(at);
    if (this.#session.selected !== unit) this.#session.select(unit);
    this.held = { unit, point };
    this.hovered = hex;
    this.#surface.redraw();
  }

  /**
   * @param {string} unit
   * @param {Point | null} at
   */
  async drop(unit, at) {
    const [token, hex, held] = [this.#token(unit), at && this.#surface.locate(at).hex, this.held];
    if (token && hex && hex !== token.at) {
      const details = await this.#session.inspect(unit);
      const action = details?.unit.widgets
        .flatMap(({ actions }) => actions ?? [])
        .find(({ at }) => at === hex);
      await this.#session.run(action?.procedure ?? token.drag, action?.arguments ?? [unit, hex]);
    }
    if (this.held === held) this.held = null;
    this.#surface.redraw();
  }

  /** @param {string | null} unit */
  #token(unit) {
    return this.#session.scene?.tokens.find(({ id }) => id === unit);
  }
}
