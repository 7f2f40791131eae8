// The arena as a player meets it: in the viewer, in headless Chromium, against the built product.

import assert from 'node:assert/strict';
import { after, before, it } from 'node:test';
import { isDeepStrictEqual } from 'node:util';
import { TEAMS } from '../viewer/arena/teams.js';
import { Server } from './product.js';
import { launchChromium, Tab } from './tab.js';
import { until } from './until.js';

const GHOST_COLOUR = '#d9c8ff';
const LAPTOP = { width: 1366, height: 657 };

let browser;
let server;
let java;

before(async () => {
  browser = await launchChromium();
  server = await Server.start('--actors', '0');
});
after(() => Promise.all([browser?.close(), server?.stop()]));

const join = async (test, name, viewport) => (await Tab.open(test, browser, server, viewport)).joinAs(name);

/** Of two who join in a row under new names, each is the other's opponent. */
async function joinNode(test, name, at = server) {
  const client = await at.joinFromNode(await at.guestToken(name));
  test.after(() => client.close());
  return client;
}

async function joinJava(test, name) {
  java = await server.joinFromJava(name);
  test.after(() => java.leave());
  await until('the Java client has joined', () => java.sees(name));
}

/** A property of a page's own player. */
const own = (tab, name) => tab.page.evaluate((property) => globalThis.throng.own('Player').get(property), name);

/** A client's replica of the player who has this name, once it is at the place. */
function seenAt(client, name, x, y) {
  const isThere = ({ x: east, y: north }) => Math.hypot(east - x, north - y) < 0.1;
  const find = () => client.actors('Player').find((player) => player.get('name') === `guest-${name}` && isThere(player.get('movement')));
  return until(`${name} is seen at ${x}, ${y}`, find);
}

/** Has a client go to a player and hit them, and waits until the server has judged each hit. */
async function attack(client, name, x, y, hits) {
  const me = client.own('Player');
  me.moveTo(x + 1, y, 0);
  const target = await seenAt(client, name, x, y);
  await roundTrip(client);
  for (let i = 0; i < hits; i++) me.call('hit', { target });
  await roundTrip(client);
}

function roundTrip(client) {
  const me = client.own('Player');
  let isAnswered = false;
  const unsubscribe = me.onCall('pong', () => (isAnswered = true));
  me.call('ping', 0);
  return until('the server answers', () => isAnswered).finally(unsubscribe);
}

/** The lines of chat that a client hears from now on, each after its channel. */
function listen(client) {
  const heard = [];
  client.on('call', ({ name, argument }) => name.startsWith('chat.') && heard.push(`${name.slice('chat.'.length)}: ${argument}`));
  return heard;
}

/** Types lines of chat, all within one frame of the page, so that no answer from the server can come between them. */
function sayAtOnce(tab, ...lines) {
  return tab.page.locator('.chat input').evaluate((input, texts) => {
    for (const text of texts) {
      input.value = text;
      input.form.requestSubmit();
    }
  }, lines);
}

it('plays the ghost of a Java player that a page knocked out', async (test) => {
  await joinJava(test, 'victim');
  java.moveTo(22, 0);
  // Teams alternate, so one of two who join in a row is an opponent.
  const tabs = [await join(test, 'cy'), await join(test, 'di')];
  const cy = await until('Java sees cy', () => java.sees('guest-cy'));
  const [winner, witness] = cy.team === java.sees('victim').team ? tabs.reverse() : tabs;

  // The witness is the winner's opponent too, so it steps out of reach.
  await witness.placeAt(-8, 8);
  await winner.inspect(await witness.text('.own-name'));
  await winner.inspects('movement', /^-8.00, 8.00/);
  await winner.placeAt(20, 0);
  await winner.inspect('victim');
  await winner.inspects('movement', /^22.00, 0.00/);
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
  await tab.placeAt(0, 30);
  foe.own('Player').moveTo(20, 30, 0);
  const shoot = () => tab.page.mouse.click(480 + 132, 320, { button: 'right' }).then(() => foe.own('Player').get('health'));
  await until('a shot has hit', shoot, (health) => health < 100);
  const colour = TEAMS[foe.own('Player').get('team')].colour;
  const before = await tab.pixels('#overlay', colour);
  const drawn = () => (foe.own('Player').call('blaster.fire', { yaw: 135, target: null }), tab.pixels('#overlay', colour));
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
  assert.equal((await own(tab, 'movement')).y, 30);

  for (const [typed, selector, shown] of [['/party owls', '.chat button', 'Party owls'], ['hoot', '.chat .party .said', 'hoot']]) {
    await tab.page.keyboard.press('y');
    await tab.page.keyboard.type(typed);
    await tab.page.keyboard.press('Enter');
    await tab.shows(selector, shown);
  }
});

