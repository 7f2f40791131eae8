import { BitReader } from '../wire/bits.js';
import { BACKGROUND } from '../wire/description.js';
import { Malformed } from '../wire/reasons.js';
import { Codebooks, readPlace } from './codebooks.js';
import { NO_TICK, below } from './limits.js';
import { Baselines, RowCodec } from './rows.js';

/** The kind of a keyframe on the bulk stream. */
export const KEYFRAME_KIND = 16;

const SLOTS = 256;
const MAX_PAGES = 2 ** 20 / SLOTS;
/** How many versions of a page a gateway can send again. */
const MAX_HELD = 16;
const MAX_HELD_BYTES = 16 << 20;

/** @typedef {import('./pairs.js').PairReader} PairReader */
/** @typedef {{tick: number, newerTick: number, pairs: PairReader | null, bunch: Uint8Array, packetTick: number}} Held */
/** @typedef {{newest: Version, before: Version, held: Held[]}} Page */
/** @typedef {(slot: number, generation: number, tick: number, fields: Int32Array, at: number) => void} OnRow */

class Version {
  tick = NO_TICK;
  generations = new Uint32Array(SLOTS);
  types = new Uint16Array(SLOTS);

  /** @param {number} stride */
  constructor(stride) {
    this.fields = new Int32Array(SLOTS * stride);
  }
}

/** Which version of which page a bunch is, and which baselines it names. */
class Header {
  page = 0;
  tick = 0;
  newerTick = NO_TICK;
  olderTick = NO_TICK;
  place = 0;

  /** @param {BitReader} reader @param {number} packetTick */
  read(reader, packetTick) {
    this.page = below(reader.varint(), MAX_PAGES, 'a page');
    this.tick = packetTick - below(reader.varint(), packetTick + 1, "a page's age");
    const gap = below(reader.golomb(4), this.tick + 1, "a baseline's age");
    this.newerTick = gap === 0 ? NO_TICK : this.tick - gap;
    const hasOlder = gap !== 0 && reader.bit();
    this.olderTick = hasOlder ? below(this.newerTick - gap - reader.signed(0), this.newerTick, "an older baseline's tick") : NO_TICK;
    this.place = gap === 0 ? 0 : readPlace(reader);
    return this;
  }
}

/**
 * Decodes the background. A page's versions form a chain, in which each is coded against the one or two before it. If a
 * version is lost, the later ones are held until the gateway sends the lost one again, or replaces it with a keyframe.
 */
export class Pages {
  codebooks = new Codebooks();
  #description;
  #onRow;
  /** @type {Map<number, Page>} */
  #pages = new Map();
  #empty;
  /** Decoded into, and then swapped with the version that it replaces. */
  #spare;
  #header = new Header();
  #both = new Baselines();
  #newerAlone = new Baselines();
  #heldBytes = 0;

  /** @param {import('../wire/description.js').Description} description @param {OnRow} onRow hears the newest rows */
  constructor(description, onRow) {
    this.#description = description;
    this.#onRow = onRow;
    this.codec = new RowCodec(description, BACKGROUND);
    this.#empty = new Version(this.codec.stride);
    this.#spare = new Version(this.codec.stride);
  }

  /** @param {Uint8Array} bunch @param {number} packetTick @returns false if it can be neither decoded nor held */
  read(bunch, packetTick) {
    const reader = new BitReader(bunch);
    const { page: index, tick, newerTick, place } = this.#header.read(reader, packetTick);
    let page = this.#pages.get(index);
    if (!page) this.#pages.set(index, (page = { newest: this.#empty, before: this.#empty, held: [] }));
    if (tick <= page.newest.tick) return true;
    if (!this.codebooks.serves(place, packetTick)) return false;
    const pairs = this.codebooks.at(place);
    if (newerTick !== NO_TICK && newerTick !== page.newest.tick) return this.#hold(page, { tick, newerTick, pairs, bunch, packetTick });
    this.#decode(page, reader, bunch, pairs);
    if (page.held.length > 0) this.#release(page);
    return true;
  }

