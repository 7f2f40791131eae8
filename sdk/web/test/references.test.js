import assert from 'node:assert/strict';
import { test } from 'node:test';
import { BitReader } from '../src/wire/bits.js';
import { Writer, blob, destroys, event, opens, patch, spawns } from './encoding.js';
import { Gateway } from './gateway.js';

const SQUIRE = { slot: 1, type: 3 };
const [LIEGE, CARRIES] = [0, 1];
/** Java's `"inventory".hashCode()`. */
const INVENTORY_HASH = -2020599460;

const reference = (slot, generation = 1, writer = new Writer()) => writer.bits(slot, 21).bits(generation, 32);

/** A world with a squire that this client has authority over, and all that its callbacks hear, with actors as their slots. */
function withSquire() {
  const gateway = new Gateway().join();
  gateway.sendTick(spawns(SQUIRE), event(2).actor({ slot: 1, generation: 1 }).varint(3).bits(3, 8), opens(2, SQUIRE));
  const squire = gateway.actor(1);
  const heard = [];
  const plain = (value) => (Array.isArray(value) ? value.map(plain) : ((value?.actor ?? value)?.slot ?? null));
  for (const name of ['liege', 'carries', 'friends']) squire.onChange(name, (value, old) => heard.push([name, plain(value), plain(old)]));
  return { gateway, squire, heard };
}

test('a reference changes when its actor arrives, and when it goes', () => {
  const { gateway, squire, heard } = withSquire();
  gateway.sendTick(blob(1, LIEGE, reference(5)));
  gateway.sendTick(spawns({ slot: 4 }));
  assert.deepEqual([heard, squire.get('liege')], [[], null]);

  gateway.sendTick(spawns({ slot: 5 }));
  assert.equal(squire.get('liege'), gateway.actor(5));
  gateway.sendTick(destroys(4));
  gateway.sendTick(destroys(5));
  gateway.sendTick(blob(1, LIEGE, reference(0, 0)));
  assert.deepEqual(heard, [['liege', 5, null], ['liege', null, 5]]);
});

test('a reference that comes with its actor is heard once, after that has spawned', () => {
  const { gateway, heard } = withSquire();
  gateway.session.events.on('spawn', () => heard.push('spawn'));
  gateway.sendTick(spawns({ slot: 5 }), blob(1, LIEGE, reference(5)));
  assert.deepEqual(heard, ['spawn', ['liege', 5, null]]);
});

test('another actor in the same slot does not resolve a reference', () => {
  const { gateway, heard } = withSquire();
  gateway.sendTick(blob(1, LIEGE, reference(5, 2)));
  gateway.sendTick(spawns({ slot: 5 }));
  assert.deepEqual(heard, []);
});

test('what an actor began play with is not a change', () => {
  const gateway = new Gateway().join();
  const heard = [];
  gateway.session.events.on('spawn', (actor) => actor.slot === 1 && actor.onChange('liege', (liege) => heard.push(liege)));
  gateway.sendTick(spawns(SQUIRE, { slot: 5 }), opens(2, SQUIRE), blob(1, LIEGE, reference(5)));
  assert.deepEqual(heard, []);
  gateway.sendTick(destroys(5));
  assert.deepEqual(heard, [null]);
});

test("a spawn callback's own write is not a change", () => {
  const { gateway, squire, heard } = withSquire();
  gateway.session.events.on('spawn', (actor) => squire.set('liege', actor));
  gateway.sendTick(spawns({ slot: 5 }));
  assert.deepEqual([heard, squire.get('liege').slot], [[], 5]);
});

test('an actor that goes with its target, or with the connection, hears no more', () => {
  for (const end of [(gateway) => gateway.sendTick(event(9).list(2, [[0], [1]])), (gateway) => gateway.session.end('closed', '')]) {
    const { gateway, squire, heard } = withSquire();
    gateway.sendTick(blob(1, LIEGE, reference(0)));
    end(gateway);
    assert.deepEqual([heard, squire.isAlive], [[['liege', 0, null]], false]);
  }
});

test('an array of references is edited as their actors come and go', () => {
  const { gateway, squire, heard } = withSquire();
  gateway.sendTick(patch(1, reference(5, 1, reference(0, 1, new Writer().bit(true).varint(2)))));
  const edits = [];
  squire.onEdit('friends', (edit) => edits.push(edit));
  const append = new Writer().bit(false).bit(true).golomb(2, 3).bits(1, 2).golomb(0, 0);
  gateway.sendTick(spawns({ slot: 5 }, { slot: 6 }), patch(1, reference(6, 1, append).bit(false)));
  gateway.sendTick(destroys(5));
  assert.deepEqual(heard.map(([, list]) => list), [[0, null], [0, 5, 6], [0, null, 6]]);
  assert.deepEqual(edits, [{ removed: [], changed: [1, 2] }, { removed: [], changed: [1] }]);
});

test('a component reference gives its actor and its name, for as long as the actor is held', () => {
  const { gateway, squire, heard } = withSquire();
  gateway.sendTick(blob(1, CARRIES, reference(5).bits(INVENTORY_HASH, 32)));
  assert.equal(squire.get('carries'), null);
  gateway.sendTick(spawns({ slot: 5, type: 3 }));
  assert.equal(squire.get('carries').actor, gateway.actor(5));
  assert.equal(squire.get('carries').name, 'inventory');
  gateway.sendTick(destroys(5));
  assert.deepEqual(heard, [['carries', 5, null], ['carries', null, 5]]);
});

test('a component is written by its name, or as it was read if it has no members to name it', () => {
  const { gateway, squire } = withSquire();
  gateway.sendTick(blob(1, CARRIES, reference(0).bits(77, 32)));
  const nameless = squire.get('carries');
  assert.equal(nameless.name, null);
  for (const value of [{ actor: squire, name: 'inventory' }, nameless, null]) {
    squire.set('carries', value);
    gateway.run(50);
  }
  const written = gateway.writes.map((bytes) => {
    const write = new BitReader(bytes.subarray(5));
    assert.equal(write.bits(2), 1 << CARRIES);
    const value = new BitReader(write.blob());
    return [value.bits(21), value.bits(32), value.bits(32) | 0];
  });
  assert.deepEqual(written, [[1, 1, INVENTORY_HASH], [0, 1, 77], [0, 0, 0]]);
  assert.throws(() => squire.set('carries', squire), /use \{actor, name\} or null/);
});
