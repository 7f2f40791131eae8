// Moves a world to the types of the server's new build. See "New types" in docs/protocol.md.
import { poseOf } from '../wire/movement.js';
import { emptyValue } from '../wire/values.js';

/** @typedef {import('../wire/description.js').ActorType} ActorType */
/** @typedef {import('./replica.js').Replica} Replica */
/** @typedef {import('./world.js').World} World */

/**
 * Gives each actor the new type of the same name, and encodes the unacknowledged calls again. It runs none of the game's callbacks.
 * @param {World} world which already has the new description
 * @param {ActorType[]} oldTypes
 * @returns {Replica[]} the actors whose types have gone, which the caller must destroy
 */
export function retype(world, oldTypes) {
  for (const type of oldTypes) noteMembers(world, type);
  const types = new Map(world.description.types.map((type) => [type.name, type]));
  const orphans = [];
  /** @type {[Replica, ActorType][]} */
  const kept = [];
  for (const replica of world.replicas.values()) {
    const next = types.get(replica.type.name);
    if (next) kept.push([replica, next]);
    else orphans.push(replica);
  }
  // All are watched before any changes, since a rider's pose depends on its parent's values.
  for (const [replica, next] of kept) world.changes.watchRetyping(replica, next);
  for (const [replica, next] of kept) retypeActor(world, replica, next);
  world.writes.retype();
  world.calls.retype();
  return orphans;
}

/** @param {World} world @param {Replica} replica @param {ActorType} next */
function retypeActor(world, replica, next) {
  const keepsTrack = next.movementFields === replica.type.movementFields && (replica.trackKey === 0 || next.parent !== null);
  replica.prediction?.retype(next.driveInput);
  if (!keepsTrack) world.leaveCrowd(replica);
  replica.retype(next);
  if (keepsTrack) return;
  replica.trackKey = 0;
  replica.gap = null;
  world.poses.classify(replica);
  world.joinCrowd(replica);
}

/** Lets the page go on using the members of an old type, even if the new build lacks them. @param {World} world @param {ActorType} type */
function noteMembers(world, type) {
  for (const { name } of type.rpcs) world.formerMembers.set(`${type.name}.${name}`, {});
  for (const { name, shape } of type.properties) {
    const fallback = shape.kind === 'movement' ? poseOf(new Float64Array(6)) : world.resolve(shape, emptyValue(shape));
    world.formerMembers.set(`${type.name}.${name}`, { fallback });
  }
}
