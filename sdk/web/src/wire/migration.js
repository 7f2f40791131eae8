// When the server is upgraded, the values that a client holds or has yet to deliver move from the old build's shapes to the new one's.
import { BitReader } from './bits.js';
import { collectionOf, elementsOf, emptyValue, encodeValue, readValue } from './values.js';

/** @typedef {import('./shapes.js').Shape} Shape */

/**
 * A decoded value in another shape, by the rules for patches.
 * @param {Shape} from @param {Shape} to @param {unknown} value
 * @returns {any} undefined if the new shape cannot hold it
 */
export function migrate(from, to, value) {
  try {
    // Encoding checks every range and limit.
    return readValue(new BitReader(encodeValue(to, convert(from, to, value), 'a value')), to);
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

/** Whether a value has the same bits, and the same meaning, in both. @param {Shape} a @param {Shape} b @returns {boolean} */
export function isSameShape(a, b) {
  return a.kind === b.kind && a.min === b.min && a.max === b.max && a.step === b.step
    && a.names.length === b.names.length && a.names.every((name, i) => name === b.names[i])
    && a.parts.every((part, i) => isSameShape(part, b.parts[i]));
}

/** @param {Shape} from @param {Shape} to @param {any} value @returns {unknown} */
function convert(from, to, value) {
  if (from.kind !== to.kind || from.step !== to.step || to.kind === 'movement') throw new RangeError(`${from.kind} cannot become ${to.kind}`);
  switch (to.kind) {
    case 'enum':
      if (to.names.includes(value)) return value;
      if (to.fallback === null) throw new RangeError(`nothing stands in for ${value}`);
      return to.fallback;
    case 'optional': return value === null ? null : convert(from.parts[0], to.parts[0], value);
    case 'record': return Object.fromEntries(to.names.map((name, i) => {
      const source = from.names.indexOf(name);
      return [name, source < 0 ? standIn(to, i) : convert(from.parts[source], to.parts[i], value[name])];
    }));
    case 'array': case 'map': {
      const key = to.kind === 'map' ? to.parts[0].parts[0] : null;
      const kept = elementsOf(value).filter((entry) => key?.kind !== 'enum' || key.fallback === null || key.names.includes(entry.key));
      return collectionOf(to, kept.map((element) => convert(from.parts[0], to.parts[0], element)));
    }
    default: return value;
  }
}

/** The value of a component that the old record lacks. @param {Shape} record @param {number} index */
function standIn({ fallback, names, parts }, index) {
  if (fallback !== null) return fallback[names[index]];
  if (['optional', 'actor', 'component'].includes(parts[index].kind)) return emptyValue(parts[index]);
  throw new RangeError(`nothing stands in for ${names[index]}`);
}
