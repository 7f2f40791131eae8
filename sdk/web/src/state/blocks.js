import { Malformed } from '../wire/reasons.js';
import { Codebooks, readPlace } from './codebooks.js';
import { NO_TICK, below } from './limits.js';
import { Baselines, RowCodec } from './rows.js';

const CHANNELS = 64;
const MAX_BLOCKS = 128;
/** How many versions of a block can be baselines. */
const HISTORY = 32;

/** @typedef {import('../wire/bits.js').BitReader} BitReader */

/**
 * A channel's record is kept after it closes, because a late block cannot be decoded without the actor's type.
 * @template T
 * @typedef {object} Channel
 * @property {T | null} holder null once closed
 * @property {import('../wire/description.js').ActorType} type
 * @property {number} openedTick
 * @property {number} newestTick
 */

class Version {
  tick = NO_TICK;
  present = new Uint8Array(CHANNELS);

  /** @param {number} stride */
  constructor(stride) {
    this.fields = new Int32Array(CHANNELS * stride);
  }

  /** Whether this version has a row for the channel's present actor. @param {number} index @param {{openedTick: number}} channel */
  holds(index, channel) {
    return this.present[index] === 1 && channel.openedTick < this.tick;
  }
}

/** @template T */
class Block {
  /** @type {(Channel<T> | undefined)[]} */
  channels = Array(CHANNELS).fill(undefined);
  /** The most recent decoded versions, oldest first. @type {Version[]} */
  versions = [];

  /** @param {number} stride */
  constructor(stride) {
    /** Each channel's newest row, which is at first the one that it opened with. */
    this.newest = new Int32Array(CHANNELS * stride);
  }

  /** @param {number} tick @returns null if it has no such version */
  find(tick) {
    const { versions } = this;
    let i = versions.length - 1;
    while (i >= 0 && versions[i].tick > tick) i--;
    return i >= 0 && versions[i].tick === tick ? versions[i] : null;
  }

  /** Whether a version of that tick would be new, and among those that are kept. @param {number} tick */
  wants(tick) {
    return !this.find(tick) && (this.versions.length < HISTORY || tick > this.versions[0].tick);
  }

  /** @param {Version} version @returns the oldest version, if this one pushed it out */
  add(version) {
    const { versions } = this;
    const oldest = versions.length === HISTORY ? versions.shift() : undefined;
    let i = versions.length;
    for (; i > 0 && versions[i - 1].tick > version.tick; i--) versions[i] = versions[i - 1];
    versions[i] = version;
    return oldest;
  }
}

/** @param {BitReader} reader @param {number} laterTick */
function readBaselineTick(reader, laterTick) {
  const back = reader.golomb(2);
  return back === 0 ? NO_TICK : laterTick - below(back, laterTick + 1, "a baseline's age");
}

/**
 * The midground or the foreground: its channels, and the recent versions of each block of them.
 * @template T what holds a channel
 */
export class Blocks {
  codebooks = new Codebooks();
  #codec;
  #onRow;
  /** @type {Map<number, Block<T>>} */
  #blocks = new Map();
  #empty;
  /** Decoded into, and then swapped with the version that it replaces. */
  #spare;
  #toggled = new Uint8Array(CHANNELS);
  #baselines = new Baselines();

  /**
   * @param {import('../wire/description.js').Description} description
   * @param {number} level
   * @param {(holder: T, tick: number, fields: Int32Array, at: number) => void} onRow hears the newest rows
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
    const block = this.#block(Math.floor(below(number, MAX_BLOCKS * CHANNELS, 'a channel') / CHANNELS));
    this.#codec.readAbsolute(reader, type, block.newest, (number % CHANNELS) * this.#codec.stride, origin);
    block.channels[number % CHANNELS] = { holder, type, openedTick: tick, newestTick: tick };
  }

  /** @param {number} number */
  close(number) {
    const channel = this.#channel(number);
    if (!channel?.holder) throw new Malformed(`channel ${number} is not open`);
    channel.holder = null;
  }

  /** @param {number} number */
  holderOf(number) {
    return this.#channel(number)?.holder ?? null;
  }

