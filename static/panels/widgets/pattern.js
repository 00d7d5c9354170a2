/** @import { PatternGrid, Tap } from "../../types.js" */
/** @import { Session } from "../../session.js" */
import { art } from "../../page.js";
import { html, nothing, svg } from "../../vendor/lit-html/lit-html.js";

const HEXAGON = "m-38 0l19-33h38l19 33-19 33h-38z";
const [ACROSS, DOWN] = [60, 69.3];
const FEWEST_RINGS = 2;

/** @param {number[]} cell */
const ring = ([q, r]) => Math.max(Math.abs(q), Math.abs(r), Math.abs(q + r));

/** @param {number[][]} cells */
const hexagons = (cells) => cells.map(([q, r]) => `M${ACROSS * q} ${DOWN * (r + q / 2)}${HEXAGON}`).join("");

/** @param {number} rings */
function viewBox(rings) {
  const [x, y] = [ACROSS * rings + 40, DOWN * (rings + 0.5)];
  return `${-x} ${-y} ${2 * x} ${2 * y}`;
}

/** @param {string | null} glyph */
const origin = (glyph) => (glyph ? svg`<path class="origin" d="M0 0${art.glyphs[glyph].path}" />` : nothing);

/** @param {number[]} cell */
function whereabouts([q, r]) {
  /** @type {(by: number, less: string, more: string) => string} */
  const way = (by, less, more) => (by ? `${Math.abs(by)} ${by < 0 ? less : more}` : "");
  return [way(q, "left", "right"), way(r + q / 2, "up", "down")].filter(Boolean).join(", ") || "centre";
}

/**
 * A pattern that is drawn by tapping its hexes.
 * @param {Pick<PatternGrid, "label" | "cells" | "glyph" | "taps">} pad
 * @param {(tap: Tap) => unknown} tapped
 */
export function drawingPad({ label, cells, glyph, taps }, tapped) {
  const covered = new Set(cells.map(String));
  /** @param {Tap} tap */
  const hex = ({ cell, value }) => {
    const toggle = () => tapped({ cell, value });
    /** @param {KeyboardEvent} event */
    const pressed = (event) => {
      if (event.key !== " " && event.key !== "Enter") return;
      event.preventDefault();
      event.stopPropagation();
      if (!event.repeat) toggle();
    };
    const isCovered = covered.has(String(cell));
    return svg`<path class=${isCovered ? "covered" : "spare"} d=${hexagons([cell])} role="checkbox" tabindex="0"
      aria-checked=${isCovered} aria-label=${whereabouts(cell)} @click=${toggle} @keydown=${pressed} />`;
  };
  const rings = Math.max(...taps.map(({ cell }) => ring(cell)));
  return html`<figure class="pattern-pad">
    <figcaption class="quiet">${label}</figcaption>
    <svg class="pattern" viewBox=${viewBox(rings)} role="group" aria-label=${label}>${taps.map(hex)}${origin(glyph)}</svg>
  </figure>`;
}

/**
 * @param {PatternGrid} widget
 * @param {Session} [session]
 */
export function pattern(widget, session) {
  const { label, cells, glyph, taps } = widget;
  if (taps.length && session?.canPlay)
    return drawingPad(widget, ({ value }) => session.run(widget.procedure, [...widget.arguments, value]));
  const rings = Math.max(FEWEST_RINGS, ...cells.map(ring));
  const span = Array.from({ length: 2 * rings + 1 }, (_, index) => index - rings);
  const all = span.flatMap((q) => span.map((r) => [q, r])).filter((cell) => ring(cell) <= rings);
  return html`<svg class="pattern" viewBox=${viewBox(rings)} role="img" aria-label=${label}>
    ${svg`<path class="spare" d=${hexagons(all)} /><path class="covered" d=${hexagons(cells)} />${origin(glyph)}`}
  </svg>`;
}
