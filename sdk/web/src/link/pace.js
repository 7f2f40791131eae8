import { FULL_PACE } from './packets.js';

/** A link is kept alive at least this often. */
const MAX_INTERVAL_MS = 500;

const MAX_EXCUSED_MS = 4000;

/**
 * How much longer a slow gateway may be silent. Clients that took it for dead would add their handshakes to its load.
 * @param {number} pace @param {number} tickMs
 */
export function excusedSilenceMs(pace, tickMs) {
  return Math.min(MAX_EXCUSED_MS, (2 * tickMs * (pace - FULL_PACE)) / FULL_PACE);
}

/** Holds a client's packets to the pace of a gateway that is short of time, which would only queue any more. */
export class SendPace {
  #nextMs;

  /** @param {number} nowMs */
  constructor(nowMs) {
    this.#nextMs = nowMs;
  }

  /** @param {number} pace @param {number} nowMs */
  allows(pace, nowMs) {
    return pace === FULL_PACE || nowMs >= this.#nextMs;
  }

  /**
   * A client sends only when it is polled, so up to a tick of lateness is made up for on the next turn.
   * @param {number} pace @param {number} tickMs @param {number} nowMs
   */
  onSent(pace, tickMs, nowMs) {
    const lateMs = Math.max(0, Math.min(tickMs, nowMs - this.#nextMs));
    this.#nextMs = nowMs - lateMs + Math.min(MAX_INTERVAL_MS, (tickMs * pace) / FULL_PACE);
  }
}
