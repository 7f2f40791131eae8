// The load test's page, made by `throng report` from a stored run over a link of 32 kbit/s.

import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { cp, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { THRONG, WEB } from './product.js';
import { launchChromium } from './tab.js';

/** A game's names may be long, and may look like markup. */
const TYPE = '<b>AnUnusuallyLongNameForAnActorTypeThatHasNowhereToBreak';

let folder;
let browser;
let page;

before(async () => {
  folder = await mkdtemp(join(tmpdir(), 'throng-e2e-'));
  await cp(join(WEB, 'e2e/narrow-run'), join(folder, 'run'), { recursive: true });
  const summary = join(folder, 'run/summary.json');
  await writeFile(summary, (await readFile(summary, 'utf8')).replaceAll('Wanderer', TYPE));
  await promisify(execFile)(THRONG, ['report', join(folder, 'run'), '--out', join(folder, 'page')]);
  browser = await launchChromium();
  page = await browser.newPage();
  await page.goto(pathToFileURL(join(folder, 'page/report.html')).href);
});

after(async () => {
  await browser?.close();
  await rm(folder, { recursive: true, force: true });
});

/** The cells of each row of a card's table. @param {string} title @returns {Promise<string[][]>} */
function rowsOf(title) {
  const card = page.locator('.card').filter({ has: page.getByRole('heading', { name: title, exact: true }) });
  return card.locator('tbody tr').evaluateAll((rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent)));
}

test('a slow run that is correct gets two verdicts, in two colours', async () => {
  const verdicts = page.locator('.verdicts strong');
  assert.deepEqual(await verdicts.allTextContents(), ['passed', 'slow']);
  const [correctness, speed] = await verdicts.evaluateAll((all) => all.map((each) => getComputedStyle(each).backgroundColor));
  assert.notEqual(correctness, speed);
  assert.deepEqual((await rowsOf('Rates')).find(([name]) => name === 'Midground updates'), ['Midground updates', '0.0574', '10', 'slow']);
});

test('each breakdown of the bandwidth adds up to the headline', async () => {
  for (const [title, column] of [['By level', 2], ['By actor type', 1], ['By property', 1], ['By RPC', 1]]) {
    const parts = (await rowsOf(title)).map((cells) => parseFloat(cells[column]) || 0);
    assert.equal(parts.pop(), 29.6, title);
    assert.ok(Math.abs(parts.reduce((sum, part) => sum + part) - 29.6) < 0.2, `${title} has ${parts}`);
  }
  assert.equal((await rowsOf('By actor type'))[0][0], TYPE);
});

test('overhead and counters are explained, and the warm-up is folded away', async () => {
  assert.ok(await page.getByText('Overhead is the rest').isVisible());
  assert.ok(await page.getByText("the client's path limited what it sent").first().isVisible());
  const outside = page.getByText('engine.snapshots-built');
  assert.equal(await outside.isVisible(), false);
  await page.locator('summary').click();
  assert.ok(await outside.isVisible());
});

test('nothing spills out of its card, from a small phone to a laptop', async () => {
  await page.locator('details').evaluate((details) => (details.open = true));
  for (const width of [320, 390, 601, 900, 1366]) {
    await page.setViewportSize({ width, height: 700 });
    const spilt = await page.locator('html, .card, th, td').evaluateAll((all) =>
      all.filter((each) => each.scrollWidth > each.clientWidth + 1).map((each) => each.textContent.slice(0, 60)));
    assert.deepEqual(spilt, [], `at ${width} px`);
  }
});
