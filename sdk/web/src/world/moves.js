// What each of a game's calls does to an actor's movement. Each returns the new movement, or null to leave it as it is.

import { AXES, fieldsOfMovement, poseOf } from '../wire/movement.js';
import { WALKING, keyOf, toLocal } from './riding.js';

/** @typedef {import('./replica.js').Replica} Replica */
/** @typedef {import('../wire/movement.js').Pose} Pose */

/**
 * @typedef {object} Move
 * @property {Pose} local relative to the parent, if there is one
 * @property {number} key of the parent, or 0
 * @property {boolean} [isTeleport]
 * @property {number} [baseTime] for a step on or off: the game time at which this client is seeing the base
 */

const TELEPORT_COUNTS = 31;

/** @param {Replica} replica @param {Partial<Pose>} parts in the world @returns {Move | null} */
export function moveInWorld(replica, parts) {
  const key = replica.parentKey;
  if ((key & WALKING) === 0) return moveLocally(replica, parts);
  return relativeTo(replica, key, checked(replica, { ...worldPose(replica), ...parts }));
}

/** @param {Replica} replica @param {Partial<Pose>} parts relative to its base @returns {Move} */
export function moveLocally(replica, parts) {
  return { local: checked(replica, { ...localPose(replica), ...parts }), key: replica.parentKey };
}

/** @param {Replica} replica @param {import('../wire/movement.js').Point} point @returns {Move} */
export function teleport(replica, point) {
  return { ...stepOff(replica), local: checked(replica, { ...worldPose(replica), ...point }), isTeleport: true };
}

/** @param {Replica} replica @param {import('./actor.js').Actor} base @returns {Move | null} */
export function stepOnto(replica, base) {
  const { name, parent } = replica.type;
  if (!parent) throw new Error(`${name} cannot ride; declare its movement with attachable()`);
  const problem = !base?.type?.movement ? 'is not an actor with movement' : base === replica.actor ? 'is the actor itself' : base.isAlive ? '' : 'is not alive';
  if (problem) throw new TypeError(`${name} cannot step onto a base that ${problem}`);
  const key = keyOf(base) | WALKING;
  return key === replica.parentKey ? null : relativeTo(replica, key, worldPose(replica));
}

/** @param {Replica} replica @returns {Move} */
export function stepOff(replica) {
  return { local: worldPose(replica), key: 0, baseTime: replica.world.poses.under(replica, replica.parentKey)?.time };
}

/** @param {Replica} replica */
export function localPose(replica) {
  const pose = new Float64Array(6);
  replica.readPose(pose);
  return poseOf(pose);
}

/**
 * Puts a move in the replica's own values, or in its predicted ones. Returns the properties whose fields have changed.
 * @param {Replica} replica @param {Move} move @param {{row: Int32Array, position: Float64Array | null}} into
 */
export function storeMove(replica, { local, key, isTeleport }, into) {
  const { movement, parent, teleports } = replica.type;
  const { row } = into;
  const fields = fieldsOf(replica, local);
  const changed = [key !== replica.parentKey && parent, isTeleport && teleports].filter((property) => !!property);
  if (movement && (changed.length > 0 || fields.some((value, field) => value !== row[field]))) changed.push(movement);
  row.set(fields);
  if (parent) row[parent.field] = key;
  if (isTeleport && teleports) row[teleports.field] = (row[teleports.field] + 1) % TELEPORT_COUNTS;
  into.position = Float64Array.of(local.x, local.y, local.z);
  return changed;
}

/** @param {Replica} replica @param {number} key @param {Pose} world @returns {Move | null} */
function relativeTo(replica, key, world) {
  const base = replica.world.poses.under(replica, key);
  if (!base) return null;
  const pose = Float64Array.from(AXES, (axis) => world[axis]);
  toLocal(pose, replica.type.movementFields - 3, base.pose);
  return { local: poseOf(pose), key, baseTime: base.time };
}

/** @param {Replica} replica */
const worldPose = (replica) => poseOf(replica.world.poses.newest(replica));

/** @param {Replica} replica @param {Pose} pose */
function checked(replica, pose) {
  fieldsOf(replica, pose);
  return pose;
}

/** @param {Replica} replica @param {Pose} pose */
function fieldsOf({ type, world }, pose) {
  return fieldsOfMovement(pose, type.movementFields, world.description.unitsPerMetre, `${type.name}.${type.movement?.name}`);
}
