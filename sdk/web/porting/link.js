// Stage 2: packets, acknowledgements and the reliable stream.

import { bits, expand, Reader, varint } from './bits.js';

export const [SEGMENT, CLOSE, WRITE, ADDRESS] = [0, 2, 4, 9];
const MAX_SEGMENT_BYTES = 512;

export class Link {
  /** Why the gateway ended the connection, once it has. @type {string | undefined} */
  closed;
  /** The time between the gateway's sends, in eighths of a tick. */
  pace = 8;
  #onReliable;
  #tick = 0;
  #sequence = 0;
  #newest = -1;
  #used = 0;
  /** @type {Buffer[]} */
  #bunches = [];

  // The gateway's stream: how much has come in order, what is not yet a whole bunch, and segments past a gap.
  #received = 0;
  /** @type {Buffer} */
  #partial = Buffer.alloc(0);
  /** @type {{offset: number, bytes: Buffer}[]} */
  #ahead = [];

  // The client's: every packet repeats what is unacknowledged, so no loss has to be detected.
  #acknowledged = 0;
  /** @type {Buffer} */
  #unacknowledged = Buffer.alloc(0);
  /** Where the segment ends in each of the last packets. @type {Map<number, number>} */
  #ends = new Map();

  /** @param {(bunch: Reader) => void} onReliable */
  constructor(onReliable) {
    this.#onReliable = onReliable;
  }

  /** @param {Buffer} packet */
  receive(packet) {
    const reader = new Reader(packet);
    const behind = this.#newest - expand(reader.uint(2), 16, this.#newest);
    if (behind >= 32 || (behind >= 0 && (this.#used >>> behind) & 1)) return;
    this.#used = behind >= 0 ? this.#used | (1 << behind) : behind > -32 ? (this.#used << -behind) | 1 : 1;
    this.#newest -= Math.min(0, behind);
    this.#onAcks(expand(reader.uint(2), 16, this.#sequence), reader.uint(4));
    this.#tick = Math.max(this.#tick, reader.uint(4));
    const pace = reader.uint(1);
    if (behind < 0) this.pace = Math.max(8, pace);
    while (reader.rest.length > 0) {
      const header = reader.uint(2);
      const body = reader.bytes(header >> 4);
      if ((header & 15) === SEGMENT) this.#onSegment(expand(body.readUIntLE(0, 3), 24, this.#received), body.subarray(3));
      if ((header & 15) === ADDRESS) this.add(ADDRESS, body);
      if ((header & 15) === CLOSE) this.closed = `reason ${body[0]}: ${body.subarray(1)}`;
    }
  }

  /** Puts a bunch in the next packet. @param {number} kind @param {Buffer} body */
  add(kind, body) {
    this.#bunches.push(bits([kind, 4], [body.length, 12]), body);
  }

  /** @param {Buffer} bunch */
  addReliable(bunch) {
    this.#unacknowledged = Buffer.concat([this.#unacknowledged, varint(bunch.length), bunch]);
  }

  nextPacket() {
    const segment = this.#unacknowledged.subarray(0, MAX_SEGMENT_BYTES);
    if (segment.length > 0) this.add(SEGMENT, Buffer.concat([bits([this.#acknowledged, 24]), segment]));
    this.#ends.set(this.#sequence, this.#acknowledged + segment.length).delete(this.#sequence - 256);
    return Buffer.concat([bits([this.#sequence++, 16], [this.#newest, 16], [this.#used, 32], [this.#tick, 32], [0, 8]), ...this.#bunches.splice(0)]);
  }

  /** @param {number} newest @param {number} used */
  #onAcks(newest, used) {
    const end = used & 1 ? (this.#ends.get(newest) ?? 0) : 0;
    this.#unacknowledged = this.#unacknowledged.subarray(Math.max(0, end - this.#acknowledged));
    this.#acknowledged = Math.max(this.#acknowledged, end);
  }

  /** @param {number} offset @param {Buffer} bytes */
  #onSegment(offset, bytes) {
    this.#ahead.push({ offset, bytes });
    this.#ahead.sort((one, other) => one.offset - other.offset);
    while (this.#ahead.length > 0 && this.#ahead[0].offset <= this.#received) {
      const [next] = this.#ahead.splice(0, 1);
      const fresh = next.bytes.subarray(this.#received - next.offset);
      this.#partial = Buffer.concat([this.#partial, fresh]);
      this.#received += fresh.length;
    }
    while (this.#partial.some((byte) => byte < 128)) {
      const reader = new Reader(this.#partial);
      const length = reader.varint();
      if (length > reader.rest.length) return;
      this.#partial = reader.rest.subarray(length);
      this.#onReliable(new Reader(reader.bytes(length)));
    }
  }
}
