import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { inflateSync } from 'node:zlib';
import { Recorder, decodeRecording, ghostsOf } from '../src/index.js';
import { destroys, randomFrom, spawns } from './encoding.js';
import { Gateway } from './gateway.js';

const sample = Uint8Array.from(readFileSync(new URL('../../replay/src/test/resources/version-1.replay', import.meta.url)));
const at = (x, yaw = 0) => ({ x, y: 0, z: 0, yaw });

/** A file's recording, and its ghosts at any time. */
async function play(file) {
  const recording = await decodeRecording(await file);
  return { ...recording, at: (seconds) => ghostsOf(recording, { seconds: () => seconds, isStarted: () => true }) };
}

test("recording the ghosts of Java's sample gives its header and body, byte for byte", async () => {
  const original = await play(sample);
  const recorder = new Recorder({ frameHz: 10 });
  let seconds = 0;
  for (let frame = 0; frame < original.frameCount; frame++) {
    seconds = frame / 10;
    original.tracks.forEach(({ label, firstFrame, properties }, i) => {
      if (frame !== firstFrame) return;
      const ghost = () => original.at(seconds)[i];
      const track = recorder.addPose(label, () => (ghost().isVisible() ? ghost().pose() : null));
      for (const name of properties.keys()) track.property(name, () => ghost().value(name));
    });
    recorder.sample(seconds);
  }
  const contentOf = (file) => [file.subarray(0, 29), inflateSync(file.subarray(33, -4))];
  assert.deepEqual(contentOf(await recorder.take()), contentOf(sample));
});

test('uneven samples become even frames, of which only the last seconds are kept', async () => {
  const random = randomFrom(1);
  const recorder = new Recorder({ keepSeconds: 10 });
  let seconds = 0;
  recorder.addPose('runner', () => at(3 * seconds, ((90 * seconds + 180) % 360) - 180)).property('lap', () => Math.floor(seconds / 7));
  for (; seconds < 100; seconds += random() / 5) recorder.sample(5000 + seconds);
  recorder.sample(5000 + (seconds = 100));

  const take = await play(recorder.take());
  assert.equal(take.frameCount, 301);
  for (let frame = 0; frame <= 300; frame++) assert.equal(take.at(frame / 30)[0].pose().x.toFixed(2), (270 + frame / 10).toFixed(2));
  assert.deepEqual([0, 0.5, 3].map((time) => take.at(time)[0].pose().yaw), [-180, -135, 90]);
  assert.deepEqual([0, 2, 10].map((time) => take.at(time)[0].value('lap')), [12, 13, 14]);
});

test('a gap longer than what is kept, as in a frozen tab, leaves a whole take', async () => {
  const recorder = new Recorder({ keepSeconds: 1 });
  let x = 0;
  recorder.addPose('sleeper', () => at(x)).property('health', () => 75);
  recorder.sample(0);
  x = 60;
  recorder.sample(60);
  const take = await play(recorder.take());
  assert.deepEqual([take.frameCount, take.at(0)[0].pose().x, take.at(0)[0].value('health')], [31, 59, 75]);
});

test('a teleport does not glide', async () => {
  const recorder = new Recorder();
  let x = 0;
  recorder.addPose('mage', () => at(x));
  recorder.sample(0);
  x = 500;
  recorder.sample(0.1);
  const take = await play(recorder.take());
  assert.deepEqual([0.05, 0.09, 0.1].map((time) => take.at(time)[0].pose().x), [0, 0, 500]);
});

test('every kind of value comes back, as it was at the take', async () => {
  const values = [false, true, 0, -1, 2 ** 53 - 1, -(2n ** 63n), 2n ** 63n - 1n, 0.1, 1e300, '', 'Épée', { x: 1, y: -0.5, z: 1e-9 }];
  const recorder = new Recorder({ frameHz: 1 });
  let frame = 0;
  recorder.addPose('bag', () => at(0)).property('held', () => values[frame] ?? 'too late');
  for (; frame < values.length; frame++) recorder.sample(frame);
  const file = recorder.take();
  recorder.sample(frame);
  const take = await play(file);
  assert.deepEqual([take.frameCount, ...values.map((_, time) => take.at(time)[0].value('held'))], [values.length, ...values]);
});

test("an actor's ghost is there from when it was added until it was destroyed", async () => {
  const gateway = new Gateway().join();
  const recorder = new Recorder({ frameHz: 1 });
  recorder.sample(0);
  gateway.sendTick(spawns({ slot: 1, x: 100 }));
  recorder.add(gateway.actor(1));
  recorder.sample(1);
  recorder.sample(2);
  gateway.sendTick(destroys(1));
  recorder.sample(3);
  const take = await play(recorder.take());
  assert.deepEqual([0, 1, 2, 3].map((time) => take.at(time)[0].isVisible()), [false, true, true, false]);
  assert.deepEqual([take.at(1)[0].label, take.at(1)[0].pose().x], ['Knight', 32]);
});

test('a recorder that was never sampled gives an empty file', async () => {
  const recorder = new Recorder();
  recorder.addPose('nobody', () => at(0));
  const { frameCount, tracks } = await play(recorder.take());
  assert.deepEqual([frameCount, tracks], [0, []]);
});

test('what cannot be recorded is refused by name', () => {
  assert.throws(() => new Recorder({ frameHz: 0.5 }), /frameHz is 0.5/);
  assert.throws(() => new Recorder({ precisionMetres: 0 }), /precisionMetres is 0/);
  assert.throws(() => new Recorder({ angleBits: 17 }), /angleBits is 17/);
  for (const keepSeconds of [-1, NaN, 1e9]) assert.throws(() => new Recorder({ keepSeconds }), /keepSeconds is/);

  const recorder = new Recorder();
  let x = 0;
  const track = recorder.addPose('imp', () => at(x)).property('health', () => 1);
  assert.throws(() => track.property('health', () => 2), /imp.health is recorded twice/);
  for (const value of [null, NaN, 2n ** 63n, [1], { x: 1 }]) assert.throws(() => track.property('mood', () => value), /imp.mood is/);
  assert.throws(() => track.property('story', () => 'é'.repeat(30001)), /60002 bytes/);
  recorder.sample(2);
  for (const seconds of [1, NaN]) assert.throws(() => recorder.sample(seconds), /not finite, or is before/);
  x = NaN;
  assert.throws(() => recorder.sample(3), /imp.x is NaN/);
});
