import { editBetween, editBetweenMaps } from '../wire/patches.js';
import { emptyValue, isSameValue } from '../wire/values.js';

/** @typedef {import('./replica.js').Replica} Replica */
/** @typedef {import('../wire/description.js').Property} Property */
/** @typedef {import('../wire/patches.js').Edit} Edit */
/** @typedef {{level: number, values: Map<Property, any>, edits: Map<Property, Edit | null> | null}} Before as the game saw it */

/** Holds back an actor's callbacks until its whole update has been applied. An actor without callbacks costs nothing. */
export class Changes {
  /** @type {Map<Replica, Before>} */
  #before = new Map();
  /** Actors with a callback on a reference, which changes when its actor comes or goes. @type {Set<Replica>} */
  #referrers = new Set();
  #isRosterChanging = false;

  /** Call before the network changes an actor. @param {Replica} replica */
  watch(replica) {
    if (replica.callbacks === null || this.#before.has(replica)) return;
    const values = new Map();
    for (const property of replica.type.properties) {
      if (isHeard(replica, property)) values.set(property, replica.get(property));
    }
    this.#before.set(replica, { level: replica.level, values, edits: null });
  }

  /** Like {@link watch}, for an actor that is about to be given a new type. @param {Replica} replica @param {Replica['type']} next */
  watchRetyping(replica, next) {
    if (replica.callbacks === null) return;
    const values = new Map();
    for (const property of next.properties.filter((each) => isHeard(replica, each))) {
      const { name, shape, storage } = property;
      const old = replica.actor.get(name);
      const isComparable = storage !== 'array' || (shape.kind === 'map' ? old instanceof Map : Array.isArray(old));
      values.set(property, isComparable ? old : emptyValue(shape));
      if (shape.holdsReference) this.#referrers.add(replica);
    }
    this.#before.set(replica, { level: replica.level, values, edits: null });
  }

  /** Call before any actor is spawned or destroyed. */
  watchReferrers() {
    if (this.#isRosterChanging) return;
    this.#isRosterChanging = true;
    for (const replica of this.#referrers) this.watch(replica);
  }

  /** The game has just subscribed to a property, and hears of what happens from now on. @param {Replica} replica @param {Property} property */
  noteCallback(replica, property) {
    if (property.shape.holdsReference && replica.isAlive) {
      this.#referrers.add(replica);
      if (this.#isRosterChanging) this.watch(replica);
    }
    const values = this.#before.get(replica)?.values;
    if (values && !values.has(property)) values.set(property, replica.get(property));
  }

  /**
   * The game has just written a property, which must not be reported as a change by the network.
   * @param {Replica} replica
   * @param {Property} property
   */
  noteWrite(replica, property) {
    const values = this.#before.get(replica)?.values;
    if (values?.has(property)) values.set(property, replica.get(property));
  }

  /** @param {Replica} replica @param {Property} property @param {Edit | null} edit */
  noteEdit(replica, property, edit) {
    const before = this.#before.get(replica);
    if (!before) return;
    before.edits ??= new Map();
    // The indices of a second edit are not those of the old list, so the two lists are compared instead.
    before.edits.set(property, before.edits.has(property) ? null : edit);
  }

  /** @param {Replica} replica which has been destroyed */
  forget(replica) {
    this.#referrers.delete(replica);
    this.#before.delete(replica);
  }

  announce() {
    const hasRosterChanged = this.#isRosterChanging;
    this.#isRosterChanging = false;
    if (this.#before.size === 0) return;
    // All are compared before any callback runs, so that a callback's own write is not taken for the network's.
    const pending = [...this.#before].flatMap(([replica, before]) => eventsOf(replica, before, hasRosterChanged));
    this.#before.clear();
    for (const { replica, event, args } of pending) replica.callbacks?.emit(event, ...args);
  }
}

/** @param {Replica} replica @param {Property} property */
function isHeard({ callbacks }, { name }) {
  return callbacks?.has(`change ${name}`) || callbacks?.has(`edit ${name}`);
}

/** @param {Replica} replica @param {Before} before @param {boolean} hasRosterChanged */
function eventsOf(replica, before, hasRosterChanged) {
  /** @type {{replica: Replica, event: string, args: unknown[]}[]} */
  const events = [];
  if (replica.level !== before.level) events.push({ replica, event: 'level', args: [replica.level, before.level] });
  for (const property of replica.type.properties) {
    if (!before.values.has(property)) continue;
    const [value, old] = [replica.get(property), before.values.get(property)];
    if (isSameValue(value, old)) continue;
    if (replica.callbacks?.has(`edit ${property.name}`)) {
      // A patch does not mention the elements whose actors came or went.
      const patched = hasRosterChanged && property.shape.holdsReference ? null : before.edits?.get(property);
      const edit = property.shape.kind === 'map' ? editBetweenMaps(old, value) : (patched ?? editBetween(old, value));
      events.push({ replica, event: `edit ${property.name}`, args: [edit] });
    }
    events.push({ replica, event: `change ${property.name}`, args: [value, old] });
  }
  return events;
}
