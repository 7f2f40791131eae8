import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { Actor, Focus } from '../src/index.js';
import { Meter } from '../src/link/meter.js';
import { Bunch, readPacket } from '../src/link/packets.js';
import { Receiver } from '../src/link/receiver.js';
import { ReceiveStream } from '../src/link/streams.js';
import { Session } from '../src/session.js';
import { introductionOf } from '../src/wire/introduction.js';
import { payloadOf } from '../src/transfers/payload.js';
import { elementsOf, emptyValue, encodeValue } from '../src/wire/values.js';
import { welcome } from './encoding.js';
import { Gateway } from './gateway.js';

const read = (name) => JSON.parse(readFileSync(new URL(`../../../docs/vectors/${name}.json`, import.meta.url), 'utf8'));
const [vectors, features, upgrade] = [read('session'), read('features'), read('upgrade')];
const bytesOf = (hex) => Uint8Array.from(Buffer.from(hex, 'hex'));
const hexOf = (bytes) => Buffer.from(bytes).toString('hex');
const bySlot = (a, b) => a.slot - b.slot;

function describe({ slot, generation, type, level, isOwned, row, values }) {
  return {
    slot, generation, level,
    type: type.name,
    owned: isOwned,
    lanes: [...row],
    blobs: type.blobs.map(({ shape, index }) => hexOf(encodeValue(shape, values[index], ''))),
    arrays: type.arrays.map(({ shape, index }) => elementsOf(values[index]).map((element) => hexOf(encodeValue(shape.parts[0], element, '')))),
  };
}

/** The vectors give no bytes for a blob that was never sent, which here reads as its empty value. */
function withEmptyBlobs(actor, session) {
  const { blobs } = session.world.description.types.find((type) => type.name === actor.type);
  return { ...actor, blobs: actor.blobs.map((hex, i) => hex || hexOf(encodeValue(blobs[i].shape, emptyValue(blobs[i].shape), ''))) };
}

/** Gives a session one of a file's packets. */
function give(session, { packets, resumesAfter }, index) {
  if (index === resumesAfter) session.changeGateway();
  session.receive(bytesOf(packets[index]), index);
}

for (const [file, recorded] of Object.entries({ 'session.json': vectors, 'features.json': features, 'upgrade.json': upgrade })) {
  test(`holds the same actors as the Java client at each checkpoint of ${file}`, () => {
    const session = new Session(0);
    let given = 0;
    for (const { after, actors } of recorded.checkpoints) {
      for (; given < after; given++) give(session, recorded, given);
      assert.equal(session.disconnect, null);
      const held = [...session.world.replicas.values()].map(describe).sort(bySlot);
      const wanted = actors.toSorted(bySlot).map((actor) => withEmptyBlobs(actor, session));
      assert.equal(held.length, wanted.length);
      held.forEach((actor, i) => assert.deepEqual(actor, wanted[i]));
    }
  });

  test(`runs the same calls of ${file} in the same order`, () => {
    const session = new Session(0);
    const calls = [];
    session.events.on('call', ({ actor, name }) => calls.push({ slot: actor.slot, rpc: name }));
    // The vectors hold arguments as sent, and the game is given null for an actor that it does not hold.
    const sent = [];
    const resolve = session.world.resolve.bind(session.world);
    session.world.resolve = (shape, value) => {
      sent[calls.length] = () => hexOf(encodeValue(shape, value, ''));
      return resolve(shape, value);
    };
    recorded.packets.forEach((_, i) => give(session, recorded, i));
    assert.deepEqual(calls.map((call, i) => ({ ...call, argument: sent[i]() })), recorded.calls);
  });
}

test('sends the same bytes', async () => {
  const recorded = new Session(0);
  vectors.packets.forEach((packet, i) => recorded.receive(bytesOf(packet), i));
  const gateway = new Gateway();
  const { session } = gateway;
  gateway.tick = 77;
  gateway.sendTick(welcome());
  session.world.welcome(recorded.world.description);
  const replica = session.world.spawn(300, 2, recorded.world.description.types.find((type) => type.name === 'Walker'), 2);
  replica.setRole(3);

  session.nowMs = () => 1000;
  replica.actor.set('movement', { x: 1.5, y: -2.75, z: 0, yaw: 90 });
  replica.actor.call('say', 'hé', 2.5);
  const focus = new Focus(session.events, (message) => session.sendFocus(message));
  focus.viewFrom({ x: 1.5, y: -2, z: 0 });
  focus.pin(replica.actor);
  gateway.run(10);
  session.transferEnd.receive((await payloadOf(new TextEncoder().encode('abc'))).id, new Uint8Array(0));
  gateway.run(10);

  const wanted = vectors.messages.map(({ bytes }) => bytes);
  assert.deepEqual([...gateway.writes, ...gateway.messages].map(hexOf), wanted);
});

