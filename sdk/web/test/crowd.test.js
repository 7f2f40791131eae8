import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ServerClock } from '../src/crowd/clock.js';
import { Smoother } from '../src/crowd/smoother.js';
import { RenderTargets } from '../src/index.js';
import { randomFrom } from './encoding.js';

const BACKGROUND_DELAY = 0.6 + 0.5 / 30;
const FOREGROUND_DELAY = 1.125 / 30;
const near = (actual, wanted, within = 1e-3) => assert.ok(Math.abs(actual - wanted) <= within, `${actual} is not ${wanted}`);

function oneActor() {
  const smoother = new Smoother({ latenessSeconds: 0 });
  smoother.configure({ tickHz: 30, levels: [{ rateHz: 2 }, { rateHz: 10 }, { rateHz: 30 }] });
  smoother.add({ crowdIndex: -1 }, 0);
  const pose = new Float64Array(6);
  const at = (time) => (smoother.read(0, time, pose), pose);
  return {
    smoother, at,
    sample: (time, x, yaw = 0, isJump = false) => smoother.sample(0, time, Float64Array.of(x, 0, 0, yaw, 0, 0), isJump),
    onPath: (time) => at(time + BACKGROUND_DELAY),
  };
}

test('an actor is shown between its samples, turning the short way round', () => {
  const { sample, onPath } = oneActor();
  sample(1, 0, 170);
  sample(1.5, 2, -170);
  near(onPath(1.125)[0], 0.5);
  near(onPath(1.375)[3], -175);
});

test('past its last sample an actor carries on, and then returns', () => {
  const { sample, onPath } = oneActor();
  sample(1, 0);
  sample(1.5, 2);
  for (const [time, x] of [[1.75, 3], [1.875, 2.5], [2, 2], [60, 2]]) near(onPath(time)[0], x);
});

test('after a rest an actor sets off from where it was shown', () => {
  const { sample, onPath } = oneActor();
  sample(1, 0);
  onPath(99.5);
  sample(100, 2);
  for (const [time, x] of [[99.5, 0], [99.75, 1], [100, 2]]) near(onPath(time)[0], x);
});

test('a teleport does not glide, however short it is', () => {
  const { sample, onPath } = oneActor();
  sample(1, 0);
  sample(1.5, 2, 0, true);
  assert.deepEqual([1.49, 1.51, 1.7].map((time) => onPath(time)[0]), [0, 2, 2]);
});

test('a move is never taken for a teleport, however fast it is', () => {
  const { sample, onPath } = oneActor();
  [0, 500, 1000].forEach((x, i) => sample(1 + i / 2, x));
  for (const [time, x] of [[1.25, 250], [1.75, 750], [2.1, 1100]]) near(onPath(time)[0], x);
});

test('one long move is not extrapolated at its own speed', () => {
  const { sample, onPath } = oneActor();
  [0, 1, 1000].forEach((x, i) => sample(1 + i / 2, x));
  near(onPath(2.1)[0], 1000 + 0.1 * (2 * 2 + 10));
});

test('far from the origin, a pose and a fill near its own origin are as precise as anywhere', () => {
  const { smoother, sample, onPath } = oneActor();
  sample(1, 6e6 + 0.01);
  sample(1.5, 6e6 + 0.76);
  const filled = new Float32Array(6);
  for (let time = 1; time < 1.5; time += 0.016) {
    const x = 0.01 + 1.5 * (time - 1);
    near(onPath(time)[0], 6e6 + x);
    smoother.fill(time + BACKGROUND_DELAY, filled, 1, Float64Array.of(6e6 - 100, 7, 0));
    near(filled[0], 100 + x);
    near(filled[1], -7);
  }
});

test('a change of level does not pop', () => {
  const { smoother, sample, at } = oneActor();
  let [level, shown] = [0, null];
  for (let frame = 0; frame < 600; frame++) {
    const time = frame / 60;
    if (frame === 130 || frame === 370) smoother.setLevel(0, (level = 2 - level), true);
    if (frame % (level === 2 ? 2 : 30) === 0) sample(time, 5 * time);
    const [x] = at(time);
    const filled = new Float32Array(6);
    smoother.fill(time, filled, 1, new Float64Array(3));
    near(filled[0], x);
    if (frame > 60) assert.ok(x - shown > 2.4 / 60 && x - shown < 10.1 / 60, `frame ${frame} moved ${x - shown}`);
    if (frame === 360) near(x, 5 * (time - FOREGROUND_DELAY));
    shown = x;
  }
});

test('a coarse sample just before the first finer one is dropped', () => {
  const { smoother, sample, at } = oneActor();
  sample(1, 0);
  sample(1.5, 0.32);
  smoother.setLevel(0, 2, false);
  sample(1.6, 0.18);
  near(at(1.5 + FOREGROUND_DELAY)[0], 0.15);
});

test('a coarse sample stays if it is 150 ms or more before the finer one, or is a teleport', () => {
  for (const [x, finerTime] of [[0.32, 1.66], [500, 1.6]]) {
    const { smoother, sample, at } = oneActor();
    sample(1, 0);
    sample(1.5, x, 0, x === 500);
    smoother.setLevel(0, 2, false);
    sample(finerTime, x - 0.14);
    near(at(1.5001 + FOREGROUND_DELAY)[0], x);
  }
});

