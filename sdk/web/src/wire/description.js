import { BitReader } from './bits.js';
import { Malformed } from './reasons.js';
import { readShape } from './shapes.js';

export const BACKGROUND = 0;
export const MIDGROUND = 1;
export const FOREGROUND = 2;

const [PRIVATE, DRIVEN] = [1, 2];
const CONDITIONS = /** @type {const} */ (['always', 'owner-only', 'skip-owner', 'initial-only', 'group']);
const RPC_KINDS = /** @type {const} */ ([
  'server', 'client', 'multicast', 'multicast-to-everyone', 'multicast-to-midground', 'multicast-to-group',
]);
const CALLERS = /** @type {const} */ (['none', 'authority', 'authority-or-owner', 'any']);

/** @typedef {import('./shapes.js').Shape} Shape */

/**
 * @typedef {object} Property
 * @property {string} name
 * @property {number} index
 * @property {Shape} shape
 * @property {number} level the lowest that gets it
 * @property {boolean} hasClientAuthority
 * @property {typeof CONDITIONS[number]} condition
 * @property {'row' | 'blob' | 'array'} storage
 * @property {number} field its first in the row, or -1
 */

/**
 * @typedef {object} Rpc
 * @property {string} name
 * @property {number} index
 * @property {typeof RPC_KINDS[number]} kind
 * @property {Shape} shape
 * @property {typeof CALLERS[number]} callers which clients may call it
 * @property {boolean} isReliable
 */

/**
 * @typedef {object} ActorType
 * @property {string} name
 * @property {number} minimumLevel
 * @property {boolean} isPrivate
 * @property {Property[]} properties
 * @property {Rpc[]} rpcs
 * @property {Shape | null} driveInput the shape of its drive's input, if it has a drive
 * @property {Map<string, Property>} propertyByName
 * @property {Property | null} movement
 * @property {Property | null} parent names what it rides on, if it can ride
 * @property {Property | null} teleports counts its teleports
 * @property {Property[]} preciseAngles repeat its angles at full precision, if it declares them
 * @property {Property[]} blobs
 * @property {Property[]} arrays
 * @property {number} movementFields
 * @property {number[]} widths of each field
 * @property {number[]} fieldCounts how many fields each level carries
 */

/**
 * @typedef {object} Level
 * @property {number} places
 * @property {number} rateHz
 * @property {number} precisionCm
 * @property {number} angleBits
 * @property {number} droppedBits of a position, against the foreground
 */

/**
 * @typedef {object} Description
 * @property {number} tickHz
 * @property {Level[]} levels background first
 * @property {number} unitsPerMetre of a position
 * @property {number} rankingHz
 * @property {number} budgetKbps
 * @property {number} chunkBytes
 * @property {number} chunksPerTick
 * @property {number} cacheMiB
 * @property {ActorType[]} types
 */

/** @param {Uint8Array} bytes @returns {Description} */
export function readDescription(bytes) {
  const reader = new BitReader(bytes);
  const tickHz = reader.varint();
  const levels = [readLevel(reader), readLevel(reader), readLevel(reader)].reverse();
  if (tickHz < 1) throw new Malformed('the tick rate is 0');
  const finestCm = levels[FOREGROUND].precisionCm;
  for (const level of levels) level.droppedBits = Math.round(Math.log2(level.precisionCm / finestCm));
  return {
    tickHz,
    levels,
    unitsPerMetre: 100 / finestCm,
    rankingHz: reader.varint(),
    budgetKbps: reader.varint(),
    chunkBytes: reader.varint(),
    chunksPerTick: reader.varint(),
    cacheMiB: reader.varint(),
    types: reader.counted(() => readType(reader)),
  };
}

/** @param {Description} description @param {number} index */
export function typeAt(description, index) {
  return pick(description.types, index, 'actor type');
}

/**
 * @template T
 * @param {readonly T[]} items
 * @param {number} index from the wire
 * @param {string} what
 */
export function pick(items, index, what) {
  if (index >= items.length) throw new Malformed(`${what} ${index} is unknown`);
  return items[index];
}

/** @param {BitReader} reader @returns {Level} */
function readLevel(reader) {
  const places = reader.varint();
  const rateHz = reader.varint();
  const precisionCm = reader.double();
  const angleBits = reader.varint();
  if (rateHz < 1 || !(precisionCm > 0) || angleBits > 16) {
    throw new Malformed(`a level has ${rateHz} Hz, ${precisionCm} cm and ${angleBits} bits an angle`);
  }
  return { places, rateHz, precisionCm, angleBits, droppedBits: 0 };
}

/** @param {BitReader} reader @returns {ActorType} */
function readType(reader) {
  const name = reader.string();
  const minimumLevel = reader.bits(8);
  const flags = reader.bits(8);
  const properties = reader.counted((index) => readProperty(reader, index));
  const rpcs = reader.counted((index) => ({
    name: reader.string(),
    index,
    kind: pick(RPC_KINDS, reader.bits(8), 'RPC kind'),
    shape: readShape(reader),
    callers: pick(CALLERS, reader.bits(8), 'caller rule'),
    isReliable: reader.bits(8) !== 0,
  }));
  return {
    name, minimumLevel, properties, rpcs,
    isPrivate: (flags & PRIVATE) !== 0,
    driveInput: flags & DRIVEN ? readShape(reader) : null,
    propertyByName: new Map(properties.map((property) => [property.name, property])),
    blobs: properties.filter((property) => property.storage === 'blob'),
    arrays: properties.filter((property) => property.storage === 'array'),
    ...layOutRow(properties),
  };
}

/** @param {BitReader} reader @param {number} index @returns {Property} */
function readProperty(reader, index) {
  const name = reader.string();
  const shape = readShape(reader);
  const level = pick([BACKGROUND, MIDGROUND, FOREGROUND], reader.bits(2), 'level');
  const hasClientAuthority = reader.bits(6) !== 0;
  const condition = pick(CONDITIONS, reader.bits(8), 'condition');
  const isBlob = condition !== 'always' || shape.holdsBytes;
  const storage = shape.kind === 'array' ? 'array' : isBlob ? 'blob' : 'row';
  return { name, index, shape, level, hasClientAuthority, condition, storage, field: -1 };
}

/** Gives each property of the row its field. @param {Property[]} properties */
function layOutRow(properties) {
  /** @type {number[]} */
  const widths = [];
  const place = (/** @type {Property} */ property) => {
    property.field = widths.length;
    widths.push(...property.shape.widths);
  };
  const inRow = properties.filter((property) => property.storage === 'row');
  const movement = inRow.find((property) => property.shape.kind === 'movement') ?? null;
  if (movement) place(movement);
  const movementFields = widths.length;
  const fieldCounts = [BACKGROUND, MIDGROUND, FOREGROUND].map((level) => {
    inRow.filter((property) => property !== movement && property.level === level).forEach(place);
    return widths.length;
  });
  const [parent, teleports] = ['movement.parent', 'movement.teleports'].map((name) => (movement && inRow.find((property) => property.name === name)) ?? null);
  const preciseAngles = ['yaw', 'pitch', 'roll'].slice(0, Math.max(0, movementFields - 3)).flatMap((angle) => inRow.filter(({ name }) => name === `movement.${angle}`));
  return { movement, parent, teleports, preciseAngles, movementFields, widths, fieldCounts };
}
