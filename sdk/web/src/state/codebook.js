import { Malformed } from '../wire/reasons.js';

const MAX_BYTES = 64 * 1024;
const MAX_DEPTH = 16;
const CONTEXTS = 1 << 24;
const GENERAL = 8191;
const LARGEST = 63;
const ESCAPE = 0;

/** @typedef {import('../wire/bits.js').BitReader} BitReader */

/** The prefix codes that a gateway has learnt for one level: a binary tree of pairs for each context. */
export class Codebook {
  /** The pair last read. */
  first = 0;
  second = 0;
  /** @type {Map<number, number>} */
  #roots = new Map();
  /** A branch is two entries. Each is the index of another branch, or the complement of a packed pair. */
  #nodes;

  /** @param {BitReader} reader */
  constructor(reader) {
    if (reader.bitsLeft > MAX_BYTES * 8) throw new Malformed('a codebook is over 64 KiB');
    /** @type {number[]} */
    const nodes = [];
    for (let context = -1; reader.bit(); ) {
      context += 1 + reader.golomb(4);
      if (context >= CONTEXTS) throw new Malformed(`context ${context} is past the last`);
      this.#roots.set(context, readBranch(reader, nodes, 1));
    }
    this.#nodes = Int32Array.from(nodes);
  }

  /** Reads a pair into `first` and `second`. @param {BitReader} reader @param {number} context */
  read(reader, context) {
    const pair = this.#walk(reader, context) || this.#walk(reader, context | GENERAL);
    const order = context >> 22 === 0 ? 0 : 1;
    this.first = pair === ESCAPE ? reader.signed(order) : (pair >> 7) - LARGEST - 1;
    this.second = pair === ESCAPE ? reader.signed(order) : (pair & 127) - LARGEST - 1;
  }

  /** @param {BitReader} reader @param {number} context */
  #walk(reader, context) {
    let node = this.#roots.get(context) ?? ~ESCAPE;
    while (node >= 0) node = this.#nodes[reader.bit() ? node + 1 : node];
    return ~node;
  }
}

/** @param {BitReader} reader @param {number[]} nodes @param {number} depth @returns {number} */
function readBranch(reader, nodes, depth) {
  if (depth > MAX_DEPTH) throw new Malformed('a code is over 16 bits');
  const branch = nodes.push(0, 0) - 2;
  for (const side of [0, 1]) nodes[branch + side] = reader.bit() ? readBranch(reader, nodes, depth + 1) : ~readLeaf(reader);
  return branch;
}

/** @param {BitReader} reader */
function readLeaf(reader) {
  if (reader.bit()) return ESCAPE;
  const [first, second] = [reader.signed(1), reader.signed(1)];
  if (Math.max(Math.abs(first), Math.abs(second)) > LARGEST) throw new Malformed('a codebook has a pair that is too large');
  return ((first + LARGEST + 1) << 7) | (second + LARGEST + 1);
}

/** The two codebooks that a client holds for one level. */
export class Codebooks {
  /** @type {({book: Codebook, tick: number} | undefined)[]} */
  #places = [];

  /** @param {number} place @param {Codebook} book @param {number} tick that of the step that completed it */
  put(place, book, tick) {
    if (place !== 1 && place !== 2) throw new Malformed(`a codebook has place ${place}`);
    this.#places[place] = { book, tick };
  }

  /**
   * Reads which one a unit uses.
   * @param {BitReader} reader
   * @param {number} tick the packet's
   * @returns null for none, and undefined if it has been replaced since
   */
  select(reader, tick) {
    const place = reader.bits(2);
    if (place === 3) throw new Malformed('a unit names codebook 3');
    const held = this.#places[place];
    if (held && held.tick < tick) return held.book;
    return place === 0 ? null : undefined;
  }
}
