import { BitReader, BitWriter } from '../wire/bits.js';
import { Malformed } from '../wire/reasons.js';

export const MAX_PACKET_BYTES = 1176;
export const HEADER_BYTES = 13;
export const BUNCH_HEADER_BYTES = 2;

/** A pace is the time between a gateway's send passes, in eighths of a tick. This is one pass for each tick. */
export const FULL_PACE = 8;

/** Kinds from this to 15 are for later releases. They are skipped, and their packet is acknowledged. */
export const FIRST_SKIPPED_BUNCH = 12;

export const Bunch = Object.freeze({
  SEGMENT: 0, PARTIAL: 1, CLOSE: 2, BULK_SEGMENT: 3, WRITE: 4, PAGE: 5, MIDGROUND: 6, FOREGROUND: 7, CALL: 8, MOVE: 10,
});

/**
 * @typedef {object} Packet
 * @property {number} sequence
 * @property {number} ack
 * @property {number} ackBits
 * @property {number} tick
 * @property {number} timing from a gateway its pace, and from a client its ack delay in ms
 * @property {{kind: number, body: Uint8Array}[]} bunches
 */

/** @param {Uint8Array} bytes @returns {Packet} */
export function readPacket(bytes) {
  if (bytes.length < HEADER_BYTES || bytes.length > MAX_PACKET_BYTES) {
    throw new Malformed(`a packet has ${bytes.length} bytes`);
  }
  const reader = new BitReader(bytes);
  /** @type {Packet} */
  const packet = { sequence: reader.bits(16), ack: reader.bits(16), ackBits: reader.bits(32), tick: reader.bits(32), timing: reader.bits(8), bunches: [] };
  while (reader.bitsLeft > 0) {
    const kind = reader.bits(4);
    const body = reader.bytes(reader.bits(12));
    if (body.length === 0) throw new Malformed('a bunch is empty');
    packet.bunches.push({ kind, body });
  }
  return packet;
}

/** @param {Packet} packet */
export function writePacket({ sequence, ack, ackBits, tick, timing, bunches }) {
  const writer = new BitWriter().bits(sequence, 16).bits(ack, 16).bits(ackBits, 32).bits(tick, 32).bits(timing, 8);
  for (const { kind, body } of bunches) writer.bits(kind, 4).bits(body.length, 12).bytes(body);
  return writer.finish();
}

/** How far one 16-bit number is ahead of another, the short way round. @param {number} a @param {number} b */
export const ahead16 = (a, b) => ((a - b) << 16) >> 16;
