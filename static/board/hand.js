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
  /** @type {string | undefined} */
  #tapped;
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

  /** The token that a tap on a hex would move: one that was just tapped itself. */
  get poised() {
    const { selected, canPlay } = this.#session;
    return canPlay && this.#tapped === selected ? this.#token(selected) : undefined;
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
    const { scene, selected, details, canPlay } = this.#session;
    const { poised } = this;
    const option = canPlay && scene?.step.question?.options.find((option) => option.at === hex);
    const occupant = this.#token(subject) ?? scene?.tokens.find((token) => token.at === hex);
    const isInReach = details?.marks.some(({ tone, hexes }) => tone === "reach" && hexes.includes(hex ?? ""));
    const picked = occupant?.id ?? subject ?? (hex ? `hex:${hex}` : null);
    this.hovered = hex;
    this.#tapped = occupant?.id;
    if (option) this.#session.answer(option.value);
    else if (poised && hex && !occupant && (!subject || isInReach))
      this.#session.run("move", [poised.id, hex]);
    else this.#session.select(picked === selected && (poised || !occupant) ? null : picked);
  }

  /**
   * @param {string} unit
   * @param {Point} at
   */
  drag(unit, at) {
    const { point, hex } = this.#surface.locate(at);
    if (this.#session.selected !== unit) this.#session.select(unit);
    this.#tapped = undefined;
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
      await this.#session.run(action?.procedure ?? "move", action?.arguments ?? [unit, hex]);
    }
    if (this.held === held) this.held = null;
    this.#surface.redraw();
  }

  /** @param {string | null | undefined} unit */
  #token(unit) {
    return this.#session.scene?.tokens.find(({ id }) => id === unit);
  }
}
