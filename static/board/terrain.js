/** @import { Box, Point, Underlay, Terrain } from "../types.js" */
/** @import { Cell, Geometry } from "./geometry.js" */
import { art, photoUrl } from "../page.js";
import { repeat } from "../vendor/lit-html/directives/repeat.js";
import { svg } from "../vendor/lit-html/lit-html.js";
import { coordinates, isInside, nameOf, sideBetween } from "./geometry.js";

const CHUNK = 16;
const NAME_RISE = 23;
const SMALLEST_WITH_NAMES = 0.33;
/** Text is slow to lay out, and more names than this are too small to read anyway. */
const MOST_NAMES = 600;

/** A square of hexes, with one merged path for each kind of terrain in it. */
class Chunk {
  /**
   * @param {Geometry} geometry
   * @param {Cell} first
   */
  constructor(geometry, first) {
    this.geometry = geometry;
    this.first = first;
    this.box = geometry.boxAround(first, { column: first.column + CHUNK - 1, row: first.row + CHUNK - 1 });
  }

  *#hexes() {
    for (let column = this.first.column; column < this.first.column + CHUNK; column++) {
      for (let row = this.first.row; row < this.first.row + CHUNK; row++) {
        const cell = { column, row };
        const terrain = this.geometry.terrainOfCell(cell);
        if (terrain) yield { cell, terrain, centre: this.geometry.centreOfCell(cell) };
      }
    }
  }

  #mergePaths() {
    const hexagon = this.geometry.hexagon();
    /** @type {Map<Terrain, {terrain: Terrain, hexes: string, glyphs: string}>} */
    const merged = new Map();
    for (const { terrain, centre } of this.#hexes()) {
      const paths = merged.get(terrain) ?? { terrain, hexes: "", glyphs: "" };
      paths.hexes += `M${coordinates(centre)}${hexagon}`;
      if (terrain.glyph) paths.glyphs += `M${coordinates(centre)}${art.glyphs[terrain.glyph].path}`;
      merged.set(terrain, paths);
    }
    return [...merged.values()];
  }

  /** @param {Box} box */
  hexesIn(box) {
    return [...this.#hexes()].filter(({ centre }) => isInside(centre, box));
  }

  draw() {
    const paths = this.#mergePaths();
    return svg`<g>
      ${paths.map(({ terrain, hexes }) => svg`<path class="ground ${terrain.glyph ? "" : "bare"}" fill=${terrain.colour} d=${hexes} />`)}
      ${paths
        .filter(({ glyphs }) => glyphs)
        .map(
          ({ terrain, glyphs }) =>
            svg`<path class="glyph ${art.glyphs[terrain.glyph].filled ? "solid" : ""}" color=${terrain.colour} d=${glyphs} />`,
        )}
    </g>`;
  }
}

/**
 * @param {Box} box
 * @param {number} by
 */
const grown = ({ left, top, right, bottom }, by) => ({
  left: left - by,
  top: top - by,
  right: right + by,
  bottom: bottom + by,
});

/** @param {Box} visible Half a screen beyond it is drawn too, so that a pan has something to show. */
export const surroundings = (visible) =>
  grown(visible, Math.max(visible.right - visible.left, visible.bottom - visible.top) / 2);

/** @param {Box} visible What stands on a hex just beyond it can reach into it. */
export const withOverhang = (visible) => grown(visible, 2 * art.radius);

/**
 * A token would half hide its hex's name, so the name is painted out. The terrain itself is left alone.
 * @param {{id: string, at: string}[]} tokens
 * @param {Geometry} geometry
 */
export const nameCovers = (tokens, geometry) =>
  repeat(
    tokens,
    ({ id }) => id,
    ({ at }) => {
      const { x, y } = geometry.centre(at);
      return svg`<rect x=${x - 16} y=${y - NAME_RISE - 6.5} width="32" height="14" fill=${geometry.terrain(at)?.colour} />`;
    },
  );

/**
 * @param {Underlay} photo
 * @param {Point[]} pins
 * @param {number} quarterTurns
 */
export const drawPhoto = ({ id, x, y, width, height, turn }, pins, quarterTurns) =>
  svg`<g transform="rotate(${90 * quarterTurns})">
    <image href=${photoUrl(id)} x=${-width / 2} y=${-height / 2} width=${width} height=${height}
      transform="translate(${x} ${y}) rotate(${turn})" />
    ${pins.map((pin) => svg`<circle class="pin" cx=${pin.x} cy=${pin.y} r="8" />`)}
  </g>`;

export class TerrainLayer {
  /** @type {Chunk[]} */
  #chunks = [];
  /** @type {Map<Chunk, unknown>} */
  #drawn = new Map();
  #walls;

  /** @param {Geometry} geometry */
  constructor(geometry) {
    for (let column = 0; column < geometry.columns; column += CHUNK) {
      for (let row = 0; row < geometry.rows; row += CHUNK)
        this.#chunks.push(new Chunk(geometry, { column, row }));
    }
    this.#walls = geometry.board.walls
      .map(([one, other]) => sideBetween(geometry.centre(one), geometry.centre(other)))
      .join("");
  }

  /** @param {Box} area A chunk stays once it is drawn, so following a unit about the board changes no terrain. */
  draw(area) {
    for (const chunk of this.#chunksIn(area))
      if (!this.#drawn.has(chunk)) this.#drawn.set(chunk, chunk.draw());
    return svg`
      ${[...this.#drawn.values()]}
      <path class="wall" d=${this.#walls} /><path class="wall-top" d=${this.#walls} />`;
  }

  /**
   * @param {Box} visible
   * @param {number} scale
   */
  names(visible, scale) {
    const box = grown(visible, art.radius);
    const hexes =
      scale < SMALLEST_WITH_NAMES ? [] : this.#chunksIn(box).flatMap((chunk) => chunk.hexesIn(box));
    return repeat(
      hexes.length > MOST_NAMES ? [] : hexes,
      ({ cell }) => nameOf(cell),
      ({ cell, centre, terrain }) =>
        svg`<text class="hex-name" color=${terrain.colour} x=${centre.x} y=${centre.y - NAME_RISE}>${nameOf(cell)}</text>`,
    );
  }

  /** @param {Box} area */
  #chunksIn({ left, top, right, bottom }) {
    return this.#chunks.filter(
      ({ box }) => box.right > left && box.left < right && box.bottom > top && box.top < bottom,
    );
  }
}
