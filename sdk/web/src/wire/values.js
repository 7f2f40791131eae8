// Values other than movement. A decoded value is frozen, and holds each reference as a Reference, since its actor may
// come and go while the value stays the same.
import { BitReader, BitWriter, textOf, utf8 } from './bits.js';
import { pick } from './description.js';
import { Malformed } from './reasons.js';

/** @typedef {import('./shapes.js').Shape} Shape */
/** @typedef {{slot: number, generation: number, nameHash: number}} Reference */
/** @typedef {Pick<BitReader, 'bits' | 'blob' | 'varint'>} Source */

const scratch = new DataView(new ArrayBuffer(8));

/** @param {string} name a component's */
export function hashOfName(name) {
  let hash = 0;
  for (let i = 0; i < name.length; i++) hash = (Math.imul(31, hash) + name.charCodeAt(i)) >>> 0;
  return hash;
}

/** @param {Source} source @param {Shape} shape @returns {any} */
export function readValue(source, shape) {
  switch (shape.kind) {
    case 'boolean': return source.bits(1) === 1;
    case 'int': return source.bits(shape.widths[0]) + shape.min;
    // Dividing gives 0.3 for three tenths, where multiplying gives 0.30000000000000004.
    case 'fixed': return (source.bits(shape.widths[0]) + shape.min) / (1 / shape.step);
    case 'enum': return pick(shape.names, source.bits(shape.widths[0]), 'enum constant');
    case 'float':
      scratch.setUint32(0, source.bits(32), true);
      return scratch.getFloat32(0, true);
    case 'long': case 'double':
      scratch.setUint32(0, source.bits(32), true);
      scratch.setUint32(4, source.bits(32), true);
      return shape.kind === 'long' ? scratch.getBigInt64(0, true) : scratch.getFloat64(0, true);
    case 'string': case 'bytes': {
      const bytes = source.blob();
      if (bytes.length > shape.max) throw new Malformed(`a value has ${bytes.length} bytes, of at most ${shape.max}`);
      return shape.kind === 'string' ? textOf(bytes) : bytes.slice();
    }
    case 'record':
      return recordOf(shape, (part) => readValue(source, part));
    case 'actor': case 'component':
      return { slot: source.bits(21), generation: source.bits(32), nameHash: shape.kind === 'actor' ? 0 : source.bits(32) };
    case 'array': {
      const length = source.varint();
      if (length > shape.max) throw new Malformed(`an array has ${length} elements, of at most ${shape.max}`);
      return Object.freeze(Array.from({ length }, () => readElement(source, shape)));
    }
    default: throw new Malformed('a movement is inside another value');
  }
}

/** @param {Source} source @param {Shape} array */
export function readElement(source, array) {
  return readValue(array.holdsBytes ? new BitReader(source.blob()) : source, array.parts[0]);
}

/** A value of the row. @param {Int32Array} fields @param {number} first @param {Shape} shape */
export function readFromFields(fields, first, shape) {
  let field = first;
  return readValue(/** @type {Source} */ (/** @type {unknown} */ ({ bits: () => fields[field++] >>> 0 })), shape);
}

/** What a property reads as before it has been sent: zero, or the nearest to it. @param {Shape} shape @returns {any} */
export function emptyValue(shape) {
  switch (shape.kind) {
    case 'boolean': return false;
    case 'int': case 'fixed': return Math.min(Math.max(0, shape.min), shape.max) * shape.step;
    case 'enum': return shape.names[0];
    case 'long': return 0n;
    case 'string': return '';
    case 'bytes': return new Uint8Array(0);
    case 'record': return recordOf(shape, emptyValue);
    case 'actor': case 'component': return { slot: 0, generation: 0, nameHash: 0 };
    case 'array': return Object.freeze([]);
    default: return 0;
  }
}

/**
 * Checks a game's value and encodes it.
 * @param {Shape} shape
 * @param {unknown} value
 * @param {string} name for the message of a TypeError or RangeError
 */
export function encodeValue(shape, value, name) {
  const writer = new BitWriter();
  writeValue(writer, shape, value, name);
  return writer.finish();
}

