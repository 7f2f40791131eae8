// A page that plays on while the server is replaced by a build with other types.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Bunch } from '../src/link/packets.js';
import { BitReader } from '../src/wire/bits.js';
import { migrate } from '../src/wire/migration.js';
import { readShape } from '../src/wire/shapes.js';
import { readValue } from '../src/wire/values.js';
import { Cluster } from './cluster.js';
import { BOOLEAN, CART, EVENT_TYPES, FLOAT, TEXT, TYPES, Writer, array, blob, event, int, map, opens, optional, patch, record, role, spawns, welcome } from './encoding.js';

const MOVEMENT = TYPES[0].properties[0];
const hats = (...names) => ({ kind: 6, names });
const PRIVATE = { slot: 2 ** 20, generation: 1 };

const OLD = [
  {
    name: 'Knight',
    properties: [...TYPES[0].properties, { name: 'look', shape: record({ hat: hats('CAP', 'FEZ') }), isClients: true, condition: 1 }],
    rpcs: [
      { name: 'wave', kind: 0, shape: int(0, 9), callers: 2 },
      { name: 'bid', kind: 0, shape: int(0, 99), callers: 2 },
      { name: 'buy', kind: 0, shape: TEXT, callers: 2, answer: int(0, 255) },
      { name: 'peek', kind: 0, shape: BOOLEAN, callers: 2, answer: BOOLEAN },
      { name: 'nod', kind: 0, shape: BOOLEAN, callers: 2, isReliable: false },
    ],
  },
  { name: 'Relic', properties: [] },
  { name: 'Bag', properties: [{ name: 'coins', shape: array(int(0, 255), 8) }] },
];

const NEW = [
  { name: 'Bag', properties: [{ name: 'size', shape: int(0, 9) }, { name: 'coins', shape: array(int(-1, 1000), 8) }] },
  {
    name: 'Knight',
    properties: [
      { name: 'mana', shape: int(0, 99) },
      { name: 'look', shape: record({ size: optional(int(0, 3)), hat: hats('FEZ', 'CROWN', 'CAP') }), isClients: true },
      { name: 'scores', shape: array(int(-5, 1000), 8) },
      { name: 'motto', shape: TEXT, isClients: true },
      { name: 'health', shape: int(-50, 500), level: 0 },
      MOVEMENT,
    ],
    rpcs: [
      { name: 'buy', kind: 0, shape: TEXT, callers: 2, answer: int(-1, 1000) },
      { name: 'peek', kind: 0, shape: BOOLEAN, callers: 2 },
      { name: 'nod', kind: 0, shape: BOOLEAN, callers: 2, isReliable: false },
      { name: 'bid', kind: 0, shape: int(10, 20), callers: 2 },
    ],
  },
];

const move = ({ gateway }) => gateway.bunch(Bunch.MOVE, event(0));

/** A client that is playing on the only gateway that its token names. */
function playing(t, options = {}, types = OLD) {
  const cluster = new Cluster(t, 1, options);
  const first = cluster.last.open();
  first.gateway.join(types);
  /** The gateway asks the client to move, and accepts its new socket. */
  const resume = () => {
    const old = cluster.last;
    move(old);
    old.isStalled = true;
    cluster.run(50);
    assert.notEqual(cluster.last, old);
    const { gateway } = cluster.last.open();
    gateway.tick = old.gateway.tick;
    gateway.send();
    return gateway;
  };
  const upgrade = (next = NEW) => {
    const gateway = resume();
    gateway.sendTick(welcome(next));
    return gateway;
  };
  return { cluster, first, client: cluster.client, knight: cluster.client.own(), resume, upgrade };
}

/** The number, the actor's generation, the RPC's index and the argument's bytes. */
function callOf(message) {
  const reader = new BitReader(message.subarray(10));
  const [, generation, rpc] = [reader.varint(), reader.varint(), reader.varint(), reader.varint()];
  return [message[1], generation, rpc, [...reader.rest()]];
}

