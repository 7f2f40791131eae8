// The page's text: the question, the shop and the leaderboard. Whatever comes from the server is set as text, never as markup.

import { COLOURS, wordsOf } from './looks.js';

/** @typedef {import('throng-client').Actor} Actor */
/** @typedef {import('throng-client').ThrongClient} ThrongClient */

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 */
export function element(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`The page has no ${type.name} named ${id}`);
  return found;
}

/** @param {string} text */
export const notify = (text) => write('notice', text);

/** Wires up the buttons and the lists, and returns what to call on each frame. @param {ThrongClient} client */
export function wirePanel(client) {
  element('colour', HTMLSelectElement).replaceChildren(...Object.keys(COLOURS).map((name) => new Option(wordsOf(name), name)));
  element('cheer', HTMLButtonElement).onclick = () => client.own('Contestant')?.call('cheer', {});

  client.on('spawn', (actor) => {
    if (actor.hasAuthority) actor.onCall('notice', notify);
    if (actor.type.name !== 'Show') return;
    notify('');
    watch(actor, 'leaders', listLeaders);
    watch(actor, 'prices', (prices) => listHats(client, prices));
  });
  return () => draw(client);
}

/** @param {ThrongClient} client */
function draw(client) {
  const { question, closesAt, rightAnswer } = client.actors('Show')[0].get('board');
  if (client.sublevels().includes('lobby')) {
    write('question', 'The lobby');
    write('clock', client.startupActor('door') ? 'Walk through the door to play.' : '');
  } else {
    write('question', question.text);
    const seconds = Math.max(0, Math.ceil(closesAt - client.time()));
    write('clock', rightAnswer === null ? `${seconds} s left` : `The answer is ${rightAnswer}.`);
  }

  const me = client.own('Contestant');
  element('player', HTMLElement).hidden = !me;
  if (me) {
    write('coins', String(me.get('coins')));
    write('standing', me.get('isOut') ? 'You are out until the next round, and nobody can see you.' : 'Click the floor to walk.');
  }
}

/** @param {{name: string, score: number}[]} leaders */
function listLeaders(leaders) {
  element('leaders', HTMLOListElement).replaceChildren(...leaders.map(({ name, score }) => create('li', `${name}: ${score}`)));
}

/**
 * @param {ThrongClient} client
 * @param {ReadonlyMap<string, number>} prices
 */
function listHats(client, prices) {
  const buttons = [...prices].map(([hat, price]) => {
    const button = create('button', `${wordsOf(hat)}: ${price} coins`);
    button.onclick = () => buy(client, hat);
    return button;
  });
  element('hats', HTMLElement).replaceChildren(...buttons);
}

/**
 * @param {ThrongClient} client
 * @param {string} hat
 */
async function buy(client, hat) {
  const me = client.own('Contestant');
  if (!me) return;
  try {
    const { isSold, price } = await me.ask('shop.buy', { hat, colour: element('colour', HTMLSelectElement).value });
    notify(isSold ? `It suits you. That was ${price} coins.` : `You need ${price} coins for that.`);
  } catch {
    // The sale may still go through, as after a crash of the engine. The server then sends a notice.
    notify('The shop has not answered. Wait a moment before you try again.');
  }
}

/**
 * Shows a property's value now, and again whenever it changes.
 * @param {Actor} actor
 * @param {string} property
 * @param {(value: any) => void} show
 */
function watch(actor, property, show) {
  show(actor.get(property));
  actor.onChange(property, show);
}

/**
 * @param {string} tag
 * @param {string} text
 */
function create(tag, text) {
  return Object.assign(document.createElement(tag), { textContent: text });
}

/**
 * @param {string} id
 * @param {string} text
 */
function write(id, text) {
  const target = element(id, HTMLElement);
  if (target.textContent !== text) target.textContent = text;
}
