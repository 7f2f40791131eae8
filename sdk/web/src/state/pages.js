import { BACKGROUND, typeAt } from '../wire/description.js';
import { Malformed } from '../wire/reasons.js';
import { Codebooks } from './codebook.js';
import { RowCodec, ratioOf } from './rows.js';

const SLOTS = 128;
const VERSIONS = 16;
const MAX_PAGES = 2 ** 20 / SLOTS;

/** @typedef {(slot: number, generation: number, tick: number, lanes: Int32Array, at: number) => void} OnRow */

class Version {
  number = -1;
  tick = -1;
  generations = new Uint32Array(SLOTS);
  types = new Uint16Array(SLOTS);

  /** @param {number} stride */
  constructor(stride) {
    this.lanes = new Int32Array(SLOTS * stride);
  }
}

/** The background: the recent versions of each page. */
export class Pages {
  codebooks = new Codebooks();
  #description;
  #onRow;
  /** @type {Map<number, {versions: (Version | undefined)[], newest: Version}>} */
  #pages = new Map();
  #empty;
  /** Decoded into, and then swapped with the version that it replaces. */
  #spare;

  /** @param {import('../wire/description.js').Description} description @param {OnRow} onRow hears the newest rows */
  constructor(description, onRow) {
    this.#description = description;
    this.#onRow = onRow;
    this.codec = new RowCodec(description, BACKGROUND);
    this.#empty = new Version(this.codec.stride);
    this.#spare = new Version(this.codec.stride);
  }

  /** @param {import('../wire/bits.js').BitReader} reader @param {number} packetTick @returns whether it could be used */
  read(reader, packetTick) {
    const index = reader.varint();
    if (index >= MAX_PAGES) throw new Malformed(`page ${index} is past the last`);
    const number = reader.bits(8);
    let page = this.#pages.get(index);
    if (!page) this.#pages.set(index, (page = { versions: Array(VERSIONS).fill(undefined), newest: this.#empty }));
    const newer = this.#baseline(page.versions, number, reader.bits(4));
    const older = this.#baseline(page.versions, number, reader.bits(4));
    if (!newer || !older) return false;
    const book = this.codebooks.select(reader, packetTick);
    if (book === undefined) return false;
    const tick = newer.tick + reader.golomb(4);
    const replaced = page.versions[number % VERSIONS];
    if (replaced && replaced.tick >= tick) return false;

    const version = this.#spare;
    version.number = number;
    version.tick = tick;
    this.#readOccupants(reader, version, newer);
    this.#readRows(reader, version, newer, older, book);
    page.versions[number % VERSIONS] = version;
    this.#spare = replaced ?? new Version(this.codec.stride);
    if (tick > page.newest.tick) {
      page.newest = version;
      for (let i = 0; i < SLOTS; i++) this.#report(version, index * SLOTS + i);
    }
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
    if (version.generations[i] !== 0) this.#onRow(slot, version.generations[i], version.tick, version.lanes, i * this.codec.stride);
  }

  /** @param {(Version | undefined)[]} versions @param {number} number @param {number} back @returns null if it has gone */
  #baseline(versions, number, back) {
    if (back === 0) return this.#empty;
    const wanted = (number - back) & 255;
    const version = versions[wanted % VERSIONS];
    return version?.number === wanted ? version : null;
  }

  /** @param {import('../wire/bits.js').BitReader} reader @param {Version} version @param {Version} newer */
  #readOccupants(reader, version, newer) {
    version.generations.set(newer.generations);
    version.types.set(newer.types);
    for (let i = -1, distance; (distance = reader.golomb(0)) !== 0; ) {
      i += distance;
      if (i >= SLOTS) throw new Malformed(`a page has slot ${i}`);
      version.generations[i] = reader.golomb(1);
      if (version.generations[i] === 0) continue;
      const type = reader.golomb(0);
      typeAt(this.#description, type);
      version.types[i] = type;
    }
  }

  /**
   * @param {import('../wire/bits.js').BitReader} reader @param {Version} version @param {Version} newer @param {Version} older
   * @param {import('./codebook.js').Codebook | null} book
   */
  #readRows(reader, version, newer, older, book) {
    const { codec } = this;
    const ratio = older === this.#empty ? 0 : ratioOf(version.tick, newer.tick, older.tick);
    for (let i = 0; i < SLOTS; i++) {
      const generation = version.generations[i];
      if (generation === 0) continue;
      const type = this.#description.types[version.types[i]];
      const at = i * codec.stride;
      if (newer.generations[i] !== generation) codec.readAbsolute(reader, type, version.lanes, at);
      else codec.readDelta(reader, type, version.lanes, at, newer.lanes, older.lanes, older.generations[i] === generation ? ratio : 0, book);
    }
  }
}
