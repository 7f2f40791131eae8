/** @typedef {import('./transfer.js').Transfer} Transfer */

/** Payloads to and from the server. Bytes flow once one end has called `send` and the other `receive`. */
export class Transfers {
  #endOf;

  /** @param {() => import('./transfer-end.js').TransferEnd} endOf gives that of the world that the client is in */
  constructor(endOf) {
    this.#endOf = endOf;
  }

  /** @param {import('./payload.js').Payload} payload from `payloadOf` @returns {Transfer} */
  send(payload) {
    return this.#endOf().send(payload);
  }

  /** @param {import('./payload.js').PayloadId} id @param {{chunkBytes?: number}} [options] @returns {Transfer} */
  receive(id, { chunkBytes } = {}) {
    return this.#endOf().receive(id, new Uint8Array(0), chunkBytes);
  }

  /**
   * Fetches the rest of a download that failed, on this connection or an earlier one.
   * @param {Transfer} failed
   * @param {{chunkBytes?: number}} [options]
   * @returns {Transfer}
   */
  resume(failed, { chunkBytes } = {}) {
    return this.#endOf().receive(failed.id, failed.state === 'wrong-hash' ? new Uint8Array(0) : failed.received, chunkBytes);
  }
}
