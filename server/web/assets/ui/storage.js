// Reads and writes the browser's storage. A browser that blocks cookies throws at any use of it, and the pages must
// work all the same.

/** @typedef {"localStorage" | "sessionStorage"} Store */

/**
 * Gives the stored value, or the empty string.
 * @param {Store} store
 * @param {string} name
 */
export function recall(store, name) {
  try {
    return window[store].getItem(`puzzled-${name}`) ?? "";
  } catch {
    return "";
  }
}

/**
 * Stores a value. Returns false if the storage is blocked or full.
 * @param {Store} store
 * @param {string} name
 * @param {string} value
 */
export function remember(store, name, value) {
  try {
    window[store].setItem(`puzzled-${name}`, value);
    return true;
  } catch {
    return false;
  }
}
