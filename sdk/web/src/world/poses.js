import { FOREGROUND } from '../wire/description.js';
import { wrapDegrees } from '../wire/movement.js';
import { WALKING, keyOf, slotOf, toWorld } from './riding.js';

/** The deepest stack of riders. */
const MAX_DEPTH = 8;

/** The shortest time in which the gap closes after an actor has stepped on or off a base. */
const GAP_SECONDS = 0.4;

/** @typedef {import('./replica.js').Replica} Replica */

/** Where actors are in the world, once riders are put on their parents. A pose that it returns is reused by the next call. */
export class Poses {
  #replicas;
  #smoother;
  #clock;
  /** The actors whose pose needs more than their track: those that ride, have a gap, or are predicted. @type {Replica[]} */
  #special = [];
  #chain = Array.from({ length: MAX_DEPTH + 1 }, () => new Float64Array(6));

  /**
   * @param {Map<number, Replica>} replicas by slot
   * @param {import('../crowd/smoother.js').Smoother<Replica>} smoother
   * @param {import('../crowd/clock.js').ServerClock} clock
   */
  constructor(replicas, smoother, clock) {
    this.#replicas = replicas;
    this.#smoother = smoother;
    this.#clock = clock;
  }

  /** What an actor rides on, if this client holds that. @param {Replica} replica */
  parentOf(replica) {
    const parent = replica.isAlive ? this.#find(replica, replica.parentKey) : null;
    return parent?.isAlive ? parent : null;
  }

  /** An actor's pose in the world, from its newest values. @param {Replica} replica */
  newest(replica) {
    return this.#resolve(replica, false, 0);
  }

  /** An actor's pose in the world, at the time that the smoother was last asked for. @param {Replica} replica */
  shown(replica) {
    return this.#resolve(replica, true, 0);
  }

