// Changing gateways, against an engine and gateways that are separate processes.

import assert from 'node:assert/strict';
import { it } from 'node:test';
import { WebSocket } from 'ws';
import { ThrongClient } from '../src/index.js';
import { Deployment } from './deployment.js';
import { Tab, launchChromium } from './tab.js';
import { until } from './until.js';

async function join(test, token, options = {}) {
  const client = new ThrongClient(token, { WebSocket, ...options });
  test.after(() => client.close());
  await until('a client has joined', () => client.disconnect ?? client.state, (state) => state === 'playing');
  return client;
}

const idsOf = (client) => client.actors().map(({ id }) => id).sort();

it('carries on as the same player when its gateway is killed', async (test) => {
  const deployment = await Deployment.start(test, 2, '--actors', '200');
  let heardFrom;
  class WatchedSocket extends WebSocket {
    emit(event, ...args) {
      if (event === 'message') heardFrom = new URL(this.url).host;
      return super.emit(event, ...args);
    }
  }
  const ada = await join(test, deployment.token('ada'), { WebSocket: WatchedSocket });
  const [me, connectionId] = [ada.own('Player'), ada.connectionId];
  const doomed = deployment.gateways.find(({ address }) => address === heardFrom);
  const url = `ws://${deployment.gateways.find((other) => other !== doomed).address}/play`;
  const [bob, eve] = [await join(test, deployment.token('bob'), { url }), await join(test, deployment.token('eve'), { url })];
  const leaver = await until('eve is seen', () => ada.find(eve.own('Player').id));
  const wanderers = ada.actors('Wanderer');

  const [pings, pongs, reconnections] = [[], [], []];
  me.onCall('pong', ({ ping }) => pongs.push(ping));
  ada.on('reconnecting', (isReconnecting) => reconnections.push(isReconnecting));
  const stopPinging = ada.on('tick', () => me.call('ping', pings[pings.push(pings.length) - 1]));
  const pongsReach = (count) => until('pings are answered', () => ada.disconnect ?? pongs.length, (length) => length >= count);
  await pongsReach(20);

  doomed.process.kill('SIGKILL');
  eve.close();
  me.set('crouching', true);
  await until('it has resumed', () => ada.disconnect ?? [heardFrom !== doomed.address, !ada.isReconnecting], (both) => both.every?.(Boolean));
  await pongsReach(pings.length + 20);
  stopPinging();
  await pongsReach(pings.length);

  assert.deepEqual(pongs, pings);
  assert.deepEqual([reconnections[0], ada.state, ada.connectionId], [true, 'playing', connectionId]);
  assert.ok(ada.own('Player') === me && me.hasAuthority);
  assert.equal(wanderers.filter((actor) => ada.find(actor.id) === actor).length, 200);
  await until('eve has gone for both', () => !leaver.isAlive && !bob.find(leaver.id));
  assert.deepEqual(idsOf(ada), idsOf(bob));
  bob.focus.pin(bob.find(me.id));
  await until('bob sees what ada wrote in the gap', () => bob.find(me.id).get('crouching'));
  const gapTo = (actor) => {
    const [here, there] = [actor.get('movement'), bob.find(actor.id).get('movement')];
    return Math.hypot(here.x - there.x, here.y - there.y);
  };
  await until('both see the wanderers in the same places', () => Math.max(...wanderers.map(gapTo)), (metres) => metres < 3);
});

it('says in the viewer that it is reconnecting while its gateway stalls', async (test) => {
  const browser = await launchChromium();
  test.after(() => browser.close());
  const deployment = await Deployment.start(test, 1, '--actors', '0');
  const [gateway] = deployment.gateways;
  const tab = await Tab.open(test, browser, gateway);
  await tab.visit(`/#token=${deployment.token('ada')}`);
  await tab.shows('#state', 'Live');
  gateway.process.kill('SIGSTOP');
  try {
    await tab.shows('#state', 'Reconnecting');
  } finally {
    gateway.process.kill('SIGCONT');
  }
  await tab.shows('#state', 'Live');
});

for (const [fault, breakIt] of [['is reset', (socket) => socket.terminate()], ['goes silent', (socket) => socket.pause()]]) {
  it(`carries on as the same player at its only gateway when its socket ${fault}`, async (test) => {
    const deployment = await Deployment.start(test, 1, '--actors', '20');
    const sockets = [];
    class KeptSocket extends WebSocket {
      constructor(url) {
        super(url);
        sockets.push(this);
      }
    }
    test.after(() => sockets.forEach((socket) => socket.terminate()));
    const ada = await join(test, deployment.token('ada'), { WebSocket: KeptSocket });
    const [me, connectionId, pongs] = [ada.own('Player'), ada.connectionId, []];
    me.onCall('pong', ({ ping }) => pongs.push(ping));

    breakIt(sockets[0]);
    me.call('ping', 7);
    await until('its call is answered', () => ada.disconnect ?? pongs.length, (length) => length > 0);

    assert.deepEqual([pongs, sockets.length, ada.connectionId, ada.actors('Player').length], [[7], 2, connectionId, 1]);
  });
}
