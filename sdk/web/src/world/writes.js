import { Message } from '../link/mailbox.js';
import { Bunch } from '../link/packets.js';
import { BitWriter } from '../wire/bits.js';
import { fieldsOfMovement } from '../wire/movement.js';
import { isSameValue } from '../wire/values.js';

/** @typedef {import('./replica.js').Replica} Replica */
/** @typedef {import('../wire/description.js').Property} Property */

/**
 * @typedef {object} Progress
 * @property {number} number of the last write
 * @property {number} corrections
 * @property {Map<Property, number>} unacknowledged each with the number of the first write that holds its value
 * @property {boolean} isDue
 */

/** This client's writes to the actors that it has authority over, each sent until it is acknowledged. */
export class Writes {
  /** @type {Map<Replica, Progress>} */
  #progress = new Map();

  /** @param {Replica} replica @param {Property} property @param {any} value for movement, the parts that change */
  set(replica, property, value) {
    const { type, world } = replica;
    const name = `${type.name}.${property.name}`;
    if (replica.prediction?.isStepping && !property.hasClientAuthority) return replica.prediction.write(property, value, name);
    if (!property.hasClientAuthority) throw new Error(`${name} has no client authority; call an RPC instead`);
    if (!replica.hasAuthority) throw new Error(`this client has no authority over the actor whose ${name} it wrote`);
    if (!replica.isAlive) return;
    const old = replica.valueAt(property);
    if (property === type.movement) {
      const fields = fieldsOfMovement({ ...old, ...value }, type.movementFields, world.description.unitsPerMetre, name);
      if (replica.parentKey !== 0) return;
      replica.row.set(fields);
      world.place(replica);
    } else {
      replica.assign(property, value, name);
    }
    world.changes.noteWrite(replica, property);
    if (replica.local?.has(property) && isSameValue(old, replica.valueAt(property))) return;
    replica.makeLocal(property);
    this.#markChanged(replica, [property]);
  }

  /** @param {Replica} replica @param {import('../wire/bits.js').BitReader} reader at a correction's count */
  correct(replica, reader) {
    const progress = this.#progressOf(replica);
    progress.corrections = reader.varint();
    // The engine ignored every write that was sent before this correction arrived, even acknowledged ones, so the other
    // values are sent again.
    this.#markChanged(replica, replica.local ?? []);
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

  resync() {
    for (const replica of this.#progress.keys()) this.#markChanged(replica, replica.local ?? []);
  }

  /** @param {Replica} replica */
  forget(replica) {
    this.#progress.delete(replica);
  }

  /** @param {import('../link/sender.js').Sender} sender */
  drainTo(sender) {
    for (const [replica, progress] of this.#progress) {
      if (!progress.isDue || progress.unacknowledged.size === 0) continue;
      progress.isDue = false;
      const number = ++progress.number;
      const writer = new BitWriter().bits(Message.WRITE, 8).actor(replica).varint(number).varint(progress.corrections);
      for (const property of replica.type.properties) {
        const isHeld = progress.unacknowledged.has(property);
        writer.bit(isHeld);
        if (isHeld) replica.write(writer, property);
      }
      sender.add(Bunch.WRITE, writer.finish(), (wasUsed) => {
        if (!wasUsed) progress.isDue ||= number === progress.number;
        else for (const [property, first] of progress.unacknowledged) if (first <= number) progress.unacknowledged.delete(property);
      });
    }
  }

  /** @param {Replica} replica @param {Iterable<Property>} properties */
  #markChanged(replica, properties) {
    const progress = this.#progressOf(replica);
    for (const property of properties) {
      const isOffset = property === replica.type.movement && replica.parentKey !== 0;
      if (property.hasClientAuthority && !isOffset) progress.unacknowledged.set(property, progress.number + 1);
    }
    progress.isDue = true;
  }

  /** @param {Replica} replica */
  #progressOf(replica) {
    const progress = this.#progress.get(replica) ?? { number: 0, corrections: 0, unacknowledged: new Map(), isDue: false };
    this.#progress.set(replica, progress);
    return progress;
  }
}