test('actors and their values are kept by name, and the page hears only that the types have changed', (t) => {
  const { first, client, knight, upgrade } = playing(t);
  first.gateway.move({ slot: 0, x: 300, health: 70 }, blob(0, 0, new Writer().string('hi')), patch(0, new Writer().bit(true).varint(2).bits(4, 8).bits(9, 8)));
  const heard = [];
  for (const name of ['movement', 'health', 'motto', 'scores']) knight.onChange(name, () => heard.push(name));
  client.on('spawn', () => heard.push('spawn'));
  client.on('types', (types) => heard.push(types.map(({ name }) => name)));

  upgrade();

  assert.deepEqual(heard, [['Bag', 'Knight']]);
  assert.ok(client.own() === knight && knight.type === client.types[1]);
  assert.deepEqual([knight.get('movement').x, knight.get('health'), knight.get('motto'), knight.get('scores')], [3, 70, 'hi', [4, 9]]);
  assert.equal(client.crowd.actor(0), knight);
});

test('a value is converted by the rules for patches, and is never clamped or emptied to fit', () => {
  const converted = (from, to, value) => migrate(...[from, to].map((shape) => readShape(new BitReader(new Writer().shape(shape).finish()))), value);
  const [both, strict] = [hats('CAP', 'FEZ'), hats('CAP', 'CROWN')];
  const lenient = { ...strict, fallback: new Writer().bits(1, 1) };
  const worn = new Map([['FEZ', 'CAP'], ['CAP', 'FEZ']]);
  assert.deepEqual(converted(map(both, both, 4), map(lenient, lenient, 4), worn), new Map([['CAP', 'CROWN']]));
  assert.deepEqual(converted(record({}), { ...record({ size: int(0, 7) }), fallback: new Writer().bits(5, 3) }, {}), { size: 5 });
  const misfits = [
    [optional(both), optional(strict), 'FEZ'],
    [map(both, both, 4), map(strict, both, 4), worn],
    [int(0, 9), int(0, 3), 4],
    [int(0, 9), FLOAT, 4],
    [TEXT, { ...TEXT, max: 1 }, 'ab'],
    [array(BOOLEAN, 4), array(BOOLEAN, 1), [true, true]],
    [record({}), record({ size: int(0, 7) }), {}],
  ];
  for (const misfit of misfits) assert.equal(converted(...misfit), undefined);
});

test('a record that gains a component is reported as changed', (t) => {
  const { knight, upgrade } = playing(t);
  const heard = [];
  knight.onChange('look', (look, old) => heard.push(old, look));
  upgrade();
  assert.deepEqual(heard, [{ hat: 'CAP' }, { size: null, hat: 'CAP' }]);
});

test('what the page has written goes out again in the new types, under the next write number', (t) => {
  const { cluster, first, knight, upgrade } = playing(t);
  knight.set('look', { hat: 'FEZ' });
  cluster.run(100);
  assert.equal(first.gateway.writes.at(-1)[3], 1);

  const gateway = upgrade();
  cluster.run(100);

  const reader = new BitReader(gateway.writes[0].subarray(3));
  assert.deepEqual([reader.varint(), reader.varint()], [2, 0]);
  const values = knight.type.properties.map(({ shape }) => (reader.bit() ? readValue(reader, shape) : null));
  assert.deepEqual(values, [null, { size: null, hat: 'FEZ' }, null, null, null, null]);
});

