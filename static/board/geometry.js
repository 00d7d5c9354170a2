/** @import { Board, Box, Point, Spot } from "../types.js" */
import { art } from "../page.js";

/** @typedef {{column: number, row: number}} Cell */

const RADIUS = art.radius;
const PITCH = RADIUS * Math.sqrt(3);
const NO_HEX = "-";
const HIDDEN = " ";

/** @type {(column: number) => string} */
const letters = (column) =>
  (column >= 26 ? letters(Math.floor(column / 26) - 1) : "") + String.fromCharCode(65 + (column % 26));

/** @param {Cell} cell */
export const nameOf = ({ column, row }) => `${letters(column)}${row + 1}`;

/** @param {string} name */
function cellOf(name) {
  const digitsAt = name.search(/\d/);
  const column = [...name.slice(0, digitsAt)].reduce(
    (sum, letter) => sum * 26 + letter.charCodeAt(0) - 64,
    0,
  );
  return { column: column - 1, row: Number(name.slice(digitsAt)) - 1 };
}

/** @param {Point} point */
export const coordinates = ({ x, y }) => `${x.toFixed(1)} ${y.toFixed(1)}`;

/**
 * The side that two neighbours share, from their centres.
 * @param {Point} one
 * @param {Point} other
 */
export function sideBetween(one, other) {
  const along = { x: (other.y - one.y) / Math.sqrt(3), y: (one.x - other.x) / Math.sqrt(3) };
  const start = { x: (one.x + other.x - along.x) / 2, y: (one.y + other.y - along.y) / 2 };
  return `M${coordinates(start)}l${coordinates(along)}`;
}

/** @type {(point: Point, quarterTurns: number) => Point} */
const rotated = ({ x, y }, quarterTurns) =>
  quarterTurns ? rotated({ x: -y, y: x }, quarterTurns - 1) : { x, y };

/** @type {(point: Point, box: Box) => boolean} */
export const isInside = ({ x, y }, { left, top, right, bottom }) =>
  x > left && x < right && y > top && y < bottom;

/** Where a board's hexes are drawn. */
export class Geometry {
  /**
   * @param {Board} board
   * @param {number} quarterTurns Clockwise. Only the hexes turn: names, glyphs and tokens stay upright.
   */
  constructor(board, quarterTurns) {
    this.board = board;
    this.quarterTurns = quarterTurns;
    this.symbols = board.rows.map((row) => [...row]);
    this.rows = this.symbols.length;
    this.columns = this.symbols[0].length;
    this.isFlatTopped = board.layout.endsWith("q");
    this.looksFlatTopped = this.isFlatTopped === (quarterTurns % 2 === 0);
    this.shiftedParity = board.layout.startsWith("odd") ? 1 : 0;
    this.bounds = this.boxAround({ column: 0, row: 0 }, { column: this.columns - 1, row: this.rows - 1 });
  }

  /** @param {Cell} cell */
  centreOfCell({ column, row }) {
    const [across, along] = this.isFlatTopped ? [column, row] : [row, column];
    const shift = Math.abs(across % 2) === this.shiftedParity ? 0.5 : 0;
    return this.#turned(1.5 * RADIUS * across, PITCH * (along + shift));
  }

  /** @param {string} name */
  centre(name) {
    return this.centreOfCell(cellOf(name));
  }