  /** Reports a channel's newest row again, for an actor that has just come to this level. @param {number} number */
  repeat(number) {
    const channel = this.#channel(number);
    if (!channel?.holder) return;
    const { newest } = this.#block(Math.floor(number / CHANNELS));
    this.#onRow(channel.holder, channel.newestTick, newest, (number % CHANNELS) * this.#codec.stride);
  }

  /** @param {BitReader} reader @param {number} tick @returns false if a block came too late, which hides the rest of the bunch too */
  read(reader, tick) {
    while (reader.bit()) {
      if (!this.#readBlock(reader, tick)) return false;
    }
    return true;
  }

  /** @param {BitReader} reader @param {number} tick */
  #readBlock(reader, tick) {
    const index = below(reader.golomb(1), MAX_BLOCKS, 'a block');
    const newerTick = readBaselineTick(reader, tick);
    const olderTick = readBaselineTick(reader, newerTick);
    const place = readPlace(reader);
    const toggled = this.#readToggled(reader);
    const block = this.#blocks.get(index);
    if (!block) throw new Malformed(`block ${index} has never had a channel`);
    const newer = newerTick === NO_TICK ? this.#empty : block.find(newerTick);
    const older = olderTick === NO_TICK ? this.#empty : block.find(olderTick);
    if (!newer || !older || !block.wants(tick) || !this.codebooks.serves(place, tick)) return false;

    const version = this.#spare;
    version.tick = tick;
    for (let i = 0; i < CHANNELS; i++) {
      version.present[i] = newer.present[i] ^ toggled[i];
      if (version.present[i] === 1 && (block.channels[i]?.openedTick ?? tick) >= tick) return false;
    }
    this.#readRows(reader, block, version, newer, older, this.codebooks.at(place));
    this.#spare = block.add(version) ?? new Version(this.#codec.stride);
    this.#report(block, version);
    return true;
  }

  /** Reads which channels' presence differs from the newer baseline's. @param {BitReader} reader */
  #readToggled(reader) {
    const toggled = this.#toggled.fill(0);
    for (let left = reader.golomb(0) | 0, i = 0; left > 0; left--, i++) {
      i = below(i + reader.golomb(2), CHANNELS, 'a channel');
      toggled[i] = 1;
    }
    return toggled;
  }

  /**
   * @param {BitReader} reader @param {Block<T>} block @param {Version} version @param {Version} newer @param {Version} older
   * @param {import('./pairs.js').PairReader | null} pairs
   */
  #readRows(reader, block, version, newer, older, pairs) {
    const codec = this.#codec;
    const baselines = this.#baselines.set(version.tick, newer, older);
    for (let i = 0; i < CHANNELS; i++) {
      const channel = block.channels[i];
      if (version.present[i] === 0 || !channel || !newer.holds(i, channel) || !older.holds(i, channel)) continue;
      codec.readDelta(reader, channel.type, version.fields, i * codec.stride, baselines, pairs);
    }
    for (let i = 0; i < CHANNELS; i++) {
      const channel = block.channels[i];
      if (version.present[i] === 0 || !channel || (newer.holds(i, channel) && older.holds(i, channel))) continue;
      const at = i * codec.stride;
      if (newer.holds(i, channel) && older === this.#empty && !reader.bit()) {
        for (let field = at; field < at + codec.stride; field++) version.fields[field] = newer.fields[field];
      } else {
        codec.readAbsolute(reader, channel.type, version.fields, at);
      }
    }
  }

  /** @param {Block<T>} block @param {Version} version */
  #report(block, version) {
    const { stride } = this.#codec;
    for (let i = 0; i < CHANNELS; i++) {
      const channel = block.channels[i];
      if (version.present[i] === 0 || !channel?.holder || channel.newestTick >= version.tick) continue;
      channel.newestTick = version.tick;
      for (let at = i * stride; at < (i + 1) * stride; at++) block.newest[at] = version.fields[at];
      this.#onRow(channel.holder, version.tick, block.newest, i * stride);
    }
  }

  /** @param {number} number */
  #channel(number) {
    return this.#blocks.get(Math.floor(number / CHANNELS))?.channels[number % CHANNELS];
  }

  /** @param {number} index */
  #block(index) {
    let block = this.#blocks.get(index);
    if (!block) this.#blocks.set(index, (block = new Block(this.#codec.stride)));
    return block;
  }
}
