// The library's part in concerts and battles, from Node against the built product's arena.

import assert from 'node:assert/strict';
import { after, before, it } from 'node:test';
import { WebSocket } from 'ws';
import { ThrongClient } from '../src/index.js';
import { fire, yawToward } from '../viewer/arena/blaster.js';
import { driveOf, RELEASED } from '../viewer/arena/buggy.js';
import { boardFerry } from '../viewer/arena/ferry.js';
import { Server } from './product.js';
import { until } from './until.js';

let server;
before(async () => (server = await Server.start('--actors', '0')));
after(() => server?.stop());

/** Joins, and gives the client with its player. Those who join in a row under new names are in opposite teams. */
async function join(test, name, { token, Socket } = {}) {
  const client = await server.joinFromNode(token ?? (await server.guestToken(name)), Socket);
  test.after(() => client.close());
  const me = client.own('Player');
  return { client, me, seenBy: (other) => until(`${name} is seen`, () => other.client.find(me.id), (actor) => actor?.isCurrent('name')) };
}

/** Hands over each packet two packets late, and loses every twentieth each way. */
class PoorSocket extends WebSocket {
  #waiting = [];
  #received = 0;
  #sent = 0;

  send(data) {
    if (++this.#sent % 20 !== 0) super.send(data);
  }

  emit(event, ...args) {
    if (event !== 'message') return super.emit(event, ...args);
    if (++this.#received % 20 !== 0) this.#waiting.push(args);
    return this.#waiting.length > 2 && super.emit(event, ...this.#waiting.shift());
  }
}

const gap = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

it('never corrects a driver, who ends where the server does, and lets another take over', async (test) => {
  const [ada, bob] = [await join(test, 'ada', { Socket: PoorSocket }), await join(test, 'bob')];
  const [buggy, bobsBuggy] = [ada, bob].map(({ client }) => client.startupActor('buggy'));
  const rider = await ada.seenBy(bob);
  let corrections = 0;

  async function driveAbout({ me }, own, other, legs) {
    const drive = driveOf(own);
    drive.onCorrection(() => corrections++);
    const { x, y } = own.get('movement');
    me.moveTo(x + 1, y, 0);
    await until('the player is in and predicts', () => (me.isAttached || own.call('enter', {}), drive.isPredicting));
    for (const controls of legs) {
      const fuel = own.get('fuel');
      drive.set(controls);
      await until('the leg is driven', () => own.get('fuel'), (left) => left < fuel - 0.003);
    }
    drive.set(RELEASED);
    const end = own.get('movement');
    assert.ok(gap(end, { x, y }) > 3 && gap(end, me.get('movement')) === 0, 'it has gone somewhere, with its rider');
    await until('the other sees it there', () => gap(other.get('movement'), end), (metres) => metres < 0.01);
    return end;
  }

  const end = await driveAbout(ada, buggy, bobsBuggy, [{ throttle: 1, turn: 0.3 }, { throttle: 0.7, turn: -1 }, { throttle: -1, turn: 1 }]);
  assert.equal(rider.parent, bobsBuggy);
  assert.ok(gap(rider.get('movement'), end) < 0.01);
  buggy.call('leave', {});
  await until('ada is on foot', () => !ada.me.isAttached && !driveOf(buggy).isPredicting && !rider.isAttached);
  assert.ok(gap(ada.me.get('movement'), end) < 0.01);

  await driveAbout(bob, bobsBuggy, buggy, [{ throttle: 1, turn: 1 }]);
  assert.equal(corrections, 0);
});

it('hits a running target where it was shown, and not by the present time or a stale one', async (test) => {
  const [shooter, runner] = [await join(test, 'shooter'), await join(test, 'runner')];
  const { client, me } = shooter;
  const target = await runner.seenBy(shooter);
  // Players cannot hurt each other from the ring at the start.
  me.moveTo(6, 0, 0);
  // Round the shooter at 15 m/s, so that it is always in range and has left the line of fire within two ticks.
  runner.client.on('tick', (time) => runner.me.moveTo(6 + 20 * Math.cos(0.75 * time), 20 * Math.sin(0.75 * time), 0));
  const shots = [];
  me.onCall('blaster.fired', (shot) => shots.push(shot));
  const aim = (time) => yawToward(me.get('movement'), client.crowd.pose(target, time));
  const isRunning = (time) => gap(client.crowd.pose(target, time - 0.1), client.crowd.pose(target, time)) > 1;
  await until('the target is shown running', () => client.time(), (time) => isRunning(time - 0.2) && isRunning(time));

  const time = client.time();
  me.call('blaster.fire', { yaw: 1, target }, time - 2);
  me.call('blaster.fire', { yaw: aim(time - 0.1), target }, time - 0.02);
  fire(client, me, aim(time), time);
  client.flush();
  await until('two shots are judged', () => shots.length, (count) => count >= 2);
  assert.deepEqual(shots.map(({ isHit }) => isHit), [false, true]);
  await until('the runner is hurt once', () => runner.me.get('health'), (health) => health === 90);
});

it('takes chat and the name of a party only to their groups', async (test) => {
  const players = [await join(test, 'amy'), await join(test, 'ben'), await join(test, 'cat')];
  const [amy, ben, cat] = players;
  const heard = players.map(({ client }) => {
    const lines = [];
    client.on('call', ({ name, argument, caller }) => lines.push(name === 'emoted' ? 'end' : `${caller.playerId}: ${argument}`));
    return lines;
  });
  const [bensAmy, catsAmy] = [await amy.seenBy(ben), await amy.seenBy(cat)];
  for (const { me } of [amy, ben]) me.call('chat.joinParty', 'owls');
  await until("ben sees amy's party", () => bensAmy.get('chat.partyName'), (name) => name === 'owls');

  amy.me.call('chat.team', 'to the team');
  amy.me.call('chat.party', 'to the party');
  // Multicasts keep their order, so whoever has this has had all that was for them.
  amy.me.call('emote', 'WAVE');
  await until('all have heard the last', () => heard.every((lines) => lines.includes('end')));
  const [team, party] = ['guest-amy: to the team', 'guest-amy: to the party'];
  assert.deepEqual(heard, [[team, party, 'end'], [party, 'end'], [team, 'end']]);
  assert.equal(catsAmy.get('chat.partyName'), '');

  amy.me.call('chat.joinParty', '');
  await until('ben sees it no more', () => bensAmy.get('chat.partyName'), (name) => name === '');
});

it('tells a kicked or banned client why', async (test) => {
  const staff = await join(test, 'staff', { token: await server.token('staff', { data: 'staff' }) });
  const reason = `Zoë, ${'please '.repeat(40)}stop`;
  for (const [isBan, wanted] of [[false, 'kicked'], [true, 'banned']]) {
    const pest = await join(test, 'pest');
    staff.me.call('expel', { target: await pest.seenBy(staff), isBan, reason });
    assert.deepEqual(await until('the pest is out', () => pest.client.disconnect), { reason: wanted, detail: reason });
  }
  const again = new ThrongClient(await server.guestToken('pest'), { WebSocket });
  assert.deepEqual(await until('the pest is refused', () => again.disconnect), { reason: 'banned', detail: reason });
});

it('lets a player board the sailing ferry, stand on it without sliding, walk on it and teleport off', async (test) => {
  const [ada, bob] = [await join(test, 'ada', { Socket: PoorSocket }), await join(test, 'bob')];
  const [ferry, bobsFerry] = [ada, bob].map(({ client }) => client.startupActor('ferry'));
  const rider = await ada.seenBy(bob);
  const onDeck = () => {
    const time = bob.client.time();
    return gap(bob.client.crowd.pose(rider, time), bob.client.crowd.pose(bobsFerry, time));
  };
  const dock = { x: -22, y: 0 };
  await until('the ferry sails', () => ferry.get('movement'), (pose) => gap(pose, dock) > 1 && pose.y > 0);

  const { x, y } = ada.client.crowd.pose(ferry, ada.client.time());
  ada.me.moveTo(x + 1, y, 0);
  boardFerry(ada.client, ada.me);
  ada.me.moveLocal(2, 0, 0);
  await until('bob draws her on the deck', onDeck, (metres) => rider.isOnBase && Math.abs(metres - 2) < 1e-6);
  await until('the ferry has carried her', () => {
    assert.ok(Math.abs(onDeck() - 2) < 0.02, `she is ${onDeck()} m from the middle`);
    return gap(rider.get('movement'), { x, y }) > 8;
  });

  ada.me.teleport(3, 4, 0);
  await until('she is ashore', () => !rider.isAttached && gap(rider.get('movement'), { x: 3, y: 4 }) < 0.01);
  assert.equal(rider.get('movement.teleports'), 1);
});
