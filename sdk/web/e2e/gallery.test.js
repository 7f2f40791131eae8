// The viewer's values, pins, rings, buttons and list, in headless Chromium, against the game in Gallery.java.

import assert from 'node:assert/strict';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join as joinPath } from 'node:path';
import { after, before, it } from 'node:test';
import { FOREGROUND, LEVELS } from '../viewer/palette.js';
import { buildGame, Server } from './product.js';
import { launchChromium, Tab } from './tab.js';
import { until } from './until.js';

let folder, browser, server;
before(async () => {
  folder = await mkdtemp(joinPath(tmpdir(), 'throng-e2e-'));
  const start = async () => Server.start('--game', await buildGame('Gallery', folder), '--foreground-actors', '3', '--midground-actors', '3');
  await Promise.all([launchChromium().then((launched) => (browser = launched)), start().then((started) => (server = started))]);
});
after(async () => {
  await Promise.all([browser?.close(), server?.stop()]);
  await rm(folder, { recursive: true, force: true });
});

async function join(test, options = {}) {
  const tab = await Tab.open(test, browser, server, { width: 960, height: 720 }, options);
  await tab.visit('/?name=ada');
  await tab.shows('#player-id', 'guest-ada');
  return tab;
}

const walkTo = (tab, x) => tab.page.evaluate((east) => globalThis.throng.own().moveTo(east, 0, 0), x);
const rowOf = (tab, name) => tab.page.locator('#actors button').filter({ has: tab.page.getByText(name, { exact: true }) });
const showsFirst = (tab, statue) => tab.shows('#actors .name', new RegExp(`^guest-ada\nstatue ${statue}\n`));
const isPressed = (tab, id, wanted) => tab.shows(`#${id}[aria-pressed=${wanted}]`, /./);

it('shows every kind of value exactly, and a huge one in parts', async (test) => {
  const tab = await join(test);
  await tab.select('exhibit');
  const frame = 'frame of Exhibit exhibit';
  const expected = {
    price: '1234567.89',
    tenth: '0.1',
    weight: '1234567.9',
    tax: '1234567.89',
    count: '-2147483648',
    serial: '9223372036854775807',
    size: '{x: 12345.678, y: 0.3, z: -1}',
    seal: '3 bytes: 00 0f ff',
    story: `"${'once '.repeat(60)}the end"`,
    blank: '""',
    odd: '"a\\u202eb\\n"',
    held: frame,
    dozen: '[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]',
    labels: `{"a, b" → {width: 0.3, note: "none", prices: {-9223372036854775808 → [0.30000000000000004, -0]}, frame: ${frame}}, `
      + '"c" → {width: 1e-7, note: none, prices: {}, frame: none}}',
    secret: 'sent only to the owner',
    word: '"none"',
    staffCode: 'sent only to a group: withheld, or 0',
    staffFrame: 'sent only to a group: withheld, or none',
    tourCode: '42',
  };
  for (const [name, text] of Object.entries(expected)) await tab.inspects(name, text);

  const huge = `[${Array.from({ length: 10_000 }, (_, i) => i).join(', ')}]`;
  await tab.inspects('huge', `${huge.slice(0, 600)}…`);
  await tab.page.getByRole('button', { name: 'Show more' }).click();
  await tab.inspects('huge', `${huge.slice(0, 20_000)}…`);
  const [download] = await Promise.all([tab.page.waitForEvent('download'), tab.page.getByRole('button', { name: 'Save all' }).click()]);
  assert.equal(await readFile(await download.path(), 'utf8'), huge);
  await tab.page.getByRole('button', { name: 'Show less' }).click();
  await tab.inspects('huge', `${huge.slice(0, 600)}…`);

  await tab.select('statue 11');
  await tab.inspects('movement.parent', 'Statue statue 10');
});

