// The server sends the client to another world.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Recorder, decodeRecording } from '../src/index.js';
import { BitReader } from '../src/wire/bits.js';
import { Cluster, tokenFor } from './cluster.js';
import { ASKING_TYPES, welcome } from './encoding.js';

const TOKEN = tokenFor(['other.invalid:7470']);

/** A client that has played for a while in its first world. */
function play(t, options) {
  const cluster = new Cluster(t, 1, options);
  const { client } = cluster;
  const home = cluster.last.open();
  home.gateway.tick = 3000;
  home.gateway.join(ASKING_TYPES);
  const heard = [];
  client.on('state', (state) => heard.push(state));
  client.on('travel', ({ stage }) => heard.push(stage));
  const send = (token = TOKEN) => home.gateway.sendTick(home.gateway.message(18).string(token));
  const reports = () => {
    cluster.run(100);
    return home.gateway.messages.filter(([kind]) => kind === 19).map((bytes) => [bytes[2], new BitReader(bytes.subarray(3)).string()]);
  };
  return { cluster, client, home, heard, send, reports, knight: client.own() };
}

test('it plays on until the welcome, and then starts afresh with the same objects', async (t) => {
  const { cluster, client, home, heard, send, knight } = play(t);
  const { crowd } = client;
  const answer = knight.ask('buy', 'hat');
  client.focus.pin(knight);
  send();
  const away = cluster.last.open();
  cluster.run(500);
  assert.deepEqual([away.url, away.attempt.mustResume, client.state, client.isTravelling, knight.isAlive], ['ws://other.invalid:7470/play', '0', 'playing', true, true]);

  away.gateway.join(ASKING_TYPES);
  assert.deepEqual([heard, home.isClosed, client.isTravelling, knight.isAlive], [['started', 'arrived', 'joining', 'playing'], true, false, false]);
  assert.ok(crowd.count === 1 && crowd.actor(0) === client.own() && client.time() < 5);
  await assert.rejects(answer, { reason: 'disconnected' });

  // The old knight has the new one's id, so neither its pin nor a reference to it may be sent.
  client.own().call('greet', knight);
  cluster.run(100);
  assert.deepEqual(away.gateway.messages.map((bytes) => [...bytes.subarray(bytes[0] === 2 ? 14 : 2)]), [Array(4).fill(0), Array(7).fill(0)]);
});

test('it stays if it is refused, and tells the server why', (t) => {
  const { cluster, client, heard, send, reports, knight } = play(t);
  send();
  cluster.last.open().refuse('banned');
  assert.deepEqual([reports(), heard, client.isTravelling, knight.isAlive], [[[15, '']], ['started', 'refused'], false, true]);
});

test('it reports a gateway that never answers, and text that is no token', async (t) => {
  const { cluster, send, reports } = play(t);
  send();
  cluster.run(10_100);
  send('<no token>');
  await null;
  assert.deepEqual(reports().map(([code]) => code), [1, 4]);
});

test('a later order replaces one that is under way', (t) => {
  const { cluster, heard, send, reports } = play(t);
  send();
  const first = cluster.last.open();
  send(tokenFor(['third.invalid:7470']));
  assert.deepEqual([first.isClosed, reports()], [true, []]);
  cluster.last.open().gateway.join();
  assert.deepEqual(heard, ['started', 'started', 'arrived', 'joining', 'playing']);
});

test('it still arrives if the old connection ends meanwhile', (t) => {
  const { cluster, client, home, heard, send } = play(t);
  send();
  home.end('kicked');
  assert.deepEqual([client.disconnect, client.actorCount], [null, 0]);
  cluster.run(500);
  cluster.last.open().gateway.join();
  assert.deepEqual(heard, ['started', 'connecting', 'arrived', 'joining', 'playing']);
});

test("it ends with the old connection's reason if it is then refused", (t) => {
  const { cluster, client, home, heard, send } = play(t);
  send();
  home.end('kicked');
  cluster.last.open().refuse('full');
  assert.deepEqual([heard, client.disconnect.reason], [['started', 'connecting', 'refused', 'disconnected'], 'kicked']);
});

for (const moment of ['on its way', 'as its old actors end']) {
  test(`closing it ${moment} closes both sockets`, (t) => {
    const { cluster, client, heard, send, knight } = play(t);
    send();
    knight.onEnd(() => client.close());
    const away = cluster.last.open();
    if (moment === 'on its way') client.close();
    else away.gateway.sendTick(welcome());
    assert.deepEqual([heard, cluster.sockets.map(({ isClosed }) => isClosed)], [['started', 'disconnected'], [true, true]]);
  });
}

test('a fixed url is only for the first world, but its TLS is kept', (t) => {
  const { cluster, send } = play(t, { url: 'wss://proxy.invalid/play' });
  send();
  assert.equal(cluster.last.url, 'wss://other.invalid:7470/play');
});

test('a url function is asked for each world, and may decline', async (t) => {
  const { cluster, send, reports } = play(t, { url: ([gateway]) => (gateway.startsWith('third') ? [] : `wss://proxy.invalid/${gateway}`) });
  send();
  assert.equal(cluster.last.url, 'wss://proxy.invalid/other.invalid:7470');
  send(tokenFor(['third.invalid:7470']));
  await null;
  assert.deepEqual(reports(), [[1, "the page's url function gave no address for this world"]]);
});

test('a recorder goes on although the time goes back', async (t) => {
  const { cluster, client, send } = play(t);
  const recorder = new Recorder();
  recorder.addPose('camera', () => ({ x: 0, y: 0, z: 0, yaw: 0, pitch: 0, roll: 0 }));
  recorder.start(client);
  cluster.run(1000);
  send();
  cluster.last.open().gateway.join();
  cluster.run(1000);
  const { frameCount } = await decodeRecording(await recorder.take());
  assert.ok(frameCount > 50 && frameCount < 70, `${frameCount} frames`);
});
