import { concat } from '../wire/bits.js';
import { Malformed } from '../wire/reasons.js';
import { Bunch, FIRST_SKIPPED_BUNCH, FULL_PACE, ahead16 } from './packets.js';

const MAX_ACK_DELAY_MS = 255;
const MAX_PIECES = 64;
const MAX_UNFINISHED = 8;

/** Takes packets apart, and remembers which were used. */
export class Receiver {
  /** The newest sequence. */
  ack = 0xffff;
  ackBits = 0;
  /** The newest tick. */
  tick = 0;
  /** The pace in the newest packet. */
  pace = FULL_PACE;
  /** Packets since the acknowledgements were last sent. */
  unacknowledged = 0;
  #seenBits = 0;
  #newestMs = Infinity;
  #meter;
  #onBunch;
  /** Pieces of bunches, by the sequence of their first. @type {Map<number, (Uint8Array | null)[]>} */
  #unfinished = new Map();

  /**
   * @param {import('./meter.js').Meter} meter
   * @param {(kind: number, body: Uint8Array, tick: number) => boolean} onBunch says whether it could use the bunch
   */
  constructor(meter, onBunch) {
    this.#meter = meter;
    this.#onBunch = onBunch;
  }

  /** How long the newest packet has waited for its acknowledgement, as a header carries it. @param {number} nowMs */
  ackDelayMs(nowMs) {
    return Math.max(0, Math.min(MAX_ACK_DELAY_MS, Math.floor(nowMs - this.#newestMs)));
  }

  /** @param {import('./packets.js').Packet} packet @param {number} nowMs */
  receive(packet, nowMs) {
    const ahead = ahead16(packet.sequence, this.ack);
    if (ahead > 0) {
      this.#seenBits = ahead < 32 ? this.#seenBits << ahead : 0;
      this.ackBits = ahead < 32 ? this.ackBits << ahead : 0;
      this.ack = packet.sequence;
      this.#newestMs = nowMs;
      this.pace = Math.max(FULL_PACE, packet.timing);
    }
    const bit = 1 << Math.max(0, -ahead);
    if (ahead <= -32 || (this.#seenBits & bit) !== 0) return;
    this.#seenBits |= bit;
    this.#meter.countPacket(Math.max(0, ahead));
    this.tick = Math.max(this.tick, packet.tick);
    let isUsed = true;
    for (const { kind, body } of packet.bunches) {
      this.#meter.countBunch(kind === Bunch.PARTIAL ? body[0] : kind, body.length);
      if (!(kind === Bunch.PARTIAL ? this.#addPiece(packet, body) : this.#use(kind, body, packet.tick))) isUsed = false;
    }
    if (isUsed) this.ackBits |= bit;
    this.unacknowledged++;
  }

  /** @param {number} kind @param {Uint8Array} body @param {number} tick */
  #use(kind, body, tick) {
    return kind >= FIRST_SKIPPED_BUNCH || this.#onBunch(kind, body, tick);
  }

  /** @param {import('./packets.js').Packet} packet @param {Uint8Array} body */
  #addPiece(packet, body) {
    const [kind, index, count] = body;
    if (body.length < 4 || index >= count || count > MAX_PIECES || kind < Bunch.WRITE || kind > 15) {
      throw new Malformed(`a partial bunch of kind ${kind} is piece ${index} of ${count}`);
    }
    const first = (packet.sequence - index) & 0xffff;
    for (const other of this.#unfinished.keys()) {
      // This bunch can never be finished, since its missing pieces would be dropped as too old. Its sequence will also be reused.
      if (((this.ack - other) & 0xffff) > MAX_PIECES + 32) this.#unfinished.delete(other);
    }
    let pieces = this.#unfinished.get(first);
    if (!pieces) {
      if (this.#unfinished.size >= MAX_UNFINISHED) return false;
      this.#unfinished.set(first, (pieces = Array(count).fill(null)));
    }
    if (pieces.length !== count) throw new Malformed('the pieces of a bunch disagree on their count');
    pieces[index] = body.slice(3);
    if (pieces.includes(null)) return true;
    this.#unfinished.delete(first);
    return this.#use(kind, concat(/** @type {Uint8Array[]} */ (pieces)), packet.tick);
  }
}
