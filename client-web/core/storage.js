// JSON in `localStorage`, which a browser may switch off or let fill up.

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