it('lets a player who was knocked out in the buggy drive it again, and touch the bloodstain on it', async (test) => {
  const tab = await join(test, 'dee');
  const foe = await joinNode(test, 'wrecker');
  const { x, y } = foe.startupActor('buggy').get('movement');
  const getIn = async () => {
    await tab.placeAt(x, y + 1);
    await tab.shows('.prompt', /Drive the buggy/);
    await seenAt(foe, 'dee', x, y + 1);
    await tab.page.keyboard.press('e');
    await tab.shows('.prompt', /Get out/);
  };
  await getIn();
  await attack(foe, 'dee', x, y, 4);
  await tab.shows('.news p', /You left a bloodstain/);

  await getIn();
  await tab.shows('.prompt', /^RTouch the bloodstain$/m);
  await until('the ghost plays', async () => (await tab.text('.replay')) || tab.page.keyboard.press('r'));
  await tab.page.keyboard.press('e');
  await tab.shows('.prompt', /Drive the buggy/);
});

it('refuels the buggy while nobody drives it', async (test) => {
  const tab = await join(test, 'gus');
  const buggy = (name) => tab.page.evaluate((property) => globalThis.throng.startupActor('buggy').get(property), name);
  const { x, y } = await buggy('movement');
  await tab.placeAt(x, y);
  const useBuggy = async (before, after) => {
    await tab.shows('.prompt', before);
    await tab.page.keyboard.press('e');
    await tab.shows('.prompt', after);
  };
  await useBuggy(/Drive the buggy/, /Get out/);
  await tab.hold('w', 'some fuel is burnt', () => buggy('fuel'), (share) => share < 0.99);
  const left = await buggy('fuel');
  await useBuggy(/Get out/, /Drive the buggy/);
  await useBuggy(/Drive the buggy/, /Get out/);
  // The page's prediction can be a few steps out, and the server's value follows the change of driver.
  await tab.page.evaluate(() => new Promise((resolve) => {
    const me = globalThis.throng.own('Player');
    me.onCall('pong', () => resolve());
    me.call('ping', 0);
  }));
  const fuel = await buggy('fuel');
  assert.ok(fuel > left + 0.005, `the fuel went from ${left} to ${fuel}`);
  await useBuggy(/Get out/, /Drive the buggy/);
});

it('keeps the news out of the line of fire, shoots through all of the display, and chats on Enter after a click', async (test) => {
  const tab = await join(test, 'hud', LAPTOP);
  const { keyboard, mouse } = tab.page;
  const witness = await joinNode(test, 'onlooker');
  let shots = 0;
  witness.on('call', ({ name }) => name === 'blaster.fired' && shots++);
  await sayAtOnce(tab, 'a line of chat');
  for (const key of 'zxcz') await keyboard.press(key);
  await tab.shows('.news p', /bows/);
  await tab.shows('.chat .said', 'a line of chat');

  // At this size, a shot reaches from here to the bottom of the window.
  const furthestShotPixels = 200;
  const news = await tab.page.locator('.news').boundingBox();
  assert.ok(news.y + news.height < furthestShotPixels, `the news ends at ${news.y + news.height}`);
  for (const [i, part] of ['.news p', '.score', '.chat .said', '.chat input', '.bar'].entries()) {
    const { x, y, width, height } = await tab.page.locator(part).last().boundingBox();
    await mouse.click(x + width / 2, y + height / 2, { button: 'right' });
    await until(`a shot has gone through ${part}`, () => shots > i);
  }

  const focused = () => tab.page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.id);
  await tab.page.click('#tilt');
  await keyboard.press('Enter');
  assert.equal(await focused(), 'Chat');
  // Somebody who reaches a button by the keyboard can still press it.
  await tab.shows('#tilt[aria-pressed=true]', 'Top-down');
  await tab.page.focus('#tilt');
  await keyboard.press('Enter');
  await tab.shows('#tilt[aria-pressed=false]', 'Top-down');
  assert.equal(await focused(), 'tilt');
});

