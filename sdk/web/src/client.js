import { Crowd } from './crowd/crowd.js';
import { Emitter } from './emitter.js';
import { ReplayCache } from './replays/cache.js';
import { Replays } from './replays/replays.js';
import { Route } from './route.js';
import { Transfers } from './transfers/transfers.js';
import { introductionOf } from './wire/introduction.js';
import { gatewaysOf } from './wire/token.js';
import { readKnown } from './wire/versions.js';
import { SLOT_COUNT } from './world/actor.js';
import { Focus } from './world/focus.js';
import { idFromServer, isSublevel } from './world/sublevels.js';

/** @typedef {import('./world/actor.js').Actor} Actor */
/** @typedef {import('./world/world.js').Events} Events */
/** @typedef {import('./wire/reasons.js').Disconnect} Disconnect */
/** @typedef {string | URL | (string | URL)[]} Urls */
/** @typedef {{stage: 'started' | 'arrived' | 'refused', token: string, refusal: Disconnect | null}} TravelEvent */

/**
 * @typedef {object} ClientOptions
 * @property {Urls | ((gateways: string[]) => Urls)} [url] by default `/play` on each of the token's gateways, with `wss` on an https page.
 *   Only a function also serves the worlds that the client travels to.
 * @property {string} [version] this page's version of the game, for the server's `admit`
 * @property {Record<string, import('./wire/versions.js').Known>} [known] by path, such as `Player.hat`, what another version may lack or add to
 * @property {new (url: string) => any} [WebSocket] for Node 20, which has none: pass that of the `ws` package
 * @property {ReplayCache} [replayCache] by default its own, of 64 MiB
 * @property {() => number} [nowMs] a monotonic clock, by default `performance.now`
 */

/** A connection to a Throng world. It connects at once, and runs by itself until it is closed. */
export class ThrongClient {
  /** @type {Emitter<Events>} */
  #events = new Emitter();
  /** @type {import('./route.js').RouteSettings} */
  #settings;
  #url;
  #nowMs;
  #route;
  /** The route to the world that the client is on its way to. @type {Route | null} */
  #journey = null;
  /** What the game was last told. @type {import('./world/world.js').State} */
  #reportedState = 'connecting';
  #isReportedReconnecting = false;
  #isArriving = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #isInFrame = false;

