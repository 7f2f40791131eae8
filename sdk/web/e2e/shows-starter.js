// For scripts/try-release: checks that the viewer at an address shows the game that `throng new` writes.

import { it } from 'node:test';
import { launchChromium, Tab } from './tab.js';

const url = new URL(process.argv[2]);

it('shows a new game in the viewer', async (test) => {
  const browser = await launchChromium();
  const tab = await Tab.open(test, browser, { address: url.host, url: url.origin, guestSecret: url.hash.replace('#guest=', '') });
  test.after(() => browser.close());
  await tab.visit();
  await tab.shows('#state', 'Live');
  await tab.page.locator('#types button', { hasText: /^Walker 301$/ }).click();
  await tab.page.locator('#actors button').first().click();
  await tab.inspects('type', /^Walker #/);
});
