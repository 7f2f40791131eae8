import { Message } from '../link/mailbox.js';
import { BitReader, BitWriter } from '../wire/bits.js';
import { pick } from '../wire/description.js';
import { Malformed } from '../wire/reasons.js';
import { MAX_PAYLOAD_BYTES, keyOf, payloadOf, readId, writeId } from './payload.js';
import { Flow, Transfer } from './transfer.js';

const WANT = 0;
const PROGRESS = 1;
const RECEIVER_END = 2;
const SENDER_END = 3;
const ENDINGS = /** @type {const} */ (['done', 'cancelled', 'wrong-hash', 'timed-out']);

const MAX_TRANSFERS = 64;
const MIN_CHUNK_BYTES = 128;
const MAX_CHUNK_BYTES = 32768;
const MAX_BACKLOG_BYTES = 128 << 10;
const PROGRESS_MS = 250;
const TIMEOUT_MS = 30000;

/** @typedef {import('./payload.js').PayloadId} PayloadId */
/** @typedef {{key: string, offset: number, chunkBytes: number, idleMs: number}} Want */

/** Runs a connection's transfers. */
export class TransferEnd {
  /** By tag. @type {Map<number, Flow>} */
  #incoming = new Map();
  /** In round-robin order. @type {Set<Flow>} */
  #outgoing = new Set();
  /** What the server has asked for and the game has not offered, by tag. @type {Map<number, Want>} */
  #wants = new Map();
  #nextTag = 1;
  #sinceProgressMs = 0;
  #chunkCredit = 0;
  #isOpen = true;
  #settings = { tickHz: 30, chunkBytes: 1024, chunksPerTick: 8 };
  #mailbox;

  /** @param {import('../link/mailbox.js').Mailbox} mailbox */
  constructor(mailbox) {
    this.#mailbox = mailbox;
  }

  /** @param {{tickHz: number, chunkBytes: number, chunksPerTick: number}} settings */
  configure(settings) {
    this.#settings = settings;
  }

