import { concat } from './bits.js';
import { Malformed } from './reasons.js';

const MAX_BYTES = 16 << 20;

/** Joins the parts of something too large for one bunch. */
export class Parts {
  /** @type {Uint8Array[]} */
  #pieces = [];
  #bytes = 0;

  /**
   * @param {import('./bits.js').BitReader} reader at a part
   * @returns the whole if that was the last, and otherwise null
   */
  add(reader) {
    const isLast = reader.bits(8) === 1;
    const piece = reader.rest();
    this.#bytes += piece.length + 1;
    if (this.#bytes > MAX_BYTES) throw new Malformed('parts come to over 16 MiB');
    this.#pieces.push(piece);
    if (!isLast) return null;
    this.#bytes = 0;
    return concat(this.#pieces.splice(0));
  }
}
