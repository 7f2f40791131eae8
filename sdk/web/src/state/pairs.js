import { ESCAPE, firstOf, secondOf } from './codebook.js';

const GENERAL = 8191;
const FULL_RANGE = 1 << 24;
const LEAST_RANGE = 1 << 16;

/** @typedef {import('../wire/bits.js').BitReader} BitReader */
/** @typedef {import('./codebook.js').Codebook} Codebook */

/** Reads the pairs of one bunch with a codebook. In a block each branch of a tree is one plain bit. In a page it is range coded. */
export class PairReader {
  /** The pair last read. */
  first = 0;
  second = 0;
  #book;
  /** The page whose last bytes hold the range code, or null in a block. @type {Uint8Array | null} */
  #page = null;
  #next = 0;
  #code = 0;
  #range = 0;

  /** @param {Codebook} book */
  constructor(book) {
    this.#book = book;
  }

  /** Starts on a page's range code, which runs backward from the end of its bunch. @param {Uint8Array} bunch */
  beginPage(bunch) {
    this.#page = bunch;
    this.#next = bunch.length - 1;
    this.#code = (this.#take(bunch) << 16) | (this.#take(bunch) << 8) | this.#take(bunch);
    this.#range = FULL_RANGE;
  }

  /** Reads a pair into `first` and `second`. @param {BitReader} reader @param {number} context */
  read(reader, context) {
    let symbol = this.#walk(reader, context);
    if (symbol === ESCAPE) symbol = this.#walk(reader, context | GENERAL);
    const order = context >> 22 === 0 ? 0 : 1;
    this.first = symbol === ESCAPE ? reader.signed(order) : firstOf(symbol);
    this.second = symbol === ESCAPE ? reader.signed(order) : secondOf(symbol);
  }

  /** @param {BitReader} reader @param {number} context */
  #walk(reader, context) {
    const { roots, nodes, chancesOfZero } = this.#book;
    const page = this.#page;
    let node = roots.get(context) ?? ~ESCAPE;
    if (page) while (node >= 0) node = nodes[node + this.#decode(page, chancesOfZero[node >> 1])];
    else while (node >= 0) node = nodes[reader.bit() ? node + 1 : node];
    return ~node;
  }

  /** @param {Uint8Array} page @param {number} chanceOfZero in 64ths @returns {number} 0 or 1 */
  #decode(page, chanceOfZero) {
    const split = (this.#range >> 6) * chanceOfZero;
    // A mask of all ones or all zeros, which avoids a branch that the processor could not predict.
    const isOne = (split - 1 - this.#code) >> 31;
    this.#code -= split & isOne;
    this.#range = split + ((this.#range - 2 * split) & isOne);
    if (this.#range < LEAST_RANGE) {
      this.#code = (this.#code << 8) | this.#take(page);
      this.#range <<= 8;
    }
    return isOne & 1;
  }

  /** @param {Uint8Array} page */
  #take(page) {
    return this.#next < 0 ? 0 : page[this.#next--];
  }
}
