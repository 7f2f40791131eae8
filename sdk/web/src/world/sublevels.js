import { idOf } from './actor.js';

/** @typedef {import('./replica.js').Replica} Replica */
/** @typedef {{name: string, isLoaded: boolean}} SublevelEvent */

/** @param {bigint} serverId `generation << 32 | slot` */
export function idFromServer(serverId) {
  return idOf({ slot: Number(serverId & 0xffffffffn), generation: Number(BigInt.asUintN(32, serverId >> 32n)) });
}

/** Whether an actor only stands for a sublevel, and so is hidden from the game. @param {{type: {name: string}}} actor */
export const isSublevel = (actor) => actor.type.name === 'throng.Sublevel';

/** The loaded sublevels, and the names of their start-up actors. */
export class Sublevels {
  /** Spawned, and waiting for the foreground to bring their values. @type {Set<Replica>} */
  #waiting = new Set();
  /** @type {Map<Replica, {name: string, actors: {name: string, id: number}[]}>} */
  #loaded = new Map();
  /** @type {Map<number, string>} */
  #names = new Map();
  /** @type {Map<string, number>} */
  #ids = new Map();

  /** @param {Replica} replica any that has spawned */
  add(replica) {
    if (isSublevel(replica)) this.#waiting.add(replica);
  }

  /** Registers the sublevels whose values have arrived. @returns {SublevelEvent[]} */
  load() {
    const events = [];
    for (const replica of this.#waiting) {
      const { actor } = replica;
      if (!actor.isCurrent('actors')) continue;
      this.#waiting.delete(replica);
      const name = actor.get('name');
      const actors = actor.get('actors').map((/** @type {object} */ entry) => {
        const [startupName, serverId] = Object.values(entry);
        return { name: startupName, id: idFromServer(serverId) };
      });
      for (const entry of actors) {
        this.#names.set(entry.id, entry.name);
        this.#ids.set(entry.name, entry.id);
      }
      this.#loaded.set(replica, { name, actors });
      if (name !== '') events.push({ name, isLoaded: true });
    }
    return events;
  }

  /** @param {Replica} replica any that has been destroyed @returns {SublevelEvent | null} */
  remove(replica) {
    this.#waiting.delete(replica);
    const sublevel = this.#loaded.get(replica);
    if (!sublevel) return null;
    this.#loaded.delete(replica);
    for (const { name, id } of sublevel.actors) {
      this.#names.delete(id);
      // A sublevel that was loaded again on the tick of its unloading has already taken the name.
      if (this.#ids.get(name) === id) this.#ids.delete(name);
    }
    return sublevel.name === '' ? null : { name: sublevel.name, isLoaded: false };
  }

  /** How many actors stand for sublevels. */
  get count() {
    return this.#waiting.size + this.#loaded.size;
  }

  names() {
    return [...this.#loaded.values()].map((sublevel) => sublevel.name).filter((name) => name !== '');
  }

  /** @param {number} id */
  nameOf(id) {
    return this.#names.get(id) ?? null;
  }

  /** @param {string} name */
  idOf(name) {
    return this.#ids.get(name) ?? 0;
  }
}
