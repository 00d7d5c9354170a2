/** @import { Art } from "./types.js" */

/** @param {string} id */
export function element(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`The page has no #${id}`);
  return found;
}

/** @type {{key: string, isTv: boolean, art: Art}} */
export const pageData = JSON.parse(element("page-data").textContent ?? "");

/** Worked out from the page's own address, so that it holds under a proxy's path. */
export const lobbyUrl = new URL("..", location.href);

export const { art } = pageData;

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
