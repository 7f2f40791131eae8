import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { inflateSync } from 'node:zlib';
import { Recorder, decodeRecording, ghostsOf } from '../src/index.js';
import { encodeRecording } from '../src/replays/encoder.js';
import { WALKING } from '../src/world/riding.js';
import { EVENT_TYPES, JOCKEY, destroys, keyOf, opens, randomFrom, spawns } from './encoding.js';
import { Gateway } from './gateway.js';

const stored = (name) => Uint8Array.from(readFileSync(new URL(`../../replay/src/test/resources/${name}.replay`, import.meta.url)));
const at = (x, yaw = 0) => ({ x, y: 0, z: 0, yaw });

/** A file's recording, and its ghosts at any time. */
async function play(file) {
  const recording = await decodeRecording(await file);
  return { ...recording, at: (seconds) => ghostsOf(recording, { seconds: () => seconds, isStarted: () => true }) };
}

/** One ghost's x at each of some frames, which may have fractions, rounded to a millimetre. */
async function xAt(file, actor, ...frames) {
  const take = await play(file);
  return frames.map((frame) => Math.round(take.at(frame / take.frameHz)[actor].pose().x * 1000) / 1000);
}

/** A recorder of one track at a frame a second, and a function that moves the track and samples it. */
function oneTrack(options) {
  const recorder = new Recorder({ frameHz: 1, ...options });
  let x = 0;
  const track = recorder.addPose('mage', () => at(x));
  const sample = (seconds, newX) => {
    x = newX;
    recorder.sample(seconds);
  };
  return { recorder, track, sample };
}

// Java's FileTest describes this file. The code that read only version 1 played it with these results.
test('a file of version 1 jumps at each step of over 10 m', async () => {
  const file = stored('version-1-jumps');
  assert.deepEqual(await xAt(file, 0, 0.5, 1.5, 5.5, 6), [0, 40, 200, 240]);
  assert.deepEqual(await xAt(file, 1, 0.5, 1.5, 2.5, 3.5, 4.5, 5.5), [1, 7, 12, 22.01, 28.01, 528.51]);
});

test('a file of version 2 jumps only where it says so', async () => {
  const file = stored('version-2');
  assert.deepEqual(await xAt(file, 0, 0.5, 19.5), [20, 780]);
  assert.deepEqual(await xAt(file, 1, 3.5, 4.5, 5.5, 6.5, 19.5, 20), [1.05, 1.2, 1.5, 1.95, 5.7, 6]);
});

test("a jump past its track's end is refused", async () => {
  const format = { frameHz: 30, precisionMetres: 0.01, angleBits: 8 };
  const threeFramesWith = (...jumps) => play(encodeRecording(format, 3, [{ label: 'mage', firstFrame: 0, samples: new Int32Array(18), jumps, properties: [] }]));
  await threeFramesWith(1, 2);
  await assert.rejects(threeFramesWith(3), /a jump is past/);
  await assert.rejects(threeFramesWith(2, 3), /a jump is past/);
});