test('unacknowledged calls keep their numbers and times, and those that cannot be taken are refused with the real reason', async (t) => {
  const { cluster, first, client, knight, upgrade } = playing(t);
  const refusals = [];
  client.on('refused', ({ name, argument, reason }) => refusals.push([name, argument, reason]));
  knight.call('wave', 1);
  knight.call('wave', 2);
  knight.call('bid', 50);
  knight.call('bid', 12, 7.5);
  const [bought, peeked] = [knight.ask('buy', 'a'), knight.ask('peek', true)];
  cluster.run(100);

  const gateway = upgrade();
  cluster.run(100);

  assert.deepEqual(gateway.messages.map(callOf), [[1, 0, 0, []], [2, 0, 0, []], [3, 0, 0, []], [4, 1, 3, [2]], [5, 1, 0, [1, 97]], [6, 0, 0, []]]);
  assert.deepEqual(gateway.messages[3].subarray(0, 10), first.gateway.messages[3].subarray(0, 10));
  // The old engine had run the first call.
  const refuse = (number) => gateway.message(12).varint(number).bits(3, 8);
  gateway.sendTick(refuse(2), refuse(3), refuse(4), gateway.message(17).varint(5).bits(901, 10), refuse(6), event(6).bits(1, 8).varint(6));
  assert.equal(await bought, 900);
  await assert.rejects(peeked, { reason: 'no-receiver' });
  assert.deepEqual(refusals, [['wave', 2, 'no-receiver'], ['bid', 50, 'invalid'], ['bid', 12, 'no-actor'], ['peek', true, 'no-receiver']]);
});

test('a call that one build cannot take is sent whole to a later one that can', (t) => {
  const { cluster, knight, upgrade } = playing(t);
  knight.call('bid', 50);
  upgrade();
  const gateway = upgrade(OLD);
  cluster.run(100);
  assert.deepEqual(gateway.messages.map(callOf), [[1, 1, 1, [50]]]);
});

test('an unreliable call in the old types never reaches the new session', (t) => {
  const { cluster, knight, resume } = playing(t);
  const gateway = resume();
  knight.call('nod', true);
  cluster.run(100);
  gateway.sendTick(welcome(NEW));
  knight.call('nod', false);
  cluster.run(100);
  assert.deepEqual(gateway.writes.map((call) => [...call.subarray(9)]), [[0, 1, 2, 0, 0]]);
});

test('actors of a removed type end, once all else is in the new types', (t) => {
  const { first, client, knight, upgrade } = playing(t);
  first.gateway.sendTick(spawns({ slot: 4, type: 1 }));
  const [relic] = client.actors('Relic');
  const seen = [];
  relic.onEnd(() => seen.push(knight.type.propertyByName.has('mana')));
  upgrade();
  assert.deepEqual([seen, relic.isAlive, client.actors()], [[true], false, [knight]]);
});

test("a private actor's array takes edits after its conversion, and skipped messages and unknown removals are acknowledged", (t) => {
  const { cluster, first, client, upgrade } = playing(t);
  const update = (gateway, type) => gateway.message(6).bit(true).actor(PRIVATE).bit(true).bits(2, 2).golomb(type, 0);
  first.gateway.sendTick(update(first.gateway, 2).bit(true).bit(true).varint(1).bits(200, 8).bit(false));
  const gateway = upgrade();
  gateway.message(6);
  const insertion = (writer) => writer.bit(false).bit(true).golomb(1, 3).bits(1, 2).golomb(0, 0).bits(901, 10).bit(false);
  gateway.sendTick(
    gateway.message(128),
    gateway.message(6).bit(true).actor({ ...PRIVATE, slot: PRIVATE.slot + 1 }).bit(false).bit(false),
    insertion(update(gateway, 0).bit(false).bit(true)).bit(false),
  );
  cluster.run(100);
  assert.deepEqual([client.disconnect, client.actors('Bag')[0].get('coins'), gateway.handled], [null, [200, 900], 4]);
});

test('a member that the new build lacks does not throw, and a declared one keeps its fallback until it is sent', (t) => {
  const { knight, upgrade } = playing(t, { known: { 'Knight.mana': { fallback: 50 } } });
  const refusals = [];
  knight.onRefused('wave', (argument, reason) => refusals.push(reason));
  upgrade();
  knight.call('wave', 1);
  assert.deepEqual([knight.get('purse'), knight.isCurrent('purse'), knight.get('mana'), refusals], [0, false, 50, ['no-receiver']]);
  assert.throws(() => knight.get('purze'), /has no property purze/);
});

