// Joins the quiz, and runs the frame loop. The address may give ?server=URL, and #token=TOKEN in place of a guest's name.

import { ThrongClient } from 'throng-client';
import { Floor } from './floor.js';
import { element, notify, wirePanel } from './panel.js';

const VERSION = '2';
const METRES_PER_SECOND = 8;
/** A frame that comes later than this does not make up the lost time, since the server would refuse so long a step. */
const LONGEST_FRAME_SECONDS = 0.5;

const server = new URLSearchParams(location.search).get('server') ?? 'http://127.0.0.1:7470';
const form = element('join', HTMLFormElement);

/** A real game asks its own backend for the token, once the player has signed in. @param {string} name */
async function guestToken(name) {
  const response = await fetch(`${server}/guest?${new URLSearchParams({ name })}`, { method: 'POST' });
  if (!response.ok) throw new Error(await response.text());
  return (await response.json()).token;
}

/** @param {string} token */
function play(token) {
  const client = new ThrongClient(token, { version: VERSION });
  const canvas = element('floor', HTMLCanvasElement);
  const floor = new Floor(canvas, client);
  const drawPanel = wirePanel(client);
  form.hidden = true;
  notify('');

  /** @type {import('throng-client').Point | null} */
  let goal = null;
  canvas.onpointerdown = (event) => (goal = floor.pointAt(event.offsetX, event.offsetY));
  client.on('spawn', (actor) => {
    if (!actor.hasAuthority) return;
    // A player stands still after travelling, and after the server has put them somewhere else.
    goal = null;
    actor.onChange('movement.teleports', () => (goal = null));
  });

  let lastMs = performance.now();
  requestAnimationFrame(function frame(nowMs) {
    const seconds = Math.min((nowMs - lastMs) / 1000, LONGEST_FRAME_SECONDS);
    lastMs = nowMs;
    if (client.state === 'playing') {
      const me = client.own('Contestant');
      if (me && goal) walk(me, goal, METRES_PER_SECOND * seconds);
      floor.draw();
      drawPanel();
    }
    if (client.disconnect) {
      notify(`Disconnected: ${client.disconnect.detail || client.disconnect.reason}`);
      form.hidden = false;
      element('player', HTMLElement).hidden = true;
    } else {
      requestAnimationFrame(frame);
    }
  });
}

/**
 * @param {import('throng-client').Actor} me
 * @param {import('throng-client').Point} goal
 * @param {number} metres the longest step
 */
function walk(me, goal, metres) {
  const { x, y } = me.get('movement');
  const distance = Math.hypot(goal.x - x, goal.y - y);
  if (distance < 0.01) return;
  const share = Math.min(1, metres / distance);
  me.moveTo(x + share * (goal.x - x), y + share * (goal.y - y), 0);
}

/** @param {Promise<string>} token */
function join(token) {
  token.then(play).catch((error) => notify(`Cannot join: ${error.message}`));
}

form.addEventListener('submit', (event) => {
  event.preventDefault();
  join(guestToken(String(new FormData(form).get('name'))));
});

const given = new URLSearchParams(location.hash.slice(1)).get('token');
if (given) {
  history.replaceState(null, '', location.pathname + location.search);
  join(Promise.resolve(given));
}
