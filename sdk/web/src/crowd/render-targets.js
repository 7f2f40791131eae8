/** @typedef {import('../world/actor.js').Actor} Actor */

/**
 * The game's representations of an actor.
 * @template Full, Instance
 * @typedef {object} Factory
 * @property {(actor: Actor) => Full} createFull
 * @property {(full: Full, actor: Actor) => void} resetFull before each use
 * @property {(full: Full) => void} releaseFull after each use: hide it
 * @property {(full: Full) => void} disposeFull it will not be used again
 * @property {(actor: Actor) => Instance} createInstance
 * @property {(instance: Instance) => void} disposeInstance
 */

/** An actor that already has a representation counts as a tenth nearer, so that two at the same distance do not keep swapping. */
const HOLDER_SQUARED = 0.9 ** 2;

/**
 * Gives each actor one representation at a time: a full object for the nearest, an instance for the next, or none.
 * @template Full, Instance
 */
export class RenderTargets {
  /** Read only. @type {Map<Actor, Full>} */
  full = new Map();
  /** Read only. @type {Map<Actor, Instance>} */
  instances = new Map();
  /** By type. @type {Map<string, Full[]>} */
  #pools = new Map();
  #poses = new Float32Array(0);
  #crowd;
  #options;
  #factory;

  /**
   * @param {Pick<import('./crowd.js').Crowd, 'count' | 'fill' | 'actor'>} crowd
   * @param {{types?: string[], maxFull: number, maxInstances: number}} options without `types`, every type
   * @param {Factory<Full, Instance>} factory
   */
  constructor(crowd, options, factory) {
    for (const name of /** @type {const} */ (['maxFull', 'maxInstances'])) {
      if (!(options[name] >= 0)) throw new RangeError(`${name} is ${options[name]}; use 0 or more`);
    }
    this.#crowd = crowd;
    this.#options = options;
    this.#factory = factory;
  }

  /** Sorts the crowd, so call it a few times a second. @param {import('../wire/movement.js').Point} camera @param {number} time */
  update(camera, time) {
    const { own, others } = this.#measure(camera, time);
    const { maxFull, maxInstances } = this.#options;
    const nearest = rank(others, (actor) => this.full.has(actor));
    const next = rank(nearest.splice(maxFull), (actor) => this.full.has(actor) || this.instances.has(actor));
    this.#assign(
      new Set([...own, ...nearest.map((entry) => entry.actor)]),
      new Set(next.slice(0, maxInstances).map((entry) => entry.actor)),
    );
  }

  /** Disposes of everything, the pools included. */
  close() {
    this.#assign(new Set(), new Set());
    for (const pool of this.#pools.values()) pool.forEach((full) => this.#factory.disposeFull(full));
    this.#pools.clear();
  }

  /** @param {import('../wire/movement.js').Point} camera @param {number} time */
  #measure({ x, y, z }, time) {
    if (this.#poses.length < this.#crowd.count * 6) this.#poses = new Float32Array(this.#crowd.count * 12);
    const poses = this.#poses;
    const own = [];
    const others = [];
    for (let i = 0, count = this.#crowd.fill(time, poses, { x, y, z }); i < count; i++) {
      const actor = this.#crowd.actor(i);
      if (this.#options.types && !this.#options.types.includes(actor.type.name)) continue;
      const squared = poses[i * 6] ** 2 + poses[i * 6 + 1] ** 2 + poses[i * 6 + 2] ** 2;
      if (actor.hasAuthority) own.push(actor);
      else others.push({ actor, squared, key: 0 });
    }
    return { own, others };
  }

  /**
   * Removes representations before it adds any, so that no actor has two and the cap holds.
   * @param {Set<Actor>} full
   * @param {Set<Actor>} instances
   */
  #assign(full, instances) {
    const factory = this.#factory;
    for (const [actor, object] of this.full) {
      if (full.has(actor)) continue;
      this.full.delete(actor);
      factory.releaseFull(object);
      if (actor.hasAuthority) factory.disposeFull(object);
      else this.#poolOf(actor).push(object);
    }
    for (const [actor, instance] of this.instances) {
      if (instances.has(actor)) continue;
      this.instances.delete(actor);
      factory.disposeInstance(instance);
    }
    for (const actor of full) {
      if (this.full.has(actor)) continue;
      const object = (actor.hasAuthority ? undefined : this.#poolOf(actor).pop()) ?? factory.createFull(actor);
      this.full.set(actor, object);
      factory.resetFull(object, actor);
    }
    for (const actor of instances) {
      if (!this.instances.has(actor)) this.instances.set(actor, factory.createInstance(actor));
    }
  }

  /** @param {Actor} actor */
  #poolOf(actor) {
    const pool = this.#pools.get(actor.type.name) ?? [];
    this.#pools.set(actor.type.name, pool);
    return pool;
  }
}

/** @param {{actor: Actor, squared: number, key: number}[]} entries @param {(actor: Actor) => boolean} hasPlace */
function rank(entries, hasPlace) {
  for (const entry of entries) entry.key = entry.squared * (hasPlace(entry.actor) ? HOLDER_SQUARED : 1);
  return entries.sort((a, b) => a.key - b.key);
}
