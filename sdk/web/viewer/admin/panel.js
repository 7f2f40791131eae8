// The viewer's admin panel. It shows the admin port's own page in a frame, so the viewer never has the admin key.

import { byId, element, setPressed, setText } from '../dom.js';

const USUAL_ADDRESS = '127.0.0.1:7460';
const PATIENCE_MS = 5000;

const address = Object.assign(element('input'), { id: 'admin-address', value: USUAL_ADDRESS, autocomplete: 'off', spellcheck: false });
const close = Object.assign(element('button', '', '×'), { id: 'admin-close', type: 'button', ariaLabel: 'Close, and forget the key' });
const form = element('form', '', element('label', '', 'Admin port', address), element('button', '', 'Open'), close);
const status = Object.assign(element('p'), { id: 'admin-status', role: 'status' });
const panel = Object.assign(element('div', 'panel', form, status), { id: 'admin', hidden: true });

/** @type {HTMLIFrameElement | null} */
let frame = null;
let origin = '';
let timer = 0;
/** The id of the actor that is selected in the viewer. @type {number | null} */
let selected = null;

/** @param {string} text what to say in place of the admin page */
function removeFrame(text) {
  clearTimeout(timer);
  frame?.remove();
  frame = null;
  setText(status, text);
}

/** @param {boolean} isOpen */
function setOpen(isOpen) {
  removeFrame('The engine prints this address as it starts. Its page asks for the admin key, and shows any actor as a player is sent it.');
  panel.hidden = !isOpen;
  setPressed(byId('open-admin'), isOpen);
  if (isOpen) address.focus();
}

/** A port or a scheme is required, so a key that is pasted here by mistake is never looked up as a host. @param {string} text */
function originOf(text) {
  const url = /^https?:\/\//.test(text) ? text : /^[^/\s]+:\d+\/?$/.test(text) ? `http://${text}` : '';
  return URL.canParse(url) ? new URL(url).origin : '';
}

function openFrame() {
  origin = originOf(address.value.trim());
  if (!origin || origin === location.origin) {
    address.value = '';
    removeFrame(`Give the host and the port of the engine’s admin port, such as ${USUAL_ADDRESS}.`);
    return;
  }
  removeFrame(`Opening ${origin}…`);
  frame = Object.assign(document.createElement('iframe'), { title: 'Admin', hidden: true, referrerPolicy: 'no-referrer', src: origin });
  frame.sandbox.add('allow-scripts', 'allow-same-origin', 'allow-forms');
  panel.append(frame);
  const link = Object.assign(element('a', '', origin), { href: origin, target: '_blank', rel: 'noreferrer' });
  const advice = ['No engine’s admin page has answered at ', link, '. If it is there, this browser may keep it out of a frame: open it in a tab.'];
  timer = setTimeout(() => status.replaceChildren(...advice), PATIENCE_MS);
}

function sendSelection() {
  if (selected !== null && frame && !frame.hidden) frame.contentWindow?.postMessage({ actor: selected }, origin);
}

addEventListener('message', (event) => {
  if (!frame || event.source !== frame.contentWindow || event.origin !== origin || event.data !== 'throng-admin') return;
  clearTimeout(timer);
  setText(status, '');
  frame.hidden = false;
  sendSelection();
});
addEventListener('actor-selected', (event) => {
  selected = /** @type {CustomEvent<number | null>} */ (event).detail;
  sendSelection();
});
form.addEventListener('submit', (event) => {
  event.preventDefault();
  openFrame();
});
close.addEventListener('click', () => setOpen(false));
byId('open-admin').addEventListener('click', () => setOpen(panel.hidden));
document.body.append(panel);
