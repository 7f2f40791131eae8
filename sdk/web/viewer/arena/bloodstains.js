/** @import { Actor, ThrongClient } from '../../src/index.js' */

import { Recorder } from '../../src/index.js';

const KEPT_SECONDS = 10;

/**
 * Records the player, and after each defeat leaves the last seconds of that life where they fell.
 * @param {ThrongClient} client
 * @param {(news: string) => void} tell
 */
export function leaveBloodstains(client, tell) {
  /** @param {Actor} actor */
  function record(actor) {
    if (actor.type.name !== 'Player' || !actor.hasAuthority) return;
    const recorder = new Recorder({ keepSeconds: KEPT_SECONDS });
    const track = recorder.add(actor);
    for (const name of ['team', 'health']) track.property(name, () => actor.get(name));
    recorder.start(client);
    actor.onEnd(() => recorder.stop());
    actor.onEnd(client.on('call', (call) => call.actor === actor && call.name === 'respawned' && recorder.clear()));
    actor.onCall('defeated', async (where) => {
      tell('You were knocked out, and are back at the start');
      try {
        await client.replays.leaveBloodstain(await client.replays.upload(await recorder.take()), where);
        tell('You left a bloodstain where you fell');
      } catch (error) {
        tell(`No bloodstain: ${error instanceof Error ? error.message : error}`);
      }
    });
  }

  client.actors('Player').forEach(record);
  client.on('spawn', record);
}
