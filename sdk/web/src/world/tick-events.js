import { FIRST_SKIPPED_MESSAGE, FIRST_SKIPPED_UNNUMBERED, Message } from '../link/mailbox.js';
import { BitReader } from '../wire/bits.js';
import { BACKGROUND, FOREGROUND, hasSameSettings, pick, readDescription, typeAt } from '../wire/description.js';
import { Malformed } from '../wire/reasons.js';
import { attachViews } from '../wire/versions.js';
import { SLOT_COUNT } from './actor.js';
import { readCall } from './calls.js';
import { retype } from './retyping.js';
import { StaleActors } from './stale-actors.js';

export const Event = Object.freeze({
  WELCOME: 0, SPAWNS: 1, ROLE: 2, OPENS: 3, BLOBS: 4, ARRAY: 5, MESSAGE: 6, STRINGS: 7,
  CLOSES: 8, DESTROYS: 9, JOINED: 10, RESYNC: 11, END: 12, INTRODUCTION: 13, HOLDERS: 14,
});

/** Kinds from this one up are for later releases. They are skipped, wherever they come. */
const FIRST_SKIPPED_EVENT = 128;
const MAX_TICK_BYTES = 160 << 20;
/** Roughly what holding an event costs beside its bytes. */
const EVENT_OVERHEAD_BYTES = 128;

/** @typedef {import('./replica.js').Replica} Replica */
/** @typedef {{replica: Replica | null, level: number, channel: number}} ClosedChannel */

/**
 * @typedef {object} TickListener
 * @property {() => void} onWelcome
 * @property {(connectionId: number) => void} onJoined
 * @property {() => void} onResync
 * @property {(reader: BitReader) => void} onTransfer
 * @property {(token: string) => void} onTravel
 */

/**
 * Where `throng playback` stands in its recording. `seconds` counts from the recording's start, and `tick` is the recorded tick.
 * @typedef {{isPaused: boolean, tick: number, speed: number, seconds: number, durationSeconds: number}} PlaybackEvent
 */

/** @param {BitReader} reader @returns {PlaybackEvent} */
function readPlayback(reader) {
  return { isPaused: reader.bits(8) === 1, tick: reader.varint(), speed: reader.double(), seconds: reader.double(), durationSeconds: reader.double() };
}

/**
 * Who the server takes this client for, and what it lets the client's focus do. `hasServerViewpoint` is whether the game has set a
 * viewpoint, which overrides the client's.
 * @typedef {{playerId: string, isSpectator: boolean, allowsViewpoint: boolean, allowsPins: boolean, hasServerViewpoint: boolean}} Status
 */

/** @param {BitReader} reader @returns {Status} */
function readStatus(reader) {
  const playerId = reader.string();
  return { playerId, isSpectator: reader.bit(), allowsViewpoint: reader.bit(), allowsPins: reader.bit(), hasServerViewpoint: reader.bit() };
}

/** @param {BitReader} reader */
function readActor(reader) {
  const actor = { slot: reader.varint(), generation: reader.varint() };
  if (actor.slot >= SLOT_COUNT) throw new Malformed(`slot ${actor.slot} is past the last`);
  return actor;
}

/** Holds a tick's events until the tick's end arrives, and then applies them to the world. */
export class TickEvents {
  /** How many ticks' events from this gateway have been applied. */
  count = 0;
  /** Whether this gateway has sent its welcome. */
  isWelcomed = false;
  /** The last welcome's bytes. @type {Uint8Array | null} */
  #description = null;
  /** From each gateway's welcome until it has spawned every actor. @type {StaleActors | null} */
  #stale = null;
  /** The actors that exist only for the calls of the present tick's events. @type {Replica[]} */
  #departed = [];
  /** The channels that the present tick's events close. @type {ClosedChannel[]} */
  #closed = [];
  #tick = 0;
  /** @type {Uint8Array[]} */
  #held = [];
  #heldBytes = 0;
  #world;
  #mailbox;
  #listener;

