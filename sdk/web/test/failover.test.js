import assert from 'node:assert/strict';
import { test } from 'node:test';
import { payloadOf } from '../src/index.js';
import { Bunch } from '../src/link/packets.js';
import { writeId } from '../src/transfers/payload.js';
import { REASONS } from '../src/wire/reasons.js';
import { Cluster } from './cluster.js';
import { CART, EVENT_TYPES, Writer, event, opens, role, spawns, welcome } from './encoding.js';

const move = ({ gateway }) => gateway.bunch(Bunch.MOVE, event(0));
const withoutViewTime = (call) => call.filter((_, i) => i < 2 || i >= 10);
const say = (text, number) => new Writer().bits(2, 8).varint(number).actor({ slot: 0, generation: 1 }).varint(0).varint(0).string(text).finish();
/** A call on the knight's `point`, with no actor. */
const point = (number, slot = 0) => event(6).bits(2, 8).varint(number).actor({ slot, generation: 1 }).varint(1).varint(0).bytes(new Uint8Array(7));

/** A client that is playing on its first socket. */
function playing(t, gateways = 2, types = undefined) {
  const cluster = new Cluster(t, gateways);
  const first = cluster.last.open();
  first.gateway.join(types);
  return { cluster, first, client: cluster.client, knight: cluster.client.own() };
}

test('newcomers start at different gateways', (t) => {
  const urls = new Set();
  for (let i = 0; i < 200; i++) {
    urls.add(new Cluster(t, 3).last.url);
    t.mock.timers.reset();
  }
  assert.equal(urls.size, 3);
});

test('a newcomer passes over gateways that are down, full, draining, stalled or without an engine', (t) => {
  const cluster = new Cluster(t, 7);
  cluster.last.drop();
  cluster.last.open().refuse('full');
  cluster.last.open().refuse('server-gone');
  const stalled = cluster.last;
  cluster.run(1050);
  move(cluster.last.open());
  cluster.last.open().end('server-gone');
  cluster.last.open().gateway.join();
  assert.equal(cluster.client.state, 'playing');
  assert.equal(new Set(cluster.sockets.map(({ url }) => url)).size, 7);
  assert.deepEqual(cluster.sockets.filter(({ isClosed }) => !isClosed), [cluster.last]);
  assert.deepEqual([stalled.attempt, cluster.last.attempt.mustResume], [null, '0']);
});

test('a newcomer that no gateway will have is given the reason', (t) => {
  const cluster = new Cluster(t, 2);
  cluster.last.open().refuse('full');
  cluster.last.drop();
  assert.deepEqual([cluster.client.disconnect.reason, cluster.sockets.length], ['full', 2]);
});

test('a newcomer that has waited at a gateway that fills up goes on to the next', (t) => {
  const cluster = new Cluster(t, 2);
  cluster.last.open().gateway.send();
  cluster.run(2000);
  assert.equal(cluster.sockets.length, 1);
  cluster.last.end('full');
  cluster.last.open().gateway.join();
  assert.deepEqual([cluster.client.state, cluster.sockets.length], ['playing', 2]);
});

test('a newcomer ends as full once every gateway has filled up while it waited', (t) => {
  const cluster = new Cluster(t, 2);
  cluster.last.open().end('full');
  cluster.last.open().end('full');
  assert.deepEqual([cluster.client.disconnect.reason, cluster.sockets.length], ['full', 2]);
});

test("the game's refusal is not put to another gateway", (t) => {
  const cluster = new Cluster(t, 2);
  cluster.last.open().end('refused');
  assert.deepEqual([cluster.client.disconnect.reason, cluster.sockets.length], ['refused', 1]);
});

test('after a drop it resumes as the same client, with the same actors', (t) => {
  const { cluster, first, client, knight } = playing(t);
  const heard = [];
  for (const name of ['state', 'reconnecting', 'spawn', 'destroy']) client.on(name, (what) => heard.push([name, what]));
  knight.onLevel((level) => heard.push(['level', level]));
  first.drop();
  const second = cluster.last.open();
  second.gateway.sendTick(welcome());
  assert.equal(client.isReconnecting, true);
  second.gateway.sendTick(spawns({ slot: 0 }), role(0, 3), opens(2, { slot: 0, health: 40 }), event(10).varint(7));
  cluster.run(50);
  assert.notEqual(second.url, first.url);
  assert.match(first.attempt.key, /^[0-9a-f]{16}$/);
  assert.deepEqual([first.attempt, second.attempt], [{ key: first.attempt.key, number: '1', mustResume: '0' }, { key: first.attempt.key, number: '2', mustResume: '1' }]);
  assert.deepEqual(heard, [['reconnecting', true], ['reconnecting', false]]);
  assert.deepEqual([client.own() === knight, knight.get('health'), knight.isOwned], [true, 40, true]);
});

