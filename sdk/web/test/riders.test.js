import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Crowd } from '../src/index.js';
import { BitReader } from '../src/wire/bits.js';
import { WALKING, toLocal, toWorld } from '../src/world/riding.js';
import { CART, EVENT_TYPES, JOCKEY, RAFT, destroys, keyOf, opens, randomFrom, role, spawns } from './encoding.js';
import { Gateway } from './gateway.js';

/** In the foreground's units: centimetres, and 256ths of a turn. */
const cart = { slot: 1, type: CART, x: 1000, yaw: 64 };
const jockey = { slot: 2, type: JOCKEY, x: 200, parent: keyOf(1) };

const rounded = (numbers) => [...numbers].map((number) => Math.round(number * 1000) / 1000 + 0);
const placeOf = ({ x, y, yaw }) => rounded([x, y, yaw]);

function worldOf(...actors) {
  const gateway = new Gateway().join(EVENT_TYPES);
  gateway.sendTick(spawns(...actors.map(({ slot, type }) => ({ slot, type }))), opens(2, ...actors));
  const crowd = new Crowd(() => gateway.session.world);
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
  toWorld(onClimber, 3, Float64Array.of(0, 0, 0, 0, 30, 0));
  assert.deepEqual(rounded(onClimber), [1.232, 0, 1.866, 0, 30, 0]);
  const onBanker = Float64Array.of(0, 2, 0, 90, 0, 0);
  toWorld(onBanker, 3, Float64Array.of(0, 0, 0, 0, 0, 30));
  assert.deepEqual(rounded(onBanker), [0, 1.732, 1, 90, 30, 0]);
});

test("a rider is drawn on its smoothed parent, at that one's time", () => {
  const { gateway, crowd, drawn } = worldOf(cart);
  gateway.sendTick(spawns({ slot: 2, type: JOCKEY, parent: keyOf(1) }));
  gateway.move({ ...cart, x: 1100 });
  const time = 4 / 30 + 1.125 / 30 + gateway.session.clock.latenessSeconds;
  assert.deepEqual([drawn(1, time), drawn(2, time)], [[10.5, 0, 90], [10.5, 0, 90]]);
  assert.equal(crowd.shownTime(gateway.actor(2), time), crowd.shownTime(gateway.actor(1), time));
});

test('a rider whose parent does not fit in the array is still placed on it', () => {
  const { crowd } = worldOf({ ...jockey, slot: 1, parent: keyOf(2) }, { ...cart, slot: 2 });
  const poses = new Float32Array(12);
  assert.equal(crowd.fill(100, poses), 2);
  assert.deepEqual(rounded(poses.subarray(6, 8)), [10, 2]);
});

test("a parent's precise yaw replaces its level's rounded one", () => {
  const { read, drawn } = worldOf({ slot: 1, type: RAFT, yaw: 0, preciseYaw: 100 }, { ...jockey, x: 2500 });
  assert.deepEqual([read(2), drawn(2)], [[24.999, 0.24, 0.549], [24.999, 0.24, 0.549]]);
});

test('a local pose is the inverse of a world pose, on a parent at any tilt', () => {
  const random = randomFrom(1);
  const anyPose = () => Float64Array.of(random(), random(), random(), 340 * random() - 170, 160 * random() - 80, 340 * random() - 170);
  for (let trial = 0; trial < 200; trial++) {
    const [pose, parent] = [anyPose(), anyPose()];
    const turned = pose.slice();
    toLocal(turned, 3, parent);
    toWorld(turned, 3, parent);
    assert.ok(turned.every((value, axis) => Math.abs(value - pose[axis]) < 1e-6), `${pose} became ${turned}`);
  }
});

test('getting into and out of a seat is a jump', () => {
  const { gateway, drawn } = worldOf(cart, { ...jockey, x: 900, parent: 0 });
  drawn(2, 0);
  gateway.move({ ...jockey, teleports: 1 });
  assert.deepEqual(drawn(2, 0), [10, 2, 90]);
  gateway.move({ ...jockey, x: 1000, y: 300, parent: 0, teleports: 2 });
  assert.deepEqual(drawn(2, 0), [10, 3, 0]);
});

test('an actor that steps onto a base drifts to its place there', () => {
  const { gateway, drawn } = worldOf(cart, { ...jockey, x: 1000, y: 100, yaw: 64, parent: 0 });
  drawn(2, 10);
  gateway.move({ ...jockey, parent: keyOf(1) | WALKING });
  assert.deepEqual([10, 10.2, 10.4, 11].map((time) => drawn(2, time)[1]), [1, 1.5, 2, 2]);
  assert.equal(gateway.actor(2).isOnBase, true);
});

test('a change in the count of teleports is a jump, even if updates between were lost', () => {
  const { gateway, crowd } = worldOf({ ...jockey, parent: 0 });
  gateway.move({ ...jockey, x: 300, parent: 0, teleports: 3 });
  const xs = new Set(Array.from({ length: 100 }, (_, frame) => crowd.pose(gateway.actor(2), frame / 250).x));
  assert.deepEqual([...xs], [2, 3]);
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
  gateway.sendTick(destroys(1));
  assert.deepEqual([read(2), drawn(2), gateway.actor(2).parent], [[10, 2, 90], [10, 2, 90], null]);
});

