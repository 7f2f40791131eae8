import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Bunch } from '../src/link/packets.js';
import { BitReader } from '../src/wire/bits.js';
import { Writer, blob, closes, destroys, event, opens, pageHeader, patch, role, spawns, writeRow } from './encoding.js';
import { Gateway } from './gateway.js';

/** A keyframe of page 0, holding one knight. */
const page = ({ slot, x }) => writeRow(pageHeader({}).golomb(1, 0).golomb(slot, 0).golomb(1, 1).signed(0, 0), 0, { x });

function readWrite(bytes) {
  const reader = new BitReader(bytes.subarray(3));
  const [number, corrections] = [reader.varint(), reader.varint()];
  const x = reader.bit() ? [32, 32, 32, 16].map((width) => reader.bits(width))[0] : null;
  reader.bit();
  return { number, corrections, x, motto: reader.bit() ? new BitReader(reader.blob()).string() : null };
}

test('an actor begins play with the values of its level in place', () => {
  const gateway = new Gateway().join();
  const seen = [];
  gateway.session.events.on('spawn', (actor) => seen.push([actor.level, actor.get('movement').x, actor.get('motto')]));
  gateway.sendTick(spawns({ slot: 1, x: 4 }), opens(2, { slot: 1, x: 123 }), blob(1, 0, new Writer().string('Onward')));
  assert.deepEqual(seen, [[2, 1.23, 'Onward']]);
});

test('a change of level is heard before the changes that came with it', () => {
  const gateway = new Gateway().join();
  gateway.sendTick(spawns({ slot: 1 }));
  const knight = gateway.actor(1);
  const heard = [];
  knight.onChange('health', (value, old) => heard.push(['health', value, old]));
  knight.onLevel((level, old) => heard.push(['level', level, old]));
  assert.equal(knight.isCurrent('health'), false);

  gateway.sendTick(opens(1, { slot: 1, health: 40 }));
  assert.equal(knight.isCurrent('health'), true);
  gateway.sendTick(closes(1, 1));

  assert.deepEqual(heard, [['level', 1, 0], ['health', 40, 0], ['level', 0, 1]]);
  assert.equal(knight.get('health'), 40);
});

test('a page that overtakes a spawn is not lost', () => {
  const gateway = new Gateway().join();
  const stepTick = gateway.tick;
  gateway.tick = 9;
  gateway.bunch(Bunch.PAGE, page({ slot: 1, x: 100 }));
  gateway.tick = stepTick;
  gateway.sendTick(spawns({ slot: 1, x: 0 }));
  assert.equal(gateway.actor(1).get('movement').x, 32);
});

test('a demoted actor keeps its position until the background has caught up', () => {
  const gateway = new Gateway().join();
  gateway.bunch(Bunch.PAGE, page({ slot: 1, x: 100 }));
  gateway.sendTick(spawns({ slot: 1 }), opens(2, { slot: 1, x: 123 }));
  gateway.sendTick(closes(2, 1));
  assert.equal(gateway.actor(1).get('movement').x, 1.23);
});

test('an array reports its edits', () => {
  const gateway = new Gateway().join();
  gateway.sendTick(patch(0, new Writer().bit(true).varint(3).bits(10, 8).bits(20, 8).bits(30, 8)));
  const edits = [];
  gateway.actor(0).onEdit('scores', (edit) => edits.push(edit));
  const removeFirst = new Writer().bit(false).bit(true).golomb(0, 3).bits(2, 2).golomb(0, 0);
  gateway.sendTick(patch(0, removeFirst.bit(true).golomb(1, 3).bits(1, 2).golomb(0, 0).bits(25, 8).bit(false)));
  assert.deepEqual(gateway.actor(0).get('scores'), [20, 25, 30]);
  assert.deepEqual(edits, [{ removed: [0], changed: [1] }]);
});

test('an owner-only value is forgotten with the ownership', () => {
  const gateway = new Gateway().join();
  gateway.sendTick(spawns({ slot: 1 }), role(1, 2), opens(2, { slot: 1 }), blob(1, 1, new Writer().bits(9, 8)));
  assert.equal(gateway.actor(1).get('purse'), 9);
  gateway.sendTick(role(1, 0));
  assert.deepEqual([gateway.actor(1).get('purse'), gateway.actor(1).isCurrent('purse')], [0, false]);
});

