import { GROW_EASE, Pacing, SHRINK_EASE } from './pacing.js';
import { NO_ORIGIN, Tracks } from './tracks.js';

/** How fast the lateness in use follows the measured one, in seconds a second. */
const LATENESS_EASE = 0.05;

const oneTime = new Float64Array(1);

/**
 * Decides how far in the past each actor is shown. Indices are dense: removing one moves the last into its place.
 * @template {{crowdIndex: number}} T
 */
export class Smoother {
  /** @type {T[]} */
  members = [];
  levels = new Uint8Array(0);
  /** The time that was last asked for. It starts so late that every actor is at its last sample. */
  asked = Float64Array.of(Number.MAX_SAFE_INTEGER);
  /** For each actor, the time at which it will have its level's delay, and the rate at which it gets there. */
  #eases = new Float64Array(0);
  #pathTimes = new Float64Array(0);
  #tracks = new Tracks();
  #pacing = new Pacing();
  #delays = this.#pacing.delays;
  #periods = this.#pacing.periods;
  #link;
  #lateness = 0;
  /** The latest time that was asked for. */
  #shownAt = -Infinity;

  /** @param {{latenessSeconds: number}} link */
  constructor(link) {
    this.#link = link;
  }

  /** @param {{tickHz: number, levels: {rateHz: number}[]}} description */
  configure(description) {
    this.#pacing.configure(description);
  }

  /** Whether the game has ever read a smoothed pose. */
  get isInUse() {
    return this.#shownAt > -Infinity;
  }

  /** How far in the past a level is shown, in seconds. @param {number} level */
  lagOf(level) {
    return this.#lateness + this.#delays[level];
  }

  /** The time between a level's updates, in seconds. @param {number} level */
  periodOf(level) {
    return this.#periods[level];
  }

  /** Adds an actor, which must be given a sample before it is read. @param {T} member @param {number} level */
  add(member, level) {
    const index = (member.crowdIndex = this.members.push(member) - 1);
    if (index >= this.levels.length) {
      const [levels, eases] = [this.levels, this.#eases];
      (this.levels = new Uint8Array(2 * index + 256)).set(levels);
      (this.#eases = new Float64Array(2 * this.levels.length)).set(eases);
    }
    this.#tracks.clear(index);
    this.setLevel(index, level, false);
  }

  /** @param {T} member */
  remove(member) {
    const index = member.crowdIndex;
    const last = this.members.length - 1;
    this.members[index] = this.members[last];
    this.members[index].crowdIndex = index;
    this.members.pop();
    member.crowdIndex = -1;
    this.levels[index] = this.levels[last];
    this.#eases.copyWithin(2 * index, 2 * last, 2 * last + 2);
    this.#tracks.move(last, index);
  }

  /** @param {number} index @param {number} level @param {boolean} isEased */
  setLevel(index, level, isEased) {
    const gap = isEased && this.#shownAt > -Infinity ? this.#delayOf(index, this.#shownAt) - this.#delays[level] : 0;
    this.levels[index] = level;
    const rate = gap > 0 ? SHRINK_EASE : -GROW_EASE;
    this.#eases[2 * index] = gap === 0 ? -Infinity : this.#shownAt + gap / rate;
    this.#eases[2 * index + 1] = rate;
    this.#tracks.setPeriod(index, this.#periods[level], this.#shownTimeOf(index));
  }

  /** @param {number} index @param {number} time @param {Float64Array} pose @param {boolean} [isJump] whether it teleported there */
  sample(index, time, pose, isJump = false) {
    const level = this.levels[index];
    const gap = time - this.#tracks.movedAt(index, this.#periods[level]);
    if (gap > 0) this.#pacing.countGap(level, gap);
    this.#tracks.add(index, time, pose, this.#periods[level], this.#shownTimeOf(index), isJump);
  }

  /** Forgets an actor's samples. It must be given another before it is next read. @param {number} index */
  restart(index) {
    this.#tracks.clear(index);
  }

  /** Shows an actor at one pose, whatever the time. @param {number} index @param {Float64Array} pose */
  place(index, pose) {
    this.#tracks.clear(index);
    this.#tracks.add(index, 0, pose, 0, -Infinity, false);
  }

  /** @param {number} time @param {Float32Array} out @param {number} count @param {Float64Array} origin */
  fill(time, out, count, origin) {
    this.advance(time);
    if (this.#pathTimes.length < count) this.#pathTimes = new Float64Array(this.levels.length);
    // This is pathTime written out, since a call for each actor would allocate a box for its result.
    const linkTime = time - this.#lateness;
    for (let index = 0; index < count; index++) {
      const left = this.#eases[2 * index] - time;
      this.#pathTimes[index] = linkTime - this.#delays[this.levels[index]] - (left > 0 ? left * this.#eases[2 * index + 1] : 0);
    }
    this.#tracks.fill(this.#pathTimes, out, count, origin);
  }

  /** @param {number} index @param {number} time @param {Float64Array} out */
  read(index, time, out) {
    this.advance(time);
    this.reread(index, out);
  }

  /** Reads at the time that was last asked for, and allocates nothing. @param {number} index @param {Float64Array} out */
  reread(index, out) {
    const time = this.asked[0];
    const left = this.#eases[2 * index] - time;
    oneTime[0] = time - this.#lateness - this.#delays[this.levels[index]] - (left > 0 ? left * this.#eases[2 * index + 1] : 0);
    this.#tracks.readAt(index, oneTime, 0, out, 0, NO_ORIGIN);
  }

  /** Where on its path an actor was last shown. @param {number} index */
  #shownTimeOf(index) {
    return this.#shownAt > -Infinity ? this.pathTime(index, this.#shownAt) : -Infinity;
  }

  /** Where on its path an actor is shown at a time. @param {number} index @param {number} time */
  pathTime(index, time) {
    return time - this.#lateness - this.#delayOf(index, time);
  }

  /** @param {number} index @param {number} time */
  #delayOf(index, time) {
    const left = this.#eases[2 * index] - time;
    return this.#delays[this.levels[index]] + (left > 0 ? left * this.#eases[2 * index + 1] : 0);
  }

  /** Sets the time that `reread` uses, and eases the delays and the lateness up to it. @param {number} time */
  advance(time) {
    if (!Number.isFinite(time)) throw new TypeError(`time is ${time}; use seconds, as client.time() gives`);
    this.asked[0] = time;
    if (time <= this.#shownAt) return;
    this.#pacing.advance(time - this.#shownAt);
    // A tab that was frozen wakes to a backlog of late packets, which must not set the lateness in one step.
    const limit = this.#shownAt > -Infinity ? LATENESS_EASE * Math.min(time - this.#shownAt, 1) : Infinity;
    this.#lateness += Math.min(Math.max(this.#link.latenessSeconds - this.#lateness, -limit), limit);
    this.#shownAt = time;
  }
}
