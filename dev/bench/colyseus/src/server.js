// A Colyseus room of 10,000 strolling actors, in the form that the first argument names. It answers its parent's messages
// with its running totals, and ends when its parent does.
import { Room, Server, matchMaker } from '@colyseus/core';
import { Encoder, StateView, schema } from '@colyseus/schema';
import { WebSocketTransport } from '@colyseus/ws-transport';
import { createServer } from 'node:http';
import { BACKGROUND, FOREGROUND, Field, MIDGROUND, Pose, place } from './state.js';
import { Stroll } from './stroll.js';
import { InterestSet, nearest } from './interest-set.js';

const ACTORS = 10000;
const SQUARE_METRES_EACH = 16;
const TICK_HZ = 30;
const TICKS_PER_BACKGROUND = 15;
const TICKS_PER_MIDGROUND = 3;
// As often as a Throng gateway ranks each level.
const TICKS_PER_NEAR_RANKING = 10;
const TICKS_PER_MIDDLE_RANKING = 40;

/** Without views, one encoding of each patch serves every client. */
const SharedField = schema({ all: [Pose] }, 'SharedField');

const form = process.argv[2];
const crowd = Array.from({ length: ACTORS }, () => new Stroll(Math.sqrt(ACTORS * SQUARE_METRES_EACH) / 2));
const precision = form === 'everything' ? FOREGROUND : BACKGROUND;
const viewed = new Field();
const state = form === 'levels' ? viewed : new SharedField();
const near = new InterestSet(viewed.near, crowd, FOREGROUND);
const middle = new InterestSet(viewed.middle, crowd, MIDGROUND);
const poses = crowd.map((stroll) => place(new Pose(), stroll, precision));
let ticks = 0;

class FieldRoom extends Room {
  onCreate() {
    for (const pose of poses) state.all.push(pose);
    this.state = state;
    this.autoDispose = false;
    // Each tick sends its own patch, on a schedule that does not drift.
    this.patchRate = null;
    let dueMs = performance.now();
    const run = () => {
      this.step();
      dueMs = Math.max(dueMs + 1000 / TICK_HZ, performance.now() - 100);
      setTimeout(run, dueMs - performance.now());
    };
    run();
  }

  /** @param {import('@colyseus/core').Client} client */
  onJoin(client) {
    if (form === 'levels') client.view = new StateView();
  }

  step() {
    ticks++;
    for (const stroll of crowd) stroll.advance(1 / TICK_HZ);
    // Beside the other levels the background is spread over its period, so that no tick is longer than the rest.
    const stride = form === 'levels' ? TICKS_PER_BACKGROUND : 1;
    if (form === 'background' && ticks % TICKS_PER_BACKGROUND !== 0) return;
    for (let actor = ticks % stride; actor < ACTORS; actor += stride) place(poses[actor], crowd[actor], precision);
    this.clients.forEach(({ view }, index) => {
      const phase = ticks + index;
      if (!view || phase % TICKS_PER_NEAR_RANKING !== 0) return;
      const isWide = phase % TICKS_PER_MIDDLE_RANKING === 0;
      const actors = nearest(crowd, crowd[index], isWide ? 550 : 50, SQUARE_METRES_EACH);
      near.hold(view, actors.slice(0, 50));
      if (isWide) middle.hold(view, actors.slice(50));
    });
    near.update();
    if (ticks % TICKS_PER_MIDGROUND === 0) middle.update();
    this.broadcastPatch();
  }
}

Encoder.BUFFER_SIZE = 4 << 20;
const http = createServer();
const server = new Server({ transport: new WebSocketTransport({ server: http }), greet: false });
server.define('field', FieldRoom);
await server.listen(0, '127.0.0.1');
await matchMaker.createRoom('field', {});

process.on('disconnect', () => process.exit());
process.on('message', () => {
  const { user, system } = process.cpuUsage();
  process.send?.({ ticks, cpuUs: user + system, atMs: performance.now() });
});
process.send?.(http.address());
