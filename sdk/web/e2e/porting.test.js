// The smallest client, over UDP, against the built product.

import assert from 'node:assert/strict';
import { join } from 'node:path';
import { it } from 'node:test';
import { Child, Server, WEB } from './product.js';
import { until } from './until.js';

it('the smallest client joins, is seen to walk in its circle, and leaves', async (test) => {
  const server = await Server.start('--actors', '500');
  test.after(() => server.stop());
  const witness = await server.joinFromNode(await server.guestToken('witness'));
  test.after(() => witness.close());
  const others = () => witness.actors('Player').filter((player) => player.id !== witness.own().id);

  const smallest = new Child(process.execPath, [join(WEB, 'porting/main.js'), await server.token('ada'), '4']);
  test.after(() => smallest.stop());

  await until('it is on its circle', () => others().map((player) => player.get('movement')).map(({ x, y }) => Math.hypot(x, y)), ([radius]) => Math.abs(radius - 5) < 0.3);
  assert.deepEqual(await smallest.closed, [0, null], smallest.output);
  assert.equal(smallest.output, 'Joined as Player\n');
  await until('it has gone', () => others().length, (count) => count === 0);
});
