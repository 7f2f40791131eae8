import { editBetween } from '../wire/patches.js';
import { isSameValue } from '../wire/values.js';

/** @typedef {import('./replica.js').Replica} Replica */
/** @typedef {import('../wire/description.js').Property} Property */
/** @typedef {import('../wire/patches.js').Edit} Edit */
/** @typedef {import('./replica.js').Values & {level: number, edits: Map<Property, Edit | null> | null}} Before */

/** Holds back an actor's callbacks until its whole update is in. An actor that has none costs nothing. */
export class Changes {
  /** @type {Map<Replica, Before>} */
  #before = new Map();

  /** Call before the network changes an actor. @param {Replica} replica */
  watch(replica) {
    if (replica.callbacks === null || this.#before.has(replica)) return;
    this.#before.set(replica, { ...replica.snapshot(), level: replica.level, edits: null });
  }

  /** @param {Replica} replica @param {Property} property @param {Edit | null} edit */
  noteEdit(replica, property, edit) {
    const before = this.#before.get(replica);
    if (!before) return;
    before.edits ??= new Map();
    // The indices of a second edit are not those of the old list, so the two lists are compared instead.
    before.edits.set(property, before.edits.has(property) ? null : edit);
  }

  announce() {
    if (this.#before.size === 0) return;
    // All are compared before any callback runs, so that a callback's own write is not taken for the network's.
    const pending = [...this.#before].flatMap(([replica, before]) => eventsOf(replica, before));
    this.#before.clear();
    for (const { replica, event, args } of pending) replica.callbacks?.emit(event, ...args);
  }
}

/** @param {Replica} replica @param {Before} before */
function eventsOf(replica, before) {
  /** @type {{replica: Replica, event: string, args: unknown[]}[]} */
  const events = [];
  if (replica.level !== before.level) events.push({ replica, event: 'level', args: [replica.level, before.level] });
  for (const property of replica.type.properties) {
    const [change, edit] = [`change ${property.name}`, `edit ${property.name}`];
    if (!replica.callbacks?.has(change) && !replica.callbacks?.has(edit)) continue;
    const [value, old] = [replica.valueAt(property), replica.valueAt(property, before)];
    if (isSameValue(value, old)) continue;
    if (replica.callbacks.has(edit)) {
      events.push({ replica, event: edit, args: [before.edits?.get(property) ?? editBetween(old, value)] });
    }
    events.push({ replica, event: change, args: [value, old].map((raw) => replica.world.resolve(property.shape, raw)) });
  }
  return events;
}
