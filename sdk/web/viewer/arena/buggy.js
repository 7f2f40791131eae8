/** @import { Actor, Drive } from '../../src/index.js' */
/** @typedef {{throttle: number, turn: number}} Controls each from -1 to 1 */

const METRES_PER_SECOND = 15;
const DEGREES_PER_SECOND = 90;
const SECONDS_ON_A_TANK = 120;

/** @type {Controls} */
export const RELEASED = { throttle: 0, turn: 0 };

/** @type {WeakMap<Actor, Drive<Controls>>} */
const drives = new WeakMap();

/**
 * A buggy's drive, made the first time that it is asked for.
 * @param {Actor} buggy
 */
export function driveOf(buggy) {
  const drive = drives.get(buggy) ?? buggy.drive(RELEASED, (controls, seconds) => step(buggy, controls, seconds));
  drives.set(buggy, drive);
  return drive;
}

/**
 * The server's `Vehicle.step`, line for line. Any difference costs the driver corrections.
 * @param {Actor} buggy
 * @param {Controls} controls
 * @param {number} seconds
 */
function step(buggy, controls, seconds) {
  const fuel = buggy.get('fuel');
  const throttle = fuel > 0 ? controls.throttle : 0;
  if (throttle === 0) return;
  const { x, y, yaw } = buggy.get('movement');
  const metres = throttle * METRES_PER_SECOND * seconds;
  const heading = yaw * (Math.PI / 180);
  buggy.moveTo(x + metres * Math.cos(heading), y + metres * Math.sin(heading), 0);
  buggy.face(yaw + throttle * controls.turn * DEGREES_PER_SECOND * seconds);
  buggy.set('fuel', Math.max(0, fuel - (Math.abs(throttle) * seconds) / SECONDS_ON_A_TANK));
}
