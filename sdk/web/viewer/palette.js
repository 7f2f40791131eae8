export { BACKGROUND, FOREGROUND, MIDGROUND } from '../src/index.js';

/** By level. Each name is also that level's key in the link's statistics. */
export const LEVELS = /** @type {const} */ ([
  { name: 'background', colour: '#7c86ff' },
  { name: 'midground', colour: '#2fe0c3' },
  { name: 'foreground', colour: '#ffc857' },
]);

export const INK = { text: '#e6ebf7', dim: '#8e9ab8', line: '#202944', night: '#060913' };

export const FONT = "Inter, system-ui, 'Segoe UI', 'Liberation Sans', sans-serif";

/**
 * Red, green and blue, from 0 to 255.
 * @param {string} colour as #rrggbb
 */
export function channels(colour) {
  return [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
}
