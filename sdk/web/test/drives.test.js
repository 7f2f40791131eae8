import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Crowd } from '../src/index.js';
import { Bunch } from '../src/link/packets.js';
import { BitReader } from '../src/wire/bits.js';
import { encodeValue, readValue } from '../src/wire/values.js';
import { CART, EVENT_TYPES, JOCKEY, Writer, destroys, keyOf, opens, randomFrom, role, spawns } from './encoding.js';
import { Gateway } from './gateway.js';

const IDLE = { speed: 0, turn: 0 };
const AHEAD = { speed: 3.1, turn: 0 };
const near = (actual, wanted, within) => assert.ok(Math.abs(actual - wanted) <= within, `${actual} is not ${wanted}`);

/** A client that owns a cart with a jockey on it, and a server that steps that cart and answers five ticks late. */
class Road {
  gateway = new Gateway().join(EVENT_TYPES);
  crowd = new Crowd(() => this.gateway.session.world);
  server = { x: 0, fuel: 1, applied: 0 };
  /** Every message of inputs that the server got. */
  inputs = [];
  corrections = 0;
  replays = 0;
  #states = [];

  constructor() {
    const cart = { slot: 1, type: CART };
    this.gateway.sendTick(spawns(cart, { slot: 2, type: JOCKEY, parent: keyOf(1) }), role(1, 2), opens(2, cart));
    this.cart = this.gateway.actor(1);
    this.drive = this.cart.drive(IDLE, (input, seconds) => this.step(input, seconds));
    this.drive.onCorrection(() => this.corrections++);
    this.gateway.nowMs = 1;
  }

  get x() {
    return this.cart.get('movement').x;
  }

  step({ speed }, seconds) {
    this.replays += Number(this.drive.isReplaying);
    this.cart.moveTo(this.x + speed * seconds, 0, 0);
    this.cart.set('fuel', this.cart.get('fuel') - speed / 1000);
  }

  shownX(laterMs = 0, actor = this.cart) {
    return this.crowd.pose(actor, this.gateway.session.clock.time(this.gateway.nowMs + laterMs)).x;
  }

