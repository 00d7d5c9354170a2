/** @import { Point, Scene, Spot } from "../types.js" */
/** @import { Session } from "../session.js" */
import { Geometry, nameOf } from "../board/geometry.js";
import { device } from "../device.js";
import { postToTable } from "../net/posting.js";
import { onValue } from "../panels/parts.js";
import { live } from "../vendor/lit-html/directives/live.js";
import { html } from "../vendor/lit-html/lit-html.js";

/** Each with the way that it lies from the middle. */
const CORNERS = [
  { words: "top left", x: -1, y: -1 },
  { words: "top right", x: 1, y: -1 },
  { words: "bottom right", x: 1, y: 1 },
  { words: "bottom left", x: -1, y: 1 },
];
/** A tap that is closer than this to the last is the same one twice. */
const SHORTEST_SPAN = 10;

/** @param {Geometry} geometry The hex nearest to each corner, as the board need not be a rectangle. */
function cornerHexes(geometry) {
  const cells = geometry.symbols
    .flatMap((symbols, row) => symbols.map((_, column) => ({ column, row })))
    .filter((cell) => geometry.terrainOfCell(cell));
  return CORNERS.map(({ x, y }) => {
    /** @param {{column: number, row: number}} cell */
    const reach = ({ column, row }) => x * column + y * row;
    const nearest = cells.toSorted((one, other) => reach(other) - reach(one))[0];
    return nearest ? nameOf(nearest) : "";
  });
}

/** Lines a photo up with the grid, from where four hexes are on the photo. */
export class LiningUp {
  /** @type {Point[]} */
  tapped = [];
  #hexes;
  #session;
  #done;

  /**
   * @param {Session} session
   * @param {Scene} scene
   * @param {() => void} done
   */
  constructor(session, { board }, done) {
    this.#hexes = cornerHexes(new Geometry(board, 0));
    this.#session = session;
    this.#done = done;
  }

  /** @param {Spot} spot */
  async tap({ point }) {
    const [session, { scene }, index] = [this.#session, this.#session, this.tapped.length];
    if (!scene?.photo) return this.#done();
    const geometry = new Geometry(scene.board, device.quarterTurns);
    const [name, last, here] = [this.#hexes[index], this.tapped.at(-1), geometry.unturned(point)];
    if (index === CORNERS.length || (last && Math.hypot(here.x - last.x, here.y - last.y) < SHORTEST_SPAN))
      return;
    if (!/^[A-Z]{1,2}\d{1,3}$/.test(name) || !geometry.terrain(name) || this.#hexes.indexOf(name) < index)
      return session.notify({ text: "Name a hex of this board that you have not used yet, like A1." });
    this.tapped.push(here);
    session.changed();
    if (this.tapped.length === CORNERS.length) await this.#send();
  }

  async #send() {
    const corners = Object.fromEntries(this.tapped.map(({ x, y }, index) => [this.#hexes[index], [x, y]]));
    const fields = { who: this.#session.me.name, corners: JSON.stringify(corners) };
    const reply = await postToTable("photo-corners", [], fields);
    if (reply.ok) return this.#done();
    this.tapped = [];
    this.#session.notify({ text: reply.faults.join(" ") });
  }

  draw() {
    const index = this.tapped.length;
    if (index === CORNERS.length) return html`<h3>Lining the photo up…</h3>`;
    const rename = onValue((name) => {
      this.#hexes[index] = name.trim().toUpperCase();
    });
    const back = () => {
      this.tapped.pop();
      this.#session.changed();
    };
    return html`
      <h3>Line up the photo <span class="quiet">Corner ${index + 1} of ${CORNERS.length}</span></h3>
      <p>On the photo, tap the middle of the ${CORNERS[index].words} hex, or name another and tap that.</p>
      <div class="field-row">
        <label>That hex is <input .value=${live(this.#hexes[index])} maxlength="5" @input=${rename} /></label>
        <button class="button" ?disabled=${!index} @click=${back}>Back</button>
        <button class="button" @click=${this.#done}>Cancel</button>
      </div>
      <p class="quiet">The photo may be taken at a slant. You can zoom in before each tap.</p>
    `;
  }
}
