/** @import { Mark, Point, Scene, Token } from "../types.js" */
/** @import { Geometry } from "./geometry.js" */
import { element, prefersStillness } from "../page.js";
import { arc } from "./marks.js";

const MS_PER_HEX = 190;
const LONGEST_WALK_MS = 850;
/** When a blow or a shot reaches its target. What it does there starts then. */
const IMPACT_MS = 180;
const AFTERMATH_MS = 420;
const LUNGE = 24;
const MELEE_REACH = 80;
/** More changes than this at once are a new board, and would only flicker. */
const MOST_AT_ONCE = 30;

/** @type {WeakMap<Element, Animation>} Asking a token for its animations would restyle the page. */
const walks = new WeakMap();

/** @param {Point} point */
const shifted = ({ x, y }) => `translate(${x}px, ${y}px)`;

/** @param {string} id A selector would search every shape on the board. */
const drawnToken = (id) => [...element("pieces").children].find((it) => it.getAttribute("data-unit") === id);

/** @type {(scene: Scene) => Map<string, Token>} */
const tokensOf = ({ tokens }) => new Map(tokens.map((token) => [token.id, token]));

/**
 * Shows something that is not part of the scene, until its animation ends.
 * @param {Element} shape
 * @param {Keyframe[]} frames
 * @param {KeyframeAnimationOptions} timing
 */
function showBriefly(shape, frames, timing) {
  element("effects").append(shape);
  const animation = shape.animate(frames, timing);
  animation.onfinish = () => shape.remove();
}

/** @type {(kind: string, radius: number) => Element} */
function circle(kind, radius) {
  const shape = document.createElementNS("http://www.w3.org/2000/svg", "circle");
  shape.setAttribute("class", kind);
  shape.setAttribute("r", String(radius));
  return shape;
}

/** @type {(kind: string, at: Point, delay: number) => void} */
function ripple(kind, at, delay) {
  const frames = [
    { transform: `${shifted(at)} scale(0.6)`, opacity: 1 },
    { transform: `${shifted(at)} scale(1.6)`, opacity: 0 },
  ];
  showBriefly(circle(`ripple ${kind}`, 30), frames, { delay, duration: AFTERMATH_MS, easing: "ease-out" });
}

/**
 * Animates what changed between two scenes. The board is drawn as it ends up, so nothing waits for this.
 */
export class Motion {
  /** @type {Scene | undefined} */
  #shown;
  /** @type {Animation[]} */
  #ofTheStep = [];

  /**
   * @param {Scene} scene
   * @param {Geometry} geometry
   * @param {string | undefined} dragged The token that a hand has already moved.
   * @param {() => void} draw
   */
  show(scene, geometry, dragged, draw) {
    const last = this.#shown;
    this.#shown = scene;
    if (!last || last.step.node === scene.step.node || prefersStillness()) return draw();
    const [before, after] = [tokensOf(last), tokensOf(scene)];
    const gone = last.tokens.filter(({ id }) => !after.has(id));
    const copies = gone.length > MOST_AT_ONCE ? [] : gone.map(({ id }) => drawnToken(id)?.cloneNode(true));
    // The next step's marks reuse these elements.
    for (const animation of this.#ofTheStep.splice(0)) animation.cancel();
    draw();
    const changed = scene.tokens.filter((token) => token !== before.get(token.id) && token.id !== dragged);
    const { marks } = scene.step;
    // Going back also moves tokens, but lands no blow again. Later steps have higher numbers.
    const isForward = scene.step.node > last.step.node;
    const blows = isForward ? marks.filter(({ kind, tone }) => kind === "line" && tone === "attack") : [];
    const delay = blows.length ? IMPACT_MS : 0;
    for (const blow of blows.slice(0, MOST_AT_ONCE)) this.#strike(blow, scene, geometry);
    for (const copy of copies) if (copy instanceof SVGElement) fade(copy, delay);
    const news = changed.filter(({ id, at, hp, asleep }) => {
      const was = before.get(id);
      return was?.at !== at || was.hp !== hp || was.asleep !== asleep;
    });
    for (const token of news.length > MOST_AT_ONCE ? [] : news) {
      const was = before.get(token.id);
      if (was && was.at !== token.at) walk(token, was.at, marks, geometry);
      if (isForward) react(token, was, geometry, delay);
    }
    if (isForward) this.#raiseNumbers(delay);
  }

  /**
   * A neighbour lunges, and anyone farther off shoots.
   * @param {Mark} blow
   * @param {Scene} scene
   * @param {Geometry} geometry
   */
  #strike({ hexes }, { tokens, focus }, geometry) {
    const [from, to] = hexes.map((name) => geometry.centre(name));
    const gap = Math.hypot(to.x - from.x, to.y - from.y) || 1;
    const there = tokens.filter(({ at }) => at === hexes[0]);
    const attacker = there.find(({ id }) => id === focus?.subject) ?? there[0];
    const share = (gap < MELEE_REACH ? LUNGE : -LUNGE / 4) / gap;
    const lunge = { translate: `${(to.x - from.x) * share}px ${(to.y - from.y) * share}px`, offset: 0.5 };
    if (attacker)
      drawnToken(attacker.id)?.animate([lunge], { duration: 2 * IMPACT_MS, easing: "ease-in-out" });
    if (gap >= MELEE_REACH) {
      const frames = [from, to].map((point) => ({ transform: shifted(point), opacity: 1 }));
      showBriefly(circle("shot", 7), frames, { duration: IMPACT_MS });
    }
    ripple("blow", to, IMPACT_MS);
  }

