/** @import { Painter } from "./fields.js" */
import { drawingPad } from "../panels/widgets/pattern.js";

/** A walk's digits, as steps on flat-topped hexes that face the top. */
const STEPS = [
  [0, -1],
  [1, -1],
  [1, 0],
  [0, 1],
  [-1, 1],
  [-1, 0],
];
const FEWEST_RINGS = 3;

/** @type {(walk: string) => [number, number]} */
const endOf = (walk) =>
  [...walk].reduce(([q, r], digit) => [q + STEPS[+digit][0], r + STEPS[+digit][1]], [0, 0]);

/** @param {number} rings Each hex within them gets one shortest walk. */
function walksWithin(rings) {
  const walks = [""];
  for (let ring = 1; ring <= rings; ring++)
    for (let side = 0; side < 6; side++)
      for (let along = 0; along < ring; along++)
        walks.push(String(side).repeat(ring - along) + String((side + 1) % 6).repeat(along));
  return walks;
}

/** @type {Painter} */
export function patternField({ label }, value, set) {
  const walks = /** @type {string[]} */ (value ?? []);
  const rings = Math.max(FEWEST_RINGS, ...walks.map((walk) => walk.length));
  const taps = walksWithin(rings).map((walk) => ({ cell: endOf(walk), value: walk }));
  return drawingPad({ label, cells: walks.map(endOf), glyph: "pointer", taps }, ({ cell, value: walk }) => {
    const others = walks.filter((other) => String(endOf(other)) !== String(cell));
    return set(others.length < walks.length ? others : [...walks, walk]);
  });
}
