import { Malformed } from '../wire/reasons.js';

/** The tick of a baseline that is not named. */
export const NO_TICK = -1;

/**
 * Wraps a value to 32 bits, and returns it if it is from 0 to just below the bound.
 * @param {number} value @param {number} bound @param {string} what
 */
export function below(value, bound, what) {
  const wrapped = value | 0;
  if (wrapped < 0 || wrapped >= (bound | 0)) throw new Malformed(`${what} is ${value >>> 0}, not below ${bound}`);
  return wrapped;
}