  /**
   * A pointy-topped board is a flat-topped one with its axes swapped.
   * @param {number} across
   * @param {number} along
   */
  #turned(across, along) {
    return rotated(this.isFlatTopped ? { x: across, y: along } : { x: along, y: across }, this.quarterTurns);
  }

  /**
   * @param {Cell} first
   * @param {Cell} last
   * @returns {Box}
   */
  boxAround(first, last) {
    /** @type {(cell: Cell) => number[]} */
    const axes = ({ column, row }) => (this.isFlatTopped ? [column, row] : [row, column]);
    const [[firstAcross, firstAlong], [lastAcross, lastAlong]] = [axes(first), axes(last)];
    const start = this.#turned(RADIUS * (1.5 * firstAcross - 1), PITCH * (firstAlong - 0.5));
    const end = this.#turned(RADIUS * (1.5 * lastAcross + 1), PITCH * (lastAlong + 1));
    const [xs, ys] = [
      [start.x, end.x],
      [start.y, end.y],
    ];
    return { left: Math.min(...xs), top: Math.min(...ys), right: Math.max(...xs), bottom: Math.max(...ys) };
  }

  /** @param {string[]} marked Hexes that count even if they are hidden, such as those of doors. */
  boxAroundTheRevealed(marked) {
    const cells = this.symbols.flatMap((symbols, row) => {
      const isRevealed = symbols.map((symbol) => symbol !== HIDDEN && symbol !== NO_HEX);
      return [isRevealed.indexOf(true), isRevealed.lastIndexOf(true)].map((column) => ({ column, row }));
    });
    const found = [...cells.filter(({ column }) => column >= 0), ...marked.map(cellOf)];
    if (!found.length || !(HIDDEN in this.board.legend)) return this.bounds;
    const [columns, rows] = [found.map(({ column }) => column), found.map(({ row }) => row)];
    return this.boxAround(
      { column: Math.min(...columns), row: Math.min(...rows) },
      { column: Math.max(...columns), row: Math.max(...rows) },
    );
  }

  /** @param {Cell} cell */
  terrainOfCell({ column, row }) {
    const symbol = this.symbols[row]?.[column] ?? NO_HEX;
    return symbol === NO_HEX ? undefined : this.board.legend[symbol];
  }

  /** @param {string} name */
  terrain(name) {
    return this.terrainOfCell(cellOf(name));
  }

  /** @param {Point} point Where it would be if this device had not rotated the board. */
  unturned(point) {
    return rotated(point, 4 - this.quarterTurns);
  }

  /**
   * The cell one column or row on, as the screen shows them, held within the grid.
   * @param {string} name
   * @param {Point} step
   */
  stepped(name, step) {
    const [{ column, row }, { x, y }] = [cellOf(name), this.unturned(step)];
    /** @type {(place: number, count: number) => number} */
    const within = (place, count) => Math.max(0, Math.min(place, count - 1));
    return nameOf({ column: within(column + x, this.columns), row: within(row + y, this.rows) });
  }

  /** @param {Point} point The cells around it, the nearest first. */
  #cellsNear(point) {
    const { x, y } = this.unturned(point);
    const [wide, tall] = this.isFlatTopped ? [1.5 * RADIUS, PITCH] : [PITCH, 1.5 * RADIUS];
    const [column, row] = [Math.round(x / wide), Math.round(y / tall)];
    const around = [-1, 0, 1].flatMap((i) => [-1, 0, 1].map((j) => ({ column: column + i, row: row + j })));
    const gaps = around.map((cell) => {
      const centre = this.centreOfCell(cell);
      return { cell, gap: (centre.x - point.x) ** 2 + (centre.y - point.y) ** 2 };
    });
    return gaps.sort((one, other) => one.gap - other.gap).map(({ cell }) => cell);
  }

  /**
   * @param {Point} point
   * @returns {Spot}
   */
  spotAt(point) {
    const [nearest, next] = this.#cellsNear(point);
    const [hex, cell] = [this.terrainOfCell(nearest), this.symbols[nearest.row]?.[nearest.column]].map(
      (it) => it && nameOf(nearest),
    );
    if (!hex || !this.terrainOfCell(next)) return { point, hex, cell };
    const [one, other] = [this.centreOfCell(nearest), this.centreOfCell(next)];
    const gap = Math.hypot((one.x + other.x) / 2 - point.x, (one.y + other.y) / 2 - point.y);
    return { point, hex, cell, side: { hexes: [hex, nameOf(next)].sort(), gap } };
  }

  /**
   * A hexagon in relative path commands, to follow a move to its centre.
   * @param {number} size 1 fills the hex.
   */
  hexagon(size = 1) {
    const [side, half] = [RADIUS * size, (PITCH * size) / 2];
    const strokes = [
      [-side, 0],
      [side / 2, -half],
      [side, 0],
      [side / 2, half],
      [-side / 2, half],
      [-side, 0],
    ];
    return `m${strokes.map(([across, along]) => coordinates(this.#turned(across, along))).join(" ")}z`;
  }

  /**
   * One path for many hexes.
   * @param {string[]} names
   * @param {number} [size]
   */
  hexagons(names, size) {
    const shape = this.hexagon(size);
    return names.map((name) => `M${coordinates(this.centre(name))}${shape}`).join("");
  }

  /**
   * The sides that part some hexes from all others.
   * @param {string[]} names
   */
  border(names) {
    const centres = names.map((name) => this.centre(name));
    /** @type {(point: Point) => string} Centres lie on a lattice, so rounding tells them apart. */
    const keyOf = ({ x, y }) => {
      const [across, along] = this.looksFlatTopped ? [x, y] : [y, x];
      return `${Math.round(across / (1.5 * RADIUS))} ${Math.round(along / (PITCH / 2))}`;
    };
    const inside = new Set(centres.map(keyOf));
    const turns = [0, 1, 2, 3, 4, 5].map((side) => ((side + (this.looksFlatTopped ? 0.5 : 0)) * Math.PI) / 3);
    const sides = centres.flatMap((centre) =>
      turns
        .map((turn) => ({ x: centre.x + PITCH * Math.cos(turn), y: centre.y + PITCH * Math.sin(turn) }))
        .filter((beyond) => !inside.has(keyOf(beyond)))
        .map((beyond) => sideBetween(centre, beyond)),
    );
    return sides.join("");
  }
}
