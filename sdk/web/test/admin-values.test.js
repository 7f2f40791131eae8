// How the admin page writes the values in an answer of /inspect.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { shortTextOf } from '../viewer/admin/answers.js';

test('a long value is cut between characters', () => {
  assert.equal(shortTextOf('😀'.repeat(10_001)), `"${'😀'.repeat(9999)}… and 5 more characters, which /inspect has`);
});

test('a negative zero keeps its sign', () => {
  assert.equal(shortTextOf(JSON.parse('[-0.0, 0.0]')), '[-0, 0]');
});

test('a reference has the id that the headings and the viewer show', () => {
  const ids = { '#actor': '1.1', webId: 2097153 };
  assert.equal(shortTextOf({ ...ids, type: 'Door', component: 'lock' }), 'lock of Door #2097153');
  assert.equal(shortTextOf({ x: 1, relativeTo: ids }), '{x: 1, relativeTo: actor #2097153}');
});
