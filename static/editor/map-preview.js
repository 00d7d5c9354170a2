/** @import { MapPreview } from "../types.js" */
import { coordinates, Geometry, nameOf } from "../board/geometry.js";
import { html, svg } from "../vendor/lit-html/lit-html.js";

/** A kind of tile that has no terrain yet has a colour of its own, by which to find it. */
export const ownColour = (/** @type {number} */ kind) => `hsl(${137.5 * kind} 70% 60%)`;

/**
 * Works out a map's shapes once, for drawing it again as terrain is assigned.
 * @param {MapPreview} map
 * @returns {(colourOf: (kind: number) => string | undefined) => unknown} Takes each kind's terrain colour.
 */
export function mapPicture({ layout, rows, stacks, units }) {
  const blank = rows.map((row) => ".".repeat(row.length));
  const geometry = new Geometry({ layout, rows: blank, legend: {}, walls: [] }, 0);
  const hexes = stacks.map(() => /** @type {string[]} */ ([]));
  for (const [row, line] of rows.entries())
    for (const [column, stack] of line.entries()) hexes[stack].push(nameOf({ column, row }));
  const dotsOn = (/** @type {string[]} */ names) =>
    names.map((name) => `M${coordinates(geometry.centre(name))}h0`).join("");
  const shapes = hexes.map((names) => ({ ground: geometry.hexagons(names), dots: dotsOn(names) }));
  const { left, top, right, bottom } = geometry.bounds;

  return (colourOf) => {
    /** @type {Record<string, string>[]} One path for each colour. */
    const [grounds, dots] = [{}, {}];
    for (const [index, stack] of stacks.entries()) {
      if (!stack.length) continue;
      const decides = stack.findIndex(colourOf);
      const open = decides < 0 ? stack : stack.slice(0, decides);
      const rarest = ownColour(Math.max(...open)); // So that a layer of outlines hides nothing.
      const ground = colourOf(stack[decides]) ?? rarest;
      grounds[ground] = (grounds[ground] ?? "") + shapes[index].ground;
      if (decides > 0) dots[rarest] = (dots[rarest] ?? "") + shapes[index].dots;
    }
    return html`<svg class="map-preview" viewBox="${left} ${top} ${right - left} ${bottom - top}" role="img" aria-label="The map">
      ${Object.entries(grounds).map(([colour, path]) => svg`<path class="ground" fill=${colour} d=${path} />`)}
      ${Object.entries(dots).map(([colour, path]) => svg`<path class="map-dots" stroke=${colour} d=${path} />`)}
      ${units.map(({ name, side, at }) => svg`<path class="map-unit" stroke="var(--${side})" d=${dotsOn([at])}><title>${name}</title></path>`)}
    </svg>`;
  };
}
