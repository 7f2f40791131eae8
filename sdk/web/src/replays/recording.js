// Reads the replay file format of docs/replays.md.
import { BitReader, textOf } from '../wire/bits.js';
import { Malformed } from '../wire/reasons.js';
import { HEADER_BYTES, Kind, MAGIC, MAX_FRAMES, MAX_INFLATED_BYTES, MAX_PROPERTIES, MAX_TRACKS, VERSION, crc32, faultOf } from './format.js';

/** Version 1 stores no jumps. In its files, a step between two frames is a jump if it is longer than this. */
const VERSION_1_JUMP_METRES = 10;

/** @typedef {boolean | number | bigint | string | import('../wire/movement.js').Point} GhostValue */

/**
 * @typedef {object} Track
 * @property {string} label
 * @property {number} firstFrame
 * @property {number} frameCount
 * @property {Int32Array[]} axes each one's values, up to its last residual
 * @property {number[]} speeds each one's step on every frame after those
 * @property {Int32Array | null} jumps the frames that it teleported to, in order, or null in a file of version 1
 * @property {Map<string, {frames: number[], values: GhostValue[]}>} properties
 */

/**
 * @typedef {object} Recording
 * @property {number} frameHz
 * @property {number} frameCount
 * @property {number} precisionMetres
 * @property {number} angleBits
 * @property {number} inflatedBytes
 * @property {Track[]} tracks
 */

/** Checks and decodes a replay file. @param {Uint8Array} file @returns {Promise<Recording>} */
export async function decodeRecording(file) {
  if (textOf(file.subarray(0, 4)) !== MAGIC) throw new Malformed('this is not a replay file');
  const header = new BitReader(file.subarray(4));
  const version = header.bits(16);
  if (version < 1 || version > VERSION) throw new Malformed(`the replay is of version ${version}, and this release reads 1 to ${VERSION}`);
  const [frameHz, frameCount, trackCount] = [header.bits(16), header.bits(32), header.bits(32)];
  const [precisionMetres, angleBits] = [header.double(), header.bits(8)];
  const [inflatedBytes, storedBytes] = [header.bits(32), header.bits(32)];
  if (file.length !== HEADER_BYTES + storedBytes + 4) throw new Malformed('the replay is not as long as its header says');
  const stored = header.bytes(storedBytes);
  if (header.bits(32) !== crc32(file.subarray(0, -4))) throw new Malformed("the replay's checksum is wrong");
  if (faultOf({ frameHz, precisionMetres, angleBits }) || frameCount > MAX_FRAMES || trackCount > MAX_TRACKS || inflatedBytes > MAX_INFLATED_BYTES) {
    throw new Malformed("the replay's header is outside the limits");
  }
  const body = new BitReader(await inflate(stored, inflatedBytes));
  const tracks = Array.from({ length: trackCount }, () => readTrack(body, frameCount, version));
  if (body.bitsLeft > 0) throw new Malformed('the replay has bytes after its last track');
  return { frameHz, frameCount, precisionMetres, angleBits, inflatedBytes, tracks };
}

/**
 * Whether a track teleported between the frame before and this one. Version 1's jumps are found one at a time. A list of them could
 * fill memory, since a few bytes can describe a million long steps.
 * @param {Track} track
 * @param {number} frame
 * @param {number[]} from the pose on the frame before, which starts with x, y and z in metres
 * @param {number[]} to the pose on this frame
 */
export function isJumpTo({ jumps }, frame, from, to) {
  if (!jumps) return Math.hypot(to[0] - from[0], to[1] - from[1], to[2] - from[2]) > VERSION_1_JUMP_METRES;
  return jumps[countUpTo(jumps, frame) - 1] === frame;
}

