/** @import { Path, EditorView } from "../types.js" */

/** @type {(one: Path, other: Path) => boolean} */
export const isSamePath = (one, other) => String(one) === String(other);

/**
 * An entry with no id of its own goes by what it holds, so a change to it gives it another path.
 * @param {Path} path
 * @param {EditorView | undefined} before
 * @param {EditorView} after
 */
export function successor(path, before, after) {
  const section = path.slice(0, -1);
  const [old, now] = [before, after].map((view) => view?.sections.find((it) => isSamePath(it.path, section)));
  if (!old?.keys || !now?.keys || old.keys.length !== now.keys.length) return undefined;
  const key = now.keys[old.keys.indexOf(path[section.length])];
  return key && !old.keys.includes(key) ? [...section, key] : undefined;
}
