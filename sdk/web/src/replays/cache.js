import { keyOf } from '../transfers/payload.js';

/** @typedef {import('../transfers/payload.js').PayloadId} PayloadId */

/** Each file counts as at least this, which bounds the number of tiny files. */
const MIN_FILE_BYTES = 4096;

/** Replay files in memory. The least recently used are dropped to make room. Several clients may share a cache. */
export class ReplayCache {
  /** Least recently used first. @type {Map<string, Uint8Array>} */
  #files = new Map();
  #bytes = 0;
  #maxBytes;

  constructor(maxBytes = 64 << 20) {
    if (!(maxBytes >= 0)) throw new RangeError(`maxBytes is ${maxBytes}; use 0 or more`);
    this.#maxBytes = maxBytes;
  }

  /** @param {PayloadId} id */
  get(id) {
    const key = keyOf(id);
    const file = this.#files.get(key);
    if (!file) return null;
    this.#files.delete(key);
    this.#files.set(key, file);
    return file;
  }

  /** @param {PayloadId} id @param {Uint8Array} file */
  put(id, file) {
    if (this.get(id) || costOf(file) > this.#maxBytes) return;
    this.#files.set(keyOf(id), file);
    this.#bytes += costOf(file);
    for (const [key, oldest] of this.#files) {
      if (this.#bytes <= this.#maxBytes) break;
      this.#files.delete(key);
      this.#bytes -= costOf(oldest);
    }
  }
}

/** @param {Uint8Array} file */
const costOf = (file) => Math.max(file.length, MIN_FILE_BYTES);