test('reliable calls run once in each direction, and written values go again', (t) => {
  const { cluster, first, knight } = playing(t);
  let calls = 0;
  knight.onCall('point', () => calls++);
  knight.set('motto', 'onward');
  for (const text of ['handled', 'lost']) knight.call('say', text);
  cluster.run(100);
  first.gateway.sendTick(event(6).bits(1, 8).varint(1), point(1));
  first.drop();
  knight.call('say', 'meanwhile');
  const { gateway } = cluster.last.open();
  cluster.run(100);
  assert.deepEqual([gateway.messages, gateway.writes], [[], []]);

  gateway.join().sendTick(point(1), point(2));
  cluster.run(100);
  assert.deepEqual(gateway.messages.map(withoutViewTime), [say('lost', 2), say('meanwhile', 3)]);
  assert.deepEqual([calls, gateway.writes.length], [2, 1]);
});

test('what happened in the gap is there afterwards', (t) => {
  const { cluster, first, client } = playing(t);
  const slots = [1, 2, 3, 4];
  first.gateway.sendTick(spawns(...slots.map((slot) => ({ slot }))), role(1, 2), opens(2, { slot: 1 }));
  const [disowned, moved, replaced, removed] = slots.map((slot) => client.actors().find((actor) => actor.slot === slot));
  const called = [];
  client.on('call', ({ actor }) => called.push([actor.slot, actor.get('movement').x, actor.isAlive]));
  first.drop();
  const { gateway } = cluster.last.open();
  gateway.tick = 100;
  gateway.sendTick(welcome());
  const departed = event(6).bits(9, 8).varint(1).varint(0).bit(true).actor({ slot: 9, generation: 1 }).bit(true).bits(2, 2).golomb(0, 0);
  departed.bit(true).bits(500, 32).bits(0, 32).bits(0, 32).bits(0, 16).bits(0, 4).bit(false);
  gateway.sendTick(spawns({ slot: 0 }), role(0, 3), opens(2, { slot: 0 }), departed, point(1, 9));
  assert.deepEqual([disowned.isOwned, disowned.level, removed.isAlive], [false, 0, true]);

  gateway.sendTick(spawns({ slot: 0 }, { slot: 1 }, { slot: 2, x: 25 }, { slot: 3, generation: 2 }), event(10).varint(7));
  gateway.sendTick(departed);
  assert.deepEqual([moved.get('movement').x, replaced.isAlive, removed.isAlive], [8, false, false]);
  assert.deepEqual(client.actors().map(({ slot, generation }) => [slot, generation]), [[0, 1], [1, 1], [2, 1], [3, 2]]);
  assert.deepEqual(called, [[9, 5, true]]);
});

test('a private actor stays, though no gateway spawns it', (t) => {
  const { cluster, first, client } = playing(t);
  const update = new Writer().bit(true).actor({ slot: 2 ** 20, generation: 1 }).bit(true).bits(2, 2).golomb(1, 0).bits(0, 3).finish();
  first.gateway.sendTick(first.gateway.message(6).bytes(update));
  const letter = client.own('Orchestrator');
  first.drop();
  cluster.last.open().gateway.join();
  assert.deepEqual([letter.isAlive, letter.isOwned, letter.level], [true, true, 2]);
});

test('a drive sends its inputs to the new gateway', (t) => {
  const { cluster, first, client } = playing(t, 2, EVENT_TYPES);
  const cart = [spawns({ slot: 1, type: CART }), role(1, 2)];
  first.gateway.sendTick(...cart);
  client.own('Cart').drive({ speed: 1, turn: 0 }, () => {});
  cluster.run(200);
  first.drop();
  const { gateway } = cluster.last.open();
  gateway.sendTick(welcome(EVENT_TYPES));
  gateway.sendTick(...cart, event(10).varint(7));
  cluster.run(200);
  assert.deepEqual([...new Set(gateway.writes.map((message) => message[0]))], [10]);
});

