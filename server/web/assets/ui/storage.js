// Web storage. A browser that blocks cookies throws at any use of it, and the pages must still work.

/** @typedef {"localStorage" | "sessionStorage"} Store */

/** @param {Store} store @param {string} name */
export function recall(store, name) {
  try {
    return window[store].getItem(`puzzled-${name}`) ?? "";
  } catch {
    return "";
  }
}

/** @param {Store} store @param {string} name @param {string} value */
export function remember(store, name, value) {
  try {
    window[store].setItem(`puzzled-${name}`, value);
  } catch {
    // It then lasts as long as the page.
  }
}
