// The smallest client, against the vectors that docs/porting.md names.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { it } from 'node:test';
import { Player } from '../porting/player.js';
import { Seal } from '../porting/seal.js';
import { EVENT_TYPES, event } from './encoding.js';
import { Gateway } from './gateway.js';

const vectors = (name) => JSON.parse(readFileSync(new URL(`../../../docs/vectors/${name}.json`, import.meta.url), 'utf8'));
const handshake = vectors('handshake');
const session = vectors('session');
const bytes = (hex) => Buffer.from(hex, 'hex');
const flipped = (hex) => bytes(hex).map((byte, i, all) => (i === all.length - 1 ? byte ^ 1 : byte));

it('shakes hands, seals and opens, and takes nothing that is forged', () => {
  const seal = new Seal(handshake.token, bytes(handshake.clientRandom), bytes(handshake.clientKey));
  assert.equal(seal.request.toString('hex'), handshake.hello);
  seal.open(bytes(handshake.challenge));
  assert.equal(seal.request.toString('hex'), handshake.connect);
  seal.open(flipped(handshake.accept));
  assert.equal(seal.keys.length, 0);
  seal.open(bytes(handshake.accept));

  for (const { packet, datagram } of handshake.fromClient) assert.equal(seal.seal(bytes(packet)).toString('hex'), datagram);
  for (const { packet, datagram } of handshake.fromGateway) {
    assert.equal(seal.open(flipped(datagram)), undefined);
    assert.equal(seal.open(bytes(datagram)).toString('hex'), packet);
  }
});

it("reads past a drive's input in the description", () => {
  const player = new Player();
  new Gateway({ receive: (packet) => player.link.receive(Buffer.from(packet)) }).join(EVENT_TYPES);
  assert.deepEqual(player.world.types.map(({ name }) => name), EVENT_TYPES.map(({ name }) => name));
});

it('reads past fallbacks, collections, answers and rankings in the description', () => {
  const player = new Player();
  vectors('features').packets.forEach((packet) => player.link.receive(bytes(packet)));
  assert.deepEqual([player.hasJoined, player.world.types.map(({ name }) => name)], [true, ['Visitor', 'Stall', 'throng.Sublevel']]);
});

it('does not take a multicast for a numbered message', () => {
  const player = new Player();
  const gateway = new Gateway({ receive: (packet) => player.link.receive(Buffer.from(packet)) });
  gateway.join();

  // The first is a call on the actor in slot 1, and the second has serial 1.
  gateway.sendTick(event(6).bits(4, 8).actor({ slot: 1, generation: 1 }));
  gateway.sendTick(event(6).bits(13, 8).varint(1));
  assert.equal(player.handled, 0);

  gateway.sendTick(gateway.message(2));
  assert.equal(player.handled, 1);
});

it('joins through loss, repeats and reordering, and writes its movement', () => {
  const player = new Player();
  session.packets.forEach((packet) => player.link.receive(bytes(packet)));

  const { actors } = session.checkpoints.at(-1);
  const walker = actors.find((actor) => actor.type === 'Walker');
  assert.ok(player.hasJoined);
  assert.deepEqual([player.own.type.name, ...player.own.id], ['Walker', (walker.slot & 127) | 128, walker.slot >> 7, walker.generation]);
  assert.ok(player.handled >= session.calls.filter((call) => call.rpc === 'deliver').length);

  player.own.id = bytes('ac0202');
  player.moveTo(1.5, -2.75, 0, 90, 1000);
  // This is the first message of the vectors, without the count of teleports, which a player that never teleports may leave out.
  assert.ok(player.link.nextPacket().includes(bytes('00ac020201002d010000dafdffff010000000080007d00')));
});
