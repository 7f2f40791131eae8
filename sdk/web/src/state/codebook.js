import { Malformed } from '../wire/reasons.js';
import { below } from './limits.js';

const MAX_BYTES = 64 * 1024;
const MAX_DEPTH = 16;
const CONTEXTS = 1 << 24;
const LARGEST = 63;
/** The chance of a 0, in 64ths, at a branch whose children are equally likely. */
const EVEN = 32;

/** The symbol for a pair that is not in this tree. Every other symbol is a packed pair. */
export const ESCAPE = 0;

/** @param {number} symbol */
export const firstOf = (symbol) => (symbol >> 7) - LARGEST - 1;

/** @param {number} symbol */
export const secondOf = (symbol) => (symbol & 127) - LARGEST - 1;

/** @typedef {import('../wire/bits.js').BitReader} BitReader */

/** What a gateway has learnt for one level: a binary tree of pairs for each context, with the odds at each branch. */
export class Codebook {
  /** Each context's first branch. @type {Map<number, number>} */
  roots = new Map();

  /** @param {BitReader} reader */
  constructor(reader) {
    if (reader.bitsLeft > MAX_BYTES * 8) throw new Malformed('a codebook is over 64 KiB');
    /** @type {number[]} */
    const nodes = [];
    /** @type {number[]} */
    const chances = [];
    for (let context = -1; reader.bit(); ) {
      context = below(context + 1 + below(reader.golomb(4), CONTEXTS, 'a context'), CONTEXTS, 'a context');
      this.roots.set(context, readBranch(reader, nodes, chances, 1));
    }
    /** A branch is two entries. Each is the index of another branch, or the complement of a symbol. */
    this.nodes = Int32Array.from(nodes);
    /** In 64ths, by half of the branch's index. */
    this.chancesOfZero = Uint8Array.from(chances);
  }
}

/** @param {BitReader} reader @param {number[]} nodes @param {number[]} chances @param {number} depth @returns {number} */
function readBranch(reader, nodes, chances, depth) {
  if (depth > MAX_DEPTH) throw new Malformed('a code is over 16 bits');
  const branch = nodes.push(0, 0) - 2;
  chances.push(EVEN - below(reader.golomb(0), EVEN, "a branch's skew"));
  for (const side of [0, 1]) nodes[branch + side] = reader.bit() ? readBranch(reader, nodes, chances, depth + 1) : ~readLeaf(reader);
  return branch;
}

/** @param {BitReader} reader */
function readLeaf(reader) {
  if (reader.bit()) return ESCAPE;
  const [first, second] = [reader.signed(1), reader.signed(1)];
  if (Math.max(Math.abs(first), Math.abs(second)) > LARGEST) throw new Malformed('a codebook has a pair that is too large');
  return ((first + LARGEST + 1) << 7) | (second + LARGEST + 1);
}
