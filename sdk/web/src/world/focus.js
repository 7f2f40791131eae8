import { BitWriter } from '../wire/bits.js';

const MAX_PINS = 16;

/** @typedef {import('./actor.js').Actor} Actor */

/** Where this client sees from, and which actors it holds in the foreground. The server may overrule both. */
export class Focus {
  /** @type {number[] | null} */
  #point = null;
  /** @type {Actor | null} */
  #followed = null;
  /** By id. @type {Map<number, Actor>} */
  #pins = new Map();
  #onChange;

  /** @param {(message: BitWriter) => void} onChange is given the whole focus */
  constructor(onChange) {
    this.#onChange = onChange;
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
    if (!actor.isAlive || this.#pins.get(actor.id) === actor) return;
    this.#dropEnded();
    if (this.#pins.size >= MAX_PINS) throw new RangeError(`${MAX_PINS} actors are pinned already; unpin one first`);
    this.#pins.set(actor.id, actor);
    this.#report();
  }

  /** @param {Actor} actor */
  unpin(actor) {
    // The server still has the pin of an actor that was hidden and has come back as another object.
    const pinned = this.#pins.get(actor.id);
    if (!pinned || (pinned !== actor && pinned.isAlive)) return;
    this.#pins.delete(actor.id);
    this.#report();
  }

  /** @param {number[] | null} point @param {Actor | null} followed */
  #view(point, followed) {
    this.#point = point;
    this.#followed = followed;
    this.#report();
  }

  #dropEnded() {
    for (const [id, actor] of this.#pins) if (!actor.isAlive) this.#pins.delete(id);
  }

  #report() {
    this.#dropEnded();
    const writer = new BitWriter().bits(this.#point ? 1 : 0, 8);
    if (this.#point) this.#point.forEach((metres) => writer.double(metres));
    else writer.actor(this.#followed);
    writer.varint(this.#pins.size);
    this.#pins.forEach((actor) => writer.actor(actor));
    this.#onChange(writer);
  }
}
