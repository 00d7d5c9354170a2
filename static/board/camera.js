/** @import { Box, Point } from "../types.js" */

/** @typedef {{x: number, y: number, scale: number}} Pose A board point p is at p * scale + (x, y) on screen. */

const ZOOM_STEP = 1.3;
const CLOSEST = 3.5;
const CLOSEST_FIT = 1.6;
const KEY_HEIGHT = 30;
const EDGE_ROOM = 44;
const SPOTLIGHT_SPAN = 900;
const SMALLEST_READABLE = 0.34;
const READABLE = 0.6;
/** How far from its aim a finger lands, at worst. */
const FINGER_PX = 17;
const SETTLE_MS = 140;

/** @type {(value: number, least: number, most: number) => number} */
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

/**
 * Pans and zooms. Redrawing a large SVG is slow, so a gesture only moves a wrapper with a CSS transform,
 * and the SVG is redrawn when the gesture pauses.
 */
export class Camera {
  /** @type {Pose} */
  #pose = { x: 0, y: 0, scale: 1 };
  #drawnPose = this.#pose;
  /** @type {Box} */
  #bounds = { left: 0, top: 0, right: 1, bottom: 1 };
  #revealed = this.#bounds;
  #isFitted = true;
  #settleTimer = 0;
  #framing = "";
  /** Kept, as reading it in the middle of a draw would lay the page out twice. */
  #size;
  #frame;
  #lens;
  #redraw;