  /** Reports a slot's newest row again, for an actor that has just come to the background. @param {number} slot */
  repeat(slot) {
    const page = this.#pages.get(Math.floor(slot / SLOTS));
    if (page) this.#report(page.newest, slot);
  }

  /** @param {Version} version @param {number} slot */
  #report(version, slot) {
    const i = slot % SLOTS;
    if (version.generations[i] !== 0) this.#onRow(slot, version.generations[i], version.tick, version.fields, i * this.codec.stride);
  }

  /** @param {Page} page @param {Held} delta @returns whether there was room */
  #hold({ held }, delta) {
    if (held.some((other) => other.tick === delta.tick)) return true;
    if (held.length === MAX_HELD || this.#heldBytes >= MAX_HELD_BYTES) return false;
    held.push({ ...delta, bunch: new Uint8Array(delta.bunch) });
    this.#heldBytes += delta.bunch.length;
    return true;
  }

  /** Decodes each held delta whose baseline has arrived, and drops each that a keyframe has superseded. @param {Page} page */
  #release(page) {
    const isDue = (/** @type {Held} */ { tick, newerTick }) => tick <= page.newest.tick || newerTick === page.newest.tick;
    for (let i; (i = page.held.findIndex(isDue)) >= 0; ) {
      const [{ tick, pairs, bunch, packetTick }] = page.held.splice(i, 1);
      this.#heldBytes -= bunch.length;
      if (tick <= page.newest.tick) continue;
      const reader = new BitReader(bunch);
      this.#header.read(reader, packetTick);
      this.#decode(page, reader, bunch, pairs);
    }
  }

  /**
   * Decodes the version whose header has just been read.
   * @param {Page} page @param {BitReader} reader @param {Uint8Array} bunch @param {PairReader | null} pairs
   */
  #decode(page, reader, bunch, pairs) {
    const { page: index, tick, newerTick, olderTick } = this.#header;
    if (olderTick !== NO_TICK && olderTick !== page.before.tick) {
      throw new Malformed('a page names an older baseline that is not the version before its newer one');
    }
    const newer = newerTick === NO_TICK ? this.#empty : page.newest;
    const version = this.#spare;
    version.tick = tick;
    pairs?.beginPage(bunch);
    this.#readOccupants(reader, version, newer);
    this.#readRows(reader, version, newer, olderTick === NO_TICK ? this.#empty : page.before, pairs);
    this.#spare = page.before === this.#empty ? new Version(this.codec.stride) : page.before;
    page.before = page.newest;
    page.newest = version;
    for (let i = 0; i < SLOTS; i++) this.#report(version, index * SLOTS + i);
  }

  /** @param {BitReader} reader @param {Version} version @param {Version} newer */
  #readOccupants(reader, version, newer) {
    version.generations.set(newer.generations);
    version.types.set(newer.types);
    for (let left = below(reader.golomb(0), SLOTS + 1, "a page's count of new occupants"), i = 0, type = 0; left > 0; left--, i++) {
      i += below(reader.golomb(0), SLOTS - i, 'the gap to a slot in a page');
      version.generations[i] = reader.golomb(1);
      if (version.generations[i] === 0) continue;
      type = below(type + reader.signed(0), this.#description.types.length, 'a type');
      version.types[i] = type;
    }
  }

  /** @param {BitReader} reader @param {Version} version @param {Version} newer @param {Version} older @param {PairReader | null} pairs */
  #readRows(reader, version, newer, older, pairs) {
    const { codec } = this;
    const both = this.#both.set(version.tick, newer, older);
    const newerAlone = this.#newerAlone.set(version.tick, newer, newer);
    for (let i = 0; i < SLOTS; i++) {
      const generation = version.generations[i];
      if (generation === 0) continue;
      const type = this.#description.types[version.types[i]];
      const at = i * codec.stride;
      if (newer.generations[i] !== generation) codec.readAbsolute(reader, type, version.fields, at);
      else codec.readDelta(reader, type, version.fields, at, older.generations[i] === generation ? both : newerAlone, pairs);
    }
  }
}
