// Drives the viewer in Chromium as a user would: by keys and clicks, reading what the page shows.

import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';
import { DEADLINE_MS, until } from './until.js';

export function launchChromium() {
  const executablePath = (process.env.PATH ?? '')
    .split(delimiter)
    .map((folder) => join(folder, 'chromium'))
    .find(existsSync);
  if (!executablePath) throw new Error("There is no chromium on the PATH. On Debian, 'apt-get install chromium'.");
  return chromium.launch({
    executablePath,
    args: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader', '--disable-gpu-compositing'],
  });
}

/** Runs in the page. Drawing in software as fast as it can would take every core, so it gets five frames a second. */
function paceFrames() {
  const nextFrame = requestAnimationFrame.bind(window);
  const waiting = [];
  const run = (nowMs) => waiting.splice(0).forEach((callback) => callback(nowMs));
  window.requestAnimationFrame = (callback) => {
    if (waiting.push(callback) === 1) setTimeout(() => nextFrame(run), 200);
  };
}

/** One page of the viewer. Reading it fails if it has thrown, broken the security policy or asked another host. */
export class Tab {
  /** Every address that the page has asked for. */
  requests = [];
  #faults = [];

  /**
   * A blank tab that closes when the test ends.
   * @param {import('node:test').TestContext} test
   * @param {import('playwright-core').BrowserContextOptions} [options]
   */
  static async open(test, browser, server, viewport = { width: 960, height: 640 }, options = {}) {
    const page = await browser.newPage({ viewport, deviceScaleFactor: 0.5, ...options });
    await page.addInitScript(paceFrames);
    const tab = new Tab(page, server);
    test.after(() => page.close());
    return tab;
  }

  constructor(page, server) {
    this.page = page;
    this.server = server;
    page.setDefaultTimeout(DEADLINE_MS);
    page.on('request', (request) => this.requests.push(request.url()));
    page.on('websocket', (socket) => this.requests.push(socket.url()));
    page.on('pageerror', (error) => this.#faults.push(error.stack));
    page.on('console', (message) => {
      if (/Content Security Policy|GL_INVALID|WebGL: INVALID/.test(message.text())) this.#faults.push(message.text());
    });
  }

  checkBehaved() {
    assert.deepEqual(this.#faults, []);
    assert.deepEqual(this.requests.filter((url) => new URL(url).host !== this.server.address), []);
  }

  visit(path = '/') {
    return this.page.goto(this.server.url + path + (path.includes('#') ? '' : `#guest=${this.server.guestSecret}`));
  }

  async joinAs(name) {
    await this.visit(`/?name=${encodeURIComponent(name)}`);
    await this.shows('#state', 'Live');
    await this.shows('.own-name', `guest-${name}`);
    return this;
  }

  /** The visible text of all that match, a line each. */
  async text(selector) {
    this.checkBehaved();
    return (await this.page.locator(selector).filter({ visible: true }).allTextContents()).join('\n');
  }

  /** @param {string | RegExp} expected */
  shows(selector, expected) {
    const passes = (text) => (expected instanceof RegExp ? expected.test(text) : text === expected);
    return until(`${selector} shows ${expected}`, () => this.text(selector), passes);
  }

  /** Selects an actor in the list. */
  async select(name) {
    const row = this.page.locator('#actors button').filter({ has: this.page.getByText(name, { exact: true }) });
    // The list holds its order under the pointer, so it must have the row before the pointer arrives.
    await this.page.mouse.move(0, 0);
    await row.waitFor();
    await this.page.locator('#actors').hover();
    await row.click();
    await this.page.mouse.move(0, 0);
    await this.shows('#inspected', name);
  }

  /** Selects an actor in the list and pins it, so that the page is sent all its values. */
  async inspect(name) {
    await this.select(name);
    if (await this.text('#pin[aria-pressed=false]')) await this.page.keyboard.press('p');
    await this.shows('#pin[aria-pressed=true]', 'Pin');
  }

  /** Waits until the inspector has a row with this value. */
  inspects(name, expected) {
    return this.shows(`#inspector [data-name="${name}"] dd`, expected);
  }

  /** Where the inspector says that its actor is. */
  async inspectedPlace() {
    const [x, y] = (await this.text('#inspector [data-name="movement"] dd')).split(',').map(Number);
    return { x, y };
  }

  /** Holds a key, which repeats as a keyboard's does, until something is so. */
  async hold(key, what, read, passes) {
    await until(what, () => this.page.keyboard.down(key).then(read), passes);
    await this.page.keyboard.up(key);
  }

  /** Stops the page's script, and so its reading of the socket, for as long as `meanwhile` takes. */
  async freeze(meanwhile) {
    const devtools = await this.page.context().newCDPSession(this.page);
    const paused = new Promise((resolve) => devtools.once('Debugger.paused', resolve));
    await devtools.send('Debugger.enable');
    await devtools.send('Debugger.pause');
    await paused;
    try {
      await meanwhile();
    } finally {
      await devtools.send('Debugger.resume');
      await devtools.detach();
    }
  }

  /** Puts the player in an exact place through the page's client, which a held key cannot do on a slow machine. */
  placeAt(x, y) {
    return this.page.evaluate(([east, north]) => globalThis.throng.own('Player').moveTo(east, north, 0), [x, y]);
  }

  /**
   * How many pixels of a canvas are close to a colour, in the next frame.
   * @param {string} colour as #rrggbb
   */
  pixels(selector, colour) {
    const wanted = [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
    return this.page.locator(selector).evaluate(async (canvas, channels) => {
      // This runs after the viewer's own callback, and before WebGL's picture is thrown away.
      await new Promise(requestAnimationFrame);
      const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');
      copy.drawImage(canvas, 0, 0);
      const { data } = copy.getImageData(0, 0, canvas.width, canvas.height);
      let count = 0;
      for (let at = 0; at < data.length; at += 4) {
        if (channels.every((channel, i) => Math.abs(data[at + i] - channel) < 30)) count++;
      }
      return count;
    }, wanted);
  }
}
