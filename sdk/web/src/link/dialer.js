import { reasonOf } from '../wire/reasons.js';
import { GatewaySocket } from './gateway-socket.js';
import { Bunch, readPacket } from './packets.js';

const VERSION = 2;
/** The capability of a client that sends an introduction, for which its admission then waits. */
const INTRODUCES = 1;
/** After this much silence the client looks for another gateway. A working gateway sends at least every 750 ms. */
const SILENCE_MS = 1100;
/** The most silence that one timer gap counts for. A longer gap means that the tab was frozen, and packets may be waiting. */
const MAX_COUNTED_GAP_MS = 250;
/** The same limit once the gateway was already silent before the gap. A hidden tab's timers are this far apart. */
const HIDDEN_GAP_MS = 1000;
/** How long a gateway has to answer before the next is tried as well. */
const HEAD_START_MS = 1000;
const RETRY_MS = 1000;

/** @typedef {import('../wire/reasons.js').Reason} Reason */
/** @typedef {{url: string, failedMs: number}} Gateway */

/**
 * Finds a gateway for a session: at first, and whenever its gateway drops, falls silent or asks it to move.
 *
 * Each socket that carries the token is a numbered attempt. The engine gives the connection to the highest attempt that
 * it hears of, and ends the connection if that attempt's socket closes. So a socket that has carried the token stays
 * open until a later one is welcomed, and the client switches to any later socket that answers, however late.
 */
export class Dialer {
  #session;
  #token;
  #introduction;
  #open;
  #nowMs;
  #onSocketEvent;
  #clientKey = randomKey();
  #attempts = 0;
  /** @type {Gateway[]} */
  #gateways;
  /** The open sockets. @type {Map<GatewaySocket, Gateway>} */
  #sockets = new Map();
  /** The socket that the session uses. It may have closed. @type {GatewaySocket | null} */
  #current = null;
  /** The socket that was dialled last, until it answers. @type {GatewaySocket | null} */
  #awaited = null;
  #dialledMs = -Infinity;
  #advancedMs;
  #silentMs = 0;
  /** Set once a gateway that took the token has said that the engine, or the connection, has gone. */
  #isServerGone = false;
  #lastFailure = '';

  /**
   * @param {import('../session.js').Session} session
   * @param {object} settings
   * @param {string} settings.token
   * @param {string[]} settings.urls
   * @param {Uint8Array | null} settings.introduction its body, or null to send none
   * @param {(url: string) => WebSocket} settings.open
   * @param {() => number} settings.nowMs
   * @param {(isPacket: boolean) => void} settings.onSocketEvent runs after the session has been given a packet, or a socket has closed
   */
  constructor(session, { token, urls, introduction, open, nowMs, onSocketEvent }) {
    this.#session = session;
    this.#token = token;
    this.#introduction = introduction;
    this.#open = open;
    this.#nowMs = nowMs;
    this.#onSocketEvent = onSocketEvent;
    this.#advancedMs = nowMs();
    this.#gateways = shuffled([...new Set(urls)]).map((url) => ({ url, failedMs: -Infinity }));
    session.onGatewayClose = (reason, detail) => {
      if (this.#current) this.#handleClose(this.#current, reason, detail);
    };
  }

  /** Whether the client wants another gateway. */
  get isDialling() {
    const isAskedToMove = this.#advancedMs - this.#session.askedToMoveMs < SILENCE_MS;
    return !this.#current || this.#current.isClosed || this.#isSilent || isAskedToMove;
  }

  get #isSilent() {
    return this.#silentMs > SILENCE_MS + this.#session.excusedSilenceMs;
  }

  /** Call it about once a tick. */
  advance() {
    const session = this.#session;
    if (session.disconnect) return;
    const nowMs = this.#nowMs();
    const maxGapMs = this.#silentMs < MAX_COUNTED_GAP_MS ? MAX_COUNTED_GAP_MS : HIDDEN_GAP_MS;
    this.#silentMs += Math.min(nowMs - this.#advancedMs, Math.max(maxGapMs, session.tickMs));
    this.#advancedMs = nowMs;
    this.#closeSpareSockets();
    if (this.isDialling) this.#dial(nowMs);
    else if (session.isAdmitted) this.#forgetFailures();
    session.noteDialling(this.isDialling);
  }

  /** @param {Uint8Array} packet */
  send(packet) {
    this.#current?.send(packet);
  }

