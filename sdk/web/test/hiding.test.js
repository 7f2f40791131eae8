// A hidden actor is destroyed, and is spawned with the same id when it is shown.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Crowd } from '../src/index.js';
import { BitReader } from '../src/wire/bits.js';
import { Cluster } from './cluster.js';
import { EVENT_TYPES, JOCKEY, Writer, blob, closes, destroys, event, keyOf, opens, spawns } from './encoding.js';
import { Gateway } from './gateway.js';

test('it comes back as another object, which references and riders find', () => {
  const gateway = new Gateway().join(EVENT_TYPES);
  const squire = { slot: 1, type: 3 };
  gateway.sendTick(spawns(squire, { slot: 5, x: 25 }, { slot: 6, type: JOCKEY, parent: keyOf(5) }), event(2).actor({ slot: 1, generation: 1 }).varint(3).bits(3, 8), opens(2, squire));
  gateway.sendTick(blob(1, 0, new Writer().bits(5, 21).bits(1, 32)));
  const [first, heard] = [gateway.actor(5), []];
  gateway.actor(1).onChange('liege', (liege) => heard.push(liege?.id ?? null));
  assert.equal(gateway.actor(6).parent, first);

  gateway.sendTick(destroys(5));
  gateway.sendTick(spawns({ slot: 5, x: 50 }));
  const second = gateway.actor(5);
  const crowd = new Crowd(() => gateway.session.world);
  assert.deepEqual([heard, second === first, gateway.actor(6).parent === second], [[null, first.id], false, true]);
  assert.deepEqual([first, second, gateway.actor(6)].map((actor) => crowd.pose(actor, 9).x), [8, 16, 16]);
  assert.equal(gateway.actor(6).get('movement').x, 16);
});

test('it ends at the level and the precision at which it was held, while an actor that stays drops a level', () => {
  const gateway = new Gateway().join();
  const both = [{ slot: 5, x: 305 }, { slot: 6, x: 305 }];
  gateway.sendTick(spawns({ slot: 5, x: 9 }, { slot: 6, x: 9 }), opens(2, ...both));
  gateway.sendTick(opens(1, { slot: 5, x: 76 }, { slot: 6, x: 76 }));
  const heard = [];
  for (const actor of [gateway.actor(5), gateway.actor(6)]) {
    actor.onLevel((level) => heard.push(`${actor.slot} drops to ${level}`));
    actor.onEnd(() => heard.push(`${actor.slot} ends at ${actor.level}, at ${actor.get('movement').x} m`));
  }
  gateway.sendTick(closes(2, 5), closes(2, 6), destroys(5));
  assert.deepEqual(heard, ['5 ends at 2, at 3.05 m', '6 drops to 1']);
});

test('the server is told that a pin and a follow end with it, and its old object cannot unpin the new', (t) => {
  const cluster = new Cluster(t, 1);
  const { focus } = cluster.client;
  const gateway = cluster.last.open().gateway.join();
  /** The followed slot and the number of pins in the last focus that the server got. */
  const sent = () => {
    cluster.run(100);
    const reader = new BitReader(gateway.messages.findLast(([kind]) => kind === 5).subarray(3));
    const [followed] = [reader.varint(), reader.varint()];
    return [followed, reader.varint()];
  };
  gateway.sendTick(spawns({ slot: 5 }));
  const [, first] = cluster.client.actors();
  focus.follow(first);
  focus.pin(first);
  assert.deepEqual(sent(), [5, 1]);

  gateway.sendTick(destroys(5));
  assert.deepEqual(sent(), [0, 0]);

  gateway.sendTick(spawns({ slot: 5 }));
  focus.pin(cluster.client.find(first.id));
  focus.unpin(first);
  assert.deepEqual(sent(), [0, 1]);
});

test('a departed actor lives for one batch, with no change of gateway', () => {
  const gateway = new Gateway().join();
  const heard = [];
  for (const name of ['spawn', 'call', 'destroy']) gateway.session.events.on(name, () => heard.push(name));
  const actor = { slot: 9, generation: 1 };
  const departed = event(6).bits(9, 8).varint(1).varint(0).bit(true).actor(actor).bit(true).bits(2, 2).golomb(0, 0).bits(0, 5).bit(false);
  gateway.sendTick(departed, gateway.message(2).actor(actor).varint(1).varint(0).bits(0, 21).bits(0, 32));
  gateway.sendTick(departed);
  assert.deepEqual([heard, gateway.session.state], [['spawn', 'call', 'destroy'], 'playing']);
});
