// The viewer in headless Chromium, against the built product.

import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';
import { GESTURE_COLOURS } from '../viewer/arena/gestures.js';
import { LEVELS } from '../viewer/palette.js';
import { Server, tutorialJar } from './product.js';
import { launchChromium, Tab } from './tab.js';
import { until } from './until.js';

let browser;
let server;

/**
 * Gives a suite its own browser and server.
 * @param {...string} flags
 */
function runAgainst(...flags) {
  before(async () => {
    browser = await launchChromium();
    server = await Server.start(...flags);
  });
  after(() => Promise.all([browser?.close(), server?.stop()]));
}

const open = (test) => Tab.open(test, browser, server);
const join = async (test, name) => (await open(test)).joinAs(name);

async function joinNode(test, name) {
  const client = await server.joinFromNode(await server.guestToken(name));
  test.after(() => client.close());
  return client;
}

/** Lets the world run on, by a client's clock. */
function passGameTime(client, seconds) {
  const end = client.time() + seconds;
  return until(`the game has run for ${seconds} s`, () => client.time(), (time) => time > end);
}

/** Where a client, or else the page's, shows each actor now, as `[id, x, y]`. */
function shownPlaces(client) {
  const shower = client ?? globalThis.throng;
  const poses = new Float32Array(6 * shower.crowd.count);
  return Array.from({ length: shower.crowd.fill(shower.time(), poses) }, (_, i) => [shower.crowd.actor(i).id, poses[6 * i], poses[6 * i + 1]]);
}

/** How many actors are in only one of two lists of places, or are further apart than two levels' delays explain. */
function countApart(places, others) {
  const byId = new Map(others.map(([id, x, y]) => [id, { x, y }]));
  const near = places.filter(([id, x, y]) => byId.has(id) && Math.hypot(byId.get(id).x - x, byId.get(id).y - y) < 8);
  return Math.max(places.length, others.length) - near.length;
}

