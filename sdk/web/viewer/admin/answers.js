// Turns the admin port's answers into elements. docs/inspecting.md describes the answers.

import { describeDouble, quote, startOf } from '../describe.js';
import { element } from '../dom.js';
import { whole } from '../format.js';
import { LEVEL_REASONS, STATES, VALUE_REASONS } from './reasons.js';

/**
 * @typedef {{connection: number, player: string}} Holder
 * @typedef {object} Summary
 * @property {string} id
 * @property {number} webId
 * @property {string} type
 * @property {string | null} name
 * @property {Holder | null} authority
 * @property {Holder | null} owner
 * @property {boolean} isPrivate
 * @property {boolean} isHidden
 * @typedef {{places: number, configuredPlaces: number, reach: number | null}} Places
 * @typedef {{viewpoint: Record<string, number>, distance: number, foreground: Places, midground: Places}} Ranking
 * @typedef {Holder & {gateway: string, state: string, fidelity: string, level: string | null, reasons: string[], ranking?: Ranking}} Client
 * @typedef {object} Property
 * @property {string} name
 * @property {string | null} level
 * @property {string} condition
 * @property {string | null} group
 * @property {unknown} server
 * @property {unknown} [sent]
 * @property {string[]} [withheld]
 * @property {string[]} [notes]
 * @typedef {{rpc: string, byClients: number, byServer: number, refused: Record<string, number>}} Calls
 */

/** Laying out much more than this every second would slow the page. */
const MAX_VALUE_LENGTH = 20_000;

/** @param {{tick: number, actor: Summary, client?: Client, properties: Property[]}} answer */
export function inspectionOf({ tick, actor, client, properties }) {
  const headings = ['Property', 'On the server', ...(client ? [`Sent to ${client.player}`] : [])];
  return [
    element('h3', '', `${actor.type} ${actor.name ?? ''} `, element('small', '', `#${actor.webId} (${actor.id} in Java) at tick ${tick}`)),
    element('p', 'hint holders', holdersOf(actor)),
    client ? levelOf(client) : element('p', 'hint', 'Name a player to see what that player is sent.'),
    table('properties', headings, properties.map(propertyRow)),
  ];
}