test('a write shows at once, outlasts its echo, and is sent again when lost', () => {
  const gateway = new Gateway().join();
  gateway.actor(0).moveTo(5, 0, 0);
  gateway.move({ slot: 0, x: 1 });
  assert.equal(gateway.actor(0).get('movement').x, 5);
  gateway.isLost = () => true;
  gateway.run(10);
  gateway.isLost = () => false;
  gateway.run(2000);
  assert.deepEqual(gateway.writes.map(readWrite), [{ number: 2, corrections: 0, x: 500, motto: null }]);
});

test('a correction replaces one value, and the others are written again', () => {
  const gateway = new Gateway().join();
  const knight = gateway.actor(0);
  const motto = 'long '.repeat(500);
  knight.moveTo(5, 0, 0);
  knight.set('motto', motto);
  gateway.run(50);
  gateway.sendTick(gateway.message(3).actor(knight).varint(1).bit(true).bits(100, 32).bits(0, 32).bits(0, 32).bits(0, 16).bits(0, 4));
  gateway.run(50);
  assert.equal(knight.get('movement').x, 1);
  assert.deepEqual(gateway.writes.map(readWrite), [{ number: 1, corrections: 0, x: 500, motto }, { number: 2, corrections: 1, x: null, motto }]);
});

test('a mistaken write or call throws, and the old value stays', () => {
  const gateway = new Gateway().join();
  gateway.sendTick(spawns({ slot: 1 }));
  const knight = gateway.actor(0);
  assert.throws(() => knight.moveTo(1, NaN, 0), /movement\.y is NaN/);
  assert.throws(() => knight.set('health', 1), /no client authority/);
  assert.throws(() => knight.set('motto', 3), /use a string/);
  assert.throws(() => knight.get('mana'), /no property mana/);
  assert.throws(() => gateway.actor(1).moveTo(1, 0, 0), /no authority/);
  assert.throws(() => gateway.actor(1).call('say', 'hi'), /may not call/);
  assert.equal(knight.get('movement').x, 0);
});

test('authority over an actor does not make a client its owner', () => {
  const gateway = new Gateway().join();
  gateway.sendTick(blob(0, 1, new Writer().bits(9, 8)));
  assert.equal(gateway.actor(0).get('purse'), 9);
  gateway.sendTick(role(0, 1));
  assert.equal(gateway.actor(0).get('purse'), 0);
});

test('an unreliable call waits for the actor that it mentions', () => {
  const gateway = new Gateway().join();
  const pointed = [];
  gateway.actor(0).onCall('point', (actor) => pointed.push(actor?.slot));
  const argument = new Writer().bits(1, 21).bits(1, 32).finish();
  gateway.bunch(Bunch.CALL, new Writer().bits(3, 16).bits(4, 8).actor(gateway.actor(0)).varint(1).varint(0).bytes(argument));
  assert.deepEqual(pointed, []);
  gateway.sendTick(spawns({ slot: 1 }), destroys(1));
  assert.deepEqual(pointed, [1]);
});

test('a sublevel names its actors before they begin play', () => {
  const gateway = new Gateway().join();
  const heard = [];
  gateway.session.events.on('spawn', (actor) => heard.push(actor.startupName));
  gateway.session.events.on('sublevel', (sublevel) => heard.push(sublevel));
  const sublevel = { slot: 2, type: 2 };
  const guard = new Writer().string('guard').bits(1, 32).bits(1, 32).finish();
  const actors = patch(2, new Writer().bit(true).varint(1).blob(guard));
  gateway.sendTick(spawns({ slot: 1 }, sublevel), opens(2, sublevel), blob(2, 0, new Writer().string('keep')), actors);
  gateway.sendTick(closes(2, 2), destroys(2));
  assert.deepEqual(heard, ['guard', { name: 'keep', isLoaded: true }, { name: 'keep', isLoaded: false }]);
});

test('a callback that throws is logged, and the connection goes on', (t) => {
  const logged = t.mock.method(console, 'error', () => {});
  const gateway = new Gateway().join();
  gateway.session.events.on('spawn', () => assert.fail('a bug in the game'));
  gateway.sendTick(spawns({ slot: 1 }, { slot: 2 }));
  assert.equal(logged.mock.callCount(), 2);
  assert.equal(gateway.session.state, 'playing');
});

test('closing from a callback still ends every actor that began', () => {
  const gateway = new Gateway().join();
  const { session } = gateway;
  const ended = [];
  session.events.on('spawn', () => session.end('closed', ''));
  session.events.on('destroy', (actor) => ended.push(actor.slot));
  gateway.sendTick(spawns({ slot: 1 }, { slot: 2 }), event(14).actor({ slot: 1, generation: 1 }).varint(1).varint(2));
  assert.deepEqual(ended, [2, 1, 0]);
  assert.equal(session.state, 'disconnected');
});
