import { Crowd } from './crowd/crowd.js';
import { Dialer } from './link/dialer.js';
import { ReplayCache } from './replays/cache.js';
import { Replays } from './replays/replays.js';
import { Session } from './session.js';
import { Transfers } from './transfers/transfers.js';
import { gatewaysOf } from './wire/token.js';
import { SLOT_COUNT } from './world/actor.js';
import { idFromServer, isSublevel } from './world/sublevels.js';

/** @typedef {import('./world/actor.js').Actor} Actor */
/** @typedef {import('./world/world.js').Events} Events */

/**
 * @typedef {object} ClientOptions
 * @property {string | URL | (string | URL)[]} [url] by default `/play` on each of the token's gateways, with `wss` on an https page
 * @property {new (url: string) => any} [WebSocket] for Node 20, which has none: pass that of the `ws` package
 * @property {ReplayCache} [replayCache] by default its own, of 64 MiB
 * @property {() => number} [nowMs] a monotonic clock, by default `performance.now`
 */

/** A connection to a Throng world. It connects at once, and runs by itself until it is closed. */
export class ThrongClient {
  #session;
  #nowMs;
  /** Null if the token is unreadable. @type {Dialer | null} */
  #dialer = null;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #isInFrame = false;

  /** @param {string} token from the game's backend @param {ClientOptions} [options] */
  constructor(token, options = {}) {
    const Socket = options.WebSocket ?? globalThis.WebSocket;
    if (!Socket) throw new TypeError("there is no WebSocket here; pass the ws package's as the WebSocket option");
    this.#nowMs = options.nowMs ?? (() => performance.now());
    if (Array.isArray(options.url) && options.url.length === 0) throw new TypeError('the url option is an empty list; name a gateway, or leave it out');
    const session = (this.#session = new Session(this.#nowMs()));
    session.nowMs = this.#nowMs;
    session.moves.onMove = () => this.#sendAfterFrame();
    /** @readonly */
    this.focus = session.focus;
    /** @readonly */
    this.crowd = new Crowd(session.world);
    /** @readonly */
    this.transfers = new Transfers(session.transferEnd);
    /** @readonly */
    this.replays = new Replays(session.events, this.transfers, options.replayCache ?? new ReplayCache(), () => this.time());
    session.events.on('state', (state) => state === 'disconnected' && this.#hangUp());

    try {
      this.#dialer = new Dialer(session, {
        token: token.trim(),
        urls: urlsOf(token.trim(), options.url),
        open: (url) => new Socket(url),
        nowMs: this.#nowMs,
        // In a hidden tab, a timer that another timer set may wait a minute, but one that a socket event set waits only
        // a second. So socket events set the timer again.
        onSocketEvent: (isPacket) => {
          if (session.disconnect || (isPacket && !session.isPollDue(this.#nowMs()))) return;
          this.#schedule();
          if (isPacket) this.#tick();
        },
      });
    } catch (error) {
      // The error is reported in a microtask, so that the caller can subscribe first.
      queueMicrotask(() => session.end('bad-token', error instanceof Error ? error.message : String(error)));
      return;
    }
    // A browser closes a frozen tab's socket just as it does a closed tab's, so the gateway would wait for either to
    // resume. This says goodbye when the page really goes.
    globalThis.addEventListener?.('pagehide', this.#leave);
    this.#schedule();
    this.#dialer.advance();
  }

  get state() {
    return this.#session.state;
  }

  /** Whether the client is playing, but is looking for another gateway or has yet to get every actor from one. */
  get isReconnecting() {
    return this.#session.isReconnecting;
  }

  /** Why the connection ended, or null. */
  get disconnect() {
    return this.#session.disconnect;
  }

  /** 0 until the client is playing. */
  get connectionId() {
    return this.#session.connectionId;
  }

  /** The world's rates, precisions and types, or null until the server has sent them. */
  get description() {
    return this.#session.world.isWelcomed ? this.#session.world.description : null;
  }

  get types() {
    return this.description?.types ?? [];
  }

  get actorCount() {
    return this.#session.world.replicas.size - this.#session.world.sublevels.count;
  }

  /**
   * @template {keyof Events} K
   * @param {K} event
   * @param {(...args: Events[K]) => void} callback
   * @returns {() => void} unsubscribes
   */
  on(event, callback) {
    return this.#session.events.on(event, callback);
  }

  /** A new array of the actors, in the order of their arrival. @param {string} [typeName] */
  actors(typeName) {
    const actors = [];
    for (const { actor } of this.#session.world.replicas.values()) {
      if (typeName === undefined ? !isSublevel(actor) : actor.type.name === typeName) actors.push(actor);
    }
    return actors;
  }

  /** @param {number | bigint} id an actor's `id`, or as a bigint the server's @returns {Actor | null} */
  find(id) {
    const number = typeof id === 'bigint' ? idFromServer(id) : id;
    return this.#session.world.find({ slot: number % SLOT_COUNT, generation: Math.floor(number / SLOT_COUNT) })?.actor ?? null;
  }

  /** The first actor that this client has authority over, or else that it owns. @param {string} [typeName] @returns {Actor | null} */
  own(typeName) {
    let owned = null;
    for (const { actor } of this.#session.world.replicas.values()) {
      if (typeName !== undefined && actor.type.name !== typeName) continue;
      if (actor.hasAuthority) return actor;
      if (actor.isOwned) owned ??= actor;
    }
    return owned;
  }

  /** @param {string} name in the level file */
  startupActor(name) {
    return this.find(this.#session.world.sublevels.idOf(name));
  }

  /** The names of the loaded sublevels. */
  sublevels() {
    return this.#session.world.sublevels.names();
  }

  /** The server's game time in seconds. It never goes back. */
  time() {
    return this.#session.clock.time(this.#nowMs());
  }

  linkStats() {
    return this.#session.meter.stats(this.#nowMs());
  }

  /** Sends writes and calls now, where they would otherwise wait up to a tick. They still wait for a gateway that has slowed its pace, and a game that moves on every frame still sends one move a tick. */
  flush() {
    for (const packet of this.#session.poll(this.#nowMs())) this.#dialer?.send(packet);
  }

  /** Sends what is waiting, and ends the connection. */
  close() {
    for (const packet of this.#session.poll(this.#nowMs(), true)) this.#dialer?.send(packet);
    this.#session.end('closed', '');
  }

  /** A microtask runs when the game's frame callback has returned, and so after all of that frame's moves. */
  #sendAfterFrame() {
    if (this.#isInFrame) return;
    this.#isInFrame = true;
    queueMicrotask(() => {
      this.#isInFrame = false;
      this.#session.moves.endFrame();
      if (this.#session.moves.isDue) this.flush();
    });
  }

  #schedule() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.#schedule();
      this.#tick();
    }, this.#session.tickMs);
  }

  #tick() {
    this.#dialer?.advance();
    if (this.state === 'playing') this.#session.events.emit('tick', this.time());
    this.flush();
  }

  #leave = () => this.close();

  #hangUp() {
    globalThis.removeEventListener?.('pagehide', this.#leave);
    clearTimeout(this.#timer);
    this.#dialer?.send(this.#session.farewell());
    this.#dialer?.close(this.disconnect?.reason ?? 'closed');
  }
}

/** @param {string} token @param {ClientOptions['url']} url */
function urlsOf(token, url) {
  const scheme = globalThis.location?.protocol === 'https:' ? 'wss' : 'ws';
  return [url ?? gatewaysOf(token).map((gateway) => `${scheme}://${gateway}/play`)].flat().map(String);
}
