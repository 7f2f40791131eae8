// Lists, maps, optionals and UUIDs, and the strings that the midground and the background carry.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { BitReader } from '../src/wire/bits.js';
import { Malformed } from '../src/wire/reasons.js';
import { readShape } from '../src/wire/shapes.js';
import { emptyValue, encodeValue, isSameValue, readValue } from '../src/wire/values.js';
import { describe } from '../viewer/describe.js';
import { ACTOR, BOOLEAN, FLOAT, LONG, TEXT, TYPES, UUID, Writer, array, closes, destroys, event, int, map, opens, optional, patch, record, spawns, welcome } from './encoding.js';
import { Gateway } from './gateway.js';

const ID = '01234567-89ab-cdef-fedc-ba9876543210';
const shapeOf = (shape) => readShape(new BitReader(new Writer().shape(shape).finish()));
const text = (value) => new Writer().string(value);

const BASKET = shapeOf(record({ id: UUID, rows: array(array(int(0, 9), 2), 2), prices: map(LONG, TEXT, 2), coins: optional(int(0, 255)), note: optional(TEXT) }));
const FULL = { id: ID, rows: [[], [0, 9]], prices: new Map([[-1n, 'é']]), coins: 0, note: '' };

test('a record of collections comes back as it was sent, full or empty', () => {
  const empty = { id: '00000000-0000-0000-0000-000000000000', rows: [], prices: new Map(), coins: null, note: null };
  for (const value of [FULL, empty]) assert.deepEqual(readValue(new BitReader(encodeValue(BASKET, value, '')), BASKET), value);
  assert.deepEqual(emptyValue(BASKET), empty);
  assert.ok(!isSameValue(FULL, { ...FULL, prices: new Map([[-1n, 'e']]) }) && isSameValue(FULL, structuredClone(FULL)));
});

for (const [change, message] of [
  [{ id: '1-2-3-4-5' }, /basket\.id is "1-2-3-4-5"; use a UUID/],
  [{ rows: [[1, 2, 3]] }, /basket\.rows\[0\] .*at most 2 elements/],
  [{ prices: { 1: 'a' } }, /basket\.prices .*use a Map/],
  [{ prices: new Map([[1, 'a'], [1n, 'b']]) }, /same key in two forms/],
  [{ coins: 256 }, /basket\.coins is 256; use 0 to 255/],
]) {
  test(`a bad ${Object.keys(change)} is refused with ${message}`, () => assert.throws(() => encodeValue(BASKET, { ...FULL, ...change }, 'basket'), message));
}

test('a hostile shape or value is malformed', () => {
  const deep = Array.from({ length: 11 }).reduce((shape) => array(shape, 1), BOOLEAN);
  const badFallback = { kind: 6, names: ['A', 'B', 'C'], fallback: new Writer().bits(3, 2) };
  for (const shape of [deep, array(BOOLEAN, 65537), array(BOOLEAN, -1), map(FLOAT, TEXT, 1), { kind: 14, max: 1, parts: [TEXT] }, badFallback]) {
    assert.throws(() => shapeOf(shape), Malformed);
  }
  assert.throws(() => readValue(new BitReader(new Uint8Array(9).fill(255)), shapeOf(record({ all: array(record({}), 64) }))), /over 64 elements/);
});

/** A client with authority over an actor in slot 1, which has these properties. */
function withChest(...properties) {
  const gateway = new Gateway().join([TYPES[0], { name: 'Chest', properties }]);
  gateway.sendTick(spawns({ slot: 1, type: 1 }), event(2).actor({ slot: 1, generation: 1 }).varint(1).bits(3, 8), opens(2, { slot: 1, type: 1 }));
  return { gateway, chest: gateway.actor(1) };
}

const SET = 0;
const INSERT = 1;
const REMOVE = 2;
const edit = (passed, kind, count = 1) => new Writer().bit(false).bit(true).golomb(passed, 3).bits(kind, 2).golomb(count - 1, 0);

