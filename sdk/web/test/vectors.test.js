import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { Session } from '../src/session.js';
import { payloadOf } from '../src/transfers/payload.js';
import { emptyValue, encodeValue } from '../src/wire/values.js';
import { welcome } from './encoding.js';
import { Gateway } from './gateway.js';

const vectors = JSON.parse(readFileSync(new URL('../../../docs/vectors/session.json', import.meta.url), 'utf8'));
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
    arrays: type.arrays.map(({ shape, index }) => values[index].map((element) => hexOf(encodeValue(shape.parts[0], element, '')))),
  };
}

/** The vectors give no bytes for a blob that was never sent, which here reads as its empty value. */
function withEmptyBlobs(actor, session) {
  const { blobs } = session.world.description.types.find((type) => type.name === actor.type);
  return { ...actor, blobs: actor.blobs.map((hex, i) => hex || hexOf(encodeValue(blobs[i].shape, emptyValue(blobs[i].shape), ''))) };
}

test('holds the same actors as the Java client at each checkpoint', () => {
  const session = new Session(0);
  let given = 0;
  for (const { after, actors } of vectors.checkpoints) {
    for (; given < after; given++) session.receive(bytesOf(vectors.packets[given]), given);
    assert.equal(session.disconnect, null);
    const held = [...session.world.replicas.values()].map(describe).sort(bySlot);
    const wanted = actors.toSorted(bySlot).map((actor) => withEmptyBlobs(actor, session));
    assert.equal(held.length, wanted.length);
    held.forEach((actor, i) => assert.deepEqual(actor, wanted[i]));
  }
});

test('runs the same calls in the same order', () => {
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
  vectors.packets.forEach((packet, i) => session.receive(bytesOf(packet), i));
  assert.deepEqual(calls.map((call, i) => ({ ...call, argument: sent[i]() })), vectors.calls);
});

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
  session.focus.viewFrom({ x: 1.5, y: -2, z: 0 });
  session.focus.pin(replica.actor);
  gateway.run(10);
  session.transferEnd.receive((await payloadOf(new TextEncoder().encode('abc'))).id, new Uint8Array(0));
  gateway.run(10);

  const wanted = vectors.messages.map(({ bytes }) => bytes);
  assert.deepEqual([...gateway.writes, ...gateway.messages].map(hexOf), wanted);
});