  /** @param {import('./world.js').World} world @param {import('../link/mailbox.js').Mailbox} mailbox @param {TickListener} listener */
  constructor(world, mailbox, listener) {
    this.#world = world;
    this.#mailbox = mailbox;
    this.#listener = listener;
  }

  /** A new gateway starts again from its welcome. */
  changeGateway() {
    this.count = this.#tick = this.#heldBytes = 0;
    this.isWelcomed = false;
    this.#held = [];
  }

  /** @param {Uint8Array} bunch the next of the reliable stream, which is kept */
  receive(bunch) {
    if (bunch[0] >= FIRST_SKIPPED_EVENT) return;
    if (bunch[0] !== Event.END) {
      this.#heldBytes += bunch.length + EVENT_OVERHEAD_BYTES;
      if (this.#heldBytes > MAX_TICK_BYTES) throw new Malformed("a tick's events are over 160 MiB");
      this.#held.push(bunch);
      return;
    }
    this.#tick += new BitReader(bunch.subarray(1)).varint();
    this.#heldBytes = 0;
    this.count++;
    const events = this.#held.splice(0);
    if (this.isWelcomed) {
      for (const event of events) this.#apply(new BitReader(event));
      this.#stale?.settle();
      // This waits for the tick's end, so that an actor that the tick also destroys ends play at the level where it was held.
      for (const closed of this.#closed.splice(0)) this.#leave(closed);
    } else if (events.length === 1 && events[0][0] === Event.WELCOME) {
      this.#welcome(events[0].subarray(1));
    } else {
      throw new Malformed('the welcome must come first, and alone');
    }
    this.#world.calls.release(this.count);
    if (this.#departed.length > 0) this.#world.destroy(this.#departed.splice(0));
    this.#world.announce();
  }

  /** @param {Uint8Array} bytes */
  #welcome(bytes) {
    const world = this.#world;
    const old = this.#description && world.description;
    const isSame = this.#description?.length === bytes.length && this.#description.every((byte, i) => byte === bytes[i]);
    const description = isSame ? world.description : readDescription(bytes);
    if (old && !hasSameSettings(old, description)) throw new Malformed('the new gateway describes another world');
    if (!isSame) attachViews(description.types, world.known);
    world.welcome(description);
    const orphans = old && !isSame ? retype(world, old.types) : null;
    this.#stale = new StaleActors(world);
    this.#description = bytes;
    this.isWelcomed = true;
    this.#listener.onWelcome();
    if (!orphans) return;
    // The game's callbacks run only now, when all that they could read, write or call is in the new types.
    world.destroy(orphans);
    world.announce();
    world.events.emit('types', description.types);
  }

  /** @param {BitReader} reader */
  #apply(reader) {
    const world = this.#world;
    const kind = reader.bits(8);
    if (kind >= Event.MESSAGE && kind !== Event.STRINGS) this.#stale?.settle();
    if (kind === Event.CLOSES || kind === Event.DESTROYS) world.calls.release(this.count);
    switch (kind) {
      case Event.WELCOME: throw new Malformed('a second welcome came');
      case Event.SPAWNS: return this.#spawn(reader);
      case Event.ROLE: return this.#setRole(reader);
      case Event.OPENS: return this.#open(reader);
      case Event.BLOBS:
        return reader.list(2, (channel) => {
          const replica = this.#inForeground(channel);
          replica.receive(reader, pick(replica.type.blobs, reader.golomb(0), 'blob'));
        });
      case Event.STRINGS:
        return reader.list(0, (slot) => {
          const replica = world.replicas.get(slot);
          if (!replica) throw new Malformed(`a string is for slot ${slot}, which is empty`);
          world.changes.watch(replica);
          replica.receive(reader, pick(replica.type.blobs, reader.golomb(0), 'blob'));
        });
      case Event.ARRAY: {
        const replica = this.#inForeground(reader.varint());
        const property = pick(replica.type.arrays, reader.varint(), 'array');
        return world.changes.noteEdit(replica, property, replica.patch(reader, property));
      }
      case Event.MESSAGE: return this.#handleMessage(reader);
      case Event.HOLDERS: {
        const replica = world.find(readActor(reader));
        if (replica) replica.holders = Object.freeze({ authority: reader.varint(), owner: reader.varint() });
        return;
      }
      case Event.CLOSES: return this.#close(reader);
      case Event.DESTROYS: return this.#destroy(reader);
      case Event.JOINED:
        if (this.#stale) world.destroy([...this.#stale.unseen]);
        this.#stale = null;
        world.announce();
        return this.#listener.onJoined(reader.varint());
      case Event.RESYNC: return this.#listener.onResync();
      default: throw new Malformed(`event ${kind} is unknown`);
    }
  }

  /** @param {BitReader} reader */
  #spawn(reader) {
    const world = this.#world;
    const { codec } = world.pages;
    const fields = new Int32Array(codec.stride);
    reader.list(0, (slot) => {
      const generation = reader.golomb(1);
      const type = typeAt(world.description, reader.golomb(0));
      if (slot >= SLOT_COUNT / 2 || generation === 0) throw new Malformed(`a spawn has slot ${slot} and generation ${generation}`);
      codec.readAbsolute(reader, type, fields, 0);
      const held = world.find({ slot, generation });
      if (held && held.type !== type) throw new Malformed(`the actor in slot ${slot} has changed its type`);
      // A spawn of an actor that is already here brings it up to date.
      if (held) this.#stale?.unseen.delete(held);
      world.show(held ?? world.spawn(slot, generation, type, BACKGROUND), BACKGROUND, this.#tick, fields, 0);
      // A page with newer values may have arrived before this spawn.
      world.pages.repeat(slot);
    });
  }

  /** @param {BitReader} reader */
  #setRole(reader) {
    const world = this.#world;
    const actor = readActor(reader);
    const type = typeAt(world.description, reader.varint());
    const flags = reader.bits(8);
    const replica = world.find(actor) ?? (flags === 0 ? null : world.spawn(actor.slot, actor.generation, type, BACKGROUND));
    if (!replica) return;
    this.#stale?.owned.delete(replica);
    world.changes.watch(replica);
    replica.setRole(flags);
  }

  /** @param {BitReader} reader */
  #open(reader) {
    const world = this.#world;
    const level = reader.bits(2);
    const blocks = world.blocksAt(level);
    const slotBits = reader.bits(5);
    const origin = { x: reader.signed(8), y: reader.signed(8), z: reader.signed(0), order: reader.bits(5) };
    reader.list(2, (channel) => {
      const slot = reader.bits(slotBits);
      const replica = world.replicas.get(slot);
      if (!replica) throw new Malformed(`a channel opens for slot ${slot}, which is empty`);
      if (blocks.holderOf(channel)) this.#leave(this.#closeChannel(level, channel));
      blocks.open(reader, channel, replica, replica.type, origin, this.#tick);
      world.setChannel(replica, level, channel);
    });
  }

  /** @param {BitReader} reader */
  #close(reader) {
    const level = reader.bits(2);
    reader.list(2, (channel) => this.#closed.push(this.#closeChannel(level, channel)));
  }

  /** @param {number} level @param {number} channel @returns {ClosedChannel} */
  #closeChannel(level, channel) {
    const blocks = this.#world.blocksAt(level);
    const replica = blocks.holderOf(channel);
    blocks.close(channel);
    return { replica, level, channel };
  }

