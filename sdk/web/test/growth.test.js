// What a later release may add, and what none may. GrowthTest holds the Java client to the same cases.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Bunch } from '../src/link/packets.js';
import { ReceiveStream } from '../src/link/streams.js';
import { Writer, event, patch, welcome } from './encoding.js';
import { Gateway } from './gateway.js';

const noise = (bytes) => new Writer().bytes(new Uint8Array(bytes).fill(255));

for (const [kind, bytes] of [[12, 9], [15, 9], [13, 3000]]) {
  test(`a bunch of kind ${kind} and ${bytes} bytes is skipped and acknowledged`, () => {
    const gateway = new Gateway().join();
    const outcomes = [];
    gateway.sender.add(kind, noise(bytes).finish(), (wasUsed) => outcomes.push(wasUsed));
    gateway.run(500);
    assert.deepEqual([outcomes, gateway.session.state], [[true], 'playing']);
  });
}

test('events from kind 128 are skipped, even before the welcome, and so are bytes after the last field', () => {
  const gateway = new Gateway();
  gateway.sendTick(event(128), welcome().varint(300), event(255).varint(300));
  gateway.sendTick(event(200), event(10).varint(7).varint(300));
  assert.equal(gateway.session.state, 'playing');
});

test('messages from kind 128 are skipped, and those below 192 use up a number', () => {
  const gateway = new Gateway().join();
  let runs = 0;
  gateway.actor(0).onCall('point', () => runs++);
  gateway.sendTick(gateway.message(128), gateway.message(191).varint(300), event(6).bits(192, 8), event(6).bits(255, 8).varint(3));
  gateway.sender.bulk.add(event(192).finish());
  gateway.bunch(Bunch.CALL, new Writer().bits(0, 16).bits(192, 8));
  gateway.sendTick(gateway.call('point', null));
  assert.deepEqual([runs, gateway.session.state], [1, 'playing']);
});

const BREACHES = {
  'a bunch that only a client sends': (gateway) => gateway.bunch(Bunch.WRITE, noise(9)),
  'an unreliable message 128': (gateway) => gateway.bunch(Bunch.CALL, new Writer().bits(0, 16).bits(128, 8)),
  'event 127': (gateway) => gateway.sendTick(event(127)),
  'message 127': (gateway) => gateway.sendTick(gateway.message(127)),
  'a second welcome': (gateway) => gateway.sendTick(welcome()),
  'piece 2 of 2': (gateway) => gateway.bunch(Bunch.PARTIAL, event(12).bits(2, 8).bits(2, 8).bits(0, 8)),
  'bulk kind 127': (gateway) => {
    gateway.sender.bulk.add(event(127).finish());
    gateway.send();
  },
};

for (const [name, send] of Object.entries(BREACHES)) {
  test(`${name} is a protocol error`, () => {
    const gateway = new Gateway().join();
    send(gateway);
    assert.equal(gateway.session.disconnect.reason, 'protocol-error');
  });
}

test('an event of 300 kB arrives whole, and the next one after it', () => {
  const gateway = new Gateway().join();
  gateway.sendTick(event(128).bytes(new Uint8Array(300_000)), patch(0, new Writer().bit(true).varint(1).bits(42, 8)));
  gateway.run(100);
  assert.deepEqual(gateway.actor(0).get('scores'), [42]);
});

test('an event may declare 16 MiB, and no more', () => {
  const declare = (bytes) => new ReceiveStream(assert.fail).receive(new Writer().bits(0, 24).varint(bytes).finish());
  assert.ok(declare(16 << 20));
  assert.throws(() => declare((16 << 20) + 1), /over 16 MiB/);
});
