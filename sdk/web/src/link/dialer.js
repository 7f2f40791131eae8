import { reasonOf } from '../wire/reasons.js';
import { Line } from './line.js';
import { Bunch, readPacket } from './packets.js';

const VERSION = 2;
/** A bit for each optional part of the protocol that this client has. None is defined so far. */
const CAPABILITIES = 0;
/** A gateway sends at least every 750 ms. */
const SILENCE_MS = 1100;
/** A longer wait for a timer means that this end was frozen, and packets may be waiting to be read. */
const MAX_COUNTED_GAP_MS = 250;
/** If nothing had come by the timer before either, the silence is real. A hidden tab's timers are this far apart. */
const HIDDEN_GAP_MS = 1000;
/** How long a gateway has to answer before the next is tried as well. */
const HEAD_START_MS = 1000;
const RETRY_MS = 1000;

/** @typedef {import('../wire/reasons.js').Reason} Reason */
/** @typedef {{url: string, failedMs: number}} Gateway */

/**
 * Keeps a session supplied with a gateway: at first, and whenever its own drops, falls silent or asks it to move.
 *
 * The engine gives the connection to the highest attempt that it hears of, and ends it if that attempt's socket closes.
 * So a line that has carried the token stays open until a later one is welcomed, and a later one that speaks is taken,
 * however long it took.
 */
