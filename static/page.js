/** @import { Art } from "./types.js" */

/** @param {string} id */
export function element(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`The page has no #${id}`);
  return found;
}

/** @type {{table: string, root: string, art: Art}} */
export const pageData = JSON.parse(element("page-data").textContent ?? "");

export const { art } = pageData;

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
