/** @import { EditorView, Spot, Terrain } from "../types.js" */
/** @import { Editor } from "./editor.js" */
import { describeTerrain } from "../board/overlay.js";
import { art } from "../page.js";
import { html, nothing, svg } from "../vendor/lit-html/lit-html.js";
import { Gathering, hexStroke } from "./strokes.js";

const [WALL, NO_WALL, NO_HEX] = ["wall", "no wall", "-"];
const HEXAGON = "M-36 0l18-31h36l18 31-18 31h-36z";
/** A drag takes a side only when it passes its middle, or it would take every side that it came near. */
const NEAR_A_SIDE = 11;

/**
 * @param {string} label
 * @param {unknown} drawing
 * @param {boolean} isInHand
 * @param {() => void} pick
 */
export const brushButton = (label, drawing, isInHand, pick) => html`
  <button class="brush" aria-pressed=${isInHand} @click=${pick}>
    <svg viewBox="-38 -33 76 66" aria-hidden="true">${drawing}</svg><span>${label}</span>
  </button>
`;

export const emptyHex = svg`<path class="gap" d=${HEXAGON} />`;

/** @param {Pick<Terrain, "colour" | "glyph">} terrain */
export const tile = ({ colour, glyph }) => svg`<path class="ground" fill=${colour} d=${HEXAGON} />
  ${glyph ? svg`<path class="glyph ${art.glyphs[glyph].filled ? "solid" : ""}" color=${colour} d="M0-3${art.glyphs[glyph].path}" />` : nothing}`;

/** Paints terrain and thin walls. */
export class TerrainTab {
  #brush = "f";
  #editor;
  #painting;
  #walling;

  /** @param {Editor} editor */
  constructor(editor) {
    const { session } = editor;
    this.#editor = editor;
    this.#painting = hexStroke(
      (hexes) => session.command({ do: "paint", symbol: this.#brush, hexes }),
      session.changed,
      true,
    );
    /** @type {Gathering<string[]>} */
    this.#walling = new Gathering({
      take: ({ side }, isTap) => (side && (isTap || side.gap < NEAR_A_SIDE) ? side.hexes : undefined),
      marks: (sides) => sides.map((hexes) => ({ kind: "wall", tone: "blocker", hexes })),
      send: (sides) => session.command({ do: "walls", sides, is_up: this.#brush === WALL }),
      changed: session.changed,
    });
  }

  get stroke() {
    return this.#brush === WALL || this.#brush === NO_WALL ? this.#walling : this.#painting;
  }

  get marks() {
    return this.stroke.marks;
  }

  /** @param {Spot} spot */
  tap(spot) {
    this.stroke.tap(spot);
  }

  /** @param {EditorView} view */
  draw({ legend, sections }) {
    /** @type {(brush: string, label: string, drawing: unknown) => unknown} */
    const button = (brush, label, drawing) =>
      brushButton(label, drawing, brush === this.#brush, () => {
        this.#brush = brush;
        this.#editor.session.changed();
      });
    const terrain = legend[this.#brush];
    const own = sections.find(({ path }) => path[0] === "terrain");
    const advice = terrain
      ? `Tap or drag to paint: ${this.#brush === NO_HEX ? "a gap in the board" : describeTerrain(terrain)}.`
      : "Tap a side of a hex, or drag along several.";
    return html`
      <div class="brushes paints">
        ${Object.entries(legend).map(([symbol, it]) => button(symbol, it.name, symbol === NO_HEX ? emptyHex : tile(it)))}
        ${button(WALL, "thin wall", svg`${emptyHex}<path class="wall" d="M18-31 36 0 18 31" />`)}
        ${button(NO_WALL, "remove wall", svg`${emptyHex}<path class="wall gone" d="M18-31 36 0 18 31" />`)}
      </div>
      <p class="quiet">${advice} Pan with ${matchMedia("(pointer: coarse)").matches ? "two fingers" : "the middle button, or Shift and the arrow keys"}.</p>
      <button class="button" @click=${() => own && this.#editor.addAndOpen(own, { do: "add-entry", path: own.path, label: own.fresh[0] })}>
        New terrain
      </button>
    `;
  }
}
