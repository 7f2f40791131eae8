/** @import { Actor, ThrongClient } from '../../src/index.js' */
/** @import { Point } from '../camera.js' */

import { BACKGROUND } from '../palette.js';

export const RANGE_METRES = 40;
const TARGET_RADIUS_METRES = 0.5;

/**
 * Fires at the crowd as it was shown at `time`, and has the server rewind to that view.
 * @param {ThrongClient} client
 * @param {Actor} me
 * @param {number} yaw
 * @param {number} time of the frame that the player aimed in
 * @returns whom the shot was claimed to hit, if anyone, and how far it went
 */
export function fire(client, me, yaw, time) {
  const { target, metres } = firstInLine(client, me, yaw, time);
  me.call('blaster.fire', { yaw, target }, target ? client.crowd.shownTime(target, time) : undefined);
  return { target, metres };
}

/**
 * The nearest opponent along a shot, if any, and how far the shot goes.
 * @param {ThrongClient} client
 * @param {Actor} shooter
 * @param {number} yaw
 * @param {number} time
 * @param {number} radius of a target, in metres
 */
export function firstInLine({ crowd }, shooter, yaw, time, radius = TARGET_RADIUS_METRES) {
  const from = crowd.pose(shooter, time);
  const cos = Math.cos((yaw * Math.PI) / 180);
  const sin = Math.sin((yaw * Math.PI) / 180);
  /** @type {Actor | null} */
  let target = null;
  let metres = RANGE_METRES;
  for (let i = 0; i < crowd.count; i++) {
    // The background is shown further in the past than the server will rewind.
    if (crowd.levels[i] === BACKGROUND || !areOpponents(shooter, crowd.actor(i))) continue;
    const { x, y } = crowd.pose(crowd.actor(i), time);
    const ahead = (x - from.x) * cos + (y - from.y) * sin;
    const aside = (y - from.y) * cos - (x - from.x) * sin;
    if (ahead >= 0 && ahead <= metres && Math.abs(aside) <= radius) [target, metres] = [crowd.actor(i), ahead];
  }
  return { target, metres };
}

/**
 * @param {Actor} figure
 * @param {Actor} other
 */
export function areOpponents(figure, other) {
  return other.type.propertyByName.has('team') && other.get('team') !== figure.get('team');
}

/**
 * @param {Point} from
 * @param {Point} to
 */
export function yawToward(from, to) {
  return (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
}
