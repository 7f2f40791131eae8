import { Malformed } from './reasons.js';

const KINDS = /** @type {const} */ ([
  'movement', 'boolean', 'int', 'long', 'float', 'double', 'enum',
  'string', 'bytes', 'record', 'fixed', 'actor', 'component', 'array',
]);
const MAX_DEPTH = 32;

/**
 * The type of a property or of an RPC's argument.
 * @typedef {object} Shape
 * @property {typeof KINDS[number]} kind
 * @property {number} min
 * @property {number} max
 * @property {number} step of a fixed-point number
 * @property {string[]} names an enum's constants, or a record's components
 * @property {Shape[]} parts a record's components, or an array's element
 * @property {boolean} holdsBytes whether a string or bytes is anywhere in it
 * @property {boolean} holdsReference
 * @property {number[]} widths the bits of each of its numbers
 */

/**
 * @param {import('./bits.js').BitReader} reader
 * @returns {Shape}
 */
export function readShape(reader, depth = 0) {
  const code = reader.bits(8);
  const kind = KINDS[code];
  if (!kind) throw new Malformed(`shape kind ${code} is unknown`);
  if (depth > MAX_DEPTH) throw new Malformed('a shape is nested too deeply');
  const min = reader.varint() | 0;
  const max = reader.varint() | 0;
  if (kind === 'movement' && (max < 0 || max > 3)) throw new Malformed(`a movement has ${max} angles`);
  const step = kind === 'fixed' ? reader.double() : 1;
  const names = reader.counted(() => reader.string());
  const partCount = kind === 'record' ? names.length : Number(kind === 'array');
  const parts = Array.from({ length: partCount }, () => readShape(reader, depth + 1));
  return {
    kind, min, max, step, names, parts,
    holdsBytes: kind === 'string' || kind === 'bytes' || parts.some((part) => part.holdsBytes),
    holdsReference: kind === 'actor' || kind === 'component' || parts.some((part) => part.holdsReference),
    widths: widthsOf({ kind, min, max, names, parts }),
  };
}

/** @param {Pick<Shape, 'kind' | 'min' | 'max' | 'names' | 'parts'>} shape @returns {number[]} */
function widthsOf({ kind, min, max, names, parts }) {
  switch (kind) {
    case 'movement': return [32, 32, 32, ...Array(max).fill(16)];
    case 'boolean': return [1];
    case 'int': case 'fixed': return [32 - Math.clz32(max - min)];
    case 'enum': return [32 - Math.clz32(names.length - 1)];
    case 'float': return [32];
    case 'long': case 'double': return [32, 32];
    case 'actor': return [21, 32];
    case 'component': return [21, 32, 32];
    case 'record': return parts.flatMap((part) => part.widths);
    default: return [];
  }
}
