import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Bunch } from '../src/link/packets.js';
import { Writer, closes, codebook, event, blockHeader, opens, pageHeader, rangeCode, spawns, writeRow } from './encoding.js';
import { Gateway } from './gateway.js';

/** A client that holds a knight in slot 1, in the background. */
function watching() {
  const gateway = new Gateway().join();
  gateway.sendTick(spawns({ slot: 1 }));
  return gateway;
}

/** Sends a bunch in a packet of that tick, and returns whether the client acknowledged it. */
function deliver(gateway, tick, kind, bunch) {
  let isAcknowledged = false;
  gateway.tick = tick;
  gateway.nowMs += 10;
  gateway.sender.add(kind, bunch instanceof Writer ? bunch.finish() : bunch, (wasUsed) => (isAcknowledged = wasUsed));
  gateway.send();
  gateway.poll();
  assert.equal(gateway.session.disconnect, null);
  return isAcknowledged;
}

const sendPage = (gateway, tick, bunch) => deliver(gateway, tick, Bunch.PAGE, bunch);
const sendBlock = (gateway, tick, bunch) => deliver(gateway, tick, Bunch.MIDGROUND, bunch instanceof Writer ? bunch.bit(false) : bunch);

/** The knight's x, y, z and yaw in a level's own units. */
const rowOf = (gateway, level = 0) =>
  [...gateway.session.world.replicas.get(1).row.subarray(0, 4)].map((value, field) => value >> (field < 3 ? [5, 3] : [12, 11])[level]);

const keyframe = (row, age = 0) => writeRow(pageHeader({ age }).golomb(1, 0).golomb(1, 0).golomb(1, 1).signed(0, 0), 0, row);

/** A delta that misses its prediction by so much in x. */
function delta(header, x) {
  const order = header.older === undefined ? 3 : 0;
  return pageHeader(header).golomb(0, 0).bit(true).signed(x, order).signed(0, order).signed(0, 0).bit(false);
}

const withRangeCode = (writer, choices, skew) => new Writer().bytes(writer.finish()).bytes(rangeCode(choices, skew));

test('pages that overtake their baseline are acknowledged, held, and decoded in order when it comes', () => {
  const gateway = watching();
  sendPage(gateway, 10, keyframe({ x: 100 }));
  assert.ok(sendPage(gateway, 55, delta({ tick: 55, newer: 40, older: 25 }, 0)));
  assert.ok(sendPage(gateway, 56, delta({ age: 16, tick: 40, newer: 25, older: 10 }, 1)));
  assert.equal(rowOf(gateway)[0], 100);
  assert.ok(sendPage(gateway, 57, delta({ age: 32, tick: 25, newer: 10 }, 4)));
  assert.equal(rowOf(gateway)[0], 114);
});

test('an open takes over an open channel, and a frame of the earlier actor is then too late', () => {
  const gateway = watching();
  gateway.tick = 10;
  gateway.sendTick(spawns({ slot: 2 }), opens(1, { slot: 1 }));
  gateway.tick = 20;
  gateway.sendTick(opens(1, { slot: 2, channel: 1, x: 7 }));
  const { replicas } = gateway.session.world;
  assert.deepEqual([replicas.get(1).level, replicas.get(2).level], [0, 1]);
  const frame = (x) => writeRow(blockHeader({ toggled: [1] }), 1, { x });
  assert.equal(sendBlock(gateway, 19, frame(8)), false);
  assert.equal(replicas.get(2).row[0] >> 3, 7);
  assert.equal(sendBlock(gateway, 23, frame(9)), true);
  assert.equal(replicas.get(2).row[0] >> 3, 9);
});

test('a page that comes again is acknowledged and changes nothing', () => {
  const gateway = watching();
  sendPage(gateway, 10, keyframe({ x: 100 }));
  sendPage(gateway, 25, delta({ tick: 25, newer: 10 }, 4));
  assert.ok(sendPage(gateway, 26, delta({ age: 1, tick: 25, newer: 10 }, 4)));
  assert.ok(sendPage(gateway, 27, keyframe({ x: 100 }, 17)));
  assert.equal(rowOf(gateway)[0], 104);
});

