import { BitWriter } from '../wire/bits.js';
import { WINDOW_BYTES } from './streams.js';

export const Message = Object.freeze({
  WRITE: 0, ACK: 1, CALL: 2, CORRECTION: 3, UNNUMBERED_CALL: 4, FOCUS: 5, PRIVATE: 6, TRANSFER: 7, CHUNK: 8, DEPARTED: 9,
  DRIVE_INPUT: 10, DRIVE_STATE: 11, REFUSED: 12, LOGGED_MULTICAST: 13, MULTICAST_ACK: 14, DRIVE_PERIOD: 15, MOVE_DEADLINE: 16,
  ANSWER: 17, TRAVEL: 18, TRAVEL_REFUSED: 19, STATUS: 129, PLAYBACK: 193, MULTICAST_GAP: 194,
});

/** Why the engine refuses a call, by code. No engine sends the code 9. */
const REFUSALS = /** @type {const} */ ([
  'vetoed', 'over-limit', 'over-relay-limit', 'no-actor', 'not-allowed', 'outside-group', 'bad-view-time', 'invalid', 'no-receiver',
  'vetoed', 'failed', 'no-answer',
]);

/** @typedef {typeof REFUSALS[number] | 'disconnected'} Refusal */

/**
 * A reliable call whose outcome is not yet known.
 * @typedef {object} PendingCall
 * @property {() => BitWriter} encode gives all that follows the number, in the server's present types
 * @property {(reason: Refusal) => void} onRefused
 * @property {(answer: import('../wire/bits.js').BitReader) => void} [onAnswer] for a call that awaits an answer
 */

/** Kinds from this one up are for later releases. They are skipped, and those that are numbered are acknowledged. */
export const FIRST_SKIPPED_MESSAGE = 128;
export const FIRST_SKIPPED_UNNUMBERED = 192;

const MESSAGE_EVENT = 6;
const MAX_MESSAGES = 8192;
const MAX_BYTES = 1 << 20;
/** An idle client sends nothing that the gateway answers promptly, so it repeats its ack to time the round trip. */
const REPEAT_ACK_MS = 500;
/** Multicasts are acknowledged once a second. Keeping them for that long costs the engine less than an ack of each. */
const MULTICAST_ACK_MS = 1000;

/** A message's call, unless that awaits an answer, and so is kept apart. @param {{call?: PendingCall} | undefined} message */
const unawaited = (message) => (message?.call?.onAnswer ? undefined : message?.call);

/** @param {number} kind @param {number} number @param {BitWriter} body */
const bunchOf = (kind, number, body) => new BitWriter().bits(MESSAGE_EVENT, 8).bits(kind, 8).varint(number).bytes(body.finish()).finish();

/** Numbered messages to and from the engine, which survive a gateway that loses them. */
export class Mailbox {
  /** Set once a message has found the outbox full. The connection must then end. */
  hasOverflowed = false;
  /** Set once the connection has ended. */
  isClosed = false;
  /** @type {{bunch: Uint8Array, call?: PendingCall}[]} */
  #outbox = [];
  #outboxBytes = 0;
  /** The calls that await an answer, by number. An answer or a refusal may come long after the ack. @type {Map<number, PendingCall>} */
  #awaited = new Map();
  #firstNumber = 1;
  /** How many of the outbox's messages have been put on the reliable stream. */
  #streamed = 0;
  #handled = 0;
  #ackDueMs = 0;
  /** The serial of the last logged multicast that has run, or 0. */
  #lastMulticast = 0;
  #owesMulticastAck = false;
  #multicastAckMs = -Infinity;

