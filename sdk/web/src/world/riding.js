const RADIANS = Math.PI / 180;

/** The bit of a parent's key that says that the rider walks on it. Without it, the rider is fixed in a seat. */
export const WALKING = 1;

/** How a rider names its parent. @param {{slot: number, generation: number}} actor */
export const keyOf = ({ slot, generation }) => (1 + ((slot << 8) | (generation & 255))) << 1;

/** @param {number} key */
export const slotOf = (key) => ((key >>> 1) - 1) >>> 8;

// These are module-level, so that placing a rider allocates nothing. Each basis is forward, left and up, as three vectors.
const parentBasis = new Float64Array(9);
const riderBasis = new Float64Array(9);

/**
 * Turns a rider's local pose into its pose in the world. Both are x, y, z, yaw, pitch and roll.
 * @param {Float64Array} rider
 * @param {number} angles how many its type has
 * @param {Float64Array} parent
 */
export function toWorld(rider, angles, parent) {
  rotate(rider, angles, parent, false);
  for (let axis = 0; axis < 3; axis++) rider[axis] += parent[axis];
}

/** The inverse of {@link toWorld}. @param {Float64Array} rider @param {number} angles @param {Float64Array} parent */
export function toLocal(rider, angles, parent) {
  for (let axis = 0; axis < 3; axis++) rider[axis] -= parent[axis];
  rotate(rider, angles, parent, true);
}

/** @param {Float64Array} pose @param {number} angles @param {Float64Array} parent @param {boolean} isInverse */
function rotate(pose, angles, parent, isInverse) {
  readBasis(parent, parentBasis);
  rotateVector(pose, 0, isInverse);
  if (parent[4] === 0 && parent[5] === 0) {
    pose[3] += isInverse ? -parent[3] : parent[3];
  } else {
    const basis = readBasis(pose, riderBasis);
    for (let at = 0; at < 9; at += 3) rotateVector(basis, at, isInverse);
    // Straight up or down, yaw and roll turn about one axis, so the yaw takes it all.
    const isVertical = basis[0] ** 2 + basis[1] ** 2 < 1e-14;
    pose[3] = (isVertical ? Math.atan2(-basis[3], basis[4]) : Math.atan2(basis[1], basis[0])) / RADIANS;
    pose[4] = angles < 2 ? 0 : Math.asin(Math.max(-1, Math.min(1, basis[2]))) / RADIANS;
    pose[5] = angles < 3 || isVertical ? 0 : Math.atan2(basis[5], basis[8]) / RADIANS;
  }
  for (let axis = 3; axis < 6; axis++) pose[axis] -= 360 * Math.floor((pose[axis] + 180) / 360);
}

/** Applies the parent's rotation to three numbers, or undoes it. @param {Float64Array} vector @param {number} at @param {boolean} isInverse */
function rotateVector(vector, at, isInverse) {
  const x = vector[at];
  const y = vector[at + 1];
  const z = vector[at + 2];
  const row = isInverse ? 3 : 1;
  const column = isInverse ? 1 : 3;
  for (let axis = 0; axis < 3; axis++) {
    vector[at + axis] = x * parentBasis[axis * row] + y * parentBasis[axis * row + column] + z * parentBasis[axis * row + 2 * column];
  }
}

/** @param {Float64Array} pose @param {Float64Array} out */
function readBasis(pose, out) {
  const cosYaw = Math.cos(pose[3] * RADIANS);
  const sinYaw = Math.sin(pose[3] * RADIANS);
  const cosPitch = Math.cos(pose[4] * RADIANS);
  const sinPitch = Math.sin(pose[4] * RADIANS);
  const cosRoll = Math.cos(pose[5] * RADIANS);
  const sinRoll = Math.sin(pose[5] * RADIANS);
  out[0] = cosYaw * cosPitch;
  out[1] = sinYaw * cosPitch;
  out[2] = sinPitch;
  out[3] = -sinYaw * cosRoll - cosYaw * sinPitch * sinRoll;
  out[4] = cosYaw * cosRoll - sinYaw * sinPitch * sinRoll;
  out[5] = cosPitch * sinRoll;
  out[6] = sinYaw * sinRoll - cosYaw * sinPitch * cosRoll;
  out[7] = -cosYaw * sinRoll - sinYaw * sinPitch * cosRoll;
  out[8] = cosPitch * cosRoll;
  return out;
}
