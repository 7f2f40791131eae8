import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { Bunch, HEADER_BYTES } from '../src/link/packets.js';
import { Session } from '../src/session.js';
import { BitReader } from '../src/wire/bits.js';
import { Writer, event, blockHeader, randomFrom } from './encoding.js';
import { Gateway } from './gateway.js';

function readSaid(message) {
  const reader = new BitReader(message.subarray(1));
  reader.varint();
  reader.bits(32);
  reader.bits(32);
  for (let field = 0; field < 4; field++) reader.varint();
  return reader.string();
}

test('codes read back as they were written, at their extremes and unaligned', () => {
  for (const value of [0, 1, -1, 127, 128, 2 ** 31 - 1, -(2 ** 31)]) {
    for (const order of [0, 3, 14]) {
      const reader = new BitReader(new Writer().bits(5, 3).signed(value, order).varint(value).bits(value, 32).string('é').finish());
      const read = [reader.bits(3), reader.signed(order), reader.varint() | 0, reader.bits(32) | 0, reader.string()];
      assert.deepEqual(read, [5, value, value, value, 'é']);
    }
  }
});

test('calls arrive once and in order when a third of all packets are lost', () => {
  for (let seed = 1; seed <= 5; seed++) {
    const random = randomFrom(seed);
    const gateway = new Gateway().join();
    gateway.isLost = () => random() < 1 / 3;
    const lines = Array.from({ length: 100 }, (_, i) => `${i}`.padEnd(random() * 8000, '.'));
    for (const line of lines) gateway.actor(0).call('say', line);
    gateway.run(10000);
    assert.deepEqual(gateway.messages.map(readSaid), lines, `seed ${seed}`);
  }
});

test('a resync sends again only the calls that the engine has not acknowledged', () => {
  const gateway = new Gateway().join();
  for (const line of ['one', 'two']) gateway.actor(0).call('say', line);
  gateway.run(50);
  gateway.sendTick(event(6).bits(1, 8).varint(1), event(11));
  gateway.run(50);
  assert.deepEqual(gateway.messages.map(readSaid), ['one', 'two', 'two']);
});

test('a message that the engine repeats runs once', () => {
  const gateway = new Gateway().join();
  let runs = 0;
  gateway.actor(0).onCall('point', () => runs++);
  const call = gateway.call('point', null);
  gateway.sendTick(call, call);
  assert.equal(runs, 1);
});

test('sequences wrap', () => {
  const gateway = new Gateway().join();
  gateway.run(66000 * 10);
  gateway.actor(0).call('say', 'still here');
  gateway.run(50);
  assert.deepEqual(gateway.messages.map(readSaid), ['still here']);
});

test('a full outbox ends the connection', () => {
  const gateway = new Gateway().join();
  for (let i = 0; i <= 8192; i++) gateway.actor(0).call('say', '');
  gateway.run(10);
  assert.equal(gateway.session.disconnect.reason, 'overflow');
});

test('a packet with a bunch that came too late is not acknowledged', () => {
  const gateway = new Gateway().join();
  const outcomes = [];
  const againstUnknownBaseline = blockHeader({ back: 1 }).finish();
  gateway.sender.add(Bunch.FOREGROUND, againstUnknownBaseline, (wasUsed) => outcomes.push(wasUsed));
  gateway.run(500);
  assert.deepEqual(outcomes, [false]);
  assert.equal(gateway.session.state, 'playing');
});

test('a silent gateway times out, but a frozen client does not', () => {
  const gateway = new Gateway().join();
  gateway.nowMs += 60000;
  gateway.run(100);
  assert.equal(gateway.session.state, 'playing');
  gateway.isLost = () => true;
  gateway.run(44000);
  assert.equal(gateway.session.disconnect, null);
  gateway.run(1100);
  assert.equal(gateway.session.disconnect.reason, 'timed-out');
});

test('link statistics show loss and bandwidth', () => {
  const gateway = new Gateway().join();
  for (let i = 0; i < 250; i++) {
    gateway.isLost = () => i % 4 === 0;
    gateway.nowMs += 10;
    gateway.session.poll(gateway.nowMs);
    gateway.send();
  }
  const { loss, kbps } = gateway.session.meter.stats(gateway.nowMs);
  assert.ok(Math.abs(loss - 0.25) < 0.02, `loss ${loss}`);
  assert.ok(Math.abs(kbps.total - (75 * HEADER_BYTES * 8) / 1000) < 0.2, `${kbps.total} kbit/s`);
});

test('a damaged packet is survived, or ends the connection with a reason', () => {
  const { packets } = JSON.parse(readFileSync(new URL('../../../docs/vectors/session.json', import.meta.url), 'utf8'));
  let refused = 0;
  for (let seed = 1; seed <= 150; seed++) {
    const random = randomFrom(seed);
    const session = new Session(0);
    packets.forEach((hex, i) => {
      const bytes = Uint8Array.from(Buffer.from(hex, 'hex'));
      if (bytes.length > HEADER_BYTES && random() < 0.05) bytes[HEADER_BYTES + Math.floor(random() * (bytes.length - HEADER_BYTES))] = random() * 256;
      session.receive(bytes, i);
    });
    if (!session.disconnect) continue;
    refused++;
    assert.doesNotMatch(session.disconnect.detail, /^\w*Error/, `seed ${seed}`);
    assert.deepEqual([session.state, session.world.replicas.size], ['disconnected', 0], `seed ${seed}`);
  }
  assert.ok(refused > 30, `only ${refused} were refused`);
});

for (const wakesTo of ['a packet', 'its timer']) {
  test(`a frozen client that wakes to ${wakesTo} leaves its backlog out of the link's statistics`, () => {
    const gateway = new Gateway().join();
    const { session } = gateway;
    const readings = [];
    const play = (ticks) => {
      for (let tick = 0; tick < ticks; tick++) {
        gateway.tick += 3;
        gateway.actor(0).moveTo(gateway.tick, 0, 0);
        gateway.run(100);
        readings.push(session.meter.stats(gateway.nowMs));
      }
    };
    play(30);
    const steady = readings.splice(0).at(-1);

    // For 8 s the gateway sends on. The socket holds the first 5 s of that, and the rest is dropped.
    const backlog = [];
    gateway.session = { poll: () => [], receive: (packet) => backlog.length < 500 && backlog.push(packet) };
    for (let tick = 0; tick < 80; tick++) {
      gateway.tick += 3;
      gateway.run(100);
    }
    gateway.session = session;
    if (wakesTo === 'its timer') session.poll(gateway.nowMs);
    for (const packet of backlog) {
      session.receive(packet, ++gateway.nowMs);
      gateway.actor(0).moveTo(gateway.nowMs, 0, 0);
      if (session.isPollDue(gateway.nowMs)) gateway.poll();
    }
    gateway.tick += 15;
    play(30);

    assert.ok(steady.kbps.total > 0);
    for (const { kbps, loss, roundTripMs } of readings) {
      assert.deepEqual([Math.round(kbps.total), loss, roundTripMs], [Math.round(steady.kbps.total), 0, steady.roundTripMs]);
    }
    gateway.isLost = () => true;
    play(25);
    assert.equal(readings.at(-1).kbps.total, 0);
  });
}
