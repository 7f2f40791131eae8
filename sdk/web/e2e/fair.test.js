// Collections, patches, answers, hiding, spectators and travel, against two worlds of the game in Fair.java.

import assert from 'node:assert/strict';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join as joinPath } from 'node:path';
import { after, before, it } from 'node:test';
import { WebSocket } from 'ws';
import { BACKGROUND, FOREGROUND, MIDGROUND, ThrongClient } from '../src/index.js';
import { attachViews, readKnown } from '../src/wire/versions.js';
import { Server, buildGame } from './product.js';
import { Tab, launchChromium } from './tab.js';
import { until } from './until.js';

const ID = '01234567-89ab-cdef-fedc-ba9876543210';
const OLD_HATS = { constants: ['NONE', 'CAP'], fallback: 'NONE' };
const BASKET = { id: ID, fruit: ['fig'], hats: new Map(), coins: null, note: null, friends: [] };

let folder, here, there;
before(async () => {
  folder = await mkdtemp(joinPath(tmpdir(), 'throng-e2e-'));
  const jar = await buildGame('Fair', folder);
  here = await Server.start('--game', jar);
  there = await Server.start('--game', jar, '--origin', here.url);
});
after(async () => {
  await Promise.all([here?.stop(), there?.stop()]);
  await rm(folder, { recursive: true, force: true });
});

async function join(test, name, options = {}) {
  const client = await here.joinFromNode(await here.guestToken(name), WebSocket, options);
  test.after(() => client.close());
  const me = client.own('Visitor');
  return { client, me, seenBy: (other) => until(`${name} is seen`, () => other.client.find(me.id), (actor) => actor?.isCurrent('outfit')) };
}

it('takes lists, maps, optionals and UUIDs to the server and on to another client', async (test) => {
  const [ada, bob] = [await join(test, 'ada'), await join(test, 'bob')];
  const seen = await ada.seenBy(bob);
  const edits = [];
  seen.onEdit('baskets', (edit) => edits.push(edit));
  const full = { id: ID, fruit: ['plum', 'é'], hats: new Map([[-5n, ['CROWN', 'CAP']]]), coins: -3, note: '' };

  assert.equal(await ada.me.ask('keep', { ...full, friends: [ada.me, null] }), `${ID} {-5=[CROWN, CAP]} Optional[-3] Optional[]`);
  await until('bob has it', () => edits.length);
  const { friends, ...rest } = seen.get('baskets').get('plum');
  assert.deepEqual(rest, full);
  assert.ok(friends[0] === seen && friends[1] === null);

  ada.me.call('keep', BASKET);
  await until('bob has the second', () => edits.length === 2);
  ada.me.call('drop', 'plum');
  await until('bob has lost the first', () => edits.length === 3);
  assert.deepEqual(edits, [{ changed: ['plum'], removed: [] }, { changed: ['fig'], removed: [] }, { changed: [], removed: ['plum'] }]);
  assert.deepEqual(seen.get('baskets'), new Map([['fig', BASKET]]));

  ada.me.set('prices', new Map([['CROWN', 9n], ['CAP', -1n]]));
  assert.deepEqual([...(await until('bob has her map', () => seen.get('prices'), (map) => map.size))], [['CROWN', 9n], ['CAP', -1n]]);
});

it('shows admit its version', async (test) => {
  assert.equal((await join(test, 'ada', { version: '2.1 β' })).me.get('version'), '2.1 β');
  const old = new ThrongClient(await here.guestToken('old'), { WebSocket, version: '0.9' });
  assert.deepEqual(await until('it is refused', () => old.disconnect), { reason: 'refused', detail: 'not you, with version 0.9' });
});

