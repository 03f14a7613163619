/** This browser's own settings. A private or embedded window may refuse to keep any. */

/** @param {string} name */
export function recall(name) {
  try {
    return localStorage.getItem(`tablerules.${name}`) ?? "";
  } catch {
    return "";
  }
}

/**
 * @param {string} name
 * @param {string} value
 */
export function remember(name, value) {
  try {
    localStorage.setItem(`tablerules.${name}`, value);
  } catch {
    // It is forgotten when the page closes.
  }
}
