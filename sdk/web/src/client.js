import { Crowd } from './crowd/crowd.js';
import { ReplayCache } from './replays/cache.js';
import { Replays } from './replays/replays.js';
import { Session } from './session.js';
import { Transfers } from './transfers/transfers.js';
import { REASONS, reasonOf } from './wire/reasons.js';
import { gatewaysOf } from './wire/token.js';
import { SLOT_COUNT } from './world/actor.js';
import { idFromServer, isSublevel } from './world/sublevels.js';

const OPEN = 1;
const FIRST_REASON_CODE = 4000;
/** Past this, packets are dropped rather than queued, and the protocol sends again whatever matters. */
const MAX_BUFFERED_BYTES = 256 << 10;

/** @typedef {import('./world/actor.js').Actor} Actor */
/** @typedef {import('./world/world.js').Events} Events */

/**
 * @typedef {object} ClientOptions
 * @property {string | URL} [url] by default `/play` on the token's first gateway, with `wss` on an https page
 * @property {new (url: string) => any} [WebSocket] for Node 20, which has none: pass that of the `ws` package
 * @property {ReplayCache} [replayCache] by default its own, of 64 MiB
 * @property {() => number} [nowMs] a monotonic clock, by default `performance.now`
 */

/** A connection to a Throng world. It connects at once, and runs by itself until it is closed. */
export class ThrongClient {
  #session;
  #nowMs;
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  /** @param {string} token from the game's backend @param {ClientOptions} [options] */
  constructor(token, options = {}) {
    const Socket = options.WebSocket ?? globalThis.WebSocket;
    if (!Socket) throw new TypeError("there is no WebSocket here; pass the ws package's as the WebSocket option");
    this.#nowMs = options.nowMs ?? (() => performance.now());
    const session = (this.#session = new Session(this.#nowMs()));
    /** @readonly */
    this.focus = session.focus;
    /** @readonly */
    this.crowd = new Crowd(session.world);
    /** @readonly */
    this.transfers = new Transfers(session.exchange);
    /** @readonly */
    this.replays = new Replays(session.events, this.transfers, options.replayCache ?? new ReplayCache(), () => this.time());
    session.events.on('state', (state) => state === 'disconnected' && this.#hangUp());

    /** @type {import('./wire/reasons.js').Reason} */
    let failure = 'bad-token';
    try {
      const scheme = globalThis.location?.protocol === 'https:' ? 'wss' : 'ws';
      const url = String(options.url ?? `${scheme}://${gatewaysOf(token.trim())[0]}/play`);
      failure = 'no-answer';
      this.#attach(new Socket(url), token.trim());
    } catch (error) {
      // Later, so that the caller has subscribed.
      queueMicrotask(() => session.end(failure, error instanceof Error ? error.message : String(error)));
    }
  }

  get state() {
    return this.#session.state;
  }

  /** Why the connection ended, or null. */
  get disconnect() {
    return this.#session.disconnect;
  }

  /** 0 until it is playing. */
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

  /** A new array, in the order of their arrival. @param {string} [typeName] */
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

  /** The names of those that are loaded. */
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

  /** Sends writes and calls now, where they would otherwise wait up to a tick. */
  flush() {
    for (const packet of this.#session.poll(this.#nowMs())) this.#send(packet);
  }

  /** Sends what is waiting, and ends the connection. */
  close() {
    this.flush();
    this.#session.end('closed', '');
  }

  /** @param {WebSocket} socket @param {string} token */
  #attach(socket, token) {
    const session = this.#session;
    this.#socket = socket;
    socket.binaryType = 'arraybuffer';
    socket.onopen = () => socket.send(token);
    socket.onmessage = ({ data }) => {
      if (typeof data === 'string') return session.end('protocol-error', 'the gateway sent text');
      const nowMs = this.#nowMs();
      session.receive(new Uint8Array(data), nowMs);
      // A background tab's timers run as seldom as once a minute, but its messages still arrive.
      if (session.isPollDue(nowMs)) this.#tick();
    };
    // A close always follows, and without a handler the ws package throws.
    socket.onerror = () => {};
    socket.onclose = ({ code, reason }) => {
      if (code >= FIRST_REASON_CODE) session.end(reasonOf(code - FIRST_REASON_CODE), reason);
      else session.end(session.isAccepted ? 'server-gone' : 'no-answer', reason || `the socket closed with code ${code}`);
    };
    this.#schedule();
  }

  #schedule() {
    this.#timer = setTimeout(() => {
      this.#schedule();
      this.#tick();
    }, this.#session.tickMs);
  }

  #tick() {
    if (this.state === 'playing') this.#session.events.emit('tick', this.time());
    this.flush();
  }

  /** @param {Uint8Array} packet */
  #send(packet) {
    const socket = this.#socket;
    if (socket?.readyState === OPEN && socket.bufferedAmount < MAX_BUFFERED_BYTES) socket.send(packet);
  }

  #hangUp() {
    clearTimeout(this.#timer);
    this.#send(this.#session.farewell());
    this.#socket?.close(FIRST_REASON_CODE + REASONS.indexOf(this.disconnect?.reason ?? 'closed'));
    this.#socket = null;
  }
}
