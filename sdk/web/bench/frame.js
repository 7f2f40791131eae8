// Script time for each 60 Hz frame with 10,000 actors that all move, on the standard profile: taking in that frame's
// packets, answering them, and filling the crowd's poses. The packets are made beforehand.
import { cpus } from 'node:os';
import { Crowd } from '../src/index.js';
import { Bunch } from '../src/link/packets.js';
import { Session } from '../src/session.js';
import { Writer, codebook, blockHeader, opens, pageHeader, randomFrom, rangeCode, spawns, writeRow } from '../test/encoding.js';
import { Gateway } from '../test/gateway.js';

const ACTORS = 10000;
const FOREGROUND = 50;
const MIDGROUND = 500;
const WARM_UP_FRAMES = 600;
const FRAMES = 3600;
const TARGET_MS = 2;

const random = randomFrom(1);
const around = (reach) => Math.round((2 * random() - 1) * reach);
const range = (from, to) => Array.from({ length: to - from }, (_, i) => from + i);

/** Every actor departs from its prediction on every update, which is the most that a crowd asks of the decoder. */
const randomTurn = () => Math.floor(random() * 3);
const randomStep = () => Math.floor(random() * 7);
const writeCoded = (writer) => writer.bits(randomTurn(), 2).bits(randomStep(), 3);
const choicesOf = (leaf, depth) => range(0, depth).map((bit) => (leaf >> bit) & 1);
const writeUnpredicted = (writer) => writer.bit(true).signed(around(1), 3).signed(around(1), 3).signed(around(1), 0).bit(false);

/** Only general contexts have trees, so every pair takes both lookups. */
const TURNS = [[-1, 1], [0, 1], [1, 1], null];
const STEPS = [[-1, 0], [1, 0], [0, -1], [0, 1], [-1, -1], [1, 1], [0, 0], null];
const TREES = [TURNS, STEPS].flatMap((leaves, part) => range(0, 128).map((speed) => [(part << 22) | (speed << 13) | 8191, leaves]));

function page(index, version, tick, positions) {
  const slots = range(index * 256, Math.min(ACTORS, (index + 1) * 256));
  const [newer, older] = [1, 2].map((back) => (version >= back ? tick - 15 * back : undefined));
  const writer = pageHeader({ page: index, tick, newer, older, place: version > 1 ? 1 : 0 });
  writer.golomb(version === 0 ? slots.length : 0, 0);
  if (version === 0) slots.forEach(() => writer.golomb(0, 0).golomb(1, 1).signed(0, 0));
  if (version === 0) slots.forEach((slot) => writeRow(writer, 0, positions[slot]));
  if (version === 1) slots.forEach(() => writeUnpredicted(writer));
  if (version < 2) return writer;
  const choices = slots.flatMap(() => [...choicesOf(randomTurn(), 2), ...choicesOf(randomStep(), 3)]);
  return new Writer().bytes(writer.finish()).bytes(rangeCode(choices));
}

function block(level, index, version, actors) {
  const members = actors.slice(index * 64, (index + 1) * 64);
  const period = level === 2 ? 1 : 3;
  const toggled = version === 0 ? range(0, members.length) : [];
  const writer = blockHeader({ block: index, back: version > 0 ? period : 0, further: version > 1 ? period : 0, place: 1, toggled });
  for (const actor of members) {
    if (version > 1) writeCoded(writer);
    else writeRow(version === 1 ? writer.bit(true) : writer, level, { x: actor.x + around(1), y: actor.y + around(1) });
  }
  return writer.bit(false);
}

/** The packets of joining, and then those of each tick. */
function record() {
  const ticks = [[]];
  const gateway = new Gateway({ receive: (packet) => ticks.at(-1).push(packet) }).join();
  const actors = range(0, ACTORS).map((slot) => ({ slot, x: around(600), y: around(600) }));
  for (let from = 0; from < ACTORS; from += 2000) {
    gateway.sendTick(spawns(...actors.slice(from, from + 2000)));
    // The gateway's sender is paced, and stops once it has sent a burst at one instant.
    gateway.nowMs++;
  }
  for (const level of [0, 1, 2]) gateway.bulk(codebook(level, 1, TREES));
  const scaled = (count, by) => actors.slice(0, count).map(({ slot, x, y }) => ({ slot, x: x * by, y: y * by }));
  const [near, middle] = [scaled(FOREGROUND, 32), scaled(FOREGROUND + MIDGROUND, 4)];
  // The client already has a foreground channel for its own actor, in slot 0.
  gateway.sendTick(opens(2, ...near.slice(1)), opens(1, ...middle));
  for (let n = 0; n < (WARM_UP_FRAMES + FRAMES) / 2; n++) {
    ticks.push([]);
    gateway.tick++;
    gateway.nowMs++;
    const add = (kind, writer) => gateway.sender.add(kind, writer.finish());
    add(Bunch.FOREGROUND, block(2, 0, n, near));
    for (let i = n % 3; i * 64 < middle.length; i += 3) add(Bunch.MIDGROUND, block(1, i, Math.floor(n / 3), middle));
    for (let i = n % 15; i * 256 < ACTORS; i += 15) add(Bunch.PAGE, page(i, Math.floor(n / 15), gateway.tick, actors));
    gateway.send();
  }
  return ticks;
}

const [joining, ...ticks] = record();
const session = new Session(0);
const crowd = new Crowd(() => session.world);
const poses = new Float32Array(Crowd.STRIDE * ACTORS);
for (const packet of joining) session.receive(packet, 0);

const times = { decode: [], smooth: [], frame: [] };
let lastPoses = poses;
for (let frame = 0; frame < WARM_UP_FRAMES + FRAMES; frame++) {
  const nowMs = (frame * 1000) / 60;
  const start = performance.now();
  if (frame % 2 === 0) {
    for (const packet of ticks[frame / 2]) session.receive(packet, nowMs);
    session.poll(nowMs);
  }
  const decoded = performance.now();
  crowd.fill(session.clock.time(nowMs), poses);
  const end = performance.now();
  if (frame === WARM_UP_FRAMES + FRAMES - 60) lastPoses = poses.slice();
  if (frame < WARM_UP_FRAMES) continue;
  times.decode.push(decoded - start);
  times.smooth.push(end - decoded);
  times.frame.push(end - start);
}

const moving = range(0, crowd.count).filter((i) => poses[6 * i] !== lastPoses[6 * i] || poses[6 * i + 1] !== lastPoses[6 * i + 1]).length;
if (session.disconnect || moving < 0.98 * ACTORS) throw new Error(`only ${moving} actors moved: ${session.disconnect?.detail}`);
console.log(`${crowd.count} actors, ${moving} moving in the last second; ${FRAMES} frames; Node ${process.version}; ${cpus()[0].model}`);
const mean = (samples) => samples.reduce((sum, ms) => sum + ms) / samples.length;
for (const [name, samples] of Object.entries(times)) {
  const at = (share) => samples.toSorted((a, b) => a - b)[Math.floor(share * samples.length)].toFixed(3);
  console.log(`${name.padEnd(6)}  mean ${mean(samples).toFixed(3)} ms  p50 ${at(0.5)}  p99 ${at(0.99)}`);
}
if (mean(times.frame) >= TARGET_MS) {
  console.error(`over the target of ${TARGET_MS} ms a frame`);
  process.exitCode = 1;
}
