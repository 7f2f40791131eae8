import { BitWriter } from '../wire/bits.js';
import { WINDOW_BYTES } from './streams.js';

export const Message = Object.freeze({
  WRITE: 0, ACK: 1, CALL: 2, CORRECTION: 3, UNNUMBERED_CALL: 4, FOCUS: 5, PRIVATE: 6, TRANSFER: 7, CHUNK: 8, DEPARTED: 9,
  DRIVE_INPUT: 10, DRIVE_STATE: 11,
});

/** Kinds from this one up are for later releases. They are skipped, and those that are numbered are acknowledged. */
export const FIRST_SKIPPED_MESSAGE = 128;
export const FIRST_SKIPPED_UNNUMBERED = 192;

const MESSAGE_EVENT = 6;
const MAX_MESSAGES = 8192;
const MAX_BYTES = 1 << 20;
/** An idle client sends nothing that the gateway answers promptly, so it repeats its ack to time the round trip. */
const REPEAT_ACK_MS = 500;

/** Numbered messages to and from the engine, which survive a gateway that loses them. */
export class Mailbox {
  /** Set once a message has found the outbox full. The connection must then end. */
  hasOverflowed = false;
  /** @type {Uint8Array[]} */
  #outbox = [];
  #outboxBytes = 0;
  #firstNumber = 1;
  /** How many of the outbox are in the stream. */
  #streamed = 0;
  #handled = 0;
  #ackDueMs = 0;

  /** @param {number} kind @param {BitWriter} body all that follows the number */
  post(kind, body) {
    const number = this.#firstNumber + this.#outbox.length;
    const bunch = new BitWriter().bits(MESSAGE_EVENT, 8).bits(kind, 8).varint(number).bytes(body.finish()).finish();
    if (this.#outbox.length >= MAX_MESSAGES || this.#outboxBytes + bunch.length > MAX_BYTES) this.hasOverflowed = true;
    if (this.hasOverflowed) return;
    this.#outbox.push(bunch);
    this.#outboxBytes += bunch.length;
  }

  /** @param {number} number the last that the engine has handled */
  acknowledge(number) {
    const done = this.#outbox.splice(0, Math.max(0, number - this.#firstNumber + 1));
    for (const bunch of done) this.#outboxBytes -= bunch.length;
    this.#firstNumber += done.length;
    this.#streamed = Math.max(0, this.#streamed - done.length);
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
  }

  /** @param {import('./streams.js').SendStream} stream @param {number} nowMs */
  drainTo(stream, nowMs) {
    if (nowMs >= this.#ackDueMs && stream.backlogBytes < WINDOW_BYTES) {
      stream.add(new BitWriter().bits(MESSAGE_EVENT, 8).bits(Message.ACK, 8).varint(this.#handled).finish());
      this.#ackDueMs = nowMs + REPEAT_ACK_MS;
    }
    while (this.#streamed < this.#outbox.length && stream.backlogBytes < WINDOW_BYTES) {
      stream.add(this.#outbox[this.#streamed++]);
    }
  }
}
