const RADIANS = Math.PI / 180;

/**
 * Turns a rider's offset and yaw into its pose in the world. Both are x, y, z, yaw, pitch and roll.
 * @param {Float64Array} rider
 * @param {number} angles how many its type has
 * @param {Float64Array} parent
 */
export function placeOn(rider, angles, parent) {
  const cosYaw = Math.cos(parent[3] * RADIANS);
  const sinYaw = Math.sin(parent[3] * RADIANS);
  const cosPitch = Math.cos(parent[4] * RADIANS);
  const sinPitch = Math.sin(parent[4] * RADIANS);
  const cosRoll = Math.cos(parent[5] * RADIANS);
  const sinRoll = Math.sin(parent[5] * RADIANS);
  const forwardX = cosYaw * cosPitch;
  const forwardY = sinYaw * cosPitch;
  const leftX = -sinYaw * cosRoll - cosYaw * sinPitch * sinRoll;
  const leftY = cosYaw * cosRoll - sinYaw * sinPitch * sinRoll;
  const leftZ = cosPitch * sinRoll;
  const upX = sinYaw * sinRoll - cosYaw * sinPitch * cosRoll;
  const upY = -cosYaw * sinRoll - sinYaw * sinPitch * cosRoll;
  const upZ = cosPitch * cosRoll;

  const forward = rider[0];
  const left = rider[1];
  const up = rider[2];
  rider[0] = parent[0] + forward * forwardX + left * leftX + up * upX;
  rider[1] = parent[1] + forward * forwardY + left * leftY + up * upY;
  rider[2] = parent[2] + forward * sinPitch + left * leftZ + up * upZ;

  const cos = Math.cos(rider[3] * RADIANS);
  const sin = Math.sin(rider[3] * RADIANS);
  const noseX = forwardX * cos + leftX * sin;
  const noseY = forwardY * cos + leftY * sin;
  // Straight up or down, yaw and roll turn about one axis, so the yaw takes it all.
  const isVertical = noseX * noseX + noseY * noseY < 1e-14;
  rider[3] = (isVertical ? Math.atan2(forwardX * sin - leftX * cos, leftY * cos - forwardY * sin) : Math.atan2(noseY, noseX)) / RADIANS;
  rider[4] = angles < 2 ? 0 : Math.asin(Math.max(-1, Math.min(1, sinPitch * cos + leftZ * sin))) / RADIANS;
  rider[5] = angles < 3 || isVertical ? 0 : Math.atan2(leftZ * cos - sinPitch * sin, upZ) / RADIANS;
  if (rider[3] >= 180) rider[3] -= 360;
  if (rider[5] >= 180) rider[5] -= 360;
}
