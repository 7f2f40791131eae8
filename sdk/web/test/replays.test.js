import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { ReplayCache, Replays, Transfers, decodeRecording, ghostsOf, payloadOf } from '../src/index.js';
import { crc32 } from '../src/replays/format.js';
import { Writer, blob, destroys, event, opens, spawns } from './encoding.js';
import { Gateway } from './gateway.js';

const sample = Uint8Array.from(readFileSync(new URL('../../replay/src/test/resources/version-1.replay', import.meta.url)));

function join() {
  const gateway = new Gateway();
  const { session } = gateway;
  const clock = { seconds: 0 };
  const replays = new Replays(session.events, new Transfers(() => session.transferEnd), new ReplayCache(), () => clock.seconds);
  const called = () => gateway.messages.filter(([kind]) => kind === 2).map((call) => gateway.actor(0).type.rpcs[call[12]].name);
  return { gateway: gateway.join(), clock, replays, called };
}

test('the sample reads as `throng replay export` prints it', async () => {
  let seconds = 0.7;
  const [knight, sword] = ghostsOf(await decodeRecording(sample), { seconds: () => seconds, isStarted: () => true });
  assert.deepEqual(knight.pose(), { x: 2.1, y: -0.49, z: 0.5, yaw: 63.28125, pitch: -45, roll: 0 });
  assert.deepEqual(knight.properties.map((name) => knight.value(name)), [true, -7, 0.25, 'Sir, "A"', { x: 1, y: 1, z: 2.5 }]);
  assert.deepEqual([sword.label, sword.isVisible()], ['Épée', false]);
  seconds = 1.95;
  assert.deepEqual([knight.pose().x.toFixed(6), knight.pose().yaw, knight.value('alive')], ['5.850000', 175.78125, false]);
  assert.deepEqual([sword.isVisible(), sword.pose().z, sword.value('alive')], [true, 9, null]);
});

test('a damaged file is refused with the reason', async () => {
  const edited = (at, byte, isResealed) => {
    const file = sample.with(at, byte);
    if (isResealed) new DataView(file.buffer).setUint32(file.length - 4, crc32(file.subarray(0, -4)), true);
    return file;
  };
  await assert.rejects(decodeRecording(edited(0, 0)), /not a replay/);
  await assert.rejects(decodeRecording(edited(4, 3)), /version 3, and this release reads 1 to 2/);
  await assert.rejects(decodeRecording(edited(4, 0, true)), /version 0/);
  await assert.rejects(decodeRecording(sample.subarray(0, 100)), /not as long/);
  await assert.rejects(decodeRecording(edited(50, 0)), /checksum/);
  await assert.rejects(decodeRecording(edited(28, 127, true)), /limits/);
  await assert.rejects(decodeRecording(edited(25, 10, true)), /larger than/);
  await assert.rejects(decodeRecording(edited(33, 0, true)), /does not inflate/);
});

test("an announced replay is fetched once, and follows its orchestrator's line", async () => {
  const { gateway, clock, replays, called } = join();
  const { id } = await payloadOf(sample);
  const line = new Writer().double(10).double(10).bits(0, 32).bits(0x40000000, 32).bit(false);
  const announce = (slot) => {
    const orchestrator = { slot, generation: 1, type: 1 };
    const values = [blob(slot, 0, new Writer().double(2)), blob(slot, 1, line)];
    gateway.sendTick(spawns(orchestrator), opens(2, orchestrator), ...values, gateway.call('replays.announce', { orchestrator, id }));
    return new Promise((resolve) => replays.on('start', resolve));
  };
  const started = announce(1);
  gateway.sender.bulk.add(event(8).varint(1).varint(0).bytes(sample).finish());
  gateway.run(50);
  const playback = await started;
  await announce(2);
  gateway.run(50);
  assert.deepEqual(called(), ['replays.lack', 'replays.ready', 'replays.ready']);

  assert.equal(playback.ghosts[0].isVisible(), false);
  clock.seconds = 10.5;
  assert.deepEqual([playback.seconds(), playback.ghosts[0].isVisible(), playback.ghosts[0].pose().x], [1, true, 3]);
  gateway.sendTick(destroys(1));
  assert.deepEqual([replays.playbacks().length, playback.ghosts[0].isVisible()], [1, false]);
});

test('a touch fails with the refusal, or when the connection ends', async () => {
  const { gateway, replays } = join();
  const [refused, cut] = [replays.touch(gateway.actor(0)), replays.touch(gateway.actor(0))];
  gateway.sendTick(gateway.call('replays.reply', { number: 1, refusal: 'BUSY', detail: '8 are playing', actor: null }));
  gateway.session.end('closed', '');
  await Promise.all([assert.rejects(refused, { reason: 'BUSY' }), assert.rejects(cut, { reason: 'DISCONNECTED' })]);
});

test('the cache drops the file that was used longest ago', async () => {
  const cache = new ReplayCache(10000);
  const [a, b, c] = await Promise.all([1, 2, 3].map((byte) => payloadOf(new Uint8Array(5000).fill(byte))));
  cache.put(a.id, a.bytes);
  cache.put(b.id, b.bytes);
  cache.get(a.id);
  cache.put(c.id, c.bytes);
  assert.deepEqual([a, b, c].map(({ id }) => cache.get(id)?.[0]), [1, undefined, 3]);
});