  /** @param {number} delay Damage and healing rise from the target, and then stay above it to be read. */
  #raiseNumbers(delay) {
    const frames = [{ translate: "0 30px", opacity: 0, offset: 0 }];
    for (const badge of element("pieces").querySelectorAll(".badge:is(.harm, .heal)"))
      this.#ofTheStep.push(
        badge.animate(frames, { delay, duration: AFTERMATH_MS, easing: "ease-out", fill: "backwards" }),
      );
  }
}

/**
 * @param {Token} token
 * @param {string} from
 * @param {Mark[]} marks
 * @param {Geometry} geometry
 */
function walk({ id, at }, from, marks, geometry) {
  const route = marks.find(({ kind, hexes }) => kind === "path" && hexes[0] === from && hexes.at(-1) === at);
  const points = (route?.hexes ?? [from, at]).map((name) => geometry.centre(name));
  const way = route?.tone === "flight" ? arc(points) : points;
  const duration = Math.min(MS_PER_HEX * (points.length - 1), LONGEST_WALK_MS);
  const [drawn, frames] = [drawnToken(id), way.map((point) => ({ transform: shifted(point) }))];
  if (!drawn) return;
  walks.get(drawn)?.cancel();
  walks.set(drawn, drawn.animate(frames, { duration, easing: "ease-in-out" }));
}

/**
 * It arrives, flinches, is healed or wakes. One scene can hold several steps, so it may walk as well.
 * @param {Token} token
 * @param {Token | undefined} was
 * @param {Geometry} geometry
 * @param {number} delay
 */
function react(token, was, geometry, delay) {
  const figure = drawnToken(token.id)?.firstElementChild;
  const timing = { delay, duration: AFTERMATH_MS, easing: "ease-out" };
  if (!was) figure?.animate({ scale: [0.2, 1.15, 1], opacity: [0, 1, 1] }, { ...timing, fill: "backwards" });
  else if (token.hp < was.hp) figure?.animate({ translate: ["0px", "-6px", "5px", "-3px", "0px"] }, timing);
  else if (token.hp > was.hp) ripple("healing", geometry.centre(token.at), delay);
  if (was?.asleep && !token.asleep) {
    figure?.animate({ scale: [1, 1.25, 1], filter: ["grayscale(1)", "grayscale(0)"] }, timing);
    ripple("waking", geometry.centre(was.at), delay);
  }
}

/**
 * @param {SVGElement} copy Of a token that has left the board. Nothing must take it for one.
 * @param {number} delay
 */
function fade(copy, delay) {
  for (const name of ["data-unit", "data-at", "data-subject", "role", "aria-label"])
    copy.removeAttribute(name);
  copy.classList.replace("token", "fallen");
  showBriefly(copy, [{ opacity: 0 }], { delay, duration: 1.5 * AFTERMATH_MS, easing: "ease-in" });
}
