// Gets a token, joins, and starts again when asked to. Each connection has its own Session.

import { ThrongClient } from '../src/index.js';
import { showBadge } from './badge.js';
import { byId, canvasById } from './dom.js';
import { Identity } from './identity.js';
import { JoinDialog } from './join-dialog.js';
import { Renderer } from './renderer.js';
import { Session } from './session.js';
import { Timeline } from './timeline.js';

const GUEST_TIMEOUT_MS = 10_000;
const [OK, BAD_REQUEST, FORBIDDEN, TOO_MANY_REQUESTS] = [200, 400, 403, 429];

const renderer = new Renderer(canvasById('world'));
const timeline = new Timeline();
const identity = new Identity();
const dialog = new JoinDialog(identity, () => void join());

let attempts = 0;
/** @type {Session | null} */
let session = null;

async function join() {
  const attempt = ++attempts;
  session?.close();
  session = null;
  dialog.connecting();
  showBadge(null, identity);
  try {
    const { status, text } = identity.token === null ? await askAsGuest() : { status: OK, text: identity.token };
    if (attempt !== attempts) return;
    if (status === OK) connect(text, attempt);
    else explainNoToken(status, text);
  } catch (error) {
    if (attempt === attempts) dialog.ended('no-answer', error instanceof Error ? error.message : '');
  }
}

/** Each attempt needs a new token, since a guest's soon expires. The text is the token, or the gateway's reason for giving none. */
async function askAsGuest() {
  const response = await fetch(`/guest?name=${encodeURIComponent(identity.guestName)}${identity.asksToSpectate ? '&spectate' : ''}`, {
    method: 'POST',
    // A body, like the fragment that the secret came in, reaches no proxy's log.
    body: identity.guestSecret,
    signal: AbortSignal.timeout(GUEST_TIMEOUT_MS),
  });
  return { status: response.status, text: response.ok ? String((await response.json()).token) : await response.text() };
}

/**
 * @param {number} status
 * @param {string} detail
 */
function explainNoToken(status, detail) {
  if (status === BAD_REQUEST) {
    dialog.refusedName(detail);
  } else if (status === FORBIDDEN) {
    dialog.needsToken(detail);
  } else {
    dialog.ended(status === TOO_MANY_REQUESTS ? 'rate-limited' : 'no-answer', detail || `HTTP status ${status}`);
  }
}

/**
 * @param {string} token
 * @param {number} attempt
 */
function connect(token, attempt) {
  // The page's content security policy allows only its own gateway. That gets the first token, whichever gateways the token names.
  let isFirst = true;
  /** The gateway of the world that the game last sent this player to, if the page cannot reach it. */
  let elsewhere = '';
  const url = (/** @type {string[]} */ gateways) => {
    const here = `${location.hostname}:${location.port || (location.protocol === 'https:' ? 443 : 80)}`;
    elsewhere = isFirst || gateways.includes(here) ? '' : gateways[0];
    isFirst = false;
    if (elsewhere) throw new Error('the viewer connects only to the address that served it');
    return `${location.origin.replace(/^http/, 'ws')}/play`;
  };
  const client = new ThrongClient(token, { url });
  Object.assign(window, { throng: client });
  session = new Session(client, renderer);
  timeline.follow(client);
  client.on('playback', () => client.state === 'playing' && !client.isReconnecting && dialog.admitted(true, true));
  client.on('reconnecting', (isReconnecting) => (isReconnecting ? dialog.reconnecting() : dialog.admitted(true)));
  client.on('status', (status) => showBadge(status, identity));
  client.on('travel', ({ stage, token: next }) => {
    if (stage === 'arrived') identity.useToken(next);
    dialog.offerWorld(stage === 'refused' ? elsewhere : '', next);
    if (stage !== 'started') elsewhere = '';
  });
  client.on('state', () => {
    if (attempt !== attempts) return;
    showBadge(null, identity);
    if (client.disconnect) {
      const { reason, detail } = client.disconnect;
      session?.close();
      dialog.ended(reason, detail);
    } else {
      dialog.admitted(client.state === 'playing');
    }
  });
}

/** Moves a playback's control secret from the address to the tab's history entry, so that the address is safe to share or to broadcast. */
function takeControlFromAddress() {
  const [, before, secret] = /^(.*?)[#&]control=(\w+)$/.exec(location.hash) ?? [];
  if (secret) history.replaceState({ control: secret }, '', location.pathname + location.search + before);
  timeline.allow(history.state?.control ?? '');
}

byId('switch-role').addEventListener('click', () => {
  identity.askToSpectate(!identity.asksToSpectate);
  void join();
});
addEventListener('hashchange', () => {
  takeControlFromAddress();
  if (identity.readAddress()) void join();
});
takeControlFromAddress();
identity.readAddress();
void join();
