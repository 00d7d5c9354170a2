/** @import { Session } from "../session.js" */
/** @import { Camera } from "./camera.js" */
/** @import { Geometry } from "./geometry.js" */
/** @import { BoardInput } from "./input.js" */
import { element } from "../page.js";
import { describeTerrain } from "./overlay.js";

/** The keyboard's pointer: a ring on one hex, which says what is there and can tap it. */
export class Cursor {
  isShown = false;
  /** @type {string | undefined} */
  hex;
  #session;
  #input;
  #camera;
  #geometry;

  /**
   * @param {Session} session
   * @param {BoardInput} input
   * @param {Camera} camera
   * @param {() => Geometry | undefined} geometry
   */
  constructor(session, input, camera, geometry) {
    this.#session = session;
    this.#input = input;
    this.#camera = camera;
    this.#geometry = geometry;
  }

  get #tokens() {
    return this.#session.scene?.tokens ?? [];
  }

  /**
   * The first press only shows where it is.
   * @param {number} right
   * @param {number} down
   */
  move(right, down) {
    const start = this.#tokens.find(({ id }) => id === this.#session.details?.subject) ?? this.#tokens[0];
    const from = this.hex ?? start?.at ?? "A1";
    this.#put(this.#geometry()?.stepped(from, this.isShown ? { x: right, y: down } : { x: 0, y: 0 }) ?? from);
  }

  /** @param {number} by */
  jump(by) {
    const hexes = [...new Set(this.#tokens.map(({ at }) => at))];
    const index = hexes.indexOf(this.hex ?? "");
    const to = hexes.at(index < 0 ? Math.min(0, by) : (index + by) % hexes.length);
    if (to) this.#put(to);
  }

  tap() {
    const [geometry, { hex }] = [this.#geometry(), this];
    if (!geometry || !hex || !this.isShown) return;
    const marker = this.#session.scene?.markers.find(({ at }) => at === hex);
    this.#input.touch(geometry.spotAt(geometry.centre(hex)), marker?.id);
  }

  hide() {
    this.isShown = false;
    this.#session.changed();
  }

  /** @param {string} hex */
  #put(hex) {
    const [geometry, { scene }] = [this.#geometry(), this.#session];
    if (!geometry || !scene) return;
    element("board").focus();
    [this.hex, this.isShown] = [hex, true];
    this.#input.pointAt(hex);
    this.#camera.reveal(geometry.centre(hex), false);
    const pieces = [...scene.tokens, ...scene.markers]
      .filter(({ at }) => at === hex)
      .map(({ label }) => label);
    const terrain = geometry.terrain(hex);
    element("cursor-says").textContent = [hex, ...pieces, terrain ? describeTerrain(terrain) : "no hex"].join(
      ", ",
    );
    this.#session.changed();
  }
}
