import { wrapDegrees } from '../wire/movement.js';

/** A full track drops its oldest few at once, since moving the rest is most of what a sample costs. At least 16 remain. */
const SAMPLES = 19;
const DROPPED = 4;
/** An actor is extrapolated at no more than twice its speed before its last step, plus this. One long move says nothing about the next. */
const SUDDEN_METRES_PER_SECOND = 10;
// A new channel has no update for a round trip after its opening.
const MIN_EXTRAPOLATION_SECONDS = 0.15;
const MAX_EXTRAPOLATION_SECONDS = 0.25;
/** A coarse sample this close before a finer one is dropped, because its rounding error would show as a sudden dash. */
const COARSE_GAP_SECONDS = 0.15;

// A path is straight lines in time, so each track caches the line that it is on. A frame then reads one short run of
// memory for each actor, and searches the samples only at a corner. bench/frame.js measures it.
const LINE = 16;
const FROM = 0;
const UNTIL = 1;
const START = 2;
const POSE = 3;
const SPEED = 9;

// When a sample changes a track's path, the blend is the pose that was shown minus the new path's. It fades to zero.
const BLEND = 8;
const BLEND_START = 6;
const BLEND_END = 7;

export const NO_ORIGIN = new Float64Array(3);

const oneTime = new Float64Array(1);
const before = new Float64Array(6);
const after = new Float64Array(6);

/** The recent samples of many actors, in flat arrays, and where each is at any time. Times are in seconds. */
export class Tracks {
  #capacity = 0;
  #lines = new Float64Array(0);
  #blends = new Float64Array(0);
  /** Oldest first. */
  #times = new Float64Array(0);
  #poses = new Float64Array(0);
  /** Set for a sample that the actor jumps to, with no interpolation. */
  #jumps = new Uint8Array(0);
  #counts = new Uint8Array(0);
  #periods = new Float32Array(0);
  /** The period of the level that the last sample came from. */
  #sampledPeriods = new Float32Array(0);

