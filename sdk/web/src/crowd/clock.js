const WINDOW_MS = 3000;
const STEER = 0.05;
const JUMP_MS = 250;
const MAX_LATENESS_MS = 1000;
/** Game time stops while the engine is paused. The estimate cannot go backwards, so it must not run far past the newest tick. */
const MAX_AHEAD_MS = 2000;
/** After this long without a new tick, the engine may have paused, so the measured offset is discarded. */
const PAUSE_MS = 1500;

/** Estimates the server's game time, and how late packets come. See docs/smoothing.md. */
export class ServerClock {
  /** The time of the newest tick that has come. */
  newestSeconds = 0;
  /** The total time for which {@link time} has stood still, because it had run on while the engine was paused or replaced. */
  heldSeconds = 0;
  /** The greatest offset (a tick's time minus the local clock), in this window and in the one before. */
  #offsetsMs = [-Infinity, -Infinity];
  /** The least round trip, in the same two windows. */
  #roundTripsMs = [Infinity, Infinity];
  #windowEndMs = -Infinity;
  #offsetMs = NaN;
  #steeredMs = 0;
  #timeMs = 0;
  #observedMs = -Infinity;
  #meanLatenessMs = NaN;
  #deviationMs = 0;

  /**
   * @param {number} tickSeconds the time of a tick newer than any before
   * @param {number} nowMs
   * @param {boolean} hasWaited whether its packet waited while this end was frozen
   */
  observeTick(tickSeconds, nowMs, hasWaited = false) {
    if (!hasWaited && nowMs - this.#observedMs > PAUSE_MS) this.#offsetsMs = [-Infinity, -Infinity];
    this.#observedMs = nowMs;
    this.newestSeconds = tickSeconds;
    if (nowMs >= this.#windowEndMs) {
      this.#offsetsMs = [-Infinity, this.#offsetsMs[0]];
      if (this.#roundTripsMs[0] < Infinity) this.#roundTripsMs = [Infinity, this.#roundTripsMs[0]];
      this.#windowEndMs = nowMs + WINDOW_MS;
    }
    this.#offsetsMs[0] = Math.max(this.#offsetsMs[0], tickSeconds * 1000 - nowMs);
    const latenessMs = Math.min(Math.max(0, (this.time(nowMs) - tickSeconds) * 1000), MAX_LATENESS_MS);
    if (Number.isNaN(this.#meanLatenessMs)) this.#meanLatenessMs = latenessMs;
    this.#deviationMs += (Math.abs(latenessMs - this.#meanLatenessMs) - this.#deviationMs) / 16;
    this.#meanLatenessMs += (latenessMs - this.#meanLatenessMs) / 16;
  }

  /** The engine may have paused or been replaced, which holds game time up, so the next tick starts the measuring afresh. */
  noteBreak() {
    this.#observedMs = -Infinity;
  }

  /** @param {number} roundTripMs */
  observeRoundTrip(roundTripMs) {
    // A sample that spans a frozen tab says nothing about the link, and might be the only sample in its window.
    if (roundTripMs < 2 * MAX_LATENESS_MS) this.#roundTripsMs[0] = Math.min(this.#roundTripsMs[0], roundTripMs);
  }

  /** How long after its tick nearly every packet has arrived. */
  get latenessSeconds() {
    return Math.min((this.#meanLatenessMs || 0) + 2 * this.#deviationMs, MAX_LATENESS_MS) / 1000;
  }

  /** What {@link time} last gave. */
  get seconds() {
    return this.#timeMs / 1000;
  }

  /** @param {number} nowMs @returns seconds, never fewer than before */
  time(nowMs) {
    const roundTripMs = Math.min(this.#roundTripsMs[0], this.#roundTripsMs[1]);
    const targetMs = Math.max(this.#offsetsMs[0], this.#offsetsMs[1]) + (roundTripMs < Infinity ? roundTripMs / 2 : 0);
    if (targetMs === -Infinity) return 0;
    const errorMs = targetMs - this.#offsetMs;
    const limitMs = STEER * Math.max(0, nowMs - this.#steeredMs);
    this.#offsetMs = Math.abs(errorMs) <= JUMP_MS ? this.#offsetMs + Math.min(Math.max(errorMs, -limitMs), limitMs) : targetMs;
    if (nowMs + this.#offsetMs < this.#timeMs) this.heldSeconds += Math.max(0, nowMs - this.#steeredMs) / 1000;
    this.#steeredMs = nowMs;
    this.#timeMs = Math.max(this.#timeMs, Math.min(nowMs + this.#offsetMs, 1000 * this.newestSeconds + MAX_AHEAD_MS));
    return this.#timeMs / 1000;
  }
}
