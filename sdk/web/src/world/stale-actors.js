import { FOREGROUND } from '../wire/description.js';
import { SLOT_COUNT } from './actor.js';

/** @typedef {import('./replica.js').Replica} Replica */

/** The shared actors that a client held when it changed gateways, until the new gateway confirms that they exist and who owns them. */
export class StaleActors {
  /** The actors that the new gateway has not spawned. @type {Set<Replica>} */
  unseen;
  /** The actors that the new gateway has not confirmed as owned by this client. @type {Set<Replica>} */
  owned;
  /** @type {Replica[]} */
  #unsettled;
  #world;

  /** @param {import('./world.js').World} world */
  constructor(world) {
    const shared = [...world.replicas.values()].filter(({ slot }) => slot < SLOT_COUNT / 2);
    this.#world = world;
    this.unseen = new Set(shared);
    this.owned = new Set(shared.filter(({ isOwned }) => isOwned));
    this.#unsettled = shared.filter(({ level }) => level > 0);
    // Their levels wait for the new channels, so that an actor which stays in the foreground is never seen to leave it.
    for (const replica of this.#unsettled) replica.channels.fill(-1);
  }

  /** Call once the roles and channels of the first tick after the welcome have been applied. Later calls do nothing. */
  settle() {
    const world = this.#world;
    for (const replica of this.#unsettled.splice(0)) world.setChannel(replica, FOREGROUND, replica.channels[FOREGROUND]);
    for (const replica of this.owned) {
      if (!replica.isAlive) continue;
      world.changes.watch(replica);
      replica.setRole(Number(replica.hasAuthority));
    }
    this.owned.clear();
  }
}