  /**
   * @param {HTMLElement} frame
   * @param {HTMLElement} lens
   * @param {(visible: Box, scale: number, isReframed: boolean) => void} redraw
   */
  constructor(frame, lens, redraw) {
    this.#frame = frame;
    this.#lens = lens;
    this.#redraw = redraw;
    const measure = () => ({ width: frame.clientWidth, height: frame.clientHeight });
    this.#size = measure();
    new ResizeObserver(() => {
      this.#size = measure();
      if (this.#isFitted) this.fit();
      else this.settle();
    }).observe(frame);
  }

  /**
   * @param {Box} bounds
   * @param {Box} revealed Without the rooms that are still hidden.
   */
  frameBoard(bounds, revealed) {
    const isReshaped = JSON.stringify([bounds, revealed]) !== JSON.stringify([this.#bounds, this.#revealed]);
    [this.#bounds, this.#revealed] = [bounds, revealed];
    if (isReshaped || this.#isFitted) this.fit();
    else this.settle();
  }

  /** Hidden rooms are left out where they would make the rest too small to read. */
  get #fitted() {
    const whole = this.#poseAround(this.#bounds);
    return whole.scale < SMALLEST_READABLE ? this.#poseAround(this.#revealed) : whole;
  }

  /** @param {Box} box */
  #poseAround({ left, top, right, bottom }) {
    const { width, height } = this.#size;
    const margin = clamp(Math.min(width, height) * 0.12 - 36, 4, 40);
    const above = height - Math.max(0, KEY_HEIGHT - margin);
    const room = Math.min((width - 2 * margin) / (right - left), (above - 2 * margin) / (bottom - top));
    const scale = clamp(room, 0.01, CLOSEST_FIT);
    return { x: (width - (left + right) * scale) / 2, y: (above - (top + bottom) * scale) / 2, scale };
  }

  fit() {
    this.#move(this.#fitted);
    this.#isFitted = true;
    this.settle();
  }

  /** @param {Point} client A point in the window. */
  toBoard(client) {
    const { left, top } = this.#frame.getBoundingClientRect();
    const { x, y, scale } = this.#pose;
    return { x: (client.x - left - x) / scale, y: (client.y - top - y) / scale };
  }

  /**
   * @param {number} right
   * @param {number} down
   */
  panBy(right, down) {
    this.#move({ ...this.#pose, x: this.#pose.x + right, y: this.#pose.y + down });
  }

  /**
   * @param {number} factor
   * @param {Point} [client] The point in the window that stays put; by default the board's middle.
   */
  zoomBy(factor, client) {
    const frame = this.#frame.getBoundingClientRect();
    const pivot = this.toBoard(client ?? { x: frame.x + frame.width / 2, y: frame.y + frame.height / 2 });
    const { x, y, scale: before } = this.#pose;
    const scale = clamp(before * factor, this.#poseAround(this.#bounds).scale / 2, CLOSEST);
    this.#move({ x: x + pivot.x * (before - scale), y: y + pivot.y * (before - scale), scale });
  }

  /**
   * Zooms in under a finger that could have been aimed at another point, and says whether it did.
   * @param {Point} client
   * @param {Point} other On the board.
   */
  closeInIfNear(client, other) {
    const [{ x, y }, { scale }] = [this.toBoard(client), this.#pose];
    const isNear = Math.hypot(x - other.x, y - other.y) * scale < FINGER_PX;
    if (isNear) this.zoomBy(READABLE / scale, client);
    return isNear;
  }

  zoomIn() {
    this.zoomBy(ZOOM_STEP);
  }

  zoomOut() {
    this.zoomBy(1 / ZOOM_STEP);
  }

  /**
   * @param {Point} point On the board. It is brought to the middle if it is out of view.
   * @param {boolean} closesIn Whether to zoom in on it, if the fitted board is too small to read.
   */
  reveal(point, closesIn) {
    if (closesIn && this.#isFitted && this.#pose.scale < SMALLEST_READABLE)
      return this.#centreOn(point, READABLE);
    const { x, y, scale } = this.#pose;
    const [across, down, margin] = [point.x * scale + x, point.y * scale + y, 24 * scale];
    const { width, height } = this.#size;
    if (across === clamp(across, margin, width - margin) && down === clamp(down, margin, height - margin))
      return;
    this.#centreOn(point, scale);
  }

  /** @param {Point} [point] Closes in on it if the whole board would be too small to read from afar. */
  spotlight(point) {
    const scale = this.#size.height / SPOTLIGHT_SPAN;
    if (!point || this.#fitted.scale >= scale) this.fit();
    else this.#centreOn(point, scale);
  }

  /**
   * @param {Point} point Near an edge it stays off the middle, so that the board still fills the view.
   * @param {number} scale
   */
  #centreOn(point, scale) {
    const { left, top, right, bottom } = this.#bounds;
    /** @type {(size: number, at: number, from: number, to: number) => number} */
    const offset = (size, at, from, to) => {
      const [least, most] = [size - EDGE_ROOM - to * scale, EDGE_ROOM - from * scale];
      return least < most ? clamp(size / 2 - at * scale, least, most) : (least + most) / 2;
    };
    const { width, height } = this.#size;
    this.#move({ x: offset(width, point.x, left, right), y: offset(height, point.y, top, bottom), scale });
    this.settle();
  }

  /** @param {Pose} pose Held back so that some of the board always stays in view. */
  #move({ x, y, scale }) {
    const { left, top, right, bottom } = this.#bounds;
    const { width, height } = this.#size;
    this.#pose = {
      x: clamp(x, width / 4 - right * scale, (3 * width) / 4 - left * scale),
      y: clamp(y, height / 4 - bottom * scale, (3 * height) / 4 - top * scale),
      scale,
    };
    this.#isFitted = false;
    const growth = scale / this.#drawnPose.scale;
    const shift = [this.#pose.x - this.#drawnPose.x * growth, this.#pose.y - this.#drawnPose.y * growth];
    this.#lens.style.transform = `translate(${shift[0]}px, ${shift[1]}px) scale(${growth})`;
    clearTimeout(this.#settleTimer);
    this.#settleTimer = setTimeout(() => this.settle(), SETTLE_MS);
  }

  settle() {
    clearTimeout(this.#settleTimer);
    const { x, y, scale } = this.#pose;
    const { width, height } = this.#size;
    // A new view box lays every token out again, which a mere pan can do without.
    const framing = `${width} ${height} ${scale}`;
    const isReframed = framing !== this.#framing;
    if (isReframed) [this.#framing, this.#drawnPose] = [framing, this.#pose];
    this.#frame.classList.toggle("is-fitted", this.#isFitted);
    const shift = [x - this.#drawnPose.x, y - this.#drawnPose.y].map(Math.round); // Whole pixels stay sharp.
    this.#lens.style.transform = `translate(${shift[0]}px, ${shift[1]}px)`;
    const visible = {
      left: -x / scale,
      top: -y / scale,
      right: (width - x) / scale,
      bottom: (height - y) / scale,
    };
    this.#redraw(visible, scale, isReframed);
  }
}