test('a coarse sample that has been shown stays, so the speed after it is the new one', () => {
  const { smoother, sample, at } = oneActor();
  sample(1, 0);
  sample(1.5, 2);
  smoother.setLevel(0, 2, false);
  at(1.52 + FOREGROUND_DELAY);
  sample(1.6, 2);
  near(at(1.7 + FOREGROUND_DELAY)[0], 2);
});

test('an actor on its way to a dropped sample turns from where it is', () => {
  const { smoother, sample, at } = oneActor();
  sample(1, 0);
  sample(1.5, 1);
  smoother.setLevel(0, 2, false);
  near(at(1.4 + FOREGROUND_DELAY)[0], 0.8);
  sample(1.6, 0.9);
  for (const [time, x] of [[1.4, 0.8], [1.5, 0.85], [1.6, 0.9]]) near(at(time + FOREGROUND_DELAY)[0], x);
});

/** Samples an actor every `period` for a while, drawing it at 60 Hz, and returns its slowest speed in the last five seconds. */
function walk({ sample, at }, { from, until, period, speed = 2 }) {
  let [slowest, shown] = [Infinity, at(from)[0]];
  for (let frame = 60 * from + 1; frame <= 60 * until; frame++) {
    if (frame % (60 * period) === 0) sample(frame / 60, (speed * frame) / 60);
    const [x] = at(frame / 60);
    if (frame > 60 * (until - 5)) slowest = Math.min(slowest, 60 * (x - shown));
    shown = x;
  }
  return slowest;
}

test('a level that has slowed is shown later and still glides, and recovers with its rate', () => {
  const actor = oneActor();
  actor.sample(0, 0);
  near(walk(actor, { from: 0, until: 3000, period: 2 }), 2, 0.05);
  assert.ok(actor.smoother.lagOf(0) > 2, `the delay is ${actor.smoother.lagOf(0)}`);
  near(actor.smoother.lagOf(2), FOREGROUND_DELAY);
  walk(actor, { from: 3000, until: 4000, period: 0.5 });
  near(actor.smoother.lagOf(0), BACKGROUND_DELAY);
});

test('actors at rest do not make their level seem slow', () => {
  const actor = oneActor();
  actor.sample(0, 0);
  walk(actor, { from: 0, until: 3000, period: 2, speed: 0 });
  near(actor.smoother.lagOf(0), BACKGROUND_DELAY);
});

test('removing an actor leaves the others their own paths', () => {
  const { smoother, sample } = oneActor();
  sample(0, 0);
  for (let x = 1; x < 1000; x++) {
    smoother.add({ crowdIndex: -1, x }, 0);
    smoother.sample(x, 0, Float64Array.of(x, 0, 0, 0, 0, 0));
  }
  for (const index of [0, 998, 500]) smoother.remove(smoother.members[index]);
  const poses = new Float32Array(6 * 997);
  smoother.fill(1, poses, 997, new Float64Array(3));
  smoother.members.forEach((member, i) => assert.deepEqual([member.crowdIndex, poses[6 * i]], [i, member.x]));
});

test('server time is steady under jitter after 30 days, and waits out a stall', () => {
  const random = randomFrom(1);
  const clock = new ServerClock();
  const start = 30 * 86400;
  let last = 0;
  for (let tick = 0; tick < 1200; tick++) {
    const nowMs = (tick / 30 + (tick >= 600 ? 2 : 0)) * 1000 + random() * 30;
    clock.observeTick(start + tick / 30, nowMs);
    const time = clock.time(nowMs);
    assert.ok(time >= last, `tick ${tick} went back`);
    if ((tick > 100 && tick < 600) || tick > 900) near(time, start + nowMs / 1000 - (tick >= 600 ? 2 : 0), 0.005);
    last = time;
  }
});

test('render targets go by rank, and full objects are pooled except the local one', () => {
  const actors = [1000, 10, 20, 30].map((x, i) => ({ x, type: { name: 'Knight' }, hasAuthority: i === 0 }));
  const crowd = { count: 4, actor: (i) => actors[i], fill: (_, poses, origin) => (actors.forEach(({ x }, i) => (poses[6 * i] = x - origin.x)), 4) };
  const made = [];
  const targets = new RenderTargets(crowd, { maxFull: 1, maxInstances: 1 }, {
    createFull: () => made[made.push({ uses: [] }) - 1],
    resetFull: (full, actor) => full.uses.push(actor.x),
    releaseFull: () => {},
    disposeFull: (full) => (full.isDisposed = true),
    createInstance: () => ({}),
    disposeInstance: () => {},
  });
  const from = (x) => {
    targets.update({ x, y: 0, z: 0 }, 0);
    return [targets.full, targets.instances].map((map) => [...map.keys()].map((actor) => actor.x));
  };
  assert.deepEqual(from(0), [[1000, 10], [20]]);
  assert.deepEqual(from(15.1), [[1000, 10], [20]]);
  assert.deepEqual(from(40), [[1000, 30], [20]]);
  targets.close();
  assert.deepEqual(made, [{ uses: [1000], isDisposed: true }, { uses: [10, 30], isDisposed: true }]);
});