it('lets an older and a newer page play together', async (test) => {
  test.mock.method(console, 'warn', () => {});
  const older = await join(test, 'older', { known: { 'Visitor.outfit.hat': { constants: ['NONE', 'CAP'], fallback: 'CAP' } } });
  const newer = await join(test, 'newer', { known: { 'Visitor.mirror().cape': { fallback: false }, 'Visitor.dance': {} } });

  assert.deepEqual(await older.me.ask('mirror', { hat: 'CAP' }), { hat: 'CAP', colour: 7 });
  assert.deepEqual(await newer.me.ask('mirror', { hat: 'HALO', colour: 1, cape: true }), { hat: 'NONE', colour: 1, cape: false });
  await assert.rejects(newer.me.ask('dance'), { reason: 'no-receiver' });

  newer.me.set('outfit', { hat: 'CROWN', colour: 2, cape: true });
  const seen = await newer.seenBy(older);
  assert.deepEqual(await until('the outfit is seen', () => seen.get('outfit'), ({ colour }) => colour === 2), { hat: 'CAP', colour: 2 });
});

it("keeps a map's entries that an older page cannot see", async (test) => {
  const [older, bob] = [await join(test, 'heir', { known: { 'Visitor.prices.key': OLD_HATS } }), await join(test, 'bob')];
  const seen = await older.seenBy(bob);
  assert.deepEqual([seen.get('prices'), older.me.get('prices')], [new Map([['CROWN', 1n]]), new Map()]);
  older.me.set('prices', new Map(older.me.get('prices')).set('CAP', 3n));
  assert.deepEqual([...(await until('the cap has one', () => seen.get('prices'), (map) => map.has('CAP')))], [['CROWN', 1n], ['CAP', 3n]]);
  assert.deepEqual([...older.me.get('prices')], [['CAP', 3n]]);
});

it('refuses a page that expects an enum elsewhere before admit, logs it, and replaces no login', async (test) => {
  const first = await join(test, 'twice');
  // The game's admit would refuse this version, with another reason.
  for (const version of ['0.9', '']) {
    const second = new ThrongClient(await here.guestToken('twice'), { WebSocket, version, known: { 'Visitor.news': OLD_HATS } });
    assert.equal((await until('it is refused', () => second.disconnect)).reason, 'incompatible');
    await until('it is logged', () => here.output.includes(`version is '${version}', and Visitor.news is an enum on this client`));
  }
  assert.deepEqual(await first.me.ask('mirror', { hat: 'CAP', colour: 0 }), { hat: 'CAP', colour: 0 });
});

it('agrees with the engine on every form of path', async (test) => {
  test.mock.method(console, 'warn', () => {});
  const enums = [
    'Visitor.outfit.hat', 'Visitor.prices.key', 'Visitor.baskets.value.hats.value', 'Visitor.mirror.hat', 'Visitor.mirror().hat',
    'Cart.load.hat', 'Cart.parcel.gift.hat', 'Cart.drive.hat',
  ];
  const absent = ['Ghost.hat', 'Visitor.cape', 'Visitor.outfit.cape', 'Visitor.drop()', 'Visitor.drive', 'Visitor.prices.hat', 'Visitor.news.hat'];
  const others = [
    'Visitor.movement', 'Visitor.movement.teleports', 'Visitor.outfit', 'Visitor.outfit.colour', 'Visitor.prices', 'Visitor.prices.value',
    'Visitor.baskets.key', 'Visitor.baskets.value.hats', 'Visitor.baskets.value.friends', 'Visitor.drop', 'Visitor.keep.coins', 'Visitor.keep()',
    'Visitor.mirror().colour', 'Cart.load', 'Cart.load.colour', 'Cart.parcel.gift', 'Cart.drive', 'Cart.drive.colour',
  ];
  const declaring = (paths) => Object.fromEntries(paths.map((path) => [path, OLD_HATS]));
  const { client } = await join(test, 'ada', { known: declaring([...enums, ...absent]) });
  for (const path of others) {
    const known = declaring([path]);
    assert.throws(() => attachViews(client.types, readKnown(known)), /is an enum on this client/, path);
    const page = new ThrongClient(await here.guestToken('page'), { WebSocket, known });
    const { reason, detail } = await until(`${path} is refused`, () => page.disconnect);
    // Only the engine's refusal comes without the types.
    assert.deepEqual([reason, detail.split(' ')[0], page.description], ['incompatible', path, null]);
  }
});

