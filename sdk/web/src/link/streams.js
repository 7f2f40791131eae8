import { BitWriter, concat } from '../wire/bits.js';
import { Malformed } from '../wire/reasons.js';

export const WINDOW_BYTES = 256 << 10;
const MAX_BUNCH_BYTES = 16 << 20;
const RESTING_BYTES = 16 << 10;
const MAX_EARLY_SEGMENTS = 4096;

/** @typedef {{offset: number, bytes: Uint8Array, state: 'sent' | 'lost' | 'acknowledged'}} Segment */

/** The sending half of a reliable stream. Callers bound it by its `backlogBytes`. */
export class SendStream {
  /** @type {Uint8Array[]} */
  #unsent = [];
  /** The segments that have been sent, starting at the oldest unacknowledged one. @type {Segment[]} */
  #segments = [];
  #sentOffset = 0;
  #addedOffset = 0;

  /** Bytes from the first that is unacknowledged to the last that was added. */
  get backlogBytes() {
    return this.#addedOffset - this.#firstUnacknowledged();
  }

  /** @param {Uint8Array} bunch */
  add(bunch) {
    const framed = new BitWriter().blob(bunch).finish();
    this.#unsent.push(framed);
    this.#addedOffset += framed.length;
  }

  /** A lost segment, or else a new one. @param {number} roomBytes @returns {Segment | null} */
  take(roomBytes) {
    const lost = this.#segments.find((segment) => segment.state === 'lost');
    if (lost) {
      if (lost.bytes.length > roomBytes) return null;
      lost.state = 'sent';
      return lost;
    }
    let left = Math.min(roomBytes, this.#firstUnacknowledged() + WINDOW_BYTES - this.#sentOffset);
    const pieces = [];
    while (left > 0 && this.#unsent.length > 0) {
      const head = this.#unsent[0];
      pieces.push(head.subarray(0, left));
      if (head.length > left) this.#unsent[0] = head.subarray(left);
      else this.#unsent.shift();
      left -= head.length;
    }
    if (pieces.length === 0) return null;
    /** @type {Segment} */
    const segment = { offset: this.#sentOffset, bytes: concat(pieces), state: 'sent' };
    this.#sentOffset += segment.bytes.length;
    this.#segments.push(segment);
    return segment;
  }

  /** @param {Segment} segment @param {boolean} wasUsed */
  settle(segment, wasUsed) {
    if (segment.state !== 'acknowledged') segment.state = wasUsed ? 'acknowledged' : 'lost';
    while (this.#segments[0]?.state === 'acknowledged') this.#segments.shift();
  }

  #firstUnacknowledged() {
    return this.#segments[0]?.offset ?? this.#sentOffset;
  }
}

/** The receiving half of a reliable stream. */
export class ReceiveStream {
  #onBunch;
  /** Bytes that have arrived in order. */
  #offset = 0;
  /** Segments past a gap, in order. @type {{offset: number, bytes: Uint8Array}[]} */
  #early = [];
  /** The start of a bunch. It grows only as bytes arrive, whatever length the bunch declares. */
  #buffer = new Uint8Array(RESTING_BYTES);
  #length = 0;

  /** @param {(bunch: Uint8Array) => void} onBunch may keep the bytes */
  constructor(onBunch) {
    this.#onBunch = onBunch;
  }

  /** @param {Uint8Array} body a segment's @returns whether it was used */
  receive(body) {
    if (body.length < 4) throw new Malformed('a segment is empty');
    const wrapped = body[0] | (body[1] << 8) | (body[2] << 16);
    const offset = this.#offset + (((wrapped - this.#offset) << 8) >> 8);
    const bytes = body.subarray(3);
    if (offset + bytes.length > this.#offset + WINDOW_BYTES) return false;
    if (offset > this.#offset) {
      if (this.#early.length >= MAX_EARLY_SEGMENTS) return false;
      const after = this.#early.findLastIndex((other) => other.offset <= offset);
      this.#early.splice(after + 1, 0, { offset, bytes: bytes.slice() });
      return true;
    }
    this.#append(offset, bytes);
    while (this.#early.length > 0 && this.#early[0].offset <= this.#offset) {
      const [next] = this.#early.splice(0, 1);
      this.#append(next.offset, next.bytes);
    }
    return true;
  }

  /** @param {number} offset @param {Uint8Array} bytes */
  #append(offset, bytes) {
    const fresh = bytes.subarray(this.#offset - offset);
    if (this.#length + fresh.length > this.#buffer.length) this.#resize(2 * (this.#length + fresh.length));
    this.#buffer.set(fresh, this.#length);
    this.#length += fresh.length;
    this.#offset += fresh.length;
    let start = 0;
    for (let end; (end = this.#deliver(start)) > start; ) start = end;
    if (start > 0) this.#buffer.copyWithin(0, start, this.#length);
    this.#length -= start;
    if (this.#buffer.length > RESTING_BYTES && this.#length < RESTING_BYTES / 2) this.#resize(RESTING_BYTES);
  }

  /** @param {number} bytes */
  #resize(bytes) {
    const held = this.#buffer.subarray(0, this.#length);
    this.#buffer = new Uint8Array(bytes);
    this.#buffer.set(held);
  }

  /** Hands on the bunch at `start` if it is whole. @param {number} start @returns where the next one starts */
  #deliver(start) {
    let size = 0;
    for (let at = start, shift = 0; at < this.#length; shift += 7) {
      const byte = this.#buffer[at++];
      size |= (byte & 127) << shift;
      if (size > MAX_BUNCH_BYTES || (byte > 127 && shift === 21)) throw new Malformed('a reliable bunch is over 16 MiB');
      if (byte > 127) continue;
      if (at + size > this.#length) break;
      this.#onBunch(this.#buffer.slice(at, at + size));
      return at + size;
    }
    return start;
  }
}
