import { Malformed } from '../wire/reasons.js';
import { Codebook } from './codebook.js';
import { below } from './limits.js';
import { PairReader } from './pairs.js';

/** The kind of a codebook's bunch on the bulk stream. */
export const CODEBOOK_KIND = 15;

/** @typedef {import('../wire/bits.js').BitReader} BitReader */

/** Reads which codebook a page or block uses: 1, 2, or 0 for none. @param {BitReader} reader */
export const readPlace = (reader) => below(reader.bits(2), 3, "a codebook's place");

/** The codebooks that a client holds for one level. There are two places, so that the one in use stays while its successor is on the way. */
export class Codebooks {
  /** @type {(PairReader | null)[]} */
  #readers = [null, null, null];
  #ticks = [0, 0, 0];

  /** Reads a place, and the codebook to put there. @param {BitReader} reader @param {number} tick the newest that the client has heard of */
  read(reader, tick) {
    const place = reader.bits(6);
    if (place !== 1 && place !== 2) throw new Malformed(`a codebook has place ${place}`);
    this.#readers[place] = new PairReader(new Codebook(reader));
    this.#ticks[place] = tick;
  }

  /** Whether the place holds the codebook that a packet of this tick refers to. @param {number} place @param {number} tick */
  serves(place, tick) {
    return place === 0 || (this.#readers[place] !== null && this.#ticks[place] < tick);
  }

  /** @param {number} place */
  at(place) {
    return this.#readers[place];
  }
}