/** How many of some frames are at or before a frame. @param {ArrayLike<number>} frames in order @param {number} frame */
export function countUpTo(frames, frame) {
  let low = 0;
  for (let high = frames.length; low < high; ) {
    const middle = (low + high) >> 1;
    if (frames[middle] <= frame) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Stops at the stated size, so that a small file cannot fill memory. @param {Uint8Array} stored @param {number} size */
async function inflate(stored, size) {
  const reader = new Blob([/** @type {BlobPart} */ (stored)]).stream().pipeThrough(new DecompressionStream('deflate')).getReader();
  const body = new Uint8Array(size);
  const next = () => reader.read().catch((cause) => Promise.reject(new Malformed("the replay's body does not inflate", { cause })));
  let length = 0;
  for (let piece = await next(); !piece.done; piece = await next()) {
    if (length + piece.value.length > size) {
      await reader.cancel();
      throw new Malformed("the replay's body is larger than its header says");
    }
    body.set(piece.value, length);
    length += piece.value.length;
  }
  if (length < size) throw new Malformed("the replay's body is smaller than its header says");
  return body;
}

/** @param {BitReader} body @param {number} framesInAll @param {number} version @returns {Track} */
function readTrack(body, framesInAll, version) {
  const label = body.string();
  const firstFrame = body.varint();
  const frameCount = body.varint() + 1;
  if (firstFrame + frameCount > framesInAll) throw new Malformed(`the track of ${label} runs past the replay's end`);
  const sections = Array.from({ length: 6 }, () => readAxis(body.blob(), frameCount));
  const jumps = version === 1 ? null : readJumps(body.blob(), frameCount);
  const properties = body.counted((index) => {
    if (index >= MAX_PROPERTIES) throw new Malformed(`the track of ${label} has over ${MAX_PROPERTIES} properties`);
    return /** @type {const} */ ([body.string(), readChanges(new BitReader(body.blob()), frameCount)]);
  });
  return {
    label, firstFrame, frameCount, jumps,
    axes: sections.map((section) => section.values),
    speeds: sections.map((section) => section.speed),
    properties: new Map(properties),
  };
}

/** Keeps no more values than there are residuals, so memory follows the file's size. @param {Uint8Array} section @param {number} frameCount */
function readAxis(section, frameCount) {
  const count = section.reduce((sum, byte) => sum + Number(byte < 128), 0);
  if (count > frameCount || section[section.length - 1] > 127) throw new Malformed('an axis does not fit its frames');
  const reader = new BitReader(section);
  const values = new Int32Array(Math.max(1, count));
  let speed = 0;
  for (let frame = 0; frame < count; frame++) {
    const zigzag = reader.varint();
    const residual = (zigzag >>> 1) ^ -(zigzag & 1);
    if (frame > 0) speed = (speed + residual) | 0;
    values[frame] = frame === 0 ? residual : values[frame - 1] + speed;
  }
  return { values, speed };
}

/** @param {Uint8Array} section @param {number} frameCount */
function readJumps(section, frameCount) {
  const reader = new BitReader(section);
  const jumps = [];
  for (let frame = 0; reader.bitsLeft > 0; ) {
    frame += 1 + reader.varint();
    if (frame >= frameCount) throw new Malformed("a jump is past its track's end");
    jumps.push(frame);
  }
  return Int32Array.from(jumps);
}

/** @param {BitReader} reader @param {number} frameCount */
function readChanges(reader, frameCount) {
  const frames = [];
  const values = [];
  for (let frame = 0; reader.bitsLeft > 0; frame++) {
    frame += reader.varint();
    if (frame >= frameCount) throw new Malformed("a change is past its track's end");
    frames.push(frame);
    values.push(readGhostValue(reader));
  }
  return { frames, values };
}

/** @param {BitReader} reader @returns {GhostValue} */
function readGhostValue(reader) {
  const kind = reader.varint();
  switch (kind) {
    case Kind.FALSE: case Kind.TRUE: return kind === Kind.TRUE;
    case Kind.WHOLE: {
      const zigzag = readLong(reader);
      const whole = (zigzag >> 1n) ^ -(zigzag & 1n);
      return Number.isSafeInteger(Number(whole)) ? Number(whole) : whole;
    }
    case Kind.DOUBLE: return readDouble(reader);
    case Kind.TEXT: return reader.string();
    case Kind.VECTOR: return Object.freeze({ x: readDouble(reader), y: readDouble(reader), z: readDouble(reader) });
    default: throw new Malformed(`value kind ${kind} is unknown`);
  }
}

/** @param {BitReader} reader */
function readLong(reader) {
  let value = 0n;
  for (let shift = 0n; shift < 70n; shift += 7n) {
    const byte = reader.bits(8);
    value |= BigInt(byte & 127) << shift;
    if (byte < 128) return BigInt.asUintN(64, value);
  }
  throw new Malformed('a number has over 64 bits');
}

const scratch = new DataView(new ArrayBuffer(8));

/** @param {BitReader} reader */
function readDouble(reader) {
  scratch.setBigUint64(0, readLong(reader), true);
  return scratch.getFloat64(0, false);
}
