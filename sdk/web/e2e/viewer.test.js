// The viewer in headless Chromium, against the built product. One file, so that one server runs at a time.

import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';
import { isDeepStrictEqual } from 'node:util';
import { LEVELS } from '../viewer/palette.js';
import { Server, tutorialJar } from './product.js';
import { launchChromium, Tab } from './tab.js';
import { until } from './until.js';

const GHOST_COLOUR = '#d9c8ff';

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

  it('plays the ghost of a Java player that a page knocked out', async (test) => {
    await joinJava(test, 'victim');
    java.moveTo(2, 0);
    // Teams alternate, so one of two who join in a row is an opponent.
    const tabs = [await join(test, 'cy'), await join(test, 'di')];
    const cy = await until('Java sees cy', () => java.sees('guest-cy'));
    const [winner, witness] = cy.team === java.sees('victim').team ? tabs.reverse() : tabs;

    // The witness is the winner's opponent too, so it steps out of reach.
    await witness.placeAt(-8, 8);
    await winner.inspect(await witness.text('.own-name'));
    await winner.inspects('movement', /^-8.00, 8.00/);
    await winner.inspect('victim');
    await winner.inspects('movement', /^2.00, 0.00/);
    for (const health of ['75', '50', '25', '100']) {
      await winner.page.keyboard.press('Space');
      await winner.inspects('health', health);
    }
    await witness.shows('.knockout', /^guest-(cy|di) knocked out victim$/);
    await witness.shows('.score b', /^(1\n0|0\n1)$/);

    await winner.shows('.prompt', /Touch the bloodstain/);
    const before = await witness.pixels('#overlay', GHOST_COLOUR);
    const touchAndRead = (read) => async () => {
      // A replay is short, so a slow machine may need to see it again.
      if (!(await winner.text('.replay'))) await winner.page.keyboard.press('e');
      return read();
    };
    const isPartWay = (text) => /^Replay · 1 ghost · (?!0\.0)/.test(text);
    await until('the ghost plays for the winner', touchAndRead(() => winner.text('.replay')), isPartWay);
    await until('the ghost plays for the witness', touchAndRead(() => witness.text('.replay')), isPartWay);
    const drawn = touchAndRead(() => witness.pixels('#overlay', GHOST_COLOUR));
    await until('the ghost is drawn', drawn, (count) => count > before + 5);
    await witness.shows('.replay', '');
  });

  it('leaves a bloodstain for a page that is knocked out, whose ghost a page and a Java client play', async (test) => {
    await joinJava(test, 'witness');
    const [winner, loser] = [await join(test, 'kit'), await join(test, 'lou')];
    await winner.placeAt(30, -30);
    await loser.placeAt(32, -30);
    await winner.inspect('guest-lou');
    await winner.inspects('movement', /^32.00, -30.00/);
    const ghostIs = (wanted) => async () => {
      if (!(await winner.text('.replay'))) await winner.page.keyboard.press('e');
      return java.ghosts.some((ghost) => isDeepStrictEqual(ghost, wanted));
    };
    for (const health of ['75', '50', '25']) {
      await winner.page.keyboard.press('Space');
      await winner.inspects('health', health);
    }
    // It stands long enough for a client that draws few frames to show it there.
    const readTime = () => loser.page.evaluate(() => globalThis.throng.time());
    const hurtAt = await readTime();
    await until('a second of game time has been recorded', readTime, (time) => time > hurtAt + 1);
    await winner.page.keyboard.press('Space');

    await loser.shows('.news p', /You left a bloodstain/);
    await winner.shows('.prompt', /Touch the bloodstain/);
    await until("Java shows lou's last stand", ghostIs({ x: 32, y: -30, health: 25, label: 'Player' }));
    const replayText = async () => (await winner.text('.replay')) || winner.page.keyboard.press('e');
    await until('the ghost plays for the winner', replayText, (text) => /^Replay · 1 ghost/.test(text));
  });

  it('lets a player pick up and use an item, and drive the buggy', async (test) => {
    const eve = await join(test, 'eve');
    await eve.placeAt(0, 12);
    await eve.shows('.slot span', 'club ×1');
    await eve.placeAt(0, -10);
    await eve.page.keyboard.press('1');
    await eve.shows('.slot span', '');

    await eve.inspect('buggy');
    await eve.inspects('owner', 'none');
    await eve.shows('.prompt', /Drive the buggy/);
    await eve.page.keyboard.press('e');
    await eve.inspects('owner', /^you/);
    await eve.inspects('authority', 'server');
    await eve.inspects('driver', 'Player guest-eve');
    await eve.hold('w', 'the buggy drives south', () => eve.inspectedPlace(), ({ y }) => y < -15);
    await eve.page.keyboard.press('e');
    await eve.inspects('driver', 'none');
  });

  it('shows a name and an emote as text, though the name is markup', async (test) => {
    const markup = '<img src=x><u>&amp;</u>';
    const name = `guest-${markup}`;
    const sly = await join(test, markup);
    const fay = await join(test, 'fay');

    await fay.inspect(name);
    await fay.inspects('name', name);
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
    // A gateway on loopback always takes guests, so its refusal is staged.
    const asked = new Promise((resolve) => void tab.page.route('**/guest', resolve));
    await tab.visit();
    await tab.shows('#door-title', 'Connecting');
    await (await asked).fulfill({ status: 403, body: 'No <b>guests</b> today.' });
    await tab.shows('#door-title', 'Token needed');
    await tab.shows('#door-detail', 'No <b>guests</b> today.');

    await tab.page.fill('#token', await server.token('hal'));
    await tab.page.keyboard.press('Enter');
    await tab.shows('.own-name', 'hal');
  });

  it('says why it was refused, and can then join', async (test) => {
    const tab = await open(test);
    await tab.visit(`/#token=${await server.token('ivy', 'another-key')}`);
    await tab.shows('#door-title', 'Refused');
    await tab.shows('#door-text', /not a token for this gateway/);
    assert.equal(tab.page.url(), `${server.url}/`);

    await tab.page.click('#rejoin');
    await tab.shows('#state', 'Live');

    await tab.visit(`/#token=${await server.token('npc-1')}`);
    await tab.shows('#door-detail', /names that start with npc- are for wanderers/);
    await tab.shows('#door-title', 'Refused');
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
    await tab.inspects('authority', 'server');
    assert.equal(await tab.text('#game'), '');
  });
});

describe('an arena of 10,000', () => {
  runAgainst('--actors', '10000');

  it('is held and drawn by a page, which says so when it is cut off', async (test) => {
    const tab = await join(test, 'joy');
    await tab.shows('#types button', /^Wanderer 10,000$/m);
    const counts = async () => (await tab.text('.level b')).split('\n').map((count) => Number(count.replace(',', '')));
    await until('each level has its share', counts, ([near, middle, far]) => near >= 50 && middle >= 450 && far > 9000);
    for (const { name, colour } of LEVELS) {
      await until(`the ${name} is drawn`, () => tab.pixels('#world', colour), (count) => count > 20);
    }

    // Near the top of the view, a click can only find an actor of the background. The pin brings its name.
    const clickFarAway = async () => {
      if (!(await tab.text('#inspected'))) await tab.page.mouse.click(330, 90);
      return tab.text('#inspected');
    };
    await until('a distant wanderer shows its name', clickFarAway, (name) => name.startsWith('npc-'));
    await tab.inspects('level', 'foreground');
    await tab.inspects('authority', 'server');

    await server.stop();
    await tab.shows('#door-title', 'Cut off');
    await tab.page.click('#rejoin');
    await tab.shows('#door-title', 'Not connected');
  });
});