describe('an arena without wanderers', () => {
  let java;
  runAgainst('--actors', '0');

  async function joinJava(test, name) {
    java = await server.joinFromJava(name);
    test.after(() => java.leave());
    await until('the Java client has joined', () => java.sees(name));
  }

  it('lets two pages and a Java client see each other move', async (test) => {
    await joinJava(test, 'duke');
    const ada = await join(test, 'ada');
    const bob = await join(test, 'bob');

    await bob.inspect('guest-ada');
    await ada.hold('d', 'bob sees ada go east', () => bob.inspectedPlace(), ({ x }) => x > 2);
    await until('Java sees ada go east', () => java.sees('guest-ada'), (seen) => seen?.x > 2 && seen.y === 0);

    await ada.inspect('guest-bob');
    await bob.hold('s', 'ada sees bob go south', () => ada.inspectedPlace(), ({ y }) => y < -2);
    await until('Java sees bob go south', () => java.sees('guest-bob'), (seen) => seen?.y < -2 && seen.x === 0);

    for (const [tab, x] of [[ada, -5], [bob, -7]]) {
      await tab.inspect('duke');
      java.moveTo(x, 4);
      await until('the page sees Java move', () => tab.inspectedPlace(), (place) => place.x === x && place.y === 4);
    }
    await bob.inspects('authority', /^connection \d+$/);
  });

  it('does not run on after a freeze in which the release of a key was lost', async (test) => {
    const witness = await joinNode(test, 'witness');
    const tab = await join(test, 'max');
    const eastAfterFrame = () => tab.page.evaluate(async () => {
      await new Promise(requestAnimationFrame);
      return globalThis.throng.own('Player').get('movement').x;
    });
    await until('the player runs', () => tab.page.keyboard.down('d').then(eastAfterFrame), (x) => x > 0);
    await tab.freeze(() => passGameTime(witness, 2));
    // The first frame may have been asked for before the freeze.
    await eastAfterFrame();
    assert.equal(await eastAfterFrame(), await eastAfterFrame());
  });

  it('fits a phone, and lists ten actors at 1280 by 720', async (test) => {
    const tab = await (await Tab.open(test, browser, server, { width: 360, height: 740 })).joinAs('ned');
    const boxOf = (selector) => tab.page.locator(selector).boundingBox();
    const parts = ['h1', '#state', '#player-id', '#switch-role', '#figures div:first-child', '#follow', '#fit', '.score', '.bar'];
    const boxes = await Promise.all(parts.map(boxOf));
    boxes.forEach((a, i) => {
      assert.ok(a.x >= 0 && a.x + a.width <= 360, `${parts[i]} is on the screen`);
      const overlaps = (b) => b !== a && a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
      assert.equal(parts[boxes.findIndex(overlaps)], undefined, `${parts[i]} is clear of the rest`);
    });

    await tab.page.setViewportSize({ width: 1280, height: 720 });
    // This world has too few actors to fill the list, so the room that is left below it counts too.
    const [list, panel, map] = await Promise.all(['#actors', '#nearest', '#left section:last-child'].map(boxOf));
    const rows = (list.height + map.y - (panel.y + panel.height)) / (await boxOf('#actors button:first-child')).height;
    assert.ok(rows >= 10, `it has room for ${rows}`);
  });

  it('shows a name and an emote as text, though the name is markup', async (test) => {
    const markup = '<img src=x><u>&amp;</u>';
    const name = `guest-${markup}`;
    const sly = await join(test, markup);
    const fay = await join(test, 'fay');

    await fay.inspect(name);
    await fay.inspects('name', JSON.stringify(name));
    await sly.page.keyboard.press('z');
    await fay.shows('.news p', `${name} waves`);
    for (const { page } of [sly, fay]) assert.equal(await page.locator('img[src=x], u').count(), 0);
  });

  it('asks no other host for anything', async (test) => {
    const gil = await join(test, 'gil');
    const origins = new Set(gil.requests.map((url) => new URL(url).origin));
    assert.deepEqual(origins, new Set([server.url, `ws://${server.address}`]));
  });

  it('says that it is connecting, and asks for a token where there are no guests', async (test) => {
    const tab = await open(test);
    // The refusal is staged, so that the page can be seen while it waits.
    const asked = new Promise((resolve) => void tab.page.route('**/guest?*', resolve));
    await tab.visit();
    await tab.shows('#dialog-title', 'Connecting');
    await (await asked).fulfill({ status: 403, body: 'No <b>guests</b> today.' });
    await tab.shows('#dialog-title', 'Token needed');
    await tab.shows('#dialog-detail', 'No <b>guests</b> today.');

    const token = await server.token('hal');
    await tab.page.fill('#token', token);
    await tab.page.keyboard.press('Enter');
    await tab.shows('#player-id', 'hal');
    await tab.page.reload();
    await tab.shows('#player-id', 'hal');
    assert.equal(tab.page.url(), `${server.url}/`);
    assert.deepEqual(tab.requests.filter((url) => url.includes(token)), []);
  });

  it('says that a name is too long, and can then join without it', async (test) => {
    const tab = await open(test);
    await tab.visit(`/?name=${'n'.repeat(25)}`);
    await tab.shows('#dialog-title', 'Name not allowed');
    await tab.shows('#dialog-detail', /up to 24 characters/);
    await tab.page.getByRole('button', { name: 'Join without it' }).click();
    await tab.shows('#player-id', /^guest-\d+$/);
  });

  it('stays the same guest as it rejoins, spectates, reloads and plays again', async (test) => {
    const witness = await joinNode(test, 'witness');
    const players = (what, passes) => until(what, () => witness.actors('Player').map((player) => player.get('name')), passes);
    const tab = await open(test);
    await tab.visit();
    const id = await tab.shows('#player-id', /^guest-\d+$/);
    const isIn = (role) => tab.shows('#badge p > *', `${id}\n${role}`);

    await tab.page.evaluate(() => globalThis.throng.close());
    await tab.shows('#dialog-who', `This tab joins as ${id}.`);
    await tab.page.click('#rejoin');
    await isIn('player');
    await players('it is seen', (names) => names.includes(id));

    await tab.page.getByRole('button', { name: 'Spectate' }).click();
    await isIn('spectator');
    await tab.page.reload();
    await isIn('spectator');
    await tab.shows('#actors .name', /guest-witness/);
    await players('it has no actor', (names) => !names.includes(id));
    assert.equal(await tab.text('.bar, .chat input, #role-note'), '');
    assert.equal(await tab.text('nav :disabled'), 'Follow\nRank from view');

    await tab.page.getByRole('button', { name: 'Play', exact: true }).click();
    await tab.shows('.own-name', id);
  });

  it('says each reason for a close in words, and brings a new guest token to each attempt', async (test) => {
    const tab = await open(test);
    const closes = [[4012, /Another connection has that token/], [4013, /too many requests/], [4014, /removed this player/], [4015, /banned/]];
    const tokens = [];
    await tab.page.routeWebSocket('**/play', (socket) => {
      socket.onMessage((token) => socket.close({ code: closes[tokens.push(token) - 1][0] }));
    });
    await tab.visit();
    for (const [code, words] of closes) {
      if (code !== closes[0][0]) await tab.page.click('#rejoin');
      await tab.shows('#dialog-text', words);
      await tab.shows('#dialog-title', 'Refused');
    }
    assert.equal(new Set(tokens).size, closes.length);

    await tab.page.route('**/guest?*', (route) => route.fulfill({ status: 429, body: 'Slow down.' }));
    await tab.page.click('#rejoin');
    await tab.shows('#dialog-text', /too many requests/);
    await tab.shows('#dialog-detail', 'Slow down.');
  });

  it('says why its token was refused, and becomes a guest only when asked to', async (test) => {
    const tab = await open(test);
    await tab.visit(`/#guest=${server.guestSecret}&token=${await server.token('ivy', { keyFile: 'another-key' })}`);
    await tab.shows('#dialog-title', 'Refused');
    await tab.shows('#dialog-text', /not a token for this gateway/);
    assert.equal(tab.page.url(), `${server.url}/`);

    for (const retry of [() => tab.page.click('#rejoin'), () => tab.page.reload()]) {
      await Promise.all([tab.page.waitForEvent('websocket'), retry()]);
      await tab.shows('#dialog-text', /not a token for this gateway/);
    }
    assert.deepEqual(tab.requests.filter((url) => url.includes('/guest')), []);
    await tab.page.getByRole('button', { name: 'Join as a guest' }).click();
    await tab.shows('#player-id', /^guest-\d+$/);

    await tab.visit(`/#token=${await server.token('npc-1')}`);
    await tab.shows('#dialog-detail', /names that start with npc- are for wanderers/);
    await tab.shows('#dialog-title', 'Refused');
  });
});

