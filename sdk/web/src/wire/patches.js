import { BitReader } from './bits.js';
import { Malformed } from './reasons.js';
import { encodeValue, isSameValue, readValue } from './values.js';

const SET = 0;
const INSERT = 1;
const REMOVE = 2;
const MAX_BYTES = 256 << 10;

/** @typedef {{removed: any[], changed: any[]}} Edit for an array, indices in the old list and in the new; for a map, keys */
/** @typedef {{list: readonly unknown[], sizes: readonly number[]}} Elements an array's, or a map's entries, with the bytes that each takes */

/** @type {Elements} */
const NONE = { list: [], sizes: [] };

/**
 * @param {BitReader} reader
 * @param {import('./shapes.js').Shape} shape
 * @param {Elements} old
 * @returns {Elements & {edit: Edit | null}} no edit if the array came whole
 */
export function readPatch(reader, { max, parts: [element] }, old = NONE) {
  /** @type {unknown[]} */
  const list = [];
  /** @type {number[]} */
  const sizes = [];
  const fixedBytes = Math.ceil(element.widths.reduce((sum, width) => sum + width, 0) / 8);
  let bytes = 0;
  const add = (/** @type {unknown} */ value, /** @type {number} */ size) => {
    if (list.length === max || (bytes += size) > MAX_BYTES) throw new Malformed('a patch overfills its array');
    sizes.push(size);
    return list.push(value) - 1;
  };
  const addNew = () => {
    const blob = element.isFixedSize ? null : reader.blob();
    return add(readValue(blob ? new BitReader(blob) : reader, element), blob?.length ?? fixedBytes);
  };
  if (reader.bit()) {
    for (let left = reader.varint(); left > 0; left--) addNew();
    return { list, sizes, edit: null };
  }
  /** @type {Edit} */
  const edit = { removed: [], changed: [] };
  let from = 0;
  const keepUpTo = (/** @type {number} */ end) => {
    for (; from < end; from++) add(old.list[from], old.sizes[from]);
  };
  while (reader.bit()) {
    const passed = reader.golomb(3);
    const kind = reader.bits(2);
    const count = reader.golomb(0) + 1;
    if (kind !== SET && kind !== INSERT && kind !== REMOVE) throw new Malformed('array edit 3 is unknown');
    if (from + passed + (kind === INSERT ? 0 : count) > old.list.length) throw new Malformed("an edit is past its array's end");
    keepUpTo(from + passed);
    for (let i = 0; i < count; i++) {
      if (kind === REMOVE) edit.removed.push(from);
      else edit.changed.push(addNew());
      if (kind !== INSERT) from++;
    }
  }
  keepUpTo(old.list.length);
  return { list, sizes, edit };
}

/** @param {import('./shapes.js').Shape} shape a collection's @param {readonly unknown[]} list @returns {Elements} */
export function measured({ parts: [element] }, list) {
  return { list, sizes: list.map((value) => encodeValue(element, value, 'an element').length) };
}

/** The keys in which two maps differ. @param {ReadonlyMap<unknown, unknown>} old @param {ReadonlyMap<unknown, unknown>} map @returns {Edit} */
export function editBetweenMaps(old, map) {
  return {
    removed: [...old.keys()].filter((key) => !map.has(key)),
    changed: [...map.keys()].filter((key) => !old.has(key) || !isSameValue(old.get(key), map.get(key))),
  };
}

/** An edit that turns one list into another, place by place. @param {readonly unknown[]} old @param {readonly unknown[]} list */
export function editBetween(old, list) {
  return {
    removed: [...old.keys()].slice(list.length),
    changed: [...list.keys()].filter((i) => i >= old.length || !isSameValue(old[i], list[i])),
  };
}