  /** @param {import('./payload.js').Payload} payload */
  send({ id, bytes }) {
    checkRoom(this.#outgoing.size);
    const flow = new Flow(id, bytes);
    if (this.#isOpen) this.#outgoing.add(flow);
    else flow.finish('disconnected');
    this.#matchWants();
    return new Transfer(flow, () => this.#end(flow, 'cancelled'));
  }

  /** @param {PayloadId} id @param {Uint8Array} start what has arrived already @param {number} chunkBytes */
  receive(id, start, chunkBytes = this.#settings.chunkBytes) {
    if (!(id.size >= 0 && id.size <= MAX_PAYLOAD_BYTES)) throw new RangeError(`a payload has ${id.size} bytes; use at most 64 MiB`);
    if (!Number.isInteger(chunkBytes) || chunkBytes < MIN_CHUNK_BYTES || chunkBytes > MAX_CHUNK_BYTES) {
      throw new RangeError(`chunkBytes is ${chunkBytes}; use ${MIN_CHUNK_BYTES} to ${MAX_CHUNK_BYTES}`);
    }
    checkRoom(this.#incoming.size);
    const flow = new Flow(id, new Uint8Array(id.size));
    flow.bytes.set(start);
    // At least a byte is asked for, since only the arrival of a chunk ends a transfer.
    flow.bytesDone = flow.offset = Math.min(start.length, Math.max(0, id.size - 1));
    flow.chunkBytes = chunkBytes;
    flow.tag = this.#nextTag++;
    if (this.#isOpen) {
      this.#incoming.set(flow.tag, flow);
      this.#ask(flow);
    } else {
      flow.finish('disconnected');
    }
    return new Transfer(flow, () => this.#end(flow, 'cancelled'));
  }

  /** @param {BitReader} reader a transfer message, after its number */
  handleMessage(reader) {
    const what = reader.bits(8);
    const tag = reader.varint();
    if (what === WANT) return this.#handleWant(tag, reader);
    const flow = what === SENDER_END ? this.#incoming.get(tag) : this.#outgoingWith(tag);
    if (what === PROGRESS) return flow?.advance(Math.min(reader.varint(), flow.id.size));
    if (what !== RECEIVER_END && what !== SENDER_END) throw new Malformed(`transfer message ${what} is unknown`);
    const ending = pick(ENDINGS, reader.bits(8), 'transfer ending');
    if (what === RECEIVER_END) this.#wants.delete(tag);
    // Only the hash says that a download is done.
    if (flow && !(what === SENDER_END && ending === 'done')) this.#finish(flow, ending);
  }

  /** @param {Uint8Array} bunch one of the bulk stream */
  handleChunk(bunch) {
    const reader = new BitReader(bunch);
    if (reader.bits(8) !== Message.CHUNK) throw new Malformed('the bulk stream holds something other than a chunk');
    const flow = this.#incoming.get(reader.varint());
    const offset = reader.varint();
    const bytes = reader.rest();
    if (!flow || flow.isChecking || offset > flow.bytesDone) return;
    if (offset + bytes.length > flow.id.size) throw new Malformed("a chunk runs past its payload's end");
    flow.bytes.set(bytes.subarray(flow.bytesDone - offset), flow.bytesDone);
    flow.advance(offset + bytes.length);
    if (flow.bytesDone < flow.id.size) return;
    flow.isChecking = true;
    payloadOf(flow.bytes).then(
      ({ id }) => this.#end(flow, keyOf(id) === keyOf(flow.id) ? 'done' : 'wrong-hash'),
      (error) => this.#end(flow, 'cancelled', error),
    );
  }

  /** A gateway that resynchronises has forgotten its downloads. */
  resync() {
    for (const flow of this.#incoming.values()) if (!flow.isChecking) this.#ask(flow);
  }

  /** @param {import('../link/sender.js').Sender} sender @param {number} elapsedMs @param {boolean} isInTouch with the engine */
  poll(sender, elapsedMs, isInTouch) {
    // Time without contact with the engine is not idle time, since the connection has its own limits on silence.
    const idleMs = isInTouch ? elapsedMs : 0;
    for (const flow of [...this.#incoming.values(), ...this.#outgoing]) {
      if ((flow.idleMs += idleMs) > TIMEOUT_MS) this.#end(flow, 'timed-out');
    }
    for (const [tag, want] of this.#wants) if ((want.idleMs += idleMs) > TIMEOUT_MS) this.#wants.delete(tag);
    if ((this.#sinceProgressMs += elapsedMs) >= PROGRESS_MS) {
      this.#sinceProgressMs = 0;
      for (const flow of this.#incoming.values()) {
        if (flow.offset !== flow.bytesDone) this.#post(PROGRESS, flow.tag, (body) => body.varint((flow.offset = flow.bytesDone)));
      }
    }
    const { tickHz, chunksPerTick } = this.#settings;
    this.#chunkCredit = Math.min(chunksPerTick, this.#chunkCredit + (elapsedMs / 1000) * tickHz * chunksPerTick);
    // A flow that has sent goes to the back, where this loop meets it again.
    for (const flow of this.#outgoing) {
      if (this.#chunkCredit < 1 || sender.reliable.backlogBytes + sender.bulk.backlogBytes > MAX_BACKLOG_BYTES) break;
      if (flow.tag === 0 || flow.offset < 0) continue;
      const end = flow.offset + flow.chunkBytes;
      const chunk = new BitWriter().bits(Message.CHUNK, 8).varint(flow.tag).varint(flow.offset);
      sender.bulk.add(chunk.bytes(flow.bytes.subarray(flow.offset, end)).finish());
      flow.offset = end < flow.id.size ? end : -1;
      this.#chunkCredit--;
      this.#outgoing.delete(flow);
      this.#outgoing.add(flow);
    }
  }

  close() {
    this.#isOpen = false;
    for (const flow of [...this.#incoming.values(), ...this.#outgoing]) this.#finish(flow, 'disconnected');
  }

  /** @param {number} tag @param {BitReader} reader */
  #handleWant(tag, reader) {
    const id = readId(reader);
    const want = { key: keyOf(id), offset: reader.varint(), chunkBytes: reader.varint(), idleMs: 0 };
    if (tag === 0 || want.offset > id.size || want.chunkBytes < MIN_CHUNK_BYTES || want.chunkBytes > MAX_CHUNK_BYTES) {
      throw new Malformed(`want ${tag} is for chunks of ${want.chunkBytes} from ${want.offset} of ${id.size}`);
    }
    const flow = this.#outgoingWith(tag);
    if (flow) return start(flow, tag, want);
    if (this.#wants.size < MAX_TRANSFERS || this.#wants.has(tag)) this.#wants.set(tag, want);
    this.#matchWants();
  }

  #matchWants() {
    for (const [tag, want] of this.#wants) {
      const flow = [...this.#outgoing].find((other) => other.tag === 0 && keyOf(other.id) === want.key);
      if (!flow) continue;
      this.#wants.delete(tag);
      start(flow, tag, want);
    }
  }

  /** @param {number} tag */
  #outgoingWith(tag) {
    return [...this.#outgoing].find((flow) => flow.tag === tag);
  }

  /** @param {Flow} flow */
  #ask(flow) {
    this.#post(WANT, flow.tag, (body) => writeId(body, flow.id).varint(flow.bytesDone).varint(flow.chunkBytes));
  }

  /** Ends a transfer, and tells the other end. @param {Flow} flow @param {typeof ENDINGS[number]} ending @param {unknown} [cause] */
  #end(flow, ending, cause) {
    if (flow.state !== 'running') return;
    const what = this.#outgoing.has(flow) ? SENDER_END : RECEIVER_END;
    if (flow.tag !== 0) this.#post(what, flow.tag, (body) => body.bits(ENDINGS.indexOf(ending), 8));
    this.#finish(flow, ending, cause);
  }

  /** @param {Flow} flow @param {Parameters<Flow['finish']>[0]} state @param {unknown} [cause] */
  #finish(flow, state, cause) {
    if (!this.#outgoing.delete(flow)) this.#incoming.delete(flow.tag);
    flow.finish(state, cause);
  }

  /** @param {number} what @param {number} tag @param {(body: BitWriter) => BitWriter} writeRest */
  #post(what, tag, writeRest) {
    this.#mailbox.post(Message.TRANSFER, writeRest(new BitWriter().bits(what, 8).varint(tag)));
  }
}

/** @param {Flow} flow @param {number} tag @param {Want} want */
function start(flow, tag, { offset, chunkBytes }) {
  Object.assign(flow, { tag, offset, chunkBytes, idleMs: 0 });
}

/** @param {number} underWay */
function checkRoom(underWay) {
  if (underWay >= MAX_TRANSFERS) throw new RangeError(`${MAX_TRANSFERS} transfers are under way in this direction; wait for one to end`);
}