describe('another game', () => {
  runAgainst('--game', tutorialJar());

  it('is shown and inspected, without the controls of the arena', async (test) => {
    const tab = await open(test);
    await tab.visit();
    await tab.shows('#state', 'Live');
    await tab.page.locator('#types button', { hasText: /^Coin / }).click();
    await tab.shows('#actors small', /^(Coin\n)*Coin$/);
    await tab.page.locator('#actors button').first().click();
    await tab.inspects('type', /^Coin #/);
    await tab.page.click('#pin');
    await tab.inspects('authority', 'server');
    assert.equal(await tab.text('#game'), '');
  });
});

describe('an arena of 10,000', () => {
  runAgainst('--actors', '10000');

  it('shows the current world in a page that returns from a freeze', async (test) => {
    const [witness, leaver] = [await joinNode(test, 'witness'), await joinNode(test, 'leaver')];
    const tab = await join(test, 'rip');
    const players = () => tab.page.evaluate(() => globalThis.throng.actors('Player').map((player) => player.id).sort());
    const connection = () => tab.page.evaluate(() => globalThis.throng.connectionId);
    const [before, connectionBefore] = [await tab.page.evaluate(shownPlaces), await connection()];
    assert.equal((await players()).length, 3);

    await tab.freeze(async () => {
      // Longer than the client's limit on silence, and than it takes to fill the socket, so what follows is dropped.
      await passGameTime(witness, 15);
      leaver.close();
      witness.own('Player').moveTo(0.25, 0, 0);
      await joinNode(test, 'newcomer');
      await passGameTime(witness, 1);
    });

    assert.ok(countApart(before, shownPlaces(witness)) > 5000, 'most of the crowd has moved on');
    const apart = async () => countApart(await tab.page.evaluate(shownPlaces), shownPlaces(witness));
    await until('the page shows every actor where the witness does', apart, (count) => count === 0);
    assert.deepEqual(await players(), witness.actors('Player').map((player) => player.id).sort());
    await tab.shows('#actors .name', /^guest-newcomer$/m);
    await tab.inspect('guest-witness');
    await tab.inspects('movement', /^0.25, 0.00/);
    assert.deepEqual([await tab.text('#state'), await connection()], ['Live', connectionBefore]);
  });

  it('is held and drawn by a page, which says so when it is cut off', async (test) => {
    const tab = await join(test, 'joy');
    await tab.shows('#types button', /^Wanderer 10,000$/m);
    const counts = async () => (await tab.text('.level b')).split('\n').map((count) => Number(count.replace(',', '')));
    await until('each level has its share', counts, ([near, middle, far]) => near >= 50 && middle >= 450 && far > 9000);
    for (const { name, colour } of LEVELS) {
      await until(`the ${name} is drawn`, () => tab.pixels('#world', colour), (count) => count > 20);
    }

    const flashed = async () => {
      const gesture = await tab.page.evaluate(() => globalThis.throng.own('Player').get('gesture'));
      return gesture in GESTURE_COLOURS ? tab.pixels('#world', GESTURE_COLOURS[gesture]) : 0;
    };
    await until('a wave of gestures is drawn', flashed, (count) => count > 20);

    // Near the top of the view, a click can only find an actor of the background. The pin brings its name.
    const clickFarAway = async () => {
      if (!(await tab.text('#inspected'))) await tab.page.mouse.click(330, 90).then(() => tab.page.keyboard.press('p'));
      return tab.text('#inspected');
    };
    await until('a distant wanderer shows its name', clickFarAway, (name) => name.startsWith('npc-'));
    await tab.inspects('level', 'foreground');
    await tab.inspects('authority', 'server');

    await server.stop();
    await tab.shows('#dialog-title', 'Cut off');
    await tab.page.click('#rejoin');
    await tab.shows('#dialog-title', 'Not connected');
  });
});