test('transfers go on in both directions', async (t) => {
  const { cluster, first, client } = playing(t);
  const payload = await payloadOf(Uint8Array.from({ length: 2000 }, (_, i) => i));
  const chunk = (from, to) => event(8).varint(1).varint(from).bytes(payload.bytes.subarray(from, to)).finish();
  const want = (number, offset) => writeId(event(6).bits(7, 8).varint(number).bits(0, 8).varint(1), payload.id).varint(offset).varint(1000);
  const download = client.transfers.receive(payload.id);
  client.transfers.send(payload);
  first.gateway.sender.bulk.add(chunk(0, 1000));
  first.gateway.sendTick(want(1, 0));
  cluster.run(100);
  first.drop();
  const gateway = cluster.last.open().gateway.join();
  gateway.sender.bulk.add(chunk(1000, 2000));
  gateway.sendTick(want(2, 1000));
  cluster.run(100);
  assert.deepEqual(gateway.chunks, [chunk(1000, 2000)]);
  assert.deepEqual(await download.done, payload.bytes);
});

test('a move keeps the old socket until the engine has taken the new one', (t) => {
  const { cluster, first, client } = playing(t);
  move(first);
  cluster.run(50);
  const second = cluster.last.open();
  cluster.run(100);
  assert.deepEqual([client.isReconnecting, first.isClosed], [true, false]);
  second.gateway.join();
  cluster.run(50);
  assert.deepEqual([client.isReconnecting, first.isClosed, second.isClosed], [false, true, false]);
});

test("the old gateway's close may overtake the new one's first packet", (t) => {
  const { cluster, first, client } = playing(t);
  move(first);
  cluster.run(50);
  const second = cluster.last.open();
  first.end('closed');
  second.gateway.join();
  cluster.run(50);
  assert.deepEqual([client.state, client.isReconnecting], ['playing', false]);
});

test('a draining gateway is kept for as long as no other will have the client', (t) => {
  const { cluster, first, client } = playing(t);
  for (let i = 0; i < 30; i++) {
    move(first);
    cluster.run(500);
    if (cluster.last !== first && !cluster.last.isClosed) cluster.last.open().refuse('full');
  }
  assert.deepEqual([client.state, first.isClosed], ['playing', false]);
  for (const url of new Set(cluster.sockets.map((socket) => socket.url))) {
    const count = cluster.sockets.filter((socket) => socket.url === url).length;
    assert.ok(count > 5 && count <= 16, `${count} sockets to ${url}`);
  }
});

test('silence starts a search, which stops if the old gateway speaks', (t) => {
  const { cluster, first, client } = playing(t);
  first.isStalled = true;
  cluster.run(1000);
  assert.equal(cluster.sockets.length, 1);
  cluster.run(200);
  assert.deepEqual([cluster.sockets.length, client.isReconnecting], [2, true]);
  first.isStalled = false;
  cluster.run(100);
  assert.deepEqual([cluster.last.isClosed, first.isClosed, client.isReconnecting], [true, false, false]);
});

test('a gateway that has been sent the token is taken even if the old one speaks first', (t) => {
  const { cluster, first, client } = playing(t);
  first.isStalled = true;
  cluster.run(1200);
  const second = Object.assign(cluster.last.open(), { isStalled: true });
  first.isStalled = false;
  cluster.run(3000);
  assert.deepEqual([second.isClosed, client.isReconnecting], [false, false]);
  second.isStalled = false;
  second.gateway.join();
  cluster.run(50);
  assert.deepEqual([first.isClosed, client.state], [true, 'playing']);
});

test('a frozen tab does not take its own silence for the gateway\'s', (t) => {
  const { cluster, first, client } = playing(t);
  first.isStalled = true;
  cluster.nowMs += 60_000;
  cluster.run(300);
  assert.deepEqual([cluster.sockets.length, client.isReconnecting], [1, false]);
});

for (const [what, answer] of [['is down', (socket) => socket.drop()], ['never welcomes it', (socket) => socket.attempt ?? socket.open()]]) {
  test(`it gives up after 45 s if every gateway ${what}`, (t) => {
    const { cluster, first, client, knight } = playing(t);
    first.drop();
    for (let i = 0; i < 449; i++) {
      answer(cluster.last);
      cluster.run(100);
    }
    assert.equal(client.isReconnecting, true);
    cluster.run(200);
    assert.deepEqual([client.disconnect.reason, client.isReconnecting, knight.isAlive], ['timed-out', false, false]);
    assert.ok(cluster.sockets.every(({ isClosed }) => isClosed));
  });
}