it('pins an actor only when asked, and only while it is selected', async (test) => {
  const tab = await join(test);
  await tab.select('statue 12');
  // Statue 7 comes to the foreground after any pin of statue 12 would have reached the server.
  await walkTo(tab, 60);
  const levelOf = (name) => tab.page.evaluate((wanted) => globalThis.throng.actors('Statue').find((statue) => statue.get('name') === wanted).level, name);
  await until('the server has ranked again', () => levelOf('statue 7'), (level) => level === FOREGROUND);
  await tab.inspects('level', 'background');
  await tab.inspects('age', 'not sent in the background');
  await tab.inspects('authority', 'pin to see');

  for (const release of ['#pin', '#deselect']) {
    await tab.page.click('#pin');
    await tab.inspects('age', '500');
    await tab.inspects('authority', 'server');
    await tab.page.click(release);
    await until('it is released', () => levelOf('statue 12'), (level) => level !== FOREGROUND);
  }
});

it('turns each toggle off by the button or the key that turned it on', async (test) => {
  const tab = await join(test);
  await tab.select('statue 2');
  for (const [id, key, atFirst] of [['follow', 'f', true], ['tilt', 't', false], ['rank', 'v', false], ['pin', 'p', false]]) {
    await isPressed(tab, id, atFirst);
    await tab.page.click(`#${id}`);
    await isPressed(tab, id, !atFirst);
    // The second is the repeat of a held key.
    await tab.page.keyboard.down(key);
    await tab.page.keyboard.down(key);
    await tab.page.keyboard.up(key);
    await isPressed(tab, id, atFirst);
  }
  const filter = tab.page.locator('#types button', { hasText: /^Exhibit/ });
  await filter.click();
  await tab.shows('#actors .name', 'exhibit');
  await filter.click();
  await tab.shows('#types [aria-pressed=true]', 'All');
});

it('draws rings only around the viewpoint that the server uses', async (test) => {
  const tab = await join(test);
  const restrict = (how) => tab.page.evaluate((text) => globalThis.throng.own().call('restrict', text), how);
  const ringLabel = () => tab.pixels('#overlay', LEVELS[FOREGROUND].colour);
  await tab.select('statue 9');
  for (const key of ['f', 'f', 'v', 'p']) await tab.page.keyboard.press(key);
  await tab.shows('#actors .name', /^statue 9\n/);

  await restrict('forbid');
  await tab.shows('#viewpoint-note', /forbids a viewpoint/);
  await showsFirst(tab, 1);
  await tab.inspects('authority', 'the game forbids pins');
  assert.equal(await tab.text('button:disabled[aria-pressed=false]'), 'Rank from view\nPin');

  for (const key of ['Escape', 'f', 'f']) await tab.page.keyboard.press(key);
  await until('there is a ring around the player', ringLabel, (count) => count > 0);
  await restrict('choose');
  await tab.shows('#viewpoint-note', /no rings/);
  assert.equal(await ringLabel(), 0);
});

it('keeps the list still for the keyboard, and lets it move on after a tap', async (test) => {
  const tab = await join(test, { hasTouch: true });
  const { keyboard } = tab.page;
  await showsFirst(tab, 1);
  await tab.page.locator('#types button').last().focus();
  await keyboard.press('Tab');
  await keyboard.press('Tab');
  await walkTo(tab, 50);
  await tab.shows('#actors :focus .distance', '40.0');
  await showsFirst(tab, 1);
  await keyboard.press('Enter');
  await tab.shows('#inspected', 'statue 1');

  await rowOf(tab, 'statue 2').tap();
  await tab.shows('#inspected', 'statue 2');
  await showsFirst(tab, 5);
  await keyboard.press('Escape');
  await walkTo(tab, 120);
  await showsFirst(tab, 12);
  await keyboard.press('Enter');
  await tab.shows('#inspected', 'statue 2');
});

it('says so when it asks to spectate, and the game makes it a player or refuses it', async (test) => {
  const tab = await join(test);
  await tab.page.click('#switch-role');
  await tab.shows('#role-note', /asked to spectate, and the game made it a player/);
  assert.deepEqual([await tab.text('#role'), await tab.text('#switch-role')], ['player', '']);

  await tab.visit('/?name=shy&spectate');
  await tab.shows('#dialog-detail', 'no spectators');
  await tab.page.getByRole('button', { name: 'Join as a player' }).click();
  await tab.shows('#player-id', 'guest-shy');
  assert.equal(await tab.text('#role-note'), '');
});