  /** Takes an actor off a channel that has closed, unless it has been given a channel at that level since. @param {ClosedChannel} closed */
  #leave({ replica, level, channel }) {
    const world = this.#world;
    if (replica?.channels[level] === channel && world.blocksAt(level).holderOf(channel) !== replica) world.setChannel(replica, level, -1);
  }

  /** @param {BitReader} reader */
  #destroy(reader) {
    /** @type {Replica[]} */
    const doomed = [];
    reader.list(2, (slot) => {
      const replica = this.#world.replicas.get(slot);
      if (replica) doomed.push(replica);
    });
    this.#world.destroy(doomed);
  }

  /** The actor on a channel, which is about to change. @param {number} channel */
  #inForeground(channel) {
    const replica = this.#world.blocksAt(FOREGROUND).holderOf(channel);
    if (!replica) throw new Malformed(`foreground channel ${channel} is not open`);
    this.#world.changes.watch(replica);
    return replica;
  }

  /** @param {BitReader} reader */
  #handleMessage(reader) {
    const world = this.#world;
    const kind = reader.bits(8);
    if (kind === Message.PLAYBACK) return world.events.emit('playback', readPlayback(reader));
    if (kind === Message.MULTICAST_GAP) return world.calls.onGap(reader.bits(8));
    if (kind >= FIRST_SKIPPED_UNNUMBERED) return;
    if (kind === Message.UNNUMBERED_CALL) return world.calls.run(readCall(reader));
    const number = reader.varint();
    if (kind === Message.LOGGED_MULTICAST) return this.#mailbox.acceptMulticast(number) ? world.calls.run(readCall(reader)) : undefined;
    if (kind === Message.DEPARTED) {
      const hasCalls = this.#mailbox.isNewMulticast(reader.varint()) || !this.#mailbox.hasHandled(number);
      return hasCalls ? this.#spawnDeparted(reader) : undefined;
    }
    if (kind === Message.ACK) return this.#mailbox.acknowledge(number);
    if (!this.#mailbox.accept(number)) return;
    switch (kind) {
      case Message.CALL: return world.calls.run(readCall(reader));
      case Message.CORRECTION: {
        const replica = world.find(readActor(reader));
        if (!replica) return;
        world.changes.watch(replica);
        return world.writes.correct(replica, reader);
      }
      case Message.REFUSED:
        world.announce();
        return this.#mailbox.refuse(reader.varint(), reader.bits(8));
      case Message.ANSWER:
        world.announce();
        return this.#mailbox.answer(reader.varint(), reader);
      case Message.TRAVEL:
        world.announce();
        return this.#listener.onTravel(reader.string());
      case Message.DRIVE_PERIOD: return world.find(readActor(reader))?.prediction?.onBecameDriver(reader.varint());
      case Message.PRIVATE:
        while (reader.bit()) this.#updatePrivate(reader);
        return;
      case Message.TRANSFER: return this.#listener.onTransfer(reader);
      case Message.STATUS: return world.events.emit('status', readStatus(reader));
      default:
        if (kind < FIRST_SKIPPED_MESSAGE) throw new Malformed(`message ${kind} is not one for a client`);
    }
  }

  /**
   * Spawns an actor that the client does not hold, and that is now destroyed or hidden, so that its calls can run. It is
   * destroyed at the end of the tick's events.
   * @param {BitReader} reader
   */
  #spawnDeparted(reader) {
    if (!reader.bit()) return;
    const actor = readActor(reader);
    if (actor.slot >= SLOT_COUNT / 2 || this.#world.find(actor) || !reader.bit()) return;
    this.#departed.push(this.#update(reader, actor, BACKGROUND));
  }

  /** @param {BitReader} reader */
  #updatePrivate(reader) {
    const actor = readActor(reader);
    if (actor.slot < SLOT_COUNT / 2) throw new Malformed('a private update names a shared actor');
    if (reader.bit()) return void this.#update(reader, actor, FOREGROUND);
    const known = this.#world.find(actor);
    if (known) this.#world.destroy([known]);
  }

  /** Applies an update from its roles on, and spawns its actor if that is new. @param {BitReader} reader @param {{slot: number, generation: number}} actor @param {number} level */
  #update(reader, actor, level) {
    const world = this.#world;
    const flags = reader.bits(2);
    const type = typeAt(world.description, reader.golomb(0));
    const replica = world.find(actor) ?? world.spawn(actor.slot, actor.generation, type, level);
    world.changes.watch(replica);
    replica.setRole(flags);
    let hasMoved = false;
    for (const property of replica.type.properties) {
      if (!reader.bit()) continue;
      if (property.storage === 'array') world.changes.noteEdit(replica, property, replica.patch(reader, property));
      else replica.receive(reader, property);
      hasMoved ||= (property === type.movement || property === type.parent || property === type.teleports) && !replica.local?.has(property);
    }
    if (hasMoved) world.sample(replica, this.#tick);
    return replica;
  }
}
