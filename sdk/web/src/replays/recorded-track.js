import { utf8 } from '../wire/bits.js';
import { AXES } from '../wire/movement.js';
import { isSameValue } from '../wire/values.js';
import { FRAME_TOLERANCE, MAX_PROPERTIES } from './format.js';

const MAX_TEXT_BYTES = 60000;

/** @typedef {import('./encoder.js').Change} Change */
/** @typedef {import('./recording.js').GhostValue} GhostValue */
/** @typedef {import('../wire/movement.js').Point & Partial<import('../wire/movement.js').Pose>} Placing a missing angle is 0 */

/** One thing that a recorder records. Only `property`, `teleport` and `end` are for the game. */
export class RecordedTrack {
  #label;
  #pose;
  #format;
  /** @type {Map<string, {read: () => GhostValue, changes: Change[]}>} */
  #properties = new Map();
  /** The last sample, in quantisation steps. Angles are not wrapped, so that passing 180 degrees is not a jump. @type {number[] | null} */
  #last = null;
  #lastFrame = 0;
  #samples = new Int32Array(0);
  /** The frames that are jumped to, in order. The last one may not have been filled in yet. @type {Set<number>} */
  #jumps = new Set();
  #isTeleportDeclared = false;
  #firstFrame = 0;
  #count = 0;
  #hasEnded = false;

  /** @param {string} label @param {() => Placing | null} pose null ends the track @param {import('./format.js').Format} format */
  constructor(label, pose, format) {
    this.#label = checkText(label);
    this.#pose = pose;
    this.#format = format;
  }