  run(ticks) {
    const { gateway } = this;
    for (let left = ticks; left > 0; left--) {
      gateway.nowMs += 1000 / 30;
      gateway.tick++;
      gateway.poll();
      gateway.writes.splice(0).forEach((bytes) => this.#apply(bytes));
      this.#states.push({ ...this.server, tick: gateway.tick });
      if (this.#states.length > 5 && gateway.tick % 3 === 0) this.tell(this.#states.at(-6));
      else gateway.send();
    }
    return this;
  }

  tell({ tick, applied, x, fuel }) {
    const state = new Writer().bits(0, 16).bits(11, 8).actor(this.cart).varint(tick).varint(applied).double(x).double(0).double(0);
    state.bit(true).bits(Math.round(100 * x), 32).bits(0, 32).bits(0, 32).bits(0, 16).bit(true).bits(0, 30);
    state.bit(true).blob(encodeValue(this.cart.type.propertyByName.get('fuel').shape, fuel, 'fuel')).bit(false);
    this.gateway.bunch(Bunch.CALL, state);
  }

  #apply(bytes) {
    const { server } = this;
    const reader = new BitReader(bytes.subarray(3));
    const inputs = { givenTick: reader.varint(), number: reader.varint(), latest: Array.from({ length: 6 }, () => readValue(reader, this.cart.type.driveInput)) };
    this.inputs.push(inputs);
    for (let back = Math.min(5, inputs.number - server.applied - 1); back >= 0; back--) {
      const { speed } = inputs.latest[back];
      Object.assign(server, { x: server.x + speed / 30, fuel: Math.fround(server.fuel - speed / 1000), applied: inputs.number - back });
    }
  }
}

test('a driver sends one numbered input a tick, with the five before it', () => {
  const road = new Road();
  for (let speed = 1; speed <= 7; speed++) {
    road.drive.set({ speed, turn: 0 });
    road.run(1);
  }
  assert.deepEqual(road.inputs.map(({ number }) => number), [1, 2, 3, 4, 5, 6, 7]);
  assert.deepEqual(road.inputs[6].latest.map(({ speed }) => speed), [7, 6, 5, 4, 3, 2]);
});

test('a driver moves at once, is never corrected at 5% loss, and ends where the server does', () => {
  const road = new Road().run(15);
  const random = randomFrom(7);
  road.drive.set(AHEAD);
  near(road.run(1).x, 3.1 / 30, 1e-6);
  road.gateway.isLost = () => random() < 0.05;
  for (let turn = 0; turn < 100; turn++) {
    road.drive.set({ speed: 10 * random() - 3, turn: 0 });
    road.run(4);
  }
  road.drive.set(IDLE);
  road.run(30);
  assert.deepEqual([road.corrections, road.cart.get('fuel')], [0, road.server.fuel]);
  near(road.x, road.server.x, 1e-9);
});

test('a correction replays the later inputs, and its gap is closed gradually', () => {
  const road = new Road();
  road.drive.set(AHEAD);
  road.run(30);
  const changes = [];
  road.cart.onChange('movement', (pose, old) => changes.push(Math.round(pose.x - old.x)));
  road.replays = 0;
  road.server.x += 2;
  let [shown, longestStride] = [road.shownX(), 0];
  for (let tick = 0; tick < 40; tick++) {
    const next = road.run(1).shownX();
    [shown, longestStride] = [next, Math.max(longestStride, next - shown)];
  }
  assert.deepEqual([road.corrections, road.replays, changes], [1, 5, [2]]);
  near(road.x, road.server.x, 1e-9);
  near(longestStride, 0.67, 0.05);
  near(shown, road.x, 3.1 / 30);
});

test('a correction of over 5 m is a jump, and a predicted property is corrected too', () => {
  const road = new Road().run(30);
  road.tell({ ...road.server, tick: road.gateway.tick, x: 6 });
  assert.equal(road.shownX(), 6);
  road.tell({ ...road.server, tick: road.gateway.tick + 1, x: 6, fuel: 0.5 });
  assert.deepEqual([road.corrections, road.cart.get('fuel')], [2, 0.5]);
});

test('a state that is old, or names an input that was not sent, changes nothing', () => {
  const road = new Road().run(30);
  road.tell({ ...road.server, tick: 9, x: 6 });
  road.tell({ ...road.server, tick: 99, applied: 500, x: 6 });
  assert.deepEqual([road.corrections, road.x, road.gateway.session.state], [0, 0, 'playing']);
});

test('the crowd shows an even motion between polls, with the rider on it', () => {
  const road = new Road();
  road.drive.set(AHEAD);
  const start = road.run(30).shownX();
  for (const laterMs of [10, 20, 30, 40, 50]) {
    near(road.shownX(laterMs), start + (3.1 * laterMs) / 1000, 0.01);
    assert.equal(road.shownX(laterMs, road.gateway.actor(2)), road.shownX(laterMs));
  }
  assert.equal(road.crowd.shownTime(road.gateway.actor(2), 5), 5);
});

test("a client that stops driving reads the network's values, and starts its next period of driving idle", () => {
  const road = new Road();
  road.drive.set(AHEAD);
  road.run(30);
  const sent = road.inputs.length;
  const lateState = { ...road.server, tick: road.gateway.tick + 1 };
  road.gateway.move({ slot: 1, type: CART, x: 250 }, role(1, 0));
  road.run(10);
  assert.deepEqual([road.drive.isPredicting, road.x, road.cart.get('fuel'), road.inputs.length], [false, 2.5, 0, sent]);

  road.gateway.sendTick(role(1, 2));
  road.run(1).tell({ ...lateState, tick: road.gateway.tick });
  assert.deepEqual([road.drive.isPredicting, road.inputs.at(-1).number, road.inputs.at(-1).latest[0]], [false, sent + 1, IDLE]);
  road.run(15);
  assert.deepEqual([road.drive.isPredicting, road.corrections], [true, 0]);
  near(road.x, road.server.x, 1e-9);
});

test('a driver that was replaced and restored without seeing it starts idle, and its inputs name a tick of the new period', () => {
  const road = new Road();
  const givenTick = road.gateway.tick;
  road.drive.set(AHEAD);
  road.run(30);
  assert.equal(road.inputs.at(-1).givenTick, givenTick);

  const sinceTick = road.gateway.tick + 1;
  road.gateway.sendTick(road.gateway.message(15).actor(road.cart).varint(sinceTick));
  road.run(1);
  assert.deepEqual(road.inputs.at(-1).latest[0], IDLE);
  assert.ok(road.inputs.at(-1).givenTick >= sinceTick);
});

test('a destroyed actor sends no more input, and stays where it was predicted', () => {
  const road = new Road();
  road.drive.set(AHEAD);
  const [x, sent] = [road.run(30).x, road.inputs.length];
  road.gateway.sendTick(destroys(1));
  road.run(5);
  assert.deepEqual([road.drive.isPredicting, road.inputs.length, road.x], [false, sent, x]);
});

test('after a freeze a driver makes up only a few ticks', () => {
  const road = new Road().run(30);
  const sent = road.inputs.length;
  road.gateway.nowMs += 5000;
  assert.equal(road.run(1).inputs.length, sent + 8);
});

test('a mistaken drive throws, and a step that throws is only logged', (t) => {
  const road = new Road().run(15);
  assert.throws(() => road.gateway.actor(0).drive(IDLE, () => {}), /Knight has no drive/);
  assert.throws(() => road.cart.drive(IDLE, () => {}), /already has a drive/);
  assert.throws(() => road.drive.set({ speed: 1 }), /Cart.drive has no turn/);
  assert.throws(() => road.cart.moveTo(1, 0, 0), /no client authority/);

  const logged = t.mock.method(console, 'error', () => {});
  road.step = () => road.cart.set('orders', 1);
  road.run(1);
  assert.match(logged.mock.calls[0].arguments[1].message, /Cart.orders is not predicted/);
  assert.equal(road.gateway.session.state, 'playing');
});