  /** Starts a track afresh. @param {number} track */
  clear(track) {
    if (track >= this.#capacity) this.#grow(Math.max(256, 2 * track));
    this.#counts[track] = 0;
    this.#blends[track * BLEND + BLEND_END] = -Infinity;
    this.#forgetLine(track);
  }

  /** @param {number} from @param {number} to */
  move(from, to) {
    for (const array of this.#arrays()) {
      const stride = array.length / this.#capacity;
      array.copyWithin(to * stride, from * stride, (from + 1) * stride);
    }
  }

  /**
   * @param {number} track
   * @param {number} time no earlier than the last sample's
   * @param {Float64Array} pose
   * @param {number} period between samples at the actor's level
   * @param {number} shownTime where on its path the actor was last shown
   * @param {boolean} isTeleport
   */
  add(track, time, pose, period, shownTime, isTeleport) {
    const first = track * SAMPLES;
    let count = this.#counts[track];
    const gap = count > 0 ? time - this.#times[first + count - 1] : Infinity;
    const isFiner = count > 1 && Math.fround(period) < this.#sampledPeriods[track];
    // A coarse sample is kept if it has already been shown, or if it is a teleport, which must not be delayed.
    const isCoarse = isFiner && gap < COARSE_GAP_SECONDS && shownTime < this.#times[first + count - 1] && this.#jumps[first + count - 1] === 0;
    const wasPastEnd = count > 0 && shownTime > this.#times[first + count - (isCoarse ? 2 : 1)];
    if (wasPastEnd) this.read(track, shownTime, before, 0);
    let isJump = isTeleport;
    if (gap <= 0 || isCoarse) {
      isJump = this.#jumps[first + --count] === 1 || isTeleport;
    } else if (count === SAMPLES) {
      this.#times.copyWithin(first, first + DROPPED, first + SAMPLES);
      this.#jumps.copyWithin(first, first + DROPPED, first + SAMPLES);
      this.#poses.copyWithin(first * 6, (first + DROPPED) * 6, (first + SAMPLES) * 6);
      count -= DROPPED;
    }
    const sample = first + count;
    this.#times[sample] = time;
    for (let axis = 0; axis < 6; axis++) this.#poses[sample * 6 + axis] = pose[axis];
    this.#jumps[sample] = Number(isJump);
    this.#counts[track] = count + 1;
    this.#periods[track] = this.#sampledPeriods[track] = period;
    this.#forgetLine(track);
    if (wasPastEnd) this.#blend(track, shownTime, isJump ? time : Math.max(time, shownTime + period));
  }

  /**
   * When a track was last sampled, if it had moved in that sample and so was due another after `period`. Otherwise Infinity.
   * @param {number} track @param {number} period
   */
  movedAt(track, period) {
    const count = this.#counts[track];
    if (count < 2 || this.#sampledPeriods[track] !== Math.fround(period)) return Infinity;
    const last = track * SAMPLES + count - 1;
    const poses = this.#poses;
    return poses[last * 6] !== poses[last * 6 - 6] || poses[last * 6 + 1] !== poses[last * 6 - 5] ? this.#times[last] : Infinity;
  }

  /**
   * An actor that drops a level waits longer for its next sample, so it must be extrapolated for longer too.
   * @param {number} track @param {number} period @param {number} shownTime
   */
  setPeriod(track, period, shownTime) {
    const count = this.#counts[track];
    const isPastEnd = count > 0 && shownTime > this.#times[track * SAMPLES + count - 1];
    if (isPastEnd) this.read(track, shownTime, before, 0);
    this.#periods[track] = period;
    this.#forgetLine(track);
    if (isPastEnd) this.#blend(track, shownTime, shownTime + MAX_EXTRAPOLATION_SECONDS);
  }

  /**
   * Writes six numbers. The track must have a sample.
   * @param {number} track @param {number} time @param {Float32Array | Float64Array} out @param {number} at
   */
  read(track, time, out, at) {
    oneTime[0] = time;
    this.readAt(track, oneTime, 0, out, at, NO_ORIGIN);
  }

  /** Reads the first `count` tracks. @param {Float64Array} times for each @param {Float32Array} out @param {number} count @param {Float64Array} origin */
  fill(times, out, count, origin) {
    for (let track = 0; track < count; track++) this.readAt(track, times, track, out, track * 6, origin);
  }

  /**
   * The time comes in an array, because V8 allocates a box for a fraction that is passed to a call it has not inlined.
   * @param {number} track @param {Float64Array} times @param {number} timeAt
   * @param {Float32Array | Float64Array} out @param {number} at @param {Float64Array} origin
   */
  readAt(track, times, timeAt, out, at, origin) {
    const time = times[timeAt];
    const lines = this.#lines;
    const line = track * LINE;
    if (!(time >= lines[line + FROM] && time < lines[line + UNTIL])) this.#findLine(track, times, timeAt);
    const elapsed = time - lines[line + START];
    out[at] = lines[line + POSE] - origin[0] + lines[line + SPEED] * elapsed;
    out[at + 1] = lines[line + POSE + 1] - origin[1] + lines[line + SPEED + 1] * elapsed;
    out[at + 2] = lines[line + POSE + 2] - origin[2] + lines[line + SPEED + 2] * elapsed;
    for (let axis = 3; axis < 6; axis++) {
      const degrees = lines[line + POSE + axis] + lines[line + SPEED + axis] * elapsed;
      // This is wrapDegrees written out, because a call would box its argument.
      out[at + axis] = degrees >= -180 && degrees < 180 ? degrees : degrees - 360 * Math.floor((degrees + 180) / 360);
    }
  }

  /** The share of its last step's speed at which an actor is extrapolated. @param {number} first @param {number} last */
  #trust(first, last) {
    const earlier = last - first < 2 || this.#jumps[last - 1] === 1 ? 0 : this.#speedInto(last - 1);
    return Math.min(1, (2 * earlier + SUDDEN_METRES_PER_SECOND) / this.#speedInto(last));
  }

  /** @param {number} sample */
  #speedInto(sample) {
    let squared = 0;
    for (let at = sample * 6; at < sample * 6 + 3; at++) squared += (this.#poses[at] - this.#poses[at - 6]) ** 2;
    return Math.sqrt(squared) / (this.#times[sample] - this.#times[sample - 1]);
  }

  /** @param {number} track @param {number} start @param {number} end */
  #blend(track, start, end) {
    const blend = track * BLEND;
    this.#blends[blend + BLEND_END] = -Infinity;
    if (end <= start) return;
    this.read(track, start, after, 0);
    for (let axis = 0; axis < 6; axis++) {
      const gap = before[axis] - after[axis];
      this.#blends[blend + axis] = axis < 3 ? gap : wrapDegrees(gap);
    }
    this.#blends[blend + BLEND_START] = start;
    this.#blends[blend + BLEND_END] = end;
    this.#forgetLine(track);
  }

  /** @param {number} track @param {Float64Array} wanted @param {number} wantedAt */
  #findLine(track, wanted, wantedAt) {
    const time = wanted[wantedAt];
    const times = this.#times;
    const first = track * SAMPLES;
    const last = first + this.#counts[track] - 1;
    let sample = last;
    while (sample >= first && times[sample] > time) sample--;
    if (sample < first) {
      this.#setLine(track, -Infinity, times[first], times[first], first, first, 0);
    } else if (sample < last) {
      this.#setLine(track, times[sample], times[sample + 1], times[sample], sample, sample + 1, 1);
    } else {
      const end = times[last];
      const period = Math.max(this.#periods[track], MIN_EXTRAPOLATION_SECONDS);
      const reach = last > first ? Math.min(period, MAX_EXTRAPOLATION_SECONDS) : 0;
      if (time < end + reach) this.#setLine(track, end, end + reach, end, last, last, this.#trust(first, last));
      else if (time < end + 2 * reach) this.#setLine(track, end + reach, end + 2 * reach, end + 2 * reach, last, last, -this.#trust(first, last));
      else this.#setLine(track, end + 2 * reach, Infinity, end, last, last, 0);
    }
    if (this.#blends[track * BLEND + BLEND_END] > -Infinity) this.#addBlend(track, time);
  }

  /**
   * The line passes through `sample` at `start`, at `scale` times the speed of the step that ends at `stepEnd`.
   * @param {number} track @param {number} from @param {number} until @param {number} start
   * @param {number} sample @param {number} stepEnd @param {number} scale
   */
  #setLine(track, from, until, start, sample, stepEnd, scale) {
    const lines = this.#lines;
    const poses = this.#poses;
    const line = track * LINE;
    lines[line + FROM] = from;
    lines[line + UNTIL] = until;
    lines[line + START] = start;
    const rate = scale === 0 || this.#jumps[stepEnd] === 1 ? 0 : scale / (this.#times[stepEnd] - this.#times[stepEnd - 1]);
    for (let axis = 0; axis < 6; axis++) {
      const step = rate === 0 ? 0 : poses[stepEnd * 6 + axis] - poses[stepEnd * 6 - 6 + axis];
      lines[line + POSE + axis] = poses[sample * 6 + axis];
      lines[line + SPEED + axis] = (axis < 3 ? step : wrapDegrees(step)) * rate;
    }
  }

  /** @param {number} track @param {number} time */
  #addBlend(track, time) {
    const lines = this.#lines;
    const line = track * LINE;
    const blend = track * BLEND;
    const start = this.#blends[blend + BLEND_START];
    const end = this.#blends[blend + BLEND_END];
    if (time >= end) {
      lines[line + FROM] = Math.max(lines[line + FROM], end);
      return;
    }
    const isFading = time >= start;
    if (isFading) lines[line + FROM] = Math.max(lines[line + FROM], start);
    lines[line + UNTIL] = Math.min(lines[line + UNTIL], isFading ? end : start);
    for (let axis = 0; axis < 6; axis++) {
      const gap = this.#blends[blend + axis];
      const speed = isFading ? -gap / (end - start) : 0;
      lines[line + POSE + axis] += gap + speed * (lines[line + START] - start);
      lines[line + SPEED + axis] += speed;
    }
  }

  /** @param {number} track */
  #forgetLine(track) {
    this.#lines[track * LINE + UNTIL] = -Infinity;
  }

  #arrays() {
    return [
      this.#lines, this.#blends, this.#times, this.#poses, this.#jumps,
      this.#counts, this.#periods, this.#sampledPeriods,
    ];
  }

  /** @param {number} capacity */
  #grow(capacity) {
    const old = this.#arrays();
    this.#lines = new Float64Array(capacity * LINE);
    this.#blends = new Float64Array(capacity * BLEND);
    this.#times = new Float64Array(capacity * SAMPLES);
    this.#poses = new Float64Array(capacity * SAMPLES * 6);
    this.#jumps = new Uint8Array(capacity * SAMPLES);
    this.#counts = new Uint8Array(capacity);
    this.#periods = new Float32Array(capacity);
    this.#sampledPeriods = new Float32Array(capacity);
    this.#arrays().forEach((array, i) => array.set(old[i]));
    this.#capacity = capacity;
  }
}