/** @param {BitWriter} writer @param {Shape} shape @param {any} value @param {string} name @returns {unknown} */
export function writeValue(writer, shape, value, name) {
  /** @param {boolean} isRight @param {string} wanted */
  const expect = (isRight, wanted, Failure = TypeError) => {
    if (!isRight) throw new Failure(`${name} is ${(typeof value === 'string' ? JSON.stringify(value) : String(value)).slice(0, 40)}; use ${wanted}`);
  };
  switch (shape.kind) {
    case 'boolean':
      expect(typeof value === 'boolean', 'true or false');
      return writer.bit(value);
    case 'int': case 'fixed': {
      if (shape.kind === 'int') expect(Number.isInteger(value), 'a whole number');
      expect(Number.isFinite(value), 'a finite number');
      const steps = Math.round(value / shape.step);
      expect(steps >= shape.min && steps <= shape.max, `${shape.min * shape.step} to ${shape.max * shape.step}`, RangeError);
      return writer.bits(steps - shape.min, shape.widths[0]);
    }
    case 'enum':
      expect(shape.names.includes(value), `one of ${shape.names.join(', ')}`, RangeError);
      return writer.bits(shape.names.indexOf(value), shape.widths[0]);
    case 'float':
      expect(typeof value === 'number' && Number.isFinite(Math.fround(value)), 'a finite 32-bit float');
      scratch.setFloat32(0, value, true);
      return writer.bits(scratch.getUint32(0, true), 32);
    case 'double':
      expect(Number.isFinite(value), 'a finite number');
      return writer.double(value);
    case 'long': {
      expect(typeof value === 'bigint' || Number.isSafeInteger(value), 'a bigint');
      const long = BigInt(value);
      expect(BigInt.asIntN(64, long) === long, 'a signed 64-bit number', RangeError);
      return writer.bits(Number(long & 0xffffffffn), 32).bits(Number(long >> 32n), 32);
    }
    case 'string': case 'bytes': {
      if (shape.kind === 'string') expect(typeof value === 'string', 'a string');
      else expect(value instanceof Uint8Array, 'a Uint8Array');
      const bytes = shape.kind === 'string' ? utf8(value) : value;
      expect(bytes.length <= shape.max, `at most ${shape.max} bytes`, RangeError);
      return writer.blob(bytes);
    }
    case 'record':
      expect(shape.names.length === 0 || (typeof value === 'object' && value !== null), `{${shape.names.join(', ')}}`);
      return shape.names.forEach((part, i) => writeValue(writer, shape.parts[i], value[part], `${name}.${part}`));
    case 'actor':
      expect(value === null || Number.isInteger(value?.generation), 'an actor or null');
      return writer.bits(value?.slot ?? 0, 21).bits(value?.generation ?? 0, 32);
    case 'component': {
      const isNamed = Number.isInteger(value?.actor?.generation) && typeof value.name === 'string';
      expect(value === null || isNamed || Number.isInteger(value?.nameHash), '{actor, name} or null');
      const actor = isNamed ? value.actor : value;
      writer.bits(actor?.slot ?? 0, 21).bits(actor?.generation ?? 0, 32);
      return writer.bits(isNamed ? hashOfName(value.name) : (value?.nameHash ?? 0), 32);
    }
    case 'array':
      expect(Array.isArray(value), 'an array');
      expect(value.length <= shape.max, `at most ${shape.max} elements`, RangeError);
      writer.varint(value.length);
      for (let i = 0; i < value.length; i++) {
        if (shape.holdsBytes) writer.blob(encodeValue(shape.parts[0], value[i], `${name}[${i}]`));
        else writeValue(writer, shape.parts[0], value[i], `${name}[${i}]`);
      }
      return writer;
    default: throw new TypeError(`${name} is a movement inside another value`);
  }
}

/**
 * A copy of a decoded value with each reference replaced.
 * @param {Shape} shape
 * @param {any} value
 * @param {(reference: Reference, shape: Shape) => unknown} replace
 * @returns {any}
 */
export function mapReferences(shape, value, replace) {
  if (!shape.holdsReference) return value;
  if (shape.kind === 'record') return recordOf(shape, (part, name) => mapReferences(part, value[name], replace));
  if (shape.kind !== 'array') return replace(value, shape);
  return Object.freeze(value.map((/** @type {unknown} */ element) => mapReferences(shape.parts[0], element, replace)));
}

/** Whether two decoded values of one shape are equal. @param {any} a @param {any} b @returns {boolean} */
export function isSameValue(a, b) {
  if (a === b || !a || !b || typeof a !== 'object') return Object.is(a, b);
  if (Array.isArray(a) || a instanceof Uint8Array) {
    return a.length === b.length && a.every((element, i) => isSameValue(element, b[i]));
  }
  return Object.keys(a).every((key) => isSameValue(a[key], b[key]));
}

/** @param {Shape} shape @param {(part: Shape, name: string) => unknown} valueOf */
function recordOf(shape, valueOf) {
  return Object.freeze(Object.fromEntries(shape.names.map((name, i) => [name, valueOf(shape.parts[i], name)])));
}
