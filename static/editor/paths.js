/** @import { Path } from "../types.js" */

/** @typedef {{sections: {path: Path, keys: string[] | null}[]}} Sections */

/** @type {(one: Path, other: Path) => boolean} */
export const isSamePath = (one, other) => String(one) === String(other);

/**
 * @param {Path} path
 * @param {Sections | undefined} view
 */
export const sectionAt = (path, view) => view?.sections.find((it) => isSamePath(it.path, path));

/**
 * An entry with no id of its own goes by its name or by what it holds, so a change to it gives it another path.
 * @param {Path} path
 * @param {Sections | undefined} before
 * @param {Sections} after
 */
export function successor(path, before, after) {
  const section = path.slice(0, -1);
  const [old, now] = [before, after].map((view) => sectionAt(section, view));
  if (!old?.keys || !now?.keys || old.keys.length !== now.keys.length) return undefined;
  const key = now.keys[old.keys.indexOf(path[section.length])];
  return key && !old.keys.includes(key) ? [...section, key] : undefined;
}
