// The example quiz's page, against a lobby and a studio that run its jar and share a database.

import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { extname, join } from 'node:path';
import { after, before, test } from 'node:test';
import { promisify } from 'node:util';
import { Child, freePort, THRONG, WEB } from './product.js';
import { launchChromium, Tab } from './tab.js';
import { until } from './until.js';

const ROOT = join(WEB, '../..');
const QUIZ = join(ROOT, 'examples/quiz');
const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css' };
const MARKUP = '<img src=x onerror=a()>';
const GREEN = '#1f7a4d';
const PINK = '#ff8fc7';
/** The middle of the right answer's zone, for each question of the deck. */
const RIGHT_PLACES = { planet: [15, 15], bits: [-15, -15], mammal: [-15, 15], Canada: [15, -15], UDP: [15, 15], metal: [-15, -15] };

const worlds = [];
let folder, site, browser, lobby, studio;

/** Serves the checkout's pages and scripts, as the README's file server does. */
async function serveFiles() {
  const server = createServer(async (request, response) => {
    const path = join(ROOT, new URL(request.url, 'http://site').pathname);
    const type = TYPES[extname(path)];
    const body = type && (await readFile(path).catch(() => null));
    response.writeHead(body ? 200 : 404, { 'content-type': type ?? 'text/plain' }).end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const address = `127.0.0.1:${server.address().port}`;
  return { server, address, url: `http://${address}` };
}

/** Both worlds keep their keys and checkpoints in the test's folder. */
const env = () => ({ ...process.env, THRONG_ADMIN: 'off', THRONG_JAVA_OPTS: `-Duser.home=${folder}` });

/** Runs a world from its own settings file, but on free ports and in the test's folder. */
async function startWorld(map, address, doorTo) {
  const place = ['--listen', address, '--origin', site.url, '--aeron-dir', join(folder, map), '--warm-up', '0s'];
  const game = [`database=${join(folder, 'accounts')}`, `door-to=${doorTo}`, 'question-time=6s'].flatMap((each) => ['--set', each]);
  const world = new Child(THRONG, ['up', '--config', join(QUIZ, `${map}.toml`), ...place, ...game], env());
  worlds.push(world);
  await until(`the ${map} listens`, () => world.checkAlive() ?? world.output, (output) => output.includes('Ctrl-C'));
}

async function spectatorToken(world) {
  const flags = ['--player', 'eve', '--data', 'spectator', '--world', world, '--gateway', studio];
  return (await promisify(execFile)(THRONG, ['token', ...flags], { env: env() })).stdout.trim();
}

/** A tab that may talk to both worlds, as well as to the file server. */
class QuizTab extends Tab {
  checkBehaved() {
    this.requests = this.requests.filter((url) => ![lobby, studio].includes(new URL(url).host));
    super.checkBehaved();
  }
}

async function open(context, rest) {
  const tab = new QuizTab(await browser.newPage({ viewport: { width: 960, height: 640 } }), site);
  context.after(() => tab.page.close());
  await tab.page.goto(`${site.url}/examples/quiz/web/index.html${rest}`);
  return tab;
}

/** Clicks a place on the floor, which shows 90 m. */
async function walkTo(tab, [x, y]) {
  const { width, height } = await tab.page.locator('#floor').boundingBox();
  const scale = Math.min(width, height) / 90;
  await tab.page.locator('#floor').click({ position: { x: width / 2 + x * scale, y: height / 2 - y * scale } });
}

before(async () => {
  folder = await mkdtemp(join(tmpdir(), 'throng-quiz-'));
  site = await serveFiles();
  lobby = `127.0.0.1:${await freePort()}`;
  do studio = `127.0.0.1:${await freePort()}`;
  while (studio === lobby);
  await startWorld('lobby', lobby, studio);
  await startWorld('studio', studio, lobby);
  browser = await launchChromium();
});

after(async () => {
  await browser?.close();
  for (const world of worlds.reverse()) await world.stop();
  site?.server.close();
  await rm(folder, { recursive: true, force: true });
});

test('a player goes from the lobby to the studio, wins and buys a hat, while a spectator watches', async (context) => {
  const player = await open(context, `?server=http://${lobby}`);
  await player.page.getByLabel('Your name').fill(MARKUP);
  await player.page.getByRole('button', { name: 'Play' }).click();
  await player.shows('#question', 'The lobby');
  await player.page.getByRole('button', { name: /^cap/ }).click();
  await player.shows('#notice', 'You need 10 coins for that.');

  await walkTo(player, [0, -33]);
  await player.shows('#clock', /s left/);
  await until('a right answer is paid', async () => {
    const question = await player.text('#question');
    await walkTo(player, Object.entries(RIGHT_PLACES).find(([word]) => question.includes(word))[1]);
    return Number(await player.text('#coins'));
  });
  await player.page.getByLabel('Your colour').selectOption('pink');
  await player.page.getByRole('button', { name: /^cap/ }).click();
  await player.shows('#notice', 'It suits you. That was 10 coins.');
  await until('the player is drawn in pink', () => player.pixels('#floor', PINK), (count) => count > 20);

  const spectator = await open(context, `#token=${await spectatorToken('studio')}`);
  await spectator.shows('#leaders li', /^guest-<img src=x onerror=a\(\)>: \d+$/);
  await until('the right answer is lit', () => spectator.pixels('#floor', GREEN), (count) => count > 1000);
  assert.equal(await spectator.page.locator('img').count(), 0);
  assert.equal(await spectator.page.locator('#player').isVisible(), false);

  await walkTo(player, [0, -33]);
  await player.shows('#question', 'The lobby');
  await player.shows('#leaders li', /^guest-<img/);
  await until('the outfit has come to the lobby', () => player.pixels('#floor', PINK), (count) => count > 20);
});

test('a token that the server refuses brings the form back, with the reason', async (context) => {
  const tab = await open(context, `#token=${await spectatorToken('elsewhere')}`);
  await tab.shows('#notice', /^Disconnected: /);
  assert.equal(await tab.page.locator('#join').isVisible(), true);
});
