// Keeps values in the tab's session storage, so that they survive a reload. If the browser forbids storage, nothing is kept.

/**
 * @param {string} key
 * @returns {Record<string, any>} empty if nothing has been saved
 */
export function load(key) {
  try {
    return JSON.parse(sessionStorage.getItem(key) ?? '{}');
  } catch {
    return {};
  }
}

/**
 * @param {string} key
 * @param {object} value
 */
export function save(key, value) {
  try {
    sessionStorage.setItem(key, JSON.stringify(value));
  } catch {
    // The value lasts only until a reload.
  }
}
