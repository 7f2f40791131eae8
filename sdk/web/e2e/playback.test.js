// The viewer's timeline in headless Chromium, against a recording that the built product has just made.

import assert from 'node:assert/strict';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before, describe, it } from 'node:test';
import { Server } from './product.js';
import { launchChromium, Tab } from './tab.js';
import { until } from './until.js';

const RECORDED_SECONDS = 7;

describe('a playback', () => {
  let browser;
  let folder;
  let server;
  let controlPath;
  /** What a web client in this process was last told. */
  let state;
  let spectator;

  before(async () => {
    folder = await mkdtemp(join(tmpdir(), 'throng-recording-'));
    const live = await Server.start('--actors', '200', '--record', folder);
    try {
      const player = await live.joinFromNode(await live.guestToken('ann'));
      browser = await launchChromium();
      await until('enough is recorded', () => player.time(), (time) => time > RECORDED_SECONDS);
      player.close();
    } finally {
      await live.stop();
    }
    server = await Server.play(folder, '--paused');
    controlPath = /Control it at http:\/\/[^/]+(\S+)/.exec(server.output)[1];
    spectator = await server.joinFromNode(await server.guestToken('bob'));
    spectator.on('playback', (next) => (state = next));
  });

  after(async () => {
    spectator?.close();
    await Promise.all([browser?.close(), server?.stop()]);
    await rm(folder, { recursive: true, force: true });
  });

  const reaches = (what, passes) => until(what, () => state, (now) => now && passes(now));

  it('is steered with the keyboard by whoever has the control address', async (test) => {
    const tab = await Tab.open(test, browser, server);
    await tab.visit(controlPath);
    await tab.shows('#play', 'Play');
    await tab.shows('#state', 'Playback');
    assert.doesNotMatch(tab.page.url(), /control/);

    await tab.page.focus('#position');
    await tab.page.keyboard.press('ArrowRight');
    await reaches('it has moved on by 5 s', ({ tick, seconds }) => tick === 151 && seconds === 5);
    await tab.page.keyboard.press('End');
    await reaches('it is at its end', ({ seconds, durationSeconds }) => seconds === durationSeconds && seconds > RECORDED_SECONDS - 1);
    await tab.page.keyboard.press('Home');
    await reaches('it is back', ({ tick }) => tick === 1);

    await tab.page.reload();
    await tab.page.selectOption('#speed', '0.5');
    await tab.page.click('#play');
    await reaches('it plays slowly', ({ isPaused, speed, tick }) => !isPaused && speed === 0.5 && tick > 1);
    await tab.shows('#play', 'Pause');
    await tab.page.focus('#position');
    await tab.page.keyboard.press('Space');
    await reaches('it is paused', ({ isPaused }) => isPaused);
    assert.ok(spectator.crowd.count >= 200);
    tab.checkBehaved();
  });

  it('shows any other spectator a timeline that fits a phone and does nothing', async (test) => {
    const viewport = { width: 360, height: 640 };
    const tab = await Tab.open(test, browser, server, viewport);
    await tab.visit();
    await tab.shows('#role', 'spectator');
    await until('the clock shows', () => tab.text('#clock'), (text) => /^0:\d\d \/ 0:\d\d$/.test(text));
    for (const selector of ['#play', '#position', '#speed']) {
      assert.ok(await tab.page.isDisabled(selector), selector);
      const { x, width } = await tab.page.locator(selector).boundingBox();
      assert.ok(x >= 0 && width > 40 && x + width <= viewport.width, `${selector} is ${width} wide at ${x}`);
    }

    await tab.visit(`/#guest=${server.guestSecret}&control=guess`);
    await tab.page.click('#play');
    await until('it is refused', () => tab.text('#timeline-error'), (text) => text.startsWith('To control the playback'));
    assert.equal(state.isPaused, true);
  });
});