/** A value as features.json holds it. */
function plain(value) {
  if (value instanceof Actor) return { slot: value.slot };
  if (value instanceof Map || Array.isArray(value)) return [...value].map(plain);
  if (typeof value === 'bigint') return String(value);
  return value && typeof value === 'object' ? Object.fromEntries(Object.entries(value).map(([name, part]) => [name, plain(part)])) : value;
}

test('gives the game the same values, answers and orders to travel', async () => {
  const session = new Session(0);
  const travels = [];
  let visitor, asks;
  session.onTravel = (token) => travels.push(token);
  session.events.on('spawn', (actor) => actor.hasAuthority && (visitor = actor));
  features.packets.forEach((packet, i) => {
    session.receive(bytesOf(packet), i);
    if (session.state === 'playing') asks ??= Promise.allSettled(features.asks.map(({ argument }) => visitor.ask('order', argument)));
    const wanted = features.checkpoints.find(({ after }) => after === i + 1)?.visitor ?? {};
    for (const [name, value] of Object.entries(wanted)) assert.deepEqual(plain(visitor.get(name)), value);
  });
  const outcomes = (await asks).map(({ value, reason }) => reason?.reason ?? plain(value));
  assert.deepEqual(outcomes, features.asks.map(({ answer, refusal }) => answer ?? { 0: 'vetoed', 11: 'no-answer' }[refusal]));
  assert.deepEqual(travels, features.travels);
  const stall = session.world.description.types.find(({ name }) => name === 'Stall');
  assert.deepEqual([stall.rankingWeight, stall.maximumLevel, stall.rpcs[0].kind, stall.rpcs[0].shape.fallback.size], [0.5, 1, 'multicast-within-radius', 7]);
});

test('sends the same introduction, map and report of refused travel', () => {
  const recorded = new Session(0);
  features.packets.forEach((packet, i) => recorded.receive(bytesOf(packet), i));
  const gateway = new Gateway();
  const { session } = gateway;
  session.introduce(introductionOf('2.1', new Map([['Visitor.worn.value', { constants: ['NONE'], fallback: 'NONE' }]])));
  gateway.sendTick(welcome());
  const replica = session.world.spawn(300, 2, recorded.world.description.types.find((type) => type.name === 'Visitor'), 2);
  replica.setRole(3);
  replica.actor.set('worn', new Map([['01234567-89ab-cdef-fedc-ba9876543210', 'CROWN']]));
  session.reportRefusedTravel({ reason: 'full', detail: 'no room' });
  gateway.run(10);
  assert.deepEqual([...gateway.introductions, ...gateway.writes, ...gateway.messages].map(hexOf), features.messages.map(({ bytes }) => bytes));
});

test('sends the same calls again in the new types, and gives the game the same outcomes', async () => {
  const session = new Session(0);
  const [resent, outcomes] = [[], []];
  const stream = new ReceiveStream((bunch) => bunch[1] === 2 && resent.push(hexOf(bunch.slice(1).fill(0, 2, 10))));
  const gateway = new Receiver(new Meter(0), (kind, body) => kind === Bunch.SEGMENT && stream.receive(body));
  let hero, answered;
  session.events.on('spawn', (actor) => actor.hasAuthority && (hero = actor));
  session.events.on('refused', ({ name, reason }) => outcomes.push({ rpc: name, refusal: reason }));
  upgrade.packets.forEach((_, i) => {
    if (i === upgrade.resumesAfter) {
      hero.call('wave', 1);
      hero.call('pay', 'TIN');
      hero.call('say', { number: 3, hat: 'CROWN' });
      answered = hero.ask('look', 4).then(({ number, hat }) => outcomes.push({ rpc: 'look', number, hat }));
    }
    give(session, upgrade, i);
    if (i >= upgrade.resumesAfter && resent.length === 0) for (const packet of session.poll(i)) gateway.receive(readPacket(packet), i);
  });
  await answered;
  assert.deepEqual([resent, outcomes, hero.isAlive], [upgrade.resent, upgrade.outcomes, true]);
});
