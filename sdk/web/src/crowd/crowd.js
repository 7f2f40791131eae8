import { poseOf } from '../wire/movement.js';

/** @typedef {import('../world/actor.js').Actor} Actor */

const ZERO = { x: 0, y: 0, z: 0 };

/** The smoothed poses of every actor that has movement. An index is valid until control returns to the event loop. */
export class Crowd {
  /** Floats for each actor: x, y, z, yaw, pitch, roll. */
  static STRIDE = 6;
  #worldOf;
  /** The origin of a fill, as a pose with no rotation. */
  #origin = new Float64Array(6);

  /** @param {() => import('../world/world.js').World} worldOf gives the world that the client is in */
  constructor(worldOf) {
    this.#worldOf = worldOf;
  }

  get #world() {
    return this.#worldOf();
  }

  get #smoother() {
    return this.#worldOf().smoother;
  }

  get count() {
    return this.#smoother.members.length;
  }

  /** Each actor's level, by index. It may be longer than `count`, and is replaced as the crowd grows. */
  get levels() {
    return this.#smoother.levels;
  }

  /** @param {number} index @returns {Actor} */
  actor(index) {
    const member = this.#smoother.members[index];
    if (!member) throw new RangeError(`index is ${index}; the crowd has ${this.count} actors`);
    return member.actor;
  }

  /**
   * Writes the pose of each actor, or of as many as fit. It makes no object or array for any of them.
   * @param {number} time from `client.time()`
   * @param {Float32Array} poses
   * @param {import('../wire/movement.js').Point} [origin] what the positions are relative to. A float is precise to a millimetre only
   *   within about 8 km of zero, so in a larger world pass a point near the camera. It may change on every frame.
   * @returns how many it wrote
   */
  fill(time, poses, origin = ZERO) {
    if (!Number.isFinite(origin.x + origin.y + origin.z)) throw new TypeError(`the origin is ${origin.x}, ${origin.y}, ${origin.z}; use finite numbers`);
    this.#origin[0] = origin.x;
    this.#origin[1] = origin.y;
    this.#origin[2] = origin.z;
    // The client's timer is not aligned with frames, so due drive steps run here too. A late step would show as a stutter.
    this.#world.drives.advance();
    const count = Math.min(this.count, Math.floor(poses.length / Crowd.STRIDE));
    this.#smoother.fill(time, poses, count, this.#origin);
    this.#world.poses.fill(poses, count, this.#origin);
    return count;
  }

  /**
   * One actor's pose. A destroyed actor stays where it last was.
   * @param {Actor} actor
   * @param {number} time
   * @returns {import('../wire/movement.js').Pose}
   */
  pose(actor, time) {
    const replica = this.#ask(actor, time);
    return replica ? poseOf(this.#world.poses.shown(replica)) : actor.get(actor.type.movement?.name ?? 'movement');
  }

  /**
   * The game time at which an actor is shown, to pass to a call that is aimed at it. A rider has its carrier's time.
   * @param {Actor} actor
   * @param {number} time as given to `fill` or `pose`
   * @returns {number} `time` itself for an actor that this client moves or predicts, or that has been destroyed
   */
  shownTime(actor, time) {
    const replica = this.#ask(actor, time);
    return replica ? this.#world.poses.shownTime(replica, time) : time;
  }

  /** @param {Actor} actor @param {number} time @returns null once it has been destroyed */
  #ask(actor, time) {
    if (!actor.type.movement) throw new TypeError(`${actor.type.name} has no movement`);
    this.#world.drives.advance();
    this.#smoother.advance(time);
    // An actor that has ended may share its id with a live one, after hiding or travel.
    return actor.isAlive ? this.#world.find(actor) : null;
  }
}
