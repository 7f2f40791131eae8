import { Dialer } from './link/dialer.js';
import { Session } from './session.js';
import { Malformed } from './wire/reasons.js';

/**
 * What a client gives each of its routes.
 * @typedef {object} RouteSettings
 * @property {import('./emitter.js').Emitter<import('./world/world.js').Events>} events
 * @property {Uint8Array | null} introduction
 * @property {Map<string, import('./wire/versions.js').Known>} known
 * @property {(url: string) => WebSocket} open
 * @property {() => number} nowMs
 * @property {(route: Route) => void} onState
 * @property {(route: Route, isPacket: boolean) => void} onSocketEvent
 * @property {(token: string) => void} onTravel
 * @property {() => void} onMove
 */

/** A session with one world, and the sockets that carry it. A client has a second one while it travels. */
export class Route {
  /** @type {string[]} */
  urls = [];
  #settings;
  /** Null if there is no gateway to dial. @type {Dialer | null} */
  #dialer = null;

  /** @param {string} token @param {RouteSettings} settings */
  constructor(token, settings) {
    this.token = token;
    this.#settings = settings;
    const session = (this.session = new Session(settings.nowMs(), settings));
    session.nowMs = settings.nowMs;
    session.moves.onMove = settings.onMove;
    session.onTravel = settings.onTravel;
    session.onState = () => {
      if (session.disconnect) this.#hangUp(session.disconnect.reason);
      settings.onState(this);
    };
  }

  /** @param {() => string[]} findUrls throws if the token is unreadable, or the page will not go there */
  dial(findUrls) {
    const { open, nowMs, introduction, onSocketEvent } = this.#settings;
    try {
      this.urls = findUrls();
    } catch (error) {
      // The error is reported in a microtask, so that the caller can subscribe first.
      const reason = error instanceof Malformed ? 'bad-token' : 'no-answer';
      return queueMicrotask(() => this.session.end(reason, error instanceof Error ? error.message : String(error)));
    }
    const { token, urls } = this;
    this.#dialer = new Dialer(this.session, { token, urls, introduction, open, nowMs, onSocketEvent: (isPacket) => onSocketEvent(this, isPacket) });
    this.#dialer.advance();
  }

  advance() {
    this.#dialer?.advance();
  }

  flush(isLeaving = false) {
    for (const packet of this.session.poll(this.#settings.nowMs(), isLeaving)) this.#dialer?.send(packet);
  }

  /** Sends what is waiting, and ends the connection. @param {boolean} refusesCalls whether unacknowledged calls are reported as refused */
  leave(refusesCalls) {
    this.flush(true);
    this.session.end('closed', '', refusesCalls);
  }

  /** @param {import('./wire/reasons.js').Reason} reason */
  #hangUp(reason) {
    this.#dialer?.send(this.session.farewell());
    this.#dialer?.close(reason);
  }
}