  /**
   * The pose of a parent that an actor rides on or is about to, and the game time of that pose. It is null if the parent is unknown.
   * @param {Replica} rider
   * @param {number} key
   */
  under(rider, key) {
    const parent = this.#find(rider, key);
    if (!parent) return null;
    const isShown = parent.isAlive && this.#seesBaseDrawn(rider, key);
    const pose = this.#resolve(parent, isShown, 0);
    return { pose, time: isShown ? this.shownTime(parent, this.#clock.seconds) : this.#replicaTime() };
  }

  /** A rider is shown at the time of what carries it. @param {Replica} replica @param {number} time */
  shownTime(replica, time) {
    let carrier = replica;
    for (let depth = 0; depth < MAX_DEPTH; depth++) carrier = this.parentOf(carrier) ?? carrier;
    return carrier.isMovedHere ? time : this.#smoother.pathTime(carrier.crowdIndex, time);
  }

  /**
   * Overwrites the poses of the special actors, in an array that the smoother has just filled.
   * @param {Float32Array} out
   * @param {number} count
   * @param {Float64Array} origin as a pose
   */
  fill(out, count, origin) {
    for (let i = this.#special.length - 1; i >= 0; i--) {
      const replica = this.#special[i];
      if (replica.crowdIndex >= count) continue;
      const pose = this.#resolve(replica, true, 0);
      for (let axis = 0; axis < 6; axis++) out[6 * replica.crowdIndex + axis] = pose[axis] - origin[axis];
      if (replica.gap !== null && this.#smoother.asked[0] >= replica.gap.closedAt) {
        replica.gap = null;
        this.classify(replica);
      }
    }
  }

  /**
   * Restarts an actor's track, because samples relative to different parents cannot be interpolated. Give it a sample next.
   * @param {Replica} replica @param {number} key of the new parent, or 0
   * @returns the pose that it was being shown at
   */
  reframe(replica, key) {
    const before = (replica.heldPose = this.shown(replica).slice());
    replica.trackKey = key;
    replica.carrier = replica.gap = null;
    // The parent is found now, so that it is still known if it is destroyed before the game next reads the rider.
    this.#find(replica, key);
    this.#smoother.restart(replica.crowdIndex);
    this.classify(replica);
    return before;
  }

  /**
   * Keeps showing an actor at a pose, and lets it drift from there to its track. The client that stepped on or off a base saw that
   * base at another time than this client does, so the actor would otherwise jump by the base's travel in between.
   * @param {Replica} replica @param {Float64Array} before
   */
  easeFrom(replica, before) {
    if (!this.#smoother.isInUse) return;
    const after = this.shown(replica);
    const seconds = Math.max(GAP_SECONDS, this.#smoother.lagOf(replica.level) - this.#smoother.lagOf(FOREGROUND));
    const pose = before.map((value, axis) => (axis < 3 ? value - after[axis] : wrapDegrees(value - after[axis])));
    replica.gap = { pose, seconds, closedAt: this.#smoother.asked[0] + seconds };
    this.classify(replica);
  }

  /** Call when an actor starts or stops being predicted. @param {Replica} replica */
  classify(replica) {
    const isSpecial = replica.isAlive && (replica.trackKey !== 0 || replica.gap !== null || replica.predicted !== null);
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
    replica.heldPose = this.newest(replica).slice();
    replica.carrier = null;
    this.classify(replica);
  }

  /** The game time for which the replicas' values hold. That can be later than the newest tick, since a quiet world sends nothing. */
  #replicaTime() {
    const clock = this.#clock;
    return Math.max(clock.newestSeconds, clock.seconds - clock.latenessSeconds - this.#smoother.periodOf(FOREGROUND));
  }

  /** The actor that a rider's key names, which may have been destroyed. @param {Replica} rider @param {number} key */
  #find(rider, key) {
    if (key === 0) return null;
    const known = rider.carrier !== null && keyOf(rider.carrier) === (key & ~WALKING) ? rider.carrier : null;
    // A parent that has ended may have been hidden, and then comes back under the same key.
    if (known?.isAlive) return known;
    const found = this.#replicas.get(slotOf(key));
    if (found === undefined || found.crowdIndex < 0 || keyOf(found) !== (key & ~WALKING)) return known;
    // Actors are updated at different times, so the parent's old values may still say that it rides on this rider.
    for (let each = /** @type {Replica | null} */ (found); each !== null; each = each.carrier) if (each === rider) return null;
    return (rider.carrier = found);
  }

  /**
   * An actor that this client moves walks on its base as that is drawn, since that is what the player sees and collides with.
   * If this is such an actor, the smoother is brought up to the present.
   * @param {Replica} rider @param {number} key
   */
  #seesBaseDrawn(rider, key) {
    const isDrawn = (key & WALKING) !== 0 && rider.hasAuthority && this.#smoother.isInUse;
    if (isDrawn) this.#smoother.advance(this.#clock.seconds);
    return isDrawn;
  }

  /** @param {Replica} replica @param {boolean} isShown @param {number} depth @returns {Float64Array} */
  #resolve(replica, isShown, depth) {
    const pose = this.#chain[depth];
    let key = replica.parentKey;
    if (replica.crowdIndex < 0 && replica.heldPose) {
      pose.set(replica.heldPose);
      return pose;
    } else if (!isShown) {
      replica.readPose(pose);
    } else if (replica.predicted) {
      replica.prediction?.show(this.#smoother.asked, pose);
    } else {
      this.#smoother.reread(replica.crowdIndex, pose);
      key = replica.trackKey;
    }

    const parent = depth === MAX_DEPTH ? null : this.#find(replica, key);
    if (parent) toWorld(pose, replica.type.movementFields - 3, this.#resolve(parent, isShown || this.#seesBaseDrawn(replica, key), depth + 1));
    else if (key !== 0 && replica.heldPose) pose.set(replica.heldPose);

    const { gap } = replica;
    if (isShown && gap !== null && this.#smoother.asked[0] < gap.closedAt) {
      const share = Math.min(1, (gap.closedAt - this.#smoother.asked[0]) / gap.seconds);
      for (let axis = 0; axis < 6; axis++) pose[axis] += share * gap.pose[axis];
      for (let axis = 3; axis < 6; axis++) pose[axis] = wrapDegrees(pose[axis]);
    }
    return pose;
  }
}
