// The viewer's admin panel, against an engine and a gateway that are separate processes.

import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { it } from 'node:test';
import { WebSocket } from 'ws';
import { ThrongClient } from '../src/index.js';
import { Deployment } from './deployment.js';
import { freePort } from './product.js';
import { Tab, launchChromium } from './tab.js';
import { until } from './until.js';

const PLAYER = '<b>ada</b>';

it('shows an actor as another player is sent it, and keeps the admin key to the admin port', async (test) => {
  const folder = await mkdtemp(join(tmpdir(), 'throng-e2e-'));
  test.after(() => rm(folder, { recursive: true, force: true }));
  const [admin, keyFile] = [`127.0.0.1:${await freePort()}`, join(folder, 'admin.key')];
  const browser = await launchChromium();
  test.after(() => browser.close());
  process.env.THRONG_GATEWAY_THREADS = '2';
  const deployment = await Deployment.start(test, 1, '--actors', '0', '--admin', admin, '--admin-key', keyFile);
  const key = (await readFile(keyFile, 'utf8')).split('\n')[0];
  const ada = new ThrongClient(deployment.token(PLAYER), { WebSocket });
  test.after(() => ada.close());
  const tab = await Tab.open(test, browser, deployment.gateways[0], { width: 1366, height: 657 });
  const { page } = tab;
  const requests = [];
  page.on('request', (request) => requests.push(request));
  await tab.visit(`/#token=${deployment.token('operator')}`);
  await tab.select('buggy');
  await until('ada has joined', () => ada.state === 'playing');

  const frame = page.frameLocator('#admin iframe');
  const shows = (selector, expected) =>
    until(`${selector} shows ${expected}`, async () => (await frame.locator(selector).allTextContents()).join('\n'), (text) => expected.test(text));
  const enter = async (field, text) => {
    await field.fill(text);
    await field.press('Enter');
  };

  await test.test('the panel contacts nothing until it is given an address, and refuses a wrong key', async () => {
    await page.click('#open-admin');
    await enter(page.locator('#admin-address'), key);
    await tab.shows('#admin-status', /Give the host and the port/);
    await enter(page.locator('#admin-address'), admin);
    await enter(frame.locator('#key'), randomBytes(32).toString('base64'));
    await shows('#problem', /does not accept that key/);
    await enter(frame.locator('#key'), key);
  });

  await test.test('it shows the selected actor, with the level and what is withheld', async () => {
    await shows('h3', /Vehicle buggy/);
    await enter(frame.locator('#player'), PLAYER);
    await shows('.verdict', /^<b>ada<\/b> has it in the foreground$/);
    await shows('.reasons', /ranked by its distance/);
    await shows('[data-name=fuel] td', /^1\nWithheld: only for the owner$/);
    await enter(frame.locator('#player'), 'eve');
    await shows('#problem', /No such player is connected/);
    assert.equal(await frame.locator('table').count(), 0);
  });

  await test.test('it finds a player’s actors, and keeps their values up to date', async () => {
    await frame.locator('#player').fill('operator');
    await frame.locator('#find-tab').click();
    await enter(frame.locator('#holder'), PLAYER);
    await frame.getByRole('button', { name: `Player #${ada.own('Player').id}` }).click();
    await shows('[data-name=hasClub] td', /^false\nWithheld: server-only$/);
    const { x, y } = ada.own('Player').get('movement');
    ada.own('Player').moveTo(x, y, 0.25);
    await shows('[data-name=movement] td:last-child', /z: 0\.25,/);
  });

  await test.test('it counts calls and refusals', async () => {
    ada.own('Player').call('expel', { target: null, isBan: false, reason: '' });
    await frame.locator('#calls-tab').click();
    await shows('[data-name="Player.expel"] td', /^1\n0\n1 vetoed$/);
  });

  await test.test('the key went only to the admin port, in a header, and closing the panel forgets it', async () => {
    const hasKey = (text) => text.includes(key.slice(0, 20)) || text.includes(encodeURIComponent(key));
    assert.deepEqual(requests.filter((request) => hasKey(`${request.url()} ${request.postData()}`)), []);
    const keyed = requests.filter((request) => hasKey(JSON.stringify(request.headers())));
    assert.deepEqual(new Set(keyed.map((request) => new URL(request.url()).host)), new Set([admin]));
    for (const each of page.frames()) {
      assert.ok(!hasKey(await each.evaluate(() => JSON.stringify([{ ...localStorage }, { ...sessionStorage }, globalThis.document.cookie, globalThis.history.state]))));
    }
    const preflight = await fetch(`http://${admin}/inspect`, { method: 'OPTIONS', headers: { origin: deployment.gateways[0].url } });
    assert.equal(preflight.headers.get('access-control-allow-origin'), null);

    await page.click('#admin-close');
    await page.click('#open-admin');
    await page.press('#admin-address', 'Enter');
    await frame.locator('#key').waitFor();
    assert.equal(await frame.locator('#key').inputValue(), '');
  });
});