it('never sends the team a line for a party, or a mistyped command', async (test) => {
  const tab = await join(test, 'pat');
  const [hawk, mate] = [await joinNode(test, 'hawk'), await joinNode(test, 'mate')];
  const [hawkHeard, mateHeard] = [hawk, mate].map(listen);
  hawk.own('Player').call('chat.joinParty', 'hawks');
  await roundTrip(hawk);

  // The third change of party is over the server's limit, unless the page waits.
  await sayAtOnce(tab, '/party owls', '/party crows', 'caw', '/Party hawks', 'the plan');
  await tab.shows('.chat .party .said', 'caw\nthe plan');
  for (const [typed, complaint] of [['/prty hawks', /no command \/prty/], [`/party ${'x'.repeat(25)}`, /up to 24 bytes/]]) {
    await sayAtOnce(tab, typed);
    await tab.shows('.chat .note', complaint);
    assert.equal(await tab.page.inputValue('.chat input'), typed);
  }

  await tab.page.reload();
  await tab.shows('.chat .note', 'You are in the party hawks');
  await sayAtOnce(tab, 'the rest', '/party', `/party ${'x'.repeat(25)}`, 'a secret');
  await tab.shows('.chat .note', /Press Enter again to send it to your team/);
  assert.equal(await tab.page.inputValue('.chat input'), 'a secret');
  await sayAtOnce(tab, 'hello all');
  await until('the team hears the last line', () => mateHeard.includes('team: hello all'));
  assert.deepEqual([hawkHeard, mateHeard], [['party: the plan', 'party: the rest'], ['team: hello all']]);
});

it('delivers a burst of chat in order, and shows a line that the server refuses', async (test) => {
  const tab = await join(test, 'gab');
  const lines = ['1', '2', '3', '4', '5', '6'];
  await sayAtOnce(tab, ...lines);
  await tab.shows('.chat .team .said', lines.join('\n'));

  await tab.page.evaluate(() => [...'abcdef'].forEach((line) => globalThis.throng.own('Player').call('chat.team', line)));
  await tab.shows('.chat .note', /^Not sent \(too many at once\): f$/m);
});

it('keeps a player in one team over a reload, and a rejoin under the same name', async (test) => {
  const tab = await join(test, 'roy');
  const team = await own(tab, 'team');
  await tab.page.reload();
  await tab.shows('.own-name', 'guest-roy');
  assert.equal(await own(tab, 'team'), team);
  assert.equal((await joinNode(test, 'roy')).own('Player').get('team'), team);
});

it('keeps a player safe at the start, and keeps each life out of the next ghost', async (test) => {
  const tab = await join(test, 'kim');
  const foe = await joinNode(test, 'camper');
  const knockouts = () => foe.actors('Scoreboard')[0].get('knockouts').filter(({ loser }) => loser === 'guest-kim').length;
  const fallAt = async (x, y) => {
    await tab.placeAt(x, y);
    await attack(foe, 'kim', x, y, 4);
    const isThere = (stain) => Math.hypot(stain.get('movement').x - x, stain.get('movement').y - y) < 1;
    return until('a bloodstain is left', () => foe.actors('Bloodstain').find(isThere));
  };

  await fallAt(-40, 40);
  await attack(foe, 'kim', 0, 0, 24);
  assert.equal(knockouts(), 1);
  await until('the page says why it cannot hit back', () => tab.page.keyboard.press('Space').then(() => tab.text('.news p')), (news) => /ring/.test(news));

  const stain = await fallAt(40, 40);
  const started = new Promise((resolve) => foe.replays.on('start', resolve));
  await foe.replays.touch(stain);
  const { ghosts: [ghost] } = await started;
  const easts = [];
  await until('the ghost has played', () => (ghost.isVisible() && easts.push(ghost.pose().x), foe.replays.playbacks().length === 0));
  assert.ok(easts.length > 0 && easts.every((x) => x >= 0), `the ghost was at ${easts}`);
});

it('names a player at every level', async (test) => {
  const crowded = await Server.start('--actors', '1500');
  test.after(() => crowded.stop());
  const players = [await joinNode(test, 'middle', crowded), await joinNode(test, 'far', crowded)];
  players.forEach((client, i) => client.own('Player').moveTo([30, -65][i], 0, 0));
  await Promise.all(players.map(roundTrip));
  const tab = await (await Tab.open(test, browser, crowded, LAPTOP)).joinAs('near');

  const labels = () => tab.page.evaluate(async () => {
    const context = document.getElementById('overlay').getContext('2d');
    const drawn = [];
    context.fillText = (text) => drawn.push(text);
    await new Promise(requestAnimationFrame);
    delete context.fillText;
    const players = globalThis.throng.actors('Player').filter((player) => drawn.includes(player.get('name')));
    return players.map((player) => `${player.get('name')} at level ${player.level}`).sort();
  });
  await until('both are named', labels, (found) => isDeepStrictEqual(found, ['guest-far at level 0', 'guest-middle at level 1']));
});
