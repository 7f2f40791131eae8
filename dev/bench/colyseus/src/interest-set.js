import { Pose, place } from './state.js';

/** @typedef {import('./stroll.js').Stroll} Stroll */
/** @typedef {import('@colyseus/schema').StateView} StateView */

/** One level above the background: who holds which actors in it. Only an actor that someone holds is kept up to date. */
export class InterestSet {
  /** @type {Map<number, {pose: import('./state.js').PoseState, holders: number}>} */
  #shown = new Map();
  /** @type {Map<StateView, Set<number>>} */
  #held = new Map();
  #collection;
  #crowd;
  #precision;

  /**
   * @param {import('@colyseus/schema').MapSchema<import('./state.js').PoseState>} collection
   * @param {Stroll[]} crowd
   * @param {import('./state.js').Precision} precision
   */
  constructor(collection, crowd, precision) {
    this.#collection = collection;
    this.#crowd = crowd;
    this.#precision = precision;
  }

  update() {
    for (const [actor, { pose }] of this.#shown) place(pose, this.#crowd[actor], this.#precision);
  }

  /** Changes a view by only the actors that enter or leave it. @param {StateView} view @param {number[]} actors */
  hold(view, actors) {
    const before = this.#held.get(view) ?? new Set();
    this.#held.set(view, new Set(actors));
    for (const actor of actors) if (!before.delete(actor)) this.#enter(view, actor);
    for (const actor of before) this.#leave(view, actor);
  }

  /** @param {StateView} view @param {number} actor */
  #enter(view, actor) {
    let shown = this.#shown.get(actor);
    if (!shown) {
      shown = { pose: place(new Pose(), this.#crowd[actor], this.#precision), holders: 0 };
      this.#shown.set(actor, shown);
      this.#collection.set(actor.toString(36), shown.pose);
    }
    shown.holders++;
    view.add(shown.pose);
  }

  /** @param {StateView} view @param {number} actor */
  #leave(view, actor) {
    const shown = this.#shown.get(actor);
    if (!shown) return;
    view.remove(shown.pose);
    if (--shown.holders > 0) return;
    this.#shown.delete(actor);
    this.#collection.delete(actor.toString(36));
  }
}

/**
 * The actors nearest to one of them, nearest first. It sorts only those in a circle that should just hold enough.
 * @param {Stroll[]} crowd @param {Stroll} from @param {number} count @param {number} squareMetresEach
 */
export function nearest(crowd, from, count, squareMetresEach) {
  for (let limit = (1.2 * count * squareMetresEach) / Math.PI; ; limit *= 2) {
    const found = [];
    for (let actor = 0; actor < crowd.length; actor++) {
      const square = (crowd[actor].x - from.x) ** 2 + (crowd[actor].y - from.y) ** 2;
      if (square <= limit) found.push({ actor, square });
    }
    if (found.length >= Math.min(count, crowd.length)) {
      return found.sort((a, b) => a.square - b.square).slice(0, count).map(({ actor }) => actor);
    }
  }
}
