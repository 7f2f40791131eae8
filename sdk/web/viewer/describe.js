// Turns property values into text. Every digit, element and byte is kept, up to a length that the caller chooses.

/** @import { Actor, Shape } from '../src/index.js' */

import { nameOf, whole } from './format.js';

/** Characters that leave no mark, or that reorder the text around them. JSON has already escaped those below a space. */
const UNSEEN = /[\u007f-\u009f\u00ad\u200b\u2028\u2029\u2060\ufeff\p{Bidi_Control}]/gu;
const HEX = Array.from({ length: 256 }, (_, byte) => ` ${byte.toString(16).padStart(2, '0')}`);
const METRES = new Intl.NumberFormat('en', { minimumFractionDigits: 2, maximumFractionDigits: 6, useGrouping: false, signDisplay: 'negative' });
const DEGREES = new Intl.NumberFormat('en', { maximumFractionDigits: 3, useGrouping: false, signDisplay: 'negative' });

/**
 * A value as text. The work is in proportion to the text that is returned, however large a collection is.
 * @param {unknown} value as `Actor.get` gives it
 * @param {Shape} shape
 * @param {number} [maxLength]
 * @returns {{text: string, isCut: boolean}}
 */
export function describe(value, shape, maxLength = Infinity) {
  let text = '';
  for (const piece of piecesOf(value, shape)) {
    text += piece;
    if (text.length > maxLength) return { text: `${startOf(text, maxLength)}…`, isCut: true };
  }
  return { text, isCut: false };
}

/**
 * Cuts a text without leaving half of a surrogate pair.
 * @param {string} text
 * @param {number} maxLength
 */
export function startOf(text, maxLength) {
  return text.slice(0, maxLength).replace(/[\ud800-\udbff]$/, '');
}

/**
 * @param {any} value
 * @param {Shape} shape
 * @returns {Generator<string>}
 */
function* piecesOf(value, shape) {
  const { kind, names, parts } = shape;
  if (value === null) {
    yield 'none';
  } else if (kind === 'optional') {
    yield* piecesOf(value, parts[0]);
  } else if (kind === 'array') {
    yield* listOf('[', value, ']', (element) => piecesOf(element, parts[0]));
  } else if (kind === 'map') {
    const [keyShape, valueShape] = parts[0].parts;
    yield* listOf('{', value, '}', function* ([key, each]) {
      yield `${describeSingle(key, keyShape)} → `;
      yield* piecesOf(each, valueShape);
    });
  } else if (kind === 'record') {
    yield* listOf('{', names.entries(), '}', function* ([index, name]) {
      yield `${name}: `;
      yield* piecesOf(value[name], parts[index]);
    });
  } else if (kind === 'bytes') {
    yield `${whole(value.length)} ${value.length === 1 ? 'byte' : 'bytes'}${value.length ? ':' : ''}`;
    for (const byte of value) yield HEX[byte];
  } else {
    yield describeSingle(value, shape);
  }
}

/**
 * @param {string} open
 * @param {Iterable<any>} elements
 * @param {string} close
 * @param {(element: any) => Iterable<string>} piecesOfOne
 */
function* listOf(open, elements, close, piecesOfOne) {
  let separator = '';
  yield open;
  for (const element of elements) {
    yield separator;
    yield* piecesOfOne(element);
    separator = ', ';
  }
  yield close;
}

/**
 * A value that has no parts.
 * @param {any} value
 * @param {Shape} shape
 */
function describeSingle(value, { kind }) {
  switch (kind) {
    case 'float': return describeDouble(shortestFloat(value));
    case 'double': return describeDouble(value);
    // A fixed-point number has at most 10 digits of steps. What lies beyond 15 digits is the error of scaling it.
    case 'fixed': return describeDouble(Number(value.toPrecision(15)));
    case 'string': return quote(value);
    case 'actor': return describeActor(value);
    case 'component': return `${value.name || 'a component'} of ${describeActor(value.actor)}`;
    case 'movement': return describePose(value);
    default: return String(value);
  }
}

/** @param {number} value */
export function describeDouble(value) {
  return Object.is(value, -0) ? '-0' : String(value);
}

/** The decimal with the fewest digits that is still this 32-bit float: 0.1, and not 0.10000000149011612. @param {number} value */
function shortestFloat(value) {
  // A whole number keeps all its digits, since zeros in their place would read as another number.
  if (!Number.isFinite(value) || Number.isSafeInteger(value)) return value;
  for (let digits = 1; ; digits++) {
    const decimal = Number(value.toPrecision(digits));
    if (Math.fround(decimal) === Math.fround(value)) return decimal;
  }
}

/** Every string is shown in quotes, so that none can be taken for a number or for the page's own words. @param {string} text */
export function quote(text) {
  return JSON.stringify(text).replace(UNSEEN, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** @param {Actor} actor */
function describeActor(actor) {
  return `${actor.type.name} ${nameOf(actor)}`;
}

/** @param {Record<string, number>} pose */
function describePose({ x, y, z, yaw, pitch, roll }) {
  const angles = pitch || roll ? [yaw, pitch, roll] : [yaw];
  return `${[x, y, z].map(METRES.format).join(', ')}\n${angles.map((angle) => `${DEGREES.format(angle)}°`).join(', ')}`;
}
