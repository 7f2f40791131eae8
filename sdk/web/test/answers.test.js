// Calls that the server answers.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { CallRefusedError } from '../src/index.js';
import { ASKING_TYPES, destroys, event } from './encoding.js';
import { Gateway } from './gateway.js';

function play() {
  const gateway = new Gateway().join(ASKING_TYPES);
  return { gateway, knight: gateway.actor(0) };
}

const ack = (number) => event(6).bits(1, 8).varint(number);

test('answers come in any order, long after the ack, and one that nothing awaits is dropped', async () => {
  const { gateway, knight } = play();
  const answers = [knight.ask('buy', 'hat'), knight.ask('buy', 'cape')];
  knight.call('buy', 'unheard');
  gateway.sendTick(ack(3));
  gateway.sendTick(...[3, 2, 1].map((number) => gateway.message(17).varint(number).bits(10 * number, 8)));
  assert.deepEqual([await Promise.all(answers), gateway.session.state], [[10, 20], 'playing']);
});

for (const [code, reason] of [[0, 'vetoed'], [9, 'vetoed'], [10, 'failed'], [11, 'no-answer'], [12, 'vetoed']]) {
  test(`a late refusal with code ${code} rejects as ${reason}, without a warning`, async (t) => {
    const warn = t.mock.method(console, 'warn');
    const { gateway, knight } = play();
    const answer = knight.ask('buy', 'hat');
    gateway.sendTick(ack(1));
    gateway.sendTick(gateway.message(12).varint(1).bits(code, 8));
    await assert.rejects(answer, (error) => error instanceof CallRefusedError && error.reason === reason && error.message === `Knight.buy failed as ${reason}`);
    assert.equal(warn.mock.callCount(), 0);
  });
}

test('no promise is left open by the end of the connection, even one made as it ends', async () => {
  const { gateway, knight } = play();
  const answers = [knight.ask('buy', 'before')];
  knight.onEnd(() => answers.push(knight.ask('buy', 'during')));
  gateway.session.end('closed', '');
  answers.push(knight.ask('buy', 'after'));
  assert.deepEqual((await Promise.allSettled(answers)).map(({ reason }) => reason.reason), Array(3).fill('disconnected'));
});

test('a malformed answer ends the connection, and so fails the call', async () => {
  const { gateway, knight } = play();
  const answer = knight.ask('buy', 'hat');
  gateway.sendTick(gateway.message(17).varint(1));
  await assert.rejects(answer, { reason: 'disconnected' });
});

test('a call that cannot be sent rejects', async () => {
  const { gateway, knight } = play();
  await assert.rejects(knight.ask('buy', 3), TypeError);
  await assert.rejects(knight.ask('biy', 'hat'), /has no RPC biy/);
  await assert.rejects(knight.ask('say', 'hi'), { reason: 'no-receiver' });
  for (let i = 0; i < 8192; i++) knight.call('say', '');
  await assert.rejects(knight.ask('buy', 'hat'), { reason: 'disconnected' });
  gateway.sendTick(destroys(0));
  await assert.rejects(knight.ask('buy', 'hat'), { reason: 'no-actor' });
});
