/** @import { Actor } from '../../src/index.js' */

/** As the server's `Player.SAFE_METRES`. */
const RADIUS_METRES = 5;
const CORNERS = 48;

/** The ring around the start, as an outline in metres. */
export const SAFE_RING = Array.from({ length: CORNERS }, (_, i) => {
  const angle = (i / CORNERS) * 2 * Math.PI;
  return [RADIUS_METRES * Math.cos(angle), RADIUS_METRES * Math.sin(angle)];
});

/**
 * Whether the ring stops a player from hurting a figure, which it does if both are players and either stands inside it.
 * @param {Actor} player
 * @param {Actor} target
 */
export function isTruce(player, target) {
  return target.type.name === 'Player' && (isSafe(player) || isSafe(target));
}

/** @param {Actor} player */
function isSafe(player) {
  const { x, y } = player.get('movement');
  return Math.hypot(x, y) <= RADIUS_METRES && !player.isAttached;
}
