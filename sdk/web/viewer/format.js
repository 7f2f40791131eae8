/** @import { Actor } from '../src/index.js' */

const MAX_NAME_LENGTH = 200;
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

/** @param {string} text */
function shorten(text) {
  return text.length > MAX_NAME_LENGTH ? `${text.slice(0, MAX_NAME_LENGTH)}…` : text;
}
