import { BitWriter } from '../wire/bits.js';
import { BUNCH_HEADER_BYTES, Bunch, HEADER_BYTES, MAX_PACKET_BYTES, ahead16, writePacket } from './packets.js';
import { SendStream } from './streams.js';

const ROOM_BYTES = MAX_PACKET_BYTES - HEADER_BYTES;
const PIECE_BYTES = ROOM_BYTES - BUNCH_HEADER_BYTES - 3;
const MAX_QUEUED_BUNCHES = 1024;
const MAX_REMEMBERED_PACKETS = 1024;
/** One acknowledgement covers 32 packets, so a longer burst would look partly lost. */
const MAX_BURST_PACKETS = 24;
/** Within what a gateway allows a client. */
const PACKETS_PER_MS = 0.3;
const REORDER_PACKETS = 3;

/** @typedef {(wasUsed: boolean) => void} Outcome may hear of a loss, and then of a late acknowledgement */

/** Fills packets, and learns what became of them. */
export class Sender {
  reliable = new SendStream();
  bulk = new SendStream();
  packetsPerMs = PACKETS_PER_MS;
  /** The header's timing byte: a client's ack delay, or a gateway's pace. */
  timing = 0;
  #sequence = 0;
  #credit = MAX_BURST_PACKETS;
  #creditedMs = -Infinity;
  /** @type {{kind: number, body: Uint8Array, outcome: Outcome}[]} */
  #queue = [];
  /** Unacknowledged packets that held something. @type {Map<number, {sentMs: number, isLost: boolean, outcomes: Outcome[]}>} */
  #inFlight = new Map();

  /**
   * Queues an unreliable bunch.
   * @param {number} kind
   * @param {Uint8Array} body
   * @param {Outcome} [outcome]
   */
  add(kind, body, outcome = () => {}) {
    if (this.#queue.length >= MAX_QUEUED_BUNCHES) return outcome(false);
    if (body.length + BUNCH_HEADER_BYTES <= ROOM_BYTES) return void this.#queue.push({ kind, body, outcome });
    // Every piece but the last fills its packet, which puts them in consecutive ones.
    const count = Math.ceil(body.length / PIECE_BYTES);
    let used = 0;
    for (let index = 0; index < count; index++) {
      const piece = body.subarray(index * PIECE_BYTES, (index + 1) * PIECE_BYTES);
      this.#queue.push({
        kind: Bunch.PARTIAL,
        body: new BitWriter().bits(kind, 8).bits(index, 8).bits(count, 8).bytes(piece).finish(),
        outcome: (wasUsed) => {
          if (!wasUsed || ++used === count) outcome(wasUsed);
        },
      });
    }
  }

  /**
   * @param {{ack: number, ackBits: number}} packet one from the other end
   * @param {number} nowMs
   * @returns the round trip that it shows in ms, or null
   */
  acknowledge({ ack, ackBits }, nowMs) {
    let roundTripMs = null;
    for (const [sequence, sent] of this.#inFlight) {
      const behind = ahead16(ack, sequence);
      if (behind < 0 || ackBits === 0) break;
      if (behind < 32 && (ackBits >>> behind) & 1) {
        roundTripMs = nowMs - sent.sentMs;
        this.#inFlight.delete(sequence);
        for (const outcome of sent.outcomes) outcome(true);
      } else if (behind >= REORDER_PACKETS) {
        this.#lose(sent);
        if (behind >= 32) this.#inFlight.delete(sequence);
      }
    }
    return roundTripMs;
  }

  /** Counts as lost whatever was sent before a time. @param {number} beforeMs */
  expire(beforeMs) {
    for (const sent of this.#inFlight.values()) {
      if (sent.sentMs < beforeMs) this.#lose(sent);
    }
  }

  /**
   * @param {{ack: number, ackBits: number, tick: number}} header
   * @param {boolean} mustSend a packet even if there is nothing to put in it
   * @param {number} nowMs
   */
  poll(header, mustSend, nowMs) {
    const packets = [];
    this.#credit = Math.min(MAX_BURST_PACKETS, this.#credit + (nowMs - this.#creditedMs) * this.packetsPerMs);
    this.#creditedMs = nowMs;
    for (; this.#credit >= 1; this.#credit--) {
      const bunches = this.#fill();
      if (bunches.length === 0 && (packets.length > 0 || !mustSend)) break;
      if (bunches.length > 0) this.#remember(bunches.map((bunch) => bunch.outcome), nowMs);
      packets.push(this.packetOf(header, bunches));
    }
    return packets;
  }

  /** @param {{ack: number, ackBits: number, tick: number}} header @param {{kind: number, body: Uint8Array}[]} bunches */
  packetOf({ ack, ackBits, tick }, bunches) {
    const sequence = this.#sequence;
    this.#sequence = (sequence + 1) & 0xffff;
    return writePacket({ sequence, ack, ackBits, tick, timing: this.timing, bunches });
  }

  #fill() {
    const bunches = [];
    let room = ROOM_BYTES;
    while (this.#queue.length > 0 && this.#queue[0].body.length + BUNCH_HEADER_BYTES <= room) {
      room -= this.#queue[0].body.length + BUNCH_HEADER_BYTES;
      bunches.push(...this.#queue.splice(0, 1));
    }
    for (const stream of [this.reliable, this.bulk]) {
      for (let segment; (segment = stream.take(room - BUNCH_HEADER_BYTES - 3)); ) {
        const taken = segment;
        const body = new BitWriter().bits(taken.offset, 24).bytes(taken.bytes).finish();
        room -= body.length + BUNCH_HEADER_BYTES;
        const kind = stream === this.bulk ? Bunch.BULK_SEGMENT : Bunch.SEGMENT;
        bunches.push({ kind, body, outcome: (/** @type {boolean} */ wasUsed) => stream.settle(taken, wasUsed) });
      }
    }
    return bunches;
  }

  /** @param {Outcome[]} outcomes @param {number} nowMs */
  #remember(outcomes, nowMs) {
    for (const [sequence, sent] of this.#inFlight) {
      if (((this.#sequence - sequence) & 0xffff) < MAX_REMEMBERED_PACKETS) break;
      this.#lose(sent);
      this.#inFlight.delete(sequence);
    }
    this.#inFlight.set(this.#sequence, { sentMs: nowMs, isLost: false, outcomes });
  }

  /** @param {{isLost: boolean, outcomes: Outcome[]}} sent */
  #lose(sent) {
    if (sent.isLost) return;
    sent.isLost = true;
    for (const outcome of sent.outcomes) outcome(false);
  }
}
