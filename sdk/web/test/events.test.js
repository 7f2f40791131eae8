import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Crowd } from '../src/index.js';
import { Bunch } from '../src/link/packets.js';
import { CART, EVENT_TYPES, Writer, blob, opens, spawns } from './encoding.js';
import { Gateway } from './gateway.js';

const cart = { slot: 1, type: CART };

function lastViewTime(gateway) {
  gateway.poll();
  return Buffer.from(gateway.messages.at(-1).subarray(2)).readUInt32LE() / 1000;
}

test('a value for a group reads as empty once the client is out of it', () => {
  const gateway = new Gateway().join(EVENT_TYPES);
  gateway.sendTick(spawns(cart), opens(2, cart), blob(1, 1, new Writer().bits(9, 8)));
  const heard = [];
  gateway.actor(1).onChange('orders', (value, old) => heard.push([value, old]));
  gateway.sendTick(blob(1, 1, new Writer()));
  assert.deepEqual(heard, [[0, 9]]);
  assert.equal(gateway.actor(1).type.propertyByName.get('orders').condition, 'group');
});

test('a multicast to the midground runs on an actor there', () => {
  const gateway = new Gateway().join(EVENT_TYPES);
  gateway.sendTick(spawns(cart), opens(1, cart));
  const heard = [];
  gateway.actor(1).onCall('rumble', (isLoud) => heard.push(isLoud));
  gateway.bunch(Bunch.CALL, new Writer().bits(3, 16).bits(4, 8).actor(gateway.actor(1)).varint(0).varint(0).bits(1, 8));
  assert.deepEqual(heard, [true]);
  assert.deepEqual(gateway.actor(1).type.rpcs.map(({ kind }) => kind), ['multicast-to-midground', 'multicast-to-group']);
});

test('a mark runs nothing, and the page is told why it may have missed multicasts', () => {
  const gateway = new Gateway().join(EVENT_TYPES);
  const heard = [];
  gateway.session.world.events.on('call', ({ name }) => heard.push(name));
  gateway.session.world.events.on('gap', (reason) => heard.push(reason));
  const message = (kind) => new Writer().bits(6, 8).bits(kind, 8);
  const mark = message(13).varint(7).actor({ slot: 0, generation: 0 }).varint(0).varint(0);
  gateway.sendTick(mark, ...[0, 1, 9].map((code) => message(194).bits(code, 8)));
  assert.deepEqual(heard, ['slow-link', 'long-break', 'unknown']);
});

test("a call claims the newest tick, then the foreground's time once the crowd is drawn, or a time that it is given", () => {
  const gateway = new Gateway().join();
  const { world, clock } = gateway.session;
  const [knight, crowd] = [gateway.actor(0), new Crowd(() => world)];
  gateway.tick = 299;
  gateway.sendTick(spawns({ slot: 1 }, { slot: 2 }), opens(2, { slot: 2 }));
  knight.call('say', 'one');
  assert.equal(lastViewTime(gateway), 10);

  const time = clock.time(gateway.nowMs);
  const [far, close] = [1, 2].map((slot) => crowd.shownTime(gateway.actor(slot), time));
  assert.deepEqual([close, far].map((shown) => (time - clock.latenessSeconds - shown).toFixed(3)), ['0.037', '0.617']);
  knight.call('say', 'two');
  assert.equal(lastViewTime(gateway), Number(close.toFixed(3)));
  knight.call('say', 'three', far);
  assert.equal(lastViewTime(gateway), Number(far.toFixed(3)));

  knight.call('say', 'after 50 days', 2 ** 32 / 1000 + 7);
  assert.equal(lastViewTime(gateway), 7);
  assert.throws(() => knight.call('say', 'never', NaN), /view time of Knight.say is NaN/);
});

test('a kick ends the connection with its reason', () => {
  const gateway = new Gateway().join();
  gateway.bunch(Bunch.CLOSE, new Writer().bits(14, 8).bytes(Buffer.from('Take a break, Zoë')));
  assert.deepEqual(gateway.session.disconnect, { reason: 'kicked', detail: 'Take a break, Zoë' });
});
