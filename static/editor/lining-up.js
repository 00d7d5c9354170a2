/** @import { Underlay, Point, Scene, Spot } from "../types.js" */
/** @import { Session } from "../session.js" */
import { Geometry, nameOf } from "../board/geometry.js";
import { device } from "../device.js";
import { onValue } from "../panels/parts.js";
import { html, nothing } from "../vendor/lit-html/lit-html.js";

/** Two taps that are closer than this give no scale worth having. */
const SHORTEST_SPAN = 10;

/**
 * Moves, turns and scales a photo so that two of its points land on two others.
 * @param {Underlay} photo
 * @param {Point[]} from
 * @param {Point[]} to
 */
function carried({ x, y, width, height, turn }, from, to) {
  const [old, wanted] = [from, to].map(([one, other]) => ({ x: other.x - one.x, y: other.y - one.y }));
  const scale = Math.hypot(wanted.x, wanted.y) / Math.hypot(old.x, old.y);
  const angle = Math.atan2(wanted.y, wanted.x) - Math.atan2(old.y, old.x);
  const [across, down, cos, sin] = [
    x - from[0].x,
    y - from[0].y,
    scale * Math.cos(angle),
    scale * Math.sin(angle),
  ];
  return {
    x: to[0].x + across * cos - down * sin,
    y: to[0].y + across * sin + down * cos,
    width: width * scale,
    height: height * scale,
    turn: (turn + (angle * 180) / Math.PI) % 360,
  };
}

/** Lines a photo up with the grid, from where two hexes are on the photo. */
export class LiningUp {
  /** @type {Point[]} */
  #tapped = [];
  #hexes;
  #session;
  #done;

  /**
   * @param {Session} session
   * @param {Scene} scene
   * @param {() => void} done
   */
  constructor(session, { board }, done) {
    const { columns, rows } = new Geometry(board, 0);
    this.#hexes = ["A1", nameOf({ column: columns - 1, row: rows - 1 })];
    this.#session = session;
    this.#done = done;
  }

  /** @param {Spot} spot */
  async tap({ point }) {
    const { scene } = this.#session;
    if (!scene?.photo) return this.#done();
    const geometry = new Geometry(scene.board, device.quarterTurns);
    const [name, [first]] = [this.#hexes[this.#tapped.length], this.#tapped];
    const here = geometry.unturned(point);
    if (!/^[A-Z]{1,2}\d{1,3}$/.test(name) || (first && name === this.#hexes[0]))
      return this.#session.notify({ text: "Name two different hexes, like A1 and M9." });
    if (first && Math.hypot(here.x - first.x, here.y - first.y) < SHORTEST_SPAN) return;
    this.#tapped.push(here);
    this.#session.changed();
    if (!first) return;
    const centres = this.#hexes.map((hex) => geometry.unturned(geometry.centre(hex)));
    this.#done();
    await this.#session.command({ do: "move-photo", place: carried(scene.photo, this.#tapped, centres) });
  }

  draw() {
    const index = this.#tapped.length;
    const rename = onValue((name) => {
      this.#hexes[index] = name.trim().toUpperCase();
    });
    return html`
      <h3>${index ? "Now the second hex" : "Line up the photo"}</h3>
      <p>On the photo, tap the middle of the ${index ? "bottom right" : "top left"} hex, or name another and tap that.</p>
      <div class="field-row">
        <label>That hex is <input .value=${this.#hexes[index] ?? ""} maxlength="5" @input=${rename} /></label>
        <button class="button" @click=${this.#done}>Cancel</button>
      </div>
      ${index ? nothing : html`<p class="quiet">Two hexes far apart work best. You can zoom in first.</p>`}
    `;
  }
}
