/** @import { Change } from "./net/patch.js" */
/** @import { Art, Scene } from "./types.js" */

/** @param {string} id */
export function element(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`The page has no #${id}`);
  return found;
}

/**
 * A replay has a `recording` in place of a key.
 * @type {{key: string, isTv?: boolean, art: Art, photos?: Record<string, string>,
 *   layouts: Record<string, string>, longestSide: number, recording?: {frames: Change[][], opens_at: number}}}
 */
export const pageData = JSON.parse(element("page-data").textContent ?? "");

/** Worked out from the page's own address, so that it holds under a proxy's path. */
export const lobbyUrl = new URL("..", location.href);

/** @param {Scene} scene */
export const rulesUrl = ({ ruleset, step }) =>
  ruleset.manual_page ? `${lobbyUrl}manual/${ruleset.manual_page}` : `${pageData.key}/rules-${step.node}`;

export const { art } = pageData;

/** @param {string} id A replay holds its photos. */
export const photoUrl = (id) =>
  pageData.photos ? (pageData.photos[id] ?? "") : `${pageData.key}/photo-${id}`;

export const isReplay = pageData.recording !== undefined;

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
