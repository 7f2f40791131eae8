import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ServerClock } from '../src/crowd/clock.js';

test('the time that the clock waits for a new engine is counted, so that a driver can leave it out', () => {
  const clock = new ServerClock();
  const steps = [];
  let last = 0;
  for (let nowMs = 0; nowMs <= 4000; nowMs += 10) {
    // The world stands still from 1 s to 1.8 s.
    if (nowMs === 1800) clock.noteBreak();
    if (nowMs < 1000 || nowMs >= 1800) clock.observeTick((nowMs < 1000 ? nowMs : nowMs - 800) / 1000, nowMs);
    const steady = clock.time(nowMs) + clock.heldSeconds;
    if (nowMs > 0) steps.push(steady - last);
    last = steady;
  }

  assert.ok(Math.abs(clock.heldSeconds - 0.8) < 0.03, `it was held for ${clock.heldSeconds} s`);
  assert.ok(steps.filter((step) => step < 0.009).length <= 1, 'the sum of the two stood still');
});