  /** @param {Reason} reason */
  close(reason) {
    for (const socket of this.#sockets.keys()) socket.close(reason);
  }

  #closeSpareSockets() {
    for (const socket of this.#sockets.keys()) {
      if (socket === this.#current) continue;
      if (socket.attempt === 0 ? this.isDialling : this.#isLater(socket) || !this.#session.isAdmitted) continue;
      socket.close();
      this.#sockets.delete(socket);
    }
  }

  #forgetFailures() {
    this.#isServerGone = false;
    this.#session.refusal = null;
    for (const gateway of this.#gateways) gateway.failedMs = -Infinity;
  }

  /** @param {number} nowMs */
  #dial(nowMs) {
    if (this.#awaited?.isClosed === false && nowMs - this.#dialledMs < HEAD_START_MS) return;
    const session = this.#session;
    const hasGateway = this.#current?.isClosed === false;
    // A client that has never been welcomed asks each gateway only once. So does one that has been told that there is nothing to resume.
    const mayRetry = session.world.isWelcomed && (hasGateway || !this.#isServerGone);
    const free = this.#gateways.filter((gateway) => ![...this.#sockets.values()].includes(gateway));
    const inUse = this.#gateways.filter((gateway) => this.#deservesSecondSocket(gateway));
    const next = [...free, ...inUse].find(({ failedMs }) => failedMs === -Infinity)
      ?? [...(mayRetry ? free : []), ...inUse].filter(({ failedMs }) => nowMs - failedMs >= RETRY_MS).sort((a, b) => a.failedMs - b.failedMs)[0];
    if (next) return this.#connect(next, nowMs);
    if (mayRetry || hasGateway || [...this.#sockets.keys()].some((socket) => this.#isLater(socket))) return;
    const { reason, detail } = session.refusal ?? { reason: session.isAccepted ? 'server-gone' : 'no-answer', detail: this.#lastFailure };
    session.end(reason, detail);
  }

  /**
   * The fault of a silence may lie with the first socket. A gateway that asks the client to move may only want a new session, because
   * the game's types have changed.
   * @param {Gateway} gateway
   */
  #deservesSecondSocket(gateway) {
    const [socket, second] = [...this.#sockets.keys()].filter((each) => this.#sockets.get(each) === gateway);
    if (!socket || second) return false;
    return socket.isAskedToMove || (socket === this.#current && this.#isSilent && this.#session.world.isWelcomed);
  }

  /** @param {Gateway} gateway @param {number} nowMs */
  #connect(gateway, nowMs) {
    try {
      const socket = new GatewaySocket(this.#open(gateway.url), {
        onOpen: () => {
          socket.attempt = ++this.#attempts;
          const mustResume = Number(this.#session.world.isWelcomed);
          socket.offered = this.#introduction && !mustResume ? INTRODUCES : 0;
          socket.send([VERSION, this.#token, this.#clientKey, socket.attempt, mustResume, socket.offered.toString(16).padStart(8, '0')].join(' '));
        },
        onMessage: (data) => this.#handleMessage(socket, data),
        onClose: (reason, detail) => {
          this.#handleClose(socket, reason, detail);
          this.#onSocketEvent(false);
        },
      });
      this.#sockets.set(socket, gateway);
      this.#awaited = socket;
      this.#dialledMs = nowMs;
    } catch (error) {
      // A browser throws for an address that the page may not use.
      gateway.failedMs = nowMs;
      this.#lastFailure = error instanceof Error ? error.message : String(error);
    }
  }

  /** @param {GatewaySocket} socket @param {ArrayBuffer | string} data */
  #handleMessage(socket, data) {
    const session = this.#session;
    if (socket !== this.#current && !this.#isLater(socket)) return;
    if (typeof data === 'string') {
      if (socket.capabilities !== null || !/^[0-9a-f]{8}$/.test(data)) return session.end('protocol-error', 'the gateway sent unexpected text');
      socket.capabilities = socket.offered & parseInt(data, 16);
      return;
    }
    const packet = new Uint8Array(data);
    if (socket !== this.#current) {
      if (socket === this.#awaited) this.#awaited = null;
      // A gateway may lose its engine just after it has taken the token.
      const bunches = bunchesOf(packet);
      const isGone = bunches.some(({ kind, body }) => kind === Bunch.CLOSE && reasonOf(body[0]) === 'server-gone');
      this.#isServerGone ||= isGone;
      socket.isAskedToMove = bunches.some(({ kind }) => kind === Bunch.MOVE);
      if (isGone || socket.isAskedToMove) return this.advance();
      if (this.#current) session.changeGateway();
      this.#current = socket;
      session.capabilities = socket.capabilities ?? 0;
      if (this.#introduction && session.capabilities & INTRODUCES) session.introduce(this.#introduction);
    }
    this.#silentMs = 0;
    const nowMs = this.#nowMs();
    session.receive(packet, nowMs);
    socket.isAskedToMove = session.askedToMoveMs === nowMs;
    this.#onSocketEvent(true);
  }

  /** @param {GatewaySocket} socket @param {Reason | null} reason @param {string} detail */
  #handleClose(socket, reason, detail) {
    const session = this.#session;
    const gateway = this.#sockets.get(socket);
    if (!gateway) return;
    const isCurrent = socket === this.#current;
    // The engine gives these reasons to an attempt that a later one has replaced.
    const isOvertaken = socket.attempt < this.#attempts && (reason === 'closed' || reason === 'token-in-use');
    // A gateway may keep a newcomer waiting, and then fill up.
    const mayHaveAnother = reason === 'server-gone' || (reason === 'full' && !session.world.isWelcomed);
    if (isCurrent && reason && !mayHaveAnother && !isOvertaken) return session.end(reason, detail);
    socket.close();
    this.#sockets.delete(socket);
    // A working socket that breaks says little about its gateway, so that gateway is retried straight after the others.
    gateway.failedMs = this.#nowMs() - (isCurrent && !reason && session.isAdmitted ? RETRY_MS : 0);
    this.#isServerGone ||= isCurrent && reason === 'server-gone';
    const isRefusal = session.world.isWelcomed ? this.#isServerGone && reason === 'server-gone' : !(isCurrent && isOvertaken);
    if (reason && isRefusal) session.refusal ??= { reason, detail };
    this.#lastFailure = detail;
    this.advance();
  }

  /** Whether the engine would prefer this socket's attempt to the current one's. @param {GatewaySocket} socket */
  #isLater(socket) {
    return socket.attempt === 0 || socket.attempt > (this.#current?.attempt ?? 0);
  }
}

/** A malformed packet gives no bunches here. The session reports the error. @param {Uint8Array} packet */
function bunchesOf(packet) {
  try {
    return readPacket(packet).bunches;
  } catch {
    return [];
  }
}

/** 16 hex digits, not all 0. */
function randomKey() {
  return (crypto.getRandomValues(new BigUint64Array(1))[0] | 1n).toString(16).padStart(16, '0');
}

/** @template T @param {T[]} items */
function shuffled(items) {
  return items.map((item) => ({ item, place: Math.random() })).sort((a, b) => a.place - b.place).map(({ item }) => item);
}