test("a map's edits name its keys, and its references come and go", () => {
  const { gateway, chest } = withChest({ name: 'owners', shape: map(int(0, 255), ACTOR, 4) });
  const entry = (writer, key, slot) => writer.bits(key, 8).bits(slot, 21).bits(1, 32);
  const edits = [];
  chest.onEdit('owners', ({ changed, removed }) => edits.push([changed, removed]));
  gateway.sendTick(patch(1, entry(entry(edit(0, INSERT, 2), 7, 0), 3, 5).bit(false)));
  gateway.sendTick(spawns({ slot: 5 }));
  assert.deepEqual([...chest.get('owners')].map(([key, actor]) => [key, actor.slot]), [[7, 0], [3, 5]]);
  gateway.sendTick(patch(1, entry(edit(1, SET), 3, 0).bit(false)));
  gateway.sendTick(patch(1, edit(0, REMOVE).bit(false)));
  assert.deepEqual(edits, [[[7, 3], []], [[3], []], [[3], []], [[], [7]]]);
});

test('a map cannot be edited in place, where the edit would never be sent', () => {
  const { chest } = withChest({ name: 'labels', shape: map(TEXT, TEXT, 4), isClients: true });
  assert.throws(() => chest.get('labels').set('a', 'b'), /read only; copy it/);
  chest.set('labels', new Map(chest.get('labels')).set('a', 'b'));
  assert.deepEqual(chest.get('labels'), new Map([['a', 'b']]));
});

test('patches cannot grow an array past 256 KiB', () => {
  const { gateway, chest } = withChest({ name: 'scrolls', shape: array(TEXT, 100) });
  const grow = () => {
    gateway.sendTick(patch(1, edit(0, INSERT).blob(text('x'.repeat(60_000)).finish()).bit(false)));
    gateway.run(100);
  };
  for (let i = 0; i < 4; i++) grow();
  assert.equal(chest.get('scrolls').length, 4);
  grow();
  assert.match(gateway.session.disconnect.detail, /overfills/);
});

test('a string below the foreground is there at the spawn, and is current at its level', () => {
  const gateway = new Gateway();
  const stall = { slot: 1, type: 1 };
  const string = (index, value) => event(7).list(0, [[1, (writer) => writer.golomb(index, 0).blob(text(value).finish())]]);
  const heard = [];
  gateway.session.events.on('spawn', (actor) => {
    heard.push(actor.get('name'));
    actor.onChange('name', (name) => heard.push(name));
  });
  gateway.sendTick(welcome([TYPES[0], { name: 'Stall', properties: [{ name: 'sign', shape: TEXT, level: 1 }, { name: 'name', shape: TEXT, level: 0 }] }]));
  gateway.sendTick(spawns(stall), string(0, 'pies'));
  const actor = gateway.actor(1);
  const shown = () => [actor.isCurrent('name'), actor.isCurrent('sign'), actor.get('sign')];
  assert.deepEqual(shown(), [true, false, '']);
  gateway.sendTick(string(0, 'tarts'), opens(1, stall), string(1, 'open'));
  assert.deepEqual(shown(), [true, true, 'open']);
  gateway.sendTick(closes(1, 1));
  assert.deepEqual([shown(), heard], [[true, false, 'open'], ['pies', 'tarts']]);
  gateway.sendTick(destroys(1));
  gateway.sendTick(string(1, 'gone'));
  assert.equal(gateway.session.disconnect.reason, 'protocol-error');
});

test('the viewer describes them in a bounded length', () => {
  assert.deepEqual(describe(FULL, BASKET), { text: `{id: ${ID}, rows: [[], [0, 9]], prices: {-1 → "é"}, coins: 0, note: ""}`, isCut: false });

  // It reads no more of a collection than it shows, and does not cut a character in half.
  let read = 0;
  const watched = new Proxy(Array(65_536).fill('😀'), { get: (list, key) => (read++, list[key]) });
  assert.deepEqual(describe(watched, shapeOf(array(TEXT, 65_536)), 9), { text: '["😀", "…', isCut: true });
  assert.ok(read < 10, `it made ${read} reads`);
});
