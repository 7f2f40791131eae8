// Joins over UDP, walks in a circle for some seconds, and leaves: node main.js TOKEN [SECONDS]

import { randomBytes } from 'node:crypto';
import { createSocket } from 'node:dgram';
import { setTimeout as sleep } from 'node:timers/promises';
import { CLOSE } from './link.js';
import { Player } from './player.js';
import { Seal } from './seal.js';

const SILENCE_MS = 10_000;
const [token, seconds = '10'] = process.argv.slice(2);
process.on('uncaughtException', (error) => {
  console.error(error.message);
  process.exit(1);
});
if (!token) throw new Error("give it what 'throng token' prints");

const seal = new Seal(token, randomBytes(16), randomBytes(8));
const player = new Player();
const gateway = new URL(`udp://${seal.gateways[0]}`);
const socket = createSocket(gateway.hostname.startsWith('[') ? 'udp6' : 'udp4');
const send = (/** @type {Buffer} */ datagram) => socket.send(datagram, Number(gateway.port), gateway.hostname.replace(/[[\]]/g, ''));
const flush = () => send(seal.seal(player.link.nextPacket()));
let heardMs = performance.now();
let packets = 0;

socket.on('message', (datagram) => {
  const packet = seal.open(datagram);
  if (!packet) return;
  heardMs = performance.now();
  player.link.receive(packet);
  if (!player.hasJoined || ++packets % 16 === 0) flush();
});

for (let angle = 0; angle < Number(seconds); ) {
  if (player.link.closed) throw new Error(`the gateway closed the connection, with ${player.link.closed}`);
  if (performance.now() - heardMs > SILENCE_MS) throw new Error('the gateway is silent');
  const waitMs = player.world ? Math.min(500, (1000 / player.world.tickHz) * (player.link.pace / 8)) : 200;
  if (player.hasJoined) {
    if (angle === 0) console.log(`Joined as ${player.own?.type.name ?? 'a spectator'}`);
    angle += waitMs / 1000;
    player.moveTo(5 * Math.cos(angle), 5 * Math.sin(angle), 0, (angle * 180) / Math.PI + 90);
  }
  if (seal.keys.length > 0) flush();
  else send(seal.request);
  await sleep(waitMs);
}

socket.removeAllListeners('message');
for (let copy = 0; copy < 3; copy++) {
  player.link.add(CLOSE, Buffer.of(0));
  flush();
}
await sleep(100);
socket.close();
