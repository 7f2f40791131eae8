// How fast a delay grows or shrinks to a new value, in seconds a second.
export const GROW_EASE = 0.5;
export const SHRINK_EASE = 1;

/** A level has slowed once its samples are this many periods apart. */
const SLOWED = 1.5;
const LONGEST_GAP_SECONDS = 8;
const GAPS_AVERAGED = 512;

/** Each level's period and delay, in seconds. A level that has slowed is given a longer delay. */
export class Pacing {
  periods = new Float64Array(3);
  /** Each level's delay, not counting the link's lateness. */
  delays = new Float64Array(3);
  #usualDelays = new Float64Array(3);
  /** The mean time between the samples of actors that are moving. */
  #gaps = new Float64Array(3);
  /** The extra delay of each level whose samples come less often than its rate says. */
  #stretches = new Float64Array(3);

  /** @param {{tickHz: number, levels: {rateHz: number}[]}} description */
  configure({ tickHz, levels }) {
    const [background, midground, foreground] = levels.map((level) => 1 / level.rateHz);
    this.periods.set([background, midground, foreground]);
    this.#gaps.set(this.periods);
    this.#usualDelays.set([1.2 * background + 0.5 / tickHz, midground + 1 / tickHz, foreground + 0.125 / tickHz]);
    this.delays.set(this.#usualDelays);
  }

  /** Counts the time between two samples of a moving actor. @param {number} level @param {number} seconds */
  countGap(level, seconds) {
    const gap = this.#gaps[level];
    this.#gaps[level] += (Math.min(seconds, LONGEST_GAP_SECONDS, 4 * gap) - gap) / GAPS_AVERAGED;
  }

  /** Eases each delay toward what its gaps call for. @param {number} seconds since the last time */
  advance(seconds) {
    for (let level = 0; level < 3; level++) {
      const gap = this.#gaps[level];
      const wanted = gap > SLOWED * this.periods[level] ? 1.2 * (gap - this.periods[level]) : 0;
      // The target changes only in large steps, because the whole level speeds up or slows down while its delay changes.
      if (Math.abs(wanted - this.#stretches[level]) > gap / 5) this.#stretches[level] = wanted;
      const lack = this.#usualDelays[level] + this.#stretches[level] - this.delays[level];
      this.delays[level] += Math.min(Math.max(lack, -SHRINK_EASE * seconds), GROW_EASE * seconds);
    }
  }
}
