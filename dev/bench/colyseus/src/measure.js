// Measures one form of the room with few clients and then with more, and prints the figures as JSON. The clients only
// listen. Their bytes are those of the WebSocket, without TCP and IP headers.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { WebSocket } from 'ws';

const JOIN_ROOM = 10;
const WARM_UP_MS = 3000;
const MEASURE_MS = 8000;

/** The two numbers of clients for each form: far enough apart for the clients' cost to stand out from the room's. @type {Record<string, number[]>} */
const CLIENTS = { everything: [2, 42], levels: [1, 11], background: [2, 302] };

const form = process.argv[2];
if (!Object.hasOwn(CLIENTS, form)) {
  console.error(`Name a form: ${Object.keys(CLIENTS).join(', ')}`);
  process.exit(2);
}

const server = fork(new URL('server.js', import.meta.url), [form], { stdio: ['ignore', 2, 2, 'ipc'] });
server.on('exit', () => fail('the server stopped'));
const [{ port }] = await once(server, 'message');

/** @type {import('node:net').Socket[]} */
const sockets = [];

/** @param {string} why */
function fail(why) {
  console.error(`Colyseus, ${form}: ${why}`);
  process.exit(1);
}

async function join() {
  const headers = { 'content-type': 'application/json' };
  const answer = await fetch(`http://127.0.0.1:${port}/matchmake/join/field`, { method: 'POST', headers, body: '{}' });
  const seat = /** @type {Record<string, string>} */ (await answer.json());
  const client = new WebSocket(`ws://127.0.0.1:${port}/${seat.processId}/${seat.roomId}?sessionId=${seat.sessionId}`);
  client.on('upgrade', ({ socket }) => sockets.push(socket));
  client.on('close', (code) => fail(`a client was closed with ${code}`));
  const [first] = await once(client, 'message');
  if (first[0] !== JOIN_ROOM) fail(`a client was answered with ${first[0]}`);
  client.send(Uint8Array.of(JOIN_ROOM));
}

async function read() {
  server.send('totals');
  const [totals] = await once(server, 'message');
  return { ...totals, bytes: sockets.reduce((sum, socket) => sum + socket.bytesRead, 0) };
}

/** @param {number} clients */
async function measure(clients) {
  while (sockets.length < clients) await join();
  await sleep(WARM_UP_MS);
  const before = await read();
  await sleep(MEASURE_MS);
  const after = await read();
  const seconds = (after.atMs - before.atMs) / 1000;
  const ticks = after.ticks - before.ticks;
  // Rates are per second of game time, so that a room that falls behind does not look cheaper for the ticks that it missed.
  const worldSeconds = ticks / 30;
  return {
    clients,
    tickHz: ticks / seconds,
    kbps: ((after.bytes - before.bytes) * 8) / 1000 / clients / worldSeconds,
    cpuUsPerSecond: (after.cpuUs - before.cpuUs) / worldSeconds,
  };
}

const few = await measure(CLIENTS[form][0]);
const more = await measure(CLIENTS[form][1]);
console.log(JSON.stringify({ few, more, cpuUsPerAddedClientSecond: (more.cpuUsPerSecond - few.cpuUsPerSecond) / (more.clients - few.clients) }));
process.exit();