test('it ends as server-gone once every gateway has said so', (t) => {
  const { cluster, first, client } = playing(t);
  move(first);
  cluster.run(50);
  const second = cluster.last.open();
  move(second);
  first.end('server-gone');
  assert.equal(client.disconnect, null);
  second.end('server-gone');
  // The second gateway's notice might have meant new types, so the client has tried it again.
  cluster.last.open().refuse('server-gone');
  assert.equal(client.disconnect.reason, 'server-gone');
});

for (const reason of REASONS.filter((other) => other !== 'server-gone')) {
  test(`it does not resume after ${reason}`, (t) => {
    const { cluster, first, client } = playing(t);
    first.end(reason);
    assert.deepEqual([client.disconnect.reason, cluster.sockets.length], [reason, 1]);
  });
}

test('a gateway of another world ends the connection', (t) => {
  const { cluster, first, client } = playing(t);
  first.drop();
  cluster.last.open().gateway.sendTick(welcome(undefined, 60));
  assert.deepEqual(client.disconnect, { reason: 'protocol-error', detail: 'the new gateway describes another world' });
});

test('a socket that is reset is replaced at once at the same gateway, with no timer', (t) => {
  const { cluster, first, client, knight } = playing(t, 1);
  first.drop();
  const second = cluster.last.open();
  second.gateway.join();
  assert.deepEqual([second.url, second.attempt.mustResume, client.own() === knight], [first.url, '1', true]);
});

test('a socket that goes silent is replaced at the same gateway, and kept until then', (t) => {
  const { cluster, first, client, knight } = playing(t, 1);
  first.isStalled = true;
  cluster.run(1200);
  const second = cluster.last.open();
  assert.deepEqual([second.url, second === first, first.isClosed], [first.url, false, false]);
  second.gateway.join();
  cluster.run(50);
  assert.deepEqual([first.isClosed, client.isReconnecting, client.own() === knight], [true, false, true]);
});

test('a hidden tab notices silence within the few timers that it still gets each second', (t) => {
  const { cluster, first } = playing(t, 1);
  first.isStalled = true;
  for (let second = 0; second < 3; second++) {
    cluster.nowMs += 1000;
    t.mock.timers.tick(50);
  }
  assert.equal(cluster.sockets.length, 2);
});

test('it outlasts a gateway that stands still for 30 s', (t) => {
  const { cluster, first, client } = playing(t, 1);
  first.isStalled = true;
  cluster.run(30_000);
  first.isStalled = false;
  cluster.run(100);
  assert.deepEqual([client.state, client.isReconnecting, first.isClosed], ['playing', false, false]);
  assert.ok(client.time() <= first.gateway.tick / 30 + 2.1, `the clock is at ${client.time()}`);
});

test('a logged multicast that the new gateway repeats runs once, and is acknowledged', (t) => {
  const { cluster, first, knight } = playing(t);
  const logged = (serial) => event(6).bits(13, 8).varint(serial).actor({ slot: 0, generation: 1 }).varint(1).varint(0).bytes(new Uint8Array(7));
  let calls = 0;
  knight.onCall('point', () => calls++);
  first.gateway.sendTick(logged(5));
  first.drop();
  const gateway = cluster.last.open().gateway.join();
  gateway.sendTick(logged(5), logged(9));
  cluster.run(1100);
  assert.equal(calls, 2);
  assert.deepEqual([...gateway.messages.at(-1)], [14, 9]);
});

test('a call that the end of the connection leaves unanswered is reported', (t) => {
  const { cluster, first, knight } = playing(t);
  const heard = [];
  knight.onRefused('say', (...refusal) => heard.push(refusal));
  for (const text of ['handled', 'late']) knight.call('say', text);
  cluster.run(100);
  first.gateway.sendTick(event(6).bits(1, 8).varint(1));
  first.end('kicked');
  assert.deepEqual(heard, [['late', 'disconnected']]);
});

test('a refused call is reported with its argument, and so is one on an actor that has gone', (t) => {
  const { cluster, first, client, knight } = playing(t);
  const heard = [];
  knight.onRefused('say', (...refusal) => heard.push(refusal));
  for (const text of ['fine', 'rude']) knight.call('say', text);
  cluster.run(100);
  first.gateway.sendTick(first.gateway.message(12).varint(2).bits(0, 8), event(6).bits(1, 8).varint(2));
  client.close();
  knight.call('say', 'late');
  assert.deepEqual(heard, [['rude', 'vetoed'], ['late', 'no-actor']]);
});
