import { Malformed } from './reasons.js';

const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
const scratch = new DataView(new ArrayBuffer(8));

/** @param {string} text */
export const utf8 = (text) => encoder.encode(text);

/** @param {Uint8Array} bytes */
export const textOf = (bytes) => decoder.decode(bytes);

/** @param {Uint8Array[]} pieces */
export function concat(pieces) {
  const whole = new Uint8Array(pieces.reduce((sum, piece) => sum + piece.length, 0));
  let at = 0;
  for (const piece of pieces) {
    whole.set(piece, at);
    at += piece.length;
  }
  return whole;
}

/** Reads the codes of docs/protocol.md. Reading past the end throws {@link Malformed}. */
export class BitReader {
  #bytes;
  #at = 0;
  #end;

  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    this.#bytes = bytes;
    this.#end = bytes.length * 8;
  }

  get bitsLeft() {
    return this.#end - this.#at;
  }

  bit() {
    const at = this.#at;
    if (at >= this.#end) throw new Malformed('a message ends too soon');
    this.#at = at + 1;
    return ((this.#bytes[at >> 3] >> (at & 7)) & 1) === 1;
  }

  /** @param {number} width 0 to 32 @returns {number} unsigned */
  bits(width) {
    const at = this.#at;
    if (at + width > this.#end) throw new Malformed('a message ends too soon');
    if (width === 0) return 0;
    this.#at = at + width;
    let index = at >> 3;
    let value = this.#bytes[index] >> (at & 7);
    for (let have = 8 - (at & 7); have < width; have += 8) value |= this.#bytes[++index] << have;
    return (value & (-1 >>> (32 - width))) >>> 0;
  }

  varint() {
    let value = 0;
    for (let shift = 0; shift < 35; shift += 7) {
      const byte = this.bits(8);
      value |= (byte & 127) << shift;
      if (byte < 128) return value >>> 0;
    }
    throw new Malformed('a varint has over 5 groups');
  }

  /** @param {number} order */
  golomb(order) {
    let width = order;
    while (!this.bit()) {
      if (++width > 32) throw new Malformed('an Exp-Golomb code has over 32 bits');
    }
    return (this.bits(width) + (width === 32 ? 0 : 1 << width) - (1 << order)) >>> 0;
  }

  /** @param {number} order */
  signed(order) {
    const zigzag = this.golomb(order);
    return (zigzag >>> 1) ^ -(zigzag & 1);
  }

  double() {
    scratch.setUint32(0, this.bits(32), true);
    scratch.setUint32(4, this.bits(32), true);
    return scratch.getFloat64(0, true);
  }

  /** @param {number} length @returns {Uint8Array} perhaps a view of what is being read */
  bytes(length) {
    if (length * 8 > this.bitsLeft) throw new Malformed('a message ends too soon');
    if ((this.#at & 7) !== 0) return new Uint8Array(length).map(() => this.bits(8));
    const start = this.#at >> 3;
    this.#at += length * 8;
    return this.#bytes.subarray(start, start + length);
  }

  rest() {
    return this.bytes(this.bitsLeft >> 3);
  }

  blob() {
    return this.bytes(this.varint());
  }

  string() {
    return textOf(this.blob());
  }

  /**
   * A varint count, and that many items of at least a byte each.
   * @template T
   * @param {(index: number) => T} readItem
   */
  counted(readItem) {
    const count = this.varint();
    if (count * 8 > this.bitsLeft) throw new Malformed(`a count of ${count} is more than its message holds`);
    return Array.from({ length: count }, (_, index) => readItem(index));
  }

  /**
   * A list whose entries each start with their distance from one past the entry before.
   * @param {number} order
   * @param {(key: number) => void} readEntry
   */
  list(order, readEntry) {
    for (let next = 0; this.bit(); next++) {
      next += this.signed(order);
      if (next < 0) throw new Malformed(`a list has an entry at ${next}`);
      readEntry(next);
    }
  }
}

/** Writes what {@link BitReader} reads. */
export class BitWriter {
  #bytes = new Uint8Array(64);
  #at = 0;

  /** @param {boolean} isSet */
  bit(isSet) {
    return this.bits(isSet ? 1 : 0, 1);
  }

  /** @param {number} value @param {number} width 0 to 32 */
  bits(value, width) {
    this.#reserve(5);
    for (let done = 0; done < width; ) {
      const take = Math.min(8 - (this.#at & 7), width - done);
      this.#bytes[this.#at >> 3] |= ((value >>> done) & ((1 << take) - 1)) << (this.#at & 7);
      this.#at += take;
      done += take;
    }
    return this;
  }

  /** @param {number} value */
  varint(value) {
    let rest = value >>> 0;
    for (; rest > 127; rest >>>= 7) this.bits(rest | 128, 8);
    return this.bits(rest, 8);
  }

  /** @param {number} value */
  double(value) {
    scratch.setFloat64(0, value, true);
    return this.bits(scratch.getUint32(0, true), 32).bits(scratch.getUint32(4, true), 32);
  }

  /** @param {Uint8Array} bytes */
  bytes(bytes) {
    if ((this.#at & 7) !== 0) {
      for (const byte of bytes) this.bits(byte, 8);
      return this;
    }
    this.#reserve(bytes.length);
    this.#bytes.set(bytes, this.#at >> 3);
    this.#at += bytes.length * 8;
    return this;
  }

  /** @param {Uint8Array} bytes */
  blob(bytes) {
    return this.varint(bytes.length).bytes(bytes);
  }

  /** @param {{slot: number, generation: number} | null} actor */
  actor(actor) {
    return this.varint(actor?.slot ?? 0).varint(actor?.generation ?? 0);
  }

  /** Whole bytes so far. */
  get length() {
    return (this.#at + 7) >> 3;
  }

  finish() {
    return this.#bytes.slice(0, this.length);
  }

  /** @param {number} count */
  #reserve(count) {
    if (this.length + count <= this.#bytes.length) return;
    const larger = new Uint8Array(2 * (this.length + count));
    larger.set(this.#bytes);
    this.#bytes = larger;
  }
}
