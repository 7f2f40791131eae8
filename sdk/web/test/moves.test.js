import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Bunch } from '../src/link/packets.js';
import { BitReader, BitWriter } from '../src/wire/bits.js';
import { Gateway } from './gateway.js';

const TICK_MS = 1000 / 30;

/** Moves the knight on every frame for a while, and returns the stamps of the writes that were sent. */
function walk(gateway, frameMs, durationMs) {
  gateway.session.nowMs = () => gateway.nowMs;
  gateway.writes = [];
  for (const endMs = gateway.nowMs + durationMs; gateway.nowMs < endMs; gateway.nowMs += frameMs) {
    gateway.actor(0).moveTo(gateway.nowMs / 200, 0, 0);
    gateway.poll();
    gateway.send();
  }
  const otherProperties = gateway.actor(0).type.properties.length - 1;
  return gateway.writes.map((bytes) => {
    const reader = new BitReader(bytes.subarray(3));
    [reader.varint(), reader.varint(), reader.bit()];
    const x = reader.bits(32);
    [reader.bits(32), reader.bits(32), reader.bits(16), reader.bits(otherProperties)];
    const [movedMs, wantsDeadline] = [reader.bits(15) / 4, reader.bit()];
    return { x, movedMs, wantsDeadline, spareMs: wantsDeadline ? reader.bits(8) : null };
  });
}

test('each write says when its move was made', () => {
  const writes = walk(new Gateway().join(), 50, 1000);
  assert.equal(writes.length, 20);
  for (const { x, movedMs, wantsDeadline } of writes) assert.deepEqual([movedMs, wantsDeadline], [2 * x, false]);
});

for (const frameMs of [4, 16]) {
  test(`with frames of ${frameMs} ms, the last move before each deadline is sent, and no other`, () => {
    const gateway = new Gateway().join();
    assert.equal(walk(gateway, frameMs, 1000).at(-1).wantsDeadline, true);
    gateway.bunch(Bunch.CALL, new BitWriter().bits(0, 16).bits(16, 8).bits(4 * 911, 15));
    walk(gateway, frameMs, 500);

    const writes = walk(gateway, frameMs, 3000);

    assert.ok(Math.abs(writes.length - 90) <= 1, `${writes.length} writes`);
    for (const { movedMs, spareMs } of writes) {
      const earlyMs = TICK_MS - ((movedMs - 911 - 0.1) % TICK_MS);
      assert.ok(earlyMs < frameMs + 0.2, `the move at ${movedMs} ms was ${earlyMs} ms early`);
      assert.ok(Math.abs(earlyMs + spareMs - frameMs) < 1.2, `a move ${earlyMs} ms early had ${spareMs} ms to spare`);
    }
  });
}

test('the last move is sent when the game stops moving', () => {
  const gateway = new Gateway().join();
  walk(gateway, 4, 1000);
  gateway.actor(0).moveTo(77, 0, 0);
  gateway.run(50);
  assert.equal(new BitReader(gateway.writes.at(-1).subarray(5)).bits(32) >>> 1, 7700);
});
