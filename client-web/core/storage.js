// JSON in `localStorage`, which a browser may switch off or let fill up, and in the tab's entry in the history.

/**
 * @param {string} key
 * @returns {any} undefined if there is nothing to read
 */
export function readStored(key) {
  try {
    return JSON.parse(localStorage.getItem(key) ?? '') ?? undefined;
  } catch {
    return undefined;
  }
}

/**
 * @param {string} key
 * @param {unknown} value undefined removes it
 * @returns {boolean} whether the browser took it
 */
export function store(key, value) {
  try {
    if (value === undefined) localStorage.removeItem(key);
    else localStorage.setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/**
 * Adds to `history.state`, which outlives a reload and needs no permission.
 * @param {Record<string, unknown>} members
 * @param {string} [path] to show in the address bar
 */
export function keepInTab(members, path) {
  try {
    history.replaceState({ ...history.state, ...members }, '', path);
  } catch {
    // Safari refuses more than a hundred in half a minute.
  }
}
