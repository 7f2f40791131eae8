import { Malformed } from '../wire/reasons.js';
import { Codebooks } from './codebook.js';
import { RowCodec, ratioOf } from './rows.js';

const CHANNELS = 64;
const VERSIONS = 32;
const MAX_GROUPS = 2 ** 20 / CHANNELS;

/** @typedef {import('../wire/bits.js').BitReader} BitReader */

/**
 * It outlasts its closing, since a late group cannot be decoded without its type.
 * @template T
 * @typedef {object} Channel
 * @property {T | null} holder null once closed
 * @property {import('../wire/description.js').ActorType} type
 * @property {number} openedTick
 * @property {number} newestTick
 */

class Version {
  tick = -1;
  present = new Uint8Array(CHANNELS);

  /** @param {number} stride */
  constructor(stride) {
    this.lanes = new Int32Array(CHANNELS * stride);
  }
}

/** @template T */
class Group {
  /** @type {(Channel<T> | undefined)[]} */
  channels = Array(CHANNELS).fill(undefined);
  /** @type {(Version | undefined)[]} */
  versions = Array(VERSIONS).fill(undefined);

  /** @param {number} stride */
  constructor(stride) {
    this.openings = new Int32Array(CHANNELS * stride);
    this.newest = new Int32Array(CHANNELS * stride);
  }
}

/**
 * The midground or the foreground: its channels, and the recent versions of each group of them.
 * @template T what holds a channel
 */
export class Groups {
  codebooks = new Codebooks();
  #codec;
  #onRow;
  /** @type {Map<number, Group<T>>} */
  #groups = new Map();
  #empty;
  /** Decoded into, and then swapped with the version that it replaces. */
  #spare;

  /**
   * @param {import('../wire/description.js').Description} description
   * @param {number} level
   * @param {(holder: T, tick: number, lanes: Int32Array, at: number) => void} onRow hears the newest rows
   */
  constructor(description, level, onRow) {
    this.#codec = new RowCodec(description, level);
    this.#onRow = onRow;
    this.#empty = new Version(this.#codec.stride);
    this.#spare = new Version(this.#codec.stride);
  }

  /**
   * Reads a channel's opening row.
   * @param {BitReader} reader
   * @param {number} number
   * @param {T} holder
   * @param {import('../wire/description.js').ActorType} type
   * @param {import('./rows.js').Origin} origin
   * @param {number} tick
   */
  open(reader, number, holder, type, origin, tick) {
    const group = this.#group(Math.floor(number / CHANNELS));
    const at = (number % CHANNELS) * this.#codec.stride;
    this.#codec.readAbsolute(reader, type, group.openings, at, origin);
    group.newest.set(group.openings.subarray(at, at + this.#codec.stride), at);
    group.channels[number % CHANNELS] = { holder, type, openedTick: tick, newestTick: tick };
  }

  /** @param {number} number */
  close(number) {
    const channel = this.#channel(number);
    if (channel) channel.holder = null;
  }

  /** @param {number} number */
  holderOf(number) {
    return this.#channel(number)?.holder ?? null;
  }

  /** Reports a channel's newest row again, for an actor that has just come to this level. @param {number} number */
  repeat(number) {
    const channel = this.#channel(number);
    if (!channel?.holder) return;
    const { newest } = this.#group(Math.floor(number / CHANNELS));
    this.#onRow(channel.holder, channel.newestTick, newest, (number % CHANNELS) * this.#codec.stride);
  }

  /** @param {BitReader} reader @param {number} tick @returns whether it could be used */
  read(reader, tick) {
    const group = this.#group(reader.golomb(1));
    const number = reader.bits(5);
    const back = reader.golomb(1);
    const further = reader.golomb(1);
    const book = this.codebooks.select(reader, tick);
    const newer = back === 0 ? this.#empty : group.versions[(number - back) & (VERSIONS - 1)];
    const older = further === 0 ? this.#empty : group.versions[(number - back - further) & (VERSIONS - 1)];
    const replaced = group.versions[number];
    if (book === undefined || !newer || !older || Math.max(newer.tick, older.tick, replaced?.tick ?? -1) >= tick) return false;

    const version = this.#spare;
    version.tick = tick;
    version.present.set(newer.present);
    for (let left = reader.golomb(0), i = 0; left > 0; left--, i++) {
      i += reader.golomb(2);
      if (i >= CHANNELS) throw new Malformed(`a group has channel ${i}`);
      version.present[i] ^= 1;
    }
    if (!this.#readRows(reader, group, version, newer, older, book)) return false;
    group.versions[number] = version;
    this.#spare = replaced ?? new Version(this.#codec.stride);
    this.#report(group, version);
    return true;
  }

  /**
   * @param {BitReader} reader @param {Group<T>} group @param {Version} version @param {Version} newer @param {Version} older
   * @param {import('./codebook.js').Codebook | null} book
   */
  #readRows(reader, group, version, newer, older, book) {
    const codec = this.#codec;
    const ratio = older === this.#empty ? 0 : ratioOf(version.tick, newer.tick, older.tick);
    for (let i = 0; i < CHANNELS; i++) {
      if (version.present[i] === 0) continue;
      const channel = group.channels[i];
      if (!channel || channel.openedTick >= version.tick) return false;
      const at = i * codec.stride;
      const isInNewer = newer.present[i] === 1 && channel.openedTick < newer.tick;
      if (isInNewer && older.present[i] === 1 && channel.openedTick < older.tick) {
        codec.readDelta(reader, channel.type, version.lanes, at, newer.lanes, older.lanes, ratio, book);
      } else if (reader.bit()) {
        codec.readAbsolute(reader, channel.type, version.lanes, at);
      } else {
        codec.readDelta(reader, channel.type, version.lanes, at, isInNewer ? newer.lanes : group.openings, older.lanes, 0, null);
      }
    }
    return true;
  }

  /** @param {Group<T>} group @param {Version} version */
  #report(group, version) {
    const { stride } = this.#codec;
    for (let i = 0; i < CHANNELS; i++) {
      const channel = group.channels[i];
      if (version.present[i] === 0 || !channel?.holder || channel.newestTick >= version.tick) continue;
      channel.newestTick = version.tick;
      for (let at = i * stride; at < (i + 1) * stride; at++) group.newest[at] = version.lanes[at];
      this.#onRow(channel.holder, version.tick, group.newest, i * stride);
    }
  }

  /** @param {number} number */
  #channel(number) {
    return this.#groups.get(Math.floor(number / CHANNELS))?.channels[number % CHANNELS];
  }

  /** @param {number} index */
  #group(index) {
    if (index >= MAX_GROUPS) throw new Malformed(`group ${index} is past the last`);
    let group = this.#groups.get(index);
    if (!group) this.#groups.set(index, (group = new Group(this.#codec.stride)));
    return group;
  }
}
