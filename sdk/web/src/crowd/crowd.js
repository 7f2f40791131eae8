import { poseOf } from '../wire/movement.js';

/** @typedef {import('../world/actor.js').Actor} Actor */

const scratch = new Float64Array(6);

/** Every actor that has movement, smoothed. Indices hold until control returns to the event loop. */
export class Crowd {
  /** Floats for each actor: x, y, z, yaw, pitch, roll. */
  static STRIDE = 6;
  #world;
  #smoother;

  /** @param {import('../world/world.js').World} world */
  constructor(world) {
    this.#world = world;
    this.#smoother = world.smoother;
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
   * @returns how many it wrote
   */
  fill(time, poses) {
    const count = Math.min(this.count, Math.floor(poses.length / Crowd.STRIDE));
    this.#smoother.fill(time, poses, count);
    return count;
  }

  /**
   * One actor's pose. A destroyed actor stays where it last was.
   * @param {Actor} actor
   * @param {number} time
   * @returns {import('../wire/movement.js').Pose}
   */
  pose(actor, time) {
    if (!actor.type.movement) throw new TypeError(`${actor.type.name} has no movement`);
    const index = this.#world.find(actor)?.crowdIndex ?? -1;
    if (index < 0) return actor.get(actor.type.movement.name);
    this.#smoother.read(index, time, scratch);
    return poseOf(scratch);
  }
}
