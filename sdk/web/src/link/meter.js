import { Bunch } from './packets.js';

/**
 * @typedef {object} LinkStats
 * @property {number} roundTripMs
 * @property {number} loss the share of packets lost toward the client, 0 to 1
 * @property {{foreground: number, midground: number, background: number, events: number, total: number}} kbps
 */

/** Measures what arrives, a second at a time. */
export class Meter {
  /** Smoothed, and 0 until it has been measured. */
  roundTripMs = 0;
  #startMs;
  #bytesByKind = new Float64Array(256);
  #totalBytes = 0;
  #received = 0;
  #expected = 0;
  #last = { loss: 0, kbps: { foreground: 0, midground: 0, background: 0, events: 0, total: 0 } };

  /** @param {number} nowMs */
  constructor(nowMs) {
    this.#startMs = nowMs;
  }

  /** @param {number} bytes a packet's @param {number} nowMs */
  countBytes(bytes, nowMs) {
    this.#roll(nowMs);
    this.#totalBytes += bytes;
  }

  /** @param {number} ahead how far its sequence is past the newest before it */
  countPacket(ahead) {
    this.#received++;
    this.#expected += ahead;
  }

  /** @param {number} kind @param {number} bytes */
  countBunch(kind, bytes) {
    this.#bytesByKind[kind] += bytes;
  }

  /** @param {number} sampleMs */
  countRoundTrip(sampleMs) {
    this.roundTripMs += (sampleMs - this.roundTripMs) / (this.roundTripMs === 0 ? 1 : 8);
  }

  /** Drops what it has counted of this second, and starts another. @param {number} nowMs */
  restart(nowMs) {
    this.#bytesByKind.fill(0);
    this.#totalBytes = this.#received = this.#expected = 0;
    this.#startMs = nowMs;
  }

  /** @param {number} nowMs @returns {LinkStats} */
  stats(nowMs) {
    this.#roll(nowMs);
    return { roundTripMs: this.roundTripMs, loss: this.#last.loss, kbps: { ...this.#last.kbps } };
  }

  /** @param {number} nowMs */
  #roll(nowMs) {
    const elapsedMs = nowMs - this.#startMs;
    if (elapsedMs < 1000) return;
    const kbps = (/** @type {number} */ bytes) => (bytes * 8) / elapsedMs;
    const bytes = this.#bytesByKind;
    this.#last = {
      loss: this.#expected > this.#received ? 1 - this.#received / this.#expected : 0,
      kbps: {
        foreground: kbps(bytes[Bunch.FOREGROUND]),
        midground: kbps(bytes[Bunch.MIDGROUND]),
        background: kbps(bytes[Bunch.PAGE]),
        events: kbps(bytes[Bunch.SEGMENT] + bytes[Bunch.CALL]),
        total: kbps(this.#totalBytes),
      },
    };
    this.restart(nowMs);
  }
}
