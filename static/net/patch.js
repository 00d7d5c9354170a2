/** @typedef {{op: "add" | "remove" | "replace", path: string, value?: unknown}} Change */

/**
 * Applies a JSON Patch by copying only along each changed path, so what is untouched keeps its identity.
 * @template T
 * @param {T} document
 * @param {Change[]} changes
 * @returns {T}
 */
export function patched(document, changes) {
  return changes.reduce((current, change) => {
    const keys = change.path.split("/").slice(1);
    const unescaped = keys.map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"));
    return changed(current, unescaped, change);
  }, document);
}

/**
 * @param {any} holder
 * @param {string[]} keys
 * @param {Change} change
 * @returns {any}
 */
function changed(holder, [key, ...deeper], change) {
  const copy = Array.isArray(holder) ? [...holder] : { ...holder };
  if (deeper.length) copy[key] = changed(holder[key], deeper, change);
  else if (Array.isArray(copy) && change.op === "add") copy.splice(Number(key), 0, change.value);
  else if (Array.isArray(copy) && change.op === "remove") copy.splice(Number(key), 1);
  else if (change.op === "remove") delete copy[key];
  else copy[key] = change.value;
  return copy;
}
