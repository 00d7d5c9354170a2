/** What each device keeps for itself. Storage can be switched off, so it is never relied on. */

const STORAGE_KEY = "hexplain";

/** `crypto.randomUUID` is missing on plain HTTP, which is how phones join. */
export const newId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

/**
 * `givenNames` holds what each table calls it while it has no `name`, by the table's key.
 * @type {{id: string, name: string, givenNames: Record<string, string>, quarterTurns: number,
 *   playsOnlyChanges: boolean, hasPlayed: boolean}}
 */
export const device = {
  id: newId(),
  name: "",
  givenNames: {},
  quarterTurns: 0,
  playsOnlyChanges: false,
  hasPlayed: false,
  ...stored(),
};

function stored() {
  try {
    return JSON.parse(localStorage.getItem(STORAGE_KEY) ?? "{}");
  } catch {
    return {};
  }
}

/** @param {Partial<typeof device>} changes Only these are written, as another tab may have changed the rest. */
export function keep(changes) {
  Object.assign(device, changes);
  try {
    localStorage.setItem(STORAGE_KEY, JSON.stringify({ ...device, ...stored(), ...changes }));
  } catch {
    // The change still holds until the page is closed.
  }
}

/**
 * @param {string} key
 * @param {string} name
 */
export function keepGivenName(key, name) {
  keep({ givenNames: { ...device.givenNames, ...stored().givenNames, [key]: name } });
}

/** Browsers offer the wake lock only over HTTPS or on this computer. */
export function stayAwake() {
  /** @type {WakeLockSentinel | undefined} */
  let lock;
  const request = async () => {
    if (!document.hidden && lock?.released !== false)
      lock = await navigator.wakeLock?.request().catch(() => undefined);
  };
  // Some grant it only during a tap, and all let go of it when the page is hidden.
  for (const event of ["visibilitychange", "pointerup"]) document.addEventListener(event, request);
  request();
}