export class Dialer {
  #session;
  #token;
  #open;
  #nowMs;
  #onSocketEvent;
  #clientKey = randomKey();
  #attempts = 0;
  /** @type {Gateway[]} */
  #gateways;
  /** Those that are open. @type {Map<Line, Gateway>} */
  #lines = new Map();
  /** The line that the session speaks on. It may have closed. @type {Line | null} */
  #current = null;
  /** The last to be dialled, until it answers. @type {Line | null} */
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
   * @param {(url: string) => WebSocket} settings.open
   * @param {() => number} settings.nowMs
   * @param {(isPacket: boolean) => void} settings.onSocketEvent runs after the session has been given a packet, or a socket has closed
   */
  constructor(session, { token, urls, open, nowMs, onSocketEvent }) {
    this.#session = session;
    this.#token = token;
    this.#open = open;
    this.#nowMs = nowMs;
    this.#onSocketEvent = onSocketEvent;
    this.#advancedMs = nowMs();
    this.#gateways = shuffled([...new Set(urls)]).map((url) => ({ url, failedMs: -Infinity }));
    session.onGatewayClose = (reason, detail) => {
      if (this.#current) this.#handleClose(this.#current, reason, detail);
    };
  }

  /** Whether it wants another gateway. */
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
    this.#closeSpareLines();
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
    for (const line of this.#lines.keys()) line.close(reason);
  }

  #closeSpareLines() {
    for (const line of this.#lines.keys()) {
      if (line === this.#current) continue;
      if (line.attempt === 0 ? this.isDialling : this.#isLater(line) || !this.#session.isAdmitted) continue;
      line.close();
      this.#lines.delete(line);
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
    // A newcomer asks each gateway once, and so does a client that has been told that there is nothing to resume.
    const mayRetry = session.world.isWelcomed && (hasGateway || !this.#isServerGone);
    const free = this.#gateways.filter((gateway) => ![...this.#lines.values()].includes(gateway));
    // Last of all it tries a second socket to its own gateway, since it may be only the first that has gone silent.
    const own = [...this.#lines].filter(([, gateway]) => this.#current && gateway === this.#lines.get(this.#current));
    if (own.length === 1 && this.#isSilent && session.world.isWelcomed) free.push(own[0][1]);
    const next = free.find(({ failedMs }) => failedMs === -Infinity)
      ?? free.filter(({ failedMs }) => mayRetry && nowMs - failedMs >= RETRY_MS).sort((a, b) => a.failedMs - b.failedMs)[0];
    if (next) return this.#connect(next, nowMs);
    if (mayRetry || hasGateway || [...this.#lines.keys()].some((line) => this.#isLater(line))) return;
    const { reason, detail } = session.refusal ?? { reason: session.isAccepted ? 'server-gone' : 'no-answer', detail: this.#lastFailure };
    session.end(reason, detail);
  }

  /** @param {Gateway} gateway @param {number} nowMs */
  #connect(gateway, nowMs) {
    try {
      const line = new Line(this.#open(gateway.url), {
        onOpen: () => {
          line.attempt = ++this.#attempts;
          const mustResume = Number(this.#session.world.isWelcomed);
          line.send([VERSION, this.#token, this.#clientKey, line.attempt, mustResume, CAPABILITIES.toString(16).padStart(8, '0')].join(' '));
        },
        onMessage: (data) => this.#handleMessage(line, data),
        onClose: (reason, detail) => {
          this.#handleClose(line, reason, detail);
          this.#onSocketEvent(false);
        },
      });
      this.#lines.set(line, gateway);
      this.#awaited = line;
      this.#dialledMs = nowMs;
    } catch (error) {
      // A browser throws for an address that the page may not use.
      gateway.failedMs = nowMs;
      this.#lastFailure = error instanceof Error ? error.message : String(error);
    }
  }

  /** @param {Line} line @param {ArrayBuffer | string} data */
  #handleMessage(line, data) {
    const session = this.#session;
    if (line !== this.#current && !this.#isLater(line)) return;
    if (typeof data === 'string') {
      if (line.capabilities !== null || !/^[0-9a-f]{8}$/.test(data)) return session.end('protocol-error', 'the gateway sent unexpected text');
      line.capabilities = CAPABILITIES & parseInt(data, 16);
      return;
    }
    const packet = new Uint8Array(data);
    if (line !== this.#current) {
      if (line === this.#awaited) this.#awaited = null;
      // A gateway may lose its engine just after it has taken the token.
      const bunches = bunchesOf(packet);
      const isGone = bunches.some(({ kind, body }) => kind === Bunch.CLOSE && reasonOf(body[0]) === 'server-gone');
      this.#isServerGone ||= isGone;
      if (isGone || bunches.some(({ kind }) => kind === Bunch.MOVE)) return this.advance();
      if (this.#current) session.changeGateway();
      this.#current = line;
      session.capabilities = line.capabilities ?? 0;
    }
    this.#silentMs = 0;
    session.receive(packet, this.#nowMs());
    this.#onSocketEvent(true);
  }

  /** @param {Line} line @param {Reason | null} reason @param {string} detail */
  #handleClose(line, reason, detail) {
    const session = this.#session;
    const gateway = this.#lines.get(line);
    if (!gateway) return;
    const isCurrent = line === this.#current;
    // This is what the engine says to an attempt that a later one has overtaken.
    const isOvertaken = line.attempt < this.#attempts && (reason === 'closed' || reason === 'token-in-use');
    // A gateway may keep a newcomer waiting, and then fill up.
    const mayHaveAnother = reason === 'server-gone' || (reason === 'full' && !session.world.isWelcomed);
    if (isCurrent && reason && !mayHaveAnother && !isOvertaken) return session.end(reason, detail);
    line.close();
    this.#lines.delete(line);
    // A socket that was serving the client and broke says little of its gateway, which is asked again as soon as the others have been.
    gateway.failedMs = this.#nowMs() - (isCurrent && !reason && session.isAdmitted ? RETRY_MS : 0);
    this.#isServerGone ||= isCurrent && reason === 'server-gone';
    const isRefusal = session.world.isWelcomed ? this.#isServerGone && reason === 'server-gone' : !(isCurrent && isOvertaken);
    if (reason && isRefusal) session.refusal ??= { reason, detail };
    this.#lastFailure = detail;
    this.advance();
  }

  /** Whether the engine would prefer it to the current line. @param {Line} line */
  #isLater(line) {
    return line.attempt === 0 || line.attempt > (this.#current?.attempt ?? 0);
  }
}

/** None if it is malformed, which the session reports. @param {Uint8Array} packet */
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