/** @param {{actors: Summary[], hasMore: boolean}} answer */
export function listOf({ actors, hasMore }) {
  const rows = actors.map((actor) => {
    const choose = element('button', '', `${actor.type} ${actor.name ?? `#${actor.webId}`}`);
    choose.dataset.actor = `#${actor.webId}`;
    return element('tr', '', element('td', '', choose), element('td', '', holdersOf(actor)));
  });
  const remark = hasMore ? `These are the first ${actors.length}. Name a type or a player to see others.` : `${actors.length} found.`;
  return [element('p', 'hint', remark), table('actors', ['Actor', 'Held by'], rows)];
}

/** @param {{calls: Calls[]}} answer */
export function callsOf({ calls }) {
  const isUsed = (/** @type {Calls} */ each) => Number(each.byClients + each.byServer > 0);
  const rows = calls.toSorted((one, other) => isUsed(other) - isUsed(one)).map(({ rpc, byClients, byServer, refused }) => {
    const refusals = Object.entries(refused).map(([reason, count]) => element('div', 'withheld', `${whole(count)} ${reason}`));
    return row(rpc, '', [whole(byClients)], [whole(byServer)], refusals);
  });
  return [
    element('p', 'hint', 'Calls since this engine started. Those by clients include the ones that it refused.'),
    table('calls', ['RPC', 'By clients', 'By server', 'Refused'], rows),
  ];
}

/** @param {Summary} actor */
function holdersOf({ authority, owner, isPrivate, isHidden }) {
  const name = (/** @type {Holder} */ { player, connection }) => `${player} (connection ${connection})`;
  const holders = `Authority: ${authority ? name(authority) : 'server'}. Owner: ${owner ? name(owner) : 'none'}.`;
  return `${holders}${isPrivate ? ' Private.' : ''}${isHidden ? ' Hidden.' : ''}`;
}

/** @param {Client} client */
function levelOf({ player, connection, gateway, state, fidelity, level, reasons, ranking }) {
  const lines = reasons.map((reason) => element('li', '', LEVEL_REASONS[reason] ?? reason));
  if (ranking && reasons.includes('rank')) lines.push(element('li', 'hint', describeRanking(ranking)));
  if (state !== 'playing') lines.push(element('li', 'warning', STATES[state] ?? state));
  if (fidelity !== 'full') lines.push(element('li', 'warning', `Bandwidth is short, so this client is at the stage “${fidelity}”.`));
  const verdict = element('b', 'verdict', level ? `${player} has it in the ${level}` : `${player} is not sent this actor`);
  return element('div', '', verdict, ' ', element('small', '', `connection ${connection}, gateway ${gateway}`), element('ul', 'reasons', ...lines));
}

/** @param {Ranking} ranking */
function describeRanking({ viewpoint, distance, foreground, midground }) {
  const from = Object.values(viewpoint).map((metres) => metres.toFixed(1)).join(', ');
  const reach = (/** @type {Places} */ level) => `${whole(level.places)} places ${level.reach === null ? 'are not all taken' : `reach ${level.reach.toFixed(1)} m`}`;
  return `It is ${distance.toFixed(1)} m from the viewpoint (${from}). The foreground’s ${reach(foreground)}, and the midground’s ${reach(midground)}.`;
}

/** @param {Property} property */
function propertyRow({ name, level, condition, group, server, sent, withheld, notes = [] }) {
  const audience = condition === 'group' ? (group === null ? 'no group yet' : `group ${group}`) : condition;
  const rule = [level, audience].filter((part) => part !== null && part !== 'always').join(', ');
  const words = (/** @type {string[]} */ codes) => codes.map((code) => VALUE_REASONS[code] ?? code).join('; ');
  const cells = [[valueOf(server)]];
  if (withheld?.length) cells.push([element('div', 'withheld', `Withheld: ${words(withheld)}`)]);
  else if (withheld) cells.push([valueOf(sent), element('small', 'note', words(notes))]);
  return row(name, rule, ...cells);
}

/** @param {unknown} value */
function valueOf(value) {
  return element('div', 'value', shortTextOf(value));
}

/** A value from the admin port as text, which is cut if it is very long. @param {unknown} value */
export function shortTextOf(value) {
  const text = textOf(value);
  if (text.length <= MAX_VALUE_LENGTH) return text;
  const start = startOf(text, MAX_VALUE_LENGTH);
  return `${start}… and ${whole(text.length - start.length)} more characters, which /inspect has`;
}

/**
 * @param {any} value
 * @returns {string}
 */
function textOf(value) {
  if (value === null) return 'none';
  if (typeof value === 'string') return quote(value);
  if (typeof value === 'number') return describeDouble(value);
  if (typeof value !== 'object') return String(value);
  if (Array.isArray(value)) return `[${value.map(textOf).join(', ')}]`;
  if ('#hex' in value) return `bytes:${value['#hex'].replace(/../g, ' $&') || ' none'}`;
  if ('#actor' in value) return `${value.component ? `${value.component} of ` : ''}${value.type ?? 'actor'} #${value.webId}`;
  return `{${Object.entries(value).map(([name, part]) => `${name}: ${textOf(part)}`).join(', ')}}`;
}

/**
 * @param {string} name
 * @param {string} remark goes under the name
 * @param {...(Node | string)[]} cells
 */
function row(name, remark, ...cells) {
  // A long name breaks at its dots.
  const heading = [...name.split(/(?<=\.)/).flatMap((part) => [part, element('wbr')]), element('small', '', remark)];
  const made = element('tr', '', element('th', '', ...heading), ...cells.map((cell) => element('td', '', ...cell)));
  made.dataset.name = name;
  return made;
}

/**
 * @param {string} className
 * @param {string[]} headings
 * @param {HTMLElement[]} rows
 */
function table(className, headings, rows) {
  const head = element('tr', '', ...headings.map((heading) => element('th', '', heading)));
  return element('table', className, element('thead', '', head), element('tbody', '', ...rows));
}
