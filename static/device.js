/** What each device keeps for itself. Storage can be switched off, so it is never relied on. */

const STORAGE_KEY = "hexplain";

/** @type {{name: string, quarterTurns: number, playsOnlyChanges: boolean, hasPlayed: boolean}} */
export const device = { name: "", quarterTurns: 0, playsOnlyChanges: false, hasPlayed: false, ...stored() };

function stored() {
  try {
    return JSON.parse(localStorage.getItem(STORAGE_KEY) ?? "{}");
  } catch {
    return {};
  }
}

/** @param {Partial<typeof device>} changes */
export function keep(changes) {
  Object.assign(device, changes);
  try {
    localStorage.setItem(STORAGE_KEY, JSON.stringify(device));
  } catch {
    // The change still holds until the page is closed.
  }
}

/** Browsers offer the wake lock only over HTTPS or on this computer. */
export function stayAwake() {
  const request = () => document.hidden || navigator.wakeLock?.request().catch(() => {});
  document.addEventListener("visibilitychange", request);
  request();
}
