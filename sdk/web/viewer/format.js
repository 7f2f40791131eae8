/** @import { Actor } from '../src/index.js' */

const MAX_CHARACTERS = 200;
const MAX_ELEMENTS = 8;
const WHOLE = new Intl.NumberFormat('en', { maximumFractionDigits: 0 });

/** @param {number} value */
export function whole(value) {
  return WHOLE.format(value);
}

/**
 * @param {Actor} actor
 * @param {string} name
 */
export function hasProperty(actor, name) {
  return actor.type.propertyByName.has(name);
}

/**
 * What to call an actor: its `name` property, its name in the level file, or its id.
 * @param {Actor} actor
 */
export function nameOf(actor) {
  const name = hasProperty(actor, 'name') ? actor.get('name') : '';
  return shorten((typeof name === 'string' && name) || actor.startupName || `#${actor.id}`);
}

/**
 * Any property's value as text of a bounded length.
 * @param {unknown} value
 * @returns {string}
 */
export function describe(value) {
  if (value === null || value === undefined) return 'none';
  if (typeof value === 'number') return String(Number.isInteger(value) ? value : Number(value.toPrecision(6)));
  if (typeof value !== 'object') return shorten(String(value));
  if (value instanceof Uint8Array) return `${whole(value.length)} bytes`;
  if (Array.isArray(value)) return `[${describeFirst(value, value.length, describe)}]`;
  if (value instanceof Map) return `{${describeFirst(value, value.size, ([key, each]) => `${describe(key)} → ${describe(each)}`)}}`;
  if (isActor(value)) return `${value.type.name} ${nameOf(value)}`;
  const fields = Object.entries(value).map(([key, field]) => `${key}: ${describe(field)}`);
  return shorten(`{${fields.join(', ')}}`);
}

/**
 * The first few of a collection, and how many more it has.
 * @template T
 * @param {Iterable<T>} elements
 * @param {number} count
 * @param {(element: T) => string} describeOne
 */
function describeFirst(elements, count, describeOne) {
  const texts = [];
  for (const element of elements) {
    if (texts.push(shorten(describeOne(element))) === MAX_ELEMENTS) break;
  }
  return [...texts, ...(count > MAX_ELEMENTS ? [`${whole(count - MAX_ELEMENTS)} more`] : [])].join(', ');
}

/**
 * A record's fields are never functions, so this cannot mistake one for an actor.
 * @param {object} value
 * @returns {value is Actor}
 */
function isActor(value) {
  return 'isCurrent' in value && typeof value.isCurrent === 'function';
}

/** @param {string} text */
function shorten(text) {
  return text.length > MAX_CHARACTERS ? `${text.slice(0, MAX_CHARACTERS)}…` : text;
}
