import { REASONS, reasonOf } from '../wire/reasons.js';

const OPEN = 1;
const FIRST_REASON_CODE = 4000;
/** Past this, packets are dropped rather than queued, and the protocol sends again whatever matters. */
const MAX_BUFFERED_BYTES = 256 << 10;

/** @typedef {import('../wire/reasons.js').Reason} Reason */

/**
 * @typedef {object} SocketListener
 * @property {() => void} onOpen
 * @property {(data: ArrayBuffer | string) => void} onMessage
 * @property {(reason: Reason | null, detail: string) => void} onClose the reason is null if the gateway gave none
 */

/** A WebSocket to one gateway. Its listener hears nothing once either end has closed it. */
export class GatewaySocket {
  /** The number of this socket's attempt, or 0 until the token has been sent. */
  attempt = 0;
  /** The capabilities that were offered with the token. */
  offered = 0;
  /** The capabilities that the gateway has agreed to, once it has taken the token. @type {number | null} */
  capabilities = null;
  /** Whether the gateway's latest packet asked the client to move. */
  isAskedToMove = false;
  isClosed = false;
  #socket;

  /** @param {WebSocket} socket @param {SocketListener} listener */
  constructor(socket, listener) {
    this.#socket = socket;
    socket.binaryType = 'arraybuffer';
    socket.onopen = () => this.isClosed || listener.onOpen();
    socket.onmessage = ({ data }) => this.isClosed || listener.onMessage(data);
    // A close always follows, and without a handler the ws package throws.
    socket.onerror = () => {};
    socket.onclose = ({ code, reason }) => {
      if (this.isClosed) return;
      this.isClosed = true;
      if (code >= FIRST_REASON_CODE) listener.onClose(reasonOf(code - FIRST_REASON_CODE), reason);
      else listener.onClose(null, reason || `the socket closed with code ${code}`);
    };
  }

  /** @param {Uint8Array | string} message */
  send(message) {
    const socket = this.#socket;
    if (!this.isClosed && socket.readyState === OPEN && socket.bufferedAmount < MAX_BUFFERED_BYTES) socket.send(message);
  }

  /** @param {Reason} reason */
  close(reason = 'closed') {
    if (this.isClosed) return;
    this.isClosed = true;
    this.#socket.close(FIRST_REASON_CODE + REASONS.indexOf(reason));
  }
}