  /** @param {string} token from the game's backend @param {ClientOptions} [options] */
  constructor(token, options = {}) {
    const { url, version = '', known = {}, WebSocket: Socket = globalThis.WebSocket } = options;
    if (!Socket) throw new TypeError("there is no WebSocket here; pass the ws package's as the WebSocket option");
    if (Array.isArray(url) && url.length === 0) throw new TypeError('the url option is an empty list; name a gateway, or leave it out');
    const declared = readKnown(known);
    this.#url = url;
    this.#nowMs = options.nowMs ?? (() => performance.now());
    this.#settings = {
      introduction: introductionOf(version, declared),
      events: this.#events,
      known: declared,
      open: (address) => new Socket(address),
      nowMs: this.#nowMs,
      onState: (route) => this.#onState(route),
      onSocketEvent: (route, isPacket) => this.#onSocketEvent(route, isPacket),
      onTravel: (next) => this.#travel(next.trim()),
      onMove: () => this.#sendAfterFrame(),
    };
    const route = (this.#route = new Route(token.trim(), this.#settings));
    /** @readonly */
    this.focus = new Focus(this.#events, (message) => this.#session.sendFocus(message));
    /** @readonly */
    this.crowd = new Crowd(() => this.#session.world);
    /** @readonly */
    this.transfers = new Transfers(() => this.#session.transferEnd);
    /** @readonly */
    this.replays = new Replays(this.#events, this.transfers, options.replayCache ?? new ReplayCache(), () => this.time());
    this.#events.on('reconnecting', (isReconnecting) => (this.#isReportedReconnecting = isReconnecting));

    // A browser closes a frozen tab's socket just as it does a closed tab's, so the gateway would wait for either to
    // resume. This says goodbye when the page really goes.
    globalThis.addEventListener?.('pagehide', this.#leave);
    this.#schedule();
    route.dial(() => urlsOf(route.token, url, false));
  }

  /** @returns {import('./session.js').Session} */
  get #session() {
    return this.#route.session;
  }

  /** Travel starts the states again. @returns {import('./world/world.js').State} */
  get state() {
    return this.#session.state === 'disconnected' && this.#journey ? 'connecting' : this.#session.state;
  }

  /** Whether the client is playing, but is looking for another gateway or has yet to get every actor from one. */
  get isReconnecting() {
    return this.#session.isReconnecting;
  }

  /** True from when the server sends this client to another world until that world has admitted or refused it. */
  get isTravelling() {
    return this.#journey !== null;
  }

  /** Why the connection ended, or null. */
  get disconnect() {
    return this.#journey ? null : this.#session.disconnect;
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
    return this.#events.on(event, callback);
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

  /** The server's game time in seconds. It goes back only on arrival in another world. */
  time() {
    return this.#session.clock.time(this.#nowMs());
  }

  /** Asks the server who this client is and what its focus may do. The answer is a `status` event. */
  requestStatus() {
    this.#session.requestStatus();
  }

  linkStats() {
    return this.#session.meter.stats(this.#nowMs());
  }

  /** Sends writes and calls now, where they would otherwise wait up to a tick. They still wait for a gateway that has slowed its pace, and a game that moves on every frame still sends one move a tick. */
  flush() {
    this.#route.flush();
    this.#journey?.flush();
  }

  /** Sends what is waiting, and ends the connection. */
  close() {
    this.#abandonJourney();
    this.#route.leave(false);
    this.#reportState();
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
    this.#route.advance();
    this.#journey?.advance();
    if (this.state === 'playing') this.#events.emit('tick', this.time());
    this.flush();
  }

  /**
   * In a hidden tab, a timer that another timer set may wait a minute, but one that a socket event set waits only a second. So socket
   * events set the timer again.
   * @param {Route} route @param {boolean} isPacket
   */
  #onSocketEvent({ session }, isPacket) {
    if (session.disconnect || (isPacket && !session.isPollDue(this.#nowMs()))) return;
    this.#schedule();
    if (isPacket) this.#tick();
  }

  #leave = () => this.close();

  /** @param {Route} route whose session has changed its state */
  #onState(route) {
    if (route === this.#journey) {
      if (route.session.disconnect) this.#stay(route, route.session.disconnect);
      else this.#arrive(route);
    }
    this.#reportState();
  }

  #reportState() {
    if (this.#isArriving) return;
    if (this.#isReportedReconnecting && !this.isReconnecting && !this.disconnect) this.#events.emit('reconnecting', false);
    const { state } = this;
    if (state === this.#reportedState) return;
    this.#reportedState = state;
    if (state === 'disconnected') {
      globalThis.removeEventListener?.('pagehide', this.#leave);
      clearTimeout(this.#timer);
    }
    this.#events.emit('state', state);
  }

  /** @param {string} token for the other world */
  #travel(token) {
    this.#abandonJourney();
    const journey = (this.#journey = new Route(token, this.#settings));
    this.#events.emit('travel', { stage: 'started', token, refusal: null });
    // A fixed address is the first world's. A token holds a secret, so a client that has used TLS goes on using it.
    const url = typeof this.#url === 'function' ? this.#url : undefined;
    const hasTls = this.#route.urls.some((address) => /^(wss|https):/i.test(address));
    if (journey === this.#journey) journey.dial(() => urlsOf(token, url, hasTls));
  }

  #abandonJourney() {
    const journey = this.#journey;
    this.#journey = null;
    journey?.leave(false);
  }

  /** The other world has welcomed the client, which now leaves this one. @param {Route} journey */
  #arrive(journey) {
    this.#isArriving = true;
    this.#route.leave(true);
    this.#isArriving = false;
    // A callback of an ending actor may have closed the client.
    if (journey !== this.#journey) return;
    this.#route = journey;
    this.#journey = null;
    this.focus.resetViewpoint();
    this.#events.emit('travel', { stage: 'arrived', token: journey.token, refusal: null });
  }

  /** @param {Route} journey @param {Disconnect} ending why the other world has not let the client in */
  #stay({ token, urls }, ending) {
    this.#journey = null;
    // A browser does not tell a page why a socket failed to open.
    const origin = ending.reason === 'no-answer' && urls.length > 0 && globalThis.location?.origin;
    const refusal = origin ? Object.freeze({ ...ending, detail: `${ending.detail}; check that ${urls[0]} is up, and has --origin ${origin}` }) : ending;
    this.#session.reportRefusedTravel(refusal);
    if (!this.#events.has('travel')) console.warn(`throng: could not travel to another world: ${refusal.reason} ${JSON.stringify(refusal.detail)}`);
    this.#events.emit('travel', { stage: 'refused', token, refusal });
  }
}

/** @param {string} token @param {ClientOptions['url']} url @param {boolean} needsTls */
function urlsOf(token, url, needsTls) {
  const scheme = needsTls || globalThis.location?.protocol === 'https:' ? 'wss' : 'ws';
  const chosen = typeof url === 'function' ? url(gatewaysOf(token)) : (url ?? gatewaysOf(token).map((gateway) => `${scheme}://${gateway}/play`));
  const urls = [chosen ?? []].flat().map(String);
  if (urls.length === 0) throw new Error("the page's url function gave no address for this world");
  return urls;
}
