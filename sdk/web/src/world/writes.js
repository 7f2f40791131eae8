import { Message } from '../link/mailbox.js';
import { Bunch } from '../link/packets.js';
import { BitWriter } from '../wire/bits.js';
import { isSameValue } from '../wire/values.js';
import { moveInWorld, storeMove } from './moves.js';
import { WALKING } from './riding.js';

/** @typedef {import('./replica.js').Replica} Replica */
/** @typedef {import('../wire/description.js').Property} Property */

/**
 * @typedef {object} Progress
 * @property {number} number of the last write
 * @property {number} corrections
 * @property {Map<Property, number>} unacknowledged each with the number of the first write that holds its value
 * @property {boolean} isDue
 * @property {boolean} isUrgent whether it has more to send than a move, and so does not wait for the schedule
 * @property {number} movedMs when the game last moved it
 * @property {number} baseTime the game time at which this client saw the base that it last stepped on or off
 */

/** @param {Replica} replica */
const isSeated = ({ parentKey }) => parentKey !== 0 && (parentKey & WALKING) === 0;

/** @param {Replica} replica @param {Property} property */
const isPartOfMovement = ({ type }, property) => property === type.parent || property === type.teleports;

/** This client's writes to the actors that it has authority over, each sent until it is acknowledged. */
export class Writes {
  /** @type {Map<Replica, Progress>} */
  #progress = new Map();

  /** @param {import('./move-schedule.js').MoveSchedule} schedule */
  constructor(schedule) {
    this.schedule = schedule;
  }

  /** @param {Replica} replica @param {Property} property @param {any} value for movement, the parts that change */
  set(replica, property, value) {
    if (property === replica.type.movement) return this.move(replica, () => moveInWorld(replica, value));
    const name = `${replica.type.name}.${property.name}`;
    const predicted = this.#check(replica, property);
    if (!replica.isAlive) return;
    const old = replica.valueAt(property);
    replica.assign(property, value, name, predicted ?? replica);
    if (!replica.prediction?.isReplaying) replica.world.changes.noteWrite(replica, property);
    if (predicted || (replica.local?.has(property) && isSameValue(old, replica.valueAt(property)))) return;
    replica.makeLocal(property);
    this.#markChanged(replica, [property], true);
  }

  /** An actor in a seat ignores the move. @param {Replica} replica @param {() => import('./moves.js').Move | null} plan */
  move(replica, plan) {
    const { type, world } = replica;
    if (!type.movement) throw new TypeError(`${type.name} has no movement`);
    const predicted = this.#check(replica, type.movement);
    const move = replica.isAlive ? plan() : null;
    if (!move || isSeated(replica)) return;
    const changed = storeMove(replica, move, predicted ?? replica);
    if (!predicted) world.place(replica);
    if (!replica.prediction?.isReplaying) world.changes.noteWrite(replica, type.movement);
    if (predicted || (changed.length === 0 && replica.local?.has(type.movement))) return;
    replica.makeLocal(type.movement);
    const progress = this.#progressOf(replica);
    progress.movedMs = this.schedule.noteMove();
    if (type.parent && changed.includes(type.parent)) progress.baseTime = move.baseTime ?? world.clock.newestSeconds;
    this.#markChanged(replica, [type.movement, ...changed], false);
  }

  /** @param {Replica} replica @param {import('../wire/bits.js').BitReader} reader at a correction's count */
  correct(replica, reader) {
    const progress = this.#progressOf(replica);
    progress.corrections = reader.varint();
    // The engine ignored every write that was sent before this correction arrived, even acknowledged ones, so the other
    // values are sent again.
    this.#markChanged(replica, replica.local ?? [], true);
    let hasMoved = false;
    for (const property of replica.type.properties) {
      if (!reader.bit()) continue;
      replica.read(reader, property);
      replica.makeLocal(property);
      progress.unacknowledged.delete(property);
      hasMoved ||= property === replica.type.movement;
    }
    // The actor is placed after the loop, because its parent comes later among the values.
    if (hasMoved) replica.world.place(replica);
  }

