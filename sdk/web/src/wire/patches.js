import { Malformed } from './reasons.js';
import { isSameValue, readElement, readValue } from './values.js';

const SET = 0;
const INSERT = 1;
const REMOVE = 2;

/** @typedef {{removed: number[], changed: number[]}} Edit indices in the old list, and in the new */

/**
 * @param {import('./bits.js').BitReader} reader
 * @param {import('./shapes.js').Shape} shape
 * @param {readonly unknown[]} old
 * @returns {{list: readonly unknown[], edit: Edit | null}} no edit if the array came whole
 */
export function readPatch(reader, shape, old) {
  if (reader.bit()) return { list: readValue(reader, shape), edit: null };
  const list = [];
  /** @type {Edit} */
  const edit = { removed: [], changed: [] };
  let from = 0;
  while (reader.bit()) {
    const passed = reader.golomb(3);
    const kind = reader.bits(2);
    const count = reader.golomb(0) + 1;
    if (kind !== SET && kind !== INSERT && kind !== REMOVE) throw new Malformed('array edit 3 is unknown');
    if (from + passed + (kind === INSERT ? 0 : count) > old.length) throw new Malformed("an edit is past its array's end");
    if (kind !== REMOVE && list.length + passed + count > shape.max) throw new Malformed('an edit overfills its array');
    for (let i = 0; i < passed; i++) list.push(old[from++]);
    for (let i = 0; i < count; i++) {
      if (kind === REMOVE) edit.removed.push(from);
      else edit.changed.push(list.push(readElement(reader, shape)) - 1);
      if (kind !== INSERT) from++;
    }
  }
  while (from < old.length) list.push(old[from++]);
  if (list.length > shape.max) throw new Malformed('an edit overfills its array');
  return { list: Object.freeze(list), edit };
}

/** An edit that turns one list into another, place by place. @param {readonly unknown[]} old @param {readonly unknown[]} list */
export function editBetween(old, list) {
  return {
    removed: [...old.keys()].slice(list.length),
    changed: [...list.keys()].filter((i) => i >= old.length || !isSameValue(old[i], list[i])),
  };
}
