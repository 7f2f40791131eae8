import assert from 'node:assert/strict';
import { test } from 'node:test';
import { readPacket } from '../src/link/packets.js';
import { Session } from '../src/session.js';
import { welcome } from './encoding.js';
import { Gateway } from './gateway.js';

/** A client that has just sent a packet to a gateway of that pace. */
function slowed(pace) {
  const gateway = new Gateway().join();
  gateway.sender.timing = pace;
  gateway.send();
  gateway.poll();
  return gateway;
}

/** How many writes a client gets out in 3 s, if it moves and is polled on every tick. */
function countWrites(gateway) {
  gateway.writes.length = 0;
  for (let tick = 1; tick <= 90; tick++) {
    gateway.nowMs += 1000 / 30 + 0.001;
    gateway.actor(0).moveTo(gateway.nowMs, 0, 0);
    gateway.poll();
    gateway.send();
  }
  return gateway.writes.length;
}

test("a client writes at its gateway's pace, and at least twice a second", () => {
  assert.deepEqual([0, 8, 12, 24, 255].map((pace) => countWrites(slowed(pace))), [90, 90, 60, 30, 6]);
});

test('a client speeds up as soon as its gateway does', () => {
  const gateway = slowed(255);
  gateway.sender.timing = 8;
  gateway.send();
  assert.equal(countWrites(gateway), 90);
});

test('the pace of a packet that was overtaken is ignored', () => {
  const session = new Session(0);
  const gateway = new Gateway(session).join();
  gateway.sender.timing = 255;
  const late = gateway.sender.packetOf(gateway.receiver, []);
  gateway.sender.timing = 8;
  gateway.send();
  session.receive(late, 0);
  assert.equal(countWrites(gateway), 90);
});

test('the pace does not hold back the acknowledgement of 16 packets', () => {
  const gateway = slowed(255);
  const sent = Array.from({ length: 16 }, () => {
    gateway.send();
    return gateway.session.poll(gateway.nowMs).length;
  });
  assert.deepEqual(sent, [...Array(15).fill(0), 1]);
});

test('the pace does not hold back a client that is joining', () => {
  const gateway = new Gateway();
  gateway.sender.timing = 255;
  gateway.sendTick(welcome());
  gateway.poll();
  gateway.send();
  assert.equal(gateway.session.poll(gateway.nowMs).length, 1);
});

test('the pace does not hold back the last call of a client that is leaving', () => {
  const gateway = slowed(255);
  gateway.actor(0).call('say', 'farewell');
  assert.deepEqual(gateway.session.poll(gateway.nowMs), []);
  const [packet] = gateway.session.poll(gateway.nowMs, true);
  assert.ok(Buffer.from(packet).includes('farewell'));
});

test('a slow gateway may be silent for longer before the client looks for another', () => {
  const excused = [8, 32, 248].map((pace) => Math.round(slowed(pace).session.excusedSilenceMs));
  assert.deepEqual(excused, [0, 200, 2000]);
});

test('a client says how long it held its newest acknowledgement, up to 255 ms', () => {
  const delays = [0, 20.7, 400].map((waitMs) => {
    const session = new Session(0);
    const gateway = new Gateway(session).join();
    gateway.nowMs += 1000;
    gateway.send();
    return readPacket(session.poll(gateway.nowMs + waitMs)[0]).timing;
  });
  assert.deepEqual(delays, [0, 20, 255]);
});