it('admits a page with more enums than an introduction holds', async (test) => {
  const known = Object.fromEntries(Array.from({ length: 2000 }, (_, i) => [`Visitor.souvenir${i}`, OLD_HATS]));
  assert.equal((await join(test, 'ada', { version: '3', known })).me.get('version'), '3');
});

it('answers late, refuses, and fails what is awaited when the client leaves', async (test) => {
  const { client, me } = await join(test, 'ada');
  const never = assert.rejects(me.ask('order', 'never'), { reason: 'disconnected' });
  const later = me.ask('order', 'later');
  await assert.rejects(me.ask('order', 'refuse'), { name: 'CallRefusedError', reason: 'vetoed' });
  await assert.rejects(me.ask('order', 'throw'), { reason: 'failed' });
  assert.equal(await later, 42);
  client.close();
  await never;
});

it('hides a player from others, and shows it again under its id', async (test) => {
  const [ada, bob] = [await join(test, 'ada'), await join(test, 'bob')];
  const seen = await ada.seenBy(bob);
  ada.me.moveTo(3.05, 0, 0);
  await until('she has moved', () => seen.get('movement').x === 3.05);
  const ended = new Promise((resolve) => seen.onEnd(() => resolve([seen.level, seen.get('movement').x])));
  ada.me.call('hide', true);
  await until('she has gone', () => !seen.isAlive);
  assert.deepEqual(await ended, [FOREGROUND, 3.05]);
  ada.me.moveTo(4, 5, 0);
  assert.deepEqual(await ada.me.ask('mirror', { hat: 'CAP', colour: 0 }), { hat: 'CAP', colour: 0 });
  assert.equal(bob.client.find(ada.me.id), null);

  ada.me.call('hide', false);
  const again = await ada.seenBy(bob);
  await until('she is where she went', () => again.get('movement').y === 5);
  assert.deepEqual([again === seen, again.get('name'), ada.me.isAlive], [false, 'guest-ada', true]);
});

it("gives a spectator the background's names, and the multicasts near its viewpoint", async (test) => {
  const [ada, watcher] = [await join(test, 'ada'), await join(test, 'watcher')];
  const [stall] = watcher.client.actors('Stall');
  assert.deepEqual([watcher.client.own(), stall.level, stall.type.maximumLevel, stall.type.rankingWeight], [null, BACKGROUND, BACKGROUND, 0.25]);
  assert.deepEqual([stall.get('name'), stall.isCurrent('name'), stall.isCurrent('sign')], ['pies', true, false]);
  const renamed = new Promise((resolve) => stall.onChange('name', resolve));
  stall.call('rename', 'tarts');
  assert.equal(await renamed, 'tarts');

  const heard = [];
  watcher.client.on('call', ({ name, argument }) => heard.push(`${name} ${argument}`));
  ada.me.call('cry', 'near');
  await until('the first is heard', () => heard.includes('tolled near'));
  ada.me.moveTo(30, 0, 0);
  await until('she is far', () => watcher.client.find(ada.me.id).get('movement').x === 30);
  ada.me.call('cry', 'far');
  await until('the second is heard', () => heard.includes('tolled far'));
  assert.deepEqual(heard, ['cried near', 'tolled near', 'tolled far']);
});

it("sends a midground string with the actor's channel, and again when it changes", async (test) => {
  const [tent] = (await join(test, 'ada')).client.actors('Tent');
  assert.deepEqual([tent.level, tent.get('sign'), tent.isCurrent('sign')], [MIDGROUND, 'fortunes', true]);
  const changes = [];
  tent.onChange('sign', (sign, old) => changes.push([old, sign]));
  tent.call('paint', 'fermé');
  await until('the sign has changed', () => changes.length);
  assert.deepEqual([tent.level, changes], [MIDGROUND, [['fortunes', 'fermé']]]);
});

