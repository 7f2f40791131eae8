import { readResidual, readUnpredictedResidual } from './residual.js';

/** @typedef {import('../wire/bits.js').BitReader} BitReader */
/** @typedef {import('../wire/description.js').ActorType} ActorType */
/** @typedef {{x: number, y: number, z: number, order: number}} Origin */

/**
 * How far to extrapolate the change between two baselines, in 256ths of that change.
 * @param {number} tick
 * @param {number} newerTick
 * @param {number} olderTick
 */
function ratioOf(tick, newerTick, olderTick) {
  if (tick - newerTick >= 65536 || newerTick <= olderTick) return 0;
  const ratio = Math.trunc(((tick - newerTick) << 8) / (newerTick - olderTick));
  return ratio > 8192 ? 0 : ratio;
}

/** The earlier rows that a delta is coded against, and how far to extrapolate their motion. It is reused for each page or block. */
export class Baselines {
  /** @type {Int32Array} */
  newer = new Int32Array(0);
  older = this.newer;
  ratio = 0;
  /** The bits in the number of ticks since the newer baseline. It is the context of a delta that has no prediction. */
  span = 0;

  /**
   * If there is only one baseline, pass it as both.
   * @param {number} tick @param {{tick: number, fields: Int32Array}} newer @param {{tick: number, fields: Int32Array}} older
   */
  set(tick, newer, older) {
    this.newer = newer.fields;
    this.older = older.fields;
    this.ratio = ratioOf(tick, newer.tick, older.tick);
    this.span = Math.min(15, 32 - Math.clz32(tick - newer.tick));
    return this;
  }
}

/** Decodes one level's rows, at that level's precision, into flat arrays of fields. */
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
    /** Fields enough for any type. */
    this.stride = Math.max(0, ...description.types.map((type) => type.fieldCounts[level]));
  }

  /** @param {BitReader} reader @param {ActorType} type @param {Int32Array} out @param {number} at @param {Origin} origin */
  readAbsolute(reader, type, out, at, origin = this.#origin) {
    if (type.movementFields > 0) {
      out[at] = origin.x + reader.signed(origin.order);
      out[at + 1] = origin.y + reader.signed(origin.order);
      out[at + 2] = origin.z + reader.signed(0);
      for (let field = 3; field < type.movementFields; field++) out[at + field] = reader.bits(this.#angleBits);
    }
    const count = type.fieldCounts[this.#level];
    for (let field = type.movementFields; field < count; field++) out[at + field] = reader.bits(type.widths[field]);
  }

  /**
   * The row is at the same place in `out` as in its baselines.
   * @param {BitReader} reader
   * @param {ActorType} type
   * @param {Int32Array} out
   * @param {number} at
   * @param {Baselines} from
   * @param {import('./pairs.js').PairReader | null} pairs null without a codebook
   */
  readDelta(reader, type, out, at, from, pairs) {
    const { newer, older, ratio } = from;
    const count = type.fieldCounts[this.#level];
    const moving = type.movementFields;
    for (let i = at; i < at + count; i++) out[i] = newer[i];
    if (moving > 0) {
      if (ratio !== 0) this.#predict(out, at, this.#level === 0 ? 2 : moving, older, ratio);
      let hasMore;
      if (!pairs) hasMore = reader.bit() && this.#readPlain(reader, out, at, ratio === 0 ? 3 : 0);
      else if (ratio === 0) hasMore = readUnpredictedResidual(reader, pairs, out, at, from.span, this.#angleBits);
      else hasMore = readResidual(reader, pairs, out, at, newer, older, ratio, this.#angleBits);
      for (let field = 4; hasMore && field < moving; field++) out[at + field] += reader.signed(0);
      const mask = (1 << this.#angleBits) - 1;
      for (let field = 3; field < moving; field++) out[at + field] &= mask;
      if (!hasMore) return;
    }
    if (!reader.bit()) return;
    for (let field = moving; field < count; field++) {
      if (reader.bit()) out[at + field] = reader.bits(type.widths[field]);
    }
  }

  /** @param {Int32Array} out @param {number} at @param {number} count @param {Int32Array} older @param {number} ratio */
  #predict(out, at, count, older, ratio) {
    for (let field = 0; field < count; field++) {
      const unused = field < 3 ? 0 : 32 - this.#angleBits;
      const change = ((out[at + field] - older[at + field]) << unused) >> unused;
      out[at + field] += (Math.imul(change, ratio) + 128) >> 8;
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
