import { schema } from '@colyseus/schema';

/** The narrowest types that hold a field of 10,000 at a centimetre. Colyseus sends only the fields that have changed. */
export const Pose = schema({ x: 'int16', y: 'int16', z: 'uint8', yaw: 'uint8' }, 'Pose');

/** Everyone gets `all`. Each client gets those of `middle` and `near` that are in its view. */
export const Field = schema(
  { all: [Pose], middle: { map: Pose, view: true }, near: { map: Pose, view: true } },
  'Field',
);

/** @typedef {InstanceType<typeof Pose>} PoseState */
/** @typedef {{metres: number, angleBits: number}} Precision */

/** Throng's default precisions. */
export const FOREGROUND = { metres: 0.01, angleBits: 8 };
export const MIDGROUND = { metres: 0.08, angleBits: 5 };
export const BACKGROUND = { metres: 0.32, angleBits: 4 };

/** @param {PoseState} pose @param {import('./stroll.js').Stroll} stroll @param {Precision} precision */
export function place(pose, stroll, { metres, angleBits }) {
  pose.x = Math.round(stroll.x / metres);
  pose.y = Math.round(stroll.y / metres);
  pose.z = Math.round(stroll.z / metres);
  pose.yaw = Math.round((stroll.heading / (2 * Math.PI)) * (1 << angleBits)) & ((1 << angleBits) - 1);
  return pose;
}
