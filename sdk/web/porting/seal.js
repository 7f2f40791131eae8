// Stage 1: the token, the handshake and the seal. A client that uses WebSocket needs none of it.

import { createCipheriv, createDecipheriv, createHmac, timingSafeEqual } from 'node:crypto';
import { bits, expand, Reader } from './bits.js';

const [VERSION, TOKEN_FORMAT, CAPABILITIES] = [2, 1, 0];
const [HELLO, CHALLENGE, CONNECT, ACCEPT, REFUSE, SEALED] = [1, 2, 3, 4, 5, 6];

export class Seal {
  /** Empty until a gateway has accepted the client. @type {Buffer} */
  keys = Buffer.alloc(0);
  #secret;
  #sealedPart;
  #random;
  #clientKey;
  #sessionId = 0;
  #sent = 0;
  #newestOpened = 0;

  /** @param {string} token @param {Buffer} random 16 bytes @param {Buffer} clientKey 8 bytes */
  constructor(token, random, clientKey) {
    const reader = new Reader(Buffer.from(token, 'base64url'));
    if (reader.uint(1) !== TOKEN_FORMAT) throw new Error('this is not a connect token');
    this.gateways = reader.list(() => reader.blob().toString());
    this.#secret = reader.bytes(32);
    this.#sealedPart = reader.blob();
    this.#random = random;
    this.#clientKey = clientKey;
    /** What to send every 200 ms until there are keys. */
    this.request = Buffer.concat([Buffer.of(HELLO, VERSION), random], 48);
  }

  /** Returns the packet in a datagram, if it has one that is authentic. @param {Buffer} datagram */
  open(datagram) {
    if (datagram[0] !== SEALED || this.keys.length === 0) return this.#onHandshake(datagram);
    try {
      const counter = expand(datagram.readUIntLE(1, 3), 24, this.#newestOpened);
      const cipher = createDecipheriv('aes-128-gcm', this.keys.subarray(16), nonce(counter), { authTagLength: 16 });
      cipher.setAAD(datagram.subarray(0, 4)).setAuthTag(datagram.subarray(-16));
      const packet = Buffer.concat([cipher.update(datagram.subarray(4, -16)), cipher.final()]);
      this.#newestOpened = Math.max(this.#newestOpened, counter);
      return packet;
    } catch {
      return undefined;
    }
  }

  /** @param {Buffer} packet */
  seal(packet) {
    const header = bits([SEALED, 8], [this.#sessionId, 32], [this.#sent, 24]);
    const cipher = createCipheriv('aes-128-gcm', this.keys.subarray(0, 16), nonce(this.#sent++)).setAAD(header);
    return Buffer.concat([header, cipher.update(packet), cipher.final(), cipher.getAuthTag()]);
  }

  /** @param {Buffer} datagram @returns {undefined} */
  #onHandshake(datagram) {
    if (this.keys.length > 0 || !datagram.subarray(2, 18).equals(this.#random)) return;
    if (datagram[0] === REFUSE) throw new Error(`the gateway refused, with reason ${datagram[18]}`);
    if (datagram[0] === CHALLENGE) {
      const attempt = Buffer.concat([this.#clientKey, bits([2, 32], [CAPABILITIES, 32])]);
      const body = Buffer.concat([Buffer.of(CONNECT, VERSION), this.#random, datagram.subarray(18, 38), attempt, this.#sealedPart]);
      this.request = Buffer.concat([body, this.#sign(body).subarray(0, 16)]);
    } else if (datagram[0] === ACCEPT && datagram.length === 58) {
      if (!timingSafeEqual(datagram.subarray(42), this.#sign(datagram.subarray(0, 42)).subarray(0, 16))) return;
      this.keys = this.#sign(Buffer.concat([Buffer.from('throng keys'), this.#random, datagram.subarray(18, 34)]));
      this.#sessionId = datagram.readUInt32LE(34);
    }
  }

  /** @param {Buffer} bytes */
  #sign(bytes) {
    return createHmac('sha256', this.#secret).update(bytes).digest();
  }
}

/** @param {number} counter */
function nonce(counter) {
  const bytes = Buffer.alloc(12);
  bytes.writeUIntLE(counter, 0, 6);
  return bytes;
}
