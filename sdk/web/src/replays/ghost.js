import { poseOf, wrapDegrees } from '../wire/movement.js';
import { FRAME_TOLERANCE } from './format.js';
import { countUpTo, isJumpTo } from './recording.js';

/** @typedef {import('./recording.js').Recording} Recording */
/** @typedef {{seconds(): number, isStarted(): boolean}} PlaybackClock */

/** @param {Recording} recording @param {PlaybackClock} clock */
export function ghostsOf(recording, clock) {
  return recording.tracks.map((track) => new Ghost(recording, track, clock));
}

/** One recorded actor, as it is at its clock's time. */
export class Ghost {
  #recording;
  #track;
  #clock;

  /** @param {Recording} recording @param {import('./recording.js').Track} track @param {PlaybackClock} clock */
  constructor(recording, track, clock) {
    this.#recording = recording;
    this.#track = track;
    this.#clock = clock;
    /** @readonly */
    this.label = track.label;
    /** The names that `value` takes. @readonly */
    this.properties = [...track.properties.keys()];
  }

  isVisible() {
    const frame = this.#frame();
    return this.#clock.isStarted() && frame >= 0 && frame <= this.#track.frameCount - 1;
  }

  pose() {
    const last = this.#track.frameCount - 1;
    const frame = Math.min(Math.max(0, this.#frame()), last);
    const whole = Math.floor(frame);
    const [from, to] = [this.#poseAt(whole), this.#poseAt(Math.min(whole + 1, last))];
    const share = isJumpTo(this.#track, whole + 1, from, to) ? 0 : frame - whole;
    return poseOf(from.map((value, axis) => {
      const step = to[axis] - value;
      return axis < 3 ? value + step * share : wrapDegrees(value + wrapDegrees(step) * share);
    }));
  }

  /** @param {string} name @returns {import('./recording.js').GhostValue | null} null if it was not recorded by then */
  value(name) {
    const changes = this.#track.properties.get(name);
    if (!changes) return null;
    return changes.values[countUpTo(changes.frames, Math.max(0, this.#frame())) - 1] ?? null;
  }

  /** The present frame, counted from the track's first. */
  #frame() {
    const frame = this.#clock.seconds() * this.#recording.frameHz - this.#track.firstFrame;
    return Math.abs(frame - Math.round(frame)) < FRAME_TOLERANCE ? Math.round(frame) : frame;
  }

  /** @param {number} frame */
  #poseAt(frame) {
    const { precisionMetres, angleBits } = this.#recording;
    return this.#track.axes.map((values, axis) => {
      const stored = Math.min(frame, values.length - 1);
      const steps = (values[stored] + Math.imul(frame - stored, this.#track.speeds[axis])) | 0;
      return steps * (axis < 3 ? precisionMetres : 360 / 2 ** angleBits);
    });
  }
}
