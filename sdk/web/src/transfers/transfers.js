/** @typedef {import('./transfer.js').Transfer} Transfer */

/** Payloads to and from the server. Bytes flow once one end has called `send` and the other `receive`. */
export class Transfers {
  #transferEnd;

  /** @param {import('./transfer-end.js').TransferEnd} transferEnd */
  constructor(transferEnd) {
    this.#transferEnd = transferEnd;
  }

  /** @param {import('./payload.js').Payload} payload from `payloadOf` @returns {Transfer} */
  send(payload) {
    return this.#transferEnd.send(payload);
  }

  /** @param {import('./payload.js').PayloadId} id @param {{chunkBytes?: number}} [options] @returns {Transfer} */
  receive(id, { chunkBytes } = {}) {
    return this.#transferEnd.receive(id, new Uint8Array(0), chunkBytes);
  }

  /**
   * Fetches the rest of a download that failed, on this connection or an earlier one.
   * @param {Transfer} failed
   * @param {{chunkBytes?: number}} [options]
   * @returns {Transfer}
   */
  resume(failed, { chunkBytes } = {}) {
    return this.#transferEnd.receive(failed.id, failed.state === 'wrong-hash' ? new Uint8Array(0) : failed.received, chunkBytes);
  }
}
