// Writes the replay file format of docs/replays.md.
import { BitWriter, utf8 } from '../wire/bits.js';
import { Kind, MAGIC, MAX_INFLATED_BYTES, VERSION, crc32 } from './format.js';

/** @typedef {import('./recording.js').GhostValue} GhostValue */
/** @typedef {{frame: number, value: GhostValue}} Change a property's value from a frame on */

/**
 * @typedef {object} TrackData
 * @property {string} label
 * @property {number} firstFrame
 * @property {Int32Array} samples the six axes of one frame, and then of the next
 * @property {number[]} jumps the frames that it teleported to, in order, counted from the track's first
 * @property {[string, Change[]][]} properties whose frames count from the track's first
 */

/**
 * @param {import('./format.js').Format} format
 * @param {number} frameCount
 * @param {TrackData[]} tracks
 * @returns {Promise<Uint8Array>}
 */
export async function encodeRecording({ frameHz, precisionMetres, angleBits }, frameCount, tracks) {
  const body = new BitWriter();
  for (const track of tracks) {
    writeTrack(body, track);
    if (body.length > MAX_INFLATED_BYTES) throw new RangeError('the recording is over 64 MiB uncompressed; record less');
  }
  const deflating = new Blob([body.finish()]).stream().pipeThrough(new CompressionStream('deflate'));
  const stored = new Uint8Array(await new Response(deflating).arrayBuffer());
  const file = new BitWriter().bytes(utf8(MAGIC)).bits(VERSION, 16);
  file.bits(frameHz, 16).bits(frameCount, 32).bits(tracks.length, 32).double(precisionMetres).bits(angleBits, 8);
  file.bits(body.length, 32).bits(stored.length, 32).bytes(stored);
  return file.bits(crc32(file.finish()), 32).finish();
}

/** @param {BitWriter} body @param {TrackData} track */
function writeTrack(body, { label, firstFrame, samples, jumps, properties }) {
  body.blob(utf8(label)).varint(firstFrame).varint(samples.length / 6 - 1);
  for (let axis = 0; axis < 6; axis++) body.blob(residualsOf(samples, axis));
  const gaps = new BitWriter();
  jumps.forEach((frame, index) => gaps.varint(frame - (jumps[index - 1] ?? 0) - 1));
  body.blob(gaps.finish()).varint(properties.length);
  for (const [name, changes] of properties) {
    const section = new BitWriter();
    let next = 0;
    for (const { frame, value } of changes) {
      writeGhostValue(section.varint(frame - next), value);
      next = frame + 1;
    }
    body.blob(utf8(name)).blob(section.finish());
  }
}

/** Each frame's distance from a prediction at constant speed, without trailing zeros. @param {Int32Array} samples @param {number} axis */
function residualsOf(samples, axis) {
  const section = new BitWriter();
  let [last, speed, neededBytes] = [0, 0, 0];
  for (let at = axis; at < samples.length; at += 6) {
    const residual = (samples[at] - last - speed) | 0;
    section.varint((residual << 1) ^ (residual >> 31));
    if (residual !== 0) neededBytes = section.length;
    speed = at === axis ? 0 : samples[at] - last;
    last = samples[at];
  }
  return section.finish().subarray(0, neededBytes);
}

/** @param {BitWriter} writer @param {GhostValue} value */
function writeGhostValue(writer, value) {
  if (typeof value === 'boolean') {
    writer.varint(value ? Kind.TRUE : Kind.FALSE);
  } else if (typeof value === 'string') {
    writer.varint(Kind.TEXT).blob(utf8(value));
  } else if (typeof value === 'object') {
    writer.varint(Kind.VECTOR);
    for (const part of [value.x, value.y, value.z]) writeDouble(writer, part);
  } else if (typeof value === 'bigint' || Number.isSafeInteger(value)) {
    const whole = BigInt(value);
    writeLong(writer.varint(Kind.WHOLE), (whole << 1n) ^ (whole >> 63n));
  } else {
    writeDouble(writer.varint(Kind.DOUBLE), value);
  }
}

/** @param {BitWriter} writer @param {bigint} value not negative */
function writeLong(writer, value) {
  let rest = value;
  for (; rest > 127n; rest >>= 7n) writer.bits(Number(rest & 127n) | 128, 8);
  writer.bits(Number(rest), 8);
}

const scratch = new DataView(new ArrayBuffer(8));

/**
 * Reverses the double's bytes, so that a round number's zeros take no room in the varint.
 * @param {BitWriter} writer
 * @param {number} value
 */
function writeDouble(writer, value) {
  scratch.setFloat64(0, value, false);
  writeLong(writer, scratch.getBigUint64(0, true));
}
