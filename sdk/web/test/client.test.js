import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Recorder, ThrongClient, decodeRecording } from '../src/index.js';
import { readPacket } from '../src/link/packets.js';
import { Writer, welcome } from './encoding.js';
import { Gateway } from './gateway.js';

const TOKEN = Buffer.from(new Writer().bits(1, 8).varint(1).string('game.invalid:7470').finish()).toString('base64url');

/** A client on a made-up socket, whose timers never run. */
function connect(t, token = TOKEN) {
  t.mock.timers.enable({ apis: ['setTimeout'] });
  const socket = { readyState: 1, bufferedAmount: 0, sent: [], send: (data) => socket.sent.push(data), close: (code) => (socket.code = code) };
  const gateway = new Gateway({ receive: (bytes) => socket.onmessage({ data: bytes.buffer }) });
  const WebSocket = function (url) {
    return Object.assign(socket, { url });
  };
  return { socket, gateway, client: new ThrongClient(token, { WebSocket, nowMs: () => gateway.nowMs }) };
}

test("sends its token to the token's gateway, and joins", (t) => {
  const { socket, gateway, client } = connect(t);
  const states = [];
  client.on('state', (state) => states.push(state));
  socket.onopen();
  gateway.join();
  const knight = client.own('Knight');
  assert.deepEqual([socket.url, socket.sent[0].split(' ')[1]], ['ws://game.invalid:7470/play', TOKEN]);
  assert.deepEqual([client.connectionId, client.actorCount, client.crowd.count], [7, 1, 1]);
  assert.ok(client.find(knight.id) === knight && client.find(1n << 32n) === knight && client.crowd.actor(0) === knight);
  knight.moveTo(3, 4, 0);
  assert.equal(client.crowd.pose(knight, client.time()).y, 4);

  client.close();
  assert.deepEqual(states, ['joining', 'playing', 'disconnected']);
  assert.deepEqual([knight.isAlive, socket.code], [false, 4000]);
});

test('is connecting until the game admits it, and acknowledges meanwhile', (t) => {
  const { socket, gateway, client } = connect(t);
  gateway.send();
  assert.deepEqual([client.state, readPacket(socket.sent[0]).ackBits], ['connecting', 1]);
  gateway.sendTick(welcome());
  assert.deepEqual([client.state, client.types[0].name], ['joining', 'Knight']);
});

for (const [code, reason] of [[4007, 'refused'], [1006, 'server-gone']]) {
  test(`is never joining if it is ${reason} after the gateway took its token`, (t) => {
    const { socket, gateway, client } = connect(t);
    const states = [];
    client.on('state', (state) => states.push(state));
    gateway.send();
    socket.onclose({ code, reason: '' });
    assert.deepEqual([states, client.disconnect.reason], [['disconnected'], reason]);
  });
}

test('answers packets without a timer, as in a background tab', (t) => {
  const { socket, gateway } = connect(t);
  gateway.join();
  socket.sent.length = 0;
  gateway.nowMs += 500;
  gateway.send();
  assert.equal(readPacket(socket.sent[0]).ack, 2);
});

test('feeds a recorder without a timer too, until that is stopped', async (t) => {
  const { gateway, client } = connect(t);
  gateway.join();
  const recorder = new Recorder({ frameHz: 2 });
  recorder.add(client.own());
  recorder.start(client);
  for (let step = 0; step < 8; step++) {
    if (step === 5) recorder.stop();
    gateway.nowMs += 500;
    gateway.tick += 15;
    gateway.send();
  }
  assert.equal((await decodeRecording(await recorder.take())).frameCount, 5);
});

test('drops packets rather than queue them on a full socket', (t) => {
  const { socket, gateway } = connect(t);
  socket.bufferedAmount = 1 << 20;
  gateway.join();
  assert.deepEqual(socket.sent, []);
});

test('names its version and capabilities, and takes the answer once', (t) => {
  const { socket, gateway, client } = connect(t);
  socket.onopen();
  assert.match(socket.sent[0], /^2 \S+ [0-9a-f]{16} 1 0 00000000$/);
  socket.onmessage({ data: '80000001' });
  gateway.join();
  assert.equal(client.state, 'playing');
  socket.onmessage({ data: '00000000' });
  assert.deepEqual(client.disconnect, { reason: 'protocol-error', detail: 'the gateway sent unexpected text' });
});

const CLOSES = [
  [4003, 'wrong-version'], [4005, 'expired-token'], [4012, 'token-in-use'], [4013, 'rate-limited'], [4014, 'kicked'], [4015, 'banned'],
  [4099, 'refused'], [1006, 'no-answer'],
];

for (const [code, reason] of CLOSES) {
  test(`a close with code ${code} reads as ${reason}`, (t) => {
    const { socket, client } = connect(t);
    socket.onclose({ code, reason: 'why' });
    assert.deepEqual(client.disconnect, { reason, detail: 'why' });
  });
}

test('text that is no token is reported as a bad one', async (t) => {
  const { client } = connect(t, '<not a token>');
  await new Promise((resolve) => client.on('state', resolve));
  assert.equal(client.disconnect.reason, 'bad-token');
});

test('a malformed message closes the socket with a reason', (t) => {
  const { socket, gateway, client } = connect(t);
  gateway.join();
  socket.onmessage({ data: new ArrayBuffer(2000) });
  assert.deepEqual(client.disconnect, { reason: 'protocol-error', detail: 'a packet has 2000 bytes' });
  assert.equal(socket.code, 4010);
});