test('a page holds 16 deltas, and a keyframe that passes them makes room', () => {
  const gateway = watching();
  const orphan = (tick) => sendPage(gateway, tick, delta({ tick, newer: tick - 1 }, 1));
  for (let tick = 10; tick < 26; tick++) assert.ok(orphan(tick));
  assert.ok(orphan(25), 'one that is already held');
  assert.ok(!orphan(26));
  sendPage(gateway, 27, keyframe({ x: 100 }, 3));
  assert.equal(rowOf(gateway)[0], 101);
  for (let tick = 30; tick < 46; tick++) assert.ok(orphan(tick));
});

test('a held page is decoded with the codebook that its place had when it came', () => {
  const gateway = watching();
  const turning = (yaw) => codebook(0, 1, [[(3 << 22) | (4 << 13), [null, [yaw, 0]]]], 20);
  const coded = () => withRangeCode(pageHeader({ tick: 25, newer: 10, place: 1 }).golomb(0, 0), [1], 20);
  assert.ok(!sendPage(gateway, 25, coded()), 'the place is empty');
  gateway.bulk(turning(3));
  assert.ok(!sendPage(gateway, 25, coded()), 'the place was filled at its tick');
  assert.ok(sendPage(gateway, 26, withRangeCode(pageHeader({ age: 1, tick: 25, newer: 10, place: 1 }).golomb(0, 0), [1], 20)));
  gateway.bulk(turning(7));
  sendPage(gateway, 27, keyframe({ x: 100 }, 17));
  assert.deepEqual(rowOf(gateway), [100, 0, 0, 3]);
});

test('the example of a page in the protocol decodes as it says', () => {
  const gateway = watching();
  const hex = (text) => Buffer.from(text, 'hex');
  sendPage(gateway, 10, keyframe({ x: 100 }));
  sendPage(gateway, 25, delta({ tick: 25, newer: 10 }, 4));
  gateway.bulk(new Writer().bytes(hex('0f0401f001045324')));
  assert.ok(sendPage(gateway, 42, hex('0002ff0280')));
  assert.deepEqual(rowOf(gateway), [108, 0, 0, 1]);
});

/** A client whose knight in slot 1 has midground channel 1. */
function promoted() {
  const gateway = watching();
  gateway.sendTick(opens(1, { slot: 1 }));
  return gateway;
}

const firstBlock = (x) => writeRow(blockHeader({ toggled: [1] }), 1, { x });

test('the example of a block in the protocol decodes as it says', () => {
  const gateway = promoted();
  sendBlock(gateway, 30, firstBlock(200));
  sendBlock(gateway, 33, writeRow(blockHeader({ back: 3 }).bit(true), 1, { x: 205 }));
  assert.ok(sendBlock(gateway, 39, Buffer.from('53670d', 'hex')));
  assert.deepEqual(rowOf(gateway, 1), [214, 0, 0, 0]);
});

test('a late block is a baseline but is not shown, and a clear bit repeats a row', () => {
  const gateway = promoted();
  sendBlock(gateway, 33, firstBlock(205));
  assert.ok(sendBlock(gateway, 30, firstBlock(200)));
  assert.equal(rowOf(gateway, 1)[0], 205);
  assert.ok(sendBlock(gateway, 36, blockHeader({ back: 6 }).bit(false)));
  assert.equal(rowOf(gateway, 1)[0], 200);
});

test('a block is not acknowledged if it repeats, is older than the 32 that are kept, or names one that has gone', () => {
  const gateway = promoted();
  assert.ok(!sendBlock(gateway, gateway.tick, firstBlock(1)), 'its channel opened at its tick');
  for (let tick = 10; tick <= 42; tick++) assert.ok(sendBlock(gateway, tick, firstBlock(tick)));
  assert.ok(!sendBlock(gateway, 42, firstBlock(1)));
  assert.ok(!sendBlock(gateway, 9, firstBlock(1)));
  assert.ok(!sendBlock(gateway, 50, blockHeader({ back: 40 }).bit(false)));
  assert.ok(sendBlock(gateway, 50, blockHeader({ back: 39 }).bit(false)));
  assert.equal(rowOf(gateway, 1)[0], 11);
});

