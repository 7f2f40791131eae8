import { Smoother } from '../crowd/smoother.js';
import { Drives } from '../driving/drives.js';
import { Blocks } from '../state/blocks.js';
import { Pages } from '../state/pages.js';
import { BACKGROUND, FOREGROUND, MIDGROUND } from '../wire/description.js';
import { Malformed } from '../wire/reasons.js';
import { hashOfName, mapReferences } from '../wire/values.js';
import { toPage } from '../wire/versions.js';
import { Calls } from './calls.js';
import { Changes } from './changes.js';
import { Poses } from './poses.js';
import { Replica } from './replica.js';
import { Sublevels, isSublevel } from './sublevels.js';
import { Writes } from './writes.js';

/** @typedef {import('../wire/description.js').Description} Description */
/** @typedef {import('./actor.js').Actor} Actor */
/** @typedef {'connecting' | 'joining' | 'playing' | 'disconnected'} State */

/**
 * @typedef {object} Events
 * @property {[state: State]} state
 * @property {[isReconnecting: boolean]} reconnecting
 * @property {[travel: import('../client.js').TravelEvent]} travel
 * @property {[types: import('../wire/description.js').ActorType[]]} types
 * @property {[seconds: number]} tick
 * @property {[playback: import('./tick-events.js').PlaybackEvent]} playback
 * @property {[status: import('./tick-events.js').Status]} status
 * @property {[actor: Actor]} spawn
 * @property {[actor: Actor]} destroy
 * @property {[call: import('./calls.js').CallEvent]} call
 * @property {[reason: import('./calls.js').GapReason]} gap
 * @property {[refusal: import('./calls.js').RefusalEvent]} refused
 * @property {[sublevel: import('./sublevels.js').SublevelEvent]} sublevel
 */

/** The actors that this client holds, and which level's values each shows. */
export class World {
  /** By slot, oldest first. @type {Map<number, Replica>} */
  replicas = new Map();
  changes = new Changes();
  sublevels = new Sublevels();
  /** By path, the members of the server's earlier builds. They count as declared. @type {Map<string, import('../wire/versions.js').Known>} */
  formerMembers = new Map();
  /** @type {{description: Description, pages: Pages, blocks: Blocks<Replica>[]} | null} */
  #welcomed = null;
  /** @type {Replica[]} */
  #unannounced = [];

  /**
   * @param {import('../emitter.js').Emitter<Events>} events
   * @param {import('../crowd/clock.js').ServerClock} clock
   * @param {import('../link/mailbox.js').Mailbox} mailbox
   * @param {import('./move-schedule.js').MoveSchedule} schedule
   * @param {Map<string, import('../wire/versions.js').Known>} known the page's declarations
   */
  constructor(events, clock, mailbox, schedule, known) {
    this.known = known;
    /** @type {Writes} */
    this.writes = new Writes(schedule);
    this.events = events;
    this.clock = clock;
    /** @type {Smoother<Replica>} */
    this.smoother = new Smoother(clock);
    /** @type {Poses} */
    this.poses = new Poses(this.replicas, this.smoother, clock);
    /** @type {Drives} */
    this.drives = new Drives(clock);
    /** @type {Calls} */
    this.calls = new Calls(this, mailbox);
  }

  /** Pages and channels start again with each gateway's welcome. @param {Description} description */
  welcome(description) {
    if (!this.#welcomed) this.smoother.configure(description);
    const pages = new Pages(description, (slot, generation, tick, fields, at) => {
      const replica = this.replicas.get(slot);
      if (replica?.generation === generation) this.show(replica, BACKGROUND, tick, fields, at);
    });
    /** @type {Blocks<Replica>[]} */
    const blocks = [MIDGROUND, FOREGROUND].map(
      (level) => new Blocks(description, level, (replica, tick, fields, at) => this.show(replica, level, tick, fields, at)),
    );
    this.#welcomed = { description, pages, blocks };
  }

  get isWelcomed() {
    return this.#welcomed !== null;
  }

  get description() {
    return this.#afterWelcome().description;
  }

  get pages() {
    return this.#afterWelcome().pages;
  }

  /** The game time that the foreground shows: smoothed if the game uses the crowd, and otherwise the newest that has come. */
  get viewTime() {
    return this.smoother.isInUse ? this.clock.seconds - this.smoother.lagOf(FOREGROUND) : this.clock.newestSeconds;
  }

  /** @param {number} level */
  blocksAt(level) {
    const blocks = this.#afterWelcome().blocks[level - 1];
    if (!blocks) throw new Malformed(`level ${level} has no channels`);
    return blocks;
  }

  /** @param {{slot: number, generation: number}} actor */
  find({ slot, generation }) {
    const replica = this.replicas.get(slot);
    return replica?.generation === generation ? replica : null;
  }

  /** A decoded value as the game sees it. @param {import('../wire/shapes.js').Shape} shape @param {unknown} value */
  resolve(shape, value) {
    const resolved = mapReferences(shape, value, (reference, { kind }) => {
      const actor = this.find(reference)?.actor ?? null;
      if (kind === 'actor' || !actor) return actor;
      const members = [...actor.type.properties, ...actor.type.rpcs];
      const names = members.map(({ name }) => name.slice(0, Math.max(0, name.lastIndexOf('.'))));
      const name = names.find((other) => hashOfName(other) === reference.nameHash) ?? null;
      return Object.freeze({ actor, name, ...reference });
    });
    return toPage(shape, resolved);
  }

  /** @param {number} slot @param {number} generation @param {import('../wire/description.js').ActorType} type @param {number} level */
  spawn(slot, generation, type, level) {
    const previous = this.replicas.get(slot);
    if (previous) this.destroy([previous]);
    this.changes.watchReferrers();
    const replica = new Replica(this, slot, generation, type);
    replica.level = level;
    this.replicas.set(slot, replica);
    this.joinCrowd(replica);
    this.sublevels.add(replica);
    this.#unannounced.push(replica);
    return replica;
  }

  /** Takes many actors at once, because each call checks every reference that has a callback. @param {Replica[]} replicas */
  destroy(replicas) {
    this.announce();
    this.changes.watchReferrers();
    for (const replica of replicas) if (replica.isAlive) this.#remove(replica);
  }

  /** @param {Replica} replica */
  #remove(replica) {
    replica.isAlive = false;
    this.changes.forget(replica);
    this.replicas.delete(replica.slot);
    this.writes.forget(replica);
    this.leaveCrowd(replica);
    this.drives.review(replica);
    replica.callbacks?.emit('end');
    if (!isSublevel(replica)) this.events.emit('destroy', replica.actor);
    const unloaded = this.sublevels.remove(replica);
    if (unloaded) this.events.emit('sublevel', unloaded);
  }

