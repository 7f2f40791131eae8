import { setTimeout as sleep } from 'node:timers/promises';
import { inspect } from 'node:util';

/** Generous, because it only decides how long a failure takes. */
export const DEADLINE_MS = 60_000;
const POLL_MS = 50;

/**
 * Reads until the value passes, and returns it. A failure says what was read last.
 * @template T
 * @param {string} what
 * @param {() => T | Promise<T>} read
 * @param {(value: T) => unknown} [passes]
 */
export async function until(what, read, passes = Boolean) {
  const endMs = performance.now() + DEADLINE_MS;
  for (;;) {
    const value = await read();
    if (passes(value)) return value;
    if (performance.now() > endMs) throw new Error(`Gave up waiting until ${what}. Last saw ${inspect(value)}`);
    await sleep(POLL_MS);
  }
}
