/**
 * Runs a game's callback. What it throws is logged, so that it is never taken for a fault in the message being read.
 * @template {unknown[]} A
 * @param {(...args: A) => void} callback
 * @param {A} args
 */
export function runCallback(callback, ...args) {
  try {
    callback(...args);
  } catch (error) {
    console.error('throng: a callback threw', error);
  }
}

/**
 * Callbacks by event name.
 * @template {Record<string, unknown[]>} Events
 */
export class Emitter {
  /** @type {Map<keyof Events, ((...args: any) => void)[]>} */
  #callbacks = new Map();

  /**
   * @template {keyof Events} K
   * @param {K} event
   * @param {(...args: Events[K]) => void} callback
   * @returns {() => void} unsubscribes
   */
  on(event, callback) {
    // The lists are replaced, never edited, so a callback may subscribe or unsubscribe while one is being run.
    this.#callbacks.set(event, [...(this.#callbacks.get(event) ?? []), callback]);
    return () => {
      this.#callbacks.set(event, (this.#callbacks.get(event) ?? []).filter((other) => other !== callback));
    };
  }

  /** @param {keyof Events} event */
  has(event) {
    return Boolean(this.#callbacks.get(event)?.length);
  }

  /**
   * @template {keyof Events} K
   * @param {K} event
   * @param {Events[K]} args
   */
  emit(event, ...args) {
    for (const callback of this.#callbacks.get(event) ?? []) runCallback(callback, ...args);
  }
}
