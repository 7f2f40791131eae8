/** @import { Actor, ThrongClient } from '../../src/index.js' */

import { element, isCommandKey, setText } from '../dom.js';

const MAX_LINES = 50;
const MAX_LINE_CHARS = 200;
const MAX_PARTY_BYTES = 24;
const PARTY_COMMAND = /^\/party(?:\s+(.*))?$/;

/** Team and party chat: the lines, and the field to type in. */
export class Chat {
  #lines = element('div', 'lines');
  #channelButton = /** @type {HTMLButtonElement} */ (element('button', 'clip'));
  #input = /** @type {HTMLInputElement} */ (element('input'));
  #form = element('form', '', this.#channelButton, this.#input);
  panel = element('div', 'chat panel', this.#lines, this.#form);
  #me;
  #party = '';
  #isToParty = false;

  /**
   * @param {ThrongClient} client
   * @param {() => Actor | null} me
   * @param {() => void} onTyping
   * @param {AbortSignal} signal
   */
  constructor(client, me, onTyping, signal) {
    this.#me = me;
    const input = this.#input;
    Object.assign(input, { maxLength: MAX_LINE_CHARS, placeholder: 'Enter to chat, /party NAME to join one', autocomplete: 'off', ariaLabel: 'Chat' });
    Object.assign(this.#channelButton, { type: 'button', title: 'Switch between your team and your party' });
    this.#lines.role = 'log';
    this.#channelButton.addEventListener('click', () => {
      this.#isToParty = !this.#isToParty;
      this.show();
      input.focus();
    });
    input.addEventListener('focus', onTyping);
    input.addEventListener('keydown', (event) => event.key === 'Escape' && input.blur());
    this.#form.addEventListener('submit', (event) => {
      event.preventDefault();
      this.#send(input.value.trim());
      input.value = '';
      input.blur();
    });
    addEventListener('keydown', (event) => this.#open(event), { signal });
    client.on('call', ({ name, argument, caller }) => {
      if (name === 'chat.team' || name === 'chat.party') this.#add(name.slice('chat.'.length), caller?.playerId ?? 'server', argument);
    });
    this.show();
  }

  /** Follows the party that the server says the player is in. */
  show() {
    const party = this.#me()?.get('chat.partyName') ?? '';
    if (party !== this.#party) {
      this.#add('note', '', party ? `You are in the party ${party}` : 'You have left the party');
      this.#party = party;
      this.#isToParty = party !== '';
    }
    this.#channelButton.disabled = party === '';
    setText(this.#channelButton, this.#isToParty ? `Party ${party}` : 'Team');
  }

  /** @param {KeyboardEvent} event */
  #open(event) {
    // On a button, Enter presses it.
    const isOpener = event.code === 'KeyY' || (event.key === 'Enter' && !(event.target instanceof HTMLButtonElement));
    if (!isOpener || !isCommandKey(event) || event.repeat) return;
    event.preventDefault();
    this.#input.focus();
  }

  /** @param {string} text */
  #send(text) {
    const command = PARTY_COMMAND.exec(text);
    const party = command?.[1] ?? '';
    if (new TextEncoder().encode(party).length > MAX_PARTY_BYTES) this.#add('note', '', `A party's name has up to ${MAX_PARTY_BYTES} bytes`);
    else if (command) this.#me()?.call('chat.joinParty', party);
    else if (text) this.#me()?.call(this.#isToParty ? 'chat.party' : 'chat.team', text);
  }

  /**
   * @param {string} channel
   * @param {string} speaker empty for a note
   * @param {string} text
   */
  #add(channel, speaker, text) {
    const lines = this.#lines;
    // Isolated, so that right-to-left marks in one cannot reorder the other.
    const label = speaker ? [element('small', '', channel), element('bdi', 'speaker', speaker)] : [];
    lines.append(element('p', channel, ...label, element('bdi', 'said', text)));
    if (lines.childElementCount > MAX_LINES) lines.firstElementChild?.remove();
    lines.scrollTop = lines.scrollHeight;
  }
}
