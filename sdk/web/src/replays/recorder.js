import { encodeRecording } from './encoder.js';
import { FRAME_TOLERANCE, MAX_FRAMES, MAX_TRACKS, faultOf } from './format.js';
import { RecordedTrack } from './recorded-track.js';

/** @typedef {import('../world/actor.js').Actor} Actor */

/**
 * @typedef {object} RecorderOptions
 * @property {number} [keepSeconds] how much of the past it keeps, by default 2^20 frames
 * @property {number} [frameHz] by default 30
 * @property {number} [precisionMetres] by default 0.01
 * @property {number} [angleBits] by default 8
 */

/** Records poses and chosen values at a fixed frame rate. Frames between samples are interpolated, so sampling need not match that rate. */
export class Recorder {
  #format;
  #keptFrames;
  /** @type {RecordedTrack[]} */
  #tracks = [];
  /** @type {number | null} */
  #startSeconds = null;
  #sampledFrame = 0;
  #frameCount = 0;
  /** @type {(() => void) | null} */
  #unsubscribe = null;

  /** @param {RecorderOptions} [options] */
  constructor({ keepSeconds, frameHz = 30, precisionMetres = 0.01, angleBits = 8 } = {}) {
    this.#format = { frameHz, precisionMetres, angleBits };
    const fault = faultOf(this.#format);
    if (fault) throw new RangeError(fault);
    this.#keptFrames = keepSeconds === undefined ? MAX_FRAMES : Math.round(keepSeconds * frameHz) + 1;
    if (!(this.#keptFrames >= 1 && this.#keptFrames <= MAX_FRAMES)) {
      throw new RangeError(`keepSeconds is ${keepSeconds}; use 0 to ${Math.floor((MAX_FRAMES - 1) / frameHz)}`);
    }
  }

  /**
   * Records an actor from the next sample until it is destroyed, under its type's name. Its ghost jumps where the actor, or what it
   * rides on, teleported.
   * @param {Actor} actor
   */
  add(actor) {
    const { name, movement } = actor.type;
    if (!movement) throw new TypeError(`${name} has no movement`);
    /** @type {Map<Actor, number>} */
    let counts = new Map();
    const track = this.addPose(name, () => {
      if (!actor.isAlive) return null;
      const before = counts;
      counts = teleportCountsOf(actor);
      for (const [each, count] of counts) if ((before.get(each) ?? count) !== count) track.teleport();
      return actor.get(movement.name);
    });
    return track;
  }

  /**
   * Records anything that has a pose, from the next sample until that is null. Declare its teleports with the track's `teleport`.
   * @param {string} label
   * @param {() => import('./recorded-track.js').Placing | null} pose
   */
  addPose(label, pose) {
    if (this.#tracks.length === MAX_TRACKS) throw new RangeError(`a recording holds at most ${MAX_TRACKS} actors`);
    const track = new RecordedTrack(label, pose, this.#format);
    this.#tracks.push(track);
    return track;
  }

  /** Samples on each of a client's ticks until `stop`. Otherwise, call `sample` yourself. @param {import('../client.js').ThrongClient} client */
  start(client) {
    if (this.#unsubscribe) throw new Error('this recorder is already running');
    // Each world has a time of its own, so after travel the recording goes on from its last sample.
    let [offset, last, hasArrived] = [0, NaN, false];
    const subscriptions = [
      client.on('travel', ({ stage }) => (hasArrived ||= stage === 'arrived')),
      client.on('tick', (seconds) => {
        if (hasArrived && !Number.isNaN(last)) offset = last + 1 / this.#format.frameHz - seconds;
        hasArrived = false;
        this.sample((last = seconds + offset));
      }),
    ];
    this.#unsubscribe = () => subscriptions.forEach((unsubscribe) => unsubscribe());
  }

  /** Stops sampling. It keeps what it holds, for `take`. */
  stop() {
    this.#unsubscribe?.();
    this.#unsubscribe = null;
  }

  /** Forgets what has been recorded, and carries on with the same tracks. Call it when a new life or a new lap begins. */
  clear() {
    this.#tracks = this.#tracks.filter((track) => !track.hasEndedBefore(Infinity));
    for (const track of this.#tracks) track.clear();
    this.#startSeconds = null;
    this.#sampledFrame = this.#frameCount = 0;
  }

  /** Samples every track. @param {number} seconds may count from anywhere, but may not go back */
  sample(seconds) {
    const frame = (seconds - (this.#startSeconds ?? seconds)) * this.#format.frameHz;
    if (!Number.isFinite(frame) || frame < this.#sampledFrame) {
      throw new RangeError(`the time ${seconds} is not finite, or is before the last sample's`);
    }
    this.#startSeconds ??= seconds;
    this.#sampledFrame = frame;
    this.#frameCount = Math.floor(frame + FRAME_TOLERANCE) + 1;
    const firstKept = this.#firstKept();
    this.#tracks = this.#tracks.filter((track) => !track.hasEndedBefore(firstKept));
    for (const track of this.#tracks) track.sample(frame, this.#frameCount, firstKept);
  }

  /** A promise of a replay file of what has been recorded so far. Recording continues. */
  take() {
    const firstKept = this.#firstKept();
    const tracks = this.#tracks.flatMap((track) => track.copyFrom(firstKept) ?? []);
    return encodeRecording(this.#format, this.#frameCount - firstKept, tracks);
  }

  #firstKept() {
    return Math.max(0, this.#frameCount - this.#keptFrames);
  }
}

/**
 * The counts of teleports of an actor and of what it rides on. A parent's teleport carries a rider along without changing the rider's
 * own count.
 * @param {Actor} actor
 */
function teleportCountsOf(actor) {
  /** @type {Map<Actor, number>} */
  const counts = new Map();
  // Parents can form a loop while some updates are late.
  for (let each = /** @type {Actor | null} */ (actor); each && !counts.has(each); each = each.parent) {
    counts.set(each, each.type.teleports ? each.get(each.type.teleports.name) : 0);
  }
  return counts;
}