  /**
   * Records a value too. Only its changes are stored.
   * @param {string} name
   * @param {() => GhostValue} read gives a boolean, a finite number, a bigint, a string or `{x, y, z}`
   */
  property(name, read) {
    this.#storable(checkText(name), read());
    if (this.#properties.has(name)) throw new RangeError(`${this.#label}.${name} is recorded twice`);
    if (this.#properties.size === MAX_PROPERTIES) throw new RangeError(`${this.#label} has ${MAX_PROPERTIES} properties, which is the most`);
    this.#properties.set(name, { read, changes: [] });
    return this;
  }

  /**
   * Declares a teleport between the last sample and the next, so the ghost jumps there instead of gliding. A track that records an
   * actor notices the actor's teleports without this call.
   */
  teleport() {
    this.#isTeleportDeclared = true;
  }

  /** Stops recording this track. Its ghost is hidden from this point on. */
  end() {
    this.#hasEnded = true;
  }

  /** Forgets every sample, so that the next one is the first. */
  clear() {
    this.#last = null;
    this.#firstFrame = this.#count = 0;
    this.#jumps.clear();
    for (const { changes } of this.#properties.values()) changes.length = 0;
  }

  /** @param {number} frame */
  hasEndedBefore(frame) {
    return this.#hasEnded && this.#firstFrame + this.#count <= frame;
  }

  /**
   * Fills in the frames that are due, between the last sample and one taken now.
   * @param {number} frame now, with its fraction @param {number} frameCount @param {number} firstKept
   */
  sample(frame, frameCount, firstKept) {
    const pose = this.#hasEnded ? null : this.#pose();
    if (!pose) return this.end();
    const now = this.#stepsOf(pose);
    const nextFrame = Math.ceil(frame - FRAME_TOLERANCE);
    if (!this.#last) this.#firstFrame = nextFrame;
    const last = this.#last ?? now;
    const span = frame - this.#lastFrame;
    this.#forget(firstKept);
    const isJump = this.#isTeleportDeclared;
    this.#isTeleportDeclared = false;
    // An earlier sample at the same time may have filled in the present frame already.
    if (isJump) this.#jumps.add(Math.max(nextFrame, this.#firstFrame + this.#count));
    const before = this.#count;
    while (this.#firstFrame + this.#count < frameCount) {
      const early = frame - (this.#firstFrame + this.#count);
      const shareOfLast = early < FRAME_TOLERANCE ? 0 : isJump ? 1 : early / span;
      this.#append(now.map((steps, axis) => Math.round(steps + shareOfLast * (last[axis] - steps))));
    }
    this.#last = now;
    this.#lastFrame = frame;
    if (this.#count === before) return;
    for (const [name, { read, changes }] of this.#properties) {
      const value = this.#storable(name, read());
      if (!isSameValue(changes.at(-1)?.value, value)) changes.push({ frame: frameCount - 1, value });
    }
  }

  /** @param {number} firstKept @returns {import('./encoder.js').TrackData | null} null if it has no frame from there on */
  copyFrom(firstKept) {
    const from = Math.max(firstKept, this.#firstFrame);
    if (from >= this.#firstFrame + this.#count) return null;
    return {
      label: this.#label,
      firstFrame: from - firstKept,
      samples: this.#samples.slice((from - this.#firstFrame) * 6, this.#count * 6),
      jumps: [...this.#jumps].filter((jump) => jump > from && jump < this.#firstFrame + this.#count).map((jump) => jump - from),
      properties: [...this.#properties].map(([name, { changes }]) => [
        name,
        changes.slice(superseded(changes, from)).map(({ frame, value }) => ({ frame: Math.max(0, frame - from), value })),
      ]),
    };
  }

  /** @param {number[]} steps */
  #append(steps) {
    if (this.#count * 6 === this.#samples.length) {
      const old = this.#samples;
      (this.#samples = new Int32Array(2 * old.length + 16 * 6)).set(old);
    }
    this.#samples.set(steps, this.#count++ * 6);
  }

  /** Drops old frames, but only once they are half of the array, so the cost per frame stays constant. @param {number} firstKept */
  #forget(firstKept) {
    const stale = firstKept - this.#firstFrame;
    if (stale <= this.#count / 2) return;
    this.#samples.copyWithin(0, stale * 6, this.#count * 6);
    this.#count = Math.max(0, this.#count - stale);
    this.#firstFrame = firstKept;
    for (const jump of this.#jumps) if (jump < firstKept) this.#jumps.delete(jump);
    for (const { changes } of this.#properties.values()) changes.splice(0, superseded(changes, firstKept));
  }

  /** @param {Placing} pose */
  #stepsOf(pose) {
    const turn = 2 ** this.#format.angleBits;
    return AXES.map((name, axis) => {
      const steps = axis < 3 ? Number(pose[name]) / this.#format.precisionMetres : ((pose[name] ?? 0) / 360) * turn;
      if (!(Math.abs(steps) < 2 ** 30)) throw new RangeError(`${this.#label}.${name} is ${pose[name]}, which is not finite, or too far out to record`);
      return axis >= 3 && this.#last ? steps + Math.round((this.#last[axis] - steps) / turn) * turn : steps;
    });
  }

  /** @param {string} name @param {any} value @returns {GhostValue} */
  #storable(name, value) {
    if (typeof value === 'string') return checkText(value);
    if (typeof value === 'boolean' || Number.isFinite(value)) return value;
    if (typeof value === 'bigint' && BigInt.asIntN(64, value) === value) return value;
    if ([value?.x, value?.y, value?.z].every(Number.isFinite)) return { x: value.x, y: value.y, z: value.z };
    throw new TypeError(`${this.#label}.${name} is ${String(value)}; use a boolean, a finite number, a 64-bit bigint, a string or {x, y, z}`);
  }
}

/** How many changes have been replaced by a frame. @param {Change[]} changes @param {number} frame */
function superseded(changes, frame) {
  return Math.max(0, changes.findLastIndex((change) => change.frame <= frame));
}

/** @param {string} text */
function checkText(text) {
  if (text.length > MAX_TEXT_BYTES / 3 && utf8(text).length > MAX_TEXT_BYTES) {
    throw new RangeError(`a recorded text has ${utf8(text).length} bytes; use at most ${MAX_TEXT_BYTES}`);
  }
  return text;
}
