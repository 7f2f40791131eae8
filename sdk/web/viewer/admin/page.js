// The admin page, which the engine's admin port serves. It works alone, or in the viewer's frame.

import { byId, element, setPressed, setText } from '../dom.js';
import { callsOf, inspectionOf, listOf } from './answers.js';
import { Port, Refusal } from './port.js';

const PERIOD_MS = 1000;
const MAX_SUGGESTIONS = 500;
const [UNAUTHORIZED, CONFLICT] = [401, 409];
const TABS = /** @type {const} */ (['actor', 'find', 'calls']);

/** @type {Port | null} */
let port = null;
/** @type {(typeof TABS)[number]} */
let tab = 'actor';
/** What the actor's form held when it was last submitted. @type {{actor?: string, player?: string, connection?: number}} */
let question = {};
/** Counts the requests, so that a late answer to an earlier one is dropped. */
let requests = 0;
let timer = 0;

const field = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (byId(id));

/** @param {Port} from */
async function answerOf(from) {
  if (tab === 'calls') return callsOf(await from.ask('/calls'));
  if (tab === 'find') return listOf(await from.ask('/actors', { type: field('type').value.trim() || null, player: field('holder').value || null }));
  if (question.actor || question.player) return inspectionOf(await from.ask('/inspect', question));
  return [element('p', 'hint', 'Select an actor in the viewer, or name one. Name only a player to see that player’s own actor.')];
}

/** Asks, shows the answer, and asks again after a while. A list of actors holds still, so that it can be clicked. */
async function refresh() {
  const request = ++requests;
  clearTimeout(timer);
  byId('unlock').hidden = port !== null;
  byId('tabs').hidden = port === null;
  for (const name of TABS) setPressed(byId(`${name}-tab`), name === tab);
  for (const name of ['actor', 'find']) byId(`${name}-form`).hidden = port === null || name !== tab;
  if (!port) return;
  const answer = await answerOf(port).catch((/** @type {unknown} */ error) => error);
  if (request !== requests) return;
  if (Array.isArray(answer)) show(answer, '');
  else onFailure(answer);
  if (tab !== 'find') timer = setTimeout(() => requestAnimationFrame(() => request === requests && void refresh()), PERIOD_MS);
}

/** @param {unknown} error */
function onFailure(error) {
  if (!(error instanceof Refusal)) throw error;
  const isWrongKey = error.status === UNAUTHORIZED;
  const message = error.message.replace(/^./, (first) => first.toUpperCase());
  // The last answer goes too, since it may no longer be true.
  show([], isWrongKey ? 'The admin port does not accept that key.' : message);
  if (error.status === CONFLICT && byId('connection-label').hidden) void offerConnections();
  if (isWrongKey) {
    port = null;
    void refresh();
  }
}

/**
 * @param {HTMLElement[]} parts
 * @param {string} problem
 */
function show(parts, problem) {
  setText(byId('problem'), problem);
  const fresh = element('div', '', ...parts);
  fresh.id = 'answer';
  update(byId('answer'), fresh);
}

/**
 * Replaces only the nodes that differ, which keeps the user's selection and scrolling in the rest.
 * @param {ChildNode} shown
 * @param {ChildNode} fresh
 */
function update(shown, fresh) {
  if (shown.isEqualNode(fresh)) return;
  const children = [...fresh.childNodes];
  if (children.length === shown.childNodes.length && shown.cloneNode().isEqualNode(fresh.cloneNode())) {
    children.forEach((child, index) => update(shown.childNodes[index], child));
  } else {
    shown.replaceWith(fresh);
  }
}

/** The list only offers choices, so a failure is left for the next question to report. @returns {Promise<{connection: number, player: string}[]>} */
async function players() {
  return (await port?.ask('/players').catch(() => null))?.players ?? [];
}

async function offerConnections() {
  const { player } = question;
  const own = (await players()).filter((each) => each.player === player);
  if (player !== question.player) return;
  byId('connection').replaceChildren(new Option('', ''), ...own.map(({ connection }) => new Option(String(connection))));
  byId('connection-label').hidden = false;
}

/** @param {string} typed */
async function suggestPlayers(typed) {
  const names = [...new Set((await players()).map(({ player }) => player))].filter((name) => name.includes(typed));
  byId('players').replaceChildren(...names.slice(0, MAX_SUGGESTIONS).map((name) => new Option(name)));
}

/** @param {string} [actor] replaces the one in the form */
function inspect(actor = field('actor').value.trim()) {
  const player = field('player').value || undefined;
  if (player !== question.player) {
    byId('connection').replaceChildren();
    byId('connection-label').hidden = true;
  }
  field('actor').value = actor;
  question = { actor: actor || undefined, player, connection: Number(field('connection').value) || undefined };
  open('actor');
}

/** @param {(typeof TABS)[number]} next */
function open(next) {
  tab = next;
  show([], '');
  void refresh();
}

function unlock() {
  const key = field('key').value.trim();
  field('key').value = '';
  try {
    port = new Port(key);
  } catch (error) {
    onFailure(error);
    return;
  }
  // Listing the actors has the key checked at once, when there is nothing else to ask yet.
  open(question.actor ? 'actor' : 'find');
}

for (const [id, submit] of Object.entries({ unlock, 'actor-form': inspect, 'find-form': refresh })) {
  byId(id).addEventListener('submit', (event) => {
    event.preventDefault();
    void submit();
  });
}
for (const name of TABS) byId(`${name}-tab`).addEventListener('click', () => open(name));
for (const id of ['player', 'holder']) byId(id).addEventListener('focus', () => void suggestPlayers(field(id).value));
byId('connection').addEventListener('change', () => inspect());
addEventListener('click', ({ target }) => target instanceof HTMLElement && target.dataset.actor && inspect(target.dataset.actor));
setText(byId('origin'), location.host);

// Any page can put this one in a frame. So it takes only an actor's id from its parent, and tells it only that it is there.
addEventListener('message', ({ source, data }) => source === parent && Number.isSafeInteger(data?.actor) && inspect(`#${data.actor}`));
parent.postMessage('throng-admin', '*');
