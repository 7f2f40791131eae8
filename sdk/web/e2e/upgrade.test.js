// A handover from OldForge.java to NewForge.java, between engines that are separate processes.

import assert from 'node:assert/strict';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { it } from 'node:test';
import { WebSocket } from 'ws';
import { ThrongClient } from '../src/index.js';
import { Deployment } from './deployment.js';
import { buildGame } from './product.js';
import { Tab, launchChromium } from './tab.js';
import { until } from './until.js';

it('a client and the viewer play on through a handover to a build with other types', async (test) => {
  const folder = await mkdtemp(join(tmpdir(), 'throng-e2e-'));
  test.after(() => rm(folder, { recursive: true, force: true }));
  const [oldJar, newJar] = [await buildGame('OldForge', folder), await buildGame('NewForge', folder)];
  const browser = await launchChromium();
  test.after(() => browser.close());
  const deployment = await Deployment.start(test, 1, '--game', oldJar);
  const ada = new ThrongClient(deployment.token('ada'), { WebSocket });
  test.after(() => ada.close());
  await until('ada has joined', () => ada.disconnect ?? ada.state, (state) => state === 'playing');
  const [me, connectionId] = [ada.own('Smith'), ada.connectionId];
  me.set('hat', 'CROWN');
  const tab = await Tab.open(test, browser, deployment.gateways[0]);
  await tab.visit(`/#token=${deployment.token('bob')}`);
  await tab.inspect(`#${me.id}`);
  await tab.inspects('luck', '7');

  const [strikes, rings, upgrades] = [[], [], []];
  me.onCall('rang', (number) => rings.push(number));
  ada.on('types', (types) => upgrades.push(types.some(({ name }) => name === 'Anvil')));
  const stopStriking = ada.on('tick', () => me.call('strike', strikes[strikes.push(strikes.length) - 1]));
  await deployment.handOver('--game', newJar);
  await until('ada has resumed', () => ada.disconnect ?? (upgrades.length > 0 && !ada.isReconnecting), (isDone) => isDone === true);
  stopStriking();
  await until('every strike is counted', () => [rings.length, me.get('blows')], (counts) => counts.every((count) => count >= strikes.length));

  assert.deepEqual(rings, strikes);
  assert.deepEqual([upgrades, ada.connectionId, ada.own('Smith') === me], [[true], connectionId, true]);
  assert.deepEqual([me.get('blows'), me.get('hat'), me.get('heat'), me.isCurrent('luck')], [strikes.length, 'CROWN', 451, false]);
  await tab.inspects('heat', '451');
  await tab.inspects('hat', 'CROWN');
  await tab.inspects('luck', '');
  me.set('hat', 'HELMET');
  await tab.inspects('hat', 'HELMET');
});
