import { ThrongClient } from '../src/index.js';
import { Bunch, readPacket } from '../src/link/packets.js';
import { REASONS } from '../src/wire/reasons.js';
import { Writer, event } from './encoding.js';
import { Gateway } from './gateway.js';

/** A made-up WebSocket, with a scripted gateway at its far end. */
class Socket {
  readyState = 0;
  bufferedAmount = 0;
  /** What came with the token. */
  attempt = null;
  capabilities = '';
  isStalled = false;
  gateway = new Gateway({ receive: (bytes) => this.isClosed || this.onmessage({ data: bytes.buffer }) });

  constructor(url) {
    this.url = url;
  }

  get isClosed() {
    return this.readyState === 3;
  }

  send(data) {
    if (typeof data === 'string') {
      const [, , key, number, mustResume, capabilities] = data.split(' ');
      this.attempt = { key, number, mustResume };
      this.capabilities = capabilities;
      this.onmessage({ data: capabilities });
      return;
    }
    const packet = readPacket(data);
    this.gateway.sender.acknowledge(packet, this.gateway.nowMs);
    if (packet.bunches[0]?.kind !== Bunch.CLOSE) this.gateway.receiver.receive(packet);
  }

  close() {
    this.readyState = 3;
  }

  open() {
    this.readyState = 1;
    this.onopen();
    return this;
  }

  drop(code = 1006) {
    this.close();
    this.onclose({ code, reason: '' });
  }

  /** As a gateway turns a token away. */
  refuse(reason) {
    this.drop(4000 + REASONS.indexOf(reason));
  }

  /** As a gateway ends a session that it has taken. */
  end(reason) {
    this.gateway.bunch(Bunch.CLOSE, event(REASONS.indexOf(reason)));
    this.refuse(reason);
  }
}

/** As much of a token as a client reads. */
export function tokenFor(gateways) {
  const token = new Writer().bits(1, 8).varint(gateways.length);
  gateways.forEach((gateway) => token.string(gateway));
  return Buffer.from(token.finish()).toString('base64url');
}

/** A client whose token names several gateways, on a simulated clock. */
export class Cluster {
  nowMs = 0;
  /** All that the client has made, oldest first. */
  sockets = [];
  #timers;

  constructor(t, gateways, options = {}) {
    this.#timers = t.mock.timers;
    this.#timers.enable({ apis: ['setTimeout'] });
    const token = tokenFor(Array.from({ length: gateways }, (_, i) => `gateway${i}.invalid:7470`));
    const { sockets } = this;
    const WebSocket = function (url) {
      sockets.push(new Socket(url));
      return sockets.at(-1);
    };
    this.client = new ThrongClient(token, { ...options, WebSocket, nowMs: () => this.nowMs });
  }

  get last() {
    return this.sockets.at(-1);
  }

  /** Runs the client's timer and each open gateway, 10 ms at a time. */
  run(durationMs) {
    for (const endMs = this.nowMs + durationMs; this.nowMs < endMs; ) {
      this.nowMs += 10;
      this.#timers.tick(10);
      for (const { gateway, readyState, isStalled } of this.sockets) {
        gateway.nowMs = this.nowMs;
        if (readyState === 1 && !isStalled) gateway.send();
      }
    }
  }
}
