import { BitWriter } from '../wire/bits.js';

const MAX_PINS = 16;

/** @typedef {import('./actor.js').Actor} Actor */

/** Where this client sees from, and which actors it holds in the foreground. The server may overrule both. */
export class Focus {
  /** @type {number[] | null} */
  #point = null;
  /** @type {Actor | null} */
  #followed = null;
  /** @type {Set<Actor>} */
  #pins = new Set();
  #onChange;

  /**
   * @param {import('../emitter.js').Emitter<import('./world.js').Events>} events the client's
   * @param {(message: BitWriter) => void} onChange is given the whole focus
   */
  constructor(events, onChange) {
    this.#onChange = onChange;
    // The server must be told, because the actor may only be hidden, and the old choice would apply again when it is shown.
    events.on('destroy', (actor) => {
      if (actor === this.#followed) this.resetViewpoint();
      this.unpin(actor);
    });
  }

  /** @param {import('../wire/movement.js').Point} point in metres */
  viewFrom({ x, y, z }) {
    if (![x, y, z].every(Number.isFinite)) throw new TypeError(`the viewpoint is ${x}, ${y}, ${z}; use finite numbers`);
    this.#view([x, y, z], null);
  }

  /** @param {Actor} actor */
  follow(actor) {
    if (!actor.type.movement) throw new TypeError(`${actor.type.name} has no movement to follow`);
    this.#view(null, actor.isAlive ? actor : null);
  }

  /** Goes back to seeing from this client's own actor. */
  resetViewpoint() {
    this.#view(null, null);
  }

  /** @param {Actor} actor */
  pin(actor) {
    if (!actor.isAlive || this.#pins.has(actor)) return;
    // An ending actor's own callbacks run before the destroy event, and may pin another actor in its place.
    for (const pinned of this.#pins) if (!pinned.isAlive) this.#pins.delete(pinned);
    if (this.#pins.size >= MAX_PINS) throw new RangeError(`${MAX_PINS} actors are pinned already; unpin one first`);
    this.#pins.add(actor);
    this.#report();
  }

  /** @param {Actor} actor */
  unpin(actor) {
    if (this.#pins.delete(actor)) this.#report();
  }

  /** @param {number[] | null} point @param {Actor | null} followed */
  #view(point, followed) {
    this.#point = point;
    this.#followed = followed;
    this.#report();
  }

  #report() {
    const writer = new BitWriter().bits(this.#point ? 1 : 0, 8);
    if (this.#point) this.#point.forEach((metres) => writer.double(metres));
    else writer.actor(this.#followed);
    writer.varint(this.#pins.size);
    this.#pins.forEach((actor) => writer.actor(actor));
    this.#onChange(writer);
  }
}