test('a destroyed rider stays behind, and the other riders go on', () => {
  const { gateway, drawn } = worldOf(cart, jockey, { ...jockey, slot: 3 });
  const fallen = gateway.actor(2);
  gateway.move({ ...cart, x: 1100 }, destroys(2));
  assert.deepEqual([placeOf(fallen.get('movement')), drawn(3)], [[10, 2, 90], [11, 2, 90]]);
});

test('an actor that seems to ride on its own rider stays where it was', () => {
  const { gateway, read, drawn } = worldOf({ ...jockey, slot: 1, x: 100000, parent: 0 }, jockey);
  gateway.move({ ...jockey, slot: 1, parent: keyOf(2), teleports: 1 });
  assert.deepEqual([read(1), drawn(1), read(2)], [[1000, 0, 0], [1000, 0, 0], [1002, 0, 0]]);
});

test("the client's own actor gets on and off only by corrections, and its moves between are ignored", () => {
  const { gateway, read, drawn } = worldOf(cart, { ...jockey, parent: 0 });
  gateway.sendTick(role(2, 3));
  const me = gateway.actor(2);
  const correct = (count, x, parent) =>
    gateway.sendTick(gateway.message(3).actor(me).varint(count).bit(true).bits(x, 32).bits(0, 32).bits(0, 32).bits(0, 16).bit(true).bits(parent, 30).bit(true).bits(count, 5));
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

/** A jockey's write, as numbers. */
function readWrite(bytes) {
  const reader = new BitReader(bytes.subarray(5));
  const write = {};
  if (reader.bit()) write.pose = [reader.bits(32) | 0, reader.bits(32) | 0, reader.bits(32) | 0, reader.bits(16)];
  if (reader.bit()) write.parent = reader.bits(30);
  if (reader.bit()) write.teleports = reader.bits(5);
  reader.bits(16);
  if ('parent' in write) write.viewMs = reader.bits(32);
  return write;
}

test("the client's own actor steps onto a base, walks on it, is carried, and steps off", () => {
  const { gateway, read } = worldOf(cart, { ...jockey, x: 1000, y: 100, parent: 0 });
  gateway.sendTick(role(2, 3));
  const me = gateway.actor(2);
  const sent = () => (gateway.run(100), readWrite(gateway.writes.at(-1)));

  me.stepOnto(gateway.actor(1));
  assert.deepEqual([read(2), me.isOnBase, me.parent], [[10, 1, 0], true, gateway.actor(1)]);
  assert.deepEqual(sent(), { pose: [100, 0, 0, 0xc000], parent: keyOf(1) | WALKING, teleports: 0, viewMs: 133 });

  me.moveTo(9, 1, 0);
  me.faceLocal(0);
  assert.deepEqual([placeOf(me.localPose), sent()], [[1, 1, 0], { pose: [100, 100, 0, 0], parent: keyOf(1) | WALKING, teleports: 0, viewMs: 133 }]);

  gateway.move({ ...cart, x: 2000 });
  me.moveLocal(2, 1, 0);
  assert.deepEqual(read(2), [19, 2, 90]);
  me.stepOff();
  assert.deepEqual([read(2), sent()], [[19, 2, 90], { pose: [1900, 200, 0, 0x4000], parent: 0, teleports: 0, viewMs: 196 }]);

  me.teleport(5, 5, 0);
  assert.deepEqual(sent(), { pose: [500, 500, 0, 0x4000], teleports: 1 });
  assert.throws(() => me.stepOnto(me), /is the actor itself/);
  assert.throws(() => me.teleport(NaN, 0, 0), /Jockey.movement.x is NaN/);
});

test("the client's own actor stands on its base as that is drawn", () => {
  const { gateway, crowd } = worldOf(cart, { ...jockey, x: 1000, y: 100, parent: 0 });
  gateway.sendTick(role(2, 3));
  const [me, base, { clock }] = [gateway.actor(2), gateway.actor(1), gateway.session];
  for (let tick = 1; tick <= 30; tick++) {
    gateway.nowMs += 1000 / 30;
    gateway.move({ ...cart, x: 1000 + 17 * tick });
    crowd.pose(base, clock.time(gateway.nowMs));
  }
  const behind = crowd.pose(base, clock.seconds).x - me.get('movement').x;
  assert.ok(base.get('movement').x - crowd.pose(base, clock.seconds).x > 0.1);

  me.stepOnto(base);

  assert.deepEqual(rounded([me.localPose.y, me.get('movement').x, crowd.pose(me, clock.seconds).x]), rounded([behind, 10, 10]));
});

test('steps that are smaller than a unit add up', () => {
  const { gateway, read } = worldOf({ ...jockey, x: 0, parent: 0 });
  gateway.sendTick(role(2, 3));
  for (let frame = 0; frame < 240; frame++) gateway.actor(2).moveTo(gateway.actor(2).get('movement').x + 1 / 240, 0, 0);
  assert.deepEqual(read(2), [1, 0, 0]);
});
