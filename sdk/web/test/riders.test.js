import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Crowd } from '../src/index.js';
import { placeOn } from '../src/world/riding.js';
import { CART, EVENT_TYPES, JOCKEY, destroys, keyOf, opens, role, spawns } from './encoding.js';
import { Gateway } from './gateway.js';

/** In the foreground's units: centimetres, and 256ths of a turn. */
const cart = { slot: 1, type: CART, x: 1000, yaw: 64 };
const jockey = { slot: 2, type: JOCKEY, x: 200, parent: keyOf(1) };

const rounded = (numbers) => [...numbers].map((number) => Math.round(number * 1000) / 1000 + 0);
const placeOf = ({ x, y, yaw }) => rounded([x, y, yaw]);

function worldOf(...actors) {
  const gateway = new Gateway().join(EVENT_TYPES);
  gateway.sendTick(spawns(...actors.map(({ slot, type }) => ({ slot, type }))), opens(2, ...actors));
  const crowd = new Crowd(gateway.session.world);
  const read = (slot) => placeOf(gateway.actor(slot).get('movement'));
  /** By `fill`, which `pose` must agree with. */
  const drawn = (slot, time = 100) => {
    const poses = new Float32Array(6 * crowd.count);
    crowd.fill(time, poses);
    const at = 6 * gateway.session.world.replicas.get(slot).crowdIndex;
    const place = rounded([poses[at], poses[at + 1], poses[at + 3]]);
    assert.deepEqual(placeOf(crowd.pose(gateway.actor(slot), time)), place);
    return place;
  };
  return { gateway, crowd, read, drawn };
}

test('riders read and are drawn in the world, one on another', () => {
  const { gateway, read, drawn } = worldOf(cart, jockey, { slot: 3, type: JOCKEY, y: 100, yaw: 32, parent: keyOf(2) });
  assert.deepEqual([read(2), drawn(2)], [[10, 2, 90], [10, 2, 90]]);
  assert.deepEqual([read(3), drawn(3)], [[9, 2, 135], [9, 2, 135]]);
  assert.deepEqual([1, 2].map((slot) => gateway.actor(slot).isAttached), [false, true]);
  assert.equal(gateway.actor(2).parent, gateway.actor(1));
});

test("a rider follows its parent's pitch and roll", () => {
  const onClimber = Float64Array.of(2, 0, 1, 0, 0, 0);
  placeOn(onClimber, 3, Float64Array.of(0, 0, 0, 0, 30, 0));
  assert.deepEqual(rounded(onClimber), [1.232, 0, 1.866, 0, 30, 0]);
  const onBanker = Float64Array.of(0, 2, 0, 90, 0, 0);
  placeOn(onBanker, 3, Float64Array.of(0, 0, 0, 0, 0, 30));
  assert.deepEqual(rounded(onBanker), [0, 1.732, 1, 90, 30, 0]);
});

test("a rider is drawn on its smoothed parent, at that one's time", () => {
  const { gateway, crowd, drawn } = worldOf(cart);
  gateway.sendTick(spawns({ slot: 2, type: JOCKEY, parent: keyOf(1) }));
  gateway.move({ ...cart, x: 1100 });
  const time = 4 / 30 + 2 / 30 + gateway.session.clock.latenessSeconds;
  assert.deepEqual([drawn(1, time), drawn(2, time)], [[10.5, 0, 90], [10.5, 0, 90]]);
  assert.equal(crowd.shownTime(gateway.actor(2), time), crowd.shownTime(gateway.actor(1), time));
});

test('a rider whose parent does not fit in the array is still placed on it', () => {
  const { crowd } = worldOf({ ...jockey, slot: 1, parent: keyOf(2) }, { ...cart, slot: 2 });
  const poses = new Float32Array(12);
  assert.equal(crowd.fill(100, poses), 2);
  assert.deepEqual(rounded(poses.subarray(6, 8)), [10, 2]);
});

test('getting on and off is a jump', () => {
  const { gateway, drawn } = worldOf(cart, { ...jockey, x: 900, parent: 0 });
  gateway.move(jockey);
  assert.deepEqual(drawn(2, 0), [10, 2, 90]);
  gateway.move({ ...jockey, x: 1000, y: 300, parent: 0 });
  assert.deepEqual(drawn(2, 0), [10, 3, 0]);
});

test('a rider stays where it was until its parent arrives', () => {
  const { gateway, read, drawn } = worldOf({ ...jockey, x: 900, parent: 0 });
  gateway.move(jockey);
  assert.deepEqual([read(2), drawn(2), gateway.actor(2).parent], [[9, 0, 0], [9, 0, 0], null]);
  gateway.sendTick(spawns({ slot: 1, type: CART }), opens(2, cart));
  assert.deepEqual([read(2), drawn(2)], [[10, 2, 90], [10, 2, 90]]);
});

test("a destroyed parent's last pose counts, whoever takes its slot", () => {
  const { gateway, read, drawn } = worldOf(cart, jockey);
  gateway.sendTick(destroys(1));
  gateway.sendTick(spawns({ slot: 1, type: CART, generation: 2, x: -50 }));
  assert.deepEqual([read(2), drawn(2), gateway.actor(2).parent], [[10, 2, 90], [10, 2, 90], null]);
});

test('a destroyed rider stays behind, and the other riders go on', () => {
  const { gateway, drawn } = worldOf(cart, jockey, { ...jockey, slot: 3 });
  const fallen = gateway.actor(2);
  gateway.move({ ...cart, x: 1100 }, destroys(2));
  assert.deepEqual([placeOf(fallen.get('movement')), drawn(3)], [[10, 2, 90], [11, 2, 90]]);
});

test('actors that seem to ride on each other still have a pose', () => {
  const { read, drawn } = worldOf({ ...jockey, slot: 1, parent: keyOf(2) }, jockey);
  assert.ok([...read(1), ...drawn(2)].every(Number.isFinite));
});

test("the client's own actor gets on and off only by corrections, and its moves between are ignored", () => {
  const { gateway, read, drawn } = worldOf(cart, { ...jockey, parent: 0 });
  gateway.sendTick(role(2, 3));
  const me = gateway.actor(2);
  const correct = (count, x, parent) =>
    gateway.sendTick(gateway.message(3).actor(me).varint(count).bit(true).bits(x, 32).bits(0, 32).bits(0, 32).bits(0, 16).bit(true).bits(parent, 25));
  me.moveTo(9, 0, 0);
  gateway.move(jockey);
  assert.deepEqual([read(2), me.isAttached], [[9, 0, 0], false]);

  correct(1, 200, keyOf(1));
  me.moveTo(50, 50, 0);
  gateway.run(100);
  assert.deepEqual([read(2), drawn(2), gateway.writes], [[10, 2, 90], [10, 2, 90], []]);

  correct(2, 1000, 0);
  gateway.move(jockey);
  me.face(45);
  gateway.run(100);
  assert.deepEqual([read(2), drawn(2), gateway.writes.length], [[10, 0, 45], [10, 0, 45], 1]);
});
