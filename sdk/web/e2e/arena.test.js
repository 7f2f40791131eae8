// The arena as a player meets it: in the viewer, in headless Chromium, against the built product.

import assert from 'node:assert/strict';
import { after, before, it } from 'node:test';
import { isDeepStrictEqual } from 'node:util';
import { TEAMS } from '../viewer/arena/teams.js';
import { Server } from './product.js';
import { launchChromium, Tab } from './tab.js';
import { until } from './until.js';

const GHOST_COLOUR = '#d9c8ff';

let browser;
let server;
let java;

before(async () => {
  browser = await launchChromium();
  server = await Server.start('--actors', '0');
});
after(() => Promise.all([browser?.close(), server?.stop()]));

const join = async (test, name, viewport) => (await Tab.open(test, browser, server, viewport)).joinAs(name);

async function joinNode(test, name) {
  const client = await server.joinFromNode(await server.guestToken(name));
  test.after(() => client.close());
  return client;
}

async function joinJava(test, name) {
  java = await server.joinFromJava(name);
  test.after(() => java.leave());
  await until('the Java client has joined', () => java.sees(name));
}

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
  await eve.inspect('guest-eve');
  await until('the player rides on it', () => eve.inspectedPlace(), ({ y }) => y < -15);
  await eve.page.keyboard.press('e');
  await eve.inspects('vehicle', 'none');
});

it('shoots at what is under the pointer, and chats in plain text without moving', async (test) => {
  const tab = await join(test, 'uma');
  // Teams alternate.
  const [foe, friend] = [await joinNode(test, 'foe'), await joinNode(test, 'friend')];
  foe.own('Player').moveTo(20, 0, 0);
  const shoot = () => tab.page.mouse.click(480 + 132, 320, { button: 'right' }).then(() => foe.own('Player').get('health'));
  await until('a shot has hit', shoot, (health) => health < 100);
  const colour = TEAMS[friend.own('Player').get('team')].colour;
  const before = await tab.pixels('#overlay', colour);
  const drawn = () => (friend.own('Player').call('blaster.fire', { yaw: 135, target: null }), tab.pixels('#overlay', colour));
  await until("another player's tracer is drawn", drawn, (count) => count > before + 30);

  const line = 'sad <u>wares</u> <img src=x>';
  const heard = [];
  friend.on('call', ({ name, argument }) => name === 'chat.team' && heard.push(argument));
  await tab.page.keyboard.press('Enter');
  await tab.page.keyboard.down('w');
  await tab.page.evaluate(() => new Promise(requestAnimationFrame));
  await tab.page.keyboard.up('w');
  await tab.page.keyboard.type(line);
  await tab.page.keyboard.press('Enter');
  await tab.shows('.chat .team .said', `w${line}`);
  await until('the team hears it', () => heard.includes(`w${line}`));
  assert.equal(await tab.page.locator('img[src=x], u').count(), 0);
  assert.equal(await tab.page.evaluate(() => globalThis.throng.own('Player').get('movement').y), 0);

  for (const [typed, selector, shown] of [['/party owls', '.chat button', 'Party owls'], ['hoot', '.chat .party .said', 'hoot']]) {
    await tab.page.keyboard.press('y');
    await tab.page.keyboard.type(typed);
    await tab.page.keyboard.press('Enter');
    await tab.shows(selector, shown);
  }
});
