import { readCourse } from './course.js';

/** @typedef {import('../wire/bits.js').BitReader} BitReader */
/** @typedef {import('../wire/description.js').ActorType} ActorType */
/** @typedef {{x: number, y: number, z: number, order: number}} Origin */

/**
 * How far to carry on the change between two baselines, in 256ths.
 * @param {number} tick
 * @param {number} newerTick
 * @param {number} olderTick
 */
export function ratioOf(tick, newerTick, olderTick) {
  if (tick - newerTick >= 65536 || newerTick <= olderTick) return 0;
  const ratio = Math.trunc(((tick - newerTick) << 8) / (newerTick - olderTick));
  return ratio > 8192 ? 0 : ratio;
}

/** Decodes one level's rows, at that level's precision, into flat arrays of lanes. */
export class RowCodec {
  #level;
  #angleBits;
  #origin;

  /** @param {import('../wire/description.js').Description} description @param {number} level */
  constructor(description, level) {
    const { angleBits, droppedBits } = description.levels[level];
    this.#level = level;
    this.#angleBits = angleBits;
    this.#origin = { x: 0, y: 0, z: 0, order: Math.max(0, 14 - droppedBits) };
    /** Lanes enough for any type. */
    this.stride = Math.max(0, ...description.types.map((type) => type.laneCounts[level]));
  }

  /** @param {BitReader} reader @param {ActorType} type @param {Int32Array} out @param {number} at @param {Origin} origin */
  readAbsolute(reader, type, out, at, origin = this.#origin) {
    if (type.movementLanes > 0) {
      out[at] = origin.x + reader.signed(origin.order);
      out[at + 1] = origin.y + reader.signed(origin.order);
      out[at + 2] = origin.z + reader.signed(0);
      for (let lane = 3; lane < type.movementLanes; lane++) out[at + lane] = reader.bits(this.#angleBits);
    }
    const count = type.laneCounts[this.#level];
    for (let lane = type.movementLanes; lane < count; lane++) out[at + lane] = reader.bits(type.widths[lane]);
  }

  /**
   * The row is at the same place in all three arrays. With a ratio of 0, `older` and `book` are not read.
   * @param {BitReader} reader
   * @param {ActorType} type
   * @param {Int32Array} out
   * @param {number} at
   * @param {Int32Array} newer
   * @param {Int32Array} older
   * @param {number} ratio
   * @param {import('./codebook.js').Codebook | null} book
   */
  readDelta(reader, type, out, at, newer, older, ratio, book) {
    const count = type.laneCounts[this.#level];
    const moving = type.movementLanes;
    for (let i = at; i < at + count; i++) out[i] = newer[i];
    if (moving > 0) {
      if (ratio !== 0) this.#predict(out, at, this.#level === 0 ? 2 : moving, older, ratio);
      const hasMore = book && ratio !== 0
        ? readCourse(reader, book, out, at, newer, older, ratio, this.#angleBits)
        : reader.bit() && this.#readPlain(reader, out, at, ratio === 0 ? 3 : 0);
      for (let lane = 4; hasMore && lane < moving; lane++) out[at + lane] += reader.signed(0);
      const mask = (1 << this.#angleBits) - 1;
      for (let lane = 3; lane < moving; lane++) out[at + lane] &= mask;
      if (!hasMore) return;
    }
    if (!reader.bit()) return;
    for (let lane = moving; lane < count; lane++) {
      if (reader.bit()) out[at + lane] = reader.bits(type.widths[lane]);
    }
  }

  /** @param {Int32Array} out @param {number} at @param {number} count @param {Int32Array} older @param {number} ratio */
  #predict(out, at, count, older, ratio) {
    for (let lane = 0; lane < count; lane++) {
      const unused = lane < 3 ? 0 : 32 - this.#angleBits;
      const change = ((out[at + lane] - older[at + lane]) << unused) >> unused;
      out[at + lane] += (Math.imul(change, ratio) + 128) >> 8;
    }
  }

  /**
   * @param {BitReader} reader @param {Int32Array} out @param {number} at @param {number} order
   * @returns whether the other angles and the properties' bit follow
   */
  #readPlain(reader, out, at, order) {
    out[at] += reader.signed(order);
    out[at + 1] += reader.signed(order);
    out[at + 3] += reader.signed(0);
    if (!reader.bit()) return false;
    out[at + 2] += reader.signed(1);
    return true;
  }
}