it('stays when another world refuses it, and travels when that admits it', async (test) => {
  const [ada, bob] = [await join(test, 'ada', { version: '2' }), await join(test, 'bob')];
  const { client, me } = ada;
  const seen = await ada.seenBy(bob);
  const stages = [];
  client.on('travel', ({ stage }) => stages.push(stage));

  me.call('go', await there.guestToken('pest'));
  assert.equal(await until('the game has been told', () => me.get('news')), 'REFUSED: not you, with version 2');

  const never = assert.rejects(me.ask('order', 'never'), { reason: 'disconnected' });
  me.call('go', await there.guestToken('traveller'));
  await until('it plays there', () => client.state === 'playing' && client.own()?.get('name') === 'guest-traveller');
  await never;
  await until('it has left here', () => !seen.isAlive);
  assert.deepEqual([stages, me.isAlive, client.own().get('version'), client.crowd.count], [['started', 'refused', 'started', 'arrived'], false, '2', 3]);
  assert.equal(await client.own().ask('order', 'later'), 42);
});

it('shows the new values as text in the viewer, to a spectator too, and links to another world', async (test) => {
  const browser = await launchChromium();
  test.after(() => browser.close());
  const ada = await join(test, 'ada');
  await ada.me.ask('keep', { ...BASKET, fruit: ['<b>fig</b>'], hats: new Map([[1n, ['CAP']]]) });

  const tab = await Tab.open(test, browser, here);
  await tab.visit('/?name=watcher');
  await tab.shows('#state', 'Live');
  await tab.inspect('guest-ada');
  await tab.inspects('baskets', `{"<b>fig</b>" → {id: ${ID}, fruit: ["<b>fig</b>"], hats: {1 → [CAP]}, coins: none, note: none, friends: []}}`);
  assert.equal(await tab.page.locator('#properties b').count(), 0);

  await tab.visit('/?name=rover');
  await tab.shows('#actors .name', /guest-rover/);
  const go = (token) => tab.page.evaluate((text) => globalThis.throng.own().call('go', text), token);
  await tab.shows('#state', 'Live');
  await go(await here.guestToken('twin'));
  await tab.shows('#actors .name', /^(?![^]*guest-rover)[^]*guest-twin/);
  await tab.page.reload();
  await tab.shows('#player-id', 'guest-twin');

  await go(await there.guestToken('rover'));
  await tab.shows('#travel', `Travel to ${there.address}`);
  await tab.page.locator('#travel').click();
  await until('it plays there', () => tab.page.evaluate(() => `${location.host} ${globalThis.throng?.state}`).catch(() => ''), (text) => text === `${there.address} playing`);
});

it("travels from a page only to a gateway that allows the page's origin", async (test) => {
  const browser = await launchChromium();
  test.after(() => browser.close());
  // A game's own page, unlike the viewer, may connect to any gateway.
  const page = await browser.newPage({ bypassCSP: true });
  const travel = async (from, to) => {
    await page.goto(`${from.url}/`);
    return page.evaluate(async ([first, second]) => {
      const client = new (await import('/src/index.js')).ThrongClient(first);
      client.on('spawn', (actor) => actor.hasAuthority && actor.call('go', second));
      const { stage, refusal } = await new Promise((resolve) => client.on('travel', (event) => event.stage !== 'started' && resolve(event)));
      client.close();
      return `${stage} ${refusal?.detail ?? ''}`;
    }, [await from.guestToken('paige'), await to.guestToken('paige')]);
  };
  assert.equal(await travel(here, there), 'arrived ');
  assert.match(await travel(there, here), new RegExp(`^refused .*--origin ${there.url}$`));
});
