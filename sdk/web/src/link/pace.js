import { FULL_PACE } from './packets.js';

/** However slow the pace, the client may send this often, which keeps the link alive. */
const MAX_INTERVAL_MS = 500;

const MAX_EXCUSED_MS = 4000;

/**
 * How much longer than usual an overloaded gateway may be silent. If its clients took it for dead, their handshakes would add to its load.
 * @param {number} pace @param {number} tickMs
 */
export function excusedSilenceMs(pace, tickMs) {
  return Math.min(MAX_EXCUSED_MS, (2 * tickMs * (pace - FULL_PACE)) / FULL_PACE);
}

/** Slows a client's sending to the pace of an overloaded gateway, where faster input would only wait in a queue. */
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
   * A client sends only when it is polled, so a send may be late. The next interval is shortened by that lateness, up to a tick.
   * @param {number} pace @param {number} tickMs @param {number} nowMs
   */
  onSent(pace, tickMs, nowMs) {
    const lateMs = Math.max(0, Math.min(tickMs, nowMs - this.#nextMs));
    this.#nextMs = nowMs - lateMs + Math.min(MAX_INTERVAL_MS, (tickMs * pace) / FULL_PACE);
  }
}