test("recording the scene of Java's sample gives its header and body, byte for byte", async () => {
  const original = await play(stored('version-1'));
  const recorder = new Recorder({ frameHz: 10 });
  const tracks = [];
  let seconds = 0;
  recorder.addPose('Jet', () => at(400 * seconds));
  for (let frame = 0; frame < original.frameCount; frame++) {
    seconds = frame / 10;
    original.tracks.forEach(({ label, firstFrame, properties }, i) => {
      if (frame !== firstFrame) return;
      const ghost = () => original.at(seconds)[i];
      const track = recorder.addPose(label, () => (ghost().isVisible() ? ghost().pose() : null));
      for (const name of properties.keys()) track.property(name, () => ghost().value(name));
      tracks.push(track);
    });
    if ([5, 6, 20].includes(frame)) tracks.forEach((track) => track.teleport());
    recorder.sample(seconds);
  }
  const contentOf = (file) => [file.subarray(0, 29), inflateSync(file.subarray(33, -4))];
  assert.deepEqual(contentOf(await recorder.take()), contentOf(stored('version-2')));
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

test('a move glides, however fast it is', async () => {
  const { recorder, sample } = oneTrack();
  sample(0, 0);
  sample(2, 800);
  assert.deepEqual(await xAt(recorder.take(), 0, 0.5, 1, 1.5), [200, 400, 600]);
});

test('a declared teleport is a jump, however short it is', async () => {
  const { recorder, track, sample } = oneTrack();
  sample(0, 0);
  track.teleport();
  sample(3, 2);
  sample(4, 3);
  assert.deepEqual(await xAt(recorder.take(), 0, 1.5, 2.9, 3, 3.5), [0, 0, 2, 2.5]);
});

test('a teleport jumps to the first frame that shows it', async () => {
  const { recorder, track, sample } = oneTrack();
  // The teleports come before the first sample, twice between two frames, and just after a sample at the same time.
  for (const [seconds, x] of [[0, 0], [1.25, 5], [1.5, 2]]) {
    track.teleport();
    sample(seconds, x);
  }
  assert.deepEqual(await xAt(recorder.take(), 0, 1), [0]);
  sample(3, 5);
  track.teleport();
  sample(3, 9);
  sample(4, 9);
  assert.deepEqual(await xAt(recorder.take(), 0, 1.5, 2, 2.5, 3.5, 4), [0, 3, 4, 5, 9]);
});

test('jumps keep their places as old frames are dropped', async () => {
  const { recorder, track, sample } = oneTrack({ keepSeconds: 4 });
  for (let frame = 0; frame < 30; frame++) {
    if (frame % 3 === 0) track.teleport();
    sample(frame, frame);
    const file = recorder.take();
    const first = Math.max(0, frame - 4);
    for (let to = first + 1; to <= frame; to++) assert.deepEqual(await xAt(file, 0, to - first - 0.5), [to - (to % 3 === 0 ? 1 : 0.5)]);
  }
});

/** Records the last of some jockeys, and gives its x at some frames. Each step lists the rows that change before one sample. */
async function jockeyAt(rows, steps, ...frames) {
  const gateway = new Gateway().join(EVENT_TYPES);
  const jockeys = rows.map((row) => ({ type: JOCKEY, ...row }));
  gateway.sendTick(spawns(...jockeys.map(({ slot, type }) => ({ slot, type }))), opens(2, ...jockeys));
  const recorder = new Recorder({ frameHz: 1 });
  recorder.add(gateway.actor(jockeys.at(-1).slot));
  [[], ...steps].forEach((step, seconds) => {
    for (const row of step) gateway.move({ type: JOCKEY, ...row });
    recorder.sample(seconds);
  });
  return xAt(recorder.take(), 0, ...frames);
}

test("an actor's ghost jumps when its count of teleports changes, even by wrapping, and glides otherwise", async () => {
  const steps = [[{ slot: 1, x: 200, teleports: 0 }], [{ slot: 1, x: 40200, teleports: 0 }]];
  assert.deepEqual(await jockeyAt([{ slot: 1, teleports: 30 }], steps, 0.5, 1, 1.5), [0, 2, 202]);
});

test("a rider's ghost jumps with what carries it, but not when it steps on", async () => {
  const rows = [{ slot: 1 }, { slot: 2, parent: keyOf(1), teleports: 4 }, { slot: 3 }];
  const steps = [[{ slot: 3, x: 200, parent: keyOf(2) | WALKING }], [{ slot: 1, x: 49800, teleports: 1 }]];
  assert.deepEqual(await jockeyAt(rows, steps, 0.5, 1.5, 2), [1, 2, 500]);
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

test('a cleared recorder holds nothing from before, and carries on', async () => {
  const { recorder, track, sample } = oneTrack({ frameHz: 2 });
  let life = 1;
  track.property('life', () => life);
  const slain = recorder.addPose('slain', () => at(0));
  sample(0, -50);
  track.teleport();
  sample(1, -50);
  slain.end();

  recorder.clear();
  life = 2;
  for (const x of [0, 1, 2]) sample(5 + x, x);

  const file = await recorder.take();
  assert.deepEqual((await play(file)).at(0).map((ghost) => [ghost.label, Number(ghost.value('life'))]), [['mage', 2]]);
  assert.deepEqual(await xAt(file, 0, 0, 1, 1.5, 4), [0, 0.5, 0.75, 2]);
});
