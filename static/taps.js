/** @import { Point } from "./types.js" */
import { element } from "./page.js";

/** Longer than the gap in a double tap, and shorter than it takes to read something and answer. */
const SETTLE_MS = 400;
const SAME_PLACE_PX = 16;
const PRESSABLE = "button, a.button, #board";
/** These come, go and change with the game. What the bars' buttons do never changes. */
const CHANGING =
  ":is(.explanation, .notice, .banner, .panel-area, .lesson-buttons, dialog) :is(.button, .mat-action)";
/** Where those are. A search of the whole page would go through every token. */
const AROUND_THE_BOARD = ["toolbar", "banner", "notice", "panel-area", "explanation", "primary", "dialog"];
/** Only a dialog comes under a finger that is on one of these, and looking is slow on a large board. */
const FIXED = "#controls > *, #primary > *";

/** @param {Element} control Its words, and a `data-about` for what they leave out. */
const meaningOf = (control) =>
  [control.textContent, control.ariaLabel, control.ariaPressed, control.getAttribute("data-about")].join();

/** @param {EventTarget | null} target */
const controlOf = (target) => (target instanceof Element ? target.closest(PRESSABLE) : null);

/**
 * @typedef {object} Press A finger or a key, from going down until the next does.
 * @property {Element | null} control
 * @property {Point} [point]
 * @property {string} [key]
 * @property {number} time
 * @property {boolean} isRepeat Whether the last press was in the same place, or of the same key.
 * @property {boolean} isDouble Whether it repeats the last so soon that the two are one double tap.
 * @property {boolean} isBlind Whether its control was held at any time while it was down.
 */

/**
 * Makes a tap act only on what was there to be seen.
 *
 * A control is held for a moment when it is new, has changed its meaning, has slid under the finger, or has
 * just done something that is not meant to be repeated. It is then `aria-disabled`, and ignores taps and keys.
 * Only the second half of a double tap is ignored without a word.
 */
export class Taps {
  /** @type {WeakMap<Element, string>} */
  #meanings = new WeakMap();
  /** @type {Map<Element, number>} How many reasons each has to be held. */
  #held = new Map();
  /** @type {Press} */
  #press = { control: null, time: 0, isRepeat: false, isDouble: false, isBlind: false };
  /** @type {Element | null} The button whose click is being handled. */
  #clicked = null;
  #isOthersQuestion = false;
  #board = element("board");
  #onIgnored;