  /** Forgets the old types' properties. A resync must follow, which marks all that this client writes. */
  retype() {
    for (const progress of this.#progress.values()) progress.unacknowledged.clear();
  }

  resync() {
    for (const replica of this.#progress.keys()) this.#markChanged(replica, replica.local ?? [], true);
  }

  /** @param {Replica} replica */
  forget(replica) {
    this.#progress.delete(replica);
  }

  /** @param {import('../link/sender.js').Sender} sender @param {boolean} isLeaving */
  drainTo(sender, isLeaving) {
    const { schedule } = this;
    schedule.endFrame();
    const isWaiting = !isLeaving && schedule.isChoosing && !schedule.isDue;
    for (const [replica, progress] of this.#progress) {
      if (!progress.isDue || progress.unacknowledged.size === 0 || (isWaiting && !progress.isUrgent)) continue;
      progress.isDue = progress.isUrgent = false;
      const number = ++progress.number;
      const writer = new BitWriter().bits(Message.WRITE, 8).actor(replica).varint(number).varint(progress.corrections);
      const { movement, parent, teleports } = replica.type;
      const hasMove = movement !== null && progress.unacknowledged.has(movement);
      // A gateway may acknowledge a write that never reaches the engine, so no move relies on an earlier one for its parent or its count.
      const isHeld = (/** @type {Property} */ property) =>
        progress.unacknowledged.has(property) || (hasMove && (property === teleports || (property === parent && replica.parentKey !== 0)));
      for (const property of replica.type.properties) {
        writer.bit(isHeld(property));
        if (isHeld(property)) replica.write(writer, property);
      }
      if (hasMove) {
        schedule.stamp(writer, progress.movedMs);
        if (parent && isHeld(parent)) writer.bits(Math.round(progress.baseTime * 1000), 32);
        if (!isWaiting) schedule.onSent();
      }
      sender.add(Bunch.WRITE, writer.finish(), (wasUsed) => {
        if (!wasUsed) progress.isDue ||= number === progress.number;
        else for (const [property, first] of progress.unacknowledged) if (first <= number) progress.unacknowledged.delete(property);
      });
    }
  }

  /**
   * Throws unless the game may write the property now. Returns the predicted state if a drive's step is writing to that.
   * @param {Replica} replica @param {Property} property
   */
  #check(replica, property) {
    const { type, predicted } = replica;
    const name = `${type.name}.${property.name}`;
    if (replica.prediction?.isStepping && !property.hasClientAuthority) {
      if (predicted?.properties.has(property) && !isPartOfMovement(replica, property)) return predicted;
      throw new Error(`${name} is not predicted, so a step cannot write it`);
    }
    if (!property.hasClientAuthority) throw new Error(`${name} has no client authority; call an RPC instead`);
    if (!replica.hasAuthority) throw new Error(`this client has no authority over the actor whose ${name} it wrote`);
    return null;
  }

  /** @param {Replica} replica @param {Iterable<Property>} properties @param {boolean} isUrgent */
  #markChanged(replica, properties, isUrgent) {
    const progress = this.#progressOf(replica);
    for (const property of properties) {
      const isMovement = property === replica.type.movement || isPartOfMovement(replica, property);
      const isWritten = isMovement ? replica.type.movement?.hasClientAuthority && !isSeated(replica) : property.hasClientAuthority;
      if (isWritten) progress.unacknowledged.set(property, progress.number + 1);
    }
    progress.isDue = true;
    progress.isUrgent ||= isUrgent;
  }

  /** @param {Replica} replica */
  #progressOf(replica) {
    const progress = this.#progress.get(replica) ?? { number: 0, corrections: 0, unacknowledged: new Map(), isDue: false, isUrgent: false, movedMs: 0, baseTime: 0 };
    this.#progress.set(replica, progress);
    return progress;
  }
}
