// A hidden actor is destroyed, and is spawned with the same id when it is shown.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Crowd, Focus } from '../src/index.js';
import { EVENT_TYPES, JOCKEY, Writer, blob, destroys, event, keyOf, opens, spawns } from './encoding.js';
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
  assert.deepEqual([first, second].map((actor) => crowd.pose(actor, 9).x), [8, 16]);
});

test('a pin from before it was hidden can be released', () => {
  const gateway = new Gateway().join();
  const counts = [];
  const focus = new Focus((message) => counts.push(message.finish()[3]));
  gateway.sendTick(spawns({ slot: 5 }));
  focus.pin(gateway.actor(5));
  gateway.sendTick(destroys(5));
  gateway.sendTick(spawns({ slot: 5 }));
  focus.unpin(gateway.actor(5));
  assert.deepEqual(counts, [1, 0]);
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