  /** @param {() => void} onIgnored */
  constructor(onIgnored) {
    this.#onIgnored = onIgnored;
    addEventListener(
      "pointerdown",
      (event) => this.#begin(event, { point: { x: event.x, y: event.y } }),
      true,
    );
    addEventListener("keydown", (event) => this.#keyDown(event), true);
    addEventListener("click", (event) => this.#click(event), true);
    // Whoever types in a form has seen it.
    addEventListener("input", ({ target }) => {
      for (const button of /** @type {HTMLInputElement} */ (target).form?.querySelectorAll("button") ?? [])
        this.#setHolds(button, 0);
    });
  }

  /**
   * The board is many controls in one, so a tap elsewhere on it is let through, unless it answers a surprise.
   * @param {boolean} wouldAnswer
   */
  ignoresBoardTap(wouldAnswer) {
    const { control, isBlind, isRepeat, isDouble, key } = this.#press;
    const wasHeld = key ? this.#held.has(this.#board) : control === this.#board && isBlind;
    const isIgnored = wasHeld && (isRepeat || (wouldAnswer && this.#isOthersQuestion));
    if (isIgnored && !isDouble) this.#onIgnored();
    return isIgnored;
  }

  /**
   * Holds the button that is being clicked, if any.
   * @param {Promise<unknown>} shown Settles when what it did is on screen.
   * @param {boolean} orTheBoard
   */
  holdPressed(shown, orTheBoard) {
    if (this.#clicked) this.#hold(this.#clicked, shown);
    else if (orTheBoard) {
      this.#isOthersQuestion = false;
      this.#hold(this.#board, shown);
    }
  }

  /**
   * Every change to the page's controls goes through this.
   * @param {() => void} paint
   */
  paint(paint) {
    const before = this.#underFinger();
    paint();
    const after = this.#underFinger();
    if (after !== before && after?.matches(CHANGING)) this.#hold(after);
    for (const control of AROUND_THE_BOARD.flatMap((id) => [...element(id).querySelectorAll(CHANGING)]))
      if (this.#hasChanged(control, meaningOf(control))) this.#hold(control);
    // It may be pressed as fast as anyone likes to play on, but not to do something new.
    for (const primary of element("primary").querySelectorAll(":scope > button")) {
      const purpose = primary.getAttribute("data-guarded") ?? "";
      const isNew = this.#meanings.has(primary) && purpose !== "";
      if (this.#hasChanged(primary, purpose) && isNew) this.#hold(primary);
    }
  }

  /**
   * @param {string} question What a tap on the board would answer. Empty if nothing.
   * @param {boolean} isOwnDoing
   */
  boardAsks(question, isOwnDoing) {
    if (!this.#hasChanged(this.#board, question) || !question) return;
    this.#isOthersQuestion = !isOwnDoing;
    this.#hold(this.#board);
  }

  /**
   * @param {Element} control
   * @param {string} meaning
   */
  #hasChanged(control, meaning) {
    const before = this.#meanings.get(control);
    this.#meanings.set(control, meaning);
    return meaning !== before;
  }

  #underFinger() {
    const { point, control } = this.#press;
    if (!point || !control || control === this.#board) return null;
    if (control.matches(FIXED) && !element("dialog").matches("[open]")) return null;
    return controlOf(document.elementFromPoint(point.x, point.y));
  }

  /**
   * @param {Element} control
   * @param {Promise<unknown>} [until]
   */
  async #hold(control, until) {
    if (control === this.#press.control) this.#press.isBlind = true;
    this.#setHolds(control, (this.#held.get(control) ?? 0) + 1);
    await until;
    // Counted from the frame that shows it, which a busy phone can be slow to draw.
    await new Promise(requestAnimationFrame);
    setTimeout(() => this.#setHolds(control, (this.#held.get(control) ?? 1) - 1), SETTLE_MS);
  }

  /**
   * @param {Element} control
   * @param {number} holds
   */
  #setHolds(control, holds) {
    if (holds) {
      this.#held.set(control, holds);
      control.setAttribute("aria-disabled", "true");
    } else {
      this.#held.delete(control);
      control.removeAttribute("aria-disabled");
    }
  }

  /**
   * @param {Event} event
   * @param {{point?: Point, key?: string}} how
   */
  #begin({ target, timeStamp: time }, { point, key }) {
    const [last, control] = [this.#press, controlOf(target)];
    this.#clicked = null;
    const isRepeat =
      point && last.point
        ? Math.hypot(point.x - last.point.x, point.y - last.point.y) < SAME_PLACE_PX
        : key === last.key;
    const isDouble = isRepeat && time - last.time < SETTLE_MS;
    const isBlind = control !== null && this.#held.has(control);
    this.#press = { control, point, key, time, isRepeat, isDouble, isBlind };
  }

  /** @param {KeyboardEvent} event Enter repeats only on the button where it went down. */
  #keyDown(event) {
    const { target, key, repeat } = event;
    if (!repeat) return this.#begin(event, { key });
    const { control, isBlind } = this.#press;
    if (key === "Enter" && !(target instanceof HTMLTextAreaElement) && (isBlind || target !== control))
      event.preventDefault();
  }

  /** @param {MouseEvent} event */
  #click(event) {
    const control = controlOf(event.target);
    if (!control || control === this.#board) return;
    // A screen reader's click has no press of its own, and nor has a shortcut's.
    if (this.#held.has(control) || (event.detail && control === this.#press.control && this.#press.isBlind)) {
      // Saying so would take away the very notice that was tapped.
      if (!this.#press.isDouble && !control.closest(".notice")) this.#onIgnored();
      event.preventDefault();
      return event.stopPropagation();
    }
    this.#clicked = control;
    setTimeout(() => {
      this.#clicked = null;
    });
  }
}