const asPage = (writer) => (gateway) => gateway.bunch(Bunch.PAGE, writer);
const asBlock = (writer) => (gateway) => gateway.bunch(Bunch.MIDGROUND, writer);
const asBulk = (writer) => (gateway) => gateway.bulk(writer);
const bookStart = () => event(15).bits(0, 2).bits(1, 6);
const leaves = [null, [0, 0]];

/** Each is sent at tick 20 to a client that has the keyframe of tick 10. */
const MALFORMED = [
  [/a page is 4096/, asPage(pageHeader({ page: 4096 }))],
  [/a page's age is 21/, asPage(pageHeader({ age: 21 }))],
  [/a baseline's age is 21/, asPage(pageHeader({ tick: 20, newer: -1 }))],
  [/an older baseline's tick is 10/, asPage(pageHeader({ tick: 20, newer: 10, older: 10 }))],
  [/not the version before/, asPage(pageHeader({ tick: 20, newer: 10, older: 5 }))],
  [/a codebook's place is 3/, asPage(pageHeader({ tick: 20, newer: 10, place: 3 }))],
  [/count of new occupants is 257/, asPage(pageHeader({}).golomb(257, 0))],
  [/a slot in a page is 256/, asPage(pageHeader({}).golomb(1, 0).golomb(256, 0))],
  [/a type is 99/, asPage(pageHeader({}).golomb(1, 0).golomb(0, 0).golomb(1, 1).signed(99, 0))],
  [/ends too soon/, asPage(pageHeader({}).golomb(1, 0).golomb(0, 0).golomb(1, 1).signed(0, 0))],
  [/a block is 128/, asBlock(blockHeader({ block: 128 }))],
  [/block 1 has never had a channel/, asBlock(blockHeader({ block: 1 }))],
  [/a baseline's age is 22/, asBlock(blockHeader({ back: 22 }))],
  [/a baseline's age is 1,/, asBlock(blockHeader({ further: 1 }))],
  [/a channel is 64/, asBlock(blockHeader({ toggled: [64] }))],
  [/channel 2 is not open/, (gateway) => gateway.sendTick(closes(1, 2))],
  [/a channel is 8192/, (gateway) => gateway.sendTick(spawns({ slot: 8192 }), opens(1, { slot: 8192 }))],
  [/event 15 is unknown/, (gateway) => gateway.sendTick(codebook(0, 1, []))],
  [/level 3/, asBulk(codebook(3, 1, []))],
  [/has place 0/, asBulk(codebook(0, 0, []))],
  [/has place 3/, asBulk(codebook(0, 3, []))],
  [/a context is 16777216/, asBulk(codebook(0, 1, [[0, leaves], [1 << 24, leaves]]))],
  [/skew is 32/, asBulk(codebook(0, 1, [[0, leaves]], 32))],
  [/pair that is too large/, asBulk(codebook(0, 1, [[0, [null, [64, 0]]]]))],
  [/over 16 bits/, asBulk(bookStart().bit(true).golomb(0, 4).bits(-1, 32))],
  [/over 64 KiB/, asBulk(bookStart().bytes(new Uint8Array(65537)))],
];

for (const [detail, send] of MALFORMED) {
  test(`malformed state ends the connection: ${detail.source}`, () => {
    const gateway = promoted();
    sendPage(gateway, 10, keyframe({}));
    gateway.tick = 20;
    send(gateway);
    gateway.run(100);
    assert.equal(gateway.session.disconnect?.reason, 'protocol-error');
    assert.match(gateway.session.disconnect.detail, detail);
  });
}

test('a codebook before the welcome ends the connection', () => {
  const gateway = new Gateway();
  gateway.bulk(codebook(0, 1, []));
  assert.match(gateway.session.disconnect.detail, /before the welcome/);
});