  /** Does nothing for an actor without movement. @param {Replica} replica */
  joinCrowd(replica) {
    if (!replica.type.movement) return;
    this.smoother.add(replica, replica.level);
    this.place(replica);
  }

  /** @param {Replica} replica */
  leaveCrowd(replica) {
    if (replica.crowdIndex < 0) return;
    this.poses.retire(replica);
    this.smoother.remove(replica);
  }

  /** @param {Replica} replica @param {number} level @param {number} tick @param {Int32Array} fields @param {number} at */
  show(replica, level, tick, fields, at) {
    if (replica.level !== level || !replica.isAlive) return;
    this.changes.watch(replica);
    if (replica.showRow(level, tick, fields, at)) this.sample(replica, tick);
  }

  /** Gives the crowd an actor's movement as it stands. @param {Replica} replica @param {number} tick */
  sample(replica, tick) {
    const before = this.#followParent(replica);
    const teleports = replica.type.teleports ? replica.row[replica.type.teleports.field] : 0;
    const isJump = teleports !== replica.teleports;
    replica.teleports = teleports;
    // An actor that has not begun play has never been shown, so it starts at its latest row without interpolation.
    if (!replica.hasBegun) this.smoother.restart(replica.crowdIndex);
    this.smoother.sample(replica.crowdIndex, tick / this.description.tickHz, replica.pose(), isJump);
    if (before && !isJump && replica.hasBegun) this.poses.easeFrom(replica, before);
  }

  /** Makes the crowd show an actor's present movement, without smoothing. @param {Replica} replica */
  place(replica) {
    this.#followParent(replica);
    replica.gap = null;
    this.poses.classify(replica);
    this.smoother.place(replica.crowdIndex, replica.pose());
  }

  /** @param {Replica} replica @returns the pose that it was being shown at, if its parent has changed */
  #followParent(replica) {
    const { parent } = replica.type;
    return parent !== null && replica.row[parent.field] !== replica.trackKey ? this.poses.reframe(replica, replica.row[parent.field]) : null;
  }

  /** @param {Replica} replica @param {number} level @param {number} channel -1 to close it */
  setChannel(replica, level, channel) {
    replica.channels[level] = channel;
    if (!replica.isAlive) return;
    const shown = Math.max(BACKGROUND, replica.channels.findLastIndex((number) => number >= 0));
    if (shown !== replica.level) {
      this.changes.watch(replica);
      replica.level = shown;
      if (replica.crowdIndex >= 0) this.smoother.setLevel(replica.crowdIndex, shown, replica.hasBegun);
    }
    // An actor at rest is not sent again, so show the row that this level already has.
    if (shown === BACKGROUND) this.pages.repeat(replica.slot);
    else this.blocksAt(shown).repeat(replica.channels[shown]);
  }

  /** Runs the callbacks for all that has arrived since the last time. */
  announce() {
    const loaded = this.sublevels.load();
    for (const replica of this.#unannounced.splice(0)) {
      replica.hasBegun = true;
      if (!isSublevel(replica)) this.events.emit('spawn', replica.actor);
    }
    for (const sublevel of loaded) this.events.emit('sublevel', sublevel);
    this.changes.announce();
  }

  /** Ends play for every actor that began it. */
  end() {
    this.changes = new Changes();
    for (const replica of this.#unannounced.splice(0)) {
      this.replicas.delete(replica.slot);
      this.sublevels.remove(replica);
      replica.isAlive = false;
      this.leaveCrowd(replica);
    }
    this.destroy([...this.replicas.values()].reverse());
  }

  #afterWelcome() {
    if (!this.#welcomed) throw new Malformed('an event came before the welcome');
    return this.#welcomed;
  }
}
