// What the reader and the writer of replay files share. docs/replays.md has the format.

export const MAGIC = 'THRP';
export const VERSION = 2;
export const HEADER_BYTES = 33;
export const MAX_TRACKS = 65536;
export const MAX_PROPERTIES = 64;
export const MAX_FRAMES = 2 ** 20;
export const MAX_INFLATED_BYTES = 64 << 20;

/** Seconds times the frame rate may fall just short of a whole frame. */
export const FRAME_TOLERANCE = 1e-6;

export const Kind = Object.freeze({ FALSE: 0, TRUE: 1, WHOLE: 2, DOUBLE: 3, TEXT: 4, VECTOR: 5 });

/** @typedef {{frameHz: number, precisionMetres: number, angleBits: number}} Format */

/** What is wrong with a format, or null. @param {Format} format */
export function faultOf({ frameHz, precisionMetres, angleBits }) {
  if (!(Number.isInteger(frameHz) && frameHz >= 1 && frameHz <= 240)) return `frameHz is ${frameHz}; use a whole number from 1 to 240`;
  if (!(precisionMetres >= 0.0001 && precisionMetres <= 100)) return `precisionMetres is ${precisionMetres}; use 0.0001 to 100`;
  if (!(Number.isInteger(angleBits) && angleBits >= 1 && angleBits <= 16)) return `angleBits is ${angleBits}; use a whole number from 1 to 16`;
  return null;
}

const CRC_TABLE = new Int32Array(256).map((_, byte) => {
  let crc = byte;
  for (let bit = 0; bit < 8; bit++) crc = crc & 1 ? 0xedb88320 ^ (crc >>> 1) : crc >>> 1;
  return crc;
});

/** @param {Uint8Array} bytes */
export function crc32(bytes) {
  let crc = -1;
  for (let i = 0; i < bytes.length; i++) crc = CRC_TABLE[(crc ^ bytes[i]) & 255] ^ (crc >>> 8);
  return ~crc >>> 0;
}
