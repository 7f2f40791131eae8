import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Transfers, payloadOf } from '../src/index.js';
import { readId, writeId } from '../src/transfers/payload.js';
import { BitReader, concat } from '../src/wire/bits.js';
import { event, randomFrom } from './encoding.js';
import { Gateway } from './gateway.js';

const random = randomFrom(1);
const payload = await payloadOf(new Uint8Array(100000).map(() => random() * 256));

function join() {
  const gateway = new Gateway().join();
  const sendChunk = (from, to, bytes = payload.bytes) => {
    gateway.sender.bulk.add(event(8).varint(1).varint(from).bytes(bytes.subarray(from, to)).finish());
    gateway.run(50);
  };
  return { gateway, sendChunk, transfers: new Transfers(() => gateway.session.transferEnd) };
}

function wantedOffset(message) {
  const reader = new BitReader(message.subarray(4));
  assert.deepEqual(readId(reader), payload.id);
  return reader.varint();
}

test('a download skips what it has, drops what is past a gap, and reports progress', async () => {
  const { transfers, sendChunk } = join();
  const transfer = transfers.receive(payload.id);
  const progress = [];
  transfer.onProgress((bytes) => progress.push(bytes));
  for (const [from, to] of [[0, 40000], [50000, 60000], [30000, 70000], [0, 10], [70000, 100000]]) sendChunk(from, to);
  assert.deepEqual(await transfer.done, payload.bytes);
  assert.deepEqual(progress, [40000, 70000, 100000]);
});

test('other bytes than the id names fail', async () => {
  const { transfers, sendChunk } = join();
  const transfer = transfers.receive(payload.id);
  for (const from of [0, 50000]) sendChunk(from, from + 50000, new Uint8Array(100000));
  await assert.rejects(transfer.done, { reason: 'wrong-hash' });
});

test('a download resumes on a later connection from where it stopped', async () => {
  const first = join();
  const failed = first.transfers.receive(payload.id);
  first.sendChunk(0, 60000);
  first.gateway.session.end('server-gone', '');
  await assert.rejects(failed.done, { reason: 'disconnected' });

  const second = join();
  const resumed = second.transfers.resume(failed);
  second.sendChunk(60000, 100000);
  assert.equal(wantedOffset(second.gateway.messages[0]), 60000);
  assert.deepEqual(await resumed.done, payload.bytes);
});

test('a cancel is told to the other end, and a transfer that the engine ignores times out', async () => {
  const { gateway, transfers } = join();
  const [cancelled, ignored] = [transfers.receive(payload.id), transfers.send(payload)];
  cancelled.cancel();
  for (let second = 0; second < 31; second++) {
    gateway.sendTick();
    gateway.run(1000);
  }
  assert.deepEqual([...gateway.messages[1]], [7, 2, 2, 1, 1]);
  await assert.rejects(cancelled.done, { reason: 'cancelled' });
  await assert.rejects(ignored.done, { reason: 'timed-out' });
});

test('a transfer outlasts an engine that stands still', async () => {
  const { gateway, transfers, sendChunk } = join();
  const download = transfers.receive(payload.id);
  gateway.run(35000);
  sendChunk(0, 60000);
  sendChunk(60000, 100000);
  assert.deepEqual(await download.done, payload.bytes);
});

test('an upload that was asked for first is paced, and survives loss', async () => {
  const { gateway, transfers } = join();
  gateway.sendTick(writeId(gateway.message(7).bits(0, 8).varint(5), payload.id).varint(0).varint(1000));
  const transfer = transfers.send(payload);
  gateway.run(100);
  assert.ok(gateway.chunks.length >= 20 && gateway.chunks.length <= 24, `${gateway.chunks.length} chunks in three ticks`);
  gateway.isLost = () => random() < 0.2;
  gateway.run(3000);
  gateway.isLost = () => false;
  assert.deepEqual(concat(gateway.chunks.map((chunk) => chunk.subarray(-1000))), payload.bytes);
  gateway.sendTick(gateway.message(7).bits(2, 8).varint(5).bits(0, 8));
  assert.equal(transfer.state, 'done');
});
