import { Emitter } from '../emitter.js';

/** @typedef {'cancelled' | 'wrong-hash' | 'timed-out' | 'disconnected'} TransferFailure */

export class TransferError extends Error {
  /** @param {TransferFailure} reason @param {ErrorOptions} [options] */
  constructor(reason, options) {
    super(`the transfer failed: ${reason}`, options);
    this.reason = reason;
  }
}

/** What the library keeps of one transfer. */
export class Flow {
  /** The receiver's number for the transfer, or 0 until the receiver has asked for it. */
  tag = 0;
  /** What the receiver has. */
  bytesDone = 0;
  /** On a sender, the next chunk's offset, or -1 after the last chunk. On a receiver, the progress that it last reported. */
  offset = 0;
  chunkBytes = 0;
  idleMs = 0;
  isChecking = false;
  /** @type {'running' | 'done' | TransferFailure} */
  state = 'running';
  /** @type {Emitter<{progress: [number]}>} */
  events = new Emitter();
  /** @type {(bytes: Uint8Array) => void} */
  #resolve = () => {};
  /** @type {(error: TransferError) => void} */
  #reject = () => {};

  /** @param {import('./payload.js').PayloadId} id @param {Uint8Array} bytes */
  constructor(id, bytes) {
    this.id = id;
    this.bytes = bytes;
    /** @type {Promise<Uint8Array>} */
    this.done = new Promise((resolve, reject) => {
      this.#resolve = resolve;
      this.#reject = reject;
    });
    // A game need not await a transfer, and Node ends the process on a rejection that nothing handles.
    this.done.catch(() => {});
  }

  /** @param {number} bytesDone */
  advance(bytesDone) {
    if (bytesDone <= this.bytesDone) return;
    this.bytesDone = bytesDone;
    this.idleMs = 0;
    this.events.emit('progress', bytesDone);
  }

  /** @param {'done' | TransferFailure} state @param {unknown} [cause] */
  finish(state, cause) {
    this.state = state;
    if (state !== 'done') return this.#reject(new TransferError(state, { cause }));
    this.advance(this.id.size);
    this.#resolve(this.bytes);
  }
}

/** One payload on its way, in either direction. */
export class Transfer {
  #flow;
  #cancel;

  /** @param {Flow} flow @param {() => void} cancel */
  constructor(flow, cancel) {
    this.#flow = flow;
    this.#cancel = cancel;
    /** @readonly */
    this.id = flow.id;
    /** The payload's bytes, or a {@link TransferError}. @readonly */
    this.done = flow.done;
  }

  get state() {
    return this.#flow.state;
  }

  /** The bytes that the receiver has so far, unchecked. */
  get received() {
    return this.#flow.bytes.subarray(0, this.#flow.bytesDone);
  }

  /** @param {(bytesDone: number) => void} callback @returns unsubscribes */
  onProgress(callback) {
    return this.#flow.events.on('progress', callback);
  }

  cancel() {
    this.#cancel();
  }
}
