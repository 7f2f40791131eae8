/** @import { Actor, ThrongClient } from '../../src/index.js' */

const HALF_LENGTH_METRES = 6;
const HALF_WIDTH_METRES = 3;

/** The deck's corners, as metres ahead and to the left. */
export const DECK = [[1, 1], [-1, 1], [-1, -1], [1, -1]].map(([ahead, left]) => [ahead * HALF_LENGTH_METRES, left * HALF_WIDTH_METRES]);

/**
 * Steps the player onto the ferry's deck or off it, according to where that is drawn. Call it on each frame, after any move.
 * @param {ThrongClient} client
 * @param {Actor} me
 */
export function boardFerry(client, me) {
  const ferry = client.startupActor('ferry');
  if (ferry?.type.name !== 'Ferry') return;
  const deck = client.crowd.pose(ferry, client.time());
  const here = me.get('movement');
  const [x, y, heading] = [here.x - deck.x, here.y - deck.y, deck.yaw * (Math.PI / 180)];
  const ahead = x * Math.cos(heading) + y * Math.sin(heading);
  const left = y * Math.cos(heading) - x * Math.sin(heading);
  if (Math.abs(ahead) <= HALF_LENGTH_METRES && Math.abs(left) <= HALF_WIDTH_METRES) me.stepOnto(ferry);
  else me.stepOff();
}