test('declared enums apply to the new types, and are checked against them', (t) => {
  const known = { 'Knight.look.hat': { constants: ['CAP', 'FEZ'], fallback: 'CAP' }, 'Knight.rank': { constants: ['SIR'], fallback: 'SIR' } };
  const { client, knight, upgrade } = playing(t, { known });
  upgrade();
  assert.throws(() => knight.set('look', { hat: 'CROWN' }), /use one of CAP, FEZ/);
  upgrade([{ name: 'Knight', properties: [MOVEMENT, { name: 'rank', shape: int(0, 9) }] }]);
  assert.deepEqual(client.disconnect, { reason: 'incompatible', detail: 'Knight.rank is an enum on this client, but int on the server' });
});

test('an actor joins the crowd when its type gains a movement, and leaves when it loses one', (t) => {
  const { first, client, upgrade } = playing(t);
  first.gateway.sendTick(spawns({ slot: 4, type: 1 }));
  upgrade([{ name: 'Knight', properties: [] }, { name: 'Relic', properties: [MOVEMENT] }]);
  assert.deepEqual([client.crowd.fill(client.time(), new Float32Array(12)), client.crowd.actor(0).type.name], [1, 'Relic']);
});

test('a driver goes on sending the input that it holds in the new shape, and stops if the drive goes', (t) => {
  const { cluster, first, client, upgrade } = playing(t, {}, EVENT_TYPES);
  first.gateway.sendTick(spawns({ slot: 4, type: CART }), role(4, 2), opens(2, { slot: 4, type: CART }));
  client.actors('Cart')[0].drive({ speed: 0, turn: 0 }, () => {}).set({ speed: 2, turn: 1 });
  const withInput = (driveInput) => EVENT_TYPES.with(CART, { ...EVENT_TYPES[CART], driveInput });

  const second = upgrade(withInput(record({ turn: FLOAT, gear: optional(BOOLEAN), speed: FLOAT })));
  cluster.run(200);
  const reader = new BitReader(second.writes.at(-1).subarray(5));
  assert.deepEqual(readValue(reader, client.types[CART].driveInput), { turn: 1, gear: null, speed: 2 });

  const third = upgrade(withInput(undefined));
  cluster.run(200);
  assert.deepEqual([third.writes, client.disconnect], [[], null]);
});

test('the clock is measured afresh after a resync, since game time may have stood still', (t) => {
  const { cluster, first: { gateway }, client } = playing(t);
  const play = (ticks) => {
    for (let i = 0; i < ticks / 3; i++) {
      cluster.run(100);
      gateway.tick += 3;
      gateway.send();
    }
  };
  play(30);
  cluster.run(700);
  gateway.sendTick(event(11));
  play(30);
  assert.ok(Math.abs(client.time() - gateway.tick / 30) < 0.1, `${client.time()} at tick ${gateway.tick}`);
});

for (const hasSpoken of [false, true]) {
  test(`a newcomer that is asked to move before its welcome, ${hasSpoken ? 'after' : 'in'} the first packet, tries the same gateway again`, (t) => {
    const cluster = new Cluster(t, 1);
    const first = cluster.last.open();
    if (hasSpoken) first.gateway.send();
    move(first);
    first.isStalled = true;
    cluster.run(60);
    const second = cluster.last.open();
    first.end('closed');
    second.gateway.join();
    assert.deepEqual([cluster.client.state, cluster.sockets.length, second.attempt.number, second.attempt.mustResume], ['playing', 2, '2', '0']);
  });
}

test('a gateway that has stopped asking the client to move is not given a second socket', (t) => {
  const { cluster, first } = playing(t);
  move(first);
  cluster.run(2000);
  assert.equal(cluster.sockets.length, 1);
});