  /** @param {number} kind @param {BitWriter} body all that follows the number @param {PendingCall} [call] */
  post(kind, body, call) {
    const bunch = bunchOf(kind, this.#firstNumber + this.#outbox.length, body);
    if (this.#outbox.length >= MAX_MESSAGES || this.#outboxBytes + bunch.length > MAX_BYTES) this.hasOverflowed = true;
    if (this.hasOverflowed) return;
    this.#outbox.push({ bunch, call });
    this.#outboxBytes += bunch.length;
  }

  /** @param {PendingCall} call is given exactly one outcome, if it awaits an answer */
  call(call) {
    this.post(Message.CALL, call.encode(), call);
    if (!call.onAnswer) return;
    if (this.hasOverflowed) call.onRefused('disconnected');
    else this.#awaited.set(this.#firstNumber + this.#outbox.length - 1, call);
  }

  /** Encodes the unacknowledged calls again under the same numbers, because the server's types have changed. */
  retype() {
    this.#outbox.forEach((message, i) => {
      if (!message.call) return;
      this.#outboxBytes -= message.bunch.length;
      message.bunch = bunchOf(Message.CALL, this.#firstNumber + i, message.call.encode());
      this.#outboxBytes += message.bunch.length;
    });
  }

  /** An answer that nothing awaits is dropped. @param {number} number the call's @param {import('../wire/bits.js').BitReader} answer */
  answer(number, answer) {
    // A malformed answer throws, and the call then fails with the connection.
    this.#awaited.get(number)?.onAnswer?.(answer);
    this.#awaited.delete(number);
  }

  /** @param {number} number the last that the engine has handled */
  acknowledge(number) {
    const done = this.#outbox.splice(0, Math.max(0, number - this.#firstNumber + 1));
    for (const { bunch } of done) this.#outboxBytes -= bunch.length;
    this.#firstNumber += done.length;
    this.#streamed = Math.max(0, this.#streamed - done.length);
  }

  /** Handles a refusal. Unless the call awaits an answer, that arrives before the ack that covers the call. @param {number} number the call's @param {number} code */
  refuse(number, code) {
    const call = this.#awaited.get(number) ?? unawaited(this.#outbox[number - this.#firstNumber]);
    this.#awaited.delete(number);
    call?.onRefused(REFUSALS[code] ?? 'vetoed');
  }

  /** Fails every call that awaits an answer. Call it when the connection has ended. @param {boolean} refusesCalls whether unacknowledged calls fail too */
  close(refusesCalls) {
    this.isClosed = true;
    const calls = [...(refusesCalls ? this.#outbox.splice(0).map(unawaited) : []), ...this.#awaited.values()];
    this.#awaited.clear();
    for (const call of calls) call?.onRefused('disconnected');
  }

  /** @param {number} serial a logged multicast's, in which 0 is none */
  isNewMulticast(serial) {
    return serial !== 0 && (this.#lastMulticast === 0 || ((serial - this.#lastMulticast) | 0) > 0);
  }

  /** @param {number} serial an arriving multicast's @returns whether to run it */
  acceptMulticast(serial) {
    if (!this.isNewMulticast(serial)) return false;
    this.#lastMulticast = serial;
    this.#owesMulticastAck = true;
    return true;
  }

  /** @param {number} number an arriving message's @returns whether it is the one to handle */
  accept(number) {
    // A repeat means that the engine missed the ack, so that is answered too.
    this.#ackDueMs = 0;
    if (number !== this.#handled + 1) return false;
    this.#handled = number;
    return true;
  }

  /** @param {number} number */
  hasHandled(number) {
    return number <= this.#handled;
  }

  resync() {
    this.#streamed = 0;
    this.#ackDueMs = 0;
    this.#owesMulticastAck = this.#lastMulticast !== 0;
  }

  /** @param {import('./streams.js').SendStream} stream @param {number} nowMs */
  drainTo(stream, nowMs) {
    if (nowMs >= this.#ackDueMs && stream.backlogBytes < WINDOW_BYTES) {
      stream.add(new BitWriter().bits(MESSAGE_EVENT, 8).bits(Message.ACK, 8).varint(this.#handled).finish());
      this.#ackDueMs = nowMs + REPEAT_ACK_MS;
    }
    if (this.#owesMulticastAck && nowMs - this.#multicastAckMs >= MULTICAST_ACK_MS && stream.backlogBytes < WINDOW_BYTES) {
      stream.add(new BitWriter().bits(MESSAGE_EVENT, 8).bits(Message.MULTICAST_ACK, 8).varint(this.#lastMulticast).finish());
      this.#owesMulticastAck = false;
      this.#multicastAckMs = nowMs;
    }
    while (this.#streamed < this.#outbox.length && stream.backlogBytes < WINDOW_BYTES) {
      stream.add(this.#outbox[this.#streamed++].bunch);
    }
  }
}
