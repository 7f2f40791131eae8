import { placeOn } from './riding.js';

/** The deepest stack of riders. A client's actors show different ticks, so a chain of parents may even loop for a moment. */
const MAX_DEPTH = 8;

/** @typedef {import('./replica.js').Replica} Replica */

/** How a rider names its parent. @param {Replica} replica */
const keyOf = ({ slot, generation }) => 1 + ((slot << 4) | (generation & 15));

/** Where actors are in the world, once riders are put on their parents. A pose that it returns is reused by the next call. */
export class Poses {
  #replicas;
  #smoother;
  /** The actors whose pose needs more than their track: riders, and actors that this client predicts. @type {Replica[]} */
  #special = [];
  /** Each slot's last occupant, since a rider may still name a destroyed parent. @type {Map<number, {key: number, pose: Float64Array}>} */
  #gone = new Map();
  #chain = Array.from({ length: MAX_DEPTH + 1 }, () => new Float64Array(6));

  /** @param {Map<number, Replica>} replicas by slot @param {import('../crowd/smoother.js').Smoother<Replica>} smoother */
  constructor(replicas, smoother) {
    this.#replicas = replicas;
    this.#smoother = smoother;
  }

  /** What an actor rides on, if this client holds that. @param {Replica} replica */
  parentOf(replica) {
    return replica.isAlive ? this.#find(replica.parentKey) : null;
  }

  /** An actor's pose in the world, from its newest values. @param {Replica} replica */
  newest(replica) {
    return !replica.isAlive && replica.heldPose ? replica.heldPose : this.#resolve(replica, false, 0);
  }

  /** An actor's pose in the world, at the time that the smoother was last asked for. @param {Replica} replica */
  shown(replica) {
    return this.#resolve(replica, true, 0);
  }

  /**
   * Overwrites the poses of riders and predicted actors, in an array that the smoother has just filled.
   * @param {Float32Array} out
   * @param {number} count
   */
  fill(out, count) {
    for (let i = 0; i < this.#special.length; i++) {
      const replica = this.#special[i];
      if (replica.crowdIndex >= count) continue;
      const pose = this.#resolve(replica, true, 0);
      for (let axis = 0; axis < 6; axis++) out[6 * replica.crowdIndex + axis] = pose[axis];
    }
  }

  /** The actor at the bottom of its stack, which is itself unless it rides. @param {Replica} replica */
  carrierOf(replica) {
    let carrier = replica;
    for (let depth = 0; depth < MAX_DEPTH; depth++) carrier = this.parentOf(carrier) ?? carrier;
    return carrier;
  }

  /**
   * Restarts an actor's track, because samples relative to different parents cannot be interpolated. Give it a sample next.
   * @param {Replica} replica @param {number} key of the new parent, or 0
   */
  reframe(replica, key) {
    replica.heldPose = key !== 0 && replica.hasBegun ? this.shown(replica).slice() : null;
    replica.trackKey = key;
    this.#smoother.restart(replica.crowdIndex);
    this.classify(replica);
  }

  /** Call when an actor starts or stops being predicted. @param {Replica} replica */
  classify(replica) {
    const isSpecial = replica.isAlive && (replica.trackKey !== 0 || replica.predicted !== null);
    if (isSpecial === replica.specialIndex >= 0) return;
    if (isSpecial) {
      replica.specialIndex = this.#special.push(replica) - 1;
      return;
    }
    const last = /** @type {Replica} */ (this.#special.pop());
    if (last !== replica) this.#special[(last.specialIndex = replica.specialIndex)] = last;
    replica.specialIndex = -1;
  }

  /**
   * Freezes the pose of an actor that has just been destroyed, since the game and its riders may still read it.
   * @param {Replica} replica
   */
  retire(replica) {
    replica.heldPose = this.#resolve(replica, false, 0).slice();
    if (!replica.type.isPrivate) this.#gone.set(replica.slot, { key: keyOf(replica), pose: replica.heldPose });
    this.classify(replica);
  }

  /** @param {number} key */
  #find(key) {
    const parent = key === 0 ? undefined : this.#replicas.get((key - 1) >> 4);
    return parent !== undefined && parent.crowdIndex >= 0 && keyOf(parent) === key ? parent : null;
  }

  /** @param {Replica} replica @param {boolean} isShown @param {number} depth @returns {Float64Array} */
  #resolve(replica, isShown, depth) {
    const pose = this.#chain[depth];
    let key = replica.parentKey;
    if (!isShown) {
      replica.readPose(pose);
    } else if (replica.predicted) {
      replica.prediction?.show(this.#smoother.asked, pose);
    } else {
      this.#smoother.reread(replica.crowdIndex, pose);
      key = replica.trackKey;
    }
    if (key === 0 || depth === MAX_DEPTH) return pose;

    const angles = replica.type.movementFields - 3;
    const parent = this.#find(key);
    const gone = parent ? undefined : this.#gone.get((key - 1) >> 4);
    if (parent) placeOn(pose, angles, this.#resolve(parent, isShown, depth + 1));
    else if (gone && gone.key === key) placeOn(pose, angles, gone.pose);
    else if (replica.heldPose) pose.set(replica.heldPose);
    return pose;
  }
}
