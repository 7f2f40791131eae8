const STEPPED = 1;
const ROSE = 2;
const REST = 4;

/** @param {number} value @param {number} limit */
const offset = (value, limit) => Math.max(-limit, Math.min(limit, value)) + limit;

/**
 * Reads how an actor's movement misses its prediction, as pairs of a codebook, and adds that to the predicted row.
 * @param {import('../wire/bits.js').BitReader} reader
 * @param {import('./pairs.js').PairReader} pairs
 * @param {Int32Array} out
 * @param {number} at the row's place in all three arrays
 * @param {Int32Array} newer
 * @param {Int32Array} older
 * @param {number} ratio
 * @param {number} angleBits
 * @returns whether the other angles and the properties' bit follow
 */
export function readResidual(reader, pairs, out, at, newer, older, ratio, angleBits) {
  const stepX = (out[at] - newer[at]) | 0;
  const stepY = (out[at + 1] - newer[at + 1]) | 0;
  const signX = stepX < 0 ? -1 : 1;
  const signY = stepY < 0 ? -1 : 1;
  const isSwapped = Math.abs(stepY) > Math.abs(stepX);
  const mirror = isSwapped ? -signX * signY : signX * signY;
  const along = Math.abs(isSwapped ? stepY : stepX);
  const scale = 28 - Math.clz32(along | 8);
  const reach = (ratio < 384 ? 0 : ratio < 640 ? 1 : ratio < 1152 ? 2 : 3) << 20;
  const family = reach | (Math.min(127, 8 * scale + (along >> scale)) << 13);
  const lastRise = (newer[at + 2] - older[at + 2]) | 0;
  const lastTurn = ((newer[at + 3] - older[at + 3]) << (32 - angleBits)) >> (32 - angleBits);

  pairs.read(reader, family | ((Math.sign(lastRise) + 1) << 3) | offset(mirror * lastTurn, 3));
  const flags = pairs.second;
  out[at + 3] += mirror * pairs.first;
  if (flags & STEPPED) {
    let facing = newer[at + 3] << (16 - angleBits);
    if (signX < 0) facing = 32768 - facing;
    if (signY < 0) facing = -facing;
    if (isSwapped) facing = 16384 - facing;
    const turn = offset((mirror * (out[at + 3] - newer[at + 3])) >> Math.max(0, angleBits - 5), 7);
    const across = Math.abs(isSwapped ? stepX : stepY);
    pairs.read(reader, (1 << 22) | family | (turn << 9) | ((((facing + 1024) >> 11) & 31) << 4) | (across >> scale));
    out[at] += signX * (isSwapped ? pairs.second : pairs.first);
    out[at + 1] += signY * (isSwapped ? pairs.first : pairs.second);
  }
  if (flags & ROSE) {
    pairs.read(reader, (2 << 22) | reach | offset(lastRise, 31));
    out[at + 2] += pairs.first;
  }
  return (flags & REST) !== 0;
}

/**
 * Reads an actor's movement when there is no prediction. The move may be long, so each axis is a pair of its own. The
 * axes are mirrored by the actor's heading.
 * @param {import('../wire/bits.js').BitReader} reader
 * @param {import('./pairs.js').PairReader} pairs
 * @param {Int32Array} out
 * @param {number} at
 * @param {number} span the bits in the number of ticks since the baseline
 * @param {number} angleBits
 * @returns whether the other angles and the properties' bit follow
 */
export function readUnpredictedResidual(reader, pairs, out, at, span, angleBits) {
  const family = (3 << 22) | (span << 13);
  pairs.read(reader, family);
  const flags = pairs.second;
  const turn = (pairs.first << (32 - angleBits)) >> 16;
  let heading = ((out[at + 3] << (16 - angleBits)) + (turn >> 1)) & 65535;
  out[at + 3] += pairs.first;
  if (flags & STEPPED) {
    const signY = heading > 32768 ? -1 : 1;
    if (signY < 0) heading = 65536 - heading;
    const signX = heading > 16384 ? -1 : 1;
    if (signX < 0) heading = 32768 - heading;
    const isSwapped = heading > 8192;
    if (isSwapped) heading = 16384 - heading;
    const detail = ((heading >> 11) << 6) | (Math.trunc(((Math.abs(turn) >> 12) + 2) / 3) << 4);
    pairs.read(reader, family | (1 << 20) | detail);
    const along = pairs.first;
    pairs.read(reader, family | (2 << 20) | detail | offset(along >> 3, 7));
    out[at] += signX * (isSwapped ? pairs.first : along);
    out[at + 1] += signY * (isSwapped ? along : pairs.first);
  }
  if (flags & ROSE) {
    pairs.read(reader, family | (3 << 20));
    out[at + 2] += pairs.first;
  }
  return (flags & REST) !== 0;
}
