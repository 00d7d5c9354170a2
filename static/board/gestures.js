/** @import { Point } from "../types.js" */
/** @import { Camera } from "./camera.js" */

/**
 * Points are in the window.
 * @typedef {object} Gestures
 * @property {(subject: string | undefined, at: Point) => void} tap
 * @property {(unit: string, at: Point) => void} drag
 * @property {(unit: string, at: Point | null) => void} drop Null if the drag was broken off.
 * @property {(at: Point | null) => void} hover
 * @property {boolean} draws Whether a drag is a tool's stroke, rather than a pan or a token's move.
 * @property {(at: Point) => void} draw
 * @property {(isWhole: boolean) => void} lift Ends a stroke.
 */

/** How far a tap may wander before it is a drag. A thumb rolls as it lands. */
const SLOP = { mouse: 6, touch: 12 };

/** @param {MouseEvent} event */
const pointOf = (event) => ({ x: event.clientX, y: event.clientY });

/** @type {(one: Point, other: Point) => number} */
const gap = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);

/**
 * A quick drag reports few points, and would skip hexes.
 * @param {Point} from
 * @param {Point} to
 */
function between(from, to) {
  const steps = Math.max(1, Math.ceil(gap(from, to) / 3));
  return Array.from({ length: steps + 1 }, (_, step) => ({
    x: from.x + ((to.x - from.x) * step) / steps,
    y: from.y + ((to.y - from.y) * step) / steps,
  }));
}

/**
 * Turns mouse and touch into taps, drags, pans and pinches.
 * @param {HTMLElement} frame
 * @param {Camera} camera
 * @param {Gestures} gestures
 */
export function listenForGestures(frame, camera, gestures) {
  /** @type {Map<number, Point>} */
  const pointers = new Map();
  /** @type {{from: Point, subject?: string, unit?: string, draws?: boolean, hasMoved: boolean} | null} */
  let press = null;

  frame.addEventListener("pointerdown", (event) => {
    if (event.button > 1) return;
    frame.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, pointOf(event));
    if (press) {
      if (press.draws && press.hasMoved) gestures.lift(false);
      else if (press.unit && press.hasMoved) gestures.drop(press.unit, null);
      press = { from: press.from, hasMoved: true };
      return;
    }
    const piece = /** @type {SVGElement | null} */ (
      /** @type {Element} */ (event.target).closest("[data-subject]")
    );
    const { subject, unit } = piece?.dataset ?? {};
    const pans = { from: pointOf(event), hasMoved: true };
    press = event.button
      ? pans
      : { from: pointOf(event), subject, unit, draws: gestures.draws, hasMoved: false };
  });

  frame.addEventListener("pointermove", (event) => {
    const [before, now] = [pointers.get(event.pointerId), pointOf(event)];
    if (!before || !press) return gestures.hover(now);
    press.hasMoved ||= gap(press.from, now) > SLOP[event.pointerType === "mouse" ? "mouse" : "touch"];
    if (!press.hasMoved) return;
    pointers.set(event.pointerId, now);
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    if (other) camera.zoomBy(gap(now, other) / Math.max(1, gap(before, other)), other);
    else if (press.draws) for (const point of between(before, now)) gestures.draw(point);
    else if (press.unit) gestures.drag(press.unit, now);
    else camera.panBy(now.x - before.x, now.y - before.y);
  });

  /** @param {PointerEvent} event */
  const release = (event) => {
    if (!pointers.delete(event.pointerId) || pointers.size || !press) return;
    const at = event.type === "pointerup" ? pointOf(event) : null;
    if (press.hasMoved && press.draws) gestures.lift(at !== null);
    else if (press.hasMoved && press.unit) gestures.drop(press.unit, at);
    else if (press.hasMoved) camera.settle();
    else if (at) gestures.tap(press.subject, press.from);
    press = null;
  };
  addEventListener("keydown", ({ key }) => {
    if (key === "Escape")
      for (const pointerId of [...pointers.keys()]) release(new PointerEvent("pointercancel", { pointerId }));
  });
  frame.addEventListener("pointerup", release);
  frame.addEventListener("pointercancel", release);
  frame.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && gestures.hover(null));

  frame.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
      // A trackpad's pinch arrives as small turns of the wheel with Ctrl held.
      camera.zoomBy(Math.exp(-pixels * (event.ctrlKey ? 0.01 : 0.0018)), pointOf(event));
    },
    { passive: false },
  );
}
