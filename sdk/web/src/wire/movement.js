/**
 * A position in metres with z up, and angles in degrees from -180 up to 180.
 * @typedef {{x: number, y: number, z: number, yaw: number, pitch: number, roll: number}} Pose
 */
/** @typedef {{x: number, y: number, z: number}} Point */

export const AXES = /** @type {const} */ (['x', 'y', 'z', 'yaw', 'pitch', 'roll']);

/** @param {number} degrees */
export const wrapDegrees = (degrees) => degrees - 360 * Math.floor((degrees + 180) / 360);

/** @param {ArrayLike<number>} numbers @returns {Pose} */
export function poseOf(numbers) {
  return { x: numbers[0], y: numbers[1], z: numbers[2], yaw: numbers[3], pitch: numbers[4], roll: numbers[5] };
}

/**
 * Turns the start of a row into six numbers.
 * @param {Int32Array} row
 * @param {number} fieldCount the movement's
 * @param {number} unitsPerMetre
 * @param {Float64Array} out
 */
export function readMovement(row, fieldCount, unitsPerMetre, out) {
  for (let axis = 0; axis < 3; axis++) out[axis] = row[axis] / unitsPerMetre;
  for (let axis = 3; axis < 6; axis++) out[axis] = axis < fieldCount ? ((row[axis] << 16) >> 16) * (360 / 65536) : 0;
  return out;
}

/**
 * Checks a pose and gives its fields. Angles that the type lacks are ignored.
 * @param {Pose} pose
 * @param {number} fieldCount
 * @param {number} unitsPerMetre
 * @param {string} name
 */
export function fieldsOfMovement(pose, fieldCount, unitsPerMetre, name) {
  return AXES.slice(0, fieldCount).map((axis, field) => {
    const value = pose[axis];
    if (!Number.isFinite(value)) throw new TypeError(`${name}.${axis} is ${value}; use a finite number`);
    if (field >= 3) return Math.round((value / 360) * 65536) & 0xffff;
    const units = Math.round(value * unitsPerMetre);
    if (Math.abs(units) >= 2 ** 30) {
      throw new RangeError(`${name}.${axis} is ${value}; stay within ${2 ** 30 / unitsPerMetre} m of the origin`);
    }
    return units;
  });
}
